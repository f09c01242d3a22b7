//! `file PATH` and `format F`, which all the commands that read a file share.

use nom::Parser;

use super::grammar::{Parsed, choice, fail, first_name, flag, named};
use super::position::PositionText;
use crate::protocol::{Code, Refusal};

pub const FILE_FORMATS: [(&str, FileFormat); 3] =
    [("csv", FileFormat::Csv), ("epd", FileFormat::Epd), ("pgn", FileFormat::Pgn)];

/// The form in which a file's answers are written for another program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileFormat {
    Csv,
    Epd,
    Pgn,
}

pub const PUZZLE_FORMATS: [(&str, PuzzleFormat); 5] = [
    ("csv", PuzzleFormat::Data(FileFormat::Csv)),
    ("epd", PuzzleFormat::Data(FileFormat::Epd)),
    ("pgn", PuzzleFormat::Data(FileFormat::Pgn)),
    ("study", PuzzleFormat::Study),
    ("html", PuzzleFormat::Html),
];

/// The formats of `scan` and `solve`, which also write for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleFormat {
    Data(FileFormat),
    Study,
    Html,
}

/// `file`, and the rest of the line as a path, in quotes or not.
pub fn file(text: &str) -> Parsed<'_, &str> {
    let (path, ()) = flag("file", ()).parse(text)?;
    match unquoted(path) {
        "" => fail("file needs a path after it"),
        path => Ok(("", path)),
    }
}

/// A path without the spaces and the quotes around it.
pub fn unquoted(path: &str) -> &str {
    const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('\u{201c}', '\u{201d}'), ('\u{2018}', '\u{2019}')];
    let path = path.trim();
    QUOTES.iter().find_map(|&(open, close)| path.strip_prefix(open)?.strip_suffix(close)).unwrap_or(path)
}

pub fn file_format(text: &str) -> Parsed<'_, FileFormat> {
    named("format", |text, name| choice(text, name, &FILE_FORMATS)).parse(text)
}

pub fn puzzle_format(text: &str) -> Parsed<'_, PuzzleFormat> {
    named("format", |text, name| choice(text, name, &PUZZLE_FORMATS)).parse(text)
}

/// Whether the arguments of a refused command ask for a format.
pub fn names_format(text: &str) -> bool {
    let names = text.split_whitespace().map(first_name);
    names.take_while(|name| !name.eq_ignore_ascii_case("file")).any(|name| name.eq_ignore_ascii_case("format"))
}

/// Checks the arguments of a command that takes either a position, or a file and its format.
pub fn check_source<Format>(
    verb: &str,
    position: Option<PositionText>,
    file: Option<&str>,
    format: Option<Format>,
) -> Result<(), Refusal> {
    match (position, file, format) {
        (Some(_), Some(_), _) => Err(Code::Syntax.because(format!("{verb} takes a position or a file, not both"))),
        (_, None, Some(_)) => Err(Code::Syntax.because("format needs file PATH after it")),
        _ => Ok(()),
    }
}
