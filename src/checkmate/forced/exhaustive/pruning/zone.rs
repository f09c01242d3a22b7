//! A set of attacks, given by the squares that they move from and to.

use std::ops::ControlFlow;

use crate::board::movegen::{Sink, Threats, push_onto};
use crate::board::{Bitboard, Cpu, Kind, Move, MoveList, Position, Role, Square, attacks};

/// The attacks that one defence may fail to refute. Castling, en passant and promotions always count.
#[derive(Clone, Copy, Default)]
pub struct Zone {
    /// Every move from these squares.
    pub from: Bitboard,
    /// Every move onto these.
    pub to: Bitboard,
    /// By role, the moves of such a piece onto these.
    pub to_by_role: [Bitboard; 6],
}

impl Zone {
    /// Adds the attacks that may make the defender's `mv` illegal, or change what it does. `after` follows it.
    ///
    /// An attack can take the piece, stand in its way, or move what it captures. Or it can leave the king attacked:
    /// by the piece that moved, or by one that it uncovered.
    #[inline(always)]
    pub fn add_spoilers<C: Cpu>(&mut self, cpu: C, mv: Move, after: &Position) {
        let king = after.king(!after.side());
        self.to |= mv.from().bit() | attacks::between(mv.from(), mv.to()) | mv.to().bit();
        self.from |= mv.to().bit() | after.lines_to(king, after.us()).1;
        self.add_sliders(cpu.bishop(king, after.occupied()), cpu.rook(king, after.occupied()));
        self.to_by_role[Role::Pawn as usize] |= attacks::pawn(!after.side(), king);
        self.to_by_role[Role::Knight as usize] |= attacks::knight(king);
        self.to_by_role[Role::King as usize] |= attacks::king(king);
    }

    #[inline(always)]
    pub fn add_sliders(&mut self, diagonal: Bitboard, straight: Bitboard) {
        self.to_by_role[Role::Bishop as usize] |= diagonal;
        self.to_by_role[Role::Rook as usize] |= straight;
        self.to_by_role[Role::Queen as usize] |= diagonal | straight;
    }

    /// Where a move of this kind from `from` counts.
    #[inline(always)]
    fn targets(&self, kind: Kind, from: Square) -> Bitboard {
        let always = self.from.has(from) | (kind as u8 > Kind::DoublePush as u8);
        self.to | self.to_by_role[kind.role() as usize] | Bitboard::FULL.when(always)
    }

    #[inline(always)]
    pub fn contains(&self, mv: Move) -> bool {
        self.targets(mv.kind(), mv.from()).has(mv.to())
    }

    /// Keeps those of `moves` that it contains.
    #[inline(always)]
    pub fn retain(&self, moves: &mut MoveList) {
        let mut kept = 0;
        for index in 0..moves.len() {
            moves[kept] = moves[index];
            kept += usize::from(self.contains(moves[index]));
        }
        moves.truncate(kept);
    }

    /// Appends the legal moves of `position` that it contains.
    #[inline(always)]
    pub fn list_moves<C: Cpu>(&self, cpu: C, position: &Position, threats: Threats, moves: &mut MoveList) {
        let mut sink = Within { zone: self, moves };
        let _ = position.generate_men(cpu, threats, Bitboard::FULL, &mut sink);
        // With no step in the zone, the generator need not work out which squares are attacked.
        let targets = self.targets(Kind::King, position.king(position.side())) | position.castling();
        let _ = position.generate_king(cpu, threats, targets, &mut sink);
    }
}

/// Keeps the moves in a zone.
struct Within<'a> {
    zone: &'a Zone,
    moves: &'a mut MoveList,
}

impl Sink for Within<'_> {
    #[inline(always)]
    fn piece(&mut self, kind: Kind, from: Square, targets: Bitboard) -> ControlFlow<()> {
        let targets = targets & self.zone.targets(kind, from);
        push_onto(self.moves).piece(kind, from, targets)
    }

    #[inline(always)]
    fn pawns(&mut self, kind: Kind, step: i32, targets: Bitboard) -> ControlFlow<()> {
        let moved = Bitboard(self.zone.from.0.rotate_left(step as u32 & 63));
        let counts = moved | self.zone.to | self.zone.to_by_role[Role::Pawn as usize] | Bitboard::BACK_RANKS;
        push_onto(self.moves).pawns(kind, step, targets & counts)
    }
}
