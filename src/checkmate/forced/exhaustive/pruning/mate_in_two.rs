//! The zone of a mate in two.
//!
//! After the attack and the defence, the board is the one analysed here but for the piece that moved and any that it
//! took. The mate then comes from another piece, by a check that exists now or that the attack has cleared the way
//! for; or from the same piece.

use super::zone::Zone;
use crate::board::{Bitboard, Cpu, Kind, Move, MoveList, Position, Role, Square, attacks};

/// Adds the attacks that may mate in two. `after` follows the pass and the defence. `None` if they cannot be told.
#[inline(always)]
pub fn add_attacks<C: Cpu>(cpu: C, after: &Position, zone: &mut Zone) -> Option<()> {
    let mut analysis = Analysis::new(cpu, after, zone)?;
    analysis.add_checks(zone)?;
    analysis.add_second_moves(zone);
    analysis.add_captures(zone);
    Some(())
}

/// What is known of the lines to the defender's king, in the position after the pass and the defence.
struct Analysis<'a, C> {
    cpu: C,
    position: &'a Position,
    king: Square,
    /// By role, where a piece gives check.
    checks: [Bitboard; 6],
    /// The same if the attacker's first piece on each line were gone.
    checks_through: [Bitboard; 6],
    /// The attacker's pieces that check by uncovering another.
    uncovering: Bitboard,
    /// The defender's pieces that are pinned, or would be once one piece of the attacker's has gone.
    pinnable: Bitboard,
    /// Where a piece other than the king may go, if the defence has checked.
    evasions: Bitboard,
    /// The squares that the attacker attacks, or may come to attack by a line that opens.
    covered: Bitboard,
    /// Those that stay so whichever officer moves away.
    covered_twice: Bitboard,
}

impl<'a, C: Cpu> Analysis<'a, C> {
    /// Adds to `zone` the attacks that make a new battery, or meet the defence's check. `None` if castling or a
    /// promotion may give check, which is too rare to work out.
    #[inline(always)]
    fn new(cpu: C, position: &'a Position, zone: &mut Zone) -> Option<Self> {
        let side = position.side();
        let us = position.us();
        let occupied = position.occupied();
        let king = position.king(!side);
        let by_role = |diagonal, straight| {
            let pawn = attacks::pawn(!side, king);
            [pawn, attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY]
        };
        let checks = by_role(cpu.bishop(king, occupied), cpu.rook(king, occupied));
        let opened = occupied & !(checks[Role::Queen as usize] & us);
        let checks_through = by_role(cpu.bishop(king, opened), cpu.rook(king, opened));
        // A line piece that lands behind another piece of the attacker's makes a battery.
        zone.add_sliders(checks_through[Role::Bishop as usize], checks_through[Role::Rook as usize]);

        let mut uncovering = Bitboard::EMPTY;
        let mut pinnable = Bitboard::EMPTY;
        let aimed = attacks::bishop_rays(king) & position.diagonal() | attacks::rook_rays(king) & position.straight();
        for rear in aimed & us {
            let between = attacks::between(king, rear);
            let ours = between & us;
            let theirs = between & position.them();
            // Of two pieces in front, the attack may move one and the mate the other.
            zone.from |= ours.when(theirs.is_empty() & (ours.len() <= 2));
            uncovering |= ours.when(theirs.is_empty() & !ours.many());
            pinnable |= theirs.when(!theirs.many() & !ours.many());
        }

        let mut evasions = Bitboard::FULL;
        for checker in position.checkers(cpu) {
            let line = attacks::between(position.king(side), checker);
            evasions &= line | checker.bit();
            zone.to |= line | checker.bit();
            zone.from |= position.king(side).bit();
        }

        let home = Bitboard::rank(side.back_rank());
        let castled_rooks = home & (Bitboard::file(3) | Bitboard::file(5));
        let castling_checks = home.has(king) | (checks_through[Role::Rook as usize] & castled_rooks).any();
        if (position.castling() & us).any() & castling_checks {
            return None;
        }
        let seventh = Bitboard::rank(side.pick(6, 1));
        zone.to_by_role[Role::Pawn as usize] |= seventh;
        let promoting = position.pieces(side, Role::Pawn) & seventh;
        if promoting.any() {
            let them = position.them();
            let squares = promoting.forward(side) & !them | attacks::pawns(side, promoting) & them;
            let checks = cpu.attacks(Role::Queen, king, them) | attacks::knight(king);
            if (squares & checks & evasions | promoting & uncovering).any() {
                return None;
            }
        }
        let covered = attacks::pawns(side, position.pieces(side, Role::Pawn)) | attacks::king(position.king(side));
        Some(Self {
            cpu,
            position,
            king,
            checks,
            checks_through,
            uncovering,
            pinnable,
            evasions,
            covered,
            covered_twice: covered,
        })
    }

    /// Adds the attacks after which another piece may mate. `None` if one mates already.
    #[inline(always)]
    fn add_checks(&mut self, zone: &mut Zone) -> Option<()> {
        let position = self.position;
        let side = position.side();
        let mut checks = MoveList::new();

        self.add_officers(Kind::Knight, &mut checks, zone);
        self.add_officers(Kind::Bishop, &mut checks, zone);
        self.add_officers(Kind::Rook, &mut checks, zone);
        self.add_officers(Kind::Queen, &mut checks, zone);

        let squares = self.checks[Role::Pawn as usize];
        let behind = squares.forward(!side);
        let near = behind | behind.forward(!side) | attacks::pawns(!side, squares & position.them());
        for from in position.pieces(side, Role::Pawn) & (near | self.uncovering) & !Bitboard::rank(side.pick(6, 1)) {
            let captures = attacks::pawn(side, from) & position.them();
            let steps = |empty: Bitboard| {
                let step = from.bit().forward(side) & empty;
                step | step.when(from.seen_by(side).rank() == 1).forward(side) & empty
            };
            let reach = (captures | steps(!position.occupied())) & self.evasions;
            let reach_through = (captures | steps(!position.them())) & self.evasions;
            // A double step is played as a plain move, which only denies the defender an en passant capture.
            self.add_piece(Kind::Pawn, from, reach, reach_through, &mut checks, zone);
        }
        let king = position.king(side);
        if self.uncovering.has(king) {
            let reach = attacks::king(king) & !attacks::king(self.king);
            self.add_piece(Kind::King, king, reach, reach, &mut checks, zone);
        }

        for &check in &checks {
            self.add_answer(check, zone)?;
        }
        Some(())
    }

    #[inline(always)]
    fn add_officers(&mut self, kind: Kind, checks: &mut MoveList, zone: &mut Zone) {
        let role = kind.role();
        let us = self.position.us();
        // The defender's king hides no square behind it.
        let occupied = self.position.occupied() ^ self.king.bit();
        for from in us & self.position.by_role(role) {
            let reach = self.cpu.attacks(role, from, occupied);
            let reach_through = self.cpu.attacks(role, from, occupied & !(reach & us));
            self.covered_twice |= self.covered & reach_through;
            self.covered |= reach_through;
            self.add_piece(kind, from, reach & self.evasions, reach_through & self.evasions, checks, zone);
        }
    }

    /// Lists a piece's checks, legal or not, since the attack may unpin it. A check that just one other piece of the
    /// attacker's is in the way of makes every move of that piece count.
    #[inline(always)]
    fn add_piece(
        &self,
        kind: Kind,
        from: Square,
        reach: Bitboard,
        reach_through: Bitboard,
        checks: &mut MoveList,
        zone: &mut Zone,
    ) {
        let us = self.position.us();
        let uncovers = self.uncovering.has(from);
        let anywhere = Bitboard::FULL.when(uncovers);
        let role = kind.role() as usize;
        let open = reach & !us & (self.checks[role] | anywhere);
        for to in open {
            checks.push(Move::new(kind, from, to));
        }
        for to in reach_through & (self.checks_through[role] | anywhere) & !open {
            let line = attacks::between(to, self.king).when(!uncovers);
            let in_the_way = (attacks::between(from, to) | to.bit() | line) & us & !from.bit();
            zone.from |= in_the_way.when(!in_the_way.many());
        }
    }

    /// Finds an answer to `check`, and adds the attacks that may spoil it. `None` if there is none.
    #[inline(always)]
    fn add_answer(&self, check: Move, zone: &mut Zone) -> Option<()> {
        let cpu = self.cpu;
        let checked = self.position.play(cpu, check);
        let threats = checked.threats();
        if threats.checkers.is_empty() {
            return Some(());
        }
        // The rear piece of a battery may move along its line, and check from elsewhere.
        zone.from |= threats.checkers;
        // The king's moves come last, as they need the most squares.
        let answer = checked.first_move(cpu, threats)?;
        zone.add_spoilers(cpu, answer, &checked.play(cpu, answer));
        Some(())
    }

    /// Adds the captures after which the same piece may give any check, since the piece taken may have been needed.
    #[inline(always)]
    fn add_captures(&self, zone: &mut Zone) {
        let them = self.position.them();
        let side = self.position.side();
        // From a line to the king, any piece may go on to uncover a check.
        zone.to |= them & self.checks_through[Role::Queen as usize];
        let color = if Bitboard::DARK.has(self.king) { Bitboard::DARK } else { !Bitboard::DARK };
        let pawn_checks = self.checks[Role::Pawn as usize];
        let mut add = |role: Role, squares| zone.to_by_role[role as usize] |= them & squares;
        add(Role::Pawn, pawn_checks.forward(!side) | attacks::pawns(!side, pawn_checks));
        add(Role::Knight, color);
        add(Role::Bishop, color);
        add(Role::Rook, Bitboard::FULL);
        add(Role::Queen, Bitboard::FULL);
    }

    /// Adds the quiet attacks after which the same piece may mate.
    ///
    /// Where it stops on the way makes no difference to the mate. So the squares where it could mate are found once,
    /// and the attack counts if it lands a move away from one.
    #[inline(always)]
    fn add_second_moves(&self, zone: &mut Zone) {
        let cpu = self.cpu;
        let position = self.position;
        let side = position.side();
        let them = position.them();
        let occupied = position.occupied();

        // A piece that cannot be pinned answers a check by capturing, or by blocking unless it has been captured.
        let free = them & !self.pinnable;
        let pawns = free & position.by_role(Role::Pawn);
        let mut pieces = Bitboard::EMPTY;
        for from in free & position.by_role(Role::Knight) {
            pieces |= attacks::knight(from);
        }
        for from in free & position.diagonal() {
            pieces |= cpu.bishop(from, occupied);
        }
        for from in free & position.straight() {
            pieces |= cpu.rook(from, occupied);
        }
        let blocked = occupied | pieces | pawns.forward(!side);
        let unblocked = cpu.attacks(Role::Queen, self.king, blocked) | attacks::knight(self.king) | them;
        let unanswered = unblocked & !pieces & !attacks::pawns(!side, pawns) & self.evasions;

        self.add_second_moves_of(Role::Knight, unanswered, zone);
        self.add_second_moves_of(Role::Bishop, unanswered, zone);
        self.add_second_moves_of(Role::Rook, unanswered, zone);
        self.add_second_moves_of(Role::Queen, unanswered, zone);
        let mates = self.checks[Role::Pawn as usize] & unanswered & self.covered;
        zone.to_by_role[Role::Pawn as usize] |= (mates & !them).forward(!side) | attacks::pawns(!side, mates & them);
    }

    /// The same for pieces of one role, whose checks from the `unanswered` squares leave only king moves.
    #[inline(always)]
    fn add_second_moves_of(&self, role: Role, unanswered: Bitboard, zone: &mut Zone) {
        let cpu = self.cpu;
        let position = self.position;
        let occupied = position.occupied();
        let squares = self.checks[role as usize] & unanswered & !position.us();
        for from in (position.us() & position.by_role(role)).when(squares.any()) {
            // The piece must guard every flight that the others leave, and stand on none.
            let own = cpu.attacks(role, from, occupied ^ self.king.bit());
            let open = attacks::king(self.king) & !(self.covered_twice | self.covered & !own);
            let mut mates = squares & !open;
            for flight in open & !position.them() {
                mates &= cpu.attacks(role, flight, position.them() ^ self.king.bit());
            }
            for to in mates {
                zone.to_by_role[role as usize] |= cpu.attacks(role, to, occupied ^ from.bit());
            }
        }
    }
}
