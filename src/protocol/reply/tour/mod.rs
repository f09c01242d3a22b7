//! The replies of `tour`.

pub mod count;
mod error;
mod stream;

use std::time::Duration;

use crate::budget::Signal;
use crate::protocol::{Format, Printer, Reply, VerifyTour};
use crate::render::{StepGrid, tour_svg};
use crate::tour::{Cell, Grid, Outcome, Reason, Round, Tour, Turn};

/// The width that pictures keep to where there is a choice.
pub const SCREEN_COLUMNS: usize = 80;
const GAP: &str = "  ";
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
                out.line("tour").result("impossible").string("board", self.grid).word("reason", reason.code()).end();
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
        if self.schwenk && reason != Reason::Schwenk {
            format!("{reason} By Schwenk's theorem this board has no closed tour.")
        } else {
            reason.to_string()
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
        if self.format == Format::Grid {
            StepGrid::new(self.grid, &tour.cells()).lines().for_each(|line| out.picture(line));
        } else if self.format == Format::Svg {
            let aside = out.set_aside(false);
            tour_svg(self.grid, tour, &mut |line| out.picture(line));
            out.set_aside(aside);
        }
        let (json, stop) = (out.style.json, self.stop_for(tour));
        let line = out.line("tour").result(result).string("board", self.grid).number("length", tour.length());
        let mut line = line.flag("closed", tour.is_closed()).string("from", tour.start()).string("to", tour.end());
        match self.format {
            Format::Squares => stream::squares(&mut line, tour, json, &stop),
            Format::Letters => stream::letters(&mut line, tour, &stop),
            Format::Grid | Format::Svg => {}
        }
        line.end();
    }
}

impl Reply for VerifyTour {
    fn write(&self, out: &mut Printer) {
        let grid = &self.claim.grid;
        match self.holes_read {
            0 => {}
            1 => out.note("One square without a step number is taken as a hole."),
            count => out.note(format_args!("{count} squares without a step number are taken as holes.")),
        }
        match self.claim.check() {
            Ok(closed) => {
                let line = out.line("tour").result("valid").string("board", grid);
                line.number("length", grid.squares()).flag("closed", closed).end();
            }
            Err(fault) => {
                out.note(self.claim.explain(fault));
                let line = out.line("tour").result("invalid").string("board", grid);
                line.number("step", fault.step).word("reason", fault.flaw.code()).end();
            }
        }
    }
}

impl Reply for Round<'_> {
    fn write(&self, out: &mut Printer) {
        let number = self.number;
        match self.turn {
            Turn::Start(cell) => out.note(format_args!("round {number}: start on {cell}")),
            Turn::Leap(letter, cell) => out.note(format_args!("round {number}: move {letter} to {cell}")),
            Turn::Backtrack(cell) => out.note(format_args!("round {number}: backtrack from {cell}")),
        }
        let board: Vec<String> = StepGrid::new(self.grid(), &self.path()).lines().collect();
        board.iter().for_each(|line| out.picture(line));

        // The stack can hold hundreds of boards, so only one row of them is drawn.
        let room = (SCREEN_COLUMNS / (board.first().map_or(0, String::len) + GAP.len())).max(1);
        match self.waiting().len() {
            0 => return,
            count if count <= room => out.note(format_args!("waiting on the stack, next first: {count}")),
            count => out.note(format_args!("waiting on the stack, next first: {count}, with {room} drawn")),
        }
        let mut rows = vec![String::new(); board.len()];
        for path in self.waiting().take(room) {
            let picture = StepGrid::new(self.grid(), &path);
            rows.iter_mut().zip(picture.lines()).for_each(|(row, line)| row.extend([GAP, &line]));
        }
        rows.iter().for_each(|row| out.picture(row));
    }
}
