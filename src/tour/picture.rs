//! A board drawn as a grid of step numbers.

use std::convert::Infallible;

use super::{Cell, Grid, Refusal, Tour};

const MAX_AREA: u64 = 1 << 20;

/// A path on its board:
///
/// ```text
/// +--+--+--+
/// | 1| 4| 7|
/// +--+--+--+
/// | 6|  | 2|
/// +--+--+--+
/// | 3| 8| 5|
/// +--+--+--+
/// ```
#[derive(Clone, Debug)]
pub struct Picture {
    grid: Grid,
    /// In reading order; 0 where the path has not been.
    steps: Vec<u32>,
    length: u32,
}

impl Picture {
    /// Refuses a board that is too large to draw, so that nobody searches it in vain.
    pub fn admit(grid: &Grid) -> Result<(), Refusal> {
        if grid.area() > MAX_AREA {
            Err(Refusal::TooLargeToDraw { area: grid.area(), limit: MAX_AREA })
        } else {
            Ok(())
        }
    }

    /// Draws a tour on the board that it was found for.
    pub fn of(grid: &Grid, tour: &Tour) -> Result<Self, Refusal> {
        Self::admit(grid)?;
        let mut picture = Self::blank(grid);
        let Ok(()) = tour.walk_cells(|cell| {
            picture.visit(cell);
            Ok::<_, Infallible>(())
        });
        Ok(picture)
    }

    /// The characters in each line of a picture of `grid`.
    pub fn width(grid: &Grid) -> usize {
        (digits(grid) + 1) * grid.files() as usize + 1
    }

    /// The lines of the picture, from the top. A hole is filled with `#`.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let rule = format!("+{}", "-".repeat(digits(&self.grid))).repeat(self.grid.files() as usize) + "+";
        let top = std::iter::once(rule.clone());
        top.chain((0..self.grid.ranks()).rev().flat_map(move |rank| [self.row(rank), rule.clone()]))
    }

    pub(super) fn blank(grid: &Grid) -> Self {
        Self { grid: grid.clone(), steps: vec![0; grid.area() as usize], length: 0 }
    }

    pub(super) fn visit(&mut self, cell: Cell) {
        self.length += 1;
        self.steps[self.grid.index(cell)] = self.length;
    }

    fn row(&self, rank: u32) -> String {
        let width = digits(&self.grid);
        let draw = |cell| match self.steps[self.grid.index(cell)] {
            0 if self.grid.contains(cell) => format!("|{:width$}", ""),
            0 => format!("|{:#<width$}", ""),
            step => format!("|{step:width$}"),
        };
        (0..self.grid.files()).map(|file| draw(Cell { file, rank })).collect::<String>() + "|"
    }
}

fn digits(grid: &Grid) -> usize {
    grid.squares().max(10).ilog10() as usize + 1
}
