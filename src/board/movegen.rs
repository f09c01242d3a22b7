//! Legal move generation. Moves go to a [`Sink`] a bitboard at a time, so counting them is a popcount.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Bitboard, Color, Cpu, IllegalMove, Kind, Move, MoveList, Portable, Position, Role, Square, attacks};

/// Takes the moves of a position. `Break` ends the generation early.
pub trait Sink {
    /// The piece on `from` can move to each of `targets`, which may be empty.
    fn piece(&mut self, kind: Kind, from: Square, targets: Bitboard) -> ControlFlow<()>;

    /// Each of `targets` can be reached by the pawn that stands `step` squares before it.
    fn pawns(&mut self, kind: Kind, step: i32, targets: Bitboard) -> ControlFlow<()>;
}

/// Hands each move to a closure.
pub struct Each<F>(pub F);

impl<F: FnMut(Move) -> ControlFlow<()>> Sink for Each<F> {
    #[inline(always)]
    fn piece(&mut self, kind: Kind, from: Square, targets: Bitboard) -> ControlFlow<()> {
        for to in targets {
            self.0(Move::new(kind, from, to))?;
        }
        Continue(())
    }

    #[inline(always)]
    fn pawns(&mut self, kind: Kind, step: i32, targets: Bitboard) -> ControlFlow<()> {
        for to in targets {
            self.0(Move::new(kind, to.offset(-step), to))?;
        }
        Continue(())
    }
}

/// Pushes each move onto `list`.
#[inline(always)]
pub fn push_onto(list: &mut MoveList) -> Each<impl FnMut(Move) -> ControlFlow<()>> {
    Each(
        #[inline(always)]
        |mv| {
            list.push(mv);
            Continue(())
        },
    )
}

/// Hands each set of targets to a closure, whatever moves there.
struct Targets<F>(F);

impl<F: FnMut(Bitboard) -> ControlFlow<()>> Sink for Targets<F> {
    #[inline(always)]
    fn piece(&mut self, _: Kind, _: Square, targets: Bitboard) -> ControlFlow<()> {
        self.0(targets)
    }

    #[inline(always)]
    fn pawns(&mut self, _: Kind, _: i32, targets: Bitboard) -> ControlFlow<()> {
        self.0(targets)
    }
}

/// What restricts the side to move.
#[derive(Clone, Copy, Debug)]
pub struct Threats {
    pub checkers: Bitboard,
    /// Its pieces that stand alone between its king and an enemy line piece.
    pub pinned: Bitboard,
}

impl Position {
    /// Every legal move, in no particular order.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.move_list().into_iter()
    }

    /// The position after `mv`, if that is legal here.
    pub fn try_play(&self, mv: Move) -> Result<Self, IllegalMove> {
        if self.move_list().contains(&mv) { Ok(self.play(Portable, mv)) } else { Err(IllegalMove { mv }) }
    }

    /// Every legal move, for code that is not hot.
    #[inline(never)]
    pub(crate) fn move_list(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.list_moves(Portable, Bitboard::FULL, &mut moves);
        moves
    }

    /// Where the piece on `square` could move if its king did not matter.
    pub(crate) fn reach(&self, square: Square) -> Bitboard {
        let side = self.side();
        let empty = !self.occupied();
        match self.role_at(square) {
            Some(Role::Pawn) => {
                let step = square.bit().forward(side) & empty;
                let double = step.when(square.seen_by(side).rank() == 1).forward(side) & empty;
                step | double | attacks::pawn(side, square) & self.them()
            }
            role => role.map_or(Bitboard::EMPTY, |role| Portable.attacks(role, square, !empty)) & !self.us(),
        }
    }

    /// Appends the legal moves onto `targets`. En passant counts as a move onto its own square and onto the pawn's;
    /// castling as one onto the rook's.
    #[inline(always)]
    pub(crate) fn list_moves<C: Cpu>(&self, cpu: C, targets: Bitboard, moves: &mut MoveList) {
        let mut push = Each(|mv| {
            moves.push(mv);
            Continue(())
        });
        let _ = self.generate(cpu, self.threats(), targets, &mut push);
    }

    #[inline(always)]
    pub(crate) fn count_moves<C: Cpu>(&self, cpu: C, threats: Threats) -> u32 {
        let mut count = 0;
        let mut add = Targets(|targets: Bitboard| {
            count += targets.len();
            Continue(())
        });
        let _ = self.generate(cpu, threats, Bitboard::FULL, &mut add);
        count
    }

    #[inline(always)]
    pub(crate) fn has_moves<C: Cpu>(&self, cpu: C, threats: Threats) -> bool {
        let mut any = Targets(|targets: Bitboard| if targets.any() { Break(()) } else { Continue(()) });
        self.generate(cpu, threats, Bitboard::FULL, &mut any).is_break()
    }

    /// Whether `mv`, which may come from any other position, is legal here. To be quick it says no in check, and to
    /// a pinned piece or a rare kind of move.
    #[inline(always)]
    pub(crate) fn is_plainly_legal<C: Cpu>(&self, cpu: C, threats: Threats, mv: Move) -> bool {
        let kind = mv.kind();
        let from = mv.from();
        let occupied = self.occupied();
        if threats.checkers.any() || !(self.us & !threats.pinned).has(from) || self.us.has(mv.to()) {
            return false;
        }
        if kind == Kind::King {
            // Out of check, no line runs through the king.
            return from == self.our_king && self.attackers(cpu, !self.side, mv.to(), occupied).is_empty();
        }
        if kind == Kind::Pawn {
            let targets = from.bit().forward(self.side) & !occupied | attacks::pawn(self.side, from) & self.them;
            return self.men.pawns.has(from) & targets.has(mv.to());
        }
        let is_officer = (kind as u8) < Kind::King as u8;
        is_officer && self.role_at(from) == Some(kind.role()) && (attacks::between(from, mv.to()) & occupied).is_empty()
    }

    /// Some legal move but castling, and one of the king's only if there is no other.
    #[inline(always)]
    pub(crate) fn first_move<C: Cpu>(&self, cpu: C, threats: Threats) -> Option<Move> {
        let mut found = None;
        let mut keep = Each(
            #[inline(always)]
            |mv| {
                found = Some(mv);
                Break(())
            },
        );
        if self.generate_men(cpu, threats, Bitboard::FULL, &mut keep).is_break() {
            return found;
        }
        let occupied = self.occupied() ^ self.our_king.bit();
        for to in attacks::king(self.our_king) & !self.us {
            if self.attackers(cpu, !self.side, to, occupied).is_empty() {
                return Some(Move::new(Kind::King, self.our_king, to));
            }
        }
        None
    }

    #[inline(always)]
    pub(crate) fn threats(&self) -> Threats {
        let king = self.our_king;
        let (lines, shields) = self.lines_to(king, self.them);
        let leapers = attacks::knight(king) & self.men.knights | attacks::pawn(self.side, king) & self.men.pawns;
        Threats { checkers: lines | leapers & self.them, pinned: shields & self.us }
    }

    /// The line pieces among `pieces` that attack `square`, and the pieces that alone keep another of them from it.
    #[inline(always)]
    pub(crate) fn lines_to(&self, square: Square, pieces: Bitboard) -> (Bitboard, Bitboard) {
        let snipers = attacks::bishop_rays(square) & self.men.diagonal | attacks::rook_rays(square) & self.men.straight;
        let mut attackers = Bitboard::EMPTY;
        let mut shields = Bitboard::EMPTY;
        for piece in snipers & pieces {
            let blockers = attacks::between(square, piece) & self.occupied();
            attackers |= piece.bit().when(blockers.is_empty());
            shields |= blockers.when(!blockers.many());
        }
        (attackers, shields)
    }

    /// Every square that the side not to move attacks, seeing through the king that would flee.
    #[inline(always)]
    pub(crate) fn danger<C: Cpu>(&self, cpu: C) -> Bitboard {
        let occupied = self.occupied() ^ self.our_king.bit();
        let mut danger = attacks::pawns(!self.side, self.them & self.men.pawns) | attacks::king(self.their_king);
        for from in self.them & self.men.knights {
            danger |= attacks::knight(from);
        }
        for from in self.them & self.men.diagonal {
            danger |= cpu.bishop(from, occupied);
        }
        for from in self.them & self.men.straight {
            danger |= cpu.rook(from, occupied);
        }
        danger
    }

    /// Gives `sink` the legal moves onto `targets`, as [`list_moves`](Self::list_moves) counts them.
    #[inline(always)]
    pub(crate) fn generate<C: Cpu>(
        &self,
        cpu: C,
        threats: Threats,
        targets: Bitboard,
        sink: &mut impl Sink,
    ) -> ControlFlow<()> {
        self.generate_men(cpu, threats, targets, sink)?;
        self.generate_king(cpu, threats, targets, sink)
    }

    /// The moves of everything but the king. In check, that is taking the checker or blocking its line.
    #[inline(always)]
    pub(crate) fn generate_men<C: Cpu>(
        &self,
        cpu: C,
        Threats { checkers, pinned }: Threats,
        targets: Bitboard,
        sink: &mut impl Sink,
    ) -> ControlFlow<()> {
        if let Some(square) = self.en_passant
            && (targets & (square.bit() | square.bit().forward(!self.side))).any()
        {
            for from in self.en_passant_takers(cpu, square) {
                sink.piece(Kind::EnPassant, from, square.bit())?;
            }
        }
        let king = self.our_king;
        let occupied = self.occupied();
        let mut open = targets & !self.us;
        if let Some(checker) = checkers.first() {
            if checkers.many() {
                return Continue(());
            }
            open &= attacks::between(king, checker) | checkers;
        }

        match self.side {
            Color::White => self.generate_pawns(Color::White, pinned, open, sink)?,
            Color::Black => self.generate_pawns(Color::Black, pinned, open, sink)?,
        }
        let free = self.us & !pinned;
        let queens = self.men.diagonal & self.men.straight;
        let slider = |from, alone| if queens.has(from) { Kind::Queen } else { alone };
        for from in free & self.men.knights {
            sink.piece(Kind::Knight, from, attacks::knight(from) & open)?;
        }
        for from in free & self.men.diagonal {
            sink.piece(slider(from, Kind::Bishop), from, cpu.bishop(from, occupied) & open)?;
        }
        for from in free & self.men.straight {
            sink.piece(slider(from, Kind::Rook), from, cpu.rook(from, occupied) & open)?;
        }
        if (pinned & (self.men.diagonal | self.men.straight)).any() {
            for from in pinned & self.men.diagonal {
                let along = attacks::line(king, from) & open;
                sink.piece(slider(from, Kind::Bishop), from, cpu.bishop(from, occupied) & along)?;
            }
            for from in pinned & self.men.straight {
                let along = attacks::line(king, from) & open;
                sink.piece(slider(from, Kind::Rook), from, cpu.rook(from, occupied) & along)?;
            }
        }
        Continue(())
    }

    /// `side` is the side to move, passed as a constant so that the shifts are.
    #[inline(always)]
    fn generate_pawns(&self, side: Color, pinned: Bitboard, open: Bitboard, sink: &mut impl Sink) -> ControlFlow<()> {
        let pawns = self.us & self.men.pawns;
        let empty = !self.occupied();
        let up = side.forward();
        let [rising, falling] = attacks::diagonals(self.our_king);
        let movable = |line: Bitboard| (pawns & (!pinned | line)).forward(side);
        let stepped = movable(Bitboard::file(self.our_king.file())) & empty;
        let doubled = (stepped & Bitboard::rank(side.pick(2, 5))).forward(side) & empty & open;
        let ahead = stepped & open;
        let west = movable(side.pick(falling, rising)).west() & self.them & open;
        let east = movable(side.pick(rising, falling)).east() & self.them & open;

        let last = Bitboard::rank((!side).back_rank());
        if ((ahead | west | east) & last).any() {
            for kind in Kind::PROMOTIONS {
                sink.pawns(kind, up - 1, west & last)?;
                sink.pawns(kind, up + 1, east & last)?;
                sink.pawns(kind, up, ahead & last)?;
            }
        }
        sink.pawns(Kind::Pawn, up - 1, west & !last)?;
        sink.pawns(Kind::Pawn, up + 1, east & !last)?;
        sink.pawns(Kind::Pawn, up, ahead & !last)?;
        sink.pawns(Kind::DoublePush, 2 * up, doubled)
    }

    /// The king's steps and castling.
    #[inline(always)]
    pub(crate) fn generate_king<C: Cpu>(
        &self,
        cpu: C,
        threats: Threats,
        targets: Bitboard,
        sink: &mut impl Sink,
    ) -> ControlFlow<()> {
        let king = self.our_king;
        let occupied = self.occupied();
        let steps = attacks::king(king) & !self.us & targets;
        // A pinned rook shields its king along the back rank, which only Chess960 allows; it may not castle away.
        let rooks = self.castling & self.us & targets & !threats.pinned & attacks::along_rank(king, occupied);
        if (steps | rooks).is_empty() {
            return Continue(());
        }
        let danger = self.danger(cpu);
        sink.piece(Kind::King, king, steps & !danger)?;
        for rook in rooks {
            let (king_to, rook_to) = Move::new(Kind::Castle, king, rook).castling_squares();
            let walk = attacks::between(king, king_to) | king_to.bit() | king.bit();
            let others = occupied ^ king.bit() ^ rook.bit();
            let barred = walk & danger | (walk | rook_to.bit()) & others;
            sink.piece(Kind::Castle, king, rook.bit().when(barred.is_empty()))?;
        }
        Continue(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{cpu::with_cpu, testing};

    #[test]
    fn both_paths_agree_with_each_other_and_with_the_legality_test() {
        let mut previous_moves = Position::START.move_list();
        for position in testing::playouts(1, 30).chain(testing::scattered(2, 3000, 14)) {
            let moves = position.move_list();
            let mut fast = MoveList::new();
            with_cpu!(|cpu| position.list_moves(cpu, Bitboard::FULL, &mut fast));
            assert_eq!(moves, fast, "{position}");
            assert_eq!(position.count_moves(Portable, position.threats()) as usize, moves.len());
            for mv in previous_moves.iter().chain(&moves) {
                let is_plain = position.is_plainly_legal(Portable, position.threats(), *mv);
                assert!(!is_plain || moves.contains(mv), "{position} {mv}");
            }
            match position.first_move(Portable, position.threats()) {
                Some(first) => assert!(moves.contains(&first), "{position} {first}"),
                None => assert!(moves.iter().all(|mv| mv.kind() == Kind::Castle), "{position}"),
            }
            previous_moves = moves;
        }
    }
}
