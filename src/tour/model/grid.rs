//! Boards of any size.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::cell::{Cell, Leaper};
use super::error::TourError;

/// A rectangle, perhaps with holes, and the piece that tours it. It takes no memory for its squares.
///
/// ```
/// use destrier::tour::{Cell, Grid, Leaper};
///
/// let zebra = Leaper::new(2, 3).unwrap();
/// let grid = Grid::new(10, 10)?.with_holes([Cell::new(0, 0), Cell::new(9, 0)])?.with_leaper(zebra);
/// assert_eq!(grid.cell_count(), 98);
/// # Ok::<(), destrier::tour::TourError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    files: u32,
    ranks: u32,
    /// Shared, since a search makes several copies of its request.
    holes: Arc<BTreeSet<Cell>>,
    leaper: Leaper,
}

impl Grid {
    /// The longest side.
    pub const MAX_SIDE: u32 = 1_000_000;

    /// A plain rectangle for a knight.
    ///
    /// # Errors
    /// If a side is 0, or over [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(files: u32, ranks: u32) -> Result<Self, TourError> {
        if files.min(ranks) == 0 {
            return Err(TourError::NoSquares);
        }
        if files.max(ranks) > Self::MAX_SIDE {
            return Err(TourError::SideTooLong { limit: Self::MAX_SIDE });
        }
        Ok(Self { files, ranks, holes: Arc::default(), leaper: Leaper::KNIGHT })
    }

    /// The same board without these squares.
    ///
    /// # Errors
    /// If one is off the board, or if no square is left.
    pub fn with_holes(mut self, holes: impl IntoIterator<Item = Cell>) -> Result<Self, TourError> {
        for cell in holes {
            self.check_bounds(cell)?;
            Arc::make_mut(&mut self.holes).insert(cell);
        }
        if self.cell_count() == 0 { Err(TourError::NoSquares) } else { Ok(self) }
    }

    /// The same board for another piece.
    #[must_use]
    pub fn with_leaper(self, leaper: Leaper) -> Self {
        Self { leaper, ..self }
    }

    /// The width.
    pub fn files(&self) -> u32 {
        self.files
    }

    /// The height.
    pub fn ranks(&self) -> u32 {
        self.ranks
    }

    /// The piece that tours the board.
    pub fn leaper(&self) -> Leaper {
        self.leaper
    }

    /// The squares of the rectangle that the board lacks.
    pub fn holes(&self) -> impl Iterator<Item = Cell> {
        self.holes.iter().copied()
    }

    /// Whether this is a knight on a whole rectangle.
    pub(crate) fn is_plain(&self) -> bool {
        self.holes.is_empty() && self.leaper == Leaper::KNIGHT
    }

    /// The size of the rectangle, holes included.
    pub(crate) fn area(&self) -> u64 {
        u64::from(self.files) * u64::from(self.ranks)
    }

    /// How many squares a tour visits.
    pub fn cell_count(&self) -> u64 {
        self.area() - self.holes.len() as u64
    }

    /// How many squares have each [`Cell::color`].
    pub(crate) fn colors(&self) -> [u64; 2] {
        let mut counts = [self.area().div_ceil(2), self.area() / 2];
        self.holes.iter().for_each(|hole| counts[hole.color()] -= 1);
        counts
    }

    /// Whether the piece may stand on `cell`.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.file < self.files && cell.rank < self.ranks && !self.holes.contains(&cell)
    }

    /// The squares in reading order, from the top left.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let row = |rank| (0..self.files).map(move |file| Cell { file, rank });
        (0..self.ranks).rev().flat_map(row).filter(|cell| !self.holes.contains(cell))
    }

    /// The square in a row and a column, counted from 0 at the top left.
    pub(crate) fn at(&self, row: u64, column: u64) -> Option<Cell> {
        (row < self.ranks.into() && column < self.files.into())
            .then(|| Cell { file: column as u32, rank: self.ranks - 1 - row as u32 })
    }

    /// Refuses a square that the piece may not stand on.
    pub(in crate::tour) fn check_square(&self, cell: Cell) -> Result<(), TourError> {
        self.check_bounds(cell)?;
        if self.holes.contains(&cell) { Err(TourError::OnHole(cell)) } else { Ok(()) }
    }

    fn check_bounds(&self, cell: Cell) -> Result<(), TourError> {
        let corner = Cell { file: self.files - 1, rank: self.ranks - 1 };
        if cell.file > corner.file || cell.rank > corner.rank {
            Err(TourError::OffBoard { cell, corner })
        } else {
            Ok(())
        }
    }

    /// Where a square of the rectangle comes in reading order, holes included.
    pub(crate) fn index(&self, cell: Cell) -> usize {
        (self.ranks - 1 - cell.rank) as usize * self.files as usize + cell.file as usize
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.files, self.ranks)
    }
}
