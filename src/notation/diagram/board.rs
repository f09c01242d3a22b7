//! The pieces of a diagram, while they are being set up.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::board::{Bitboard, CastlingClaims, Color, Piece, Position, Role, Setup, Square};

/// What stands on each square. It need not be a position that can be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board([Option<Piece>; 64]);

impl Default for Board {
    fn default() -> Self {
        Self([None; 64])
    }
}

impl Index<Square> for Board {
    type Output = Option<Piece>;

    fn index(&self, square: Square) -> &Option<Piece> {
        &self.0[square.index()]
    }
}

impl IndexMut<Square> for Board {
    fn index_mut(&mut self, square: Square) -> &mut Option<Piece> {
        &mut self.0[square.index()]
    }
}

impl From<&Position> for Board {
    fn from(position: &Position) -> Self {
        let mut board = Self::default();
        Square::all().for_each(|square| board[square] = position.piece_at(square));
        board
    }
}

impl From<&Setup> for Board {
    fn from(setup: &Setup) -> Self {
        let mut board = Self::default();
        for (role, squares) in Role::ALL.into_iter().zip(setup.by_role) {
            for square in squares {
                let color = if setup.white.has(square) { Color::White } else { Color::Black };
                board[square] = Some(Piece { color, role });
            }
        }
        board
    }
}

/// The first field of a FEN.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        for rank in (0..8).rev() {
            for file in 0..8 {
                match (self[Square::at(file, rank)], text.bytes().last()) {
                    (Some(piece), _) => text.push(piece.letter().into()),
                    (None, Some(run @ b'1'..=b'7')) => {
                        text.pop();
                        text.push((run + 1).into());
                    }
                    (None, _) => text.push('1'),
                }
            }
            text.extend((rank > 0).then_some('/'));
        }
        f.write_str(&text)
    }
}

impl Board {
    pub fn pieces(self) -> impl Iterator<Item = (Square, Piece)> {
        Square::all().filter_map(move |square| Some((square, self[square]?)))
    }

    /// Puts `piece` on a square that holds no other.
    pub fn place(&mut self, piece: Piece, square: Square) -> Result<(), String> {
        match self[square].replace(piece) {
            Some(other) if other != piece => Err(format!("{square} has both a {other} and a {piece}")),
            _ => Ok(()),
        }
    }

    /// The setup with `side` to move, and with castling wherever king and rook are at home.
    pub fn setup(&self, side: Color) -> Setup {
        let mut by_role = [Bitboard::EMPTY; 6];
        let mut white = Bitboard::EMPTY;
        for (square, piece) in self.pieces() {
            by_role[piece.role as usize] |= square.bit();
            white |= square.bit().when(piece.color == Color::White);
        }
        let castling = castling_at_home(|color, role, square| self[square] == Some(Piece { color, role }));
        Setup { by_role, white, side, castling, en_passant: None, halfmoves: 0, fullmoves: 1 }
    }
}

/// The rights of each side whose king and rook are at home. `stands` tells whether a piece is on a square.
pub fn castling_at_home(stands: impl Fn(Color, Role, Square) -> bool) -> [CastlingClaims; 2] {
    Color::ALL.map(|side| {
        let is_home = |role, square: Square| stands(side, role, square.seen_by(side));
        let may_castle = |corner| is_home(Role::King, Square::E1) && is_home(Role::Rook, corner);
        CastlingClaims { short: may_castle(Square::H1), long: may_castle(Square::A1), files: 0 }
    })
}
