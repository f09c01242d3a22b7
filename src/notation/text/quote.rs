//! Echoing the user's text safely.

use std::fmt::{self, Write};

const SHOWN: usize = 90;

/// Whether a character can be shown as it is: it neither breaks a line nor steers a terminal.
pub fn is_harmless(character: char) -> bool {
    !character.is_control()
        && !matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

/// Displays text in quotes, cut short, with control characters escaped.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut characters = self.0.chars();
        f.write_char('\'')?;
        for character in characters.by_ref().take(SHOWN) {
            if is_harmless(character) { f.write_char(character) } else { write!(f, "{}", character.escape_default()) }?;
        }
        f.write_str(if characters.next().is_some() { "...'" } else { "'" })
    }
}
