//! The transposition table. Its entries have no locks: threads share them by reference.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::{Value, is_decisive};
use crate::board::Move;
use crate::budget::{Bucket, Buckets, Memory};
use crate::memory::{self, MIB, OutOfMemory};

/// Searches are numbered modulo this.
const AGES: u8 = 64;
/// A larger table is left to take up its memory as it fills: a client would wait too long, and it may never fill.
const MAX_RESIDENT_BYTES: usize = 1 << 30;
/// A table keeps to this much until a search fills half of it. A short search would touch all the pages of any size.
const FIRST_BYTES: usize = 48 * MIB;

/// How a stored value relates to the true one. None is zero, so that no entry packs like an empty slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    /// Whether the true value is at least the stored one.
    #[inline(always)]
    pub fn is_lower(self) -> bool {
        self != Self::Upper
    }

    /// Whether the true value is at most the stored one.
    #[inline(always)]
    pub fn is_upper(self) -> bool {
        self != Self::Lower
    }

    #[inline(always)]
    pub fn of(value: Value, alpha: Value, beta: Value) -> Self {
        if value >= beta {
            Self::Lower
        } else if value <= alpha {
            Self::Upper
        } else {
            Self::Exact
        }
    }
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: Move,
    pub value: Value,
    pub evaluation: Value,
    /// From 0. No more than 255 is stored.
    pub depth: i32,
    pub bound: Bound,
}

impl Entry {
    /// The better guess at the position's value: the stored one, if it shows `evaluation` to be off. Never decisive.
    #[inline(always)]
    pub fn refine(self, evaluation: Value) -> Value {
        let tighter = if self.value > evaluation { self.bound.is_lower() } else { self.bound.is_upper() };
        if tighter && !is_decisive(self.value) { self.value } else { evaluation }
    }
}

/// An entry and its age. From the lowest bit: move 16, value 16, evaluation 16, depth 8, bound 2, age 6.
#[derive(Clone, Copy)]
struct Packed(u64);

impl Packed {
    #[inline(always)]
    fn new(entry: Entry, age: u8) -> Self {
        Self(
            u64::from(entry.best.bits())
                | u64::from(entry.value as u16) << 16
                | u64::from(entry.evaluation as u16) << 32
                | u64::from(entry.depth.min(255) as u8) << 48
                | (entry.bound as u64) << 56
                | u64::from(age) << 58,
        )
    }

    #[inline(always)]
    fn entry(self) -> Option<Entry> {
        Some(Entry {
            best: Move::from_bits(self.0 as u16),
            value: ((self.0 >> 16) as i16).into(),
            evaluation: ((self.0 >> 32) as i16).into(),
            depth: ((self.0 >> 48) as u8).into(),
            bound: [None, Some(Bound::Lower), Some(Bound::Upper), Some(Bound::Exact)][(self.0 >> 56) as usize & 3]?,
        })
    }

    #[inline(always)]
    fn age(self) -> u8 {
        (self.0 >> 58) as u8
    }
}

/// The key XOR the data, then the data: a slot that two threads have each half written matches no key.
type Slot = [AtomicU64; 2];

#[inline(always)]
fn read([check, data]: &Slot) -> (u64, Packed) {
    let data = data.load(Relaxed);
    (check.load(Relaxed) ^ data, Packed(data))
}

/// Search results by position.
pub struct Table {
    buckets: Buckets,
    age: u8,
    /// Whether all its pages have been touched.
    resident: bool,
}

impl Table {
    /// An empty table that takes up to `bytes` of `memory`.
    pub fn new(bytes: usize, memory: &Memory) -> Result<Self, OutOfMemory> {
        let buckets = Buckets::new(bytes, memory)?;
        buckets.resize(FIRST_BYTES / size_of::<Bucket>());
        Ok(Self { buckets, age: 0, resident: false })
    }

    /// Takes up all its memory now, so that no search pays for page faults while its clock runs.
    pub fn make_resident(&mut self) {
        if !self.resident {
            self.buckets.resize(usize::MAX);
            if size_of_val(&*self.buckets) <= MAX_RESIDENT_BYTES {
                self.buckets.make_resident();
                self.resident = true;
            }
        }
    }

    /// Spreads over all its memory, once. That loses the entries, which costs about one iteration.
    pub fn grow_if_crowded(&self) {
        if self.buckets.used() <= FIRST_BYTES / size_of::<Bucket>() && self.hashfull() > 500 {
            self.buckets.resize(usize::MAX);
        }
    }

    pub fn is_resident(&self) -> bool {
        self.resident
    }

    pub fn clear(&mut self) {
        for word in self.buckets[..self.buckets.used()].iter().flatten().flatten() {
            word.store(0, Relaxed);
        }
        self.age = 0;
    }

    /// Ages the stored entries, so that they are replaced sooner.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// How many slots in a thousand the present search has filled, from a sample.
    pub fn hashfull(&self) -> u32 {
        let sample = self.buckets[..self.buckets.used()].iter().flatten().take(1000).map(|slot| read(slot).1);
        sample.filter(|packed| packed.entry().is_some() && packed.age() == self.age).count() as u32
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[self.buckets.place(key)]
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        memory::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let entry = self.bucket(key).iter().map(read).find(|&(stored, _)| stored == key)?.1.entry()?;
        Some(Entry { value: shift_decisive(entry.value, -(ply as Value)), ..entry })
    }

    /// The slot that holds `key`, or else the shallowest and oldest of its bucket.
    #[inline(always)]
    fn slot_for(&self, key: u64) -> &Slot {
        let bucket = self.bucket(key);
        let mut least = (i32::MAX, &bucket[0]);
        for slot in bucket {
            let (stored, packed) = read(slot);
            let searches_ago = i32::from(self.age.wrapping_sub(packed.age()) % AGES);
            let worth = packed.entry().map_or(i32::MIN + 1, |entry| entry.depth - 4 * searches_ago);
            let worth = if stored == key { i32::MIN } else { worth };
            least = if worth < least.0 { (worth, slot) } else { least };
        }
        least.1
    }

    /// Stores `entry`. A much deeper result of the same search stays, and so does a move where `entry` has none.
    #[inline(always)]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let slot @ [check, data] = self.slot_for(key);
        let (stored, packed) = read(slot);
        if let Some(old) = packed.entry().filter(|_| stored == key) {
            let keep_old = if entry.depth == 0 {
                old.depth > 0
            } else {
                old.depth > entry.depth + 3 && entry.bound != Bound::Exact
            };
            if keep_old && packed.age() == self.age {
                return;
            } else if entry.best == Move::NONE {
                entry.best = old.best;
            }
        }
        let packed = Packed::new(Entry { value: shift_decisive(entry.value, ply as Value), ..entry }, self.age);
        check.store(key ^ packed.0, Relaxed);
        data.store(packed.0, Relaxed);
    }
}

/// Brings a mate or a table win nearer. The search counts plies from its root, but the table from the position stored.
#[inline(always)]
fn shift_decisive(value: Value, plies: Value) -> Value {
    if is_decisive(value) { value + value.signum() * plies } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::score::{mated_at, table_win_at};

    #[test]
    fn a_mate_or_table_win_keeps_its_distance_from_the_position() {
        let table = Table::new(MIB, &Memory::new(MIB)).unwrap();
        let entry =
            Entry { best: Move::from_bits(77), value: mated_at(9), evaluation: -5, depth: 200, bound: Bound::Upper };
        table.store(42, 3, entry);
        assert_eq!(table.probe(42, 5), Some(Entry { value: mated_at(11), ..entry }));
        assert_eq!([table.probe(43, 5), table.probe(0, 0)], [None, None]);
        table.store(44, 3, Entry { value: table_win_at(9), ..entry });
        assert_eq!(table.probe(44, 5), Some(Entry { value: table_win_at(11), ..entry }));
    }
}
