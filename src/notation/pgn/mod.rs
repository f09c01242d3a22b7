//! The tags of a PGN game, and writing a game.

pub mod pasted;
pub mod tag;
pub mod variant;
pub mod writer;
