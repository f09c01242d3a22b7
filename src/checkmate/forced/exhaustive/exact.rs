//! Exact play: the aim must come on the attacker's last move, and no sooner, against every defence.
//!
//! The other searches, their pruning and the endgame tables all answer "in N moves or fewer". An exact win in N is also
//! such a win, so their "no" refutes an attack, but their "yes" proves nothing. This search tries the attacks that they
//! do not refute. An exact win in N says nothing of N + 1 or N - 1, so each length has its own key in the table.

use crate::board::{Cpu, Move, MoveList, Position};
use crate::budget::Stopped;
use crate::checkmate::forced::node::{Outcome, Question};
use crate::checkmate::forced::searcher::Searcher;

/// Most of the attacks that it asks about fail, which the exhaustive search shows best.
const DFPN_SHARE: f32 = 0.25;

impl<C: Cpu> Searcher<'_, C> {
    /// Whether the attacker wins with the last of its `moves`. Either side may be to move.
    pub fn exact(&mut self, position: &Position, moves: u8) -> Result<Outcome, Stopped> {
        if position.side() == self.rules.attacker {
            self.exact_attack(position, moves)
        } else if self.wins_within(position, moves)? && self.exact_defence(position, moves)? {
            Ok(Outcome::Proved(moves, Move::NONE))
        } else {
            Ok(Outcome::Disproved)
        }
    }

    fn wins_within(&mut self, position: &Position, moves: u8) -> Result<bool, Stopped> {
        let mut question = Question { at_least: moves, ..Question::new(*position, moves) };
        Ok(self.decide(&mut question, DFPN_SHARE)? != Outcome::Disproved)
    }

    fn exact_attack(&mut self, position: &Position, moves: u8) -> Result<Outcome, Stopped> {
        self.tick().map_err(|_| Stopped)?;
        if moves > 0 && self.terminal(position).is_some() {
            return Ok(Outcome::Disproved);
        }
        if moves <= 1 {
            // No win could come sooner.
            return self.attack(position, moves).map_err(|_| Stopped);
        }
        let key = self.rules.exact_key(self.table, position, moves);
        if let Some(outcome) = self.table.probe(key, moves).outcome(moves) {
            return Ok(outcome);
        }
        let before = self.nodes;
        let outcome = self.try_exact_attacks(position, moves)?;
        self.record(key, moves, outcome, Move::NONE, before);
        Ok(outcome)
    }

    /// Tries the quickest wins first: they are the cheapest to find, and leave the defender the least play.
    fn try_exact_attacks(&mut self, position: &Position, moves: u8) -> Result<Outcome, Stopped> {
        let mut untried = position.move_list().to_vec();
        for length in 1..moves {
            let mut slower = Vec::new();
            for mv in untried {
                let next = position.play(self.cpu, mv);
                if !self.wins_within(&next, length)? {
                    slower.push(mv);
                } else if self.exact_defence(&next, moves - 1)? {
                    return Ok(Outcome::Proved(moves, mv));
                }
            }
            untried = slower;
        }
        Ok(Outcome::Disproved)
    }

    /// Whether the defender, who is to move and loses within `moves`, can be made to lose on the last of them.
    fn exact_defence(&mut self, position: &Position, moves: u8) -> Result<bool, Stopped> {
        if moves == 0 {
            return Ok(true);
        }
        if self.terminal(position).is_some() {
            return Ok(false);
        }
        let mut list = MoveList::new();
        self.list_moves(position, &mut list);
        for &defence in &*list {
            if self.exact_attack(&position.play(self.cpu, defence), moves)? == Outcome::Disproved {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
