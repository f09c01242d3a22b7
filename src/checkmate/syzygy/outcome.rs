//! The result of a probe: win, draw or loss, and the distance that goes with it.

use std::ops::Neg;

use crate::board::Move;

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

impl Wdl {
    /// The least distance with this result. The tables add 100 plies where the fifty-move rule decides.
    pub(super) fn fewest_plies(self) -> u16 {
        if matches!(self, Self::CursedWin | Self::BlessedLoss) { 101 } else { 1 }
    }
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
    pub mv: Move,
    pub wdl: Wdl,
    /// The plies up to the next capture, pawn move or mate, with this move as the first.
    pub plies: u16,
}
