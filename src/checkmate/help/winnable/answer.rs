//! The answer to whether a side can still mate, and the reason if it cannot.

use crate::board::Move;

/// Whether a side can still mate. [`Arbiter`](crate::mate::Arbiter) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Winnable {
    /// It can, by these moves of both sides. They need not be the fewest, and are none if it has mated already.
    Yes(Vec<Move>),
    /// It is proved that it cannot.
    No(Unwinnable),
    /// The budget or the memory ran out first.
    Unknown,
}

/// Why a side can never mate. [`Arbiter`](crate::mate::Arbiter) has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unwinnable {
    /// The game has ended: in stalemate, or in a mate by the other side.
    GameOver,
    /// No mate can be set up with the men on the board.
    Material,
    /// Some men cannot move or pass each other while the game goes on, and no mate can be set up on the squares that they
    /// leave to the rest.
    Locked,
    /// Every line was followed until it ended, repeated, or came to one of the other reasons.
    #[non_exhaustive]
    Exhausted {
        /// The positions in those lines.
        positions: u64,
    },
}
