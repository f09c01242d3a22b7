//! Checks a tour against the rules alone. It shares no logic with the solvers, so that it can judge them.

use std::collections::HashMap;
use std::fmt;

use super::{Cell, Grid};

/// What is wrong with a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// The square is off the board.
    OffBoard,
    /// The square is a hole.
    Hole,
    /// The square has been visited before.
    Repeated,
    /// The square is not a leap from the one before.
    NotALeap,
    /// The path has ended with squares unvisited.
    Incomplete,
    /// A grid skips this step's number.
    Missing,
    /// A grid has this step's number twice.
    Duplicate,
    /// The path should start on this square.
    WrongStart(Cell),
    /// The path should end on this square.
    WrongEnd(Cell),
    /// The last square should be a leap from this one, the first.
    NotClosed(Cell),
}

impl Flaw {
    /// One word for the flaw.
    pub fn code(self) -> &'static str {
        match self {
            Self::OffBoard => "off-board",
            Self::Hole => "hole",
            Self::Repeated => "repeated",
            Self::NotALeap => "not-a-move",
            Self::Incomplete => "incomplete",
            Self::Missing => "missing",
            Self::Duplicate => "duplicate",
            Self::WrongStart(_) => "wrong-start",
            Self::WrongEnd(_) => "wrong-end",
            Self::NotClosed(_) => "not-closed",
        }
    }
}

/// The first step at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// Counted from 1. In an incomplete path, the first step that is missing.
    pub step: u64,
    /// What is wrong with it.
    pub flaw: Flaw,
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

/// A path that is said to be a tour.
#[derive(Clone, Debug)]
pub struct Claim {
    /// The board and the piece.
    pub grid: Grid,
    /// The square that it must start on.
    pub from: Option<Cell>,
    /// The square that it must end on.
    pub to: Option<Cell>,
    /// Whether it must end a leap from its start.
    pub closed: bool,
    /// The path.
    pub path: Written,
}

impl Claim {
    /// Checks the claim, and tells whether the tour is closed. Time and memory go with the path, not with the board.
    pub fn check(&self) -> Result<bool, Fault> {
        let (grid, mut seen) = (&self.grid, Seen::default());
        let (mut step, mut ends) = (0, None);
        for cell in self.steps() {
            step += 1;
            let cell = cell.map_err(|flaw| Fault { step, flaw })?;
            let flaw = match (ends, self.from) {
                _ if cell.file >= grid.files() || cell.rank >= grid.ranks() => Flaw::OffBoard,
                _ if !grid.contains(cell) => Flaw::Hole,
                _ if !seen.insert(cell) => Flaw::Repeated,
                (None, Some(from)) if from != cell => Flaw::WrongStart(from),
                (Some((_, last)), _) if !self.joined(last, cell) => Flaw::NotALeap,
                _ => {
                    ends = Some((ends.map_or(cell, |(first, _)| first), cell));
                    continue;
                }
            };
            return Err(Fault { step, flaw });
        }
        let Some((first, last)) = ends.filter(|_| step == grid.squares()) else {
            return Err(Fault { step: step + 1, flaw: Flaw::Incomplete });
        };
        let closed = step > 2 && self.joined(first, last);
        match self.to {
            Some(to) if to != last => Err(Fault { step, flaw: Flaw::WrongEnd(to) }),
            _ if self.closed && !closed => Err(Fault { step, flaw: Flaw::NotClosed(first) }),
            _ => Ok(closed),
        }
    }

    /// A sentence about a fault that [`check`](Self::check) found.
    pub fn explain(&self, fault: Fault) -> impl fmt::Display {
        let Fault { step, flaw } = fault;
        let square = |step: u64| self.steps().nth(step.checked_sub(1)? as usize)?.ok();
        let [before, here] = [step.saturating_sub(1), step].map(|step| square(step).unwrap_or(Cell::NOWHERE));
        let from_zero = matches!(self.path, Written::Numbers { first: 0, .. });
        let number = step.saturating_sub(from_zero.into());
        let this = if from_zero { format!("Step {step} (number {number})") } else { format!("Step {step}") };
        let grid = &self.grid;
        let sentence = match flaw {
            Flaw::OffBoard if step == 1 => format!("{this} is off the {grid} board."),
            Flaw::OffBoard => format!("{this} goes from {before} off the {grid} board."),
            Flaw::Hole => format!("{this} is on {here}, which is a hole."),
            Flaw::Repeated => {
                let earlier = self.steps().position(|cell| cell == Ok(here)).unwrap_or(0) + 1;
                format!("{this} returns to {here}, which was step {earlier}.")
            }
            Flaw::NotALeap => format!("{this} goes from {before} to {here}, which is not one move."),
            Flaw::Incomplete => {
                let mut seen = Seen::default();
                self.steps().flatten().for_each(|cell| _ = seen.insert(cell));
                let missed = grid.cells().find(|&cell| seen.insert(cell)).unwrap_or(Cell::NOWHERE);
                let (length, squares) = (step.saturating_sub(1), grid.squares());
                format!("The path ends after {length} of the {squares} squares, and never visits {missed}.")
            }
            Flaw::Missing => format!("No square has the number {number}."),
            Flaw::Duplicate => format!("More than one square has the number {number}."),
            Flaw::WrongStart(from) => format!("The path starts on {here}, not on {from}."),
            Flaw::WrongEnd(to) => format!("The tour ends on {here}, not on {to}."),
            Flaw::NotClosed(_) if step <= 2 => "A closed tour needs at least three squares.".into(),
            Flaw::NotClosed(first) => format!("The tour ends on {here}, which is not one move from {first}."),
        };
        match flaw {
            Flaw::NotALeap if from_zero && step == 2 => sentence + " If the 0 stands for a hole, write X there.",
            Flaw::Incomplete if matches!(self.path, Written::Numbers { .. }) => sentence + " X marks a hole.",
            _ => sentence,
        }
    }

    fn joined(&self, a: Cell, b: Cell) -> bool {
        let (across, up) = (a.file.abs_diff(b.file), a.rank.abs_diff(b.rank));
        (across.min(up), across.max(up)) == self.grid.leaper().reach()
    }

    /// The square of each step, or why the step has none.
    fn steps(&self) -> Box<dyn Iterator<Item = Result<Cell, Flaw>> + '_> {
        match &self.path {
            Written::Squares(cells) => Box::new(cells.iter().copied().map(Ok)),
            Written::Letters(start, letters) => {
                let (leaps, mut cell) = (self.grid.leaper().leaps(), *start);
                let rest = letters.iter().map(move |letter| {
                    cell = cell.after(*leaps.get(usize::from(letter.wrapping_sub(b'A'))).ok_or(Flaw::NotALeap)?);
                    Ok(cell)
                });
                Box::new(std::iter::once(Ok(*start)).chain(rest))
            }
            Written::Numbers { first, numbers } => {
                // A number past the last slot leaves an earlier slot empty, and that is the first fault.
                let mut slots = vec![Err(Flaw::Missing); numbers.len()];
                for &(number, cell) in numbers {
                    if let Some(slot) = slots.get_mut(number.wrapping_sub(*first) as usize) {
                        *slot = if *slot == Err(Flaw::Missing) { Ok(cell) } else { Err(Flaw::Duplicate) };
                    }
                }
                Box::new(slots.into_iter())
            }
        }
    }
}

/// A set of squares, as a bit for each in the 8x8 tiles that hold any.
#[derive(Default)]
struct Seen(HashMap<(u32, u32), u64>);

impl Seen {
    /// Returns whether the square is new.
    fn insert(&mut self, Cell { file, rank }: Cell) -> bool {
        let (tile, bit) = (self.0.entry((file / 8, rank / 8)).or_default(), 1 << (rank % 8 * 8 + file % 8));
        std::mem::replace(tile, *tile | bit) & bit == 0
    }
}

/// Checks that `path` is a tour of `grid`, and tells whether it is closed.
#[cfg(test)]
pub fn verify(grid: &Grid, path: &[Cell]) -> Result<bool, Fault> {
    Claim { grid: grid.clone(), from: None, to: None, closed: false, path: Written::Squares(path.to_vec()) }.check()
}
