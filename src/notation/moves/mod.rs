//! Moves as text: one move, and lists of them.

pub mod move_list;
pub mod movetext;
pub mod piece_letters;
pub mod san;
pub mod spelling;
