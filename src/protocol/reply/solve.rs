//! The reply to `solve`, and the solver's errors in words.

use std::time::Duration;

use crate::board::{Portable, Position};
use crate::checkmate::{Node, Problem, Solution, SolveError, Tree};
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
            Err(SolveError::TreeTooLarge { limit }) => {
                format!("its tree is past the limit of {limit} moves; allow fewer moves, add first, or leave out tree")
            }
            _ => return Ok(Self { problem: problem.clone(), result, nodes, elapsed }),
        };
        Err(Code::Limit.because(format!("{stipulation} has solutions, but {cause}")))
    }

    /// Writes what comes before the closing line: the proof, or why it failed.
    pub fn proof(&self, out: &mut Printer) {
        match self.result.as_ref().map(Solution::tree) {
            Ok(Some(tree)) => {
                let pgn = if out.style.chess960 { tree.to_chess960_pgn() } else { tree.to_pgn() };
                pgn.lines().for_each(|line| out.picture(line));
            }
            Ok(None) => {}
            Err(&error) => out.note(failure(error)),
        }
    }

    pub(super) fn verdict(&self) -> &'static str {
        match self.result.as_ref().ok().filter(|solution| solution.is_complete()) {
            None => "unknown",
            // A side that is mated already has a length, and no key.
            Some(solution) if solution.count() == 0 && solution.shortest().is_none() => "none",
            Some(_) => "solved",
        }
    }

    /// Ends `line` with the result and its fields.
    pub fn fields(&self, line: Line) {
        let solution = self.result.as_ref().ok();
        let line = line
            .result(self.verdict())
            .string("stipulation", self.problem.stipulation())
            .optional("shortest", solution.and_then(Solution::shortest).map(u64::from))
            // The lines of a helpmate may pass 2^53, and a field keeps one type.
            .string("solutions", solution.map_or(0, Solution::count))
            .moves("keys", self.problem.position(), solution.into_iter().flat_map(Solution::keys).copied());
        if !self.problem.wants_tree() {
            return line.end();
        }
        let line = line.json_only(|line| match solution.and_then(Solution::tree) {
            Some(tree) => tree_field(line, tree),
            None => line.empty_list("tree"),
        });
        line.end();
    }
}

/// A move of a tree that is still to be written.
struct Branch<'t> {
    name: String,
    node: Node<'t>,
}

/// The moves from one position that are still to be written, the next one last.
struct Level<'t> {
    position: Position,
    branches: Vec<Branch<'t>>,
}

impl<'t> Level<'t> {
    fn new(line: &Line, position: Position, nodes: impl Iterator<Item = Node<'t>>) -> Self {
        let mut branches: Vec<_> = nodes.map(|node| Branch { name: line.spell(&position, node.mv()), node }).collect();
        branches.sort_unstable_by(|one, other| other.name.cmp(&one.name));
        Self { position, branches }
    }
}

/// Writes each move once, from a stack of its own, so that no depth is too great.
fn tree_field<'p, 'a>(mut line: Line<'p, 'a>, tree: &Tree) -> Line<'p, 'a> {
    let mut levels = vec![Level::new(&line, *tree.position(), tree.keys())];
    let mut separator = "";
    line = line.literal(&[",\"tree\":["]);
    while let Some(level) = levels.last_mut() {
        if let Some(Branch { name, node }) = level.branches.pop() {
            line = line.literal(&[separator, "{\"move\":\"", &name, "\",\"replies\":["]);
            let position = level.position.play(Portable, node.mv());
            levels.push(Level::new(&line, position, node.replies()));
            separator = "";
        } else {
            levels.pop();
            line = line.literal(&[if levels.is_empty() { "]" } else { "]}" }]);
            separator = ",";
        }
    }
    line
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
