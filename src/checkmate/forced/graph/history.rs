//! A history table: how each attack has fared in similar positions. It only orders the search.
//!
//! A long mate often repeats one manoeuvre, with a pawn moved in between, so an attack that won before is tried early.

use crate::board::{Move, Position, Role};
use crate::memory::prefetch;

/// The ways in which two positions can be alike; see [`SimilarityKeys::of`].
pub const KINDS: usize = 4;

/// A hash of a position for each way of being alike.
#[derive(Clone, Copy)]
pub struct SimilarityKeys([u64; KINDS]);

impl SimilarityKeys {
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
pub struct AttackStats {
    /// Some bits of the hash. Never zero, except in an unused slot.
    tag: u8,
    pub tries: u8,
    pub won: bool,
    /// The replies that were unproved at the last look.
    pub open: u8,
}

/// A hash table with no probing: a new entry replaces the old.
pub struct AttackHistory {
    /// The length is a power of two.
    slots: Vec<AttackStats>,
}

impl AttackHistory {
    pub fn new(most_bytes: usize) -> Self {
        let slots = (most_bytes / size_of::<AttackStats>()).clamp(1, 1 << 18);
        Self { slots: vec![AttackStats::default(); 1 << slots.ilog2()] }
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
    pub fn prefetch(&self, keys: &SimilarityKeys, mv: Move) {
        for hash in keys.0 {
            prefetch(&self.slots[self.place(hash, mv).0]);
        }
    }

    #[inline(always)]
    pub fn recall(&self, keys: &SimilarityKeys, kind: usize, mv: Move) -> Option<AttackStats> {
        let (slot, tag) = self.place(keys.0[kind], mv);
        Some(self.slots[slot]).filter(|stats| stats.tag == tag)
    }

    /// Changes the statistics of `mv` in `position`, for every kind of similarity.
    #[inline(always)]
    pub fn update(&mut self, position: &Position, mv: Move, change: impl Fn(&mut AttackStats)) {
        for hash in SimilarityKeys::of(position).0 {
            let (slot, tag) = self.place(hash, mv);
            let stats = &mut self.slots[slot];
            if stats.tag != tag {
                *stats = AttackStats { tag, ..AttackStats::default() };
            }
            change(stats);
        }
    }
}
