//! Characters that would break a line or steer a terminal are written as `\uXXXX`, in text and in JSON.

use std::fmt::{self, Write as _};
use std::io;

use serde_json::ser::Formatter;

use crate::notation::is_harmless;

/// Escapes the text that is written through it.
pub struct Escaped<W>(pub W);

impl<W: fmt::Write> fmt::Write for Escaped<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if is_printable_ascii(text) {
            return self.0.write_str(text);
        }
        text.chars().try_for_each(|character| {
            if is_harmless(character) {
                self.0.write_char(character)
            } else {
                write!(self.0, "\\u{:04x}", u32::from(character))
            }
        })
    }
}

/// Compact JSON that also escapes the harmful characters that JSON allows.
pub struct EscapedJson;

impl Formatter for EscapedJson {
    fn write_string_fragment<W: io::Write + ?Sized>(&mut self, writer: &mut W, text: &str) -> io::Result<()> {
        if is_printable_ascii(text) {
            return writer.write_all(text.as_bytes());
        }
        let mut escaped = String::new();
        Escaped(&mut escaped).write_str(text).map_err(io::Error::other)?;
        writer.write_all(escaped.as_bytes())
    }
}

fn is_printable_ascii(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}
