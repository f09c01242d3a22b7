//! `perft` and `go perft`.

use super::go::search_moves;
use crate::board::{Move, Position, perft};
use crate::budget::{Budget, Limits, Stopped};
use crate::engine::session::Session;
use crate::protocol::reply::perft::{FirstMoves, NodesSearched, PerftDone};
use crate::protocol::{Code, Go, Line, PerftCommand, Refusal};

impl Session<'_> {
    pub(in crate::engine) fn perft(&mut self, command: &PerftCommand) -> Result<(), Refusal> {
        let &PerftCommand { depth, breakdown, limits, position } = command;
        let position = *self.given_or_current(position)?.position();
        let (counts, kinds) = if breakdown {
            let parts = self.count_leaves(limits, |budget| position.perft_breakdown(depth, budget))?;
            let counts = parts.iter().map(|&(mv, part)| (mv, part.nodes)).collect();
            (counts, Some(parts.into_iter().map(|(_, part)| part).sum()))
        } else {
            (self.count_leaves(limits, |budget| position.perft_by_move(depth, budget))?, None)
        };
        self.out.send(&FirstMoves { position: &position, counts: &counts });
        self.out.line(Line::PerftDone(PerftDone::new(depth, total(depth.into(), &counts), kinds)));
        Ok(())
    }

    pub(super) fn go_perft(&mut self, position: &Position, depth: u32, go: &Go) -> Result<(), Refusal> {
        let named = search_moves(position, &go.search_moves).collect::<Result<Vec<_>, _>>()?;
        let moves = position.legal_moves().filter(|mv| depth > 0 && (named.is_empty() || named.contains(mv)));
        let moves: Vec<_> = moves.collect();
        let counts = self.count_leaves(go.limits, |budget| perft::divide(position, &moves, depth, budget))?;
        self.out.send(&FirstMoves { position, counts: &counts });
        self.out.send(&NodesSearched(total(depth, &counts)));
        Ok(())
    }

    fn count_leaves<T>(
        &mut self,
        limits: Limits,
        count: impl FnOnce(&Budget) -> Result<T, Stopped>,
    ) -> Result<T, Refusal> {
        self.job(limits, self.stop_signal(), |_, budget| count(budget)).map_err(|Stopped| stopped())
    }
}

pub(super) fn stopped() -> Refusal {
    Code::Limit.because("perft was stopped before it had a count")
}

/// At depth 0 there is no first move, and the position is the one leaf.
fn total(depth: u32, counts: &[(Move, u64)]) -> u64 {
    if depth == 0 { 1 } else { counts.iter().map(|(_, count)| count).sum() }
}
