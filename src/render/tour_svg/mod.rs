//! A path drawn on its board, as an SVG document.

mod board;
mod layout;
mod marks;
mod palette;
mod path;
mod search;

use crate::tour::{Cell, Grid};
use layout::Layout;
pub use search::search_svg;

/// What a picture shows besides the path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SvgStyle {
    /// Whether a knight travels the path.
    pub animate: bool,
    /// Whether every step is numbered, or none. Unset, as many are as can be read.
    pub numbers: Option<bool>,
}

impl SvgStyle {
    pub const DEFAULT: Self = Self { animate: false, numbers: None };
}

/// Draws the squares of `path` on their board, and hands the document to `line` a line at a time.
pub fn tour_svg(grid: &Grid, path: &[Cell], style: SvgStyle, line: &mut dyn FnMut(&str)) {
    let (Some(&start), Some(&end)) = (path.first(), path.last()) else { return };
    let layout = Layout::new(grid, path.len(), style);
    let mut canvas = Canvas { grid, path, start, end, style, layout, line };
    canvas.header(format!("{} squares of a {grid} board, from {start} to {end}", path.len()), path.len());
    canvas.squares();
    canvas.labels();
    canvas.legend(path.len());
    canvas.path();
    canvas.marks();
    if style.animate && path.len() > 1 {
        canvas.knight();
    }
    canvas.put("</svg>");
}

/// A document being written. The origin is the top left corner of the board.
struct Canvas<'a> {
    grid: &'a Grid,
    /// The squares that the knight stands on in turn.
    path: &'a [Cell],
    start: Cell,
    end: Cell,
    style: SvgStyle,
    layout: Layout,
    line: &'a mut dyn FnMut(&str),
}

impl Canvas<'_> {
    fn put(&mut self, text: impl AsRef<str>) {
        (self.line)(text.as_ref());
    }

    /// A square's column and row, from the top left.
    fn column_and_row(&self, cell: Cell) -> (i64, i64) {
        (cell.file.into(), i64::from(self.grid.ranks()) - 1 - i64::from(cell.rank))
    }

    fn centre(&self, cell: Cell) -> (i64, i64) {
        let (x, y) = self.column_and_row(cell);
        let square = self.layout.square;
        (x * square + square / 2, y * square + square / 2)
    }

    /// The colour of the path at the square with this index.
    fn color_at(&self, index: usize) -> String {
        palette::along(index as f64 / (self.path.len() - 1).max(1) as f64)
    }
}

/// Not every renderer can centre text vertically, so the baseline is placed by hand.
fn baseline(middle: i64, font: i64) -> i64 {
    middle + font * 3 / 8
}

fn digits(number: usize) -> i64 {
    i64::from(number.max(1).ilog10()) + 1
}

/// The first of 1, 2, 5, 10, 20 and so on that is at least `least`.
fn round_up(least: i64) -> i64 {
    let power = 10_i64.pow(least.max(1).ilog10());
    [1, 2, 5].map(|digit| digit * power).into_iter().find(|&round| round >= least).unwrap_or(10 * power)
}

#[test]
fn steps_are_numbered_where_that_helps_and_on_request() {
    use crate::tour::{Request, solve};

    let numbers_drawn = |side, numbers| {
        let grid = Grid::new(side, side).unwrap();
        let tour = solve(&Request::new(grid.clone()), &crate::Budget::unlimited()).unwrap().into_tour().unwrap();
        let mut count = 0;
        tour_svg(&grid, &tour.cells(), SvgStyle { animate: false, numbers }, &mut |line| {
            count += usize::from(line.contains("<text") && !line.contains(palette::LABEL) && line.contains("fill"));
        });
        count
    };
    assert_eq!(numbers_drawn(8, None), 64);
    assert_eq!(numbers_drawn(8, Some(false)), 0);
    assert_eq!(numbers_drawn(30, Some(true)), 900);
    assert!((2..=22).contains(&numbers_drawn(30, None)));
}
