//! A node of the search, its cutoffs, and what the search keeps for each ply and each move.

use super::draws::FIFTY_MOVES;
use crate::board::movegen::Threats;
use crate::board::{Move, Position, Role};
use crate::play::ordering::history::Context;
use crate::play::score::{Value, is_decisive, mate_at, mated_at, plies_to_decision};
use crate::play::table::Entry;

/// A position to search, how deep, and the window of values that matter.
#[derive(Clone, Copy)]
pub struct SearchNode<'p> {
    pub position: &'p Position,
    pub threats: Threats,
    pub depth: i32,
    pub ply: usize,
    pub alpha: Value,
    pub beta: Value,
    /// Whether this is an expected cut node.
    pub cut: bool,
}

impl<'p> SearchNode<'p> {
    #[inline(always)]
    pub fn root(position: &'p Position, depth: i32, alpha: Value, beta: Value) -> Self {
        Self { position, threats: position.threats(), depth, ply: 0, alpha, beta, cut: false }
    }

    /// The node one ply on and one shallower, with the same window seen from the other side.
    #[inline(always)]
    pub fn child(self, position: &Position) -> SearchNode<'_> {
        SearchNode { ply: self.ply + 1, ..SearchNode::root(position, self.depth - 1, -self.beta, -self.alpha) }
    }

    /// The same node with a null window just below beta.
    #[inline(always)]
    pub fn null_window(self, depth: i32, cut: bool) -> Self {
        Self { depth, alpha: self.beta - 1, cut, ..self }
    }

    /// Whether this is a PV node: its window is wider than a null window.
    #[inline(always)]
    pub fn is_pv(self) -> bool {
        self.beta - self.alpha > 1
    }

    #[inline(always)]
    pub fn in_check(self) -> bool {
        self.threats.checkers.any()
    }

    /// Whether the side to move has more than king and pawns. If not, zugzwang is likely.
    #[inline(always)]
    pub fn has_pieces(self) -> bool {
        (self.position.us() & !self.position.by_role(Role::Pawn)).many()
    }

    /// Mate distance pruning: the bound to return if even the quickest mate from here lies outside the window.
    #[inline(always)]
    pub fn mate_distance_cutoff(self) -> Option<Value> {
        let worst = mated_at(self.ply);
        let best = mate_at(self.ply + 1);
        (worst >= self.beta).then_some(worst).or((best <= self.alpha).then_some(best))
    }

    /// The value to return if `entry` is deep enough and its bound lies outside the window.
    #[inline(always)]
    pub fn tt_cutoff(self, entry: Entry) -> Option<Value> {
        let outside = if entry.value >= self.beta { entry.bound.is_lower() } else { entry.bound.is_upper() };
        // The key leaves out the fifty-move clock, so an entry holds only if that cannot run out first.
        let span = if is_decisive(entry.value) { plies_to_decision(entry.value) - self.ply as i32 } else { self.depth };
        let in_time = i32::from(self.position.halfmoves()) + span <= FIFTY_MOVES.into();
        (!self.is_pv() && entry.depth >= self.depth && outside && in_time).then_some(entry.value)
    }
}

/// What is known about one ply of the line being searched.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The static evaluation. There is none in check.
    pub evaluation: Option<Value>,
    pub context: Context,
    /// The move that led here, if it was a quiet one.
    pub quiet_move: Option<Move>,
    /// Whether that move's search is reduced.
    pub is_reduced: bool,
    /// The beta cutoffs at this ply since the node two plies up began.
    pub cutoffs: u32,
}

impl Frame {
    pub const EMPTY: Self =
        Self { evaluation: None, context: Context::NONE, quiet_move: None, is_reduced: false, cutoffs: 0 };
}

/// What to do with the table's move, which is legal or none.
#[derive(Clone, Copy)]
pub enum TtMove {
    /// Search it first, so many plies deeper.
    Extend(Move, i32),
    /// Search every move but this one.
    Exclude(Move),
}

/// A move about to be searched, and what pruning and reductions know about it.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub mv: Move,
    /// How many moves came before it.
    pub index: usize,
    pub quiet: bool,
    /// Whether it is a capture or promotion that loses material.
    pub losing: bool,
    /// Its history score, if it is quiet.
    pub history_score: i32,
    /// Whether the side that plays it is improving.
    pub improving: bool,
}
