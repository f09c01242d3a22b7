//! The two ways in which a problem can end.

use crate::board::{Cpu, Position};

/// What a side with no legal move is left in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    Mate,
    Stalemate,
}

impl Ending {
    /// Whether the side to move in `position` has come to this end.
    #[inline(always)]
    pub fn is_reached<C: Cpu>(self, cpu: C, position: &Position) -> bool {
        let threats = position.threats();
        threats.checkers.any() == (self == Self::Mate) && !position.has_moves(cpu, threats)
    }
}
