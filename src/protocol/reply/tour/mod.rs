//! The replies of `tour`.

pub mod count;
pub mod error;
mod reason;
mod stream;
mod trace;
pub mod verify;

use std::time::Duration;

use crate::budget::Signal;
use crate::protocol::{Format, Line, Printer, Reply};
use crate::render::{StepGrid, tour_svg};
use crate::tour::{Cell, Grid, Outcome, Reason, Tour};

/// A path of up to this many squares takes a moment to write, so `stop` never costs it.
const ALWAYS_WHOLE: u64 = 1 << 20;

/// The end of a `tour`.
pub struct TourAnswer<'a> {
    pub grid: &'a Grid,
    pub outcome: &'a Outcome,
    /// Where a tour does start, if none does where it was asked to.
    pub other_start: Option<Cell>,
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
            Outcome::Found(path) | Outcome::Partial(path, _) if self.stop_for(path).raised() => {
                out.note("The job was stopped before its path was written.");
                self.unknown(out);
            }
            Outcome::Found(tour) => self.path(out, "found", tour),
            Outcome::Partial(path, reason) => {
                out.note(format_args!("{} This path is as long as any that fits the request.", self.why(*reason)));
                self.suggest_start(out);
                self.path(out, "partial", path);
            }
            Outcome::Impossible(reason) => {
                out.note(self.why(*reason));
                self.suggest_start(out);
                let line = out.line("tour").result("impossible").string("board", self.grid);
                line.word("reason", reason::code(*reason)).end();
            }
            Outcome::Unknown(best) => {
                out.note("The search ended before it had an answer. A larger nodes N or movetime MS lets it go on.");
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
        self.other_start.iter().for_each(|start| out.note(format_args!("There is a tour from {start}.")));
    }

    fn stop_for(&self, path: &Tour) -> Signal {
        if path.length() > ALWAYS_WHOLE { self.stop.clone() } else { Signal::default() }
    }

    fn unknown(&self, out: &mut Printer) {
        out.line("tour").result("unknown").string("board", self.grid).end();
    }

    fn path(&self, out: &mut Printer, result: &str, tour: &Tour) {
        // A board too large to draw was refused before the search.
        let steps = (self.format == Format::Grid).then(|| StepGrid::new(self.grid, &tour.cells()));
        if let Some(steps) = &steps {
            steps.lines().for_each(|line| out.picture(line));
        } else if self.format == Format::Svg {
            let aside = out.set_aside(false);
            tour_svg(self.grid, tour, &mut |line| out.picture(line));
            out.set_aside(aside);
        }
        let json = out.style.json;
        let stop = self.stop_for(tour);
        let line = out.line("tour").result(result).string("board", self.grid).number("length", tour.length());
        let mut line = line.flag("closed", tour.is_closed()).string("from", tour.start()).string("to", tour.end());
        match self.format {
            Format::Squares => stream::squares(&mut line, tour, json, &stop),
            Format::Letters => stream::letters(&mut line, tour, &stop),
            Format::Grid | Format::Svg => {}
        }
        if let Some(steps) = &steps {
            line = line.json_only(|line| grid_field(line, steps));
        }
        line.end();
    }
}

fn grid_field<'p, 'a>(mut line: Line<'p, 'a>, steps: &StepGrid) -> Line<'p, 'a> {
    line.name("grid");
    line.array(steps.numbers(), |line, row| line.array(row, |line, step| line.optional_value(step.map(u64::from))))
}
