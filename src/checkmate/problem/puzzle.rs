//! Checking the solution of a mate puzzle.

use super::request::Problem;
use super::solution::Solution;
use super::stipulation::Stipulation;
use crate::board::{Game, Move, Ply, Portable};
use crate::checkmate::error::{SolveError, Unfinished};
use crate::checkmate::forced::MAX_MOVES;

/// What [`Solver::check_puzzle`](crate::mate::Solver::check_puzzle) finds. A `ply` counts the moves of the solution
/// before the one at fault. Of several faults of one kind, the last is named.
///
/// ```
/// use destrier::mate::{PuzzleVerdict, Solver};
///
/// let mut solution = destrier::Game::new("6k1/8/8/8/8/8/R7/1R2K3 w".parse()?);
/// for mv in ["Ra7", "Kh8", "Rb8#"] {
///     solution.play_text(mv)?;
/// }
/// let verdict = Solver::new(1 << 20)?.check_puzzle(&solution, &destrier::Budget::unlimited())?;
/// assert!(matches!(verdict, PuzzleVerdict::Cooked { ply: 0, cook, .. } if cook.to_string() == "b1b7"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PuzzleVerdict {
    /// The solution is a forced mate, the shortest, and before the last move no other is as good.
    Sound,
    /// The solution is a forced mate, but another move mates as fast or faster.
    #[non_exhaustive]
    Cooked {
        /// Where the other move can be played.
        ply: usize,
        /// The other move.
        cook: Move,
    },
    /// A move of the solution does not force mate in the moves that are left.
    #[non_exhaustive]
    Wrong {
        /// Where that move is played.
        ply: usize,
    },
    /// The solution does not end in mate.
    Skipped,
    /// The budget ended first.
    Unknown,
}

/// Checks `solution`, with `solve` to answer each question about it.
pub fn check_puzzle(
    solution: &Game,
    solve: impl FnMut(&Problem) -> Result<Solution, SolveError>,
) -> Result<PuzzleVerdict, SolveError> {
    let plies: Vec<_> = solution.plies().collect();
    if plies.is_empty() || !solution.position().is_checkmate(Portable) {
        return Ok(PuzzleVerdict::Skipped);
    }
    if let Some(ply) = plies.iter().rposition(|ply| ply.mv.is_none()) {
        return Ok(PuzzleVerdict::Wrong { ply });
    }
    // The side that should win is mated.
    if plies.len() % 2 == 0 {
        return Ok(PuzzleVerdict::Wrong { ply: plies.len() - 2 });
    }
    match find_fault(&plies, solve) {
        Ok(verdict) => Ok(verdict),
        Err(Unfinished::Stopped) => Ok(PuzzleVerdict::Unknown),
        Err(Unfinished::Failed(error)) => Err(error),
    }
}

/// Works back from the mate, since the short searches are the cheap ones. A mate that is not the shortest needs no
/// test of its own: the solution must leave the shorter one somewhere, and there it is cooked.
fn find_fault(
    plies: &[Ply],
    mut solve: impl FnMut(&Problem) -> Result<Solution, SolveError>,
) -> Result<PuzzleVerdict, Unfinished> {
    let mut key_among = |ply: usize, moves: Vec<Move>| {
        if moves.is_empty() {
            return Ok(None);
        }
        let left = u32::try_from((plies.len() - ply).div_ceil(2)).unwrap_or(u32::MAX);
        let stipulation = Stipulation::mate(left).map_err(|_| SolveError::LengthOutOfRange { limit: MAX_MOVES })?;
        let found = solve(&Problem::new(plies[ply].position, stipulation).with_first(true).with_root_moves(moves))?;
        match found.keys().first() {
            None if !found.is_complete() => Err(Unfinished::Stopped),
            key => Ok(key.copied()),
        }
    };
    let before_the_last = (0..plies.len() - 1).step_by(2).rev();
    for ply in before_the_last.clone() {
        if key_among(ply, plies[ply].mv.into_iter().collect())?.is_none() {
            return Ok(PuzzleVerdict::Wrong { ply });
        }
    }
    for ply in before_the_last {
        let others = plies[ply].position.legal_moves().filter(|&mv| Some(mv) != plies[ply].mv);
        if let Some(cook) = key_among(ply, others.collect())? {
            return Ok(PuzzleVerdict::Cooked { ply, cook });
        }
    }
    Ok(PuzzleVerdict::Sound)
}
