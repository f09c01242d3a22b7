//! The path that is wanted on a narrow board.

use crate::tour::Cell;

#[derive(Clone, Copy, Debug)]
pub enum Ends {
    /// A cycle, which passes through this square if there is one.
    Cycle(Option<Cell>),
    Both(Cell, Cell),
    /// One square, and the colour of the other end.
    One(Cell, usize),
}

/// The path that is wanted.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    pub files: u32,
    pub ranks: u32,
    pub ends: Ends,
    /// How many squares of each colour it may leave out.
    pub omitted: [u8; 2],
    /// Whether the square that `ends` names first is the path's last.
    pub backwards: bool,
    pub seed: Option<u64>,
}
