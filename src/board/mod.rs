//! The rules of chess: [`Setup`] (unchecked) becomes [`Position`] (valid), and [`Game`] adds its history.

pub mod attacks;
mod bitboard;
mod breakdown;
pub mod cpu;
mod game;
pub mod movegen;
mod moves;
pub mod perft;
mod piece;
mod position;
mod setup;
mod square;
#[cfg(test)]
pub mod testing;

pub use bitboard::Bitboard;
pub use breakdown::Breakdown;
pub use cpu::{Cpu, Portable};
pub use game::{Draws, Game, Ply};
pub use moves::{IllegalMove, Kind, MAX_MOVES, Move, MoveList};
pub use piece::{Color, Piece, Role};
pub use position::{Identity, Position};
pub use setup::{CastlingClaims, Dropped, Setup, SetupError};
pub use square::{Square, SquareError};
