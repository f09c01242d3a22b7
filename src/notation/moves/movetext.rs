//! A list of moves as PGN and people write it, with numbers, comments, variations, glyphs and a result.

use thiserror::Error;

use super::san::{self, MoveError};
use crate::board::{Cpu, Game, Move, Portable, Position};

/// The most plies in one game.
pub const MAX_PLIES: u32 = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Move(&'a [u8]),
    /// A move that passes the turn.
    Null,
    Result,
    /// A `)` or `}` that closes nothing.
    Stray(u8),
}

/// Finds the tokens of the main line. It carries open comments and variations from one line of text to the next.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lexer {
    pub in_comment: bool,
    pub variations: u64,
}

fn ends_word(byte: u8) -> bool {
    byte <= b' ' || matches!(byte, b'{' | b'}' | b'(' | b')' | b';' | b',' | b'$' | b'.' | b'"' | b'\'')
}

impl Lexer {
    /// Takes the next token off the front of `text`, which is one line.
    #[inline(always)]
    pub fn next<'a>(&mut self, text: &mut &'a [u8]) -> Option<Token<'a>> {
        loop {
            if self.in_comment {
                let end = memchr::memchr(b'}', text)?;
                *text = &text[end + 1..];
                self.in_comment = false;
            }
            let first = *text.first()?;
            if !ends_word(first) {
                if let Some(token) = word(text).filter(|_| self.variations == 0) {
                    return Some(token);
                }
                continue;
            }
            *text = &text[1..];
            match first {
                b'{' => self.in_comment = true,
                b'(' => self.variations += 1,
                b')' if self.variations > 0 => self.variations -= 1,
                b')' | b'}' => return Some(Token::Stray(first)),
                b';' => *text = &[],
                _ => {}
            }
        }
    }
}

/// Takes one word off `text`. Move numbers and annotations are no tokens.
#[inline(always)]
fn word<'a>(text: &mut &'a [u8]) -> Option<Token<'a>> {
    let mut length = text.iter().position(|&byte| ends_word(byte)).unwrap_or(text.len());
    match text[length..] {
        [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] => length += 3,
        [b'.', b'p', ..] if text[length - 1] == b'e' => length += 2,
        // Where files were joined without a line end, a result runs into the next game's tag.
        _ if length > 4 && matches!(text[0], b'*' | b'0' | b'1') => {
            length = text[..length].iter().position(|&byte| byte == b'[').unwrap_or(length);
        }
        _ => {}
    }
    let word = text.split_off(..length)?;
    match word {
        b"--" | b"Z0" | b"0000" | b"@@@@" => Some(Token::Null),
        b"1-0" | b"0-1" | b"1/2-1/2" | b"*" | b"1/2" | b"1:0" | b"0:1" => Some(Token::Result),
        [b'0', b'-', b'0' | b'O', ..] | b"00" | b"000" => Some(Token::Move(word)),
        [b'0'..=b'9', ..] => {
            let digits = word.iter().take_while(|byte| byte.is_ascii_digit()).count();
            (digits < word.len())
                .then(|| Token::Move(if word[digits].is_ascii_alphabetic() { &word[digits..] } else { word }))
        }
        [b'+' | b'-' | b'=' | b'!' | b'?' | b'#', ..] if word.iter().all(|byte| b"+-=/!?#".contains(byte)) => None,
        [.., b'p'] | [.., b'p', b'+' | b'#'] => {
            let bare = word.strip_suffix(b"+").or(word.strip_suffix(b"#")).unwrap_or(word);
            let bare = bare.strip_suffix(b"e.p").or(bare.strip_suffix(b"ep")).unwrap_or(word);
            (!bare.is_empty()).then_some(Token::Move(bare))
        }
        _ => Some(Token::Move(word)),
    }
}

/// Why a list of moves cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum PlayError {
    #[error("move {number}, ply {ply} of the list: {cause}")]
    Move { number: String, ply: u32, cause: MoveError },
    #[error("{0}")]
    Syntax(String),
    #[error("the game is longer than {MAX_PLIES} plies")]
    TooLong,
}

impl PlayError {
    #[cold]
    fn at(position: &Position, ply: u32, cause: MoveError) -> Self {
        Self::Move { number: format!("{} for {}", position.fullmoves(), position.side()), ply, cause }
    }
}

/// Plays `token`, which is the `ply`th of its list, counted from 1.
#[inline(never)]
pub fn play_token(game: &mut Game, token: Token, ply: u32) -> Result<(), PlayError> {
    play_token_with(Portable, san::read, game, token, ply)
}

/// [`play_token`], inlined into a hot loop that brings its own copy of [`san::read`].
#[inline(always)]
pub fn play_token_with<C: Cpu>(
    cpu: C,
    read_move: impl FnOnce(&Position, &[u8]) -> Result<Move, MoveError>,
    game: &mut Game,
    token: Token,
    ply: u32,
) -> Result<(), PlayError> {
    if ply > MAX_PLIES {
        return Err(PlayError::TooLong);
    }
    match token {
        Token::Move(text) => {
            let mv = read_move(game.position(), text).map_err(|cause| PlayError::at(game.position(), ply, cause))?;
            game.play(cpu, mv);
        }
        Token::Null if !game.pass() => {
            let cause = MoveError::Illegal("a null move is illegal in check".into());
            return Err(PlayError::at(game.position(), ply, cause));
        }
        Token::Stray(bracket) => return Err(PlayError::Syntax(format!("a '{}' closes nothing", char::from(bracket)))),
        Token::Null | Token::Result => {}
    }
    Ok(())
}
