//! Reading a terminal. The editor has it only while the session is idle, so a prompt never meets a reply. During a
//! job, and after `uci`, the terminal is in its ordinary mode and gives whole lines.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use super::editor::Editor;
use crate::engine::inbox::Inbox;
use crate::memory::MIB;

/// How often a job's keyboard is checked for a line.
const GLANCE: Duration = Duration::from_millis(10);
const BRACKETED_PASTE_OFF: &[u8] = b"\x1b[?2004l";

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
            if line_waits()? {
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
        // `Stdin` has a buffer, where lines would be hidden from `line_waits` and from the editor.
        let length = rustix::io::read(io::stdin(), &mut bytes)?;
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

/// Whether stdin can be read without waiting.
fn line_waits() -> io::Result<bool> {
    Ok(poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], Some(&Timespec::default()))? > 0)
}

/// Makes Ctrl-C stop the jobs, until `uci`. A signal that ends the process first puts the terminal back as it was.
pub fn watch_signals(inbox: Arc<Inbox>) -> io::Result<()> {
    let modes = tcgetattr(io::stdin())?;
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT])?;
    let watch = move || {
        for signal in &mut signals {
            if signal == SIGINT && !inbox.has_seen_uci() {
                inbox.stop_all();
                continue;
            }
            if tcgetattr(io::stdin()).is_ok_and(|now| now.local_modes != modes.local_modes) {
                let _ = tcsetattr(io::stdin(), OptionalActions::Now, &modes);
                let _ = rustix::io::write(io::stdout(), BRACKETED_PASTE_OFF);
            }
            let _ = emulate_default_handler(signal);
        }
    };
    thread::Builder::new().name("signals".into()).stack_size(MIB).spawn(watch).map(drop)
}
