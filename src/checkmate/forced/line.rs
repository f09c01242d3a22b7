//! Reading a mating line out of a proof.

use super::node::{Outcome, Question};
use super::searcher::Searcher;
use crate::board::{Cpu, Move, Position};
use crate::budget::Stopped;
use crate::checkmate::error::{SolveError, Unfinished};

/// Df-pn's share when a node is proved again. Most of the proof is still in the table, and df-pn goes straight to the
/// gaps.
const DFPN_SHARE: f32 = 8.0;

impl<C: Cpu> Searcher<'_, C> {
    /// The outcome, if the rules, an endgame table or the hash table give it.
    pub(super) fn look_up(&mut self, position: &Position, moves: u8) -> Option<Outcome> {
        let exact = self.terminal(position).or_else(|| self.ending(position, moves));
        exact.or_else(|| self.table.probe(self.key(position, moves), moves).outcome(moves))
    }

    /// The outcome for a position inside a proof: from the table, or else proved again.
    pub(super) fn recall(&mut self, position: &Position, moves: u8) -> Result<Outcome, Stopped> {
        match self.look_up(position, moves) {
            Some(outcome) => Ok(outcome),
            None => self.decide(&mut Question::new(*position, moves), DFPN_SHARE),
        }
    }

    /// A line to mate, backwards, from where the attacker's `mv` wins within `moves`.
    /// The position is proved to be won in as many moves as the line has, which may be fewer.
    pub(super) fn line_after(&mut self, position: &Position, mv: Move, moves: u8) -> Result<Vec<Move>, Unfinished> {
        if moves == 0 || !position.move_list().contains(&mv) {
            return Err(SolveError::BrokenProof(*position).into());
        }
        let next = position.play(self.cpu, mv);
        let mut line = self.longest_defence(&next, &next.move_list(), moves - 1)?;
        self.cut_detour(&next, &mut line);
        line.push(mv);
        Ok(line)
    }

    /// The same from where all of `defences` lose within `moves`.
    ///
    /// The table's lengths are upper bounds. So the defence with the highest is followed, and if its line turns out
    /// shorter than another's bound, that one is followed next.
    pub(super) fn longest_defence(
        &mut self,
        position: &Position,
        defences: &[Move],
        moves: u8,
    ) -> Result<Vec<Move>, Unfinished> {
        if defences.is_empty() && !position.is_checkmate(self.cpu) {
            return Err(SolveError::BrokenProof(*position).into());
        }
        let mut bounds = Vec::new();
        for &defence in defences {
            let next = position.play(self.cpu, defence);
            let Outcome::Proved(needed, reply) = self.recall(&next, moves)? else {
                return Err(SolveError::BrokenProof(next).into());
            };
            bounds.push((needed, defence, next, reply));
        }
        bounds.sort_by_key(|bound| std::cmp::Reverse(bound.0));
        let mut longest = Vec::new();
        for (needed, defence, next, reply) in bounds {
            if longest.len() >= 2 * usize::from(needed) {
                break;
            }
            let mut line = self.line_after(&next, reply, needed)?;
            self.cut_detour(&next, &mut line);
            let exact = line.len().div_ceil(2) as u8;
            let reply = line.last().copied().unwrap_or(reply);
            self.record(self.key(&next, moves), moves, Outcome::Proved(exact, reply), Move::NONE, 0);
            line.push(defence);
            if line.len() > longest.len() {
                longest = line;
            }
        }
        Ok(longest)
    }

    /// If a backward `line` comes back to `start`, keeps only what follows. That wins the first time too.
    ///
    /// The table can have a slow proof under one reading of the fifty-move clock, and a quicker one under another. A
    /// line that followed both could repeat a position of the game for the third time.
    fn cut_detour(&self, start: &Position, line: &mut Vec<Move>) {
        let mut position = *start;
        for rest in (0..line.len()).rev() {
            position = position.play(self.cpu, line[rest]);
            if position.halfmoves() == 0 {
                return;
            } else if position.identity() == start.identity() {
                return line.truncate(rest);
            }
        }
    }
}
