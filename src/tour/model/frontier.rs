//! The frontier of a tour that is built square by square: the basis of narrow boards and counting.
//!
//! Squares are processed in a fixed order, each choosing its moves to later squares. All that those squares mean
//! for the rest is how the pieces of path lie on the frontier, the later squares that they reach. A [`State`] keeps
//! one code for each frontier square: untouched, full, or the tip of a piece, with where its other tip is.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use arrayvec::ArrayVec;

/// An integer that holds a state.
pub trait Word:
    Copy
    + Eq
    + Ord
    + Hash
    + Debug
    + Send
    + Sync
    + From<u8>
    + Into<u128>
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const CODE_BITS: u32;
    /// Three bits above the slots are left for flags.
    const SLOTS: u8;

    fn low_byte(self) -> u8;
}

impl Word for u64 {
    const CODE_BITS: u32 = 4;
    const SLOTS: u8 = 15;

    #[inline(always)]
    fn low_byte(self) -> u8 {
        self as u8
    }
}

impl Word for u128 {
    const CODE_BITS: u32 = 5;
    const SLOTS: u8 = 25;

    #[inline(always)]
    fn low_byte(self) -> u8 {
        self as u8
    }
}

/// Whether a square is an end of the path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Never,
    Maybe,
    Always,
}

/// The processing of one square.
#[derive(Clone, Debug)]
pub struct SquareStep {
    /// Its slot, which is free again before any later square needs one.
    pub slot: u8,
    /// The slots of its later neighbours.
    pub ahead: ArrayVec<u8, 8>,
    pub end: End,
}

/// One way to put a square on the tour.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    /// A bit for each of the step's `ahead` that the square moves to.
    pub moves: u8,
    /// Their slots.
    slots: [Option<u8>; 2],
    /// Whether the tour ends here, and whether that uses up a free end.
    ends: bool,
    pub free_end: bool,
}

impl Choice {
    pub fn slots(self) -> impl Iterator<Item = u8> {
        self.slots.into_iter().flatten()
    }

    /// Whether the square is already full, so that no piece of path changes.
    pub fn is_idle(self) -> bool {
        self.moves == 0 && !self.ends
    }
}

impl SquareStep {
    /// Calls `emit` with each choice for a square that `degree` earlier squares move to.
    #[inline(always)]
    pub fn choices(&self, degree: u8, mut emit: impl FnMut(Choice)) {
        let ahead = || self.ahead.iter().map(|&slot| Some(slot)).zip(0..);
        for (ends, barred) in [(false, End::Always), (true, End::Never)] {
            let none = Choice { moves: 0, slots: [None; 2], ends, free_end: ends && self.end == End::Maybe };
            match (2 - u8::from(ends)).checked_sub(degree).filter(|_| self.end != barred) {
                Some(0) => emit(none),
                Some(1) => {
                    ahead().for_each(|(slot, index)| emit(Choice { moves: 1 << index, slots: [slot, None], ..none }))
                }
                Some(_) => {
                    for (slot, index) in ahead() {
                        for (other, second) in ahead().skip(index + 1) {
                            emit(Choice { moves: 1 << index | 1 << second, slots: [slot, other], ..none });
                        }
                    }
                }
                None => {}
            }
        }
    }
}

/// What is being built.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Cycle,
    /// A path, with this many ends on squares that are [`End::Maybe`]. It needs one slot fewer than a word has codes.
    Path {
        free_ends: u8,
    },
}

impl Goal {
    pub fn free_ends(self) -> u8 {
        match self {
            Self::Cycle => 0,
            Self::Path { free_ends } => free_ends,
        }
    }
}

/// A code for each slot: 0 if untouched, its own number plus one if full, that of the other tip plus one, or `LOOSE`.
/// Above them are the number of free ends used, and whether the tour is complete.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State<W>(pub W);

impl<W: Word> State<W> {
    /// The code of a tip whose piece runs to an end of the tour.
    pub const LOOSE: u8 = (1 << W::CODE_BITS) - 1;
    const FLAGS: u32 = W::CODE_BITS * W::SLOTS as u32;
    const COMPLETE: u8 = 4;

    pub fn empty() -> Self {
        Self(W::from(0))
    }

    #[inline(always)]
    pub fn code(self, slot: u8) -> u8 {
        (self.0 >> (u32::from(slot) * W::CODE_BITS)).low_byte() & Self::LOOSE
    }

    #[inline(always)]
    pub fn with(self, slot: u8, code: u8) -> Self {
        let shift = u32::from(slot) * W::CODE_BITS;
        Self(self.0 & !(W::from(Self::LOOSE) << shift) | W::from(code) << shift)
    }

    #[inline(always)]
    pub fn flags(self) -> u8 {
        (self.0 >> Self::FLAGS).low_byte()
    }

    #[inline(always)]
    pub fn with_flags(self, flags: u8) -> Self {
        Self(self.0 ^ W::from(self.flags() ^ flags) << Self::FLAGS)
    }

    /// Whether the pieces have become one whole path or cycle.
    #[inline(always)]
    pub fn complete(self) -> bool {
        self.flags() & Self::COMPLETE != 0
    }

    /// The state once the pieces are whole, unless some other piece is left over.
    #[cold]
    fn completed(self) -> Option<Self> {
        (0..W::SLOTS).all(|slot| [0, slot + 1].contains(&self.code(slot))).then(|| self.with_flags(Self::COMPLETE))
    }

    /// Moves onto the square in `slot`, which is not full. Returns the far tip of the piece that it is now part of.
    #[inline(always)]
    fn enter(self, slot: u8) -> (Self, u8) {
        match self.code(slot) {
            0 => (self, slot + 1),
            tip => (self.with(slot, slot + 1), tip),
        }
    }

    /// Makes two tips the ends of one piece.
    #[inline(always)]
    fn link(self, a: u8, b: u8, goal: Goal) -> Option<Self> {
        match (goal != Goal::Cycle && a == Self::LOOSE, goal != Goal::Cycle && b == Self::LOOSE) {
            (false, false) => Some(self.with(a - 1, b).with(b - 1, a)),
            (false, true) => Some(self.with(a - 1, b)),
            (true, false) => Some(self.with(b - 1, a)),
            (true, true) => self.completed(),
        }
    }

    /// Closes the piece whose tips are in these slots into a cycle.
    #[inline(always)]
    fn close(self, a: u8, b: u8, goal: Goal) -> Option<Self> {
        if goal == Goal::Cycle { self.with(a, a + 1).with(b, b + 1).completed() } else { None }
    }

    /// How many processed squares move to the square in `slot`.
    #[inline(always)]
    pub fn degree(self, slot: u8) -> u8 {
        u8::from(self.code(slot) != 0) + u8::from(self.code(slot) == slot + 1)
    }

    /// The state after `choice`, unless that closes a cycle or a path too soon. The choice must be one for the degree of
    /// the square in `slot`, move to no full square, and use no free end that is not there.
    #[inline(always)]
    pub fn after(self, slot: u8, choice: Choice, goal: Goal) -> Option<Self> {
        let code = self.code(slot);
        let rest = self.with(slot, 0);
        if choice.is_idle() {
            return Some(rest);
        } else if self.complete() {
            return None;
        }
        let rest = rest.with_flags(rest.flags() + u8::from(choice.free_end));
        match choice.slots {
            [None, _] => rest.link(code, Self::LOOSE, goal),
            [Some(next), None] if code == next + 1 => rest.close(next, next, goal),
            [Some(next), None] => {
                let (entered, tip) = rest.enter(next);
                entered.link(if choice.ends { Self::LOOSE } else { code }, tip, goal)
            }
            [Some(a), Some(b)] if rest.code(a) == b + 1 => rest.close(a, b, goal),
            [Some(a), Some(b)] => {
                let (entered, tip) = rest.enter(a);
                let (both, other_tip) = entered.enter(b);
                both.link(tip, other_tip, goal)
            }
        }
    }

    /// Calls `emit` for each way to put the square of `step` on the tour, with the state that follows and a bit for
    /// each of `step.ahead` that the square moves to.
    #[inline(always)]
    pub fn for_each_successor(self, step: &SquareStep, goal: Goal, mut emit: impl FnMut(Self, u8)) {
        let rest = self.with(step.slot, 0);
        step.choices(self.degree(step.slot), |choice| {
            if choice.slots().all(|slot| rest.degree(slot) < 2)
                && (!choice.free_end || self.flags() < goal.free_ends())
                && let Some(next) = self.after(step.slot, choice, goal)
            {
                emit(next, choice.moves);
            }
        });
    }
}

/// Mixes a word into 64 bits, any of which will do as an index.
#[inline(always)]
pub fn hash_word(word: u128) -> u64 {
    let product =
        u128::from(word as u64 ^ ((word >> 64) as u64).wrapping_mul(0xbb67_ae85_84ca_a73b)) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xa54f_f53a_5f1d_36f1)
}

/// A hasher for sets of states, several times as quick as the standard one.
#[derive(Clone, Copy, Default)]
pub struct StateHasher(u64);

impl std::hash::Hasher for StateHasher {
    fn finish(&self) -> u64 {
        self.0.rotate_left(26)
    }

    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(16) {
            let mut word = [0; 16];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = hash_word(u128::from_le_bytes(word) ^ u128::from(self.0));
        }
    }
}
