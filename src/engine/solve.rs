//! `solve`.

use super::session::Session;
use crate::budget::Limits;
use crate::checkmate::Problem;
use crate::protocol::solve_reply::SolveAnswer;
use crate::protocol::{Code, Refusal, SolveCommand};

impl Session<'_> {
    pub(super) fn solve(&mut self, command: &SolveCommand) -> Result<(), Refusal> {
        let &SolveCommand { stipulation, first, tree, limits, position } = command;
        let position = match position {
            Some(text) => *self.read_position(text)?.position(),
            None => *self.game()?.position(),
        };
        let problem = Problem { position, stipulation, first, tree, chess960: self.out.style.chess960 };
        let answer = self.solve_problem(&problem, limits)?;
        self.out.send(&answer);
        Ok(())
    }

    /// Runs one problem as a job of its own.
    pub(super) fn solve_problem(&mut self, problem: &Problem, limits: Limits) -> Result<SolveAnswer, Refusal> {
        let (stipulation, threads) = (problem.stipulation, self.options.threads());
        let mut table = self.tables.take_proofs(self.options.hash_bytes())?;
        let answer = self.job(limits, self.stop_signal(), |_, budget| {
            let findings = problem.solve(&mut table, threads, budget);
            findings.map(|findings| SolveAnswer {
                stipulation,
                findings,
                nodes: budget.nodes(),
                elapsed: budget.elapsed(),
            })
        });
        self.tables.keep_proofs(table);
        answer.map_err(|cause| Code::Limit.because(format!("{stipulation} has solutions, but {cause}")))
    }
}
