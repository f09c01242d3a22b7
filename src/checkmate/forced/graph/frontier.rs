//! A priority queue for small whole costs (Dial's buckets).

/// How unpromising a line looks. Costs add up along it.
pub type Cost = u16;

/// The index that ends a linked list, here and in the store.
pub const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Link<T> {
    item: T,
    next: u32,
}

/// The ends of the list of one cost's items. They mean nothing while it is empty.
#[derive(Clone, Copy, Default)]
struct Bucket {
    first: u32,
    last: u32,
}

/// Items come out cheapest first, and among equals in the order in which they went in.
pub struct Frontier<T> {
    links: Vec<Link<T>>,
    /// The list of links that can be used again.
    free: u32,
    buckets: Vec<Bucket>,
    /// A bit for each bucket that has an item.
    filled: Vec<u64>,
    /// Every word of `filled` before this one is zero.
    cheapest: usize,
}

impl<T: Copy> Frontier<T> {
    pub fn new() -> Self {
        Self { links: Vec::new(), free: END, buckets: Vec::new(), filled: Vec::new(), cheapest: 0 }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.links)
    }

    pub fn clear(&mut self) {
        self.links.clear();
        self.free = END;
        self.filled.fill(0);
    }

    #[inline(always)]
    pub fn push(&mut self, cost: Cost, item: T) {
        let word = usize::from(cost / 64);
        let bit = 1 << (cost % 64);
        if word >= self.filled.len() {
            self.filled.resize(word + 1, 0);
            self.buckets.resize(64 * (word + 1), Bucket::default());
        }
        let link = self.new_link(item);
        let bucket = &mut self.buckets[usize::from(cost)];
        if self.filled[word] & bit == 0 {
            bucket.first = link;
        } else {
            self.links[bucket.last as usize].next = link;
        }
        bucket.last = link;
        self.filled[word] |= bit;
        self.cheapest = self.cheapest.min(word);
    }

    #[inline(always)]
    fn new_link(&mut self, item: T) -> u32 {
        let link = Link { item, next: END };
        if let Some(unused) = self.links.get_mut(self.free as usize) {
            let next_free = std::mem::replace(unused, link).next;
            return std::mem::replace(&mut self.free, next_free);
        }
        self.links.push(link);
        self.links.len() as u32 - 1
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(Cost, T)> {
        while *self.filled.get(self.cheapest)? == 0 {
            self.cheapest += 1;
        }
        let word = &mut self.filled[self.cheapest];
        let cost = 64 * self.cheapest + word.trailing_zeros() as usize;
        let bucket = &mut self.buckets[cost];
        let link = &mut self.links[bucket.first as usize];
        let next = std::mem::replace(&mut link.next, self.free);
        self.free = std::mem::replace(&mut bucket.first, next);
        *word &= *word - u64::from(next == END);
        Some((cost as Cost, link.item))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_agrees_with_a_sorted_set() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut frontier = Frontier::new();
        let mut sorted = BTreeSet::new();
        for item in 0..50_000 {
            match random.u16(..1000) {
                0 => {
                    frontier.clear();
                    sorted.clear();
                }
                1..450 => assert_eq!(frontier.pop(), sorted.pop_first()),
                kind => {
                    let cost = if kind == 999 { Cost::MAX } else { random.u16(..200) };
                    frontier.push(cost, item);
                    sorted.insert((cost, item));
                }
            }
        }
    }
}
