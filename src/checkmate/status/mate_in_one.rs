//! Mate in one, where most of a proof's time goes. Only checks are made, and few of those.

use std::ops::ControlFlow::{self, Continue};

use arrayvec::ArrayVec;

use crate::board::movegen::{Each, Sink};
use crate::board::{Bitboard, Cpu, Kind, MAX_MOVES, Move, Position, Role, Square, attacks};

/// Keeps every move that checks, and the rare kinds that might.
struct Checks<'a> {
    /// Where a pawn, a knight, a bishop, a rook, a queen and a king give check.
    squares: [Bitboard; 6],
    /// The pieces that may uncover a check.
    uncovering: Bitboard,
    moves: &'a mut ArrayVec<Move, MAX_MOVES>,
}

impl Checks<'_> {
    #[inline(always)]
    fn keep(&mut self) -> Each<impl FnMut(Move) -> ControlFlow<()>> {
        Each(
            #[inline(always)]
            |mv| {
                self.moves.push(mv);
                Continue(())
            },
        )
    }
}

impl Sink for Checks<'_> {
    #[inline(always)]
    fn piece(&mut self, kind: Kind, from: Square, targets: Bitboard) -> ControlFlow<()> {
        let anywhere = self.uncovering.has(from) || matches!(kind, Kind::Castle | Kind::EnPassant);
        let checks = targets & (self.squares[kind.role() as usize] | Bitboard::FULL.when(anywhere));
        self.keep().piece(kind, from, checks)
    }

    #[inline(always)]
    fn pawns(&mut self, kind: Kind, step: i32, targets: Bitboard) -> ControlFlow<()> {
        let uncovering = Bitboard(self.uncovering.0.rotate_left(step as u32 & 63));
        let checks = targets & (self.squares[0] | uncovering | Bitboard::BACK_RANKS);
        self.keep().pawns(kind, step, checks)
    }
}

impl Position {
    /// Calls `found` with each move that mates.
    #[inline(always)]
    pub(in crate::checkmate) fn mating_moves<C: Cpu, B>(
        &self,
        cpu: C,
        mut found: impl FnMut(Move) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let side = self.side();
        let occupied = self.occupied();
        let king = self.king(!side);
        let diagonal = cpu.bishop(king, occupied);
        let straight = cpu.rook(king, occupied);
        let pawn = attacks::pawn(!side, king);
        let squares = [pawn, attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY];
        let uncovering = self.lines_to(king, self.us()).1 & self.us();

        let threats = self.threats();
        let mut moves = ArrayVec::new();
        let mut checks = Checks { squares, uncovering, moves: &mut moves };
        let _ = self.generate_men(cpu, threats, Bitboard::FULL, &mut checks);
        if uncovering.has(self.king(side)) || (self.castling() & self.us()).any() {
            let _ = self.generate_king(cpu, threats, Bitboard::FULL, &mut checks);
        }
        if moves.is_empty() {
            return Continue(());
        }

        // A flight square that is free now must be taken away by the piece that moves, or by a line that it opens.
        let bare = occupied ^ king.bit();
        let flights = attacks::king(king) & !self.them() & !self.pass().danger(cpu);
        let mut opening = Bitboard::EMPTY;
        for from in self.us() & self.diagonal() {
            opening |= cpu.bishop(from, bare).when((attacks::bishop_rays(from) & flights).any());
        }
        for from in self.us() & self.straight() {
            opening |= cpu.rook(from, bare).when((attacks::rook_rays(from) & flights).any());
        }
        for &mv in &moves {
            let covered = match mv.kind().arriving() {
                _ if opening.has(mv.from()) || matches!(mv.kind(), Kind::Castle | Kind::EnPassant) => Bitboard::FULL,
                Role::Pawn => attacks::pawn(side, mv.to()),
                role => cpu.attacks(role, mv.to(), bare ^ mv.from().bit()),
            };
            if (flights & !covered).is_empty() && self.play(cpu, mv).is_checkmate(cpu) {
                found(mv)?;
            }
        }
        Continue(())
    }

    #[inline(always)]
    pub(in crate::checkmate) fn is_checkmate<C: Cpu>(&self, cpu: C) -> bool {
        let threats = self.threats();
        threats.checkers.any() && !self.has_moves(cpu, threats)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Portable, testing};

    #[test]
    fn it_finds_the_mates_that_trying_every_move_finds() {
        let mut mates = 0;
        for position in testing::scattered(11, 40_000, 30).chain(testing::playouts(12, 100)) {
            let mut found = Vec::new();
            let _ = position.mating_moves(Portable, |mv| {
                found.push(mv);
                Continue::<()>(())
            });
            let wanted = position.legal_moves().filter(|&mv| position.play(Portable, mv).is_checkmate(Portable));
            assert_eq!(found, wanted.collect::<Vec<_>>(), "{position}");
            mates += found.len();
        }
        assert!(mates > 1000);
    }
}
