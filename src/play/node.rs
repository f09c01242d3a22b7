//! A node of the search, and the bounds that settle one without a look at its moves.

use super::draws::FIFTY_MOVES;
use super::score::{Value, is_mate, mate_at, mated_at, plies_to_mate};
use super::table::Entry;
use crate::board::movegen::Threats;
use crate::board::{Position, Role};

/// A position to search, how deep, and the window of values that matter.
#[derive(Clone, Copy)]
pub struct Node<'p> {
    pub position: &'p Position,
    pub threats: Threats,
    pub depth: i32,
    pub ply: usize,
    pub alpha: Value,
    pub beta: Value,
    /// Whether the node is expected to reach beta.
    pub cut: bool,
}

impl<'p> Node<'p> {
    #[inline(always)]
    pub fn root(position: &'p Position, depth: i32, alpha: Value, beta: Value) -> Self {
        Self { position, threats: position.threats(), depth, ply: 0, alpha, beta, cut: false }
    }

    /// The node one ply on and one shallower, with the same window seen from the other side.
    #[inline(always)]
    pub fn child(self, position: &Position) -> Node<'_> {
        Node { ply: self.ply + 1, ..Node::root(position, self.depth - 1, -self.beta, -self.alpha) }
    }

    /// The same node, asked only whether it reaches beta.
    #[inline(always)]
    pub fn scout(self, depth: i32, cut: bool) -> Self {
        Self { depth, alpha: self.beta - 1, cut, ..self }
    }

    /// Whether the window is open, so that the node may lie on the best line.
    #[inline(always)]
    pub fn is_principal(self) -> bool {
        self.beta - self.alpha > 1
    }

    #[inline(always)]
    pub fn in_check(self) -> bool {
        self.threats.checkers.any()
    }

    /// Whether the side to move has more than king and pawns. If not, having to move is often its trouble.
    #[inline(always)]
    pub fn has_pieces(self) -> bool {
        (self.position.us() & !self.position.by_role(Role::Pawn)).many()
    }

    /// The bound that settles the node if no mate from here can be quick or slow enough to matter.
    #[inline(always)]
    pub fn mate_distance_cutoff(self) -> Option<Value> {
        let (worst, best) = (mated_at(self.ply), mate_at(self.ply + 1));
        (worst >= self.beta).then_some(worst).or((best <= self.alpha).then_some(best))
    }

    /// The bound that settles the node if an earlier search has found one.
    #[inline(always)]
    pub fn table_cutoff(self, entry: Entry) -> Option<Value> {
        let decisive = if entry.value >= self.beta { entry.bound.is_floor() } else { entry.bound.is_ceiling() };
        // The key leaves out the fifty-move clock, so an entry holds only if that cannot run out first.
        let span = if is_mate(entry.value) { plies_to_mate(entry.value) - self.ply as i32 } else { self.depth };
        let in_time = i32::from(self.position.halfmoves()) + span <= FIFTY_MOVES.into();
        (!self.is_principal() && entry.depth >= self.depth && decisive && in_time).then_some(entry.value)
    }
}
