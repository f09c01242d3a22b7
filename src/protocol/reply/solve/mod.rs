//! The reply to `solve`, and the solver's errors in words.

mod json;

use std::time::Duration;

use json::{solution_field, tree_field};

use crate::checkmate::{Problem, Solution, SolveError};
use crate::protocol::{Code, Line, Printer, Refusal, Reply};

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

    pub fn is_complete(&self) -> bool {
        self.result.as_ref().is_ok_and(Solution::is_complete)
    }

    /// The stipulation, the result and the number of solutions, for a note.
    pub fn summary(&self) -> String {
        let solutions = self.result.as_ref().map_or(0, Solution::count);
        format!("{} {} solutions {solutions}", self.problem.stipulation(), self.verdict())
    }

    /// Ends `line` with the result and its fields.
    pub fn fields(&self, line: Line) {
        let solution = self.result.as_ref().ok();
        let mut line = line.result(self.verdict()).string("stipulation", self.problem.stipulation());
        line.name("shortest");
        line = match self.shortest() {
            Some(number) => line.literal(&[&number]),
            None => line.optional_value(None),
        };
        // The lines of a helpmate may pass 2^53, and a field keeps one type.
        line = line.string("solutions", solution.map_or(0, Solution::count));
        line = line.moves("keys", self.problem.position(), solution.into_iter().flat_map(Solution::keys).copied());
        if self.problem.wants_tree() {
            line = line.json_only(|line| tree_field(line, solution.and_then(Solution::tree)));
        }
        if self.problem.wants_full() {
            line = line.json_only(|line| solution_field(line, solution.and_then(Solution::full)));
        }
        line.end();
    }
}

impl Reply for SolveAnswer {
    fn write(&self, out: &mut Printer) {
        if out.style.timing {
            out.line("info").effort(self.nodes, self.elapsed).end();
        }
        self.proof(out);
        self.fields(out.line("solve"));
    }
}
