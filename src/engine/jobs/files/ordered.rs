//! Spreading work over threads while its results keep their order.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::budget::share_work;

/// The memory of the items in hand, and of the results that wait for a slow one. Past this, no thread takes new work.
const WAITING_BYTES: usize = 4 << 20;

/// An item of work, or its result.
pub trait Weigh {
    /// About the most memory that it takes.
    fn weight(&self) -> usize;
}

struct Queue<R, F> {
    finish: F,
    /// The number of the item whose result comes next.
    next: u64,
    waiting: BTreeMap<u64, R>,
    /// The weight of the items in hand, and of the results that wait.
    bytes: usize,
    /// Whether a thread has panicked, so that the result of its item will never come.
    abandoned: bool,
}

struct Shared<R, F> {
    queue: Mutex<Queue<R, F>>,
    changed: Condvar,
}

/// Calls `work` on each of `items` with its thread's number, and `finish` on the results in item order.
///
/// `work` can pass on the first part of a large result, which waits until all earlier items are finished. A panic ends
/// the results before its item, and is passed on once every thread has ended.
pub fn in_order<T: Weigh, R: Weigh + Send>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(usize, T, &(dyn Fn(R) + Sync)) -> R + Sync,
    finish: impl FnMut(R) + Send,
) {
    let queue = Queue { finish, next: 0, waiting: BTreeMap::new(), bytes: 0, abandoned: false };
    let shared = Shared { queue: Mutex::new(queue), changed: Condvar::new() };
    let admitted = (0..).zip(items).take_while(|(_, item)| shared.admit(item.weight()));
    share_work(threads, admitted, |thread, items| {
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            for (number, item) in items {
                let weight = item.weight();
                let result = work(thread, item, &|part| shared.finish_part(number, part));
                shared.add(number, weight, result);
            }
        }));
        if let Err(panic) = outcome {
            shared.wait_until(|_| true).abandoned = true;
            shared.changed.notify_all();
            resume_unwind(panic);
        }
    });
}

impl<R: Weigh, F: FnMut(R)> Shared<R, F> {
    fn wait_until(&self, is_ready: impl Fn(&Queue<R, F>) -> bool) -> MutexGuard<'_, Queue<R, F>> {
        let queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        let waited = self.changed.wait_while(queue, |queue| !is_ready(queue) && !queue.abandoned);
        waited.unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits until there is room for an item. One that is heavier than the limit is worked on alone.
    fn admit(&self, weight: usize) -> bool {
        let mut queue = self.wait_until(|queue| queue.bytes == 0 || queue.bytes + weight <= WAITING_BYTES);
        queue.bytes += weight;
        !queue.abandoned
    }

    fn finish_part(&self, number: u64, part: R) {
        let mut queue = self.wait_until(|queue| queue.next == number);
        if queue.next == number {
            (queue.finish)(part);
        }
    }

    /// Takes the result of an item of `weight`, and finishes all that no longer wait for another.
    fn add(&self, number: u64, weight: usize, result: R) {
        let queue = &mut *self.wait_until(|_| true);
        queue.bytes = queue.bytes - weight + result.weight();
        queue.waiting.insert(number, result);
        while let Some(result) = queue.waiting.remove(&queue.next) {
            queue.bytes -= result.weight();
            queue.next += 1;
            (queue.finish)(result);
        }
        self.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    impl Weigh for u64 {
        fn weight(&self) -> usize {
            WAITING_BYTES / 3
        }
    }

    #[test]
    fn parts_and_results_keep_their_order_and_only_so_many_are_in_hand() {
        let in_hand = AtomicUsize::new(0);
        let mut finished = Vec::new();
        let work = |_, item: u64, finish_part: &(dyn Fn(u64) + Sync)| {
            assert!(in_hand.fetch_add(1, SeqCst) < 3);
            finish_part(2 * item);
            in_hand.fetch_sub(1, SeqCst);
            2 * item + 1
        };
        in_order(8, 0..200, work, |result| finished.push(result));
        assert!(finished.into_iter().eq(0..400));
    }

    #[test]
    fn a_panic_frees_the_threads_that_wait_for_its_item() {
        let mut finished = Vec::new();
        let run = || in_order(3, 0.., |_, item: u64, _| if item == 3 { panic!() } else { item }, |n| finished.push(n));
        assert!(catch_unwind(AssertUnwindSafe(run)).is_err());
        assert_eq!(finished, [0, 1, 2]);
    }
}
