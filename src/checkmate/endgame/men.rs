//! A placement of all the men but the defender's king. One 64-bit *word* holds its positions, a bit for each square of
//! that king.

use arrayvec::ArrayVec;

use crate::board::{Bitboard, Color, Cpu, Position, Role, Square, attacks};

/// The most men in a table, with the kings.
pub const MAX_MEN: u32 = 5;
pub const ATTACKER: Color = Color::White;
pub const DEFENDER: Color = Color::Black;

/// A piece or a pawn, but not a king.
#[derive(Clone, Copy, Debug)]
pub struct Man {
    pub color: Color,
    pub role: Role,
    pub square: Square,
}

pub type Others = ArrayVec<Man, { MAX_MEN as usize - 2 }>;

impl Man {
    #[inline(always)]
    pub fn is_pawn(self) -> bool {
        self.role == Role::Pawn
    }

    #[inline(always)]
    pub fn attacks<C: Cpu>(self, cpu: C, occupied: Bitboard) -> Bitboard {
        if self.is_pawn() {
            attacks::pawn(self.color, self.square)
        } else {
            cpu.attacks(self.role, self.square, occupied)
        }
    }

    /// What it can be once it has moved to `square`: itself, or each piece that it promotes to.
    pub fn arrivals(self, square: Square) -> impl Iterator<Item = Self> {
        let promotes = self.is_pawn() && Bitboard::BACK_RANKS.has(square);
        let roles = if promotes {
            Role::Knight as usize..=Role::Queen as usize
        } else {
            self.role as usize..=self.role as usize
        };
        roles.map(move |role| Self { color: self.color, role: Role::ALL[role], square })
    }
}

#[derive(Clone, Debug)]
pub struct Men {
    /// The attacker's king.
    pub king: Square,
    pub others: Others,
}

impl Men {
    /// The men of `position`, turned so that `attacker` is White. `None` if they are too many.
    pub fn of(position: &Position, attacker: Color) -> Option<Self> {
        let mut others = Others::new();
        for square in position.occupied() & !position.by_role(Role::King) {
            let piece = position.piece_at(square)?;
            let color = if piece.color == attacker { ATTACKER } else { DEFENDER };
            others.try_push(Man { color, role: piece.role, square: square.seen_by(attacker) }).ok()?;
        }
        Some(Self { king: position.king(attacker).seen_by(attacker), others })
    }

    #[inline(always)]
    pub fn of_side(&self, side: Color) -> impl Iterator<Item = Man> {
        self.others.iter().copied().filter(move |man| man.color == side)
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.others.iter().fold(self.king.bit(), |occupied, man| occupied | man.square.bit())
    }

    /// Whether the attacker has only its king. No table is made for that.
    #[inline(always)]
    pub fn attacker_is_bare(&self) -> bool {
        self.of_side(ATTACKER).next().is_none()
    }

    #[inline(always)]
    pub fn without(&self, square: Square) -> Self {
        let mut men = self.clone();
        men.others.retain(|man| man.square != square);
        men
    }

    /// After the man on `from` has become `arrival`, and has taken whatever stood there.
    #[inline(always)]
    pub fn after(&self, from: Square, arrival: Man) -> Self {
        let mut men = self.without(arrival.square);
        men.others.iter_mut().filter(|man| man.square == from).for_each(|man| *man = arrival);
        men
    }

    /// The squares of the defender's king that make a legal position with `side` to move.
    #[inline(always)]
    pub fn legal<C: Cpu>(&self, cpu: C, side: Color) -> Bitboard {
        let occupied = self.occupied();
        let mut legal = !occupied & !attacks::king(self.king);
        for man in self.of_side(side) {
            let attacked = man.attacks(cpu, occupied);
            if side == ATTACKER {
                legal &= !attacked;
            } else if attacked.has(self.king) {
                // Only the defender's own king can be shielding the attacker's.
                legal &= attacks::between(man.square, self.king);
            }
        }
        legal
    }
}
