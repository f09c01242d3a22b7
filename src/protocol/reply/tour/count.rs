//! The replies of `tour count` and `tour all`.

use std::time::Duration;

use super::stream;
use crate::protocol::{Printer, Reply};
use crate::tour::{Cell, Count, Grid, Listing, Request};

/// The end of a `tour count`.
pub struct Counted<'a> {
    pub request: &'a Request,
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
        line.word("kind", if *closed { "closed" } else { "open" }).string("count", count).end();
    }
}

/// One tour of a `tour all`.
pub struct Path<'a>(pub &'a [Cell]);

impl Reply for Path<'_> {
    fn write(&self, out: &mut Printer) {
        let json = out.style.json;
        let mut line = out.line("path");
        stream::whole(&mut line, self.0, json);
        line.end();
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
