//! What a long job may spend: nodes, time, threads and memory. It can be stopped, and reports its progress.

mod allowance;
mod buckets;
mod memory;
mod signal;
mod threads;

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use thiserror::Error;

pub use allowance::Allowance;
pub use buckets::{Bucket, Buckets};
pub use memory::{Keeper, Memory, Reservation};
pub use signal::{Signal, Stop, Trigger};
pub use threads::{Crew, SMALL_THREAD_BYTES, STACK_BYTES, run_on_threads, share_work};

/// Nodes between two looks at the clock and the stop signal.
const BATCH: u64 = 1024;
const REPORT_EVERY_MS: u64 = 1000;

/// The most threads that a job uses.
pub const MAX_THREADS: usize = 256;

/// The job ended early: it was stopped, or reached a limit.
///
/// ```
/// let budget = destrier::Budget::unlimited().with_nodes(0);
/// assert_eq!(budget.check(), Err(destrier::Stopped));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("the job was stopped, or reached a limit")]
pub struct Stopped;

/// The `movetime` and `nodes` of a command.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
}

impl Limits {
    /// These limits, or that of `nodes` if there is none.
    pub fn or_nodes(self, nodes: u64) -> Self {
        if self == Self::default() { Self { time: None, nodes: Some(nodes) } } else { self }
    }
}

/// How far a job has come, in its own terms. It is part of a [`Progress`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// The job has no measure but its nodes.
    #[default]
    Working,
    /// A search has come to this many plies.
    Depth(u32),
    /// A count of tours is under way.
    #[non_exhaustive]
    Counting {
        /// The squares that are done.
        step: u64,
        /// The squares in all.
        of: u64,
        /// The partial tours of distinct shape that it holds.
        states: u64,
    },
    /// A count of tours is made in shares, one after another.
    #[non_exhaustive]
    Shares {
        /// An estimate of how much is done, in thousandths.
        permille: u64,
        /// A rough estimate of the time to go, once the first share is well begun.
        seconds_left: Option<u64>,
        /// The partial tours of distinct shape that it holds.
        states: u64,
    },
    /// A file is being read.
    #[non_exhaustive]
    Reading {
        /// The records so far.
        records: u64,
    },
    /// Endgame tables are being built.
    #[non_exhaustive]
    Tables {
        /// The table in hand, from 1.
        table: u64,
        /// The tables to build.
        of: u64,
    },
}

/// A report on a job that is still running.
///
/// ```
/// let show = |progress: destrier::Progress| eprintln!("{:?} after {} nodes", progress.stage, progress.nodes);
/// let budget = destrier::Budget::unlimited().with_progress(&show);
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// How far it has come.
    pub stage: Stage,
    /// The nodes spent so far.
    pub nodes: u64,
    /// The time spent so far.
    pub elapsed: Duration,
}

/// Hears of a job's progress about once a second, on any of the job's threads.
pub type Listener<'a> = &'a (dyn Fn(Progress) + Sync);

/// What one job may spend, and what it has spent.
///
/// Its clock starts when it is made, and its nodes add up, so make a new one for each job.
///
/// ```
/// use std::time::Duration;
///
/// let budget = destrier::Budget::unlimited().with_time(Duration::from_secs(60)).with_nodes(1_000_000).with_threads(2);
/// assert_eq!(budget.nodes(), 0);
/// assert!(budget.check().is_ok());
/// ```
pub struct Budget<'a> {
    limits: Limits,
    threads: usize,
    /// The cores that nothing else wants. Work whose result is the same on any number of threads may use them.
    idle_cores: usize,
    memory: Memory,
    /// The job that this is a [turn](Self::turn) of.
    job: Option<&'a Budget<'a>>,
    stop: Signal,
    paused: AtomicBool,
    listener: Option<Listener<'a>>,
    started: Instant,
    nodes: AtomicU64,
    next_report_ms: AtomicU64,
    stage: Mutex<Stage>,
}

impl<'a> Budget<'a> {
    pub(crate) fn new(limits: Limits, memory: Memory, stop: Signal, listener: Option<Listener<'a>>) -> Self {
        Self {
            limits,
            threads: 1,
            idle_cores: 1,
            memory,
            job: None,
            stop,
            paused: AtomicBool::new(false),
            listener,
            started: Instant::now(),
            nodes: AtomicU64::new(0),
            next_report_ms: AtomicU64::new(REPORT_EVERY_MS),
            stage: Mutex::default(),
        }
    }

    /// One thread, 1 GiB of memory, and no limit of time or nodes.
    ///
    /// [`tour::solve`](crate::tour::solve()) then applies a node limit of its own, and answers `Unknown` on reaching it.
    pub fn unlimited() -> Self {
        Self::new(Limits::default(), Memory::new(Memory::DEFAULT_BYTES), Signal::default(), None)
    }

    /// Ends the job after this many nodes. On one thread, it then ends at the same point on every run.
    #[must_use]
    pub fn with_nodes(mut self, nodes: u64) -> Self {
        self.limits.nodes = Some(nodes);
        self
    }

    /// Ends the job after this long.
    #[must_use]
    pub fn with_time(mut self, time: Duration) -> Self {
        self.limits.time = Some(time);
        self
    }

    /// Lets the job use this many threads, from 1 to 256.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.clamp(1, MAX_THREADS);
        self
    }

    /// Lets the job take what is free of `memory`. [`Memory`] has an example.
    #[must_use]
    pub fn with_memory(mut self, memory: &Memory) -> Self {
        self.memory = memory.clone();
        self
    }

    pub(crate) fn with_idle_cores(mut self, cores: usize) -> Self {
        self.idle_cores = cores;
        self
    }

    /// Ends the job when `stop` is raised.
    #[must_use]
    pub fn with_stop(mut self, stop: &Stop) -> Self {
        self.stop = self.stop.or(stop.signal());
        self
    }

    /// Calls `listener` about once a second, on any of the job's threads.
    #[must_use]
    pub fn with_progress(mut self, listener: &'a (dyn Fn(Progress) + Sync)) -> Self {
        self.listener = Some(listener);
        self
    }

    /// A budget for one part of this job: one thread, limits of its own, and the same memory and stop signal.
    pub(crate) fn part(&self, limits: Limits) -> Self {
        let idle_cores = if limits.nodes.is_some() { 1 } else { self.idle_cores };
        Self::new(limits, self.memory.clone(), self.stop.clone(), self.listener).with_idle_cores(idle_cores)
    }

    /// A budget for a turn of this job on one thread: what is left of its limits, and an end at `deadline` too. Its
    /// nodes count for the job as they are spent.
    pub(crate) fn turn(&'a self, deadline: Signal) -> Self {
        let nodes = self.limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes()));
        let limits = Limits { nodes, time: self.limits.time };
        Self { started: self.started, job: Some(self), stop: self.stop.clone().or(deadline), ..self.part(limits) }
    }

    /// A budget for a stage of this job, on all its threads, that ends after `nodes`. They count for the job too.
    pub(crate) fn capped(&'a self, nodes: u64) -> Self {
        let limits = Limits { nodes: Some(nodes), time: self.limits.time };
        Self { threads: self.threads, idle_cores: self.idle_cores, limits, ..self.turn(Signal::default()) }
    }

    /// `limits`, cut down to what this job has left.
    pub(crate) fn within_what_is_left(&self, limits: Limits) -> Limits {
        let time = self.limits.time.map(|time| time.saturating_sub(self.elapsed()));
        let nodes = self.limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes()));
        Limits { time: time.into_iter().chain(limits.time).min(), nodes: nodes.into_iter().chain(limits.nodes).min() }
    }

    pub(crate) fn limits(&self) -> Limits {
        self.limits
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// The threads for work whose result and node count are the same on any number.
    pub(crate) fn cores(&self) -> usize {
        self.threads.max(self.idle_cores)
    }

    pub(crate) fn memory(&self) -> &Memory {
        &self.memory
    }

    /// As many of the job's threads as there is memory for, if each needs `bytes_each`.
    pub(crate) fn crew(&self, bytes_each: usize) -> Crew {
        Crew::new(self.threads, bytes_each, &self.memory)
    }

    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter { budget: self, granted: 0, left: 0 }
    }

    /// The time since this budget was made.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The nodes spent. While a job runs, each thread may be a thousand ahead of this.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Counts nodes in bulk, for a job too hot for a [`Meter`].
    pub(crate) fn spend(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        if let Some(job) = self.job {
            job.spend(nodes);
        }
    }

    /// Ends the job's searches as a stop does, until [`Self::resume`], so that its threads can turn to other work.
    pub(crate) fn pause(&self) {
        self.paused.store(true, Relaxed);
    }

    pub(crate) fn resume(&self) {
        self.paused.store(false, Relaxed);
    }

    /// Sets what progress reports say from now on.
    pub(crate) fn reach(&self, stage: Stage) {
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = stage;
    }

    /// Whether the job may go on. Reports progress when a report is due.
    ///
    /// # Errors
    /// If the job was stopped, or has reached a limit.
    pub fn check(&self) -> Result<(), Stopped> {
        let elapsed = self.elapsed();
        if self.stop.raised()
            || self.paused.load(Relaxed)
            || self.limits.nodes.is_some_and(|limit| self.nodes() >= limit)
            || self.limits.time.is_some_and(|limit| elapsed >= limit)
        {
            return Err(Stopped);
        }
        if let Some(listener) = self.listener {
            let now = elapsed.as_millis() as u64;
            let job = self.job.unwrap_or(self);
            let due = job.next_report_ms.load(Relaxed);
            if now >= due && job.next_report_ms.compare_exchange(due, now + REPORT_EVERY_MS, Relaxed, Relaxed).is_ok() {
                let stage = *self.stage.lock().unwrap_or_else(PoisonError::into_inner);
                listener(Progress { stage, nodes: job.nodes(), elapsed });
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Budget");
        fields.field("limits", &self.limits).field("threads", &self.threads).field("nodes", &self.nodes());
        fields.finish_non_exhaustive()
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

    /// Gives up the rest of its batch, which nodes that were spent elsewhere may have used.
    pub fn end_batch(&mut self) {
        self.flush();
        self.granted = 0;
        self.left = 0;
    }

    /// Adds the nodes counted so far to the job's total, and returns that.
    pub fn flush(&mut self) -> u64 {
        let used = self.granted - self.left;
        self.granted = self.left;
        self.budget.spend(used);
        self.budget.nodes()
    }

    #[cold]
    fn renew(&mut self) -> Result<(), Stopped> {
        let total = self.flush();
        self.budget.check()?;
        self.granted = self.budget.limits.nodes.map_or(BATCH, |limit| limit.saturating_sub(total).clamp(1, BATCH));
        self.left = self.granted;
        Ok(())
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

#[test]
fn a_node_limit_is_exact() {
    let budget = Budget::unlimited().with_nodes(2500);
    let mut meter = budget.meter();
    assert_eq!(std::iter::from_fn(|| meter.tick().ok()).count(), 2500);
}
