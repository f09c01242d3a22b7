//! A list of moves as PGN and people write it, with numbers, comments, variations, glyphs and a result.

use thiserror::Error;

use super::san::{self, MoveError};
use crate::board::{Cpu, Game, Move, Portable, Position};
use crate::notation::tag::is_quoted_tag;

/// The most plies in one game.
pub const MAX_PLIES: u32 = 100_000;

/// The result of a game that both sides forfeit. Only a `Result` tag tells it from castling.
pub const FORFEIT: &[u8] = b"0-0";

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
    /// Whether a `;` has made a comment of the rest of a line.
    pub met_semicolon: bool,
    /// The `{`s inside comments that no `}` has matched.
    inner_braces: u32,
    /// The tokens since the last comment that left such a brace, and the variations that were open there.
    tokens_since: u32,
    variations_then: u64,
}

const ENDS_WORD: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 128 {
        table[byte as usize] =
            byte <= b' ' || matches!(byte, b'{' | b'}' | b'(' | b')' | b';' | b',' | b'$' | b'.' | b'"' | b'\'' | b'*');
        byte += 1;
    }
    table
};

#[inline(always)]
fn ends_word(byte: u8) -> bool {
    ENDS_WORD[usize::from(byte)]
}

impl Lexer {
    /// Takes the next token off the front of `text`, which is one line.
    #[inline(always)]
    pub fn next<'a>(&mut self, text: &mut &'a [u8]) -> Option<Token<'a>> {
        loop {
            if self.in_comment {
                self.skip_comment(text)?;
            }
            *text = text.strip_prefix(b" ").unwrap_or(text);
            let first = *text.first()?;
            // Most words that are no move are move numbers.
            if let [b'1'..=b'9', b'.', rest @ ..] | [b'1'..=b'9', b'0'..=b'9', b'.', rest @ ..] = *text {
                *text = rest.strip_prefix(b"..").unwrap_or(rest);
                continue;
            }
            if !ends_word(first) {
                if let Some(token) = word(text).filter(|_| self.variations == 0) {
                    self.tokens_since = self.tokens_since.wrapping_add(1);
                    return Some(token);
                }
                continue;
            }
            let mark = text.split_off(..1)?;
            match first {
                b' ' | b'.' => {}
                b'{' => self.in_comment = true,
                b'(' => self.variations += 1,
                b')' if self.variations > 0 => self.variations -= 1,
                b')' => {
                    self.tokens_since = self.tokens_since.wrapping_add(1);
                    return Some(Token::Stray(first));
                }
                b'}' => return Some(Token::Stray(first)),
                b'*' if self.variations > 0 => {}
                // A star that runs into a word is no result, and is refused as a move.
                b'*' if text.first().is_some_and(u8::is_ascii_alphabetic) => {
                    self.tokens_since = self.tokens_since.wrapping_add(1);
                    return Some(Token::Move(mark));
                }
                b'*' => return Some(Token::Result),
                b';' => {
                    self.met_semicolon = true;
                    *text = &[];
                }
                _ => {}
            }
        }
    }

    /// Takes the rest of the open comment off `text`; `None` if it goes on in the next line. As in the standard, the
    /// first `}` ends it, unless it holds a `{` and a later `}` would then close nothing.
    #[inline(always)]
    pub fn skip_comment(&mut self, text: &mut &[u8]) -> Option<()> {
        let mut nested = 0_u32;
        loop {
            let Some(at) = memchr::memchr2(b'{', b'}', text) else {
                self.note_inner_braces(nested);
                return None;
            };
            let closes = text[at] == b'}';
            *text = &text[at + 1..];
            if closes {
                break;
            }
            nested = nested.saturating_add(1);
        }
        while nested > 0
            && let Some(at) = unmatched_brace(text)
        {
            *text = &text[at + 1..];
            nested -= 1;
        }
        self.note_inner_braces(nested);
        self.in_comment = false;
        Some(())
    }

    #[inline(always)]
    fn note_inner_braces(&mut self, count: u32) {
        if count > 0 {
            self.inner_braces = count;
            self.tokens_since = 0;
            self.variations_then = self.variations;
        }
    }

    /// Takes a stray `}` as the true end of a comment that held a `{`, if there was one. Returns how many tokens were
    /// really that comment's text.
    pub fn end_outer_comment(&mut self) -> Option<u32> {
        self.inner_braces = self.inner_braces.checked_sub(1)?;
        self.variations = self.variations_then;
        Some(std::mem::take(&mut self.tokens_since))
    }
}

/// Where `text`, read as moves, has a `}` that closes nothing.
#[cold]
fn unmatched_brace(text: &[u8]) -> Option<usize> {
    let mut in_comment = false;
    for (at, byte) in text.iter().enumerate() {
        match (byte, in_comment) {
            (b'}', false) => return Some(at),
            (b'{', true) | (b';', false) => return None,
            (b'[', false) if is_quoted_tag(&text[at..]) => return None,
            (b'{' | b'}', _) => in_comment = !in_comment,
            _ => {}
        }
    }
    None
}

/// Whether `word` is an evaluation or another mark, such as `+/-`, `->` or `[#]`.
fn is_glyph(word: &[u8]) -> bool {
    matches!(word, b"[#]" | b"[]" | b"TN" | b"RR")
        || !matches!(word, b"<" | b">") && word.iter().all(|byte| b"+-=/!?#~<>".contains(byte))
}

/// Takes one word off `text`. Move numbers and annotations are no tokens.
#[inline(always)]
fn word<'a>(text: &mut &'a [u8]) -> Option<Token<'a>> {
    let mut length = text.iter().position(|&byte| ends_word(byte)).unwrap_or(text.len());
    if let ([b'a'..=b'h' | b'K' | b'Q' | b'R' | b'B' | b'N', .., b'2'..=b'8'], [] | [b' ', ..]) = text.split_at(length)
        && text[length - 2] != b'/'
    {
        return text.split_off(..length).map(Token::Move);
    }
    match text[length..] {
        [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] => length += 3,
        [b'.', b'p', ..] if text[length - 1] == b'e' => length += 2,
        // The star of `e4*d5` is no result.
        [b'*', b'a'..=b'z', ..] => length += 2,
        _ if length > 4 => length = before_result(&text[..length]),
        _ => {}
    }
    let word = text.split_off(..length)?;
    match word {
        b"--" | b"Z0" | b"0000" | b"@@@@" | b"<>" | b"null" => Some(Token::Null),
        b"1-0" | b"0-1" | b"1/2-1/2" | b"1/2" | b"1:0" | b"0:1" | b"1/2:1/2" | b"1/2-0" | b"0-1/2" => {
            Some(Token::Result)
        }
        [b'0', b'-', b'0' | b'O', ..] | b"00" | b"000" => Some(Token::Move(word)),
        [b'0'..=b'9', ..] => {
            let digits = word.iter().take_while(|byte| byte.is_ascii_digit()).count();
            (digits < word.len())
                .then(|| Token::Move(if word[digits].is_ascii_alphabetic() { &word[digits..] } else { word }))
        }
        [b'!'..=b'?' | b'[' | b'~', ..] | [b'T' | b'R', _] if is_glyph(word) => None,
        [bare @ .., b'+' | b'-' | b'=', b'/', b'+' | b'-' | b'=']
        | [bare @ .., b'+', b'-']
        | [bare @ .., b'-', b'+']
            if !bare.is_empty() =>
        {
            Some(Token::Move(bare))
        }
        [.., b'p'] | [.., b'p', b'+' | b'#'] => {
            let bare = word.strip_suffix(b"+").or(word.strip_suffix(b"#")).unwrap_or(word);
            let bare = bare.strip_suffix(b"e.p").or(bare.strip_suffix(b"ep")).unwrap_or(word);
            (!bare.is_empty()).then_some(Token::Move(bare))
        }
        _ => Some(Token::Move(word)),
    }
}

/// The length of `word` without a result that runs into its check mark, or without a tag that its result runs into.
#[inline(always)]
fn before_result(word: &[u8]) -> usize {
    match word {
        [b'0' | b'1', ..] => word.iter().position(|&byte| byte == b'[').unwrap_or(word.len()),
        [.., b'#' | b'+' | b'!' | b'?', b'0' | b'1', b'-', b'0' | b'1'] if !word.ends_with(FORFEIT) => word.len() - 3,
        _ => word.len(),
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
