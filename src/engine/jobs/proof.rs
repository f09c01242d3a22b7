//! `prove` and `verify`.

use super::files::{paths, unreadable};
use crate::board::Color;
use crate::checkmate::{Proof, SolveError};
use crate::engine::session::Session;
use crate::proof::{VerifyError, verify};
use crate::protocol::reply::proof::{ProveDone, VerifyDone};
use crate::protocol::reply::solve::failure;
use crate::protocol::{Code, FileCommand, Line, ProveCommand, Refusal};

impl Session<'_> {
    pub(in crate::engine) fn prove(&mut self, command: &ProveCommand) -> Result<(), Refusal> {
        let game = self.problem_game(command.position, Color::White)?;
        let mut solver = self.tables.take_solver()?;
        // Which proof is found depends on a race between the threads.
        let result = self.job_on(self.options.threads(), command.limits, self.stop_signal(), |_, budget| {
            solver.make_proof(game.position(), command.moves, budget)
        });
        self.tables.keep_solver(solver);
        let done = match result {
            Ok(Some(proof)) => self.send_proof(&proof),
            Ok(None) => ProveDone::Unknown,
            Err(SolveError::OutOfMemory(error)) => return Err(error.into()),
            Err(error @ SolveError::ProofTooLarge { .. }) => {
                return Err(Code::Limit.because(format!("{error}; allow fewer moves")));
            }
            Err(error @ SolveError::NoMateFound { .. }) => {
                return Err(Code::Limit.because(format!("{error}; give nodes or movetime to look for longer")));
            }
            Err(error) => {
                self.out.note(failure(error));
                ProveDone::Unknown
            }
        };
        self.out.line(Line::Prove(done));
        Ok(())
    }

    fn send_proof(&mut self, proof: &Proof) -> ProveDone {
        self.out.on_output(|out| {
            if out.style.chess960 { out.pictures(format_args!("{proof:#}")) } else { out.pictures(proof) }
        });
        ProveDone::of(proof)
    }

    pub(in crate::engine) fn verify(&mut self, command: &FileCommand) -> Result<(), Refusal> {
        let [path] = &paths::resolve(command.file, &self.engine.path_arguments)[..] else {
            return Err(Code::Syntax.because("verify takes one file"));
        };
        let result = self.job(command.limits, self.stop_signal(), |session, budget| {
            session.open(path).map_err(VerifyError::Io).and_then(|source| verify(source, budget))
        });
        let done = match result {
            Ok(proof) => VerifyDone::of(&proof),
            Err(error @ VerifyError::Invalid { line, .. }) => {
                self.out.note(error);
                self.fail();
                VerifyDone::Invalid { line }
            }
            Err(VerifyError::Io(error)) => return Err(unreadable(path, format_args!("cannot be read: {error}"))),
            Err(VerifyError::OutOfMemory(error)) => return Err(error.into()),
            Err(VerifyError::Stopped(_)) => {
                return Err(Code::Limit.because("verify was stopped before it had a verdict"));
            }
        };
        self.out.line(Line::Verify(done));
        Ok(())
    }
}
