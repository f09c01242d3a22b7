//! `> PATH` after a command at the prompt, which saves its reply in a new file.

use std::fs::{self, File};
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::engine::jobs::in_home;
use crate::engine::session::Session;
use crate::notation::Quoted;
use crate::protocol::parse::file::unquoted;
use crate::protocol::{Code, Command, Deliver, Intent, Refusal, Statement, Style, TourCommand, Verb, normalize};

/// The file that a reply is being saved in, until a write fails.
#[derive(Default)]
pub struct SavedFile(Mutex<Option<io::Result<File>>>);

impl SavedFile {
    fn state(&self) -> MutexGuard<'_, Option<io::Result<File>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Deliver for SavedFile {
    fn deliver(&self, bytes: &[u8]) -> bool {
        let mut state = self.state();
        if let Some(Ok(file)) = &mut *state
            && let Err(error) = file.write_all(bytes)
        {
            *state = Some(Err(error));
        }
        matches!(*state, Some(Ok(_)))
    }
}

/// The command and the path of a line that ends in `> PATH`. A `>` may also stand in a comment, or between the squares
/// of `tour verify`.
pub fn split_path(line: &[u8]) -> Option<(&str, &str)> {
    let (command, path) = str::from_utf8(line).ok()?.rsplit_once(" >")?;
    let is_comment = path.contains('}') || command.contains(" # ");
    let text = normalize(command.as_bytes()).ok()?;
    let Statement { verb, command: parsed, intent } = Statement::parse(&text);
    let has_reply = verb.is_some_and(|verb| !verb.is_uci() && verb != Verb::Blank) && !intent.changes_position();
    let is_path_of_squares = matches!(parsed, Ok(Command::Tour(TourCommand::Verify(_))));
    (has_reply && !is_comment && !is_path_of_squares).then_some((command, unquoted(path)))
}

impl Session<'_> {
    /// Runs `command`. The file gets its document if it writes one, and else its whole reply.
    pub(in crate::engine) fn run_saving(&mut self, command: &str, name: &str) -> Result<(), Refusal> {
        if name.is_empty() || name.starts_with('>') {
            return Err(Code::Syntax.because("write one > and the path of a new file"));
        }
        let text = normalize(command.as_bytes())?;
        let Statement { command, intent, .. } = Statement::parse(&text);
        let command = command?;
        let path = in_home(name.as_ref()).unwrap_or(name.into());
        let failure = |error| Code::File.because(format!("{} cannot be saved: {error}", Quoted(name)));
        *self.saved.state() = Some(Ok(File::create_new(&path).map_err(failure)?));

        let mut to_file = self.out.redirected(self.saved);
        to_file.style = Style { timing: false, redraw: false, color: false, ..to_file.style };
        to_file.set_aside(matches!(intent, Intent::Document));
        self.out.flush();
        let to_screen = std::mem::replace(&mut self.out, to_file);
        let outcome = self.run_caught(Ok(command));
        std::mem::replace(&mut self.out, to_screen).flush();

        let written = self.saved.state().take().transpose().map(drop).map_err(failure);
        outcome.and(written).inspect_err(|_| drop(fs::remove_file(&path)))?;
        if fs::metadata(&path).is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&path);
            return Err(Code::File.because("there was nothing to save"));
        }
        self.out.note(format_args!("saved {}", Quoted(name)));
        Ok(())
    }
}
