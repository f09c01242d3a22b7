//! Where the side to move is attacked, and where it can attack.

use crate::board::{Bitboard, Cpu, Position, Role, attacks};

/// The squares that the side not to move attacks. Unlike [`Position::danger`], no line runs through the king.
#[derive(Clone, Copy)]
pub struct Danger {
    pub all: Bitboard,
    by_pawns: Bitboard,
    /// By pawns, knights or bishops.
    by_minors: Bitboard,
    /// By those or rooks.
    by_rooks: Bitboard,
}

impl Danger {
    pub const NONE: Self =
        Self { all: Bitboard::EMPTY, by_pawns: Bitboard::EMPTY, by_minors: Bitboard::EMPTY, by_rooks: Bitboard::EMPTY };

    #[inline(always)]
    pub fn of<C: Cpu>(cpu: C, position: &Position) -> Self {
        let men = |role| position.them() & position.by_role(role);
        let by_pawns = attacks::pawns(!position.side(), men(Role::Pawn));
        let by_minors = by_pawns
            | attacks_from(cpu, position, Role::Knight, men(Role::Knight))
            | attacks_from(cpu, position, Role::Bishop, men(Role::Bishop));
        let by_rooks = by_minors | attacks_from(cpu, position, Role::Rook, men(Role::Rook));
        let by_king = attacks::king(position.king(!position.side()));
        let all = by_rooks | attacks_from(cpu, position, Role::Queen, men(Role::Queen)) | by_king;
        Self { all, by_pawns, by_minors, by_rooks }
    }

    /// For each role, the squares where a cheaper man attacks it.
    #[inline(always)]
    pub fn by_cheaper(&self) -> [Bitboard; 6] {
        [Bitboard::EMPTY, self.by_pawns, self.by_pawns, self.by_minors, self.by_rooks, Bitboard::EMPTY]
    }

    /// Whether a piece of the side to move is attacked by a cheaper man.
    #[inline(always)]
    pub fn threatens_piece(&self, position: &Position) -> bool {
        let attacked = |role| position.by_role(role) & self.by_cheaper()[role as usize];
        let pieces = attacked(Role::Knight) | attacked(Role::Bishop) | attacked(Role::Rook) | attacked(Role::Queen);
        (pieces & position.us()).any()
    }

    /// For each role, the squares out of danger from which it gives check or attacks a dearer piece.
    #[inline(always)]
    pub fn safe_threats<C: Cpu>(&self, cpu: C, position: &Position) -> [Bitboard; 6] {
        let them = position.them();
        let king = position.king(!position.side());
        let diagonal_checks = cpu.bishop(king, position.occupied());
        let straight_checks = cpu.rook(king, position.occupied());
        let safe = !self.all;
        [
            safe & attacks::pawns(!position.side(), them & !position.by_role(Role::Pawn)),
            safe & attacks_from(cpu, position, Role::Knight, them & position.straight() | king.bit()),
            safe & (attacks_from(cpu, position, Role::Bishop, them & position.by_role(Role::Rook)) | diagonal_checks),
            safe & straight_checks,
            safe & (diagonal_checks | straight_checks),
            Bitboard::EMPTY,
        ]
    }
}

/// The squares that a piece of `role` attacks from any of `squares`.
#[inline(always)]
fn attacks_from<C: Cpu>(cpu: C, position: &Position, role: Role, squares: Bitboard) -> Bitboard {
    let mut attacked = Bitboard::EMPTY;
    for square in squares {
        attacked |= cpu.attacks(role, square, position.occupied());
    }
    attacked
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Portable, testing};

    #[test]
    fn danger_is_where_a_square_has_attackers() {
        for position in testing::playouts(5, 5).chain(testing::scattered(6, 300, 20)) {
            let danger = Danger::of(Portable, &position);
            for square in Bitboard::FULL {
                let attackers = position.attackers(Portable, !position.side(), square, position.occupied());
                let by = |roles: &[Role]| roles.iter().any(|&role| (attackers & position.by_role(role)).any());
                assert_eq!(danger.all.has(square), attackers.any(), "{position}");
                let cheaper_roles = [0, 1, 1, 3, 4, 0].map(|count| by(&Role::ALL[..count]));
                assert_eq!(danger.by_cheaper().map(|squares| squares.has(square)), cheaper_roles, "{position}");
            }
        }
    }
}
