//! The reply of `tour ... from all`.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use super::line::{Board, EffortFields, TourLine, write_cost};
use crate::protocol::printer::text::json_only;
use crate::protocol::reply::value::SquareName;
use crate::protocol::{Line, Printer, Reply};
use crate::render::ruled_grid;
use crate::tour::{Cell, Effort, Method, Outcome, Request};

#[derive(Serialize, JsonSchema)]
pub struct StartsFields {
    board: Board,
    /// The starts from which the method found a tour.
    found: usize,
    /// Those from which it ended without one.
    failed: usize,
    /// Those from which it was stopped, or reached a limit.
    unknown: usize,
    /// Every start, in reading order from the top left.
    #[serde(serialize_with = "json_only")]
    starts: Vec<Start>,
}

#[derive(Serialize, JsonSchema)]
struct Start {
    from: SquareName,
    /// As in the closing line for this start alone.
    #[schemars(extend("enum" = ["found", "partial", "stuck", "impossible", "unknown"]))]
    result: &'static str,
    #[serde(flatten)]
    effort: EffortFields,
}

/// What a method cost from each square.
pub struct EveryStart<'a> {
    pub request: &'a Request,
    /// In reading order.
    pub efforts: &'a [(Cell, Effort)],
    pub nodes: u64,
    pub elapsed: Duration,
}

impl Reply for EveryStart<'_> {
    fn write(&self, out: &mut Printer) {
        let grid = &self.request.grid;
        write_cost(out, self.nodes, self.elapsed);
        out.note(match self.request.method {
            Method::Greedy => "The squares reached from each start. In brackets: stuck. With a plus: stopped.",
            _ => "The placings from each start. In brackets: there is no tour. With a plus: stopped by a limit.",
        });
        let labels: Vec<_> = self.efforts.iter().map(|(_, effort)| label(effort)).collect();
        let width = labels.iter().map(String::len).max().unwrap_or(0);
        let label_of = |cell| {
            let index = self.efforts.binary_search_by_key(&grid.index(cell), |&(start, _)| grid.index(start));
            index.map_or("", |index| &labels[index])
        };
        ruled_grid(grid, width, label_of).for_each(|line| out.picture(line));

        let starts: Vec<_> = self.efforts.iter().map(start).collect();
        let found = starts.iter().filter(|start| start.result == "found").count();
        let unknown = starts.iter().filter(|start| start.result == "unknown").count();
        let failed = starts.len() - found - unknown;
        out.line(Line::Tour(TourLine::Starts(StartsFields { board: grid.into(), found, failed, unknown, starts })));
    }
}

fn label(Effort { outcome, placed, .. }: &Effort) -> String {
    match outcome {
        Outcome::Found(_) => format!("{placed} "),
        Outcome::Unknown(_) => format!("{placed}+"),
        _ => format!("({placed})"),
    }
}

fn start((from, effort): &(Cell, Effort)) -> Start {
    let result = match effort.outcome {
        Outcome::Found(_) => "found",
        Outcome::Partial(..) => "partial",
        Outcome::Stuck(_) => "stuck",
        Outcome::Impossible(_) => "impossible",
        Outcome::Unknown(_) => "unknown",
    };
    Start { from: SquareName::new(from), result, effort: effort.into() }
}
