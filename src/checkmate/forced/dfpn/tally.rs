//! Counting the moves of a position, and the squares that they reach, without listing them.

use std::ops::ControlFlow::{self, Continue};

use crate::board::movegen::{Sink, Threats};
use crate::board::{Bitboard, Cpu, Kind, Position, Square};

/// Counts moves, and notes where they go.
#[derive(Default)]
pub struct Tally {
    pub count: u32,
    pub targets: Bitboard,
}

impl Sink for Tally {
    #[inline(always)]
    fn piece(&mut self, _: Kind, _: Square, targets: Bitboard) -> ControlFlow<()> {
        self.pawns(Kind::Pawn, 0, targets)
    }

    #[inline(always)]
    fn pawns(&mut self, _: Kind, _: i32, targets: Bitboard) -> ControlFlow<()> {
        self.count += targets.len();
        self.targets |= targets;
        Continue(())
    }
}

/// The moves of the other pieces, and of the king.
#[inline(always)]
pub fn tally<C: Cpu>(cpu: C, position: &Position, threats: Threats) -> (Tally, Tally) {
    let mut men = Tally::default();
    let mut king = Tally::default();
    let _ = position.generate_men(cpu, threats, Bitboard::FULL, &mut men);
    let _ = position.generate_king(cpu, threats, Bitboard::FULL, &mut king);
    (men, king)
}
