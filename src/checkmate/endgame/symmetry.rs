//! The eight symmetries of the board.

use crate::board::{Bitboard, Square};

/// Reflections, made in the order of the fields.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symmetry {
    pub mirror_files: bool,
    pub mirror_ranks: bool,
    /// In the diagonal a1-h8.
    pub transpose: bool,
}

impl Symmetry {
    /// The one that takes `square` into the triangle a1-d1-d4.
    #[inline(always)]
    pub fn into_triangle(square: Square) -> Self {
        let mirrors = Self { mirror_files: square.file() > 3, mirror_ranks: square.rank() > 3, transpose: false };
        let image = mirrors.square(square);
        Self { transpose: image.rank() > image.file(), ..mirrors }
    }

    #[inline(always)]
    pub fn square(self, square: Square) -> Square {
        let index = square.index() as u32 ^ (7 * u32::from(self.mirror_files)) ^ (56 * u32::from(self.mirror_ranks));
        Square::new(if self.transpose { index >> 3 | (index & 7) << 3 } else { index })
    }

    #[inline(always)]
    pub fn apply(self, squares: Bitboard) -> Bitboard {
        self.transposed(self.mirrored(squares))
    }

    #[inline(always)]
    pub fn undo(self, squares: Bitboard) -> Bitboard {
        self.mirrored(self.transposed(squares))
    }

    #[inline(always)]
    fn mirrored(self, Bitboard(bits): Bitboard) -> Bitboard {
        let bits = if self.mirror_files { bits.reverse_bits().swap_bytes() } else { bits };
        Bitboard(if self.mirror_ranks { bits.swap_bytes() } else { bits })
    }

    /// Swaps blocks of four squares a side across the diagonal, then of two, then of one.
    #[inline(always)]
    fn transposed(self, Bitboard(mut bits): Bitboard) -> Bitboard {
        if self.transpose {
            for (shift, mask) in [(28, 0x0f0f_0f0f_0000_0000), (14, 0x3333_0000_3333_0000), (7, 0x5500_5500_5500_5500)]
            {
                let differing = mask & (bits ^ bits << shift);
                bits ^= differing ^ differing >> shift;
            }
        }
        Bitboard(bits)
    }
}
