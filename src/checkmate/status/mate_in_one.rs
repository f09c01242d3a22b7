//! Mate in one, where most of a proof's time goes. Only checks are made, and few of those.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;

use crate::board::movegen::{Sink, push_onto};
use crate::board::{Bitboard, Cpu, Kind, MAX_MOVES, Move, Position, Role, Square, attacks};

/// Keeps every move that checks, and the rare kinds that might.
struct Checks<'a> {
    /// Where a pawn, a knight, a bishop, a rook, a queen and a king give check.
    squares: [Bitboard; 6],
    /// The pieces that may uncover a check.
    uncovering: Bitboard,
    moves: &'a mut ArrayVec<Move, MAX_MOVES>,
}

impl Sink for Checks<'_> {
    #[inline(always)]
    fn piece(&mut self, kind: Kind, from: Square, targets: Bitboard) -> ControlFlow<()> {
        let anywhere = self.uncovering.has(from) || matches!(kind, Kind::Castle | Kind::EnPassant);
        let checks = targets & (self.squares[kind.role() as usize] | Bitboard::FULL.when(anywhere));
        push_onto(self.moves).piece(kind, from, checks)
    }

    #[inline(always)]
    fn pawns(&mut self, kind: Kind, step: i32, targets: Bitboard) -> ControlFlow<()> {
        let uncovering = Bitboard(self.uncovering.0.rotate_left(step as u32 & 63));
        let checks = targets & (self.squares[0] | uncovering | Bitboard::BACK_RANKS);
        push_onto(self.moves).pawns(kind, step, checks)
    }
}

impl Position {
    /// A move that mates. It is compiled once for each CPU, since inlining it everywhere would crowd the cache.
    #[inline(never)]
    pub(in crate::checkmate) fn mate_in_one<C: Cpu>(&self, cpu: C) -> Option<Move> {
        // The first test nearly always fails, and on its own it needs no large stack frame.
        let may_mate = cpu.run(
            #[inline(always)]
            || self.may_mate(cpu),
        );
        if !may_mate {
            return None;
        }
        cpu.run(
            #[inline(always)]
            || self.mating_moves(cpu, Break).break_value(),
        )
    }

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

    /// Whether there may be a mate in one. `false` is certain, and far quicker than finding no mating move.
    ///
    /// It gives up on the rare kinds of check. A plain one is no mate if a piece that cannot be pinned takes the
    /// checker, or if the king has a square that neither the checker nor any other piece could guard.
    #[inline(always)]
    pub(in crate::checkmate) fn may_mate<C: Cpu>(&self, cpu: C) -> bool {
        let side = self.side();
        let us = self.us();
        let them = self.them();
        let occupied = self.occupied();
        let king = self.king(!side);
        let diagonal = cpu.bishop(king, occupied);
        let straight = cpu.rook(king, occupied);

        let mut uncovering = Bitboard::EMPTY;
        let mut pinnable = Bitboard::EMPTY;
        for rear in us & (attacks::bishop_rays(king) & self.diagonal() | attacks::rook_rays(king) & self.straight()) {
            let between = attacks::between(king, rear) & occupied;
            uncovering |= (between & us).when(!between.many());
            pinnable |= (between & them).when(!(between & them).many());
        }
        let pawns = self.pieces(side, Role::Pawn);
        let steps = pawns.forward(side) & !occupied;
        let double_steps = (steps & Bitboard::rank(side.pick(2, 5))).forward(side) & !occupied;
        let pawn_moves = steps | double_steps | attacks::pawns(side, pawns) & them;
        let king_lines = attacks::bishop_rays(king) | attacks::rook_rays(king) | attacks::knight(king);
        let promotions = pawn_moves & Bitboard::BACK_RANKS & king_lines;
        let castling = (self.castling() & us).when((straight & Bitboard::rank(side.back_rank())).any());
        if (uncovering | promotions | castling).any() | self.en_passant().is_some() {
            return true;
        }

        // The squares that are attacked once and twice, looking through the king.
        let bare = occupied ^ king.bit();
        let mut once = attacks::pawns(side, pawns) | attacks::king(self.king(side));
        let mut twice = once;
        let mut add = |reach: Bitboard| {
            twice |= once & reach;
            once |= reach;
            reach
        };
        let queens = self.diagonal() & self.straight();
        let mut by_knight = Bitboard::EMPTY;
        let mut by_bishop = Bitboard::EMPTY;
        let mut by_rook = Bitboard::EMPTY;
        let mut by_queen = Bitboard::EMPTY;
        for from in self.pieces(side, Role::Knight) {
            by_knight |= add(attacks::knight(from));
        }
        for from in us & self.diagonal() {
            let reach = add(cpu.bishop(from, bare));
            by_bishop |= reach;
            by_queen |= reach.when(queens.has(from));
        }
        for from in us & self.straight() {
            let reach = add(cpu.rook(from, bare));
            by_rook |= reach;
            by_queen |= reach.when(queens.has(from));
        }
        let leaps = by_knight & attacks::knight(king) | pawn_moves & attacks::pawn(!side, king);
        let by_queen = by_queen & (diagonal | straight);
        let by_bishop = by_bishop & diagonal;
        let by_rook = by_rook & straight;
        let checks = (leaps | by_bishop | by_rook | by_queen) & !us;
        if checks.is_empty() {
            return false;
        }

        // The piece that moves may open a line of another.
        let field = attacks::king(king) & !them;
        let mut opened = Bitboard::EMPTY;
        for from in us & self.diagonal() {
            let reach = cpu.bishop(from, bare);
            opened |= cpu.bishop(from, bare & !(reach & us)) ^ reach;
        }
        for from in us & self.straight() {
            let reach = cpu.rook(from, bare);
            opened |= cpu.rook(from, bare & !(reach & us)) ^ reach;
        }
        let flights = field & !once & !opened;
        let unguarded = attacks::king(king) & !twice & !opened & !pawn_moves;
        let takers = them & !pinnable & !king.bit();
        for to in checks & !unguarded {
            let blockers = them ^ king.bit();
            let guarded = attacks::knight(to).when(leaps.has(to))
                | attacks::pawn(side, to).when(leaps.has(to))
                | cpu.bishop(to, blockers).when((by_bishop | by_queen).has(to))
                | cpu.rook(to, blockers).when((by_rook | by_queen).has(to));
            if (flights & !guarded).is_empty() && (self.attackers(cpu, !side, to, occupied) & takers).is_empty() {
                return true;
            }
        }
        false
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
            assert!(found.is_empty() || position.may_mate(Portable), "{position}");
            mates += found.len();
        }
        assert!(mates > 1000);
    }
}
