//! The reply of `tour shortest`.

use std::time::Duration;

use super::format::Formatted;
use super::{SEARCH_ENDED, reason};
use crate::budget::Signal;
use crate::protocol::{FindRoute, Printer, Reply};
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
        if out.style.timing {
            out.line("info").time(self.elapsed).number("nodes", self.nodes).end();
        }
        match &self.route {
            Route::Found(path) => {
                let formatted = Formatted::new(grid, path, format, &self.stop);
                if formatted.draw(out) {
                    let json = out.style.json;
                    let line = out.line("tour").result("shortest").string("board", grid);
                    formatted.close(line.number("moves", path.length() - 1), json);
                }
            }
            Route::Disconnected => {
                let reason = Reason::Unreachable(from, to);
                out.note(reason::sentence(reason));
                out.line("tour").result("impossible").string("board", grid).word("reason", reason::code(reason)).end();
            }
            Route::Unknown => {
                out.note(SEARCH_ENDED);
                out.line("tour").result("unknown").string("board", grid).end();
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
