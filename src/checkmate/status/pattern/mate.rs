//! A checkmate on the board, and the shapes that players have names for.

use crate::board::{Bitboard, Portable, Position, Role, Square, attacks};

/// A position in which the side to move is mated.
pub struct Mate {
    pub position: Position,
    pub king: Square,
    pub checkers: Bitboard,
    /// The squares around the king.
    pub field: Bitboard,
    /// The king's own men in its field.
    pub self_blocks: Bitboard,
}

impl Mate {
    pub fn new(position: &Position) -> Option<Self> {
        position.is_checkmate(Portable).then(|| {
            let king = position.king(position.side());
            let field = attacks::king(king);
            let checkers = position.checkers(Portable);
            Self { position: *position, king, checkers, field, self_blocks: field & position.us() }
        })
    }

    /// The winner's men of one kind.
    pub fn winners(&self, role: Role) -> Bitboard {
        self.position.pieces(!self.position.side(), role)
    }

    /// The winner's men that attack `square`, through the mated king too.
    pub fn guards(&self, square: Square) -> Bitboard {
        self.position.attackers(Portable, !self.position.side(), square, self.position.occupied() ^ self.king.bit())
    }

    fn is_self_blocked(&self, squares: Bitboard) -> bool {
        (squares & !self.self_blocks).is_empty()
    }

    /// The checkers of one kind that touch the king.
    fn contact_checkers(&self, role: Role) -> Bitboard {
        self.checkers & self.field & self.winners(role)
    }

    pub fn is_back_rank(&self) -> bool {
        let rank = Bitboard::rank(self.position.side().back_rank());
        rank.has(self.king) && (self.checkers & rank).any() && self.is_self_blocked(self.field & !rank)
    }

    pub fn is_smothered(&self) -> bool {
        (self.checkers & self.winners(Role::Knight)).any() && self.is_self_blocked(self.field)
    }

    pub fn is_arabian(&self) -> bool {
        let is_cornered = self.field.len() == 3;
        let knights = self.winners(Role::Knight) & attacks::bishop_rays(self.king);
        let is_guarded = |rook| (attacks::knight(rook) & knights).any();
        is_cornered && self.contact_checkers(Role::Rook).into_iter().any(is_guarded)
    }

    pub fn is_anastasia(&self) -> bool {
        let edges = [Bitboard::file(0), Bitboard::file(7), Bitboard::rank(0), Bitboard::rank(7)];
        let is_along = |edge: Bitboard| {
            let inner = self.field & !edge;
            let middle = inner & attacks::rook_rays(self.king);
            let covers_the_rest = |knight| (attacks::knight(knight) & inner & !middle).many();
            (self.checkers & edge).any()
                && self.is_self_blocked(middle)
                && (self.winners(Role::Knight) & !self.field).into_iter().any(covers_the_rest)
        };
        // A back-rank mate has no use for the knight.
        edges.into_iter().filter(|edge| edge.has(self.king)).any(is_along) && !self.is_back_rank()
    }

    pub fn is_hook(&self) -> bool {
        let guarded_by_pawns = attacks::pawns(!self.position.side(), self.winners(Role::Pawn));
        let knights = self.winners(Role::Knight) & self.field & guarded_by_pawns;
        self.contact_checkers(Role::Rook).into_iter().any(|rook| (attacks::knight(rook) & knights).any())
    }

    pub fn is_boden(&self) -> bool {
        self.has_bishop_pair(|one, other| self.parts(Square::file, one, other) || self.parts(Square::rank, one, other))
    }

    pub fn is_double_bishop(&self) -> bool {
        self.has_bishop_pair(|one, other| !self.parts(Square::file, one, other))
    }

    /// Whether the king's file or rank runs between two squares.
    fn parts(&self, line: fn(Square) -> u8, one: Square, other: Square) -> bool {
        line(one).min(line(other)) < line(self.king) && line(self.king) < line(one).max(line(other))
    }

    /// Whether two bishops that stand as `wanted` close all that the king's own men leave open. One checks, and the
    /// other bears on the squares of the other colour.
    fn has_bishop_pair(&self, wanted: impl Fn(Square, Square) -> bool) -> bool {
        let bishops = self.winners(Role::Bishop);
        let is_pair = |checker: Square, partner: Square| {
            let beside = self.field & attacks::rook_rays(self.king);
            let is_covered = |square| (self.guards(square) & (checker.bit() | partner.bit())).any();
            wanted(checker, partner)
                && beside.into_iter().any(|square| self.guards(square).has(partner))
                && (self.field & !self.self_blocks).into_iter().all(is_covered)
        };
        (self.checkers & bishops).into_iter().any(|checker| bishops.into_iter().any(|other| is_pair(checker, other)))
    }

    pub fn is_dovetail(&self) -> bool {
        let queens = self.contact_checkers(Role::Queen) & attacks::bishop_rays(self.king);
        queens.into_iter().any(|queen| (attacks::knight(queen) & self.self_blocks).many())
    }
}
