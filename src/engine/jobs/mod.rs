//! What each command does. A long one runs as a job, which can be stopped, has limits, and reports progress.

mod files;
mod game;
mod go;
mod perft;
mod proof;
mod scan;
mod search;
mod solve;
mod status;
mod testing;
mod tour;
mod winnable;

pub use files::paths::in_home;

use super::inbox::Job;
use super::options::Setting;
use super::session::Session;
use super::terminal;
use crate::budget::{Budget, Limits, Listener, MAX_THREADS, Progress, Signal};
use crate::logging::debug;
use crate::memory::CORES;

impl Session<'_> {
    /// The threads for a job whose answer is the same on any number, unless a limit of nodes ends it.
    pub(super) fn threads(&self, limits: Limits) -> usize {
        let takes_every_core = !self.uci && !self.options.is_set(Setting::Threads) && limits.nodes.is_none();
        if takes_every_core { CORES.min(MAX_THREADS) } else { self.options.threads() }
    }

    /// The signal that `stop` raises for the command being run.
    pub(super) fn stop_signal(&self) -> Signal {
        self.inbox.stop.signal(self.line)
    }

    /// Runs `work` on a budget. While it runs, other threads may write lines of their own (`readyok`, progress), so
    /// `work` sends whole lines only; streamed lines and pictures come after it.
    pub(super) fn job<T>(&mut self, limits: Limits, stop: Signal, work: impl FnOnce(&mut Self, &Budget) -> T) -> T {
        self.job_on(self.threads(limits), limits, stop, work)
    }

    /// As [`job`](Self::job), with `threads` for its search.
    pub(super) fn job_on<T>(
        &mut self,
        threads: usize,
        limits: Limits,
        stop: Signal,
        work: impl FnOnce(&mut Self, &Budget) -> T,
    ) -> T {
        self.out.flush();
        let out = self.out.sibling();
        let report = |progress: Progress| {
            if out.style.redraw {
                out.send_transient(&progress, terminal::size().columns)
            } else {
                out.sibling().send_now(&progress)
            }
        };
        // The terminal echoes what is typed during the job, such as `^C`, where the next reply would start.
        out.set_erasing(out.style.redraw && self.is_typed());
        let listener = out.style.timing.then_some(&report as Listener);
        let budget = Budget::new(limits, self.tables.memory.clone(), stop, listener)
            .with_threads(threads)
            .with_idle_cores(if self.options.is_set(Setting::Threads) { 1 } else { self.threads(limits) });
        // Without timing, the order of the lines must not depend on when a job ends.
        self.inbox.set_job(if out.style.timing || self.held { Job::Answering } else { Job::Silent });
        #[cfg(test)]
        super::fault::planted::trip(super::fault::planted::IN_JOB, self.line);
        let result = work(self, &budget);
        self.inbox.set_job(Job::None);
        out.set_erasing(false);
        debug!("line {} took {} nodes", self.line, budget.nodes());
        self.out.send_log();
        result
    }
}
