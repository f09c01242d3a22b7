//! Telling a file's format from one of its first lines.

use super::{Format, csv};
use crate::board::Position;
use crate::notation::fen::holds_placement;
use crate::notation::moves::movetext::{Lexer, Token};
use crate::notation::moves::san;
use crate::notation::pgn::tag;

/// Whether a line that starts like a comment is a table's first line, such as `#,FEN`, `;FEN;Moves` or `#2,8/k1P5/…`.
pub fn is_header_or_row(line: &[u8]) -> bool {
    let text = String::from_utf8_lossy(line);
    let row = || csv::Rows::from_row(&text).filter(|_| matches!(line, [b'#', b'0'..=b'9', ..]));
    csv::Rows::from_header(&text).or_else(row).is_some_and(|rows| rows.column() > 0)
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
