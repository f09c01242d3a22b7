//! `solve`.

use super::session::Session;
use crate::checkmate::Problem;
use crate::protocol::reply::solve::SolveAnswer;
use crate::protocol::{Refusal, SolveCommand};

impl Session<'_> {
    pub(super) fn solve(&mut self, command: &SolveCommand) -> Result<(), Refusal> {
        let &SolveCommand { first, tree, limits, position, .. } = command;
        if let Some(path) = command.file {
            return self.solve_file(path, command);
        }
        let stipulation = command.required_stipulation()?;
        let position = match position {
            Some(text) => *self.read_position(text)?.position(),
            None => *self.game()?.position(),
        };
        let problem = Problem { position, stipulation, first, tree, chess960: self.out.style.chess960 };
        let (mut table, threads) = (self.tables.take_proofs(self.options.hash_bytes())?, self.options.threads());
        let answer =
            self.job(limits, self.stop_signal(), |_, budget| SolveAnswer::of(&problem, &mut table, threads, budget));
        self.tables.keep_proofs(table);
        self.out.send(&answer?);
        Ok(())
    }
}
