//! Why a request was not answered.

use super::cell::Cell;
use crate::budget::Stopped;
use crate::memory::{MIB, OutOfMemory};

/// Why a request was not answered. That no tour exists is an answer, not an error.
///
/// ```
/// use destrier::tour::{Grid, TourError};
///
/// assert_eq!(Grid::new(0, 8), Err(TourError::NoSquares));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TourError {
    #[error("a board needs at least one square")]
    NoSquares,
    #[error("a side may be at most {limit}")]
    #[non_exhaustive]
    SideTooLong { limit: u32 },
    #[error("'{cell}' is off the board, which runs from a1 to {corner}")]
    #[non_exhaustive]
    OffBoard { cell: Cell, corner: Cell },
    #[error("'{0}' is a hole")]
    OnHole(Cell),
    #[error("'{0}' is both the first square and the last")]
    SameEnds(Cell),
    #[error("the prefix is no path: '{1}' is not one move from '{0}'")]
    PrefixNotAPath(Cell, Cell),
    #[error("the prefix visits '{0}' twice")]
    PrefixRepeats(Cell),
    #[error("the prefix visits '{cell}', which is off the board: that runs from a1 to {corner}")]
    #[non_exhaustive]
    PrefixOffBoard { cell: Cell, corner: Cell },
    #[error("the prefix visits '{0}', which is a hole")]
    PrefixOnHole(Cell),
    #[error("the prefix starts on '{first}', but the tour must start on '{start}'")]
    #[non_exhaustive]
    PrefixStartsElsewhere { first: Cell, start: Cell },
    #[error("'{0}' cannot be the last square: the prefix has already visited it")]
    EndInPrefix(Cell),
    #[error("tours with a prefix cannot be counted or listed")]
    PrefixInCount,
    #[error("there is no part {number} of {of}: the parts are numbered from 1")]
    #[non_exhaustive]
    NoSuchPart { number: u32, of: u32 },
    #[error("a method with a fixed order of moves gives the first tour in that order, so it takes no seed")]
    SeedWithFixedOrder,
    #[error("the automatic method has no order of moves, no effort to count and no trace")]
    NeedsTextbookMethod,
    #[error("a search from every start takes no first or last square, and no prefix")]
    EndsWithEveryStart,
    #[error("a board of {area} squares is too large to trace: the most is {limit}")]
    #[non_exhaustive]
    TooLargeToTrace { area: u64, limit: u64 },
    #[error("a symmetric tour is whole and closed, and only the automatic method looks for one")]
    SymmetryWithOtherSearch,
    #[error("a board of {area} squares is too large for a symmetric tour: the most is {limit}")]
    #[non_exhaustive]
    TooLargeForSymmetry { area: u64, limit: u64 },
    #[error("{} MiB of memory cannot be had for this board", .bytes.div_ceil(MIB))]
    #[non_exhaustive]
    OutOfMemory { bytes: usize, limit: Option<usize> },
    #[error("a board of {area} squares is too large to search: the most is {limit}")]
    #[non_exhaustive]
    TooLargeToSearch { area: u64, limit: u64 },
    #[error("a board of {area} squares is too large to count: the most is {limit}")]
    #[non_exhaustive]
    TooLargeToCount { area: u64, limit: u64 },
    #[error("the board is too wide to count: over {0} squares would be open at a time")]
    TooWideToCount(u8),
    #[error("this count needs over {} MiB, which is more than it may use", .least_bytes / MIB)]
    #[non_exhaustive]
    CountOutgrowsLimit { least_bytes: usize },
    #[error("this count needs more memory than the {} MiB that can be had", .free_bytes / MIB)]
    #[non_exhaustive]
    CountOutgrowsMemory { free_bytes: usize },
    #[error("the count was stopped before it was complete")]
    Stopped,
    #[error("internal error: the solver failed to build a path that exists")]
    Internal,
}

impl From<Stopped> for TourError {
    fn from(Stopped: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<OutOfMemory> for TourError {
    fn from(error: OutOfMemory) -> Self {
        Self::OutOfMemory { bytes: error.bytes, limit: error.limit }
    }
}
