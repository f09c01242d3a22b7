//! Spreading work over threads while its output keeps its order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, PoisonError};

use crate::budget::share_work;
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
    let style = out.style;
    let output = Mutex::new(Output { out, next: 0, waiting: BTreeMap::new(), bytes: 0 });
    let drained = Condvar::new();
    share_work(threads, (0..).zip(items), |thread, items| {
        let held = Mutex::new(Vec::new());
        let mut printer = Printer::holding(&held, style);
        for (number, item) in items {
            work(thread, item, &mut printer);
            printer.send_log();
            printer.flush();
            let bytes = std::mem::take(&mut *held.lock().unwrap_or_else(PoisonError::into_inner));
            let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
            output.add(number, bytes);
            drained.notify_all();
            drop(drained.wait_while(output, |output| output.bytes > WAITING_BYTES));
        }
    });
}

impl Output<'_, '_> {
    /// Takes the output of item `number`, and prints all that no longer waits for another.
    fn add(&mut self, number: u64, bytes: Vec<u8>) {
        // An empty output counts as a byte, so that their number is bounded too.
        self.bytes += bytes.len() + 1;
        self.waiting.insert(number, bytes);
        while let Some(bytes) = self.waiting.remove(&self.next) {
            self.out.raw(&bytes);
            self.next += 1;
            self.bytes -= bytes.len() + 1;
        }
        self.out.flush();
    }
}
