//! The bounded queue between the thread that reads commands and the one that runs them.
//!
//! The reader also acts on the few commands that cannot wait their turn. Jobs are known by their line numbers, so
//! "stop every job sent so far" is one store, whether those jobs are running or still queued.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::budget::Trigger;
use crate::logging;
use crate::notation::text::lines;
use crate::notation::text::lines::LineReader;
use crate::protocol::{Verb, normalize, skip_unknown};

/// How far the reader runs ahead of quick commands: little enough to stay in cache.
const QUEUE_BYTES: usize = 128 << 10;
/// How far it runs ahead of a long job, looking for a `stop`.
const QUEUE_BYTES_IN_JOB: usize = 4 << 20;

#[derive(Default)]
struct State {
    /// Whole lines that wait their turn.
    queue: Vec<u8>,
    /// How the input ended, once it has.
    ended: Option<io::Result<()>>,
    /// Whether the session is over.
    closed: bool,
    in_job: bool,
    /// The lines of the `isready` commands after `uci` that have had no answer.
    pings: VecDeque<u64>,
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
}

/// Whether every line's third byte is the `a` of `status`, which no command that the reader acts on has there.
/// None has an `a` before it either, so characters that normalising drops or maps cannot shift one into that place.
/// The loop vectorises, so a batch of positions is not split into lines twice.
fn cannot_be_urgent(block: &[u8]) -> bool {
    let Some([b'a', thirds @ ..]) = block.get(2..) else { return false };
    let others =
        block.iter().zip(thirds).fold(false, |found, (&byte, &third)| found | (byte == b'\n') & (third != b'a'));
    !others
}

fn verb_of(line: &[u8], uci: bool) -> Option<Verb> {
    if line.starts_with(b"status ") {
        return Some(Verb::Status);
    }
    let text = normalize(line).ok()?;
    let command = if uci { skip_unknown(&text).1 } else { &text };
    Verb::split(command).map(|(verb, _)| verb)
}

impl Inbox {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, on: &Condvar, waiting: impl FnMut(&mut State) -> bool) -> MutexGuard<'_, State> {
        on.wait_while(self.lock(), waiting).unwrap_or_else(PoisonError::into_inner)
    }

    /// The reader's thread: queues `input` until `quit` or its end.
    pub fn fill_from(&self, input: &mut dyn Read) {
        let ended = self.read_all(LineReader::new(input));
        self.release.raise_before(u64::MAX);
        self.lock().ended = Some(ended);
        self.queue_changed.notify_all();
    }

    fn read_all(&self, mut reader: LineReader<impl Read>) -> io::Result<()> {
        let mut number = 0;
        let mut uci = false;
        let mut quit = false;
        while !quit && let Some(block) = reader.next_block()? {
            logging::trace_lines("<", block);
            // After `uci`, any word may come before a command.
            let quiet = !uci && cannot_be_urgent(block);
            if quiet {
                number += memchr::memchr_iter(b'\n', block).count() as u64;
            }
            for line in lines::split(if quiet { &[] } else { block }) {
                number += 1;
                match verb_of(line, uci) {
                    Some(Verb::Uci) => uci = true,
                    Some(Verb::Stop) => self.stop.raise_before(number),
                    Some(Verb::PonderHit) => self.ponder_hit.raise_before(number),
                    Some(Verb::Go) if uci => self.release.raise_before(number),
                    Some(Verb::IsReady) if uci => self.ping(number),
                    Some(Verb::Quit) => {
                        if uci { &self.stop } else { &self.release }.raise_before(number);
                        quit = true;
                        break;
                    }
                    _ => {}
                }
            }
            quit |= !self.push(block, number);
        }
        Ok(())
    }

    fn ping(&self, line: u64) {
        let mut state = self.lock();
        state.pings.push_back(line);
        if state.in_job {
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
            !state.closed && state.queue.len() >= if state.in_job { QUEUE_BYTES_IN_JOB } else { QUEUE_BYTES }
        });
        state.queue.extend_from_slice(block);
        self.queue_changed.notify_all();
        !state.closed
    }

    /// Replaces `block` with all the lines that wait, and returns `false` at the end of the input.
    /// It calls `idle` first if there are none yet.
    pub fn take(&self, block: &mut Vec<u8>, idle: impl FnOnce()) -> io::Result<bool> {
        let dry = |state: &mut State| state.queue.is_empty() && state.ended.is_none();
        if dry(&mut self.lock()) {
            idle();
        }
        let mut state = self.wait_while(&self.queue_changed, dry);
        block.clear();
        std::mem::swap(block, &mut state.queue);
        self.queue_changed.notify_all();
        if block.is_empty() { state.ended.take().unwrap_or(Ok(())).map(|()| false) } else { Ok(true) }
    }

    /// Whether the `isready` on `line`, which came after `uci`, is still to be answered.
    pub fn claim_ping(&self, line: u64) -> bool {
        let mut state = self.lock();
        state.pings.front() == Some(&line) && state.pings.pop_front().is_some()
    }

    /// Marks the start or the end of a long job. In between, another thread answers `isready`.
    pub fn set_in_job(&self, in_job: bool) {
        let mut state = self.wait_while(&self.pings_changed, |state| state.answering);
        state.in_job = in_job;
        if in_job && !state.pings.is_empty() {
            self.pings_changed.notify_all();
        }
        if in_job && state.queue.len() >= QUEUE_BYTES {
            self.queue_changed.notify_all();
        }
    }

    /// The thread that answers `isready` during long jobs, until the session is over.
    pub fn answer_pings(&self, mut answer: impl FnMut()) {
        loop {
            let idle = |state: &mut State| !state.closed && (!state.in_job || state.pings.is_empty());
            let mut state = self.wait_while(&self.pings_changed, idle);
            if state.closed {
                return;
            }
            state.pings.pop_front();
            state.answering = true;
            drop(state);
            answer();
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
