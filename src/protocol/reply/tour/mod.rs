//! The replies of `tour`.

pub mod count;
pub mod error;
mod format;
pub mod line;
mod reason;
pub mod route;
pub mod starts;
mod stream;
pub mod trace;
pub mod verify;

use std::time::Duration;

use crate::budget::Signal;
use crate::protocol::reply::value::SquareName;
use crate::protocol::{Format, Line, Printer, Reply};
use crate::render::search_svg;
use crate::tour::{Cell, Grid, Outcome, Reason, Tour};
use format::PathWriter;
pub use format::drawing_bytes;
use line::{EffortFields, TourFields, TourLine, write_cost};

/// The steps in the picture of a search. A browser is slow to play more.
pub const MOST_ANIMATED: usize = 10_000;
const SEARCH_ENDED: &str = "The search ended before it had an answer. A larger nodes N or movetime MS lets it go on.";

/// The end of a `tour`.
pub struct TourAnswer<'a> {
    pub grid: &'a Grid,
    pub outcome: Outcome,
    /// The counts, if they were asked for.
    pub effort: EffortFields,
    /// The squares that a traced search stood on in turn, if its picture takes the place of the path's.
    pub search: Option<Vec<Cell>>,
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
        write_cost(out, self.nodes, self.elapsed);
        if let Some(route) = &self.search {
            if route.len() == MOST_ANIMATED {
                out.note(format_args!("The picture shows the first {MOST_ANIMATED} steps."));
            }
            out.on_output(|out| search_svg(self.grid, route, &mut |line| out.picture(line)));
        }
        let board = self.grid.into();
        let effort = self.effort;
        match &self.outcome {
            Outcome::Found(tour) => self.path(out, tour),
            Outcome::Stuck(path) => {
                let end = path.end();
                out.note(format_args!(
                    "No move is left on {end}. This method never goes back, so a tour may still exist."
                ));
                self.path(out, path);
            }
            Outcome::Partial(path, reason) => {
                out.note(format_args!("{} This path is as long as any that fits the request.", self.why(*reason)));
                self.suggest_start(out);
                self.path(out, path);
            }
            Outcome::Impossible(reason) => {
                out.note(self.why(*reason));
                self.suggest_start(out);
                self.route.iter().for_each(|route| out.note(route::mention(route)));
                out.line(Line::Tour(TourLine::Impossible { board, reason: reason::code(*reason), effort }));
            }
            Outcome::Unknown(best) => {
                out.note(SEARCH_ENDED);
                let Some(path) = best else { return out.line(Line::Tour(TourLine::Unknown { board, effort })) };
                out.note("This is the longest path that it found; there may be a longer one.");
                self.path(out, path);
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

    fn path(&self, out: &mut Printer, tour: &Tour) {
        let writer = PathWriter::new(self.grid, tour, self.format, &self.stop);
        writer.drawn(self.search.is_none()).write(out, |path| {
            let fields = TourFields {
                board: self.grid.into(),
                length: tour.length(),
                closed: tour.is_closed(),
                from: SquareName::new(tour.start()),
                to: SquareName::new(tour.end()),
                effort: self.effort,
                path,
            };
            match self.outcome {
                Outcome::Found(_) => TourLine::Found(fields),
                Outcome::Partial(..) => TourLine::Partial(fields),
                Outcome::Stuck(_) => TourLine::Stuck(fields),
                Outcome::Unknown(_) | Outcome::Impossible(_) => TourLine::BestSoFar(fields),
            }
        });
    }
}
