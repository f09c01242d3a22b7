//! Sets of squares that several terms use.

use crate::board::{Bitboard, Color, Role, Square, attacks};

/// The squares that one side attacks.
#[derive(Default)]
pub struct AttackMap {
    pub by_role: [Bitboard; 6],
    pub any: Bitboard,
    pub twice: Bitboard,
}

impl AttackMap {
    #[inline(always)]
    pub fn add(&mut self, role: Role, squares: Bitboard) {
        self.by_role[role as usize] |= squares;
        self.twice |= self.any & squares;
        self.any |= squares;
    }

    #[inline(always)]
    pub fn of(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }
}

#[inline(always)]
pub fn popcount(squares: Bitboard) -> i32 {
    squares.len() as i32
}

/// Every square ahead of one of `squares`, as `side` moves.
#[inline(always)]
pub fn front_span(side: Color, squares: Bitboard) -> Bitboard {
    let spread = |bits: u64, ranks: u32| bits | side.pick(bits << (8 * ranks), bits >> (8 * ranks));
    Bitboard(spread(spread(spread(squares.forward(side).0, 1), 2), 4))
}

/// The nine squares around a king, moved in from the edge.
#[inline(always)]
pub fn king_zone(king: Square) -> Bitboard {
    let centre = Square::at(king.file().clamp(1, 6), king.rank().clamp(1, 6));
    attacks::king(centre) | centre.bit()
}
