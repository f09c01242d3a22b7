//! The reply to each record of `solve puzzles`.

use crate::board::{Game, Move, Ply};
use crate::checkmate::PuzzleVerdict;
use crate::protocol::Line;

/// What was found of one puzzle.
pub struct PuzzleAnswer {
    pub solution: Game,
    pub verdict: PuzzleVerdict,
}

impl PuzzleAnswer {
    /// Adds the result and its fields to `line`.
    pub fn fields<'p, 'a>(&self, line: Line<'p, 'a>) -> Line<'p, 'a> {
        let length = self.solution.plies().len().div_ceil(2) as u64;
        match self.verdict {
            PuzzleVerdict::Skipped => line.result("skipped"),
            PuzzleVerdict::Sound => line.result("sound").number("mate", length),
            PuzzleVerdict::Unknown => line.result("unknown").number("mate", length),
            PuzzleVerdict::Wrong { ply } => self.fault(line.result("wrong").number("mate", length), ply, None),
            PuzzleVerdict::Cooked { ply, cook } => {
                self.fault(line.result("cooked").number("mate", length), ply, Some(cook))
            }
        }
    }

    fn fault<'p, 'a>(&self, mut line: Line<'p, 'a>, ply: usize, cook: Option<Move>) -> Line<'p, 'a> {
        let Some(Ply { position, mv: played, .. }) = self.solution.plies().nth(ply) else { return line };
        // The row's first move comes before the solution.
        line = line.number("ply", ply as u64 + 1);
        for (name, mv) in [("played", played), ("cook", cook)] {
            if let Some(text) = mv.map(|mv| line.spell(&position, mv)) {
                line = line.string(name, text);
            }
        }
        line
    }
}
