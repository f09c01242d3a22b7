//! Checks a tour against the rules alone. It shares no logic with the solvers, so that it can judge them.

use std::collections::HashMap;

use super::model::cell::Cell;
use super::model::grid::Grid;
use super::model::map_size::doubling_map_bytes;
use super::model::symmetry::Symmetry;

/// What is wrong with the step of a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Flaw {
    #[error("the square is off the board")]
    #[non_exhaustive]
    OffBoard { previous: Option<Cell> },
    #[error("{0} is a hole")]
    Hole(Cell),
    #[error("{cell} was visited at step {earlier}")]
    #[non_exhaustive]
    Repeated { cell: Cell, earlier: u64 },
    #[error("{to} is not one move from {from}")]
    #[non_exhaustive]
    NotALeap { from: Cell, to: Cell },
    #[error("the path has ended without visiting {unvisited}")]
    #[non_exhaustive]
    Incomplete { unvisited: Cell },
    #[error("no square has this number")]
    MissingNumber,
    #[error("more than one square has this number")]
    DuplicateNumber,
    #[error("the path starts on {found}, not on {wanted}")]
    #[non_exhaustive]
    WrongStart { found: Cell, wanted: Cell },
    #[error("the tour ends on {found}, not on {wanted}")]
    #[non_exhaustive]
    WrongEnd { found: Cell, wanted: Cell },
    #[error("the tour from {first} to {last} is not closed")]
    #[non_exhaustive]
    NotClosed { first: Cell, last: Cell },
    #[error("the tour lacks the image of the move from {from} to {to}")]
    #[non_exhaustive]
    Asymmetric { from: Cell, to: Cell },
}

/// The first step at which a [`Claim`] fails.
///
/// ```
/// use destrier::tour::{Cell, Claim, Grid};
///
/// let claim = Claim::new(Grid::new(8, 8)?, [Cell::new(0, 0), Cell::new(1, 1)]);
/// assert_eq!(claim.verify().unwrap_err().to_string(), "step 2: b2 is not one move from a1");
/// # Ok::<(), destrier::tour::TourError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("step {step}: {flaw}")]
#[non_exhaustive]
pub struct Fault {
    /// Counted from 1. In an incomplete path, the first step that is missing.
    pub step: u64,
    /// What is wrong with it.
    pub flaw: Flaw,
}

/// What [`Claim::verify`] has found out about a valid tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verified {
    /// Whether its last square is one move from its first.
    pub closed: bool,
    /// The smallest turn of the board that maps its moves onto themselves, with the closing move if there is one.
    pub symmetry: Option<Symmetry>,
    /// Whether the step numbers of every row have the same sum.
    pub magic_rows: bool,
    /// Whether those of every column have.
    pub magic_columns: bool,
}

/// A path as somebody wrote it down.
#[derive(Clone, Debug)]
pub enum Written {
    /// Its squares, in order.
    Squares(Vec<Cell>),
    /// Its first square, and its leaps as the ASCII letters A to H.
    Letters(Cell, Vec<u8>),
    /// A grid of step numbers.
    Numbers {
        /// The number of the first step.
        first: u32,
        /// The squares that have a number, in any order.
        numbers: Vec<(u32, Cell)>,
    },
}

/// A path that is said to be a tour. Its verifier shares no logic with the solvers.
///
/// ```
/// use destrier::Budget;
/// use destrier::tour::{self, Claim, Grid, Request};
///
/// let grid = Grid::new(6, 6)?;
/// let tour = tour::solve(&Request::new(grid.clone()).with_closed(true), &Budget::unlimited())?.into_tour().unwrap();
/// assert!(Claim::new(grid, tour.cells()).verify()?.closed);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Claim {
    pub(crate) grid: Grid,
    pub(crate) start: Option<Cell>,
    pub(crate) end: Option<Cell>,
    pub(crate) closed: bool,
    pub(crate) symmetry: Option<Symmetry>,
    pub(crate) path: Written,
}

impl Claim {
    /// The claim that these squares, in this order, are a tour of `grid`.
    pub fn new(grid: Grid, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::written(grid, Written::Squares(cells.into_iter().collect()))
    }

    /// The same for squares in any order, each with the number of its step, counted from 1.
    pub fn from_step_numbers(grid: Grid, numbers: impl IntoIterator<Item = (u32, Cell)>) -> Self {
        Self::written(grid, Written::Numbers { first: 1, numbers: numbers.into_iter().collect() })
    }

    fn written(grid: Grid, path: Written) -> Self {
        Self { grid, start: None, end: None, closed: false, symmetry: None, path }
    }

    /// Also claims that the tour starts on `cell`.
    #[must_use]
    pub fn with_start(self, cell: Cell) -> Self {
        Self { start: Some(cell), ..self }
    }

    /// Also claims that the tour ends on `cell`.
    #[must_use]
    pub fn with_end(self, cell: Cell) -> Self {
        Self { end: Some(cell), ..self }
    }

    /// Whether it also claims that the tour ends one move from its start.
    #[must_use]
    pub fn with_closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// Also claims that the tour is closed, and that this turn of the board maps it onto itself.
    #[must_use]
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self { symmetry: Some(symmetry), ..self }
    }

    /// Checks the claim. Time and memory grow with the path, not with the board.
    ///
    /// # Errors
    /// With the first step that breaks a rule.
    pub fn verify(&self) -> Result<Verified, Fault> {
        let mut seen = Seen::default();
        let mut step = 0;
        let mut first = None;
        let mut last = None;
        for cell in self.steps() {
            step += 1;
            let cell = cell.and_then(|cell| self.check_step(last, cell, &mut seen));
            last = Some(cell.map_err(|flaw| Fault { step, flaw })?);
            first = first.or(last);
        }
        let Some((first, last)) = first.zip(last).filter(|_| step == self.grid.cell_count()) else {
            let unvisited = self.grid.cells().find(|&cell| seen.insert(cell)).unwrap_or(Cell::NOWHERE);
            return Err(Fault { step: step + 1, flaw: Flaw::Incomplete { unvisited } });
        };
        let closed = step > 2 && self.is_leap(first, last);
        if let Some(wanted) = self.end.filter(|&wanted| wanted != last) {
            Err(Fault { step, flaw: Flaw::WrongEnd { found: last, wanted } })
        } else if (self.closed || self.symmetry.is_some()) && !closed {
            Err(Fault { step, flaw: Flaw::NotClosed { first, last } })
        } else {
            self.describe(closed)
        }
    }

    /// The most memory that [`verify`](Self::verify) takes.
    pub(crate) fn working_bytes(&self) -> usize {
        let (steps, slots) = match &self.path {
            Written::Squares(cells) => (cells.len(), 0),
            Written::Letters(_, letters) => (letters.len() + 1, 0),
            Written::Numbers { numbers, .. } => (numbers.len(), 2 * numbers.len()),
        };
        let tiles = u64::from(self.grid.files().div_ceil(8)) * u64::from(self.grid.ranks().div_ceil(8));
        let seen = doubling_map_bytes::<((u32, u32), u64)>(tiles.min(steps as u64) as usize / 2);
        let lines = u64::from(self.grid.files() + self.grid.ranks());
        let numbers = if steps as u64 == self.grid.cell_count() { self.grid.area() + lines } else { 0 };
        seen + slots * size_of::<Slot>() + numbers as usize * size_of::<u64>()
    }

    /// The symmetry and the sums of a path that is known to be a tour.
    fn describe(&self, closed: bool) -> Result<Verified, Fault> {
        let mut numbers = vec![0; self.grid.area() as usize];
        let mut rows = vec![0; self.grid.ranks() as usize];
        let mut columns = vec![0; self.grid.files() as usize];
        for (step, cell) in (1..).zip(self.steps().flatten()) {
            numbers[self.grid.index(cell)] = step;
            rows[cell.rank as usize] += step;
            columns[cell.file as usize] += step;
        }
        let fault = |symmetry| self.first_asymmetry(symmetry, &numbers, closed);
        if let Some(fault) = self.symmetry.and_then(fault) {
            return Err(fault);
        }
        let holds = |&symmetry: &Symmetry| self.grid.cell_count() > 1 && fault(symmetry).is_none();
        let symmetry = [Symmetry::QuarterTurn, Symmetry::HalfTurn].into_iter().find(holds);
        let is_magic = |sums: &[u64]| sums.iter().all(|&sum| sum == sums[0]);
        Ok(Verified { closed, symmetry, magic_rows: is_magic(&rows), magic_columns: is_magic(&columns) })
    }

    /// The first move whose image is no move of the tour. `numbers` has each square's step, and 0 for a hole.
    fn first_asymmetry(&self, symmetry: Symmetry, numbers: &[u64], closed: bool) -> Option<Fault> {
        let files = self.grid.files();
        let ranks = self.grid.ranks();
        let step_of_image = |cell: Cell| {
            let image = match symmetry {
                Symmetry::HalfTurn => Cell::new(files - 1 - cell.file, ranks - 1 - cell.rank),
                Symmetry::QuarterTurn if files == ranks => Cell::new(ranks - 1 - cell.rank, cell.file),
                Symmetry::QuarterTurn => return None,
            };
            Some(numbers[self.grid.index(image)]).filter(|&step| step > 0)
        };
        let has_image = |from, to| {
            let gap = step_of_image(from).zip(step_of_image(to)).map(|(a, b)| a.abs_diff(b));
            gap == Some(1) || closed && gap == Some(self.grid.cell_count() - 1)
        };
        // If all the other moves have their images, so has the closing one: it joins the two squares that lack a move.
        let moves = self.steps().flatten().zip(self.steps().flatten().skip(1));
        let (step, (from, to)) = (2..).zip(moves).find(|&(_, (from, to))| !has_image(from, to))?;
        Some(Fault { step, flaw: Flaw::Asymmetric { from, to } })
    }

    /// Marks `cell` as seen and returns it, if the path may go there from `previous`.
    fn check_step(&self, previous: Option<Cell>, cell: Cell, seen: &mut Seen) -> Result<Cell, Flaw> {
        if cell.file >= self.grid.files() || cell.rank >= self.grid.ranks() {
            return Err(Flaw::OffBoard { previous });
        }
        if !self.grid.contains(cell) {
            return Err(Flaw::Hole(cell));
        }
        if !seen.insert(cell) {
            let earlier = self.steps().take_while(|&step| step != Ok(cell)).count() as u64 + 1;
            return Err(Flaw::Repeated { cell, earlier });
        }
        match (previous, self.start) {
            (None, Some(wanted)) if wanted != cell => Err(Flaw::WrongStart { found: cell, wanted }),
            (Some(from), _) if !self.is_leap(from, cell) => Err(Flaw::NotALeap { from, to: cell }),
            _ => Ok(cell),
        }
    }

    fn is_leap(&self, a: Cell, b: Cell) -> bool {
        let across = a.file.abs_diff(b.file);
        let up = a.rank.abs_diff(b.rank);
        (across.min(up), across.max(up)) == self.grid.leaper().reach()
    }

    /// The square of each step, or why the step has none.
    fn steps(&self) -> Box<dyn Iterator<Item = Result<Cell, Flaw>> + '_> {
        match &self.path {
            Written::Squares(cells) => Box::new(cells.iter().copied().map(Ok)),
            Written::Letters(start, letters) => {
                let leaps = self.grid.leaper().leaps();
                let mut cell = *start;
                let rest = letters.iter().map(move |letter| {
                    let leap = leaps.get(usize::from(letter.wrapping_sub(b'A')));
                    cell = cell.after(*leap.ok_or(Flaw::NotALeap { from: cell, to: cell })?);
                    Ok(cell)
                });
                Box::new(std::iter::once(Ok(*start)).chain(rest))
            }
            Written::Numbers { first, numbers } => {
                // A number past the last slot leaves an earlier slot empty, and that is the first fault.
                let mut slots = vec![Slot::Empty; numbers.len()];
                for &(number, cell) in numbers {
                    if let Some(slot) = slots.get_mut(number.wrapping_sub(*first) as usize) {
                        *slot = if *slot == Slot::Empty { Slot::One(cell) } else { Slot::Several };
                    }
                }
                Box::new(slots.into_iter().map(|slot| match slot {
                    Slot::Empty => Err(Flaw::MissingNumber),
                    Slot::One(cell) => Ok(cell),
                    Slot::Several => Err(Flaw::DuplicateNumber),
                }))
            }
        }
    }
}

/// The squares that have one step number.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Empty,
    One(Cell),
    Several,
}

/// A set of squares, as a bit for each in the 8x8 tiles that hold any.
#[derive(Default)]
struct Seen(HashMap<(u32, u32), u64>);

impl Seen {
    /// Returns whether the square is new.
    fn insert(&mut self, Cell { file, rank }: Cell) -> bool {
        let tile = self.0.entry((file / 8, rank / 8)).or_default();
        let bit = 1 << (rank % 8 * 8 + file % 8);
        std::mem::replace(tile, *tile | bit) & bit == 0
    }
}

/// Checks that `path` is a tour of `grid`, and tells whether it is closed.
#[cfg(test)]
pub fn verify(grid: &Grid, path: &[Cell]) -> Result<bool, Fault> {
    Claim::new(grid.clone(), path.iter().copied()).verify().map(|verified| verified.closed)
}
