//! The replies of `tour`.

use std::io::Write;
use std::time::Duration;

use super::{Format, Line, Printer, Reply};
use crate::tour::{Grid, Outcome, Picture, Round, Tour, Turn};

/// The width that pictures keep to where there is a choice.
pub const SCREEN_COLUMNS: usize = 80;
const GAP: &str = "  ";

/// The end of a `tour`.
pub struct TourAnswer<'a> {
    pub grid: &'a Grid,
    pub outcome: &'a Outcome,
    pub format: Format,
    pub nodes: u64,
    pub elapsed: Duration,
}

impl Reply for TourAnswer<'_> {
    fn write(&self, out: &mut Printer) {
        if out.style.timing {
            out.line("info").time(self.elapsed).number("nodes", self.nodes).end();
        }
        match self.outcome {
            Outcome::Found(tour) => self.path(out, "found", tour),
            Outcome::Partial(path, reason) => {
                out.note(format_args!("{reason} This path is as long as any that fits the request."));
                self.path(out, "partial", path);
            }
            Outcome::Impossible(reason) => {
                out.note(reason);
                out.line("tour").result("impossible").string("board", self.grid).word("reason", reason.code()).end();
            }
            Outcome::Unknown(_) => {
                out.note("The search ended before it had an answer. A larger nodes N or movetime MS lets it go on.");
                out.line("tour").result("unknown").string("board", self.grid).end();
            }
        }
    }
}

impl TourAnswer<'_> {
    fn path(&self, out: &mut Printer, result: &str, tour: &Tour) {
        if self.format == Format::Grid {
            Picture::of(self.grid, tour).iter().flat_map(Picture::lines).for_each(|line| out.picture(line));
        }
        let line = out.line("tour").result(result).string("board", self.grid).number("length", tour.length());
        let mut line = line.flag("closed", tour.closed()).string("from", tour.start()).string("to", tour.end());
        // A stream fails only once nobody is listening.
        let _ = match self.format {
            Format::Squares => squares(&mut line, tour),
            Format::Letters => letters(&mut line, tour),
            Format::Grid => Ok(()),
        };
        line.end();
    }
}

/// The reader has gone away.
struct Closed;

fn stream(line: &mut Line, bytes: &[u8]) -> Result<(), Closed> {
    line.stream(bytes).then_some(()).ok_or(Closed)
}

fn squares(line: &mut Line, tour: &Tour) -> Result<(), Closed> {
    line.name("squares");
    line.either(&[], &["[\""]);
    let mut name = Vec::new();
    tour.walk_cells(|cell| {
        if cell != tour.start() {
            line.either(&[" "], &["\",\""]);
        }
        name.clear();
        let _ = write!(name, "{cell}");
        stream(line, &name)
    })?;
    line.either(&[], &["\"]"]);
    Ok(())
}

fn letters(line: &mut Line, tour: &Tour) -> Result<(), Closed> {
    line.name("letters");
    line.either(&[if tour.length() == 1 { "-" } else { "" }], &["\""]);
    tour.walk(|letters| stream(line, letters))?;
    line.either(&[], &["\""]);
    Ok(())
}

impl Reply for Round<'_> {
    fn write(&self, out: &mut Printer) {
        let number = self.number;
        match self.turn {
            Turn::Start(cell) => out.note(format_args!("round {number}: start on {cell}")),
            Turn::Leap(letter, cell) => out.note(format_args!("round {number}: move {letter} to {cell}")),
            Turn::Backtrack(cell) => out.note(format_args!("round {number}: backtrack from {cell}")),
        }
        let board: Vec<String> = self.board().lines().collect();
        board.iter().for_each(|line| out.picture(line));

        // The stack can hold hundreds of boards, so only one row of them is drawn.
        let room = (SCREEN_COLUMNS / (board.first().map_or(0, String::len) + GAP.len())).max(1);
        match self.waiting().len() {
            0 => return,
            count if count <= room => out.note(format_args!("waiting on the stack, next first: {count}")),
            count => out.note(format_args!("waiting on the stack, next first: {count}, with {room} drawn")),
        }
        let mut rows = vec![String::new(); board.len()];
        for picture in self.waiting().take(room) {
            rows.iter_mut().zip(picture.lines()).for_each(|(row, line)| row.extend([GAP, &line]));
        }
        rows.iter().for_each(|row| out.picture(row));
    }
}
