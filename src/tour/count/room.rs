//! How much memory a count may use, and what to say when that is too little.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::shares::MOST_SHARES;
use crate::budget::{Budget, Crew, Memory, Reservation, Stopped};
use crate::memory::{self, MIB, OutOfMemory};
use crate::tour::Part;
use crate::tour::{Request, TourError};

/// One part in this many of the memory is for the threads but the first, whether or not there are any. So what fits
/// does not depend on their number.
const HELPERS_PART: usize = 32;
/// The growth between two looks at what the allocator holds.
const LOOK_BYTES: usize = 4 * MIB;
/// What the process may hold besides its jobs' memory, before freed pages are handed back.
const SLACK_BYTES: usize = 12 * MIB;
/// Just under what the closed tours of 8x8 were measured to need, and the growth from 7x8 to that.
const CHESSBOARD_MIB: f64 = 8700.0;
const GROWTH_A_FILE: f64 = 46.0;

/// Why a count ended early.
#[derive(Clone, Copy, Debug)]
pub enum Halt {
    Stopped,
    /// It needs more memory than it may use.
    Full,
    /// It does so at this step, and may fit in shares.
    FullAt(usize),
}

impl From<Stopped> for Halt {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

/// A count's part of a [`Memory`]. It grows with the count, and goes back at the end.
pub struct Room {
    memory: Memory,
    held: Mutex<Held>,
}

struct Held {
    /// What lasts as long as the count: its plans and its cuts.
    lasting: usize,
    /// What was in use at the last call of [`Room::hold`].
    in_use: usize,
    /// How much that has grown since the last look at the allocator.
    grown: usize,
    reserved: Reservation,
}

impl Room {
    pub fn new(memory: &Memory) -> Self {
        Self {
            memory: memory.clone(),
            held: Mutex::new(Held { lasting: 0, in_use: 0, grown: 0, reserved: memory.empty() }),
        }
    }

    /// The most that it can hold.
    pub fn bytes(&self) -> usize {
        let limit = self.memory.limit();
        limit - limit / HELPERS_PART
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes room for `bytes` more until the count ends.
    pub fn keep(&self, bytes: usize) -> Result<(), Halt> {
        self.held().lasting += bytes;
        self.hold(0)
    }

    /// Makes room for a pass to take `bytes` in all.
    pub fn hold(&self, bytes: usize) -> Result<(), Halt> {
        let mut held = self.held();
        let bytes = bytes + held.lasting;
        if bytes > self.bytes() {
            return Err(Halt::Full);
        }
        if bytes > held.reserved.bytes() {
            held.reserved.grow_toward(self.bytes().min(bytes.saturating_add(bytes / 8)));
        }
        if bytes > held.reserved.bytes() {
            return Err(Halt::Full);
        }
        // The allocator keeps the pages of old layers. That is quicker, as long as they are within the limit too.
        let more = bytes.saturating_sub(held.in_use);
        held.in_use = bytes;
        held.grown += more;
        if held.grown >= LOOK_BYTES {
            held.grown = 0;
            memory::trim_above((self.memory.limit() - more).saturating_add(SLACK_BYTES));
        }
        Ok(())
    }

    /// Up to `threads` of those of `budget`. All but the first bring their own `bytes_each`.
    pub fn crew(&self, threads: usize, bytes_each: usize, budget: &Budget) -> Crew {
        let affordable = 1 + (self.memory.limit() / HELPERS_PART + LOOK_BYTES) / bytes_each;
        Crew::new(threads.min(affordable).clamp(1, budget.threads()), bytes_each, &self.memory)
    }

    /// How many times its room the whole count would take, or 0 if that is not known. The estimate is for a knight on a
    /// whole rectangle, and errs low.
    pub fn overflow(&self, request: &Request) -> f64 {
        let grid = &request.grid;
        let width = grid.files().min(grid.ranks());
        let ends = match (request.start, request.end) {
            (Some(_), Some(_)) => 0.25,
            (None, None) if !request.closed && width < 8 => 7.0,
            (None, None) if !request.closed => 18.0,
            _ => 1.0,
        };
        let least_mib = CHESSBOARD_MIB * GROWTH_A_FILE.powi(width as i32 - 8) * ends;
        if grid.is_plain() && width >= 7 { least_mib * MIB as f64 / self.memory.limit().max(1) as f64 } else { 0.0 }
    }

    /// Refuses a count that is plainly hopeless, before it has filled the memory.
    pub fn admit(&self, request: &Request, part: Part) -> Result<(), TourError> {
        let overflow = self.overflow(request);
        // The lines beyond the first and last three all have about the most states, so each needs its own split.
        let splits = request.grid.files().max(request.grid.ranks()).saturating_sub(6).max(1);
        if overflow.powi(splits as i32) / f64::from(part.of) > MOST_SHARES {
            return Err(TourError::CountOutgrowsLimit {
                least_bytes: (overflow * self.memory.limit() as f64) as usize,
            });
        }
        Ok(())
    }

    /// The refusal of a count that has filled its room.
    pub fn full(&self) -> TourError {
        let mut held = self.held();
        match held.reserved.grow_to(self.bytes()) {
            Err(OutOfMemory { limit: None, .. }) => {
                TourError::CountOutgrowsMemory { free_bytes: held.reserved.bytes() }
            }
            _ => TourError::CountOutgrowsLimit { least_bytes: self.memory.limit() },
        }
    }
}
