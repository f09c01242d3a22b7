//! The replies of `tour count` and `tour all`.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use super::format::{draw_cells, step_numbers};
use super::line::{StepNumbers, TourLine, write_cost, write_unknown};
use super::stream::{self, Squares};
use crate::protocol::printer::text::json_only;
use crate::protocol::reply::value::{BigCount, SquareName};
use crate::protocol::{Format, Line, Printer, Reply};
use crate::render::StepGrid;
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
        write_cost(out, self.nodes, self.elapsed);
        let Some(count) = &self.count else {
            out.note("The count was stopped before it was complete.");
            return write_unknown(out, grid);
        };
        out.line(Line::Tour(TourLine::Count {
            board: grid.into(),
            kind: if *closed { "closed" } else { "open" },
            count: BigCount(count.to_string()),
            part: self.part.map(|part| part.number.into()),
            of: self.part.map(|part| part.of.into()),
        }));
    }
}

/// One tour of tour all.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("dependentRequired" = {"letters": ["from"]}))]
pub struct PathLine<'a> {
    /// The tour.
    // The text form has its squares from `stream`, where they are wanted.
    #[serde(serialize_with = "json_only")]
    #[schemars(with = "Vec<SquareName>")]
    squares: Squares<'a>,
    /// With format letters: the first square.
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<SquareName>,
    /// With format letters: one letter for each move.
    #[serde(skip_serializing_if = "Option::is_none")]
    letters: Option<String>,
    /// With format grid or matrix: rows of step numbers from the top, null on a hole.
    #[serde(skip_serializing_if = "Option::is_none")]
    grid: Option<StepNumbers<'a>>,
}

impl<'a> PathLine<'a> {
    pub(super) fn new(cells: &'a [Cell]) -> Self {
        Self { squares: Squares(cells), from: None, letters: None, grid: None }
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
        match format {
            Format::Letters => {
                let letters = cells.windows(2).filter_map(|leap| grid.leaper().letter(leap[0], leap[1]));
                let letters = if cells.len() == 1 && !json { "-".into() } else { letters.map(char::from).collect() };
                let from = Some(SquareName::new(cells[0]));
                out.line(Line::Path(PathLine { from, letters: Some(letters), ..PathLine::new(cells) }));
            }
            Format::Grid | Format::Matrix => {
                let steps = StepGrid::new(grid, cells);
                out.line(Line::Path(PathLine { grid: Some(step_numbers(&steps)), ..PathLine::new(cells) }));
            }
            Format::Squares | Format::Cells | Format::Svg(_) => stream::path_line(out, cells),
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
            write_unknown(out, grid);
        } else {
            out.line(Line::Tour(TourLine::Listed { board: grid.into(), count }));
        }
    }
}
