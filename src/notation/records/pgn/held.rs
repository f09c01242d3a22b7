//! Lines that are held back until it is clear whose they are.

use crate::notation::moves::movetext::Lexer;
use crate::notation::pgn::tag::{is_quoted_tag, is_tag, take_tag};

/// How far the end of a comment or a variation is looked for, past what seems to be another game.
const MAX_LINES: usize = 256;
const MAX_BYTES: usize = 1 << 20;

pub struct Line {
    pub number: u64,
    pub text: Vec<u8>,
    /// The line before its typography was made plain.
    pub original: Option<String>,
}

impl Line {
    pub fn new(number: u64, text: &[u8], original: Option<&str>) -> Self {
        Self { number, text: text.to_vec(), original: original.map(str::to_owned) }
    }
}

/// How far a line has been read. The lengths count from its end.
#[derive(Clone, Copy)]
pub struct Place {
    pub number: u64,
    /// The length of the text still to read, and of its original.
    pub unread: usize,
    pub unread_original: usize,
    /// The length from the next tag on, if the place is among the moves before it.
    pub from_tag: Option<usize>,
    /// Whether the line starts with a number.
    pub numbered: bool,
    pub after_gap: bool,
}

/// The rest of a line that waits until the records before it have been taken.
pub struct Paused {
    pub text: Vec<u8>,
    pub original: Vec<u8>,
    pub place: Place,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    ThisGame,
    NextGame,
}

/// Lines that look like a new game, but stand in an open comment or variation.
pub struct Doubt {
    pub lines: Vec<Line>,
    bytes: usize,
    in_comment: bool,
    /// Reads ahead through the variation.
    scout: Lexer,
}

impl Doubt {
    pub fn new(lexer: Lexer) -> Self {
        Self { lines: Vec::new(), bytes: 0, in_comment: lexer.in_comment, scout: lexer }
    }

    /// Holds one more line, and says whose the lines are once that is clear.
    pub fn hold(&mut self, line: Line) -> Option<Owner> {
        let owner = if self.in_comment { owner_by_brace(&line.text) } else { self.owner_by_parenthesis(&line.text) };
        self.bytes += line.text.len();
        self.lines.push(line);
        owner.or((self.lines.len() >= MAX_LINES || self.bytes > MAX_BYTES).then_some(Owner::NextGame))
    }

    fn owner_by_parenthesis(&mut self, mut text: &[u8]) -> Option<Owner> {
        if !self.scout.in_comment && is_tag(text) {
            return Some(Owner::NextGame);
        }
        let has_token = self.scout.next(&mut text).is_some();
        (has_token || self.scout.variations == 0).then_some(Owner::ThisGame)
    }
}

/// The comment goes on if its `}` comes before any `{`. A brace in a whole tag's value counts for nothing.
fn owner_by_brace(mut text: &[u8]) -> Option<Owner> {
    while let mut after = text
        && is_quoted_tag(text)
        && take_tag(&mut after).is_some_and(|tag| tag.closed)
    {
        text = after;
    }
    memchr::memchr2(b'{', b'}', text).map(|at| if text[at] == b'}' { Owner::ThisGame } else { Owner::NextGame })
}

/// A tag that follows a blank line, in a game that has only tags so far.
pub struct LateTag {
    pub line: u64,
    pub name: Vec<u8>,
    pub literal: Vec<u8>,
    /// The literal with its own typography.
    pub written: Vec<u8>,
    pub closed: bool,
}
