//! The replies of `tour`.

pub mod count;
pub mod error;
mod format;
mod reason;
pub mod route;
mod stream;
mod trace;
pub mod verify;

use std::time::Duration;

use crate::budget::Signal;
use crate::protocol::{Format, Printer, Reply};
use crate::tour::{Cell, Grid, Outcome, Reason, Tour};
use format::Formatted;
pub use format::drawing_bytes;

const SEARCH_ENDED: &str = "The search ended before it had an answer. A larger nodes N or movetime MS lets it go on.";

/// The end of a `tour`.
pub struct TourAnswer<'a> {
    pub grid: &'a Grid,
    pub outcome: &'a Outcome,
    /// Where the method started, if the request named no start.
    pub corner: Option<Cell>,
    /// Where a tour does start, if none does where it was asked to.
    pub other_start: Option<Cell>,
    /// A shortest route between the ends that were asked for, if no tour joins them.
    pub route: Option<Tour>,
    /// Whether Schwenk's theorem rules out the tour that was asked for.
    pub schwenk: bool,
    pub format: Format,
    pub nodes: u64,
    pub elapsed: Duration,
    /// Ends the writing of a long path.
    pub stop: Signal,
}

impl Reply for TourAnswer<'_> {
    fn write(&self, out: &mut Printer) {
        if out.style.timing {
            out.line("info").time(self.elapsed).number("nodes", self.nodes).end();
        }
        match self.outcome {
            Outcome::Found(tour) => self.path(out, "found", tour),
            Outcome::Partial(path, reason) => {
                out.note(format_args!("{} This path is as long as any that fits the request.", self.why(*reason)));
                self.suggest_start(out);
                self.path(out, "partial", path);
            }
            Outcome::Impossible(reason) => {
                out.note(self.why(*reason));
                self.suggest_start(out);
                self.route.iter().for_each(|route| out.note(route::mention(route)));
                let line = out.line("tour").result("impossible").string("board", self.grid);
                line.word("reason", reason::code(*reason)).end();
            }
            Outcome::Unknown(best) => {
                out.note(SEARCH_ENDED);
                let Some(path) = best else { return self.unknown(out) };
                out.note("This is the longest path that it found; there may be a longer one.");
                self.path(out, "unknown", path);
            }
        }
    }
}

impl TourAnswer<'_> {
    /// The proof, and the theorem that it is a case of.
    fn why(&self, reason: Reason) -> String {
        let sentence = reason::sentence(reason);
        if self.schwenk && reason != Reason::Schwenk {
            format!("{sentence} By Schwenk's theorem this board has no closed tour.")
        } else {
            sentence
        }
    }

    fn suggest_start(&self, out: &mut Printer) {
        if let Some(corner) = self.corner {
            out.note(format_args!("With no from, this method starts only from {corner}."));
        }
        self.other_start.iter().for_each(|start| out.note(format_args!("There is a tour from {start}.")));
    }

    fn unknown(&self, out: &mut Printer) {
        out.line("tour").result("unknown").string("board", self.grid).end();
    }

    fn path(&self, out: &mut Printer, result: &str, tour: &Tour) {
        let formatted = Formatted::new(self.grid, tour, self.format, &self.stop);
        if formatted.draw(out) {
            let json = out.style.json;
            let line = out.line("tour").result(result).string("board", self.grid).number("length", tour.length());
            let line = line.flag("closed", tour.is_closed()).string("from", tour.start()).string("to", tour.end());
            formatted.close(line, json);
        }
    }
}
