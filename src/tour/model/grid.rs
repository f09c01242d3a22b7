//! Boards of any size.

use std::collections::BTreeSet;
use std::fmt;

use super::cell::{Cell, Leaper};
use super::error::TourError;

/// A rectangle, perhaps with holes, and the piece that tours it. It takes no memory for its squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    files: u32,
    ranks: u32,
    holes: BTreeSet<Cell>,
    leaper: Leaper,
}

impl Grid {
    /// The longest side.
    pub const MAX_SIDE: u32 = 1_000_000;

    /// A plain rectangle for a knight.
    pub fn new(files: u64, ranks: u64) -> Result<Self, TourError> {
        match (files.min(ranks), files.max(ranks)) {
            (0, _) => Err(TourError::NoSquares),
            (_, side) if side > Self::MAX_SIDE.into() => Err(TourError::SideTooLong { limit: Self::MAX_SIDE }),
            _ => Ok(Self { files: files as u32, ranks: ranks as u32, holes: BTreeSet::new(), leaper: Leaper::KNIGHT }),
        }
    }

    /// The same board without these squares.
    pub fn with_holes(mut self, holes: impl IntoIterator<Item = Cell>) -> Result<Self, TourError> {
        for cell in holes {
            self.admit_within(cell)?;
            self.holes.insert(cell);
        }
        if self.squares() == 0 { Err(TourError::NoSquares) } else { Ok(self) }
    }

    /// The same board for another piece.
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
    pub fn is_plain(&self) -> bool {
        self.holes.is_empty() && self.leaper == Leaper::KNIGHT
    }

    /// The size of the rectangle, holes included.
    pub fn area(&self) -> u64 {
        u64::from(self.files) * u64::from(self.ranks)
    }

    /// How many squares a tour visits.
    pub fn squares(&self) -> u64 {
        self.area() - self.holes.len() as u64
    }

    /// How many squares have each [`Cell::colour`].
    pub fn colours(&self) -> [u64; 2] {
        let mut counts = [self.area().div_ceil(2), self.area() / 2];
        self.holes.iter().for_each(|hole| counts[hole.colour()] -= 1);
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
    pub fn at(&self, row: u64, column: u64) -> Option<Cell> {
        (row < self.ranks.into() && column < self.files.into())
            .then(|| Cell { file: column as u32, rank: self.ranks - 1 - row as u32 })
    }

    /// Refuses a square that the piece may not stand on.
    pub(in crate::tour) fn admit(&self, cell: Cell) -> Result<(), TourError> {
        self.admit_within(cell)?;
        if self.holes.contains(&cell) { Err(TourError::OnHole(cell)) } else { Ok(()) }
    }

    fn admit_within(&self, cell: Cell) -> Result<(), TourError> {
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
