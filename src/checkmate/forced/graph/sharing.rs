//! Exchanging results between the graph search and df-pn, through the transposition table.
//!
//! The graph is good at long manoeuvres and df-pn at sharp side lines, and many mates need both. A distance in the
//! graph ignores the fifty-move rule, so it is stored under the key without the clock, which the other searches use
//! only where that rule cannot matter.

use crate::board::{Cpu, Move, Position};
use crate::checkmate::forced::searcher::Searcher;
use crate::checkmate::forced::table::{Key, Numbers, Probe};

impl<C: Cpu> Searcher<'_, C> {
    #[inline(always)]
    pub(super) fn shared_key(&self, position: &Position) -> Key {
        self.rules.key_without_clock(self.table, position)
    }

    /// The table's shortest proof of `position`, and the largest proof number that df-pn has for it.
    #[inline(always)]
    pub(super) fn shared(&self, position: &Position) -> Probe {
        self.table.probe(self.shared_key(position), 0)
    }

    /// Tells the table that `mv` wins in `distance` moves. No draw rule may have ended the game in `position`.
    pub(super) fn share_win(&self, position: &Position, mv: Move, distance: u8) {
        // The longer a proof, the more it would cost df-pn to find again.
        let work = 4 << distance.min(28);
        self.table.store(self.shared_key(position), distance, Numbers::PROVED, mv, work);
        if distance > 1 {
            let next = position.play(self.cpu, mv);
            self.table.store(self.shared_key(&next), distance - 1, Numbers::PROVED, Move::NONE, work);
        }
    }
}
