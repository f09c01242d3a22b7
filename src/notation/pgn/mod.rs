//! One PGN game: its variant, reading it from a command, and writing it.

pub mod pasted;
pub mod variant;
pub mod writer;
