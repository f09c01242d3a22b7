//! Lists with a FEN or an EPD on each line.

use super::lines::Line;
use super::record::{Body, Record};
use crate::notation::diagram::piece_list;
use crate::notation::fen::{epd, holds_placement};
use crate::notation::text::typography;

/// Whether a line holds nothing but a comment, the separators of a spreadsheet's empty row, or a Markdown fence.
pub fn is_blank(line: &str) -> bool {
    let line = line.trim_start().as_bytes();
    line.iter().all(|byte| b" \t,;\"".contains(byte))
        || line.starts_with(b"```")
        || matches!(line, [b'#' | b'%' | b';', ..] | [b'/', b'/', ..])
}

/// Whether a line that starts as a comment does is a row such as `#2,8/k1P5/…`, which must not be dropped in silence.
pub fn is_numbered_row(line: &str) -> bool {
    let Some((number, rest)) = line.strip_prefix('#').and_then(|rest| rest.split_once([',', ';', '\t'])) else {
        return false;
    };
    number.trim().parse::<f64>().is_ok() && holds_placement(rest)
}

/// Whether `text` is meant as a position, sound or not.
pub fn is_position(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let has_ranks_and_side =
        words.next().is_some_and(|word| word.matches('/').count() > 1) && matches!(words.next(), Some("w" | "b"));
    holds_placement(text) || has_ranks_and_side || is_piece_list(text) || epd::read(text).is_ok()
}

/// Whether `text` starts with a side and a piece, as `white Kc6` does.
fn is_piece_list(text: &str) -> bool {
    let mut words = text.split([' ', '\t', ',', ':', '"']).filter(|word| !word.is_empty());
    piece_list::starts(text) && words.nth(1).and_then(piece_list::named_squares).is_some()
}

#[inline]
pub fn record(line: Line) -> Option<Record> {
    if let Some(cause) = line.overlong() {
        return Some(Record::invalid(line.number, cause));
    }
    let text = typography::plain(line.text);
    (!is_blank(&text) || is_numbered_row(&text))
        .then(|| Record::new(line.number, Body::fen(text.trim_ascii().as_bytes())))
}
