//! What may follow a FEN on its line: EPD operations, a comment, and moves.

use std::str::FromStr;

use super::error::FenError;
use super::lenient;
use super::operations::{self, is_opcode, starts_operation, tokens};
use crate::board::{Color, Dropped, Game, Position, Setup, SetupError};
use crate::notation::Quoted;
use crate::notation::diagram::{Given, piece_list};
use crate::notation::moves::move_list;

/// EPD has no opcode for a stipulation, and leaves those with a capital letter to private use.
pub const STIPULATION_OPCODE: &str = "Stip";

/// A FEN or EPD line.
#[derive(Clone, Copy, Debug)]
pub struct FenLine<'a> {
    pub setup: Setup,
    given: Given,
    /// Whether it was read as a problem's diagram.
    is_diagram: bool,
    operations: &'a str,
    /// The moves to play from the setup, as text.
    pub moves: &'a str,
}

fn is_moves(word: &str) -> bool {
    ["moves", "move"].iter().any(|name| word.eq_ignore_ascii_case(name))
}

fn resembles_moves(word: &str) -> bool {
    word.len() <= 6 && "moves".chars().filter(|&letter| word.to_ascii_lowercase().contains(letter)).count() >= 4
}

/// Whether `text` starts with moves and not with an operation, which `D1 20` of a perft suite is.
fn starts_moves(text: &str) -> bool {
    let is_depth = matches!(text.trim_start().as_bytes(), [b'D', b'1'..=b'9', b' ', b'0'..=b'9', ..]);
    !text.trim_start().starts_with('"') && move_list::starts(text) && !is_depth && !starts_operation(text)
}

/// Reads a FEN and all that follows it. Text that is neither operations, a comment nor moves is refused, since it may
/// be a misspelt `moves`.
pub fn read(text: &str) -> Result<FenLine<'_>, FenError> {
    read_diagram(text, None)
}

/// As [`read`]. With a `starter`, the text is a problem's diagram, which may also be a list of pieces or a bare
/// placement. That side then moves first.
pub fn read_diagram(text: &str, starter: Option<Color>) -> Result<FenLine<'_>, FenError> {
    let (setup, given, rest) = match starter {
        Some(side) if piece_list::starts(text) => {
            let (board, rest) = piece_list::read(text).map_err(|cause| FenError::new(text, cause))?;
            (board.setup(side), Given::Pieces, rest)
        }
        _ => lenient::read_diagram(text, starter)?,
    };
    let mut line = FenLine { setup, given, is_diagram: starter.is_some(), operations: "", moves: "" };
    let Some((first, ..)) = tokens(rest).next() else { return Ok(line) };
    if first.starts_with('#') || first.starts_with("//") {
        return Ok(line);
    }
    let numbered = first.trim_start_matches(|character: char| character.is_ascii_digit());
    if numbered.starts_with('.') || first.starts_with('{') || starts_moves(rest) {
        return Ok(FenLine { moves: rest, ..line });
    }

    let mut at_opcode = true;
    // The length of the text from the last semicolon on. Before it, "moves" may be a word of an operation.
    let tail_length = rest.rfind(';').map_or(usize::MAX, |at| rest.len() - at);
    line.operations = rest;
    for (word, from, after) in tokens(rest) {
        if is_moves(word) && (at_opcode || after.len() < tail_length) {
            line.operations = &rest[..rest.len() - from.len()];
            line.moves = after.trim();
            break;
        } else if at_opcode && word.matches('/').count() == 7 && lenient::read(from).is_ok() {
            return Err(FenError::new(text, format!("{} is a second FEN; give each its own line", Quoted(word))));
        } else if at_opcode && first != ";" && after.len() < tail_length && starts_moves(from) {
            return Err(FenError::new(text, format!("put the word moves before {}", Quoted(from.trim()))));
        } else if at_opcode && resembles_moves(word) && move_list::starts(after.split(';').next().unwrap_or("")) {
            return Err(FenError::new(text, format!("{} is no EPD operation; did you mean moves?", Quoted(word))));
        }
        at_opcode = word == ";";
    }
    let named = first == ";" || first.starts_with(char::is_alphabetic) && line.operations.contains(';');
    if !(line.operations.is_empty() || is_opcode(first) || named) {
        let cause = format!("{} is not a FEN field, an EPD operation, a move or the word moves", Quoted(first));
        return Err(FenError::new(text, cause));
    }
    let clock = line.number("hmvc").map_err(|cause| FenError::new(text, cause))?;
    let fullmoves = line.number("fmvn").map_err(|cause| FenError::new(text, cause))?;
    line.setup.halfmoves = clock.map_or(setup.halfmoves, |clock| clock.try_into().unwrap_or(u16::MAX));
    line.setup.fullmoves = fullmoves.unwrap_or(setup.fullmoves);
    Ok(line)
}

impl<'a> FenLine<'a> {
    /// The game before its moves, and the claims that were dropped. With no castling field, a diagram allows castling
    /// where king and rook are at home, and any other FEN allows none.
    pub fn start(&self, chess960: bool) -> Result<(Game, Dropped), SetupError> {
        let (position, dropped) = self.setup.validate(chess960)?;
        Ok(match self.given {
            Given::Pieces | Given::Castling => (Game::new(position), dropped),
            Given::Side if self.is_diagram => (Game::new(position.with_castling_at_home()), dropped),
            Given::Side => (Game::with_unstated_castling(position), dropped.with_unstated_castling(&position)),
        })
    }

    /// The first operand of an operation.
    pub fn operand(&self, opcode: &str) -> Option<&'a str> {
        operations::operand(self.operations, opcode)
    }

    /// The operand of an operation that takes a whole number.
    fn number(&self, opcode: &str) -> Result<Option<u32>, String> {
        let Some(found) = self.operand(opcode) else { return Ok(None) };
        found.parse().map(Some).map_err(|_| format!("{opcode} needs a whole number, not {}", Quoted(found)))
    }

    /// The text of the operation that holds a stipulation.
    pub fn stipulation(&self) -> Option<&'a str> {
        operations::string_operand(self.operations, STIPULATION_OPCODE)
    }

    /// The text of the `id` operation.
    pub fn id(&self) -> Option<&'a str> {
        operations::string_operand(self.operations, "id")
    }
}

impl FromStr for Position {
    type Err = FenError;

    /// Reads a FEN or an EPD line of standard chess, or of Chess960 with its rooks named by file. A castling right or
    /// an en passant square that the pieces contradict is dropped.
    fn from_str(text: &str) -> Result<Self, FenError> {
        let line = read(text)?;
        if !line.moves.is_empty() {
            return Err(FenError::new(text, format!("{} follows the FEN", Quoted(line.moves))));
        }
        let (position, _) = line.setup.validate(false).map_err(|cause| FenError::new(text, cause))?;
        Ok(position)
    }
}
