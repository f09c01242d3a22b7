//! Spreading work over threads while its output keeps its order.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Condvar, Mutex, PoisonError};

use crate::budget::share_work;
use crate::protocol::Printer;

/// The memory of the items in hand, and of the output that waits for a slow one. Past this, no thread takes new work.
const WAITING_BYTES: usize = 4 << 20;

/// An item of work.
pub trait Weigh {
    /// About the most memory that it takes while it is worked on.
    fn weight(&self) -> usize;
}

/// What the work on one item has left.
struct Finished<R> {
    printed: Vec<u8>,
    result: R,
    /// The memory that both take.
    bytes: usize,
}

struct Output<'p, 'a, R, F> {
    out: &'p mut Printer<'a>,
    finish: F,
    /// The number of the item whose output comes next.
    next: u64,
    waiting: BTreeMap<u64, Finished<R>>,
    /// The weight of the items in hand, and the bytes of those that wait.
    bytes: usize,
    /// Whether a thread has panicked, so that the output of its item will never come.
    abandoned: bool,
}

/// Calls `work` on each of `items` with its thread's number and a printer, and prints the results in item order.
/// A panic ends the output before its item, and is passed on once every thread has ended.
pub fn print_in_order<T: Weigh>(
    out: &mut Printer,
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(usize, T, &mut Printer) + Sync,
) {
    finish_in_order(out, threads, items, |thread, item, out| (0, work(thread, item, out)), |(), _| {});
}

/// As [`print_in_order`], where `work` also returns the bytes that its result takes, and that result. `finish` gets the
/// results in item order.
pub fn finish_in_order<T: Weigh, R: Send>(
    out: &mut Printer,
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(usize, T, &mut Printer) -> (usize, R) + Sync,
    finish: impl FnMut(R, &mut Printer) + Send,
) {
    let style = out.style;
    let output = Mutex::new(Output { out, finish, next: 0, waiting: BTreeMap::new(), bytes: 0, abandoned: false });
    let drained = Condvar::new();
    let admit = |(number, item): (u64, T)| {
        let weight = item.weight();
        let output = output.lock().unwrap_or_else(PoisonError::into_inner);
        // An item that is heavier than the limit is worked on alone.
        let waited = drained.wait_while(output, |output| {
            output.bytes > 0 && output.bytes + weight > WAITING_BYTES && !output.abandoned
        });
        let mut output = waited.unwrap_or_else(PoisonError::into_inner);
        output.bytes += weight;
        (!output.abandoned).then_some((number, weight, item))
    };
    let work_through = |thread, items: &mut dyn Iterator<Item = (u64, usize, T)>| {
        for (number, weight, item) in items {
            let held = Mutex::new(Vec::new());
            let mut printer = Printer::holding(&held, style);
            let (result_bytes, result) = work(thread, item, &mut printer);
            printer.send_log();
            printer.flush();
            let printed = std::mem::take(&mut *held.lock().unwrap_or_else(PoisonError::into_inner));
            let bytes = size_of::<Finished<R>>() + printed.capacity() + result_bytes;
            let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
            output.bytes -= weight;
            output.add(number, Finished { printed, result, bytes });
            drained.notify_all();
        }
    };
    share_work(threads, (0..).zip(items).map_while(admit), |thread, items| {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work_through(thread, items))) {
            output.lock().unwrap_or_else(PoisonError::into_inner).abandoned = true;
            drained.notify_all();
            resume_unwind(panic);
        }
    });
}

impl<R, F: FnMut(R, &mut Printer)> Output<'_, '_, R, F> {
    /// Takes the output of item `number`, and prints all that no longer waits for another.
    fn add(&mut self, number: u64, finished: Finished<R>) {
        self.bytes += finished.bytes;
        self.waiting.insert(number, finished);
        while let Some(Finished { printed, result, bytes }) = self.waiting.remove(&self.next) {
            self.out.raw(&printed);
            (self.finish)(result, self.out);
            self.next += 1;
            self.bytes -= bytes;
        }
        self.out.flush();
    }
}

#[cfg(test)]
impl Weigh for u64 {
    fn weight(&self) -> usize {
        WAITING_BYTES / 3
    }
}

#[test]
fn no_more_items_are_in_hand_than_fit() {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    let printed = Mutex::new(Vec::new());
    let in_hand = AtomicUsize::new(0);
    print_in_order(&mut Printer::holding(&printed, Default::default()), 8, 0..200, |_, _: u64, _| {
        assert!(in_hand.fetch_add(1, SeqCst) < 3);
        std::thread::yield_now();
        in_hand.fetch_sub(1, SeqCst);
    });
}

#[test]
fn a_panic_frees_the_threads_that_wait_for_its_item() {
    let printed = Mutex::new(Vec::new());
    let mut out = Printer::holding(&printed, Default::default());
    let work = |_, item: u64, out: &mut Printer| match item {
        0..3 => out.picture(item),
        3 => panic!("planted"),
        _ => out.raw(&vec![b'x'; WAITING_BYTES]),
    };
    assert!(catch_unwind(AssertUnwindSafe(|| print_in_order(&mut out, 3, 0.., work))).is_err());
    assert_eq!(*printed.lock().unwrap(), b"0\n1\n2\n");
}
