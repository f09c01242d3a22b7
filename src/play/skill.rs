//! Playing below full strength: a shallow search, and a noisy choice among its best lines.

use super::score::{Value, is_decisive};

/// A handicap, and the seed of its mistakes.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    level: u32,
    seed: u64,
}

impl Skill {
    /// The level of full strength.
    pub const FULL: u32 = 20;

    /// The handicap of `level`, if it has one.
    pub fn new(level: u32, seed: u64) -> Option<Self> {
        (level < Self::FULL).then_some(Self { level, seed })
    }

    pub(super) fn depth(self) -> u32 {
        1 + self.level / 2
    }

    /// How many moves it chooses among.
    pub(super) fn multi_pv(self) -> usize {
        3 + (Self::FULL - self.level) as usize / 2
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
