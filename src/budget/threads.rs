//! Running a job on several threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

use super::{Memory, Reservation};
use crate::logging;
use crate::memory::{self, MIB};

/// The stack of every thread that searches: room for the deepest recursion that a limit allows.
pub const STACK_BYTES: usize = 16 * MIB;

/// What a job's other threads may take outside its [`Memory`], so that a small limit still allows a few.
const UNCOUNTED_BYTES: usize = 8 * MIB;

/// What a thread takes that has only its stack and some small buffers.
pub const SMALL_THREAD_BYTES: usize = MIB / 4;

/// The threads that a job can afford, and their working memory.
pub struct Crew {
    pub threads: usize,
    _memory: Reservation,
}

impl Crew {
    /// Up to `threads`. Like a table, they take half of `memory` at most.
    pub fn new(threads: usize, bytes_each: usize, memory: &Memory) -> Self {
        let helpers = threads_that_fit(threads) - 1;
        let counted = (helpers * bytes_each).saturating_sub(UNCOUNTED_BYTES);
        let reserved = memory.reserve_up_to(counted.min(memory.table_bytes()));
        Self { threads: 1 + helpers.min((reserved.bytes() + UNCOUNTED_BYTES) / bytes_each), _memory: reserved }
    }
}

/// How many of `threads` to run. Their stacks take at most an eighth of what is left of a capped address space, so
/// that the rest is there to work in.
fn threads_that_fit(threads: usize) -> usize {
    let room = if threads > 1 { memory::address_space() } else { None };
    room.map_or(threads, |room| threads.min(1 + room / 8 / (STACK_BYTES + memory::arena_bytes())))
}

/// Runs `work(0)` here and `work(1)`, `work(2)`… on more threads, up to `threads` in all, and returns their results
/// in that order. If the system refuses a thread, fewer run, so no part of the work may be tied to a number but 0.
pub fn run_on_threads<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let results = Mutex::new(Vec::new());
    run_erased(threads, &|thread| {
        let result = work(thread);
        results.lock().unwrap_or_else(PoisonError::into_inner).push((thread, result));
    });
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_unstable_by_key(|&(thread, _)| thread);
    results.into_iter().map(|(_, result)| result).collect()
}

/// As [`run_on_threads`], where each thread takes the next of `items` whenever it is ready for one.
pub fn share_work<I, T>(
    threads: usize,
    items: impl Iterator<Item = I> + Send,
    work: impl Fn(usize, &mut dyn Iterator<Item = I>) -> T + Sync,
) -> Vec<T>
where
    T: Send,
{
    if threads <= 1 {
        return vec![work(0, &mut items.fuse())];
    }
    let items = Mutex::new(items.fuse());
    let take = || items.lock().unwrap_or_else(PoisonError::into_inner).next();
    run_on_threads(threads, |thread| work(thread, &mut std::iter::from_fn(take)))
}

/// The part of [`run_on_threads`] that is not generic, so that it is compiled once.
fn run_erased(threads: usize, work: &(dyn Fn(usize) + Sync)) {
    let threads = threads_that_fit(threads);
    let keeps_log = logging::is_keeping();
    let help = |index| {
        logging::set_keeping(keeps_log);
        work(index);
        logging::take()
    };
    thread::scope(|scope| {
        let spawn = |index| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || help(index));
        let helpers: Vec<_> = (1..threads).map_while(|index| spawn(index).ok()).collect();
        work(0);
        for helper in helpers {
            logging::keep(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
    });
}

#[test]
fn every_item_is_taken_once() {
    let mut taken = share_work(3, 0..1000, |_, items| items.collect::<Vec<_>>()).concat();
    taken.sort_unstable();
    assert!(taken.into_iter().eq(0..1000));
}
