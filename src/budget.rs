//! What a long job may spend: a stop signal, node and time limits, and progress reports.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Nodes between two looks at the clock and the stop signal.
const BATCH: u64 = 1024;
const REPORT_EVERY_MS: u64 = 1000;

/// Raises the signals of all jobs that were sent before some input line.
#[derive(Clone, Debug, Default)]
pub struct Trigger(Arc<AtomicU64>);

impl Trigger {
    pub fn raise_before(&self, line: u64) {
        self.0.fetch_max(line, Relaxed);
    }

    /// The signal of the job sent on `line`.
    pub fn signal(&self, line: u64) -> Signal {
        let mark = Arc::clone(&self.0);
        Signal(Some(Arc::new(move || mark.load(Relaxed) > line)))
    }
}

/// One job's view of a [`Trigger`], or of several. The default one is never raised.
#[derive(Clone, Default)]
pub struct Signal(Option<Arc<dyn Fn() -> bool + Send + Sync>>);

impl Signal {
    pub fn raised(&self) -> bool {
        self.0.as_ref().is_some_and(|raised| raised())
    }

    pub fn or(self, other: Self) -> Self {
        Self(Some(Arc::new(move || self.raised() || other.raised())))
    }

    pub fn unless(self, other: Self) -> Self {
        Self(Some(Arc::new(move || self.raised() && !other.raised())))
    }
}

/// The job ended early: it was stopped, or reached a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// The `movetime` and `nodes` of a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
}

/// How far a job has come, in its own terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Working,
    Depth(u32),
    /// The steps that a count has taken of all that it has, and the states that it holds.
    Step {
        step: u64,
        of: u64,
        states: u64,
    },
}

/// A report on a job that is still running.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub stage: Stage,
    pub nodes: u64,
    pub elapsed: Duration,
}

/// Hears of a job's progress about once a second, on any of the job's threads.
pub type Listener<'a> = &'a (dyn Fn(Progress) + Sync);

/// The allowance of one job, shared by its threads. Each thread spends it through a [`Meter`].
pub struct Budget<'a> {
    limits: Limits,
    stop: Signal,
    listener: Option<Listener<'a>>,
    started: Instant,
    nodes: AtomicU64,
    ended: AtomicBool,
    next_report_ms: AtomicU64,
    stage: Mutex<Stage>,
}

impl<'a> Budget<'a> {
    pub fn new(limits: Limits, stop: Signal, listener: Option<Listener<'a>>) -> Self {
        Self {
            limits,
            stop,
            listener,
            started: Instant::now(),
            nodes: AtomicU64::new(0),
            ended: AtomicBool::new(false),
            next_report_ms: AtomicU64::new(REPORT_EVERY_MS),
            stage: Mutex::default(),
        }
    }

    pub fn unlimited() -> Self {
        Self::new(Limits::default(), Signal::default(), None)
    }

    /// A budget for one part of this job, with limits of its own.
    pub fn part(&self, limits: Limits) -> Self {
        Self::new(limits, self.stop.clone(), self.listener)
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }

    pub fn meter(&self) -> Meter<'_> {
        Meter { budget: self, granted: 0, left: 0 }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The nodes that meters have handed in: see [`Meter::settle`].
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Counts nodes in bulk, for a job too hot for a [`Meter`].
    pub fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Sets what progress reports say from now on.
    pub fn reach(&self, stage: Stage) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = stage;
    }

    /// Ends the job for all its threads.
    pub fn end(&self) {
        self.ended.store(true, Relaxed);
    }

    /// Whether the job may go on. Reports progress when a report is due.
    pub fn check(&self) -> Result<(), Stopped> {
        let (elapsed, nodes) = (self.elapsed(), self.nodes());
        if self.ended.load(Relaxed)
            || self.stop.raised()
            || self.limits.nodes.is_some_and(|limit| nodes >= limit)
            || self.limits.time.is_some_and(|limit| elapsed >= limit)
        {
            return Err(Stopped);
        }
        if let Some(listener) = self.listener {
            let (now, due) = (elapsed.as_millis() as u64, self.next_report_ms.load(Relaxed));
            if now >= due && self.next_report_ms.compare_exchange(due, now + REPORT_EVERY_MS, Relaxed, Relaxed).is_ok()
            {
                let stage = *self.stage.lock().unwrap_or_else(PoisonError::into_inner);
                listener(Progress { stage, nodes, elapsed });
            }
        }
        Ok(())
    }
}

/// One thread's node counter. It consults the [`Budget`] once a batch, so a tick costs a decrement.
pub struct Meter<'a> {
    budget: &'a Budget<'a>,
    granted: u64,
    left: u64,
}

impl<'a> Meter<'a> {
    /// Counts one node. On one thread, a node limit is met exactly.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        if self.left == 0 {
            self.renew()?;
        }
        self.left -= 1;
        Ok(())
    }

    pub fn budget(&self) -> &'a Budget<'a> {
        self.budget
    }

    /// Hands in the nodes counted so far, and returns the job's total.
    pub fn settle(&mut self) -> u64 {
        let used = self.granted - self.left;
        self.granted = self.left;
        self.budget.nodes.fetch_add(used, Relaxed) + used
    }

    #[cold]
    fn renew(&mut self) -> Result<(), Stopped> {
        let total = self.settle();
        self.budget.check()?;
        self.granted = self.budget.limits.nodes.map_or(BATCH, |limit| limit.saturating_sub(total).clamp(1, BATCH));
        self.left = self.granted;
        Ok(())
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.settle();
    }
}

/// The stack of every thread that searches: room for the deepest recursion that a limit allows.
pub const STACK_BYTES: usize = 16 << 20;

/// Runs `work(0)` here and `work(1)`, `work(2)`… on more threads, up to `threads` in all, and returns their results
/// in that order. If the system refuses a thread, fewer run, so no share of the work may be tied to a number but 0.
pub fn share<T: Send>(threads: usize, work: impl Fn(usize) -> T + Sync) -> Vec<T> {
    // Threads that took all of a capped address space would leave none to work in. Beside its stack, each one makes
    // the allocator reserve a heap of 64 MiB.
    let room = if threads > 1 { crate::memory::address_space() } else { None };
    let threads = room.map_or(threads, |room| threads.min(1 + room / 2 / (STACK_BYTES + (64 << 20))));
    std::thread::scope(|scope| {
        let work = &work;
        let spawn =
            |index| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || work(index));
        let helpers: Vec<_> = (1..threads).map_while(|index| spawn(index).ok()).collect();
        let mut results = vec![work(0)];
        for helper in helpers {
            results.push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_limit_is_exact() {
        let budget = Budget::new(Limits { nodes: Some(2500), time: None }, Signal::default(), None);
        let mut meter = budget.meter();
        assert_eq!(std::iter::from_fn(|| meter.tick().ok()).count(), 2500);
    }

    #[test]
    fn a_stop_reaches_earlier_jobs_only() {
        let trigger = Trigger::default();
        trigger.raise_before(5);
        assert!(trigger.signal(4).raised());
        assert!(!trigger.signal(6).raised());
    }
}
