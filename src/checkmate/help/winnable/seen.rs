//! The closed set: every position met so far. None may be dropped, or a proof by exhaustion might never end.

use crate::memory::prefetch;

const FIRST_SLOTS: usize = 1 << 10;

/// Open addressing over 128-bit keys. A zero key marks an empty slot.
#[derive(Default)]
pub struct Seen {
    slots: Vec<[u64; 2]>,
    len: usize,
}

impl Seen {
    pub fn clear(&mut self) {
        self.slots.clear();
        self.slots.resize(FIRST_SLOTS, [0; 2]);
        self.len = 0;
    }

    #[inline(always)]
    pub fn prefetch(&self, key: [u64; 2]) {
        prefetch(&self.slots[key[0] as usize & (self.slots.len() - 1)]);
    }

    /// Whether `key` is new.
    #[inline(always)]
    pub fn insert(&mut self, key: [u64; 2]) -> bool {
        let key = [key[0], key[1] | 1];
        let slot = self.slot(key);
        if self.slots[slot] == key {
            return false;
        }
        self.slots[slot] = key;
        self.len += 1;
        if 2 * self.len > self.slots.len() {
            self.grow();
        }
        true
    }

    /// The slot that holds `key`, or else the empty one for it.
    #[inline(always)]
    fn slot(&self, key: [u64; 2]) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = key[0] as usize & mask;
        while self.slots[slot][1] != 0 && self.slots[slot] != key {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        let keys: Vec<_> = self.slots.iter().copied().filter(|key| key[1] != 0).collect();
        let slots = 2 * self.slots.len();
        self.slots.clear();
        self.slots.resize(slots, [0; 2]);
        for key in keys {
            let slot = self.slot(key);
            self.slots[slot] = key;
        }
    }
}
