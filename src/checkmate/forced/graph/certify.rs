//! Checking the graph's proof move by move, and handing it to the table.
//!
//! The graph has one node for a position whatever its fifty-move clock, so its proof is replayed with the true
//! clocks, as far as the clock could run out.

use super::store::Store;
use crate::board::{Cpu, Move, MoveList, Position};
use crate::checkmate::forced::node::{Outcome, Pause, Question};
use crate::checkmate::forced::searcher::Searcher;
use crate::checkmate::forced::table::Numbers;

/// The work that the table is told an entry took, so that it outlasts the others.
const WORK: u64 = 1 << 30;

impl<C: Cpu> Searcher<'_, C> {
    /// Whether the attacker's `mv` wins within `moves`, by the table's proofs and the moves that `store` holds.
    pub(super) fn certify(&mut self, store: &Store, position: &Position, mv: Move, moves: u8) -> Result<bool, Pause> {
        let next = position.play(self.cpu, mv);
        if let Some(outcome) = self.terminal(&next) {
            return Ok(matches!(outcome, Outcome::Proved(needed, _) if needed < moves));
        }
        let mut replies = MoveList::new();
        self.list_moves(&next, &mut replies);
        for &reply in &replies {
            if moves == 1 || !self.certify_node(store, &next.play(self.cpu, reply), moves - 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the attacker, who is to move, wins within `moves`.
    fn certify_node(&mut self, store: &Store, position: &Position, moves: u8) -> Result<bool, Pause> {
        self.tick()?;
        if self.rules.drawn(position) {
            return Ok(false);
        }
        if self.mate_in_one(position) != Outcome::Disproved {
            return Ok(true);
        }
        let key = self.key(position, moves);
        if self.table.probe(key, moves).proved_in.is_some_and(|needed| needed <= moves) {
            return Ok(true);
        }
        let shared = self.shared(position);
        let is_in_time =
            |&needed: &u8| needed <= moves && !self.rules.clock_may_run_out(position, 2 * u32::from(needed));
        if let Some(needed) = shared.proved_in.filter(is_in_time) {
            self.table.store(key, needed, Numbers::PROVED, shared.best, WORK);
            return Ok(true);
        }
        let Some(node) = store.find(position).map(|node| &store[node]).filter(|node| node.distance <= moves) else {
            // The win was df-pn's. The table has lost it, or has it only without the clock.
            return Ok(self.dfpn(&Question::new(*position, moves))? != Outcome::Disproved);
        };
        let wins = self.certify(store, position, node.best, node.distance)?;
        if wins {
            // The clock can be part of the key with `moves` left, and not with fewer.
            for key in [key, self.key(position, node.distance)] {
                self.table.store(key, node.distance, Numbers::PROVED, node.best, WORK);
            }
        }
        Ok(wins)
    }
}
