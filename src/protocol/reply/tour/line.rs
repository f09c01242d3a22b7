//! The lines that end a `tour` command.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use super::starts::StartsFields;
use crate::protocol::printer::text::{json_only, spaced};
use crate::protocol::reply::value::{BigCount, LazyList, SquareName};
use crate::protocol::{Line, Printer};
use crate::tour::{Effort, Grid};

/// Ends a tour command.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "result", rename_all = "lowercase")]
pub enum TourLine<'a> {
    /// A tour.
    Found(TourFields<'a>),
    /// A longest path, where there is no tour.
    Partial(TourFields<'a>),
    /// The path along which the method greedy ran out of moves.
    Stuck(TourFields<'a>),
    /// Ends tour with from all.
    Starts(StartsFields),
    /// The longest path found in time.
    #[serde(rename = "unknown")]
    BestSoFar(TourFields<'a>),
    /// The route of tour shortest.
    Shortest {
        board: Board,
        /// The fewest moves.
        moves: u64,
        #[serde(flatten)]
        path: PathFields<'a>,
    },
    /// The command was stopped with no answer.
    #[schemars(extend("dependentSchemas" = {"length": false, "from": false}))]
    Unknown {
        board: Board,
        #[serde(flatten)]
        effort: EffortFields,
    },
    /// It is proved that there is no such tour or route.
    Impossible {
        board: Board,
        /// The kind of proof.
        #[schemars(extend("examples" = [
            "colour", "disconnected", "inner-lines", "schwenk", "ends", "dead-end", "forced", "cut", "matching",
            "exhausted", "symmetry"
        ]))]
        reason: &'static str,
        #[serde(flatten)]
        effort: EffortFields,
    },
    /// Ends tour count.
    #[schemars(extend("dependentRequired" = {"part": ["of"], "of": ["part"]}))]
    Count {
        board: Board,
        /// Which tours were counted.
        #[schemars(extend("enum" = ["open", "closed"]))]
        kind: &'static str,
        /// Their number.
        count: BigCount,
        /// The K of part K of N, if only that share was counted.
        #[serde(skip_serializing_if = "Option::is_none")]
        part: Option<u64>,
        /// Its N.
        #[serde(skip_serializing_if = "Option::is_none")]
        of: Option<u64>,
    },
    /// Ends tour all.
    Listed {
        board: Board,
        /// The tours written.
        count: u64,
    },
    /// Ends tour verify for a sound tour.
    Valid {
        board: Board,
        /// The squares of the tour.
        length: u64,
        /// Whether the last square is one move from the first.
        closed: bool,
        /// 4 if a quarter turn maps the tour onto itself, else 2 if a half turn does.
        #[serde(serialize_with = "json_only")]
        #[schemars(extend("enum" = [2, 4, null]))]
        symmetric: Option<u64>,
        /// Whether the step numbers of every row have the same sum.
        #[serde(serialize_with = "json_only")]
        magic_rows: bool,
        /// Whether those of every column have.
        #[serde(serialize_with = "json_only")]
        magic_columns: bool,
    },
    /// Ends tour verify at the first fault.
    Invalid {
        board: Board,
        /// The step at fault, from 1.
        step: u64,
        /// The kind of fault.
        #[schemars(extend("examples" = [
            "off-board", "hole", "repeated", "not-a-move", "incomplete", "missing", "duplicate", "wrong-start",
            "wrong-end", "not-closed", "not-symmetric"
        ]))]
        reason: &'static str,
    },
}

/// The board, such as 8x8.
#[derive(Serialize, JsonSchema)]
pub struct Board(String);

impl From<&Grid> for Board {
    fn from(grid: &Grid) -> Self {
        Self(grid.to_string())
    }
}

#[derive(Serialize, JsonSchema)]
pub struct TourFields<'a> {
    pub(super) board: Board,
    /// The squares of the path.
    pub(super) length: u64,
    /// Whether the last square is one move from the first.
    pub(super) closed: bool,
    /// The first square.
    pub(super) from: SquareName,
    /// The last square.
    pub(super) to: SquareName,
    #[serde(flatten)]
    pub(super) effort: EffortFields,
    #[serde(flatten)]
    pub(super) path: PathFields<'a>,
}

#[derive(Serialize, JsonSchema, Default, Clone, Copy)]
pub struct EffortFields {
    /// With effort: how often the piece was put on a square, the start included.
    #[serde(skip_serializing_if = "Option::is_none")]
    placed: Option<u64>,
    /// With effort: how often it was taken off one again.
    #[serde(skip_serializing_if = "Option::is_none")]
    backtracks: Option<u64>,
}

impl From<&Effort> for EffortFields {
    fn from(effort: &Effort) -> Self {
        Self { placed: Some(effort.placed), backtracks: Some(effort.backtracks) }
    }
}

// Squares and letters may be too many to hold, so `stream` appends them to the line, with `cut`.
#[derive(Serialize, JsonSchema, Default)]
pub struct PathFields<'a> {
    /// With format squares or cells: the path.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "spaced")]
    pub(super) squares: Option<Vec<SquareName>>,
    /// With format letters: the path, as one letter for each move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) letters: Option<String>,
    /// With format grid or matrix: rows of step numbers from the top, null where there is none.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "json_only")]
    pub(super) grid: Option<StepNumbers<'a>>,
    /// Present if stop cut squares or letters short.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(extend("const" = true))]
    pub(super) cut: Option<bool>,
}

pub type StepNumbers<'a> = LazyList<'a, LazyList<'a, Option<std::num::NonZeroU32>>>;

/// What a tour command has cost. Not with --no-timing.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("dependentSchemas" = {"nps": false, "score": false, "pv": false}))]
pub struct TourCost {
    /// Milliseconds spent.
    time: u64,
    /// The nodes searched.
    nodes: u64,
}

pub(super) fn write_cost(out: &mut Printer, nodes: u64, elapsed: Duration) {
    if out.style.timing {
        out.line(Line::TourCost(TourCost { time: elapsed.as_millis() as u64, nodes }));
    }
}

/// Ends a command that has no answer.
pub(super) fn write_unknown(out: &mut Printer, grid: &Grid) {
    out.line(Line::Tour(TourLine::Unknown { board: grid.into(), effort: EffortFields::default() }));
}
