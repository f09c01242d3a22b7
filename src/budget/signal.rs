//! Ending a job from another thread.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

/// Cancels jobs from any thread. Clones share one flag, which stays raised.
///
/// ```
/// use destrier::{Budget, Stop};
///
/// let stop = Stop::new();
/// let budget = Budget::unlimited().with_stop(&stop);
/// std::thread::spawn(move || stop.raise()).join().unwrap();
/// assert!(budget.check().is_err());
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Trigger);

impl Stop {
    /// A flag that is not raised.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends every job whose [`Budget`](super::Budget) has this flag.
    pub fn raise(&self) {
        self.0.raise_before(u64::MAX);
    }

    pub(crate) fn signal(&self) -> Signal {
        self.0.signal(0)
    }
}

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
    pub fn when(raised: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(raised)))
    }

    pub fn raised(&self) -> bool {
        self.0.as_ref().is_some_and(|raised| raised())
    }

    pub fn or(self, other: Self) -> Self {
        Self(Some(Arc::new(move || self.raised() || other.raised())))
    }

    pub fn unless(self, other: Self) -> Self {
        Self(Some(Arc::new(move || self.raised() && !other.raised())))
    }

    /// A signal that is raised `delay` after this one is first seen to be.
    pub fn delayed(self, delay: Duration) -> Self {
        let seen = OnceLock::new();
        Self(Some(Arc::new(move || self.raised() && seen.get_or_init(Instant::now).elapsed() >= delay)))
    }
}

#[test]
fn a_stop_reaches_earlier_jobs_only() {
    let trigger = Trigger::default();
    trigger.raise_before(5);
    assert!(trigger.signal(4).raised());
    assert!(!trigger.signal(6).raised());
}
