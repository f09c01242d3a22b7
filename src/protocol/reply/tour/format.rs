//! A path in the format that was asked for: the lines that draw it, and its fields in the closing line.

use std::num::NonZeroU32;

use super::line::{PathFields, StepNumbers, TourLine, write_unknown};
use super::stream;
use crate::budget::Signal;
use crate::protocol::reply::value::LazyList;
use crate::protocol::{Format, Line, Printer};
use crate::render::{StepGrid, tour_svg};
use crate::tour::{Cell, Grid, Tour};

/// A path of up to this many squares takes a moment to write, so `stop` never costs it.
const ALWAYS_WHOLE: u64 = 1 << 20;

/// A path on its board. A board too large to draw was refused before the search.
pub struct PathWriter<'a> {
    grid: &'a Grid,
    path: &'a Tour,
    format: Format,
    stop: Signal,
    is_drawn: bool,
}

impl<'a> PathWriter<'a> {
    /// `stop` ends the writing of a long path.
    pub fn new(grid: &'a Grid, path: &'a Tour, format: Format, stop: &Signal) -> Self {
        let stop = if path.length() > ALWAYS_WHOLE { stop.clone() } else { Signal::default() };
        Self { grid, path, format, stop, is_drawn: true }
    }

    /// Sets whether a format that has lines of its own writes them.
    pub fn drawn(self, is_drawn: bool) -> Self {
        Self { is_drawn, ..self }
    }

    /// Writes the lines that draw the path, and then the closing line, which `closing` makes from the path's fields.
    pub fn write(&self, out: &mut Printer, closing: impl FnOnce(PathFields) -> TourLine) {
        if self.stop.raised() || !self.draw(out) {
            out.note("The job was stopped before its path was written.");
            return write_unknown(out, self.grid);
        }
        let json = out.style.json;
        let has_grid = json && matches!(self.format, Format::Grid | Format::Matrix);
        let steps = has_grid.then(|| StepGrid::new(self.grid, &self.path.cells()));
        let fields = PathFields { grid: steps.as_ref().map(step_numbers), ..PathFields::default() };
        let mut line = out.start_line(&Line::Tour(closing(fields)), true);
        match self.format {
            Format::Squares => stream::squares(&mut line, self.path, json, &self.stop),
            Format::Cells if json => stream::squares(&mut line, self.path, json, &self.stop),
            Format::Letters => stream::letters(&mut line, self.path, &self.stop),
            Format::Grid | Format::Matrix | Format::Cells | Format::Svg(_) => {}
        }
        line.end();
    }

    /// Returns whether the drawing is whole.
    fn draw(&self, out: &mut Printer) -> bool {
        if !self.is_drawn || matches!(self.format, Format::Squares | Format::Letters) {
            return true;
        }
        let aside = out.set_aside(false);
        let is_whole = if self.format == Format::Cells {
            let walked = self.path.walk_cells(|cell| {
                row_and_column(out, self.grid, cell);
                if out.closed() || self.stop.raised() { Err(()) } else { Ok(()) }
            });
            walked.is_ok()
        } else {
            draw_cells(out, self.grid, &self.path.cells(), self.format);
            true
        };
        out.set_aside(aside);
        is_whole
    }
}

/// The most memory that it takes to write `path`: its squares, their step numbers, and the copies of the longest line.
pub fn drawing_bytes(grid: &Grid, path: &Tour, format: Format) -> usize {
    /// A step number of seven digits, and what follows it.
    const NUMBER: u64 = 8;
    /// A leap in the route of an animation, at its longest but for leapers of over 999.
    const LEAP: u64 = 8;
    let cells = path.length() * size_of::<Cell>() as u64;
    let bytes = match format {
        Format::Squares | Format::Letters | Format::Cells => 0,
        Format::Grid | Format::Matrix => {
            let steps = grid.area() * size_of::<u32>() as u64;
            let rows = 5 * NUMBER * u64::from(grid.files());
            cells + steps + rows
        }
        Format::Svg(style) => cells + if style.animate { 3 * LEAP * path.length() } else { 0 },
    };
    bytes as usize
}

/// The lines of a format that has lines of its own.
pub fn draw_cells(out: &mut Printer, grid: &Grid, cells: &[Cell], format: Format) {
    match format {
        Format::Squares | Format::Letters => {}
        Format::Grid => StepGrid::new(grid, cells).lines().for_each(|line| out.picture(line)),
        Format::Matrix => StepGrid::new(grid, cells).bare_rows().for_each(|row| out.picture(row)),
        Format::Cells => cells.iter().for_each(|&cell| row_and_column(out, grid, cell)),
        Format::Svg(style) => tour_svg(grid, cells, style, &mut |line| out.picture(line)),
    }
}

fn row_and_column(out: &mut Printer, grid: &Grid, cell: Cell) {
    out.picture(format_args!("{} {}", grid.ranks() - 1 - cell.rank, cell.file));
}

pub fn step_numbers<'a>(steps: &'a StepGrid) -> StepNumbers<'a> {
    LazyList::new(steps.numbers().map(|row| LazyList::new(row.map(|step| step.and_then(NonZeroU32::new)))))
}
