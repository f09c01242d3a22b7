//! The `info` line of a search for the best move, and the result of `bench`.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use super::process::ProgressLine;
use super::value::{Cost, MoveName};
use crate::budget::Budget;
use crate::play::{Chances, Event, Report, Score};
use crate::protocol::printer::text::{name_only, spaced};
use crate::protocol::{Line, Printer, Reply, Style};

/// A line found by the search for the best move.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("dependentRequired" = {"nps": ["time"], "time": ["nps"]}))]
pub struct SearchLine {
    /// The depth in plies.
    depth: u32,
    /// The greatest depth reached.
    seldepth: u32,
    /// The line's rank, from 1.
    multipv: u32,
    /// The score for the side to move.
    score: ScoreFields,
    /// The true score is at least this. Only in a long search.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "name_only")]
    #[schemars(extend("const" = true))]
    lowerbound: Option<bool>,
    /// The true score is at most this. Only in a long search.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "name_only")]
    #[schemars(extend("const" = true))]
    upperbound: Option<bool>,
    /// Wins, draws and losses of the side to move in a thousand games. Only under `UCI_ShowWDL`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "spaced")]
    #[schemars(length(equal = 3))]
    wdl: Option<Vec<u32>>,
    /// The nodes searched.
    nodes: u64,
    /// Nodes a second. Not with --no-timing.
    #[serde(skip_serializing_if = "Option::is_none")]
    nps: Option<u64>,
    /// Thousandths of the table in use.
    hashfull: u32,
    /// Positions found in Syzygy tables, if any.
    #[serde(skip_serializing_if = "Option::is_none")]
    tbhits: Option<u64>,
    /// Milliseconds spent. Not with --no-timing.
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<u64>,
    /// The line of play, in UCI notation.
    #[serde(serialize_with = "spaced")]
    pv: Vec<MoveName>,
}

impl SearchLine {
    pub fn new(report: &Report, style: &Style) -> Self {
        let Cost { nodes, nps, time } = Cost::new(report.nodes, report.elapsed, style);
        Self {
            depth: report.depth,
            seldepth: report.selective_depth,
            multipv: report.rank,
            score: match report.score {
                Score::Mate(mate) => ScoreFields::Mate { mate },
                score => ScoreFields::Centipawns { cp: score.value() },
            },
            lowerbound: None,
            upperbound: None,
            wdl: wdl(report.wdl(), style),
            nodes,
            nps,
            hashfull: report.hashfull,
            tbhits: Some(report.tbhits).filter(|&hits| hits > 0),
            time,
            pv: MoveName::in_uci(&report.line, style),
        }
    }
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum ScoreFields {
    Centipawns {
        /// Centipawns, up to 10000 either way. A table win is 20000 less the plies to the table.
        cp: i32,
    },
    Mate {
        /// Moves to mate: negative or 0 if the side to move is mated.
        mate: i32,
    },
}

pub(super) fn wdl(chances: Chances, style: &Style) -> Option<Vec<u32>> {
    style.wdl.then(|| vec![chances.wins(), chances.draws(), chances.losses()])
}

/// An event of the search that runs on `budget`.
pub struct Update<'a> {
    pub event: Event<'a>,
    pub budget: &'a Budget<'a>,
}

impl Reply for Update<'_> {
    fn write(&self, out: &mut Printer) {
        let style = &out.style;
        let line = match self.event {
            Event::Line(report) => Line::Search(SearchLine::new(report, style)),
            Event::LowerBound(report) => {
                Line::Search(SearchLine { lowerbound: Some(true), ..SearchLine::new(report, style) })
            }
            Event::UpperBound(report) => {
                Line::Search(SearchLine { upperbound: Some(true), ..SearchLine::new(report, style) })
            }
            Event::RootMove { depth, mv, number } => {
                let mut line = ProgressLine::default();
                line.depth = Some(depth);
                line.currmove = Some(MoveName(style.spell_uci(mv)));
                line.currmovenumber = Some(number);
                line.cost = Cost::new(self.budget.nodes(), self.budget.elapsed(), style);
                Line::Progress(line)
            }
        };
        out.line(line);
    }
}

/// The note that a mate is proved shortest.
pub struct ShortestMate(pub Score);

impl Reply for ShortestMate {
    fn write(&self, out: &mut Printer) {
        if let Score::Mate(moves) = self.0 {
            let mate = if moves > 0 { "mate" } else { "mated" };
            out.note(format_args!("{mate} in {} is proved shortest", moves.abs()));
        }
    }
}

/// What `bench` has measured.
pub struct Bench {
    pub positions: usize,
    pub depth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
}

/// Ends bench.
#[derive(Serialize, JsonSchema)]
pub struct BenchDone {
    #[schemars(extend("const" = "done"))]
    result: &'static str,
    /// The positions searched.
    positions: usize,
    /// The depth in plies.
    depth: u32,
    #[serde(flatten)]
    cost: Cost,
}

impl Reply for Bench {
    fn write(&self, out: &mut Printer) {
        let Self { positions, depth, nodes, elapsed } = *self;
        let cost = Cost::new(nodes, elapsed, &out.style);
        // Testing frameworks look for this line, with each number before its name.
        if !out.style.json {
            let rate = cost.nps.map(|rate| format!(" {rate} nps")).unwrap_or_default();
            out.plain_line(&format_args!("{nodes} nodes{rate}"));
        }
        out.line(Line::Bench(BenchDone { result: "done", positions, depth, cost }));
    }
}
