//! The reply to `solve`, and the solver's errors in words.

mod tree;

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use super::process::write_cost;
use super::record::RecordLine;
use super::value::{BigCount, LazyList, MoveName};
use crate::board::{Game, Position};
use crate::checkmate::{Problem, Solution, SolveError, Stipulation};
use crate::notation::records::{Exercise, Record};
use crate::protocol::printer::text::json_only;
use crate::protocol::{Code, Line, Printer, Refusal, Reply, Style};
use tree::{ProofMove, WholeSolution};

/// What is proved of a problem.
#[derive(Serialize, JsonSchema)]
pub struct SolveFields<'a> {
    /// Whether it has a solution; unknown if the search was cut short.
    #[schemars(extend("enum" = ["solved", "none", "unknown"]))]
    result: &'static str,
    /// The task, such as #2.
    stipulation: String,
    /// The moves of the shortest solution, if that is known. Whole, unless the stipulation has a half move.
    #[schemars(extend("multipleOf" = 0.5))]
    shortest: Option<serde_json::Number>,
    /// The keys, or the lines of help and series play.
    solutions: BigCount,
    /// The first moves that work.
    keys: Vec<MoveName>,
    /// With tree: the keys and all that follows them. Empty if there is no proof to show.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "json_only")]
    tree: Option<LazyList<'a, ProofMove<'a>>>,
    /// With full: the whole solution, or null if the result is unknown.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "json_only")]
    solution: Option<Option<WholeSolution<'a>>>,
}

/// Why a search that was not stopped claims nothing.
pub fn failure(error: SolveError) -> String {
    match error {
        SolveError::BrokenProof(position) => format!(
            "unknown: internal error: {error} (at {position}); two positions may share a hash, so try another Hash size"
        ),
        _ => format!("unknown: {error}"),
    }
}

/// What was proved of one problem, and what that cost.
pub struct SolveAnswer {
    pub(super) problem: Problem,
    /// An error here is an internal failure, which the reply names.
    pub(super) result: Result<Solution, SolveError>,
    nodes: u64,
    elapsed: Duration,
}

impl SolveAnswer {
    /// The reply for the solver's `result`, or a refusal if that is past a limit.
    pub fn new(
        problem: &Problem,
        result: Result<Solution, SolveError>,
        nodes: u64,
        elapsed: Duration,
    ) -> Result<Self, Refusal> {
        let stipulation = problem.stipulation();
        let cause = match result {
            Err(SolveError::TooManyLines) => {
                "its lines are too many to count in 128 bits; allow fewer moves, or add first".to_owned()
            }
            Err(SolveError::OutOfMemory(error)) => return Err(error.into()),
            // Set play and tries can be too many where there is no solution.
            Err(SolveError::TreeTooLarge { limit }) if problem.wants_full() => {
                let advice = "allow fewer moves, add first, or leave out full";
                let cause = format!("the whole solution of {stipulation} is past the limit of {limit} moves; {advice}");
                return Err(Code::Limit.because(cause));
            }
            Err(SolveError::TreeTooLarge { limit }) => {
                format!("its tree is past the limit of {limit} moves; allow fewer moves, add first, or leave out tree")
            }
            _ => return Ok(Self { problem: problem.clone(), result, nodes, elapsed }),
        };
        Err(Code::Limit.because(format!("{stipulation} has solutions, but {cause}")))
    }

    /// Writes what comes before the closing line: the proof and the whole solution, or why they failed.
    pub fn proof(&self, out: &mut Printer) {
        let solution = match &self.result {
            Ok(solution) => solution,
            &Err(error) => return out.note(failure(error)),
        };
        if let Some(tree) = solution.tree() {
            let pgn = if out.style.chess960 { tree.to_chess960_pgn() } else { tree.to_pgn() };
            pgn.lines().for_each(|line| out.picture(line));
        }
        if let Some(full) = solution.full() {
            out.pictures(full);
        }
    }

    /// The fewest moves that suffice, written as in the stipulation: `2`, or `2.5` where that has a half move.
    pub(super) fn shortest(&self) -> Option<String> {
        let moves = self.result.as_ref().ok()?.shortest()?;
        let half = self.problem.stipulation().has_half_move();
        Some(if half { format!("{}.5", moves.saturating_sub(1)) } else { moves.to_string() })
    }

    pub(super) fn verdict(&self) -> &'static str {
        match self.result.as_ref().ok().filter(|solution| solution.is_complete()) {
            None => "unknown",
            // A side that is mated already has a length, and no key.
            Some(solution) if solution.count() == 0 && solution.shortest().is_none() => "none",
            Some(_) => "solved",
        }
    }

    pub fn exercise<'a>(&'a self, record: &'a Record) -> Exercise<'a> {
        Exercise::of_problem(record, &self.problem, self.result.as_ref().ok())
    }

    pub fn is_complete(&self) -> bool {
        self.result.as_ref().is_ok_and(Solution::is_complete)
    }

    /// The stipulation, the result and the number of solutions, for a note.
    pub fn summary(&self) -> String {
        let solutions = self.result.as_ref().map_or(0, Solution::count);
        format!("{} {} solutions {solutions}", self.problem.stipulation(), self.verdict())
    }

    /// Writes it as the answer to a record of a file.
    pub fn write_record(&self, record: &Record, out: &mut Printer) {
        self.proof(out);
        let style = out.style;
        out.long_line(Line::SolveRecord(RecordLine::new(record, self.problem.position(), self.fields(&style))));
    }

    fn fields<'a>(&'a self, style: &'a Style) -> SolveFields<'a> {
        let problem = &self.problem;
        let solution = self.result.as_ref().ok();
        let full = solution.and_then(Solution::full);
        SolveFields {
            result: self.verdict(),
            stipulation: problem.stipulation().to_string(),
            shortest: self.shortest().and_then(|number| number.parse().ok()),
            solutions: BigCount(solution.map_or(0, Solution::count).to_string()),
            keys: MoveName::sorted(problem.position(), solution.into_iter().flat_map(Solution::keys).copied(), style),
            tree: problem.wants_tree().then(|| tree::proof(solution.and_then(Solution::tree), style)),
            solution: problem.wants_full().then(|| full.map(|full| tree::whole_solution(full, style))),
        }
    }
}

impl Reply for SolveAnswer {
    fn write(&self, out: &mut Printer) {
        write_cost(out, self.nodes, self.elapsed);
        self.proof(out);
        let style = out.style;
        out.long_line(Line::Solve(self.fields(&style)));
    }
}

/// The note for help play whose FEN has the unusual side to move.
pub fn unusual_starter(game: &Game, stipulation: Stipulation) -> Option<String> {
    let side = game.position().side();
    let usual = stipulation.starter();
    let is_diagram = game.plies().len() == 0 && *game.position() != Position::START;
    (stipulation.is_help() && is_diagram && side != usual).then(|| {
        let advice = format!("write {} in the FEN if {usual} is to start, as is usual", usual.pick('w', 'b'));
        format!("{side} is to move, so {side} starts this {stipulation}; {advice}")
    })
}
