//! The arguments of `Pieces`, `Add` and `Forsyth`.

use super::keywords::{self, SIDES};
use crate::board::{Color, Piece, Position, Role, Square};
use crate::notation::Quoted;
use crate::notation::diagram::{Board, Language, piece_list};
use crate::notation::records::Cause;

/// The orthodox piece called `name`. `word` is the text that it stands in.
pub fn role(name: &str, word: &str, language: Language) -> Result<Role, Cause> {
    language.role(name).ok_or_else(|| {
        let letters = language.letters();
        let kind = if name.eq_ignore_ascii_case("n") { "a nightrider, a fairy piece" } else { "a fairy piece" };
        let place = if name == word { String::new() } else { format!(" in {}", Quoted(word)) };
        Cause::Position(format!("{}{place} is {kind}; the orthodox pieces are {letters}", Quoted(name)))
    })
}

/// A list of pieces that is being read.
#[derive(Clone, Copy, Debug, Default)]
pub struct List {
    /// The last side that was named, and the language of its name.
    owner: Option<(Color, Language)>,
    /// A letter that stands apart from its squares.
    role: Option<Role>,
}

impl List {
    /// The pieces that `word` adds, or `None` if it is no part of the list. `next` is the word after it.
    pub fn take(
        &mut self,
        word: &str,
        next: &str,
        language: Option<Language>,
    ) -> Result<Option<Vec<(Square, Piece)>>, Cause> {
        if let Some((color, language)) = self.owner {
            if word.len() == 1 && piece_list::squares(next).is_some() {
                self.role = Some(role(word, word, language)?);
                return Ok(Some(Vec::new()));
            }
            if let Some((name, squares)) = piece_list::named_squares(word) {
                let role = match self.role.take() {
                    Some(role) => role,
                    None if name.is_empty() => {
                        return Err(Cause::Syntax(format!("{} needs the letter of a piece before it", Quoted(word))));
                    }
                    None => role(name, word, language)?,
                };
                return Ok(Some(squares.into_iter().map(|square| (square, Piece { color, role })).collect()));
            }
        }
        match keywords::find(SIDES, word, language) {
            Some((Some(color), language)) => self.owner = Some((color, language)),
            Some((None, _)) => {
                return Err(Cause::Position(format!("{}: neutral pieces are fairy pieces", Quoted(word))));
            }
            None if self.owner.is_none() => {
                return Err(Cause::Syntax(format!("a list of pieces starts with a colour, not {}", Quoted(word))));
            }
            None => return Ok(None),
        }
        Ok(Some(Vec::new()))
    }
}

pub fn initial_game_array() -> Board {
    let mut board = Board::default();
    for square in Square::all() {
        board[square] = Position::START.piece_at(square);
    }
    board
}

/// Adds the pieces of a placement to `board`. Upper case is White, unless `+` or `-` gives the colour.
///
/// As in Popeye, it may stop early, needs no slashes, and may skip several ranks with one number. Popeye passes over a
/// slash wherever it stands. One that ends no rank is refused here, since a square has then been miscounted.
pub fn read_forsyth(text: &str, language: Language, board: &mut Board) -> Result<(), Cause> {
    let refuse = |cause: String| Cause::Position(format!("{}: {cause}", Quoted(text)));
    // The squares so far, from a8, and how many there were at the last slash.
    let mut squares = 0;
    let mut at_slash = 0;
    let mut marked = None;
    let mut letters = text.trim_end_matches('/').char_indices().peekable();
    while let Some((at, letter)) = letters.next() {
        match letter {
            '/' if squares == at_slash || squares % 8 != 0 => {
                return Err(refuse(format!("rank {} does not have 8 squares", 8 - at_slash.min(63) / 8)));
            }
            '/' => at_slash = squares,
            '0'..='9' => {
                let first = letter as u8 - b'0';
                let second = letters.next_if(|(_, next)| next.is_ascii_digit());
                squares += second.map_or(first, |(_, second)| 10 * first + (second as u8 - b'0'));
            }
            '+' => marked = Some(Color::White),
            '-' => marked = Some(Color::Black),
            '=' => return Err(refuse("'=' marks a neutral piece, which is a fairy piece".into())),
            '.' => return role(&text[at..].chars().take(3).collect::<String>(), text, language).map(drop),
            _ => {
                let role = role(&letter.to_string(), text, language)?;
                let by_case = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
                let color = marked.take().unwrap_or(by_case);
                if squares < 64 {
                    board.place(Piece { color, role }, Square::at(squares % 8, 7 - squares / 8)).map_err(refuse)?;
                }
                squares += 1;
            }
        }
        if squares > 64 {
            return Err(refuse("it has more than 64 squares".into()));
        }
    }
    Ok(())
}
