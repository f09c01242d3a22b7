//! The bounded queue between the thread that reads commands and the one that runs them.
//!
//! The reader also acts on the few commands that cannot wait their turn. Jobs are known by their line numbers, so
//! "stop every job sent so far" is one store, whether those jobs are running or still queued.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::budget::Trigger;
use crate::logging;
use crate::notation::text::lines::LineReader;
use crate::protocol::RequestId;

/// How far the reader runs ahead of quick commands: little enough to stay in cache.
const QUEUE_BYTES: usize = 128 << 10;
/// How far it runs ahead of a long job, looking for a `stop`.
const QUEUE_BYTES_IN_JOB: usize = 4 << 20;

/// A command that is answered at once, even during a job: `isready` after `uci`, or a `ponderhit` with an id.
pub struct Ping {
    pub line: u64,
    pub request: RequestId,
    /// Whether the answer includes `readyok`.
    pub ready: bool,
}

/// Whether a long job is running.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Job {
    #[default]
    None,
    /// One is, and another thread answers each [`Ping`].
    Answering,
    /// One is, and each [`Ping`] waits its turn.
    Silent,
}

/// How far the reader has looked for urgent commands.
#[derive(Clone, Copy, Default)]
pub struct Scanned {
    pub line: u64,
    pub quit: bool,
    #[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the keyboard asks"))]
    pub uci: bool,
}

#[derive(Default)]
struct State {
    /// Whole lines that wait their turn.
    queue: Vec<u8>,
    /// How the input ended, once it has.
    ended: Option<io::Result<()>>,
    /// Whether the session is over.
    closed: bool,
    /// As of the last block that was read.
    scanned: Scanned,
    /// Whether every line has been run, and its reply written.
    idle: bool,
    job: Job,
    /// Those that have had no answer.
    pings: VecDeque<Ping>,
    answering: bool,
}

#[derive(Default)]
pub struct Inbox {
    /// Ends jobs.
    pub stop: Trigger,
    /// Ends the searches that only a command can end, `go infinite` and `go ponder`, when none is going to come.
    pub release: Trigger,
    pub ponder_hit: Trigger,
    state: Mutex<State>,
    queue_changed: Condvar,
    pings_changed: Condvar,
    idle_began: Condvar,
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, on: &Condvar, waiting: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        on.wait_while(self.lock(), waiting).unwrap_or_else(PoisonError::into_inner)
    }

    /// The reader's thread: queues `input` until `quit` or its end. `look` sees each block first.
    pub fn fill_from(&self, input: &mut dyn Read, mut look: impl FnMut(&[u8]) -> Scanned) {
        let mut reader = LineReader::new(input).without_guessing();
        let ended = loop {
            let block = match reader.next_block() {
                Ok(Some(block)) => block,
                other => break other.map(drop),
            };
            logging::trace_lines("<", block);
            let scanned = look(block);
            self.lock().scanned = scanned;
            if !self.push(block, scanned.line) || scanned.quit {
                break Ok(());
            }
        };
        self.release.raise_before(u64::MAX);
        self.lock().ended = Some(ended);
        self.queue_changed.notify_all();
    }

    pub fn ping(&self, ping: Ping) {
        let mut state = self.lock();
        state.pings.push_back(ping);
        if state.job == Job::Answering {
            self.pings_changed.notify_all();
        }
    }

    /// Queues a block whose last line is `line`, once there is room. Returns whether anyone will read it.
    fn push(&self, block: &[u8], line: u64) -> bool {
        let mut state = self.wait_while(&self.queue_changed, |state| {
            if state.queue.len() >= QUEUE_BYTES_IN_JOB {
                // No `stop` can be read now, so a search that waits for one would wait for ever.
                self.release.raise_before(line);
            }
            !state.closed && state.queue.len() >= if state.job == Job::None { QUEUE_BYTES } else { QUEUE_BYTES_IN_JOB }
        });
        state.queue.extend_from_slice(block);
        state.idle = false;
        self.queue_changed.notify_all();
        !state.closed
    }

    /// Replaces `block` with all the lines that wait, and returns `false` at the end of the input.
    /// It calls `idle` first if there are none yet.
    pub fn take(&self, block: &mut Vec<u8>, idle: impl FnOnce()) -> io::Result<bool> {
        let dry = |state: &mut State| state.queue.is_empty() && state.ended.is_none();
        if dry(&mut self.lock()) {
            idle();
            let mut state = self.lock();
            state.idle = dry(&mut state);
            self.idle_began.notify_all();
        }
        let mut state = self.wait_while(&self.queue_changed, dry);
        block.clear();
        std::mem::swap(block, &mut state.queue);
        self.queue_changed.notify_all();
        if block.is_empty() { state.ended.take().unwrap_or(Ok(())).map(|()| false) } else { Ok(true) }
    }

    /// Whether the [`Ping`] on `line` is still to be answered.
    pub fn claim_ping(&self, line: u64) -> bool {
        self.lock().pings.pop_front_if(|ping| ping.line == line).is_some()
    }

    /// Marks the start or the end of a long job.
    pub fn set_job(&self, job: Job) {
        let mut state = self.wait_while(&self.pings_changed, |state| state.answering);
        state.job = job;
        if job == Job::Answering && !state.pings.is_empty() {
            self.pings_changed.notify_all();
        }
        if job != Job::None && state.queue.len() >= QUEUE_BYTES {
            self.queue_changed.notify_all();
        }
    }

    /// The thread that answers each [`Ping`] during long jobs, until the session is over.
    pub fn answer_pings(&self, mut answer: impl FnMut(Ping)) {
        loop {
            let idle = |state: &mut State| !state.closed && (state.job != Job::Answering || state.pings.is_empty());
            let mut state = self.wait_while(&self.pings_changed, idle);
            if state.closed {
                return;
            }
            let ping = state.pings.pop_front();
            state.answering = true;
            drop(state);
            ping.into_iter().for_each(&mut answer);
            self.lock().answering = false;
            self.pings_changed.notify_all();
        }
    }

    /// Tells the other threads, however the caller leaves, that the session is over.
    pub fn close_on_drop(&self) -> impl Drop {
        struct Closing<'a>(&'a Inbox);
        impl Drop for Closing<'_> {
            fn drop(&mut self) {
                self.0.lock().closed = true;
                self.0.queue_changed.notify_all();
                self.0.pings_changed.notify_all();
            }
        }
        Closing(self)
    }
}

/// What the keyboard of a terminal needs.
#[cfg(feature = "cli")]
impl Inbox {
    pub fn has_seen_uci(&self) -> bool {
        self.lock().scanned.uci
    }

    /// Ends every job that has been read, as `stop` would.
    pub fn stop_all(&self) {
        self.stop.raise_before(self.lock().scanned.line + 1);
    }

    /// Waits at most `time` for every line to be run and answered, and returns whether that is so.
    pub fn wait_until_idle(&self, time: std::time::Duration) -> bool {
        let waited = self.idle_began.wait_timeout_while(self.lock(), time, |state| !state.idle);
        waited.unwrap_or_else(PoisonError::into_inner).0.idle
    }
}
