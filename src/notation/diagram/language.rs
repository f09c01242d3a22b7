//! The languages that problems are written in.

use crate::board::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    German,
    French,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::English, Self::German, Self::French];

    /// The problemists' letters, from the king to the pawn. They keep `N` for the nightrider.
    pub fn letters(self) -> &'static str {
        match self {
            Self::English => "KQRBSP",
            Self::German => "KDTLSB",
            Self::French => "RDTFCP",
        }
    }

    /// The piece that `name` is the letter of, in either case.
    pub fn role(self, name: &str) -> Option<Role> {
        let &[letter] = name.as_bytes() else { return None };
        let place = self.letters().bytes().rev().position(|known| known.eq_ignore_ascii_case(&letter))?;
        Some(Role::ALL[place])
    }
}

/// `word` as keywords are spelt: in lower case, and without accents.
pub fn fold(word: &str) -> String {
    let mut folded = String::with_capacity(word.len());
    for letter in word.chars().flat_map(char::to_lowercase) {
        match letter {
            'ä' => folded.push_str("ae"),
            'ö' => folded.push_str("oe"),
            'ü' => folded.push_str("ue"),
            'ß' => folded.push_str("ss"),
            'à' => folded.push('a'),
            'é' | 'è' => folded.push('e'),
            'ô' => folded.push('o'),
            _ => folded.push(letter),
        }
    }
    folded
}
