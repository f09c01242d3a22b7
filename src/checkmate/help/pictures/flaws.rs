//! Why a draft is no mate or stalemate yet, and every way to mend that.
//!
//! Take any real final position, and a draft that agrees with it. The real position has no flaw, and men that are added
//! never open a line. So if the draft has a flaw, the real position has a man that the draft lacks and that mends it,
//! and one of the repairs listed here agrees with it too. By induction, some draft without a flaw does. A flaw that is
//! overlooked, such as a capture en passant, only leaves a picture that the search then fails to reach.

use super::draft::Draft;
use super::piece_list::PieceList;
use super::{LOSER, WINNER};
use crate::board::{Bitboard, Cpu, Role, Square, attacks};
use crate::checkmate::ending::Ending;

/// What a draft lacks.
pub enum Flaw {
    /// One of these must be added.
    Needs(RepairSquares),
    /// The check, by a man of the winner's on one of these squares for its role.
    NoCheck([Bitboard; 6]),
    /// Which of the loser's men stands on this square.
    Unnamed(Square),
    /// In a stalemate, where this man of the loser's stands, or that it is taken.
    Undecided(usize),
}

/// The squares on which one more man would remove a flaw.
#[derive(Clone, Copy, Default)]
pub struct RepairSquares {
    /// By role, the squares for a man of the winner's.
    pub winner: [Bitboard; 6],
    /// The squares for any man of the loser's.
    pub loser: Bitboard,
}

impl RepairSquares {
    /// Any man on one of `squares`.
    #[inline(always)]
    fn any_man_on(squares: Bitboard) -> Self {
        Self { winner: [squares; 6], loser: squares }
    }
}

impl Draft {
    /// A flaw, if there is one. Those that often cannot be mended come first.
    #[inline(always)]
    pub fn flaw<C: Cpu>(&self, cpu: C, piece_list: &PieceList) -> Option<Flaw> {
        let is_mate = piece_list.ending == Ending::Mate;
        if is_mate && self.checker.is_none() {
            return Some(Flaw::NoCheck(self.guard_squares(cpu, piece_list, self.king)));
        }
        let checkers = self.attackers(cpu, piece_list, WINNER, self.king);
        let repair_squares = self
            .impossible_check(cpu, piece_list, checkers)
            .or_else(
                #[inline(always)]
                || self.flight(cpu, piece_list),
            )
            .or_else(
                #[inline(always)]
                || if checkers.many() { None } else { self.loser_move(cpu, piece_list) },
            );
        let undecided = (self.free & piece_list.sides[LOSER]).first().filter(|_| !is_mate);
        repair_squares
            .map(Flaw::Needs)
            .or(self.unnamed.first().map(Flaw::Unnamed))
            .or(undecided.map(|man| Flaw::Undecided(man.index())))
    }

    /// By role, the squares from which a man of the winner's would attack `square`.
    #[inline(always)]
    fn guard_squares<C: Cpu>(&self, cpu: C, piece_list: &PieceList, square: Square) -> [Bitboard; 6] {
        let occupied = self.occupied() ^ self.king.bit();
        let diagonal = cpu.bishop(square, occupied);
        let straight = cpu.rook(square, occupied);
        let pawn = attacks::pawn(piece_list.colors[LOSER], square);
        [pawn, attacks::knight(square), diagonal, straight, diagonal | straight, attacks::king(square)]
    }

    /// A check that cannot stand: on the winner, in a stalemate, or a second one that no move gives.
    #[inline(always)]
    fn impossible_check<C: Cpu>(&self, cpu: C, piece_list: &PieceList, checkers: Bitboard) -> Option<RepairSquares> {
        if let Some(king) = (self.roles[Role::King as usize] & self.sides[WINNER]).first()
            && let Some(checker) = self.attackers(cpu, piece_list, LOSER, king).first()
        {
            return Some(RepairSquares::any_man_on(attacks::between(king, checker)));
        }
        for other in checkers {
            if self.checker.is_none_or(|checker| {
                checker != other && !self.may_join_check(cpu, piece_list, self.role_at(other), other)
            }) {
                return Some(RepairSquares::any_man_on(attacks::between(self.king, other)));
            }
        }
        None
    }

    /// Whether one move could give both the draft's check and one by `role` on `square`. One of the two must have left
    /// the other's line, unless a capture en passant has opened both lines.
    #[inline(always)]
    fn may_join_check<C: Cpu>(&self, cpu: C, piece_list: &PieceList, role: Role, square: Square) -> bool {
        let Some(checker) = self.checker else { return false };
        let color = piece_list.colors[WINNER];
        let line = attacks::between(self.king, square);
        let fifth_rank = line & Bitboard::rank(color.pick(4, 3));
        (origins(cpu, piece_list, role, square) & self.empty).any()
            || (origins(cpu, piece_list, self.role_at(checker), checker) & line).any()
            || piece_list.has_pawns == [true; 2] && ((fifth_rank.west() | fifth_rank.east()) & self.empty).any()
    }

    /// A square that the king can go to.
    #[inline(always)]
    fn flight<C: Cpu>(&self, cpu: C, piece_list: &PieceList) -> Option<RepairSquares> {
        for square in attacks::king(self.king) & !self.sides[LOSER] {
            if self.attackers(cpu, piece_list, WINNER, square).is_empty() {
                return Some(RepairSquares {
                    winner: self.guard_squares(cpu, piece_list, square),
                    loser: square.bit(),
                });
            }
        }
        None
    }

    /// A legal move of one of the loser's other men. It can be obstructed, or the man pinned, or in a mate a second check
    /// given.
    #[inline(always)]
    fn loser_move<C: Cpu>(&self, cpu: C, piece_list: &PieceList) -> Option<RepairSquares> {
        let occupied = self.occupied();
        let answers = self.checker.map_or(Bitboard::FULL, |checker| self.empty | checker.bit());
        for from in self.sides[LOSER] & !self.unnamed & !self.king.bit() {
            let role = self.role_at(from);
            let mut moves = answers & self.loser_targets(cpu, piece_list, role, from);
            let line = attacks::line(self.king, from);
            let pins = self.pin_squares(cpu, from);
            if (0..6).any(|role| (pins[role] & self.roles[role] & self.sides[WINNER]).any()) {
                moves &= line;
            }
            // The fewer the repairs the better: a step has no square between, and no pin stops a move along the line.
            for preferred in [attacks::king(from), line, occupied] {
                moves = if (moves & preferred).any() { moves & preferred } else { moves };
            }
            let Some(to) = moves.first() else { continue };
            let is_push = role == Role::Pawn && from.file() == to.file();
            let mut repair_squares = RepairSquares::any_man_on(attacks::between(from, to) | to.bit().when(is_push));
            repair_squares.loser |= to.bit();
            for (squares, pins) in repair_squares.winner.iter_mut().zip(pins) {
                *squares |= pins.when(!line.has(to));
            }
            if self.checker.is_some() {
                self.add_double_checks(cpu, piece_list, &mut repair_squares);
            }
            return Some(repair_squares);
        }
        None
    }

    /// Where the loser's man on `from` can move, whatever becomes of its king.
    #[inline(always)]
    fn loser_targets<C: Cpu>(&self, cpu: C, piece_list: &PieceList, role: Role, from: Square) -> Bitboard {
        let occupied = self.occupied();
        if role != Role::Pawn {
            return cpu.attacks(role, from, occupied) & !self.sides[LOSER];
        }
        let color = piece_list.colors[LOSER];
        let step = from.bit().forward(color) & !occupied;
        let double_step = (step & Bitboard::rank(color.pick(2, 5))).forward(color) & !occupied;
        step | double_step | attacks::pawn(color, from) & self.sides[WINNER]
    }

    /// By role, the squares from which a man of the winner's would pin the man on `square`.
    #[inline(always)]
    fn pin_squares<C: Cpu>(&self, cpu: C, square: Square) -> [Bitboard; 6] {
        let none = Bitboard::EMPTY;
        let occupied = self.occupied();
        let others = occupied ^ square.bit();
        let diagonal = cpu.bishop(self.king, others) & !cpu.bishop(self.king, occupied);
        let straight = cpu.rook(self.king, others) & !cpu.rook(self.king, occupied);
        [none, none, diagonal, straight, diagonal | straight, none]
    }

    #[inline(always)]
    fn add_double_checks<C: Cpu>(&self, cpu: C, piece_list: &PieceList, repair_squares: &mut RepairSquares) {
        let checks = self.guard_squares(cpu, piece_list, self.king);
        let spare = piece_list.moves[WINNER] - self.spent[WINNER];
        for number in self.free & piece_list.sides[WINNER] & !Bitboard(1 << piece_list.kings[WINNER]) {
            let man = &piece_list.men[number.index()];
            for &role in man.roles() {
                for square in checks[role as usize] & man.within(role, spare) {
                    repair_squares.winner[role as usize] |=
                        square.bit().when(self.may_join_check(cpu, piece_list, role, square));
                }
            }
        }
    }
}

/// The squares that a man of the winner's may have come to `square` from, and some more.
#[inline(always)]
fn origins<C: Cpu>(cpu: C, piece_list: &PieceList, role: Role, square: Square) -> Bitboard {
    let color = piece_list.colors[WINNER];
    let may_have_promoted = piece_list.has_pawns[WINNER] && Bitboard::BACK_RANKS.has(square);
    let behind = square.bit().forward(!color);
    let as_pawn = behind | behind.west() | behind.east() | behind.forward(!color);
    cpu.attacks(role, square, Bitboard::EMPTY) | as_pawn.when(role == Role::Pawn || may_have_promoted)
}
