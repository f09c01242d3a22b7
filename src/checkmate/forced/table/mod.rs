//! The transposition table, shared without locks by every search and thread.
//!
//! An entry is two words: the data, and the data XOR a 64-bit check, so that a torn write matches nothing. The bucket
//! comes from the other half of a 128-bit key, so all 64 bits of the check tell positions apart.

mod growth;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::{Move, Position};
use crate::budget::{Bucket, Buckets, Budget, Memory, Stopped};
use crate::checkmate::endgame::{Access, Endgames};
use crate::memory::{OutOfMemory, prefetch};
use growth::Growth;

const SLOTS: usize = 4;

/// A position's place in the table.
#[derive(Clone, Copy, Debug, Default)]
pub struct Key([u64; 2]);

impl Key {
    /// Its slot in another table, which has 2 to the power of `bits`.
    #[inline(always)]
    pub fn top_bits(self, bits: u32) -> usize {
        (self.0[0] >> (64 - bits)) as usize
    }

    /// What tells it from the other keys of a slot.
    #[inline(always)]
    pub fn check(self) -> u64 {
        self.0[1]
    }
}

/// How hard a node looks to prove and to disprove. Zero means done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Numbers {
    pub proof: f32,
    pub disproof: f32,
}

impl Numbers {
    /// No estimate is larger, which keeps them all below the thresholds that stand for "no limit".
    pub const MOST: f32 = 1e12;
    pub const PROVED: Self = Self { proof: 0.0, disproof: f32::INFINITY };
    pub const DISPROVED: Self = Self { proof: f32::INFINITY, disproof: 0.0 };
}

/// What the table says of a position for some number of moves left.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    /// The fewest moves that it is proved to be won in, whatever the moves left.
    pub proved_in: Option<u8>,
    /// The most moves that it is proved not to be won in; 0 if nothing is known.
    pub disproved_for: u8,
    /// The winning move, or else the refutation of the longest attack.
    pub best: Move,
    /// Df-pn's numbers for just these moves left.
    pub numbers: Option<Numbers>,
    /// The largest proof number for more moves left.
    pub proof_with_more: f32,
}

/// From the top: two 15-bit numbers, a move, the moves left, the age, and the logarithm of the work done.
#[derive(Clone, Copy)]
struct Data(u64);

impl Data {
    const AGES: u64 = 32;
    /// The float's bits, less those of 2^-20, without the low ones: 6 bits of exponent and 9 of fraction.
    const FLOOR: u32 = (127 - 20) << 9;

    fn new(payload: u64, moves: u8, age: u64, nodes: u64) -> Self {
        Self(payload << 18 | u64::from(moves) << 10 | age << 5 | u64::from((nodes | 1).ilog2().min(31)))
    }

    #[inline(always)]
    fn pack(number: f32) -> u64 {
        if number == 0.0 { 0 } else { u64::from((number.to_bits() >> 14).saturating_sub(Self::FLOOR).clamp(1, 0x7fff)) }
    }

    #[inline(always)]
    fn number(self, shift: u32) -> f32 {
        f32::from_bits(((self.0 >> shift & 0x7fff) as u32 + Self::FLOOR) << 14)
    }

    #[inline(always)]
    fn proved(self) -> bool {
        self.0 >> 49 == 0
    }

    #[inline(always)]
    fn disproved(self) -> bool {
        self.0 >> 34 & 0x7fff == 0
    }

    #[inline(always)]
    fn best(self) -> Move {
        Move::from_bits((self.0 >> 18) as u16)
    }

    /// In an entry of help play, the number of lines.
    #[inline(always)]
    fn count(self) -> u32 {
        (self.0 >> 18) as u32
    }

    #[inline(always)]
    fn moves(self) -> u8 {
        (self.0 >> 10) as u8
    }

    #[inline(always)]
    fn age(self) -> u64 {
        self.0 >> 5 & (Self::AGES - 1)
    }

    #[inline(always)]
    fn work(self) -> u64 {
        self.0 & 31
    }
}

/// A lossy store of proofs, disproofs and estimates. Losing an entry costs time and nothing else.
pub struct Table {
    buckets: Buckets,
    growth: Growth,
    memory: Memory,
    problem: u64,
    /// The endgame tables, which go wherever this table goes.
    pub endgames: Access,
}

impl Table {
    /// A table of up to `bytes` that shares no memory, and has no room for endgame tables.
    #[cfg(any(test, feature = "tuning"))]
    pub fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        Self::within(bytes, &Memory::new(usize::MAX), &Endgames::new(0))
    }

    /// A table that takes up to `bytes` of `memory`, as problems need them.
    pub fn within(bytes: usize, memory: &Memory, endgames: &Endgames) -> Result<Self, OutOfMemory> {
        let buckets = Buckets::new(bytes, memory)?;
        let growth = Growth::new(buckets.len(), memory)?;
        let endgames = Access::new(endgames.clone());
        let mut table = Self { buckets, growth, memory: memory.clone(), problem: 0, endgames };
        table.start_problem();
        Ok(table)
    }

    /// Builds the endgame table that the search was paused for; it is an error if there is none. If that needs the
    /// memory that this table has grown by, this one starts again, small and empty.
    pub fn build_wanted(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let Self { buckets, growth, memory, endgames, .. } = self;
        let mut is_new = false;
        let result = endgames.build_wanted(|bytes| is_new = growth.give_back(buckets, bytes, memory), budget);
        if is_new {
            self.start_problem();
        }
        result
    }

    /// Takes up all its memory now, so that no search pays for page faults while its clock runs.
    pub fn make_resident(&self) {
        let used = self.buckets.used();
        self.buckets.resize(usize::MAX);
        self.buckets.make_resident();
        self.buckets.resize(used);
    }

    /// Forgets everything, in no time: the problem's number is part of every key.
    pub fn start_problem(&mut self) {
        self.problem += 1;
        self.restart_growth();
    }

    /// Keeps the problem in hand to about `bytes`. A small one is quicker in a part that stays in the CPU's cache. A change
    /// of size loses what is stored.
    pub fn limit_to(&self, bytes: usize) {
        self.growth.cancel();
        self.buckets.resize(bytes / size_of::<Bucket>());
    }

    /// The key of `position` under `terms`: whatever else its result depends on, in under 24 bits.
    #[inline(always)]
    pub fn key(&self, position: &Position, terms: u32) -> Key {
        let [place, check] = position.wide_key();
        let terms = u64::from(terms);
        let spread = |number: u64| number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Key([place ^ spread(terms), check ^ spread(self.problem << 24 | terms)])
    }

    #[inline(always)]
    fn index(&self, key: Key) -> usize {
        self.buckets.place(key.0[0])
    }

    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[self.index(key)]
    }

    /// Whether `data` belongs to the problem in hand, as far as its age tells.
    #[inline(always)]
    fn is_current(&self, data: Data) -> bool {
        data.age() == self.problem % Data::AGES && data.0 != 0
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    /// A slot's data, and whether it belongs to `key`.
    #[inline(always)]
    fn load([check, data]: &[AtomicU64; 2], key: Key) -> (Data, bool) {
        let data = data.load(Relaxed);
        (Data(data), check.load(Relaxed) ^ Self::seal(data) == key.0[1])
    }

    /// Spreads the data over the word, so that halves of two entries for one position cannot pass for a third.
    #[inline(always)]
    fn seal(data: u64) -> u64 {
        data.wrapping_mul(0xbb67_ae85_84ca_a73b)
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: Key, moves: u8) -> Probe {
        let mut known =
            Probe { proved_in: None, disproved_for: 0, best: Move::NONE, numbers: None, proof_with_more: 0.0 };
        for slot in self.bucket(key) {
            let (data, true) = Self::load(slot, key) else { continue };
            if data.proved() {
                if known.proved_in.is_none_or(|best| data.moves() < best) {
                    known.proved_in = Some(data.moves());
                    known.best = data.best();
                }
            } else if data.disproved() {
                if data.moves() > known.disproved_for {
                    known.disproved_for = data.moves();
                    known.best = if known.proved_in.is_some() { known.best } else { data.best() };
                }
            } else if data.moves() == moves {
                known.numbers = Some(Numbers { proof: data.number(49), disproof: data.number(34) });
            } else if data.moves() > moves {
                known.proof_with_more = known.proof_with_more.max(data.number(49));
            }
        }
        known
    }

    /// Records `numbers` for `moves` moves left, found at a cost of `nodes`.
    #[inline(always)]
    pub(super) fn store(&self, key: Key, moves: u8, numbers: Numbers, best: Move, nodes: u64) {
        let payload = Data::pack(numbers.proof) << 31 | Data::pack(numbers.disproof) << 16 | u64::from(best.bits());
        let new = Data::new(payload, moves, self.problem % Data::AGES, nodes);
        self.insert(key, new, |old| {
            if new.proved() {
                !old.disproved() && old.moves() >= moves
            } else if new.disproved() {
                !old.proved() && old.moves() <= moves
            } else {
                !old.proved() && !old.disproved() && old.moves() == moves
            }
        });
    }

    /// Writes over an entry of the same key that `outdates` picks, or else over the one that was cheapest to make.
    #[inline(always)]
    fn insert(&self, key: Key, mut new: Data, outdates: impl Fn(Data) -> bool) {
        let index = self.index(key);
        let bucket = &self.buckets[index];
        let mut victim = 0;
        let mut lost = None;
        let mut least = u64::MAX;
        for (at, slot) in bucket.iter().enumerate() {
            let (old, same) = Self::load(slot, key);
            if same && outdates(old) {
                victim = at;
                lost = None;
                new.0 = new.0 & !31 | new.work().max(old.work());
                break;
            }
            let current = self.is_current(old).then_some(old);
            let worth = current.map_or(0, |old| 1 + old.work() + 4 * u64::from(old.proved()));
            if worth < least {
                victim = at;
                lost = current;
                least = worth;
            }
        }
        let [check, data] = &bucket[victim];
        check.store(key.0[1] ^ Self::seal(new.0), Relaxed);
        data.store(new.0, Relaxed);
        self.note_insertion(index, victim, key, lost);
    }

    /// The count of help lines that [`store_count`](Self::store_count) kept for `moves`, or a zero for more moves.
    #[inline(always)]
    pub fn count(&self, key: Key, moves: u8) -> Option<u32> {
        let answers = |data: Data| data.moves() == moves || data.moves() > moves && data.count() == 0;
        let mut slots = self.bucket(key).iter().map(|slot| Self::load(slot, key));
        slots.find(|&(data, same)| same && answers(data)).map(|(data, _)| data.count())
    }

    /// Keeps a count of help lines, found at a cost of `nodes`.
    #[inline(always)]
    pub fn store_count(&self, key: Key, moves: u8, count: u32, nodes: u64) {
        let data = Data::new(1 << 45 | u64::from(count), moves, self.problem % Data::AGES, nodes);
        self.insert(key, data, |old| old.moves() == moves || old.moves() < moves && count == 0);
    }
}
