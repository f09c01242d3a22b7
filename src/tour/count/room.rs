//! How much memory a count may use, and what to say when that is too little.

use super::part::Part;
use super::shares::MOST_SHARES;
use crate::budget::Stopped;
use crate::memory::{self, MIB};
use crate::tour::{Request, TourError};

/// The memory that a count may use, however small `Hash` is.
pub const COUNT_MEMORY: usize = 1 << 30;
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

pub struct Room {
    allowed: usize,
    free: usize,
}

impl Room {
    pub fn new(allowed: usize) -> Self {
        // The allocator wastes some of what is free, and the rest of the process needs some.
        let free = memory::available().into_iter().chain(memory::address_space()).min();
        Self { allowed, free: free.map_or(usize::MAX, |free| free / 4 * 3) }
    }

    pub fn bytes(&self) -> usize {
        self.allowed.min(self.free)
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
        if grid.is_plain() && width >= 7 { least_mib * MIB as f64 / self.bytes().max(1) as f64 } else { 0.0 }
    }

    /// Refuses a count that is plainly hopeless, before it has filled the memory.
    pub fn admit(&self, request: &Request, part: Part) -> Result<(), TourError> {
        let overflow = self.overflow(request);
        // The lines beyond the first and last three all have about the most states, so each needs its own split.
        let splits = request.grid.files().max(request.grid.ranks()).saturating_sub(6).max(1);
        let is_hopeless = |overflow: f64| overflow.powi(splits as i32) / f64::from(part.of) > MOST_SHARES;
        let least_bytes = overflow * self.bytes() as f64;
        if !is_hopeless(overflow) {
            Ok(())
        } else if is_hopeless(least_bytes / self.free as f64) {
            Err(TourError::CountOutgrowsMemory { free_bytes: self.free })
        } else {
            Err(TourError::CountOutgrowsLimit { least_bytes: least_bytes as usize })
        }
    }

    /// The refusal of a count that has filled its room.
    pub fn full(&self) -> TourError {
        self.lacking(self.bytes() / MIB)
    }

    fn lacking(&self, least: usize) -> TourError {
        match self.free / MIB {
            free if least < free => TourError::CountOutgrowsLimit { least_bytes: least.saturating_mul(MIB) },
            free => TourError::CountOutgrowsMemory { free_bytes: free.saturating_mul(MIB) },
        }
    }
}
