//! The array of a hash table, which starts small and reserves more as a search needs it.

use std::ops::Deref;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use bytemuck::Zeroable;

use super::{Memory, Reservation};
use crate::memory::{OutOfMemory, PAGE_BYTES, Zeroed};

/// Four entries of two words, which fill a cache line.
pub type Bucket = [[AtomicU64; 2]; 4];

/// Room for a whole table, of which only the first part is in use. The rest is never touched, so it takes no memory.
pub struct Buckets<T: Zeroable = Bucket> {
    items: Zeroed<T>,
    used: AtomicUsize,
    /// It covers the most that have ever been in use.
    reserved: Mutex<Reservation>,
}

impl<T: Zeroable> Buckets<T> {
    /// Room for `bytes`, with one bucket in use.
    pub fn new(bytes: usize, memory: &Memory) -> Result<Self, OutOfMemory> {
        let items = Zeroed::new((bytes / size_of::<T>()).max(1))?;
        Ok(Self { items, used: 1.into(), reserved: Mutex::new(memory.empty()) })
    }

    #[inline(always)]
    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    /// Puts `wanted` buckets in use, or as many as there is memory for. A change of size moves every key's bucket.
    pub fn resize(&self, wanted: usize) {
        let wanted = wanted.min(self.items.len());
        let mut reserved = self.reserved.lock().unwrap_or_else(PoisonError::into_inner);
        reserved.grow_toward(wanted * size_of::<T>());
        self.used.store(wanted.min(reserved.bytes() / size_of::<T>()).max(1), Relaxed);
    }

    pub fn reserved_bytes(&self) -> usize {
        self.reserved.lock().unwrap_or_else(PoisonError::into_inner).bytes()
    }

    /// The bucket of `key`, which its top bits choose.
    #[inline(always)]
    pub fn place(&self, key: u64) -> usize {
        ((u128::from(key) * self.used() as u128) >> 64) as usize
    }
}

impl Buckets {
    /// Touches the pages in use now, so that no search pays for page faults while its clock runs.
    pub fn make_resident(&self) {
        for [[word, _], ..] in self.items[..self.used()].iter().step_by(PAGE_BYTES / size_of::<Bucket>()) {
            word.fetch_add(std::hint::black_box(0), Relaxed);
        }
    }
}

impl<T: Zeroable> Deref for Buckets<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}
