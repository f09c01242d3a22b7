//! A path in the format that was asked for: the lines that draw it, and its fields in the closing line.

use super::stream;
use crate::budget::Signal;
use crate::protocol::{Format, Line, Printer};
use crate::render::{StepGrid, tour_svg};
use crate::tour::{Cell, Grid, Tour};

/// A path of up to this many squares takes a moment to write, so `stop` never costs it.
const ALWAYS_WHOLE: u64 = 1 << 20;

/// A path on its board. A board too large to draw was refused before the search.
pub struct Formatted<'a> {
    grid: &'a Grid,
    path: &'a Tour,
    format: Format,
    stop: Signal,
}

impl<'a> Formatted<'a> {
    /// `stop` ends the writing of a long path.
    pub fn new(grid: &'a Grid, path: &'a Tour, format: Format, stop: &Signal) -> Self {
        let stop = if path.length() > ALWAYS_WHOLE { stop.clone() } else { Signal::default() };
        Self { grid, path, format, stop }
    }

    /// Writes the lines before the closing one, and returns whether they are whole. If not, it has closed the reply.
    pub fn draw(&self, out: &mut Printer) -> bool {
        let is_whole = !self.stop.raised() && self.lines(out);
        if !is_whole {
            out.note("The job was stopped before its path was written.");
            out.line("tour").result("unknown").string("board", self.grid).end();
        }
        is_whole
    }

    fn lines(&self, out: &mut Printer) -> bool {
        if matches!(self.format, Format::Squares | Format::Letters) {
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

    /// Ends the closing line.
    pub fn close(&self, mut line: Line, json: bool) {
        match self.format {
            Format::Squares => stream::squares(&mut line, self.path, json, &self.stop),
            Format::Cells if json => stream::squares(&mut line, self.path, json, &self.stop),
            Format::Letters => stream::letters(&mut line, self.path, &self.stop),
            Format::Grid | Format::Matrix => {
                line = line.json_only(|line| grid_field(line, self.grid, &self.path.cells()));
            }
            Format::Cells | Format::Svg(_) => {}
        }
        line.end();
    }
}

/// The most memory that it takes to write `path`: its squares, their step numbers, and the copies of the longest line.
pub fn drawing_bytes(grid: &Grid, path: &Tour, format: Format, json: bool) -> usize {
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
            cells + steps + rows + if json { NUMBER * grid.area() } else { 0 }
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

pub fn grid_field<'p, 'a>(mut line: Line<'p, 'a>, grid: &Grid, cells: &[Cell]) -> Line<'p, 'a> {
    let steps = StepGrid::new(grid, cells);
    line.name("grid");
    line.array(steps.numbers(), |line, row| line.array(row, |line, step| line.optional_value(step.map(u64::from))))
}
