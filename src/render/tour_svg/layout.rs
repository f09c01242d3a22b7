//! The sizes in a tour's picture, in pixels.

use super::{SvgStyle, digits};
use crate::tour::Grid;

/// The longer side aims at this, as far as a square's size allows.
const SIDE: i64 = 1200;
const LEAST_SQUARE: i64 = 4;
const LARGEST_SQUARE: i64 = 56;
/// The smallest square in which a step number can be read.
const READABLE_SQUARE: i64 = 40;
/// With more steps than this, their numbers hide the path.
const MOST_NUMBERED: usize = 256;
const LEAST_FONT: i64 = 14;

/// Which steps have their number drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbered {
    All,
    /// The ends, and some round numbers between them.
    Milestones,
    None,
}

pub struct Layout {
    /// The side of a square: even, so that its centre is a whole number.
    pub square: i64,
    /// The width of the board.
    pub width: i64,
    /// The height of the board.
    pub height: i64,
    /// The size of labels. It grows with the board, so that they can be read when all of it is on the screen.
    pub font: i64,
    /// The room on each side of the board, for the labels and for a mark that stands on an edge.
    pub margin: i64,
    /// The width of the path.
    pub stroke: f64,
    pub numbered: Numbered,
}

impl Layout {
    /// For a path of `length` squares.
    pub fn new(grid: &Grid, length: usize, style: SvgStyle) -> Self {
        let files = i64::from(grid.files());
        let ranks = i64::from(grid.ranks());
        let least_square = if style.numbers == Some(true) { READABLE_SQUARE } else { LEAST_SQUARE };
        let square = (SIDE / files.max(ranks)).clamp(least_square, LARGEST_SQUARE) & !1;
        let font = LEAST_FONT.max(square * files.min(ranks) / 70);
        let numbered = match style.numbers {
            Some(true) => Numbered::All,
            Some(false) => Numbered::None,
            None if square >= READABLE_SQUARE && length <= MOST_NUMBERED => Numbered::All,
            None => Numbered::Milestones,
        };
        // On small squares the path is nearly a wash of colour. A route across a large board must still be seen.
        let is_sparse = (length as u64) < grid.area() / 20;
        let stroke = (square as f64 * 0.07).max(if is_sparse { font as f64 / 5.0 } else { 1.7 });
        let margin = font * (digits(ranks as usize) * 2 + 4).max(digits(length) + 3) / 3;
        Self { square, width: files * square, height: ranks * square, font, margin, stroke, numbered }
    }

    pub fn has_small_squares(&self) -> bool {
        self.square <= READABLE_SQUARE
    }
}
