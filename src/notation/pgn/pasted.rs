//! A PGN game pasted on one line, with its tags.

use super::variant::{NEEDS_FEN, Variant};
use crate::notation::moves::movetext::{FORFEIT, Lexer, Token};
use crate::notation::tag::{Known, take_tag};
use crate::notation::text::strip_prefix_ignoring_case;
use crate::notation::{FenError, Quoted};

/// A PGN game on one line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tagged<'a> {
    pub fen: Option<&'a str>,
    pub chess960: bool,
    pub moves: &'a str,
    /// Whether the moves follow the tags as in PGN, without the word `moves`.
    pub is_pgn: bool,
}

/// Reads the tags that `text` starts with, if it starts with any.
pub fn tagged(text: &str) -> Result<Option<Tagged<'_>>, FenError> {
    let mut rest = text.as_bytes().trim_ascii_start();
    let mut found = false;
    let mut fen = None;
    let mut variant = Variant::Standard;
    let mut set_up = false;
    let mut forfeit = false;
    // A FEN in brackets starts as a tag does, but its first rank runs into a slash.
    while let mut after = rest
        && let Some(tag) = take_tag(&mut after).filter(|tag| !tag.literal.starts_with(b"/"))
    {
        if !tag.closed {
            let name = String::from_utf8_lossy(tag.name);
            return Err(FenError::new(text, format!("the tag {} needs its closing ]", Quoted(&name))));
        }
        match Known::from_name(tag.name) {
            Some(Known::Fen) if fen.is_some() => return Err(FenError::new(text, "there are two FEN tags")),
            Some(Known::Fen) => fen = str::from_utf8(tag.value).ok().filter(|fen| !fen.is_empty()),
            Some(Known::SetUp) => set_up = tag.value == b"1",
            Some(Known::Result) => forfeit = tag.value == FORFEIT,
            Some(Known::Variant) => variant = Variant::read(tag.value).map_err(|cause| FenError::new(text, cause))?,
            None if !tag.literal.starts_with(b"\"") && !found && !tag.name[0].is_ascii_uppercase() => break,
            _ => {}
        }
        found = true;
        rest = after;
    }
    let chess960 = variant == Variant::Chess960;
    if (set_up || chess960) && fen.is_none() {
        return Err(FenError::new(text, NEEDS_FEN));
    }
    variant.check_start(fen).map_err(|cause| FenError::new(text, cause))?;
    let moves = &text[text.len() - rest.len()..];
    let listed = strip_prefix_ignoring_case(moves, "moves ");
    let moves = listed.unwrap_or(moves);
    let moves = if forfeit { without_forfeit(moves) } else { moves };
    Ok(found.then_some(Tagged { fen, chess960, moves, is_pgn: listed.is_none() }))
}

/// `moves` up to its last token, if that is the result of a forfeit.
fn without_forfeit(moves: &str) -> &str {
    let mut lexer = Lexer::default();
    let mut rest = moves.as_bytes();
    match std::iter::from_fn(|| lexer.next(&mut rest)).last() {
        Some(Token::Move(word)) if word == FORFEIT => &moves[..word.as_ptr().addr() - moves.as_ptr().addr()],
        _ => moves,
    }
}
