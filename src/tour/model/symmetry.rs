//! The rotations of a board that can map a closed tour onto itself.

use super::cell::Cell;
use super::grid::Grid;

/// A turn of the board about its centre, which maps a closed tour onto itself.
///
/// ```
/// use destrier::Budget;
/// use destrier::tour::{self, Grid, Request, Symmetry};
///
/// let request = Request::new(Grid::new(6, 6)?).with_symmetry(Symmetry::QuarterTurn);
/// assert_eq!(tour::count(&request, &Budget::unlimited())?.to_string(), "10");
/// # Ok::<(), tour::TourError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// 180 degrees.
    HalfTurn,
    /// 90 degrees. A tour that has it has the half turn too.
    QuarterTurn,
}

impl Symmetry {
    /// How many such turns make a whole one: 2 or 4.
    pub fn order(self) -> u8 {
        match self {
            Self::HalfTurn => 2,
            Self::QuarterTurn => 4,
        }
    }

    /// Where so many clockwise turns take a square. A quarter turn needs a square board.
    pub(in crate::tour) fn turn(self, grid: &Grid, cell: Cell, times: u8) -> Cell {
        let mirrored = Cell::new(grid.files() - 1 - cell.file, grid.ranks() - 1 - cell.rank);
        match self.quarters(times) {
            0 => cell,
            1 => Cell::new(cell.rank, mirrored.file),
            2 => mirrored,
            _ => Cell::new(mirrored.rank, cell.file),
        }
    }

    /// So many turns, as quarter turns from 0 to 3.
    pub(in crate::tour) fn quarters(self, times: u8) -> u8 {
        times * (4 / self.order()) % 4
    }
}
