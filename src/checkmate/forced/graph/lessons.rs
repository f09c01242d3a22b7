//! What became of each attack in similar positions. A long mate often repeats one manoeuvre, with a pawn moved between.

use crate::board::{Move, Position, Role};
use crate::memory::prefetch;

/// The ways in which two positions can be alike; see [`Likeness::of`].
pub const KINDS: usize = 4;

/// A hash of a position for each way of being alike.
#[derive(Clone, Copy)]
pub struct Likeness([u64; KINDS]);

impl Likeness {
    /// In order: the pawns and the number of men; the defender's men; the attacker's men and the defender's king;
    /// everything but the pawns. The attacker is to move.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        let pawns = position.by_role(Role::Pawn);
        let men = u64::from(position.us().len() * 32 + position.them().len());
        let king = position.king(!position.side()).index() as u64;
        Self([
            mix(mix(pawns.0) ^ men),
            mix(mix(position.them().0) ^ 64),
            mix(mix(position.us().0) ^ king),
            mix(mix((position.us() & !pawns).0) ^ (position.them() & !pawns).0),
        ])
    }
}

#[inline(always)]
fn mix(bits: u64) -> u64 {
    let product = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 32
}

/// What became of one attack in positions that are alike in one way.
#[derive(Clone, Copy, Default)]
pub struct Lesson {
    /// Some bits of the likeness. Never zero, except in an unused slot.
    tag: u8,
    pub tries: u8,
    pub won: bool,
    /// The replies that were unproved at the last look.
    pub open: u8,
}

/// A lossy table of lessons.
pub struct Lessons {
    /// The length is a power of two.
    slots: Vec<Lesson>,
}

impl Lessons {
    pub fn new(most_bytes: usize) -> Self {
        let slots = (most_bytes / size_of::<Lesson>()).clamp(1, 1 << 18);
        Self { slots: vec![Lesson::default(); 1 << slots.ilog2()] }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }

    /// The slot and the tag.
    #[inline(always)]
    fn place(&self, hash: u64, mv: Move) -> (usize, u8) {
        let slot = (hash as usize).wrapping_add(mv.role() as usize * 64 + mv.to().index());
        (slot & (self.slots.len() - 1), (hash >> 56) as u8 | 1)
    }

    #[inline(always)]
    pub fn prefetch(&self, likeness: &Likeness, mv: Move) {
        for hash in likeness.0 {
            prefetch(&self.slots[self.place(hash, mv).0]);
        }
    }

    #[inline(always)]
    pub fn recall(&self, likeness: &Likeness, kind: usize, mv: Move) -> Option<Lesson> {
        let (slot, tag) = self.place(likeness.0[kind], mv);
        Some(self.slots[slot]).filter(|lesson| lesson.tag == tag)
    }

    /// Changes the lessons of every kind for `mv` in `position`.
    #[inline(always)]
    pub fn learn(&mut self, position: &Position, mv: Move, change: impl Fn(&mut Lesson)) {
        for hash in Likeness::of(position).0 {
            let (slot, tag) = self.place(hash, mv);
            let lesson = &mut self.slots[slot];
            if lesson.tag != tag {
                *lesson = Lesson { tag, ..Lesson::default() };
            }
            change(lesson);
        }
    }
}
