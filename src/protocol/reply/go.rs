//! The replies of `go`, but for the lines of a search for the best move.

use schemars::JsonSchema;
use serde::Serialize;

use super::search::{ScoreFields, wdl};
use super::value::{Cost, MoveName};
use crate::board::Move;
use crate::budget::Budget;
use crate::checkmate::MateVerdict;
use crate::play::Chances;
use crate::protocol::printer::text::{json_only, spaced};
use crate::protocol::{Line, Printer, Reply, Style};

/// The end of a `go`: the move to play, if there is one, and the reply to ponder on.
#[derive(Clone, Copy, Debug, Default)]
pub struct BestMove {
    pub best: Option<Move>,
    pub ponder: Option<Move>,
    /// What a `go mate` has proved.
    pub verdict: Option<MateVerdict>,
}

impl BestMove {
    /// The end of a `go`, or of a `go mate`, that could not be run.
    pub fn refused(mate: bool) -> Self {
        Self { verdict: mate.then_some(MateVerdict::Unknown), ..Self::default() }
    }

    pub fn of(line: &[Move]) -> Self {
        Self { best: line.first().copied(), ponder: line.get(1).copied(), verdict: None }
    }
}

/// Ends go.
#[derive(Serialize, JsonSchema)]
pub struct BestMoveLine {
    /// The move in UCI notation, or (none).
    result: String,
    /// The reply that is expected.
    #[serde(skip_serializing_if = "Option::is_none")]
    ponder: Option<MoveName>,
    /// After go mate: what is proved of the side to move.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "json_only")]
    #[schemars(extend("enum" = ["mate", "mated", "none", "unknown"]))]
    verdict: Option<&'static str>,
}

impl Reply for BestMove {
    fn write(&self, out: &mut Printer) {
        out.line(Line::BestMove(BestMoveLine {
            result: self.best.map_or("(none)".into(), |mv| out.style.spell_uci(mv)),
            ponder: self.ponder.map(|mv| MoveName(out.style.spell_uci(mv))),
            verdict: self.verdict.map(verdict_word),
        }));
    }
}

fn verdict_word(verdict: MateVerdict) -> &'static str {
    match verdict {
        MateVerdict::Mate => "mate",
        MateVerdict::Mated => "mated",
        MateVerdict::NoMate => "none",
        MateVerdict::Unknown => "unknown",
    }
}

/// The score of a position with no legal move.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("dependentSchemas" = {"nodes": false, "pv": false}))]
pub struct GameOver {
    /// No search was needed.
    #[schemars(extend("const" = 0))]
    depth: u32,
    /// The score for the side to move.
    score: ScoreFields,
}

impl GameOver {
    pub fn new(checkmate: bool) -> Self {
        Self {
            depth: 0,
            score: if checkmate { ScoreFields::Mate { mate: 0 } } else { ScoreFields::Centipawns { cp: 0 } },
        }
    }
}

/// A mate proved by go mate.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("dependentSchemas" = {"seldepth": false, "multipv": false}))]
pub struct MatingLine {
    /// The depth in plies.
    depth: usize,
    /// The score for the side to move.
    score: ScoreFields,
    /// Wins, draws and losses of the side to move in a thousand games. Only under `UCI_ShowWDL`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "spaced")]
    #[schemars(length(equal = 3))]
    wdl: Option<Vec<u32>>,
    #[serde(flatten)]
    cost: Cost,
    /// The line of play, in UCI notation.
    #[serde(serialize_with = "spaced")]
    pv: Vec<MoveName>,
}

impl MatingLine {
    /// For a `line` that runs to the mate.
    pub fn new(line: &[Move], budget: &Budget, style: &Style) -> Self {
        let plies = line.len() as i32;
        let mate = if plies % 2 == 1 { (plies + 1) / 2 } else { -plies / 2 };
        Self {
            depth: line.len(),
            score: ScoreFields::Mate { mate },
            wdl: wdl(Chances::of_mate(mate), style),
            cost: Cost::new(budget.nodes(), budget.elapsed(), style),
            pv: MoveName::in_uci(line, style),
        }
    }
}
