//! Chess as text: positions, moves, and the lines that carry them.

pub mod diagram;
pub mod fen;
pub mod moves;
pub mod pgn;
pub mod records;
mod solution;
pub mod tag;
pub mod text;

pub use fen::FenError;
pub use moves::san::MoveError;
pub use text::quote::{Quoted, is_harmless};
