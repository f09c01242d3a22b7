//! The rounds of `tour ... trace`.

use schemars::JsonSchema;
use serde::Serialize;

use crate::protocol::reply::value::SquareName;
use crate::protocol::{Line, Printer, Reply};
use crate::render::{SCREEN_COLUMNS, StepGrid};
use crate::tour::{Action, Cell, Method, Round};

/// Between two boards that are drawn side by side.
const GAP: &str = "  ";

/// One step of tour ... trace, with the method naive, warnsdorff or greedy.
#[derive(Serialize, JsonSchema)]
pub struct StepLine {
    /// Whether the piece was put on the square, or taken off it.
    #[schemars(extend("enum" = ["place", "undo"]))]
    action: &'static str,
    square: SquareName,
    /// Under Warnsdorff's rule: this square, and then the others that were still untried.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    candidates: Vec<Candidate>,
}

#[derive(Serialize, JsonSchema)]
struct Candidate {
    square: SquareName,
    /// The unvisited squares a move from it.
    onward: usize,
}

/// One round of a traced search.
pub struct Traced<'a> {
    pub round: &'a Round<'a>,
    /// Whether it is told and drawn in lines of its own. If not, a picture of the whole search will follow.
    pub is_drawn: bool,
}

impl Reply for Traced<'_> {
    fn write(&self, out: &mut Printer) {
        let round = self.round;
        if out.style.json && round.method() != Method::Stack {
            out.line(Line::Step(step_line(round)));
        }
        if !self.is_drawn {
            return;
        }
        let number = round.number();
        match round.action() {
            Action::Start(cell) => out.note(format_args!("round {number}: start on {cell}")),
            Action::Leap(letter, cell) => {
                out.note(format_args!("round {number}: move {letter} to {cell}{}", why(&round.candidates())));
            }
            Action::Backtrack(cell) => out.note(format_args!("round {number}: backtrack from {cell}")),
        }
        StepGrid::new(round.grid(), &round.path()).lines().for_each(|line| out.picture(line));
        if round.method() == Method::Stack {
            draw_stack(out, round);
        }
    }
}

fn step_line(round: &Round) -> StepLine {
    let (action, square) = match round.action() {
        Action::Start(cell) | Action::Leap(_, cell) => ("place", cell),
        Action::Backtrack(cell) => ("undo", cell),
    };
    let candidates = round.candidates().into_iter();
    let candidates = candidates.map(|(cell, onward)| Candidate { square: SquareName::new(cell), onward }).collect();
    StepLine { action, square: SquareName::new(square), candidates }
}

/// Why Warnsdorff's rule chose the first of `candidates`.
fn why(candidates: &[(Cell, usize)]) -> String {
    let reason = match candidates {
        [] => return String::new(),
        [_] => "the only square left to try",
        [(_, fewest), (_, next), ..] if fewest == next => {
            "the first in the order of those with the fewest onward moves"
        }
        _ => "which has the fewest onward moves",
    };
    let counts: Vec<_> = candidates.iter().map(|(cell, onward)| format!("{cell} has {onward}")).collect();
    format!(", {reason}: {}", counts.join(", "))
}

/// The stack can hold hundreds of boards, so only one row of them is drawn.
fn draw_stack(out: &mut Printer, round: &Round) {
    let grid = round.grid();
    let room = (SCREEN_COLUMNS / (StepGrid::width(grid) + GAP.len())).max(1);
    match round.waiting().count() {
        0 => return,
        count if count <= room => out.note(format_args!("waiting on the stack, next first: {count}")),
        count => out.note(format_args!("waiting on the stack, next first: {count}, with {room} drawn")),
    }
    let path = round.path();
    let mut rows = vec![String::new(); 2 * grid.ranks() as usize + 1];
    for (length, next) in round.waiting().take(room) {
        let picture = StepGrid::new(grid, &[&path[..length], &[next]].concat());
        rows.iter_mut().zip(picture.lines()).for_each(|(row, line)| row.extend([GAP, &line]));
    }
    rows.iter().for_each(|row| out.picture(row));
}
