//! The squares that each man attacks. Pins are ignored.

use crate::board::{Bitboard, Color, Cpu, Position, Role, Square, attacks};
use crate::checkmate::forced::exhaustive::ordering::CheckSquares;

pub struct AttackMap {
    /// By the square of the man. A line piece sees through the other king.
    reach: [Bitboard; 64],
    /// The side to move.
    pub us: Side,
    pub them: Side,
}

pub struct Side {
    pub color: Color,
    pub king: Square,
    pub men: Bitboard,
    pub pawns: Bitboard,
    /// The men but for the king and the pawns.
    pub pieces: Bitboard,
    /// The squares that it attacks.
    pub cover: Bitboard,
    /// Those that it attacks twice or more.
    pub double_cover: Bitboard,
    pub pawn_cover: Bitboard,
    pub knight_cover: Bitboard,
    pub diagonal_cover: Bitboard,
    pub straight_cover: Bitboard,
    pub checks: CheckSquares,
    pub piece_moves: u32,
    pub pawn_moves: u32,
}

impl AttackMap {
    #[inline(always)]
    pub fn new<C: Cpu>(cpu: C, position: &Position) -> Self {
        let mut reach = [Bitboard::EMPTY; 64];
        let us = Side::to_move(cpu, position, &mut reach);
        let them = Side::to_move(cpu, &position.pass(), &mut reach);
        Self { reach, us, them }
    }

    /// What the man on `square` attacks.
    #[inline(always)]
    pub fn reach(&self, square: Square) -> Bitboard {
        self.reach[square.index()]
    }
}

/// What the piece on `square` attacks, if it is a line piece.
#[inline(always)]
pub fn lines_from<C: Cpu>(cpu: C, position: &Position, square: Square, occupied: Bitboard) -> [Bitboard; 2] {
    let diagonal = cpu.bishop(square, occupied).when(position.diagonal().has(square));
    let straight = cpu.rook(square, occupied).when(position.straight().has(square));
    [diagonal, straight]
}

impl Side {
    /// Also fills in the `reach` of its men.
    #[inline(always)]
    fn to_move<C: Cpu>(cpu: C, position: &Position, reach: &mut [Bitboard; 64]) -> Self {
        let color = position.side();
        let king = position.king(color);
        let men = position.us();
        let pawns = men & position.by_role(Role::Pawn);
        let ahead = pawns.forward(color);
        let pawn_cover = ahead.west() | ahead.east();
        let mut side = Self {
            color,
            king,
            men,
            pawns,
            pieces: men & !pawns & !king.bit(),
            cover: pawn_cover | attacks::king(king),
            double_cover: pawn_cover & attacks::king(king) | ahead.west() & ahead.east(),
            pawn_cover,
            knight_cover: Bitboard::EMPTY,
            diagonal_cover: Bitboard::EMPTY,
            straight_cover: Bitboard::EMPTY,
            checks: CheckSquares::new(cpu, position),
            piece_moves: 0,
            pawn_moves: (ahead & !position.occupied() | pawn_cover & position.them()).len(),
        };
        reach[king.index()] = attacks::king(king);
        for square in pawns {
            reach[square.index()] = attacks::pawn(color, square);
        }
        let occupied = position.occupied() ^ position.king(!color).bit();
        for square in side.pieces {
            let [diagonal, straight] = lines_from(cpu, position, square, occupied);
            let leaps = attacks::knight(square).when(position.by_role(Role::Knight).has(square));
            let all = diagonal | straight | leaps;
            reach[square.index()] = all;
            side.double_cover |= side.cover & all;
            side.cover |= all;
            side.knight_cover |= leaps;
            side.diagonal_cover |= diagonal;
            side.straight_cover |= straight;
            side.piece_moves += (all & !men).len();
        }
        side
    }

    /// The squares that a man other than the king attacks.
    #[inline(always)]
    pub fn guard(&self) -> Bitboard {
        self.pawn_cover | self.knight_cover | self.diagonal_cover | self.straight_cover
    }
}
