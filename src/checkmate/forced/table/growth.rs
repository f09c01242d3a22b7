//! A problem starts in a small part of a large table, and spreads over all of it once that part is crowded.
//!
//! A look at a large table waits for main memory, even if the table is nearly empty. The small part stays in the cache.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use super::{Bucket, Data, Key, SLOTS, Table};
use crate::memory::{OutOfMemory, Zeroed};

const FIRST_BUCKETS: usize = (4 << 20) / size_of::<Bucket>();
/// An entry that took 2 to this power of nodes is worth keeping.
const DEAR_WORK: u64 = 5;
/// The part is crowded once it has lost this many such entries.
const MOST_LOSSES: usize = FIRST_BUCKETS / 16;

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
        if lost.is_some_and(|lost| lost.work() >= DEAR_WORK)
            && losses_left.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)) == Ok(1)
        {
            self.spread();
        }
    }

    /// Moves each entry to its bucket in the whole table.
    ///
    /// Other threads may search meanwhile. At worst an entry is lost, or lands in a bucket where no key matches it.
    #[cold]
    fn spread(&self) {
        let Some(Growth { places, .. }) = &self.growth else { return };
        self.used.store(self.buckets.len(), Relaxed);
        // An entry moves toward the end, so going backward meets none twice.
        for (bucket, places) in self.buckets.iter().zip(places.iter()).rev() {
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
