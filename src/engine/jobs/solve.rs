//! `solve`.

use super::go::search_moves;
use crate::board::Position;
use crate::budget::Budget;
use crate::checkmate::{Problem, Solver, Stipulation};
use crate::engine::session::Session;
use crate::protocol::reply::solve::SolveAnswer;
use crate::protocol::{Refusal, SolveCommand};

/// The problem that `command` sets in `position`.
pub(super) fn problem(
    command: &SolveCommand,
    position: Position,
    stipulation: Stipulation,
) -> Result<Problem, Refusal> {
    let stipulation = stipulation.with_exact(stipulation.exact || command.exact);
    let problem =
        Problem::new(position, stipulation).with_first(command.first).with_tree(command.tree).with_full(command.full);
    let moves = search_moves(&position, &command.search_moves).collect::<Result<Vec<_>, _>>()?;
    Ok(if moves.is_empty() { problem } else { problem.with_root_moves(moves) })
}

/// Solves `problem`, and makes the reply.
pub(super) fn answer(solver: &mut Solver, problem: &Problem, budget: &Budget) -> Result<SolveAnswer, Refusal> {
    let result = solver.solve(problem, budget);
    SolveAnswer::new(problem, result, budget.nodes(), budget.elapsed())
}

impl Session<'_> {
    pub(in crate::engine) fn solve(&mut self, command: &SolveCommand) -> Result<(), Refusal> {
        let &SolveCommand { limits, position, .. } = command;
        if let Some(path) = command.file {
            return match command.format {
                Some(format) => self.export_solutions(path, command, format),
                None => self.solve_file(path, command),
            };
        }
        let stipulation = command.required_stipulation()?;
        let position = *self.given_or_current(position)?.position();
        let problem = problem(command, position, stipulation)?;
        let mut solver = self.tables.take_solver(self.options.hash_bytes(), &self.endgames)?;
        let answer = self.job(limits, self.stop_signal(), |_, budget| answer(&mut solver, &problem, budget));
        self.tables.keep_solver(solver);
        self.out.send(&answer?);
        Ok(())
    }
}
