//! Telling a file's format from one of its first lines.

use std::fmt;

use super::{csv, pgn};
use crate::board::Position;
use crate::notation::fen::holds_placement;
use crate::notation::moves::movetext::{Lexer, Token};
use crate::notation::moves::san;
use crate::notation::pgn::tag;

/// A file's format, with the record in progress.
pub enum Format {
    /// One FEN or EPD on each line.
    List,
    Csv(csv::Rows),
    Pgn(Box<pgn::Games>),
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::List => f.write_str("FEN or EPD lines"),
            Self::Csv(rows) => rows.fmt(f),
            Self::Pgn(_) => f.write_str("PGN"),
        }
    }
}

/// The format that `line` shows, if it shows one.
pub fn format(line: &str) -> Option<Format> {
    let text = line.trim();
    if tag::is_tag(text.as_bytes()) || text.starts_with('{') {
        Some(Format::Pgn(Box::default()))
    } else if holds_placement(text.split_once('{').filter(|_| starts_game(text)).map_or(text, |(moves, _)| moves)) {
        Some(csv::Rows::from_row(line).map_or(Format::List, Format::Csv))
    } else if let Some(rows) = csv::Rows::from_header(line) {
        Some(Format::Csv(rows))
    } else {
        starts_game(text).then(|| Format::Pgn(Box::default()))
    }
}

fn starts_game(text: &str) -> bool {
    let first = Lexer::default().next(&mut text.as_bytes());
    matches!(first, Some(Token::Move(first)) if san::read(&Position::START, first).is_ok())
}
