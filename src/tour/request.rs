//! What is asked of the tour solver, and what it answers.

use super::{Cell, Grid, Reason, Tour};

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
    pub(super) fn letters(self) -> &'static [u8; 8] {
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
    pub(super) fn settled(&self) -> Result<Self, Refusal> {
        let from = self.from.or_else(|| self.grid.cells().next().filter(|_| self.method.is_classic()));
        from.iter().chain(&self.to).try_for_each(|&cell| self.grid.admit(cell))?;
        match from {
            Some(cell) if from == self.to && self.grid.squares() > 1 => Err(Refusal::SameEnds(cell)),
            _ => Ok(Self { from, longest: self.longest || self.method == Method::Stack, ..self.clone() }),
        }
    }

    /// Whether a path of `length` squares may run between these two.
    pub(super) fn allows_ends(&self, start: Cell, end: Cell, length: usize) -> bool {
        (start == end) == (length == 1)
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
    /// The search was stopped, or reached a limit.
    Unknown,
}

/// Why a request was not taken up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Refusal {
    #[error("a board needs at least one square")]
    NoSquares,
    #[error("a side may be at most {max}", max = Grid::MAX_SIDE)]
    SideTooLong,
    #[error("'{cell}' is off the board, which runs from a1 to {corner}")]
    OffBoard { cell: Cell, corner: Cell },
    #[error("'{0}' is a hole")]
    OnHole(Cell),
    #[error("'{0}' is both the first square and the last; for a tour that can return to its start, say 'closed'")]
    SameEnds(Cell),
    #[error("'trace' needs 'method naive' or 'method stack'")]
    Untraceable,
    #[error("a board of {area} squares is too large to search: the most is {limit}")]
    TooLargeToSearch { area: u64, limit: u64 },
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
                | Self::TooLargeToSearch { .. }
                | Self::TooLargeToTrace { .. }
                | Self::TooLargeToDraw { .. }
        )
    }
}
