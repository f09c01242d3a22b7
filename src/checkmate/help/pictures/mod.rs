//! The final positions that the men could reach in time, as in the `intelligent` mode of the Popeye solver.
//!
//! A picture says where some of the men stand at the end, and which of the loser's are taken; the rest are free. The
//! pruning is exact because of these facts:
//!
//! - Every final position agrees with some picture. `flaws` has the argument.
//! - No side can make a picture in fewer moves than its men need on an empty board, added up. Each change of file costs
//!   a pawn a victim, and a man that is taken must come to where the winner has the time to take it.
//! - The last move gives the check (`has_time_to_check`), and a stalemated piece is pinned or shut in (`may_be_stuck`).

mod cast;
mod distance;
mod draft;
mod drafts;
mod flaws;
mod sketcher;
mod tracker;

use cast::Cast;
pub use distance::{Atlas, Target};
pub use drafts::Drafts;
pub use sketcher::{Confinement, Post, Sketcher};
pub use tracker::{Alive, Tracker};

use crate::board::Bitboard;
use crate::budget::Reservation;

/// The indexes of the two sides in every pair of numbers here.
const WINNER: usize = 0;
const LOSER: usize = 1;

/// What a picture still takes.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Need {
    picture: u32,
    moves: [u8; 2],
    /// The captures among the winner's moves.
    captures: u8,
}

/// A list of pictures, kept by man, since a move changes what one man needs.
#[derive(Default)]
struct Gallery {
    targets: Vec<Vec<Target>>,
    /// For each picture with a capture, the squares where the winner has time to make one.
    capture_squares: Vec<Bitboard>,
    /// What each needs from the problem's position.
    needs: Vec<Need>,
}

/// Every picture of a problem.
pub struct Pictures {
    cast: Cast,
    gallery: Gallery,
    _reserved: Reservation,
}

impl Pictures {
    pub fn len(&self) -> usize {
        self.gallery.needs.len()
    }
}
