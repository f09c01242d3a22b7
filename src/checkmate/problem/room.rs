//! The limits on the size of a tree.

use crate::budget::{Budget, Reservation};
use crate::checkmate::error::SolveError;
use crate::memory::MIB;

/// The most moves, of either side, in one tree: about 10 MB of PGN.
pub const MAX_TREE_MOVES: usize = 1_000_000;
/// What a move takes in the tree, in a copy of it, and as text.
const MOVE_BYTES: usize = 32;
/// A tree of up to this size is part of a thread's working memory.
const SMALL_BYTES: usize = 2 * MIB;

/// The memory of a tree that is being built.
pub struct TreeRoom(Reservation);

impl TreeRoom {
    pub fn new(budget: &Budget) -> Self {
        Self(budget.memory().empty())
    }

    /// Makes room for a tree of `moves`.
    pub fn admit(&mut self, moves: usize) -> Result<(), SolveError> {
        if moves > MAX_TREE_MOVES {
            return Err(SolveError::TreeTooLarge { limit: MAX_TREE_MOVES as u32 });
        }
        let bytes = (moves * MOVE_BYTES).saturating_sub(SMALL_BYTES);
        Ok(self.0.grow_to(bytes.next_multiple_of(MIB))?)
    }
}
