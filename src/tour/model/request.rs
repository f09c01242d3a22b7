//! What is asked of the tour solver.

use std::collections::HashSet;

use super::cell::Cell;
use super::error::TourError;
use super::grid::Grid;
use super::order::MoveOrder;
use super::symmetry::Symmetry;

/// How to look for a tour.
///
/// ```
/// use destrier::tour::{Grid, Method, Request};
///
/// let request = Request::new(Grid::new(5, 5)?).with_method(Method::Warnsdorff);
/// # Ok::<(), destrier::tour::TourError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Whatever answers soonest.
    #[default]
    Auto,
    /// Go to the square with the fewest ways on, and backtrack from dead ends.
    Warnsdorff,
    /// Backtracking that tries the letters A to H.
    Naive,
    /// An explicit stack that tries F G H A B C D E, and gives a longest path if there is no tour.
    Stack,
    /// Warnsdorff's rule with no backtracking, which may end in [`Outcome::Stuck`](crate::tour::Outcome::Stuck).
    Greedy,
}

impl Method {
    /// Whether it tries the square with the fewest onward moves first.
    pub(crate) fn follows_warnsdorff(self) -> bool {
        matches!(self, Self::Warnsdorff | Self::Greedy)
    }
}

/// The tour that is wanted.
///
/// ```
/// use destrier::tour::{Cell, Grid, Request};
///
/// let request = Request::new(Grid::new(8, 8)?).with_start(Cell::new(1, 0)).with_closed(true).with_seed(7);
/// # Ok::<(), destrier::tour::TourError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    /// The board and the piece.
    pub(crate) grid: Grid,
    /// The first square. Without one: the top left if a tour starts there, else any.
    pub(crate) start: Option<Cell>,
    /// The last square.
    pub(crate) end: Option<Cell>,
    /// Whether the last square must be a leap from the first.
    pub(crate) closed: bool,
    /// Whether to give, where there is no tour, a longest path that meets the other conditions.
    pub(crate) longest: bool,
    /// How to look.
    pub(crate) method: Method,
    /// The order of the moves, if not the method's own.
    pub(crate) order: Option<MoveOrder>,
    /// Whether the seed picks the first square.
    pub(crate) random_start: bool,
    /// Whether the seed picks the last square.
    pub(crate) random_end: bool,
    /// Picks among the tours that there are.
    pub(crate) seed: Option<u64>,
    /// The squares that the tour starts with.
    pub(crate) prefix: Vec<Cell>,
    /// The turn that maps the tour onto itself.
    pub(crate) symmetry: Option<Symmetry>,
}

impl Request {
    /// Any tour of `grid`.
    pub fn new(grid: Grid) -> Self {
        Self {
            grid,
            start: None,
            end: None,
            closed: false,
            longest: false,
            method: Method::Auto,
            order: None,
            random_start: false,
            random_end: false,
            seed: None,
            prefix: Vec::new(),
            symmetry: None,
        }
    }

    /// The tour must start on `cell`. Otherwise it starts top left if it can, and else anywhere.
    #[must_use]
    pub fn with_start(self, cell: Cell) -> Self {
        Self { start: Some(cell), random_start: false, ..self }
    }

    /// The tour must end on `cell`.
    #[must_use]
    pub fn with_end(self, cell: Cell) -> Self {
        Self { end: Some(cell), random_end: false, ..self }
    }

    /// The [seed](Self::with_seed) picks the first square, among those that have a tour.
    #[must_use]
    pub fn with_random_start(self) -> Self {
        Self { start: None, random_start: true, ..self }
    }

    /// The [seed](Self::with_seed) picks the last square, among those that have a tour.
    #[must_use]
    pub fn with_random_end(self) -> Self {
        Self { end: None, random_end: true, ..self }
    }

    /// The tour must start with these squares, in this order.
    #[must_use]
    pub fn with_prefix(self, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self { prefix: cells.into_iter().collect(), ..self }
    }

    /// Whether the tour must end one move from its start.
    #[must_use]
    pub fn with_closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// The tour must be closed, and this turn of the board must map it onto itself.
    ///
    /// It does not go with [`with_longest`](Self::with_longest), or with any method but [`Method::Auto`].
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), closed: true, ..self }
    }

    /// Whether to give, if there is no tour, a longest path that meets the other conditions.
    #[must_use]
    pub fn with_longest(self, longest: bool) -> Self {
        Self { longest, ..self }
    }

    /// Sets how the tour is looked for.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets the order in which any method but [`Method::Auto`] tries its moves, or breaks its ties.
    #[must_use]
    pub fn with_order(self, order: MoveOrder) -> Self {
        Self { order: Some(order), ..self }
    }

    /// Picks among the tours that there are. The same seed gives the same tour.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// The board and the piece.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether the search starts top left unless told, and gives the first tour in a fixed order of moves.
    pub(crate) fn has_fixed_order(&self) -> bool {
        self.order.is_some() || !matches!(self.method, Method::Auto | Method::Warnsdorff)
    }

    /// The order in which moves are tried, or in which ties between them are broken.
    pub(in crate::tour) fn move_order(&self) -> MoveOrder {
        self.order.unwrap_or(if self.method == Method::Stack { MoveOrder::OF_STACK } else { MoveOrder::CLOCKWISE })
    }

    /// The request with the fixed order that a textbook's method has.
    pub(crate) fn by_the_book(&self) -> Result<Self, TourError> {
        if self.method == Method::Auto {
            return Err(TourError::NeedsTextbookMethod);
        }
        Ok(self.clone().with_order(self.move_order()))
    }

    /// The request with all that its method implies, once its squares are known to make sense.
    pub(in crate::tour) fn resolved(&self) -> Result<Self, TourError> {
        if self.order.is_some() && self.method == Method::Auto {
            return Err(TourError::NeedsTextbookMethod);
        }
        if self.seed.is_some() && self.has_fixed_order() {
            return Err(TourError::SeedWithFixedOrder);
        }
        if self.symmetry.is_some() && (self.longest || !self.closed || self.method != Method::Auto) {
            return Err(TourError::SymmetryWithOtherSearch);
        }
        self.start.iter().chain(&self.end).try_for_each(|&cell| self.grid.check_square(cell))?;
        self.check_prefix()?;
        let start = self.start.or(self.prefix.first().copied());
        let start = start.or_else(|| self.grid.cells().next().filter(|_| self.has_fixed_order()));
        match start {
            Some(cell) if start == self.end && self.grid.cell_count() > 1 => Err(TourError::SameEnds(cell)),
            _ => Ok(Self { start, longest: self.longest || self.method == Method::Stack, ..self.clone() }),
        }
    }

    /// The same for counting and listing, where it does not matter how a tour is looked for.
    pub(in crate::tour) fn resolved_for_counting(&self) -> Result<Self, TourError> {
        if !self.prefix.is_empty() {
            return Err(TourError::PrefixInCount);
        }
        Self { longest: false, method: Method::Auto, order: None, seed: None, ..self.clone() }.resolved()
    }

    fn check_prefix(&self) -> Result<(), TourError> {
        let mut seen = HashSet::new();
        for (index, &cell) in self.prefix.iter().enumerate() {
            self.grid.check_square(cell).map_err(|error| match error {
                TourError::OffBoard { cell, corner } => TourError::PrefixOffBoard { cell, corner },
                _ => TourError::PrefixOnHole(cell),
            })?;
            if !seen.insert(cell) {
                return Err(TourError::PrefixRepeats(cell));
            }
            if index > 0 && self.grid.leaper().letter(self.prefix[index - 1], cell).is_none() {
                return Err(TourError::PrefixNotAPath(self.prefix[index - 1], cell));
            }
        }
        match (self.prefix.first(), self.start, self.end) {
            (Some(&first), Some(start), _) if first != start => Err(TourError::PrefixStartsElsewhere { first, start }),
            (.., Some(end)) if seen.contains(&end) && self.prefix.last() != Some(&end) => {
                Err(TourError::EndInPrefix(end))
            }
            _ => Ok(()),
        }
    }

    /// Whether the tours are counted as cycles, which have no direction. One square given changes nothing about a
    /// cycle, but a cycle through two given neighbours is a path between them.
    pub(in crate::tour) fn is_cycle(&self) -> bool {
        self.closed && self.start.zip(self.end).is_none()
    }

    /// Whether a path of `length` squares may run between these two.
    pub(in crate::tour) fn allows_ends(&self, start: Cell, end: Cell, length: usize) -> bool {
        (start == end) == (length == 1)
            && length >= self.prefix.len()
            && self.end.is_none_or(|wanted| wanted == end)
            && (!self.closed || length > 2 && self.grid.leaper().letter(end, start).is_some())
    }
}
