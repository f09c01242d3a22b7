//! The final positions that the men could reach in time, as in the `intelligent` mode of the Popeye solver.
//!
//! A *picture*, as in the problemists' "mate picture", is a partial final position: it says where some of the men
//! stand, and which of the loser's have been taken. The other men are *free*, and may be anywhere. A *draft* is a
//! picture under construction. It starts with the loser's king alone. A *flaw* is a reason why it is no mate yet, such
//! as a flight square, and a *repair* adds one fact that removes the flaw. `drafts` tries every repair, depth first,
//! and `tracker` keeps the pictures that are still reachable as the search plays moves.
//!
//! The pruning is exact because of these facts:
//!
//! - Every final position agrees with some picture. `flaws` has the argument.
//! - No side can make a picture in fewer moves than its men need on an empty board, added up. A pawn needs a capture
//!   for each change of file, and a man that is taken must come to a square where the winner has the time to take it.
//! - The last move gives the check (`has_time_to_check`), and a stalemated piece is pinned or shut in (`may_be_stuck`).

mod distance;
mod draft;
mod drafts;
mod flaws;
mod piece_list;
mod sampler;
mod tracker;

pub use distance::{DistanceTable, Target};
pub use drafts::Drafts;
use piece_list::PieceList;
pub use sampler::{Confinement, MateSampler, Placement};
pub use tracker::{Reachable, Tracker};

use crate::board::Bitboard;
use crate::budget::Reservation;

/// The indexes of the two sides in every pair of numbers here.
const WINNER: usize = 0;
const LOSER: usize = 1;

/// The moves that each side still needs to reach one picture.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct MovesNeeded {
    picture: u32,
    moves: [u8; 2],
    /// The captures among the winner's moves.
    captures: u8,
}

/// A list of pictures, stored with a column for each man, since a move changes the distance of just one.
#[derive(Default)]
struct PictureTable {
    targets: Vec<Vec<Target>>,
    /// For each picture with a capture, the squares where the winner has time to make one.
    capture_squares: Vec<Bitboard>,
    /// What each needs from the problem's position.
    needs: Vec<MovesNeeded>,
}

/// Every picture of a problem.
pub struct Pictures {
    piece_list: PieceList,
    table: PictureTable,
    _reserved: Reservation,
}

impl Pictures {
    pub fn len(&self) -> usize {
        self.table.needs.len()
    }
}
