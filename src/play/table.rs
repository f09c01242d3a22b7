//! The transposition table. It has no locks: threads share it by reference.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::score::{Value, is_mate};
use crate::board::Move;
use crate::memory::{self, OutOfMemory, Zeroed};

/// Searches are numbered modulo this.
const AGES: u8 = 64;

/// How a stored value relates to the true one. None is zero, so that no entry packs like an empty slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    Lower = 1,
    Upper = 2,
    Exact = 3,
}

impl Bound {
    #[inline(always)]
    pub fn of(value: Value, alpha: Value, beta: Value) -> Self {
        match value {
            _ if value >= beta => Self::Lower,
            _ if value <= alpha => Self::Upper,
            _ => Self::Exact,
        }
    }
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best: Move,
    pub value: Value,
    pub evaluation: Value,
    /// From 0 to 255.
    pub depth: i32,
    pub bound: Bound,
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
                | u64::from(entry.depth as u8) << 48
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
/// The slots that a key may use, which fill one cache line.
type Bucket = [Slot; 4];

#[inline(always)]
fn read([check, data]: &Slot) -> (u64, Packed) {
    let data = data.load(Relaxed);
    (check.load(Relaxed) ^ data, Packed(data))
}

/// The results of searches, by position.
pub struct Table {
    buckets: Zeroed<Bucket>,
    age: u8,
}

impl Table {
    /// An empty table. Its memory is taken up as it fills, so replacing a table is the quick way to clear it.
    pub fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        let length = bytes / size_of::<Bucket>();
        Ok(Self { buckets: Zeroed::new(length.max(1))?, age: 0 })
    }

    /// Makes what is stored so far give way more readily.
    pub(super) fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// How many slots in a thousand the present search has filled, from a sample.
    pub(super) fn permille_full(&self) -> u32 {
        let sample = self.buckets.iter().flatten().take(1000).map(|slot| read(slot).1);
        sample.filter(|packed| packed.entry().is_some() && packed.age() == self.age).count() as u32
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[((u128::from(key) * self.buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        memory::prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub(super) fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let entry = self.bucket(key).iter().map(read).find(|&(stored, _)| stored == key)?.1.entry()?;
        Some(Entry { value: hasten_mate(entry.value, -(ply as Value)), ..entry })
    }

    /// Stores `entry` over the position's last one, or else over the shallowest and oldest in its bucket.
    #[inline(always)]
    pub(super) fn store(&self, key: u64, ply: usize, entry: Entry) {
        let worth = |slot: &&Slot| match read(slot) {
            (stored, _) if stored == key => None,
            (_, packed) => {
                let searches_ago = i32::from(self.age.wrapping_sub(packed.age()) % AGES);
                Some(packed.entry().map_or(i32::MIN, |entry| entry.depth - 4 * searches_ago))
            }
        };
        if let Some([check, data]) = self.bucket(key).iter().min_by_key(worth) {
            let packed = Packed::new(Entry { value: hasten_mate(entry.value, ply as Value), ..entry }, self.age);
            check.store(key ^ packed.0, Relaxed);
            data.store(packed.0, Relaxed);
        }
    }
}

/// Brings a mate nearer. The search counts mates from its root, but the table from the position stored.
#[inline(always)]
fn hasten_mate(value: Value, plies: Value) -> Value {
    if is_mate(value) { value + value.signum() * plies } else { value }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::score::mated_at;

    #[test]
    fn a_mate_keeps_its_distance_from_the_position() {
        let table = Table::new(memory::MIB).unwrap();
        let entry =
            Entry { best: Move::from_bits(77), value: mated_at(9), evaluation: -5, depth: 200, bound: Bound::Upper };
        table.store(42, 3, entry);
        assert_eq!(table.probe(42, 5), Some(Entry { value: mated_at(11), ..entry }));
        assert_eq!([table.probe(43, 5), table.probe(0, 0)], [None, None]);
    }
}
