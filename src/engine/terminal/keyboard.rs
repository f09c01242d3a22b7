//! Reading a terminal. The editor has it only while the session is idle, so a prompt never meets a reply. During a
//! job, and after `uci`, the terminal is in its ordinary mode and gives whole lines.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::time::Duration;

use super::editor::Editor;
use super::system;
use crate::engine::inbox::Inbox;

/// How often a job's keyboard is checked for a line.
const GLANCE: Duration = Duration::from_millis(10);

pub struct Keyboard {
    inbox: Arc<Inbox>,
    editor: Editor,
    /// What has been typed and not yet read.
    typed: VecDeque<u8>,
}

impl Keyboard {
    pub fn new(inbox: Arc<Inbox>) -> io::Result<Self> {
        Ok(Self { inbox, editor: Editor::new()?, typed: VecDeque::new() })
    }

    /// Waits for a plain line or for the session to be idle, and returns whether it is the editor's turn.
    fn wait_for_turn(&self) -> io::Result<bool> {
        while !self.inbox.has_seen_uci() {
            let idle = self.inbox.wait_until_idle(GLANCE);
            if system::line_waits()? {
                break;
            }
            if idle {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Reads a line that the system has edited, or nothing at the end of the input.
    fn read_plain(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = [0; 4096];
        let length = system::read(&mut bytes)?;
        let line = [self.editor.take_unfinished().as_bytes(), &bytes[..length]].concat();
        self.editor.remember(&String::from_utf8_lossy(&line));
        Ok(line)
    }
}

impl Read for Keyboard {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.typed.is_empty() && !self.editor.has_ended() {
            let lines = if self.wait_for_turn()? { self.editor.read_lines()?.into_bytes() } else { self.read_plain()? };
            self.typed = lines.into();
        }
        self.typed.read(buffer)
    }
}
