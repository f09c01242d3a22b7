//! Patterns: the degree of each frontier square, ignoring which ends of path are connected.

use crate::tour::model::frontier::{Choice, Goal};

/// Two bits for each slot, and above them the free ends used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern(pub u64);

impl Pattern {
    /// The free ends are kept as if they were one more slot's degree.
    pub const ENDS: u8 = 31;

    #[inline(always)]
    pub fn degree(self, slot: u8) -> u8 {
        (self.0 >> (2 * slot)) as u8 & 3
    }

    #[inline(always)]
    pub fn plus(self, slot: u8, moves: u8) -> Self {
        Self(self.0 + (u64::from(moves) << (2 * slot)))
    }

    pub fn ends_only(self) -> Self {
        Self::default().plus(Self::ENDS, self.degree(Self::ENDS))
    }

    /// What `choice` adds to a pattern.
    pub fn added_by(choice: Choice) -> Self {
        choice.slots().fold(Self::default().plus(Self::ENDS, choice.free_end.into()), |sum, slot| sum.plus(slot, 1))
    }
}

/// Every move joins the two colours, so the squares that remain must want as many moves on one as on the other.
#[derive(Clone, Copy, Debug)]
pub struct Balance {
    /// How many more they would want on colour 0 if none had any yet.
    surplus: i32,
    /// The low bit of each slot of either colour.
    slots: [u64; 2],
}

impl Balance {
    pub fn new(surplus: i32, colors: impl Iterator<Item = (u8, usize)>) -> Self {
        let mut slots = [0; 2];
        colors.for_each(|(slot, color)| slots[color] |= 1 << (2 * slot));
        Self { surplus, slots }
    }

    /// Whether the free ends that are left can make up the difference.
    pub fn allows(self, pattern: Pattern, goal: Goal) -> bool {
        // A degree of 2 is moved down onto the low bit, and so sets both.
        let [first, second] =
            self.slots.map(|low| ((pattern.0 | pattern.0 >> 1 & low) & (3 * low)).count_ones() as i32);
        (self.surplus - first + second).abs() <= i32::from(goal.free_ends() - pattern.degree(Pattern::ENDS))
    }
}
