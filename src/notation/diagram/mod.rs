//! Diagrams as problemists write them: the pieces alone, with the stipulation to say who starts.

mod board;
mod language;
pub mod piece_list;

pub use board::{Board, castling_at_home};
pub use language::{Language, fold};

/// How much of a position its text gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Given {
    /// The pieces alone.
    Pieces,
    /// The side to move too, but no castling field.
    Side,
    Castling,
}
