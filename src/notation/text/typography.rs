//! From the text that people paste to the ASCII that the parsers read.

use std::borrow::Cow;

/// `text` with the typography of web pages, books and word processors in ASCII. Other characters stay, so that an
/// error can quote them.
pub fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return Cow::Borrowed(text);
    }
    let mut ascii = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        // A FEN gives colour by case, so a black figurine there must not become a white piece.
        let in_ranks = || {
            let before = text[..at].chars().rev();
            let after = text[at..].chars();
            let is_near = |other: &char| !other.is_whitespace();
            before.take(9).take_while(is_near).chain(after.take(18).take_while(is_near)).any(|other| other == '/')
        };
        match character {
            '♔'..='♟' => {
                let index = character as usize - '♔' as usize;
                if in_ranks() {
                    ascii.push(b"KQRBNPkqrbnp"[index].into());
                } else {
                    ascii.push(b"KQRBNP"[index % 6].into());
                }
            }
            // An arrow that touches two squares joins them; elsewhere it is an evaluation.
            '→' | '⟶' | '➔' if is_between_squares(text, at, character) => ascii.push('-'),
            '\u{ff01}'..='\u{ff5e}' => ascii.extend(char::from_u32(character as u32 - 0xfee0)),
            _ => ascii.push_str(spelling(character).unwrap_or(&text[at..at + character.len_utf8()])),
        }
    }
    Cow::Owned(ascii)
}

fn is_between_squares(text: &str, at: usize, character: char) -> bool {
    text[..at].ends_with(|last: char| last.is_ascii_digit())
        && text[at + character.len_utf8()..].starts_with(|next: char| next.is_ascii_alphabetic())
}

fn spelling(character: char) -> Option<&'static str> {
    Some(match character {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => "",
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => "",
        '\u{2010}'..='\u{2015}' | '\u{2043}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' => "-",
        '‘' | '’' | '‚' | '‛' | '′' | '‹' | '›' | '´' => "'",
        '“' | '”' | '„' | '‟' | '″' | '«' | '»' => "\"",
        '…' => "...",
        '×' | '✕' | '✖' | '⨯' => "x",
        '\u{2044}' | '\u{2215}' => "/",
        '½' => "1/2",
        '†' => "+",
        '‡' | '≠' | '♯' => "#",
        '‼' => "!!",
        '⁇' => "??",
        '⁈' => "?!",
        '⁉' => "!?",
        // An evaluation may touch the move before it, so it becomes a word of its own.
        '±' => " +/- ",
        '∓' => " -/+ ",
        '⩲' => " += ",
        '⩱' => " =+ ",
        '∞' | '⯹' | '□' | '⨀' | '⊙' | '⨁' | '⊕' | '○' | '◯' | '◻' | '⊞' | '⌓' => " ",
        '∆' | 'Δ' | '△' | '∇' | '≤' | '≥' | '⊥' | '⟂' | '⟪' | '⟫' | '≪' | '≫' | '⩹' | '⩺' | '⯺'..='⯾' => {
            " "
        }
        '←'..='⇿' | '⟰'..='⟿' | '➔' => " ",
        _ if !character.is_ascii() && character.is_whitespace() => " ",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typography_becomes_ascii() {
        assert_eq!(plain("\u{feff}1…\u{a0}♞×f3† 0–0 ½−½ ｅ４ Réti"), "1... Nxf3+ 0-0 1/2-1/2 e4 Réti");
    }

    #[test]
    fn a_figurine_in_a_fen_keeps_its_colour() {
        assert_eq!(plain("♜3♚3/8/8/8/8/8/8/4♔2♛ b ♜a1"), "r3k3/8/8/8/8/8/8/4K2q b Ra1");
    }
}
