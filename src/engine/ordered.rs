//! Spreading work over threads while its output keeps its order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::budget::run_on_threads;
use crate::protocol::Printer;

/// The finished output that may wait for a slow item before it. Past this, no thread takes new work.
const WAITING_BYTES: usize = 4 << 20;

struct Output<'p, 'a> {
    out: &'p mut Printer<'a>,
    /// The number of the item whose output comes next.
    next: u64,
    waiting: BTreeMap<u64, Vec<u8>>,
    bytes: usize,
}

/// Calls `work` on each of `items` with its thread's number and a printer, and prints the results in item order.
pub fn print_in_order<T>(
    out: &mut Printer,
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(usize, T, &mut Printer) + Sync,
) {
    let (style, items) = (out.style, Mutex::new((0..).zip(items.fuse())));
    let (output, drained) = (Mutex::new(Output { out, next: 0, waiting: BTreeMap::new(), bytes: 0 }), Condvar::new());
    run_on_threads(threads, |thread| {
        let held = Mutex::new(Vec::new());
        let mut printer = Printer::holding(&held, style);
        loop {
            let Some((number, item)) = items.lock().unwrap_or_else(PoisonError::into_inner).next() else { return };
            work(thread, item, &mut printer);
            printer.flush();
            let bytes = std::mem::take(&mut *held.lock().unwrap_or_else(PoisonError::into_inner));

            let mut guard = output.lock().unwrap_or_else(PoisonError::into_inner);
            let state = &mut *guard;
            state.bytes += bytes.len() + 1;
            state.waiting.insert(number, bytes);
            while let Some(bytes) = state.waiting.remove(&state.next) {
                state.out.raw(&bytes);
                (state.next, state.bytes) = (state.next + 1, state.bytes - bytes.len() - 1);
            }
            state.out.flush();
            drained.notify_all();
            drop(drained.wait_while(guard, |state| state.bytes > WAITING_BYTES));
        }
    });
}
