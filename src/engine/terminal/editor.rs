//! The prompt, with line editing and history.

use std::io::{self, Write};

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config};

use super::completer::Completer;
use super::{PROMPT, system};

const HISTORY_LINES: usize = 1000;

pub struct Editor {
    editor: rustyline::Editor<Completer, DefaultHistory>,
    /// The start of a line that came on the heels of the last one.
    unfinished: String,
    ended: bool,
}

impl Editor {
    pub fn new() -> io::Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List).max_history_size(HISTORY_LINES);
        let editor = config.and_then(|config| rustyline::Editor::with_config(config.build()));
        let mut editor = editor.map_err(io::Error::other)?;
        editor.set_helper(Some(Completer::default()));
        Ok(Self { editor, unfinished: String::new(), ended: false })
    }

    /// Whether Ctrl-D has ended the input.
    pub fn has_ended(&self) -> bool {
        self.ended
    }

    pub fn take_unfinished(&mut self) -> String {
        std::mem::take(&mut self.unfinished)
    }

    /// Adds `lines` to the history.
    pub fn remember(&mut self, lines: &str) {
        for line in lines.lines() {
            // A history that is kept in memory cannot fail.
            let _ = self.editor.add_history_entry(line);
        }
    }

    /// Prompts for a line, and returns it with any that came along with it. It returns none after Ctrl-D.
    pub fn read_lines(&mut self) -> io::Result<String> {
        let mut lines = loop {
            let start = self.take_unfinished();
            match self.editor.readline_with_initial(PROMPT, (&start, "")) {
                Ok(line) => break line + "\n",
                Err(ReadlineError::Eof) => return Ok(String::new()),
                // Ctrl-C, or a key that is not UTF-8, clears the line.
                Err(ReadlineError::Interrupted) => {}
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {}
                Err(error) => return Err(io::Error::other(error)),
            }
        };
        let more = system::read_ahead(|| self.drain())?;
        io::stdout().write_all(more.as_bytes())?;
        lines += &more;
        self.remember(&lines);
        Ok(lines)
    }

    /// The lines that have already arrived. `rustyline` reads ahead into a buffer that only `readline` can empty, and
    /// a `stop` that stayed there would wait for the very job that it is meant to end.
    fn drain(&mut self) -> String {
        let mut lines = String::new();
        loop {
            let outcome = self.editor.readline("");
            let so_far = self.editor.helper().map(Completer::take_line).unwrap_or_default();
            match outcome {
                Ok(line) => lines += &(line + "\n"),
                Err(ending) => {
                    match ending {
                        ReadlineError::Eof => self.ended = true,
                        ReadlineError::Interrupted => lines += "stop\n",
                        _ => self.unfinished = so_far,
                    }
                    return lines;
                }
            }
        }
    }
}
