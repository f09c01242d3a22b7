//! One twin of a problem, as its record holds it.

use std::time::Duration;

use crate::board::{Bitboard, Color, Dropped, Position, Setup, Square};
use crate::notation::diagram::Board;
use crate::notation::records::Cause;

/// The options that a record keeps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The squares that a pawn may just have passed.
    pub en_passant: Bitboard,
    /// The squares of the kings and rooks that have moved.
    pub no_castling: Bitboard,
    pub max_time: Option<Duration>,
    pub variations: bool,
    /// The most that a try may have, if tries are asked for.
    pub refutations: Option<u32>,
    pub set_play: bool,
    /// Whether the file gives both halves of a duplex, or only the second.
    pub duplex: bool,
    pub half_duplex: bool,
}

#[derive(Clone, Debug)]
pub struct Diagram {
    pub board: Board,
    /// Who starts by the file's own stipulation.
    pub starter: Color,
    pub options: Options,
}

impl Diagram {
    /// The position with `side` to move, and the en passant square if the pieces contradict it.
    pub fn position(&self, side: Color) -> Result<(Position, Dropped), Cause> {
        let mut setup = self.board.setup(side);
        for (color, claims) in Color::ALL.into_iter().zip(&mut setup.castling) {
            let has_moved = |square: Square| self.options.no_castling.has(square.seen_by(color));
            claims.short &= !has_moved(Square::E1) && !has_moved(Square::H1);
            claims.long &= !has_moved(Square::E1) && !has_moved(Square::A1);
        }
        let with_passed = |en_passant| {
            let validated = Setup { en_passant, ..setup }.validate(false);
            validated.map_err(|cause| Cause::Position(cause.to_string()))
        };
        let passed = self.options.en_passant & Bitboard::rank(side.pick(5, 2));
        let mut captures = passed
            .into_iter()
            .filter(|&square| with_passed(Some(square)).is_ok_and(|(position, _)| position.en_passant().is_some()));
        match (captures.next(), captures.next()) {
            (Some(one), Some(other)) => {
                Err(Cause::Position(format!("EnPassant allows captures on {one} and {other}; only one move was last")))
            }
            (capture, _) => with_passed(capture.or(passed.first())),
        }
    }
}
