//! Chess as text: positions, moves, and the lines that carry them.

mod encoding;
pub mod epd;
pub mod fen;
pub mod lines;
pub mod move_list;
pub mod movetext;
pub mod pasted;
pub mod pgn_writer;
mod placement;
mod quote;
pub mod records;
pub mod san;
mod spelling;
pub mod typed;

pub use fen::FenError;
pub use quote::{Quoted, is_harmless};
pub use san::MoveError;
