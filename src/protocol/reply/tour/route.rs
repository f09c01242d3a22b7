//! The reply of `tour shortest`.

use std::time::Duration;

use super::format::PathWriter;
use super::line::{EffortFields, TourLine, write_cost, write_unknown};
use super::{SEARCH_ENDED, reason};
use crate::budget::Signal;
use crate::protocol::{FindRoute, Line, Printer, Reply};
use crate::tour::{Reason, Route, Tour};

/// A route of up to this many squares is spelt out where it is only mentioned.
const MOST_MENTIONED: u64 = 12;

/// The end of a `tour shortest`.
pub struct RouteAnswer<'a> {
    pub command: &'a FindRoute,
    pub route: Route,
    pub nodes: u64,
    pub elapsed: Duration,
    /// Ends the writing of a long path.
    pub stop: Signal,
}

impl Reply for RouteAnswer<'_> {
    fn write(&self, out: &mut Printer) {
        let FindRoute { ref grid, from, to, format, .. } = *self.command;
        write_cost(out, self.nodes, self.elapsed);
        match &self.route {
            Route::Found(route) => PathWriter::new(grid, route, format, &self.stop)
                .write(out, |path| TourLine::Shortest { board: grid.into(), moves: route.length() - 1, path }),
            Route::Disconnected => {
                let reason = Reason::Unreachable(from, to);
                out.note(reason::sentence(reason));
                out.line(Line::Tour(TourLine::Impossible {
                    board: grid.into(),
                    reason: reason::code(reason),
                    effort: EffortFields::default(),
                }));
            }
            Route::Unknown => {
                out.note(SEARCH_ENDED);
                write_unknown(out, grid);
            }
        }
    }
}

/// The sentence for someone who asked for a tour between two squares, and may have meant a route.
pub fn mention(route: &Tour) -> String {
    let moves = route.length() - 1;
    let unit = if moves == 1 { "move" } else { "moves" };
    let fact = format!("The shortest route from {} to {} has {moves} {unit}", route.start(), route.end());
    if route.length() > MOST_MENTIONED {
        return format!("{fact}; tour shortest gives it.");
    }
    let names: Vec<_> = route.cells().iter().map(ToString::to_string).collect();
    format!("{fact}: {}. See tour shortest.", names.join(" "))
}
