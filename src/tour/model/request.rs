//! What is asked of the tour solver, and what it answers.

use std::collections::HashSet;

use crate::tour::{Cell, Grid, Reason, Tour};

/// How to look for a tour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Whatever answers soonest.
    #[default]
    Auto,
    /// Go to the square with the fewest ways on, and backtrack from dead ends.
    Warnsdorff,
    /// Backtracking that tries the letters A to H.
    Naive,
    /// An explicit stack that tries F G H A B C D E, and settles for a longest path.
    Stack,
}

impl Method {
    /// Whether the method starts top left and gives the first tour in a fixed order of leaps.
    pub fn is_classic(self) -> bool {
        matches!(self, Self::Naive | Self::Stack)
    }

    /// The order in which leaps are tried, or in which ties between them are broken.
    pub(in crate::tour) fn letters(self) -> &'static [u8; 8] {
        if self == Self::Stack { b"FGHABCDE" } else { b"ABCDEFGH" }
    }
}

/// The tour that is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The board and the piece.
    pub grid: Grid,
    /// The first square. Without one: the top left if a tour starts there, else any.
    pub from: Option<Cell>,
    /// The last square.
    pub to: Option<Cell>,
    /// Whether the last square must be a leap from the first.
    pub closed: bool,
    /// Whether to give, where there is no tour, a longest path that meets the other conditions.
    pub longest: bool,
    /// How to look.
    pub method: Method,
    /// Picks among the tours that there are.
    pub seed: Option<u64>,
    /// The squares that the tour starts with.
    pub begin: Vec<Cell>,
}

impl Request {
    /// Any tour of `grid`.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            from: None,
            to: None,
            closed: false,
            longest: false,
            method: Method::Auto,
            seed: None,
            begin: Vec::new(),
        }
    }

    /// The request with all that its method implies, once its squares are known to make sense.
    pub(in crate::tour) fn settled(&self) -> Result<Self, Refusal> {
        if self.seed.is_some() && self.method.is_classic() {
            return Err(Refusal::SeededClassic);
        }
        self.from.iter().chain(&self.to).try_for_each(|&cell| self.grid.admit(cell))?;
        self.admit_begin()?;
        let from = self.from.or(self.begin.first().copied());
        let from = from.or_else(|| self.grid.cells().next().filter(|_| self.method.is_classic()));
        match from {
            Some(cell) if from == self.to && self.grid.squares() > 1 => Err(Refusal::SameEnds(cell)),
            _ => Ok(Self { from, longest: self.longest || self.method == Method::Stack, ..self.clone() }),
        }
    }

    fn admit_begin(&self) -> Result<(), Refusal> {
        let mut seen = HashSet::new();
        for (index, &cell) in self.begin.iter().enumerate() {
            self.grid.admit(cell).map_err(|refusal| match refusal {
                Refusal::OffBoard { cell, corner } => Refusal::BeginOffBoard { cell, corner },
                _ => Refusal::BeginOnHole(cell),
            })?;
            if !seen.insert(cell) {
                return Err(Refusal::BeginRepeats(cell));
            }
            if index > 0 && self.grid.leaper().letter(self.begin[index - 1], cell).is_none() {
                return Err(Refusal::BeginLeaps(self.begin[index - 1], cell));
            }
        }
        match (self.begin.first(), self.from, self.to) {
            (Some(&first), Some(from), _) if first != from => Err(Refusal::BeginElsewhere { first, from }),
            (.., Some(to)) if seen.contains(&to) && self.begin.last() != Some(&to) => Err(Refusal::EndInBegin(to)),
            _ => Ok(()),
        }
    }

    /// Whether the tours are counted as rings, which have no direction. One square given changes nothing about a ring,
    /// but a ring through two given neighbours is a path between them.
    pub(in crate::tour) fn is_ring(&self) -> bool {
        self.closed && self.from.zip(self.to).is_none()
    }

    /// Whether a path of `length` squares may run between these two.
    pub(in crate::tour) fn allows_ends(&self, start: Cell, end: Cell, length: usize) -> bool {
        (start == end) == (length == 1)
            && length >= self.begin.len()
            && self.to.is_none_or(|to| to == end)
            && (!self.closed || length > 2 && self.grid.leaper().letter(end, start).is_some())
    }
}

/// The answer to a [`Request`]. All but `Unknown` are proved.
#[derive(Clone, Debug)]
pub enum Outcome {
    /// A tour.
    Found(Tour),
    /// A longest path, and why there is no tour.
    Partial(Tour, Reason),
    /// Why there is no tour.
    Impossible(Reason),
    /// The search was stopped, or reached a limit. With `longest`, the best path found by then.
    Unknown(Option<Tour>),
}

/// Why a request was not taken up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Refusal {
    #[error("a board needs at least one square")]
    NoSquares,
    #[error("a side may be at most {max}", max = Grid::MAX_SIDE)]
    SideTooLong,
    #[error("{0} for a search of this board")]
    Memory(#[from] crate::memory::OutOfMemory),
    #[error("'{cell}' is off the board, which runs from a1 to {corner}")]
    OffBoard { cell: Cell, corner: Cell },
    #[error("'{0}' is a hole")]
    OnHole(Cell),
    #[error("'{0}' is both the first square and the last; for a tour that can return to its start, say 'closed'")]
    SameEnds(Cell),
    #[error("'begin' is no path: '{1}' is not one move from '{0}'")]
    BeginLeaps(Cell, Cell),
    #[error("'begin' visits '{0}' twice")]
    BeginRepeats(Cell),
    #[error("'begin' visits '{cell}', which is off the board: that runs from a1 to {corner}")]
    BeginOffBoard { cell: Cell, corner: Cell },
    #[error("'begin' visits '{0}', which is a hole")]
    BeginOnHole(Cell),
    #[error("'begin' starts on '{first}', but 'from' says '{from}'")]
    BeginElsewhere { first: Cell, from: Cell },
    #[error("'{0}' cannot be the last square: 'begin' has already visited it")]
    EndInBegin(Cell),
    #[error("'seed' does not go with 'method naive' or 'method stack', which give the first tour in a fixed order")]
    SeededClassic,
    #[error("'trace' needs 'method naive' or 'method stack'")]
    Untraceable,
    #[error("a board of {area} squares is too large to search: the most is {limit}")]
    TooLargeToSearch { area: u64, limit: u64 },
    #[error("a board of {area} squares is too large to count, whatever Hash is: the most is {limit}")]
    TooLargeToCount { area: u64, limit: u64 },
    #[error("the board is too wide to count, whatever Hash is: over {0} squares would be open at a time")]
    TooWideToCount(u8),
    #[error("this count needs over {least} MiB: raise Hash well past that (setoption name Hash value N)")]
    CountOutgrowsHash { least: usize },
    #[error("this count needs more memory than the {free} MiB that can be had, so raising Hash alone will not help")]
    CountOutgrowsMemory { free: usize },
    #[error("a board of {area} squares is too large to trace: the most is {limit}")]
    TooLargeToTrace { area: u64, limit: u64 },
    #[error("a board of {area} squares is too large to draw: the most is {limit}; try 'format letters'")]
    TooLargeToDraw { area: u64, limit: u64 },
}

impl Refusal {
    /// Whether the request makes sense, but is too large.
    pub fn is_limit(self) -> bool {
        matches!(
            self,
            Self::SideTooLong
                | Self::Memory(_)
                | Self::TooLargeToSearch { .. }
                | Self::TooLargeToCount { .. }
                | Self::TooWideToCount(_)
                | Self::CountOutgrowsHash { .. }
                | Self::CountOutgrowsMemory { .. }
                | Self::TooLargeToTrace { .. }
                | Self::TooLargeToDraw { .. }
        )
    }
}
