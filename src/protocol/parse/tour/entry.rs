//! One cell of a pasted grid.

use crate::notation::Quoted;
use crate::protocol::{Code, Refusal};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Entry {
    Number(u32),
    /// `X` or `#`.
    Hole,
    /// Nothing, dots or -1: a hole, or a square that the path missed.
    Blank,
    /// The label of a file, from 0 for `a`.
    Letter(u8),
}

impl Entry {
    pub fn parse(word: &str) -> Result<Self, Refusal> {
        let bare = word.trim_matches(['"', '\'']).trim_end_matches(':');
        if is_made_of(bare, ".-_·") || ["-1", "null", "none"].iter().any(|blank| blank.eq_ignore_ascii_case(bare)) {
            Ok(Self::Blank)
        } else if is_made_of(bare, "Xx#") {
            Ok(Self::Hole)
        } else if is_made_of(bare, "0123456789") {
            Ok(Self::Number(bare.parse().unwrap_or(u32::MAX)))
        } else if let &[letter] = bare.as_bytes()
            && letter.is_ascii_alphabetic()
        {
            Ok(Self::Letter(letter.to_ascii_lowercase() - b'a'))
        } else {
            Err(Self::unknown(word))
        }
    }

    pub fn unknown(word: &str) -> Refusal {
        Code::Syntax.because(format!("{} in the grid is neither a step number nor X for a hole", Quoted(word)))
    }

    pub fn number(&self) -> Option<u32> {
        match *self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Whether it is the label of `file`. That of the x-file reads as a hole.
    pub fn names_file(self, file: u8) -> bool {
        self == Self::Letter(file) || self == Self::Hole && file == b'x' - b'a'
    }
}

fn is_made_of(word: &str, marks: &str) -> bool {
    word.chars().all(|mark| marks.contains(mark))
}
