//! What a search has learnt about quiet moves: killers for each ply, and a history for each pair of squares.

use super::score::MAX_PLY;
use crate::board::{Color, Move};

/// No history lies further from zero.
pub const LIMIT: i32 = 1 << 14;

pub struct History {
    killers: [[Move; 2]; MAX_PLY],
    merits: [[[i16; 64]; 64]; 2],
}

impl History {
    pub fn new() -> Self {
        Self { killers: [[Move::NONE; 2]; MAX_PLY], merits: [[[0; 64]; 64]; 2] }
    }

    /// The last two quiet moves that refuted a line at `ply`, the later one first.
    #[inline(always)]
    pub fn killers(&self, ply: usize) -> [Move; 2] {
        self.killers[ply]
    }

    #[inline(always)]
    pub fn merit(&self, side: Color, mv: Move) -> i32 {
        self.merits[side as usize][mv.from().index()][mv.to().index()].into()
    }

    /// Notes that the quiet move `mv` refuted a line after the quiet moves `failed` had not.
    pub fn reward(&mut self, side: Color, mv: Move, failed: &[Move], depth: i32, ply: usize) {
        if self.killers[ply][0] != mv {
            self.killers[ply] = [mv, self.killers[ply][0]];
        }
        let bonus = (16 * depth * depth).min(LIMIT / 8);
        self.adjust(side, mv, bonus);
        for &other in failed {
            self.adjust(side, other, -bonus);
        }
    }

    /// Old merit fades in step with the change, which keeps it within the limit.
    fn adjust(&mut self, side: Color, mv: Move, change: i32) {
        let merit = self.merit(side, mv);
        self.merits[side as usize][mv.from().index()][mv.to().index()] =
            (merit + change - merit * change.abs() / LIMIT) as i16;
    }
}
