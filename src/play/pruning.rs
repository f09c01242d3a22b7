//! Where the search spends less than its full depth. These guesses may put off finding a mate, but never invent one.

use super::score::{MAX_EVALUATION, Value, is_mate};
use super::search::{Node, Searcher};
use crate::board::{Cpu, Role};
use crate::budget::Stopped;

/// The plies taken off a quiet move that comes after `tried` others.
#[inline(always)]
pub fn late_move_reduction(node: Node, tried: u32) -> i32 {
    if node.depth < 3 || tried < 3 {
        return 0;
    }
    let reduction = 1 + (node.depth.ilog2() * tried.ilog2() / 4) as i32 - i32::from(node.is_principal());
    reduction.min(node.depth - 2)
}

impl<C: Cpu> Searcher<'_, C> {
    /// Null-move pruning: a side that reaches beta even by passing needs no search of its moves. It is not in check.
    #[inline(always)]
    pub fn null_move_cutoff(&mut self, node: Node, evaluation: Value) -> Result<Option<Value>, Stopped> {
        let Node { position, depth, ply, beta, .. } = node;
        // With only pawns, having to move is too often the trouble.
        let pieces = position.us() & !position.by_role(Role::Pawn);
        if node.is_principal()
            || node.after_null_move
            || depth < 2
            || evaluation < beta
            || is_mate(beta)
            || !pieces.many()
        {
            return Ok(None);
        }
        let passed = position.pass();
        self.path.enter(&passed, ply + 1, true);
        let child = Node { after_null_move: true, ..node.child(&passed, depth - 4 - depth / 4, beta - 1, beta) };
        let value = -self.search(child)?;
        Ok((value >= beta).then_some(value.min(MAX_EVALUATION)))
    }
}
