//! `go` as a search for the best move.

use super::session::Session;
use crate::board::{Game, Move};
use crate::protocol::reply::BestMove;
use crate::protocol::{Go, Refusal};

/// What searches keep between commands. Each table is allocated on first use.
#[derive(Default)]
pub struct Tables {}

impl Session<'_> {
    /// Searches `root_moves`, of which there is one at least. The caller holds and sends the result.
    pub(super) fn search(&mut self, _game: &Game, root_moves: &[Move], go: &Go) -> Result<BestMove, Refusal> {
        // PLACEHOLDER for play::search.
        Ok(self.job(go.limits, self.go_signal(go), |_, _| BestMove::of(&root_moves[..1])))
    }
}
