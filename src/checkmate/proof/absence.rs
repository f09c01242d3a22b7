//! The proof that there is no mate, made breadth first.
//!
//! A position is then first met with the most moves left, and that line serves wherever it is met again. And a proof
//! that would be too large is found out while its last lines are listed, before any of them is searched.

use super::{Claim, Lines, Proof, ProofLine};
use crate::board::{Move, Portable, Position};
use crate::checkmate::error::{SolveError, Unfinished};
use crate::checkmate::forced::{Oracle, Outcome};

/// The proof that `root` has no mate in `moves`.
pub fn build(root: &Position, moves: u8, mut lines: Lines, oracle: &mut dyn Oracle) -> Result<Proof, Unfinished> {
    add_attacks(root, moves, &mut lines)?;
    let mut place = 0;
    while let Some(&ProofLine { position, moves, .. }) = lines.list.get(place) {
        let defence = smallest_defence(&position, moves as u8, &lines, oracle)?;
        lines.list[place].mv = defence;
        add_attacks(&position.play(Portable, defence), moves as u8, &mut lines)?;
        place += 1;
    }
    Ok(Proof { claim: Claim::NoMate(moves.into()), position: *root, lines: lines.list })
}

/// The positions after the attacks in `position` that have no line yet.
fn new_positions(position: &Position, lines: &Lines) -> impl Iterator<Item = Position> {
    position.legal_moves().map(|attack| position.play(Portable, attack)).filter(|next| lines.place(next).is_none())
}

/// Gives each attack that needs an answer a line, whose move is still to be found.
fn add_attacks(position: &Position, moves: u8, lines: &mut Lines) -> Result<(), SolveError> {
    // A checker finds the defence to a mate in one by itself.
    if moves <= 2 {
        return Ok(());
    }
    for next in new_positions(position, lines).collect::<Vec<_>>() {
        if next.legal_moves().next().is_some() {
            lines.push(ProofLine { position: next, mv: Move::NONE, moves: u32::from(moves - 1) })?;
        }
    }
    Ok(())
}

/// Of the defences that leave no mate in `moves`, the one that adds the fewest lines. That is most often a check. In
/// the last lines, it is the one that leaves a checker the fewest attacks to try.
fn smallest_defence(
    position: &Position,
    moves: u8,
    lines: &Lines,
    oracle: &mut dyn Oracle,
) -> Result<Move, Unfinished> {
    let mut defences = position.move_list();
    defences.sort_by_cached_key(|&defence| {
        let next = position.play(Portable, defence);
        if moves > 2 {
            new_positions(&next, lines).count()
        } else {
            next.count_moves(Portable, next.threats()) as usize
        }
    });
    for defence in defences {
        if oracle.decide(&position.play(Portable, defence), moves)? == Outcome::Disproved {
            return Ok(defence);
        }
    }
    Err(SolveError::BrokenProof(*position).into())
}
