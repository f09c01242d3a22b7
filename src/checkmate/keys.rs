//! The result that forced play and help play have in common.

use crate::board::Move;

/// The first moves that solve a problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    /// `false` if the job was stopped, in which case there may be more.
    pub complete: bool,
    pub moves: Vec<Move>,
    /// The number of keys, or in help play of whole lines.
    pub solutions: u128,
    /// The fewest moves that suffice, if that is proved.
    pub shortest: Option<u32>,
}
