//! The lines that any reply may have: notes, pictures, and the `done` of a command with an id.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::Serialize;

use super::value::Text;
use crate::logging;
use crate::protocol::printer::text::unnamed;
use crate::protocol::{Line, Printer};

/// A sentence for people. After uci, also a refused UCI command.
#[derive(Serialize, JsonSchema)]
pub struct Note<'a> {
    #[schemars(extend("const" = "string"))]
    result: &'static str,
    /// The sentence.
    #[serde(serialize_with = "unnamed")]
    string: Text<'a>,
}

/// One line of a drawing, a PGN proof, a format or a help page.
#[derive(Serialize, JsonSchema)]
pub struct Picture<'a> {
    /// The line.
    text: Text<'a>,
}

/// Ends the reply to a command that has an `@ID`.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("required" = ["result", "request"]))]
pub struct RequestDone {
    /// Whether the command was refused.
    #[schemars(extend("enum" = ["ok", "error"]))]
    result: &'static str,
}

impl Printer<'_> {
    /// An `info string` line.
    pub fn note(&mut self, text: impl Display) {
        self.line(Line::Note(Note { result: "string", string: Text(&text) }));
    }

    /// The messages that this thread has kept under `debug on`.
    pub fn send_log(&mut self) {
        for message in logging::take() {
            self.note(format_args!("debug: {message}"));
        }
    }

    /// One line of a drawing or a document.
    pub fn picture(&mut self, text: impl Display) {
        if self.style.json {
            self.line(Line::Picture(Picture { text: Text(&text) }));
        } else {
            self.plain_line(&text);
        }
    }

    /// The lines of a document that may be too long to hold.
    pub fn pictures(&mut self, document: impl Display) {
        let _ = fmt::write(&mut PictureLines { out: self, line: String::new() }, format_args!("{document}"));
    }

    /// Whole lines of a document, which hold no control character.
    pub fn document(&mut self, text: &str) {
        if self.style.json || self.style.request.is_given() {
            text.lines().for_each(|line| self.picture(line));
        } else {
            self.on_output(|out| out.raw(text.as_bytes()));
        }
    }

    /// One line of a drawing, with its escape codes intact. No text of the user's belongs in it.
    pub fn colored(&mut self, text: &str) {
        if self.style.color { self.raw_line(text).end() } else { self.picture(text) }
    }

    /// Ends the reply to a command that has an id.
    pub fn end_request(&mut self, refused: bool) {
        if self.style.request.is_given() {
            self.line(Line::Done(RequestDone { result: if refused { "error" } else { "ok" } }));
            self.style.request.clear();
        }
    }
}

/// Sends each line of a text once it is whole.
struct PictureLines<'p, 'a> {
    out: &'p mut Printer<'a>,
    line: String,
}

impl fmt::Write for PictureLines<'_, '_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for piece in text.split_inclusive('\n') {
            self.line += piece;
            if let Some(line) = self.line.strip_suffix('\n') {
                self.out.picture(line);
                self.line.clear();
            }
        }
        Ok(())
    }
}

#[test]
fn harmful_characters_are_escaped_in_both_forms() {
    use crate::protocol::Style;
    use crate::protocol::printer::printed;

    let note = "\u{e9}\"\x1b\x7f\u{202e}";
    assert_eq!(printed(Style::default(), |out| out.note(note)), "info string \u{e9}\"\\u001b\\u007f\\u202e\n");
    let json = printed(Style { json: true, ..Style::default() }, |out| out.note(note));
    assert!(json.ends_with(":\"\u{e9}\\\"\\u001b\\u007f\\u202e\"}\n"), "{json}");
}
