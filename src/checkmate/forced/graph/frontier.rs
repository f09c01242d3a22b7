//! A priority queue for small whole costs (Dial's buckets).

use std::collections::VecDeque;

/// How unpromising a line looks. Costs add up along it.
pub type Cost = u16;

/// Items come out cheapest first, and among equals in the order in which they went in.
pub struct Frontier<T> {
    buckets: Vec<VecDeque<T>>,
    /// Every bucket before this one is empty.
    cheapest: usize,
    length: usize,
}

impl<T> Frontier<T> {
    pub fn new() -> Self {
        Self { buckets: Vec::new(), cheapest: 0, length: 0 }
    }

    pub fn bytes(&self) -> usize {
        self.length * size_of::<T>()
    }

    pub fn push(&mut self, cost: Cost, item: T) {
        let cost = usize::from(cost);
        if cost >= self.buckets.len() {
            self.buckets.resize_with(cost + 1, Default::default);
        }
        self.buckets[cost].push_back(item);
        self.cheapest = self.cheapest.min(cost);
        self.length += 1;
    }

    pub fn pop(&mut self) -> Option<(Cost, T)> {
        loop {
            if let Some(item) = self.buckets.get_mut(self.cheapest)?.pop_front() {
                self.length -= 1;
                return Some((self.cheapest as Cost, item));
            }
            self.cheapest += 1;
        }
    }
}
