//! History tables: what became of similar moves earlier in the search. No answer depends on them.
//!
//! A long mate repeats its manoeuvres, and a false try fails in the same way in many positions.

use crate::board::attacks::table;
use crate::board::{Bitboard, Color, Move, Position, Role, Square};
use crate::checkmate::forced::fast_log::log2;

/// The ways in which two moves can be similar; see [`SimilarityKeys::of`].
pub const KINDS: usize = 7;
const SLOT_BITS: u32 = 16;

/// The squares within two steps of each square.
static ZONES: [Bitboard; 64] = table!(64, Bitboard::EMPTY, |square| Square::new(square as u32).bit().grown().grown());

/// A hash of a move for each way of being similar.
pub struct SimilarityKeys([u64; KINDS]);

impl SimilarityKeys {
    /// `mv` answers `previous`, and leads to `next`.
    #[inline(always)]
    pub fn of(attacker: Color, previous: Move, mv: Move, next: &Position) -> Self {
        let attackers = next.by_color(attacker);
        let defenders = next.by_color(!attacker);
        let pawns = next.by_role(Role::Pawn);
        let king = next.king(!attacker);
        let around_king = next.occupied() & ZONES[king.index()];
        let king = (king.index() as u64) << 16;
        let mv = u64::from(mv.bits());
        // It keeps the kinds apart, and the two sides' moves.
        let salt = |kind: u64| (2 * kind + next.side() as u64).wrapping_mul(0xd6e8_feb8_6659_fd93);
        Self([
            mix(pawns.0, u64::from(attackers.len() * 32 + defenders.len()) ^ salt(1)),
            mix(defenders.0, mv ^ salt(2)),
            mix(defenders.0, u64::from(attackers.len()) ^ salt(3)),
            mix(attackers.0, king ^ salt(4)),
            mix((attackers & !pawns).0, (defenders & !pawns).0 ^ salt(5)),
            mix(around_king.0, (king | mv) ^ salt(6)),
            mix(previous.bits().into(), mv ^ salt(7)),
        ])
    }
}

#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(a ^ ODD) * u128::from(b);
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(ODD)
}

/// The visits to similar moves. From the top: three bits for the longest visit, one for whether any was proved, and
/// four for how the last one ended. Zero stands for no visit.
#[derive(Clone, Copy)]
pub struct Record(u8);

impl Record {
    pub const VALUES: u32 = 160;
    const EVER_PROVED: u8 = 16;

    /// One visit of `nodes`, which ended with this proof number.
    #[inline(always)]
    fn of_visit(proof: f32, nodes: u64) -> Self {
        let length = ((nodes / 16).max(1).ilog2() / 2).min(4) as u8;
        let end = if proof == 0.0 {
            Self::EVER_PROVED | 1
        } else if proof == f32::INFINITY {
            15
        } else {
            ((1.5 * log2(proof)) as u8).clamp(2, 14)
        };
        Self(length << 5 | end)
    }

    #[inline(always)]
    fn followed_by(self, visit: Self) -> Self {
        let longest = (self.0 >> 5).max(visit.0 >> 5);
        Self(longest << 5 | self.0 & Self::EVER_PROVED | visit.0 & 31)
    }

    #[inline(always)]
    pub fn value(self) -> u32 {
        self.0.into()
    }
}

/// A lossy table of records, small enough to stay in the CPU's cache.
pub struct History {
    /// Some bits of a key, and its record.
    slots: Box<[[u8; 2]]>,
}

impl History {
    pub fn new() -> Self {
        Self { slots: vec![[0; 2]; 1 << SLOT_BITS].into() }
    }

    /// The slot and the tag.
    #[inline(always)]
    fn place(key: u64) -> (usize, u8) {
        ((key >> (64 - SLOT_BITS)) as usize, (key >> 32) as u8)
    }

    #[inline(always)]
    fn record(&self, key: u64) -> Record {
        let (slot, tag) = Self::place(key);
        let [stored_tag, record] = self.slots[slot];
        Record(record * u8::from(stored_tag == tag))
    }

    #[inline(always)]
    pub fn recall(&self, keys: &SimilarityKeys) -> [Record; KINDS] {
        let mut records = [Record(0); KINDS];
        for (record, &key) in records.iter_mut().zip(&keys.0) {
            *record = self.record(key);
        }
        records
    }

    /// Notes a visit of `nodes` that ended with this proof number.
    #[inline(always)]
    pub fn note(&mut self, keys: &SimilarityKeys, proof: f32, nodes: u64) {
        let visit = Record::of_visit(proof, nodes);
        for &key in &keys.0 {
            let (slot, tag) = Self::place(key);
            self.slots[slot] = [tag, self.record(key).followed_by(visit).0];
        }
    }
}
