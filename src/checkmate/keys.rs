//! The keys of a problem (the first moves that solve it), as both forced play and help play report them.

use super::error::SolveError;
use crate::board::{Move, Position};

/// The first moves that solve a problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keys {
    /// `false` if the job was stopped, in which case there may be more.
    pub complete: bool,
    pub moves: Vec<Move>,
    /// The number of keys, or in help play of whole lines.
    pub solutions: u128,
    /// The fewest moves that suffice, if that is proved.
    pub shortest: Option<u32>,
}

/// The first moves to search: each of those `allowed` once, or else all that are legal.
pub fn root_moves(position: &Position, allowed: Option<&[Move]>) -> Result<Vec<Move>, SolveError> {
    let mut moves = position.move_list().to_vec();
    let Some(allowed) = allowed else { return Ok(moves) };
    if let Some(&mv) = allowed.iter().find(|mv| !moves.contains(mv)) {
        return Err(SolveError::IllegalRootMove(mv));
    }
    if allowed.is_empty() && !moves.is_empty() {
        return Err(SolveError::NoRootMoves);
    }
    moves.retain(|mv| allowed.contains(mv));
    Ok(moves)
}
