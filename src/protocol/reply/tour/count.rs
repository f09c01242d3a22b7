//! The replies of `tour count` and `tour all`.

use std::time::Duration;

use super::format::{draw_cells, grid_field};
use super::stream;
use crate::protocol::{Format, Printer, Reply};
use crate::tour::{Cell, Count, Grid, Listing, Part, Request};

/// The end of a `tour count`.
pub struct Counted<'a> {
    pub request: &'a Request,
    pub part: Option<Part>,
    /// Unset if the job was stopped.
    pub count: Option<Count>,
    pub nodes: u64,
    pub elapsed: Duration,
}

impl Reply for Counted<'_> {
    fn write(&self, out: &mut Printer) {
        let Request { grid, closed, .. } = self.request;
        if out.style.timing {
            out.line("info").time(self.elapsed).number("nodes", self.nodes).end();
        }
        let Some(count) = &self.count else {
            out.note("The count was stopped before it was complete.");
            return out.line("tour").result("unknown").string("board", grid).end();
        };
        let line = out.line("tour").result("count").string("board", grid);
        let line = line.word("kind", if *closed { "closed" } else { "open" }).string("count", count);
        match self.part {
            Some(part) => line.number("part", part.number.into()).number("of", part.of.into()).end(),
            None => line.end(),
        }
    }
}

/// One tour of a `tour all`.
pub struct Path<'a> {
    pub grid: &'a Grid,
    pub cells: &'a [Cell],
    pub format: Format,
}

impl Reply for Path<'_> {
    fn write(&self, out: &mut Printer) {
        let Self { grid, cells, format } = *self;
        let json = out.style.json;
        draw_cells(out, grid, cells, format);
        // In text, an empty line ends a drawing. In JSON, every tour has its `path` line, with its squares.
        if !json && !matches!(format, Format::Squares | Format::Letters) {
            return out.picture("");
        }
        let mut line = out.line("path");
        if json || format == Format::Squares {
            stream::whole(&mut line, cells, json);
        }
        match format {
            Format::Letters => {
                let letters = cells.windows(2).filter_map(|leap| grid.leaper().letter(leap[0], leap[1]));
                let letters: String = letters.map(char::from).collect();
                let letters = if letters.is_empty() && !json { "-" } else { &letters };
                line.string("from", cells[0]).string("letters", letters).end();
            }
            Format::Grid | Format::Matrix => grid_field(line, grid, cells).end(),
            Format::Squares | Format::Cells | Format::Svg(_) => line.end(),
        }
    }
}

/// The end of a `tour all`.
pub struct ListEnd<'a> {
    pub grid: &'a Grid,
    pub listing: Listing,
}

impl Reply for ListEnd<'_> {
    fn write(&self, out: &mut Printer) {
        let Self { grid, listing } = *self;
        let count = listing.count();
        let stopped = !listing.is_complete();
        if stopped {
            out.note(format_args!("The list was stopped with {count} written; there may be more."));
            out.line("tour").result("unknown").string("board", grid).end();
        } else {
            out.line("tour").result("listed").string("board", grid).number("count", count).end();
        }
    }
}
