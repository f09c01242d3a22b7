//! What the tables tell.

use std::ops::Neg;

use crate::board::Square;

/// The result for the side to move, from the worst to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss,
    /// A loss but for the fifty-move rule.
    BlessedLoss,
    Draw,
    /// A win but for the fifty-move rule.
    CursedWin,
    Win,
}

impl Neg for Wdl {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::BlessedLoss => Self::CursedWin,
            Self::Draw => Self::Draw,
            Self::CursedWin => Self::BlessedLoss,
            Self::Win => Self::Loss,
        }
    }
}

/// What a move leads to, if the fifty-move clock is zero before it.
#[derive(Clone, Copy, Debug)]
pub struct MoveDistance {
    pub from: Square,
    pub to: Square,
    pub wdl: Wdl,
    /// The plies up to the next capture, pawn move or mate, with this move as the first.
    pub plies: u16,
}
