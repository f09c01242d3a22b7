//! A board drawn as a grid of step numbers.

use std::fmt::Display;

use crate::tour::{Cell, Grid};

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
pub struct StepGrid<'a> {
    grid: &'a Grid,
    /// In reading order; 0 where the path has not been.
    steps: Vec<u32>,
}

impl<'a> StepGrid<'a> {
    /// Numbers the squares of `path`, which lies on `grid`.
    pub fn new(grid: &'a Grid, path: &[Cell]) -> Self {
        let mut steps = vec![0; grid.area() as usize];
        for (&cell, step) in path.iter().zip(1..) {
            steps[grid.index(cell)] = step;
        }
        Self { grid, steps }
    }

    /// The characters in each line of a picture of `grid`.
    pub fn width(grid: &Grid) -> usize {
        (digits(grid) + 1) * grid.files() as usize + 1
    }

    /// The lines of the picture, from the top. A hole is filled with `#`.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        ruled_grid(self.grid, digits(self.grid), |cell| match self.steps[self.grid.index(cell)] {
            0 => String::new(),
            step => step.to_string(),
        })
    }

    /// The step numbers, a rank at a time from the top.
    pub fn numbers(&self) -> impl Iterator<Item = impl Iterator<Item = Option<u32>>> {
        let number = move |cell| Some(self.steps[self.grid.index(cell)]).filter(|&step| step > 0);
        let row = move |rank| (0..self.grid.files()).map(move |file| number(Cell { file, rank }));
        (0..self.grid.ranks()).rev().map(row)
    }

    /// The rows of step numbers with nothing but spaces between them, and 0 where there is none.
    pub fn bare_rows(&self) -> impl Iterator<Item = String> {
        self.numbers().map(|row| {
            let mut text: String = row.map(|step| step.unwrap_or(0).to_string() + " ").collect();
            text.pop();
            text
        })
    }
}

/// The lines of a board with a label of up to `width` characters on each square, from the top. A hole is filled with `#`.
pub fn ruled_grid<T: Display>(grid: &Grid, width: usize, label: impl Fn(Cell) -> T) -> impl Iterator<Item = String> {
    let rule = format!("+{}", "-".repeat(width)).repeat(grid.files() as usize) + "+";
    let draw =
        move |cell| if grid.contains(cell) { format!("|{:>width$}", label(cell)) } else { format!("|{:#<width$}", "") };
    let row = move |rank| (0..grid.files()).map(|file| draw(Cell { file, rank })).collect::<String>() + "|";
    std::iter::once(rule.clone()).chain((0..grid.ranks()).rev().flat_map(move |rank| [row(rank), rule.clone()]))
}

fn digits(grid: &Grid) -> usize {
    grid.cell_count().max(10).ilog10() as usize + 1
}

#[test]
fn steps_are_numbered_and_holes_are_filled() {
    let cells = |names: &str| names.split(' ').map(|name| Cell::from_name(name).unwrap()).collect::<Vec<_>>();
    let grid = Grid::new(3, 3).unwrap().with_holes(cells("b2")).unwrap();
    let rows: Vec<String> = StepGrid::new(&grid, &cells("a3 c2 a1 b3")).lines().skip(1).step_by(2).collect();
    assert_eq!(rows, ["| 1| 4|  |", "|  |##| 2|", "| 3|  |  |"]);
}
