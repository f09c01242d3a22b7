//! A problem starts in a small part of a large table, and spreads over all of it once that part is crowded.
//!
//! A look at a large table waits for main memory, even if the table is nearly empty. The small part stays in the cache.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::{Bucket, Data, Key, SLOTS, Table};
use crate::budget::Budget;
use crate::memory::{OutOfMemory, Zeroed};

const FIRST_BUCKETS: usize = (4 << 20) / size_of::<Bucket>();
/// An entry that took 2 to this power of nodes is worth keeping.
const DEAR_WORK: u64 = 5;
/// The part is crowded once it has lost this many such entries.
const MOST_LOSSES: usize = FIRST_BUCKETS / 16;
/// The count of losses left stops here until the table grows.
const CROWDED: usize = 1;
const BUCKETS_A_CHECK: usize = 16;

/// What it takes to move the entries out of the first part.
pub struct Growth {
    /// By bucket and slot, the top bits of the half of the key that chose the bucket. An entry has no room for them.
    places: Zeroed<[AtomicU32; SLOTS]>,
    /// The losses that are still allowed. It is zero unless the problem is in the first part.
    losses_left: AtomicUsize,
}

impl Growth {
    /// `None` if a table of `buckets` is small enough as it is.
    pub fn new(buckets: usize) -> Result<Option<Self>, OutOfMemory> {
        if buckets < 2 * FIRST_BUCKETS {
            return Ok(None);
        }
        Ok(Some(Self { places: Zeroed::new(FIRST_BUCKETS)?, losses_left: 0.into() }))
    }

    /// The buckets that a new problem uses.
    pub fn restart(&self) -> usize {
        self.losses_left.store(MOST_LOSSES, Relaxed);
        FIRST_BUCKETS
    }

    /// Leaves the table at its size until the next problem.
    pub fn cancel(&self) {
        self.losses_left.store(0, Relaxed);
    }
}

impl Table {
    /// Notes that an entry of `key` has gone into a slot, in place of `lost`.
    #[inline(always)]
    pub(super) fn note_insertion(&self, bucket: usize, slot: usize, key: Key, lost: Option<Data>) {
        let Some(Growth { places, losses_left }) = &self.growth else { return };
        let Some(places) = places.get(bucket).filter(|_| losses_left.load(Relaxed) > 0) else { return };
        places[slot].store((key.0[0] >> 32) as u32, Relaxed);
        if lost.is_some_and(|lost| lost.work() >= DEAR_WORK) {
            let _ = losses_left.fetch_update(Relaxed, Relaxed, |left| (left > CROWDED).then(|| left - 1));
        }
    }

    /// Spreads over the whole table, if the first part is crowded.
    #[inline(always)]
    pub fn grow(&self, budget: &Budget) {
        if let Some(growth) = &self.growth
            && growth.losses_left.load(Relaxed) == CROWDED
            && growth.losses_left.swap(0, Relaxed) == CROWDED
        {
            self.spread(growth, budget);
        }
    }

    /// Moves each entry to its bucket in the whole table. The first touch of that much memory can take seconds, so the
    /// rest are dropped once the budget is spent.
    ///
    /// Other threads may search meanwhile. At worst an entry is lost, or lands in a bucket where no key matches it.
    #[cold]
    fn spread(&self, growth: &Growth, budget: &Budget) {
        self.used.store(self.buckets.len(), Relaxed);
        // An entry moves toward the end, so going backward meets none twice.
        for (index, (bucket, places)) in self.buckets.iter().zip(growth.places.iter()).enumerate().rev() {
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
        assert!(kept(&table, count, 1000, &Budget::unlimited()) > count - 2 * MOST_LOSSES);
        assert_eq!(table.used.load(Relaxed), table.buckets.len());
        table.start_problem();
        assert_eq!(table.used.load(Relaxed), FIRST_BUCKETS);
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
