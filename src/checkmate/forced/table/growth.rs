//! A problem starts in a small part of a large table, and spreads over a larger one whenever its part is crowded.
//!
//! A look at a large table waits for main memory, even if the table is nearly empty. The first part stays in the cache.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::{Data, Key, SLOTS, Table};
use crate::budget::{Bucket, Buckets, Budget, Memory};
use crate::memory::OutOfMemory;

const FIRST_BYTES: usize = 4 << 20;
const FIRST_BUCKETS: usize = FIRST_BYTES / size_of::<Bucket>();
/// Each part is this many times the one before, unless it is the whole table.
const FACTOR: usize = 16;
/// An entry that took 2 to this power of nodes is worth keeping.
const DEAR_WORK: u64 = 5;
/// A part is crowded once it has lost one such entry for this many buckets.
const BUCKETS_A_LOSS: usize = 16;
/// The count of losses left stops here until the table grows.
const CROWDED: usize = 1;
const BUCKETS_A_CHECK: usize = 16;

/// The top bits of the half of each key that chose its bucket. An entry has no room for them.
type Places = [AtomicU32; SLOTS];

/// What it takes to move the entries out of a part.
pub struct Growth {
    places: Buckets<Places>,
    /// The losses that are still allowed. It is zero if the table is not to grow.
    losses_left: AtomicUsize,
}

/// The sizes that a table of `buckets` goes through before it uses them all.
fn parts(buckets: usize) -> impl Iterator<Item = usize> {
    let sizes = std::iter::successors(Some(FIRST_BUCKETS), |size| size.checked_mul(FACTOR));
    sizes.take_while(move |&size| size <= buckets / if size == FIRST_BUCKETS { 2 } else { 4 })
}

impl Growth {
    pub fn new(buckets: usize, memory: &Memory) -> Result<Self, OutOfMemory> {
        let largest_part = parts(buckets).last().unwrap_or(0);
        Ok(Self { places: Buckets::new(largest_part * size_of::<Places>(), memory)?, losses_left: 0.into() })
    }

    /// Replaces `buckets` by as many untouched ones, if that frees `bytes`, and returns whether it did.
    pub fn give_back(&mut self, buckets: &mut Buckets, bytes: usize, memory: &Memory) -> bool {
        if buckets.reserved_bytes() + self.places.reserved_bytes() >= bytes + 2 * FIRST_BYTES
            && let Ok(untouched) = Buckets::new(size_of_val(&**buckets), memory)
            && let Ok(growth) = Self::new(untouched.len(), memory)
        {
            *buckets = untouched;
            *self = growth;
            return true;
        }
        false
    }

    /// Leaves the table at its size until the next problem.
    pub fn cancel(&self) {
        self.losses_left.store(0, Relaxed);
    }
}

impl Table {
    pub(super) fn restart_growth(&self) {
        self.use_part_after(0);
    }

    /// Takes the next size above `buckets`. It may grow again unless that is the whole table, or memory is short.
    fn use_part_after(&self, buckets: usize) {
        let part = parts(self.buckets.len()).find(|&part| part > buckets);
        self.buckets.resize(part.unwrap_or(usize::MAX));
        self.growth.cancel();
        if let Some(part) = part.filter(|&part| part == self.buckets.used()) {
            self.growth.places.resize(part);
            if self.growth.places.used() == part {
                self.growth.losses_left.store(part / BUCKETS_A_LOSS, Relaxed);
            }
        }
    }

    /// Notes that an entry of `key` has gone into a slot, in place of `lost`.
    #[inline(always)]
    pub(super) fn note_insertion(&self, bucket: usize, slot: usize, key: Key, lost: Option<Data>) {
        let Growth { places, losses_left } = &self.growth;
        let Some(places) = places.get(bucket).filter(|_| losses_left.load(Relaxed) > 0) else { return };
        places[slot].store((key.0[0] >> 32) as u32, Relaxed);
        if lost.is_some_and(|lost| lost.work() >= DEAR_WORK) {
            let _ = losses_left.fetch_update(Relaxed, Relaxed, |left| (left > CROWDED).then(|| left - 1));
        }
    }

    /// Spreads over a larger part, if this one is crowded.
    #[inline(always)]
    pub fn grow(&self, budget: &Budget) {
        let losses_left = &self.growth.losses_left;
        if losses_left.load(Relaxed) == CROWDED && losses_left.compare_exchange(CROWDED, 0, Relaxed, Relaxed).is_ok() {
            self.spread(budget);
        }
    }

    /// Moves each entry to its bucket in the next part. The first touch of that much memory can take seconds, so the
    /// rest are dropped once the budget is spent.
    ///
    /// Other threads may search meanwhile. At worst an entry is lost, or lands in a bucket where no key matches it.
    #[cold]
    fn spread(&self, budget: &Budget) {
        let before = self.buckets.used();
        self.use_part_after(before);
        let buckets = self.buckets.iter().zip(self.growth.places.iter()).take(before);
        // An entry moves toward the end, so going backward meets none twice.
        for (index, (bucket, places)) in buckets.enumerate().rev() {
            if index % BUCKETS_A_CHECK == 0 && budget.check().is_err() {
                return;
            }
            for ([check, data], place) in bucket.iter().zip(places) {
                let data = Data(data.swap(0, Relaxed));
                let key = Key([u64::from(place.load(Relaxed)) << 32, check.swap(0, Relaxed) ^ Self::seal(data.0)]);
                if self.is_current(data) {
                    self.insert(key, data, |_| false);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Move;
    use crate::checkmate::forced::table::Numbers;

    /// Stores `count` proofs that each took `nodes`, and gives how many of them the table still has.
    fn kept(table: &Table, count: usize, nodes: u64, budget: &Budget) -> usize {
        let mut random = fastrand::Rng::with_seed(1);
        let proofs: Vec<_> = (0..count).map(|_| (Key([random.u64(..), random.u64(..)]), random.u8(1..100))).collect();
        for &(key, moves) in &proofs {
            table.store(key, moves, Numbers::PROVED, Move::NONE, nodes);
            table.grow(budget);
        }
        let found = proofs.iter().filter_map(|&(key, moves)| Some((table.probe(key, moves).proved_in?, moves)));
        found.inspect(|(found, stored)| assert_eq!(found, stored)).count()
    }

    #[test]
    fn a_crowded_table_spreads_and_keeps_its_entries() {
        let mut table = Table::new(50 << 20).unwrap();
        let count = FIRST_BUCKETS * SLOTS;
        assert!(kept(&table, count, 1000, &Budget::unlimited()) > count - 2 * FIRST_BUCKETS / BUCKETS_A_LOSS);
        assert_eq!(table.buckets.used(), table.buckets.len());
        table.start_problem();
        assert_eq!(table.buckets.used(), FIRST_BUCKETS);
    }

    #[test]
    fn a_large_table_grows_in_steps_and_within_its_memory() {
        let memory = Memory::new(200 << 20);
        let mut table = Table::within(512 << 20, &memory, &crate::mate::Endgames::new(0)).unwrap();
        kept(&table, FIRST_BUCKETS * SLOTS, 1000, &Budget::unlimited());
        assert_eq!(table.buckets.used(), FACTOR * FIRST_BUCKETS);
        table.start_problem();
        let count = FACTOR * FIRST_BUCKETS * SLOTS * 3 / 4;
        assert!(kept(&table, count, 1000, &Budget::unlimited()) > count / 20 * 19);
        assert_eq!(memory.used(), memory.limit());
        assert!(table.growth.give_back(&mut table.buckets, 100 << 20, &memory));
        assert_eq!(memory.used(), 0);
    }

    #[test]
    fn a_spent_budget_ends_the_move() {
        let table = Table::new(50 << 20).unwrap();
        let budget = Budget::unlimited().with_nodes(1);
        budget.spend(1);
        let count = FIRST_BUCKETS * SLOTS;
        assert!(kept(&table, count, 1000, &budget) < count * 3 / 4);
    }

    #[test]
    fn cheap_entries_or_a_limit_keep_it_small() {
        let table = Table::new(50 << 20).unwrap();
        assert!(kept(&table, 2 * FIRST_BUCKETS * SLOTS, 1, &Budget::unlimited()) <= FIRST_BUCKETS * SLOTS);
        table.limit_to(1 << 16);
        assert!(kept(&table, 100_000, 1000, &Budget::unlimited()) <= 1 << 12);
    }
}
