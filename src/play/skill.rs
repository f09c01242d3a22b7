//! Playing below full strength: a shallow search, and a noisy choice among its best lines.

use super::score::{Value, is_decisive};
use crate::board::Position;

/// From this level up, it knows how to mate a lone king.
const TECHNIQUE_LEVEL: u32 = 5;
/// Deep enough to mate with king and rook in about twenty moves.
const TECHNIQUE_DEPTH: u32 = 8;

/// A handicap, and the seed of its mistakes.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    level: u32,
    seed: u64,
    /// Whether it is mating a lone king. Noise would drown the small steps by which that is done.
    mopping_up: bool,
}

impl Skill {
    /// The level of full strength.
    pub const FULL: u32 = 20;

    /// The handicap of `level`, if it has one.
    pub fn new(level: u32, seed: u64) -> Option<Self> {
        (level < Self::FULL).then_some(Self { level, seed, mopping_up: false })
    }

    /// The handicap for a move in `position`.
    pub(super) fn in_position(self, position: &Position) -> Self {
        Self { mopping_up: self.level >= TECHNIQUE_LEVEL && !position.them().many(), ..self }
    }

    pub(super) fn depth(self) -> u32 {
        let depth = 1 + self.level / 2;
        if self.mopping_up { depth.max(TECHNIQUE_DEPTH) } else { depth }
    }

    /// How many moves it chooses among.
    pub(super) fn multi_pv(self) -> usize {
        if self.mopping_up { 1 } else { 3 + (Self::FULL - self.level) as usize / 2 }
    }

    /// The index of the move to play, given the best values in order. It never skips or allows a mate that it saw.
    pub(super) fn pick(self, values: &[Value]) -> Option<usize> {
        if is_decisive(*values.first()?) {
            return Some(0);
        }
        let handicap = (Self::FULL - self.level) as Value;
        // At level 0 this is enough to leave a rook hanging now and then.
        let noise = handicap * (handicap + 10);
        let mut random = fastrand::Rng::with_seed(self.seed);
        let without_mates = values.iter().enumerate().filter(|&(_, &value)| !is_decisive(value));
        without_mates.map(|(index, value)| (value + random.i32(0..=noise), index)).max().map(|(_, index)| index)
    }
}
