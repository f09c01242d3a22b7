//! Files of another program's answers: a FEN on each line, and what was said of it.

use super::error::RecordError;
use super::lines::Line;
use super::list::is_blank;
use super::record::{Body, Record};
use crate::notation::text::typography;

/// Perft suites may give a position on a line of its own, and each count on another.
#[derive(Default)]
pub struct Answers {
    /// The position of the last `epd` line.
    position: String,
}

impl Answers {
    /// There is no title, so that whatever else a program prints is an error.
    pub fn read(&mut self, line: Line) -> Option<Record> {
        if let Some(cause) = line.overlong() {
            return Some(Record::invalid(line.number, cause));
        }
        let text = typography::plain(line.text);
        let text = match text.trim().split_once(' ') {
            Some(("id", _)) => return None,
            // With answers after it, the line is an error, so that they are not passed over.
            Some(("epd", position)) if !position.trim_end_matches(';').contains(';') => {
                self.position = position.into();
                return None;
            }
            Some(("perft", _)) => format!("{};{text}", self.position),
            _ if is_blank(&text) && !text.trim_start().starts_with(';') => return None,
            _ => text.into_owned(),
        };
        Some(Record::new(line.number, Body::fen(text.as_bytes())))
    }
}

impl Record {
    /// The text of a record in a file of answers.
    pub(crate) fn answer_text(&self) -> Result<&str, RecordError> {
        match &self.body {
            Body::Fen(text) => Ok(str::from_utf8(text).unwrap_or_default().trim()),
            Body::Invalid(error) => Err(error.clone()),
            Body::Game { .. } | Body::Diagram(_) => Ok(""),
        }
    }
}
