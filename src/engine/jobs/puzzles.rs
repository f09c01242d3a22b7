//! `solve puzzles`.

use crate::budget::Budget;
use crate::checkmate::{PuzzleVerdict, SolveError, Solver};
use crate::notation::records::Record;
use crate::protocol::reply::puzzle::PuzzleAnswer;
use crate::protocol::reply::solve::failure;
use crate::protocol::{Code, Printer, Refusal};

/// Checks the puzzle in `record`.
pub(super) fn answer(
    solver: &mut Solver,
    record: &Record,
    budget: &Budget,
    out: &mut Printer,
) -> Result<PuzzleAnswer, Refusal> {
    let solution = record.puzzle()?;
    let verdict = match solver.check_puzzle(&solution, budget) {
        Ok(verdict) => verdict,
        Err(error @ SolveError::LengthOutOfRange { .. }) => return Err(Code::Limit.because(error.to_string())),
        Err(error) => {
            out.note(failure(error));
            PuzzleVerdict::Unknown
        }
    };
    Ok(PuzzleAnswer { solution, verdict })
}
