//! Probing the endgame tables at a node.
//!
//! The tables ignore the fifty-move rule and repetition. Those rules can only turn a mate into a draw, so a table's "no
//! mate in time" always holds. A table's mate is trusted only if neither rule can apply on any of its lines. Otherwise
//! the search goes on, and the tables still cut off every move that mates too slowly.

use super::node::Outcome;
use super::rules::Aim;
use super::searcher::Searcher;
use crate::board::{Cpu, Move, Position, Role};
use crate::checkmate::endgame::{Distance, MAX_MEN};

/// One probe in so many that find no table is reported.
const MISSES_A_REPORT: u64 = 64;
/// The nodes that such a probe stands for, at most, since the last moves of a line are searched without one.
const NODES_A_MISS: u64 = 4;

impl<C: Cpu> Searcher<'_, C> {
    /// The outcome with `moves` left, if an endgame table decides it. The length of a proof is then exact.
    #[inline(always)]
    pub(super) fn ending(&mut self, position: &Position, moves: u8) -> Option<Outcome> {
        if position.occupied().len() > MAX_MEN { None } else { self.probe_ending(position, moves) }
    }

    #[inline(never)]
    fn probe_ending(&mut self, position: &Position, moves: u8) -> Option<Outcome> {
        if self.rules.aim != Aim::Mate || self.rules.drawn(position) {
            return None;
        }
        let Some(distance) = self.distance(position) else {
            self.note_miss(position);
            return None;
        };
        match distance {
            Distance::Moves(needed) if needed <= moves => self.table_mate(position, needed),
            _ => Some(Outcome::Disproved),
        }
    }

    /// Whether the attacker is the job's likelier winner, and searching on will bring the table that decides it.
    pub(super) fn awaits_ending(&self) -> bool {
        self.table.endgames.awaits_root(self.rules.attacker)
    }

    fn distance(&self, position: &Position) -> Option<Distance> {
        self.table.endgames.probe(position, self.rules.attacker)
    }

    /// The table's mate in `needed`, or its denial by the clock. `None` if a draw rule might spoil it.
    fn table_mate(&self, position: &Position, needed: u8) -> Option<Outcome> {
        let plies = self.plies(position, needed);
        if self.rules.clock_may_run_out(position, plies) {
            return (!self.clock_can_restart(position)).then_some(Outcome::Disproved);
        }
        if self.may_repeat(position, plies) {
            return None;
        }
        if position.side() != self.rules.attacker {
            return Some(Outcome::Proved(needed, Move::NONE));
        }
        let quickest = |&mv: &Move| self.distance(&position.play(self.cpu, mv)) == Some(Distance::Moves(needed - 1));
        position.legal_moves().find(quickest).map(|mv| Outcome::Proved(needed, mv))
    }

    /// The plies of a mate in `moves` from `position`.
    fn plies(&self, position: &Position, moves: u8) -> u32 {
        2 * u32::from(moves) - u32::from(position.side() == self.rules.attacker)
    }

    /// Whether a capture or a pawn move could come before a mate. Against a bare king, one piece or two minor pieces
    /// have none to spare.
    fn clock_can_restart(&self, position: &Position) -> bool {
        let men = position.occupied() & !position.by_role(Role::King);
        let minors = position.by_role(Role::Knight) | position.by_role(Role::Bishop);
        position.by_color(!self.rules.attacker).many()
            || position.by_role(Role::Pawn).any()
            || men.len() > if men == minors { 2 } else { 1 }
    }

    /// Whether a mate in `plies` might pass through a position that the game has seen twice. Each of its moves comes
    /// nearer to mate, and none brings back a man or a pawn's square.
    fn may_repeat(&self, position: &Position, plies: u32) -> bool {
        self.rules.repeated.iter().any(|seen| {
            seen.occupied().len() == position.occupied().len()
                && seen.by_role(Role::Pawn) == position.by_role(Role::Pawn)
                && matches!(self.distance(seen), Some(Distance::Moves(moves)) if self.plies(seen, moves) < plies)
        })
    }

    fn note_miss(&mut self, position: &Position) {
        self.misses.count += 1;
        if self.misses.count.is_multiple_of(MISSES_A_REPORT) {
            let nodes = self.nodes - std::mem::replace(&mut self.misses.reported_nodes, self.nodes);
            let nodes_here = nodes.min(MISSES_A_REPORT * NODES_A_MISS);
            self.table.endgames.charge(position, self.rules.attacker, nodes, nodes_here, self.budget());
        }
    }
}
