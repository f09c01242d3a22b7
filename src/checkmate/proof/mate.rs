//! The proof of a mate, read depth first out of the table.
//!
//! To keep it small, an attack that leads only into positions that are already proved is preferred to the search's own.
//! Failing that, of the attacks that are known to be as quick, the one with the fewest new defences is taken.

use super::{Claim, Lines, Proof, ProofLine};
use crate::board::{Move, Portable, Position};
use crate::checkmate::error::{SolveError, Unfinished};
use crate::checkmate::forced::{Oracle, Outcome};

/// The proof that `key` mates within `moves`.
pub fn build(
    root: &Position,
    key: Move,
    moves: u8,
    lines: Lines,
    oracle: &mut dyn Oracle,
) -> Result<Proof, Unfinished> {
    let mut builder = Builder { lines, oracle };
    let needed = match builder.proved_length(root, moves) {
        Some(needed) => needed,
        None => builder.add_attack(root, key, moves)?,
    };
    Ok(Proof { claim: Claim::Mate(needed.into()), position: *root, lines: builder.needed_lines(root) })
}

struct Builder<'a> {
    lines: Lines,
    oracle: &'a mut dyn Oracle,
}

/// The positions one move on.
fn children(position: &Position) -> Vec<Position> {
    position.legal_moves().map(|mv| position.play(Portable, mv)).collect()
}

impl Builder<'_> {
    /// The length of the mate, if a mate in one or a line so far shows one within `moves`.
    fn proved_length(&self, position: &Position, moves: u8) -> Option<u8> {
        let length = match self.oracle.has_mate_in_one(position) {
            true => 1,
            false => self.lines.list[self.lines.place(position)?].moves as u8,
        };
        (length <= moves).then_some(length)
    }

    /// Proves a mate within `moves`, and returns its length.
    fn prove(&mut self, position: &Position, moves: u8) -> Result<u8, Unfinished> {
        if let Some(length) = self.proved_length(position, moves) {
            return Ok(length);
        }
        let attack = match self.attack_into_the_proof(position, moves) {
            Some(attack) => attack,
            None => self.attack_with_fewest_defences(position, moves)?,
        };
        self.add_attack(position, attack, moves)
    }

    /// Proves that `attack`, which is no mate itself, mates within `moves`, and returns the length.
    fn add_attack(&mut self, position: &Position, attack: Move, moves: u8) -> Result<u8, Unfinished> {
        let defences = position.try_play(attack).map(|next| children(&next)).unwrap_or_default();
        if defences.is_empty() || moves < 2 {
            return Err(SolveError::BrokenProof(*position).into());
        }
        let mut length = 0;
        for defence in &defences {
            length = length.max(1 + self.prove(defence, moves - 1)?);
        }
        let line = ProofLine { position: *position, mv: attack, moves: length.into() };
        match self.lines.place(position).map(|place| &mut self.lines.list[place]) {
            // The lines that rest on the slower one hold with the quicker one too.
            Some(slower) if line.moves < slower.moves => *slower = line,
            Some(_) => {}
            None => self.lines.push(line)?,
        }
        Ok(length)
    }

    /// The quickest attack after which every defence is proved to lose in time.
    fn attack_into_the_proof(&self, position: &Position, moves: u8) -> Option<Move> {
        let mut best = None;
        let mut most = moves.checked_sub(1)?;
        for attack in position.legal_moves() {
            let next = position.play(Portable, attack);
            let mut lengths = next.legal_moves().map(|defence| self.proved_length(&next.play(Portable, defence), most));
            if let Some(longest @ 1..) = lengths.try_fold(0, |longest, length| Some(length?.max(longest))) {
                best = Some(attack);
                most = longest - 1;
            }
        }
        best
    }

    fn attack_with_fewest_defences(&mut self, position: &Position, moves: u8) -> Result<Move, Unfinished> {
        let Outcome::Proved(needed @ 2.., found) = self.oracle.decide(position, moves)? else {
            return Err(SolveError::BrokenProof(*position).into());
        };
        let mut best = (usize::MAX, found);
        for attack in position.legal_moves() {
            let next = position.play(Portable, attack);
            if attack == found || matches!(self.oracle.known(&next, needed - 1), Some(Outcome::Proved(..))) {
                let unproved =
                    children(&next).into_iter().filter(|child| self.proved_length(child, moves - 1).is_none());
                best = best.min((unproved.count(), attack));
            }
        }
        Ok(best.1)
    }

    /// The lines that the claim rests on, from `root` down. A quicker line may have left others unused.
    fn needed_lines(&self, root: &Position) -> Vec<ProofLine> {
        let mut is_listed = vec![false; self.lines.list.len()];
        let mut needed = Vec::new();
        let mut pending = Vec::from_iter(self.lines.place(root));
        while let Some(place) = pending.pop() {
            if !std::mem::replace(&mut is_listed[place], true) {
                let line = self.lines.list[place];
                needed.push(line);
                let defences = children(&line.position.play(Portable, line.mv));
                pending.extend(defences.iter().filter_map(|defence| self.lines.place(defence)));
            }
        }
        needed
    }
}
