//! An over-estimate of the squares that each man can ever stand on: its *region*.
//!
//! It is a fixed-point iteration. At first every man is assumed *fixed*: it never moves and is never taken. Each man's
//! region then grows as far as the fixed men allow, and a man that could move or be taken stops being fixed. When
//! nothing more changes, no legal move can be the first to leave a region or remove a fixed man, except a king's move
//! that stalemates.

use std::hash::{DefaultHasher, Hash, Hasher};

use arrayvec::ArrayVec;

use crate::board::{Bitboard, Color, Cpu, Kind, Move, Portable, Position, Role, Square, attacks};

/// Where one man can be.
#[derive(Clone, Copy)]
pub struct Region {
    pub color: Color,
    pub role: Role,
    pub start: Square,
    /// The squares in its own role.
    pub squares: Bitboard,
    /// The squares that it can attack, in any role.
    pub attacks: Bitboard,
    /// For a pawn: the squares after a capture, and as a queen and a knight. A queen goes wherever a rook or bishop can.
    strayed: Bitboard,
    queen: Bitboard,
    knight: Bitboard,
}

impl Region {
    /// Its squares in any role.
    pub fn anywhere(&self) -> Bitboard {
        self.squares | self.queen | self.knight
    }
}

pub struct Regions {
    pub men: ArrayVec<Region, 64>,
    /// The squares of the men that never move and are never taken while the game goes on.
    pub fixed: Bitboard,
}

/// What one side's men may do, as far as is known yet.
#[derive(Clone, Copy, Default, PartialEq)]
struct Side {
    /// Where a man of its may be taken.
    present: Bitboard,
    /// Where it may take one.
    captures: Bitboard,
    /// The starting squares of its pawns that may leave their file or the board.
    unbound: Bitboard,
    king: Bitboard,
    /// Whether any man but its king can move.
    has_spare_moves: bool,
}

impl Regions {
    pub fn of(position: &Position) -> Self {
        let mut regions = Self { men: starting_regions(position), fixed: position.occupied() };
        let mut sides = [Side::default(); 2];
        loop {
            let before = (regions.fixed, regions.extent(), sides);
            regions.castle(position);
            for color in Color::ALL {
                sides[color as usize] = regions.spread(position, color, sides[!color as usize]);
            }
            if before == (regions.fixed, regions.extent(), sides) {
                return regions;
            }
        }
    }

    /// A number that grows whenever a region does.
    fn extent(&self) -> u32 {
        self.men.iter().map(|man| man.squares.len() + man.queen.len() + man.knight.len()).sum()
    }

    /// A hash of all that the mates in these regions depend on. Where a piece starts in its region is no part of that.
    pub fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.fixed.hash(&mut hasher);
        for man in &self.men {
            let pawn = (man.role == Role::Pawn).then_some(man.start as u8);
            (man.color as u8, man.role as u8, pawn, man.squares, man.queen, man.knight).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// The squares of `man` as `role`. A promoted pawn starts from the queen's part of the last rank, which holds every
    /// square that it can promote on.
    pub fn squares_as(&self, man: &Region, role: Role) -> Bitboard {
        if role == man.role {
            man.squares
        } else if man.role == Role::Pawn && role != Role::King {
            flood(role, man.queen & Bitboard::rank((!man.color).back_rank()), !self.fixed)
        } else {
            Bitboard::EMPTY
        }
    }

    /// Lets the men of `color` go as far as the fixed men and the `enemy` allow.
    fn spread(&mut self, position: &Position, color: Color, enemy: Side) -> Side {
        let guarded = self.always_guarded(position, !color);
        let bound_pawns = position.pieces(!color, Role::Pawn) & !enemy.unbound;
        let mut side = Side::default();
        let open = !self.fixed;
        let own_walls = self.fixed & position.by_color(color);
        let king_entries = !guarded & self.king_entries(position, color, enemy);
        for man in self.men.iter_mut().filter(|man| man.color == color) {
            match man.role {
                Role::Pawn => man.spread_pawn(open, bound_pawns, enemy.present),
                Role::King => {
                    man.squares = flood(Role::King, man.squares, open & king_entries);
                    man.attacks = step(Role::King, man.squares) & king_entries;
                    side.king = man.squares;
                }
                role => {
                    man.squares = flood(role, man.squares, open);
                    man.attacks = step(role, man.squares);
                }
            }
            let may_be_taken = man.role != Role::King && (man.anywhere() & enemy.captures).any();
            // A king's step may free the very man that then keeps the game going, as a pawn that it blocks.
            // So any step counts here.
            let may_step = man.role == Role::King && (attacks::king(man.start) & !guarded & !own_walls).any();
            if may_be_taken || may_step || man.anywhere() != man.start.bit() {
                self.fixed &= !man.start.bit();
            }
            side.present |= man.anywhere().when(man.role != Role::King);
            side.captures |= man.attacks;
            side.has_spare_moves |= man.role != Role::King && man.anywhere() != man.start.bit();
            side.unbound |= man.start.bit().when(may_be_taken || man.strayed.any());
        }
        side
    }

    /// The squares that the king of `color` may step to and leave the game going, or mate.
    ///
    /// An enemy that can only move its king needs a square and a flight, both away from this king. Any other step
    /// ends the game, and that is a stalemate unless the step uncovers a check.
    fn king_entries(&self, position: &Position, color: Color, enemy: Side) -> Bitboard {
        if enemy.has_spare_moves || (position.castling() & position.by_color(!color)).any() {
            return Bitboard::FULL;
        }
        let zone = |square| attacks::king(square) | square.bit();
        let barred = self.always_guarded(position, color) | self.fixed & position.by_color(!color);
        let mut entries = Bitboard::EMPTY;
        for enemy_king in enemy.king {
            let mut uncovering = Bitboard::EMPTY;
            for man in self.men.iter().filter(|man| man.color == color) {
                for role in [Role::Bishop, Role::Rook] {
                    let slides = man.role == role || man.role == Role::Queen || man.queen.any();
                    uncovering |= (Portable.attacks(role, enemy_king, self.fixed) & man.anywhere()).when(slides);
                }
            }
            let after_uncovering = step(Role::King, uncovering & !zone(enemy_king));
            let flights = attacks::king(enemy_king) & !barred;
            entries |=
                !zone(enemy_king) & flights.into_iter().fold(after_uncovering, |all, flight| all | !zone(flight));
        }
        entries
    }

    /// The squares that the fixed men of `color` attack with no room for anything to come between.
    pub fn always_guarded(&self, position: &Position, color: Color) -> Bitboard {
        let fixed = self.fixed & position.by_color(color);
        let pieces = Role::ALL[1..].iter().map(|&role| step(role, fixed & position.by_role(role)));
        pieces.fold(attacks::pawns(color, fixed & position.by_role(Role::Pawn)), |all, more| all | more)
    }

    /// In Chess960 a king and a rook that have no other move may still castle.
    fn castle(&mut self, position: &Position) {
        for rook in position.castling() {
            let color = if rook.rank() == 0 { Color::White } else { Color::Black };
            let king = position.king(color);
            let (king_to, rook_to) = Move::new(Kind::Castle, king, rook).castling_squares();
            let path = attacks::between(king, rook) | king_to.bit() | rook_to.bit();
            if (path & self.fixed & !king.bit() & !rook.bit()).is_empty() {
                for man in &mut self.men {
                    man.squares |= king_to.bit().when(man.start == king) | rook_to.bit().when(man.start == rook);
                }
            }
        }
    }
}

impl Region {
    /// Until it takes something, a pawn cannot get past an enemy pawn that stays on their file: one of `bound_pawns`.
    fn spread_pawn(&mut self, open: Bitboard, bound_pawns: Bitboard, victims: Bitboard) {
        let last_rank = Bitboard::rank((!self.color).back_rank());
        let mut straight = self.start.bit();
        let mut front = straight;
        let mut strayed_front = Bitboard::EMPTY;
        while (front | strayed_front).any() {
            let captures = attacks::pawns(self.color, front | strayed_front) & victims;
            strayed_front = strayed_front.forward(self.color) & open | captures;
            front = front.forward(self.color) & open & !bound_pawns;
            straight |= front;
            self.strayed |= strayed_front;
        }
        let promotions = (straight | self.strayed) & last_rank;
        self.squares |= (straight | self.strayed) & !last_rank;
        self.attacks = attacks::pawns(self.color, straight | self.strayed);
        if promotions.any() {
            self.queen = flood(Role::Queen, self.queen | promotions, open);
            self.knight = flood(Role::Knight, self.knight | promotions, open);
            self.attacks |= step(Role::Queen, self.queen) | step(Role::Knight, self.knight);
        }
    }
}

/// Each man on its square. A pawn that can be taken en passant is also on the square that it has passed. Any later such
/// capture is on a square that the victim could have stopped on.
fn starting_regions(position: &Position) -> ArrayVec<Region, 64> {
    let passed = position.en_passant().map_or(Bitboard::EMPTY, Square::bit);
    let mut men = ArrayVec::new();
    for color in Color::ALL {
        for role in Role::ALL {
            for start in position.pieces(color, role) {
                let squares = start.bit() | passed.when(passed.forward(!position.side()) == start.bit());
                let none = Bitboard::EMPTY;
                men.push(Region {
                    color,
                    role,
                    start,
                    squares,
                    attacks: none,
                    strayed: none,
                    queen: none,
                    knight: none,
                });
            }
        }
    }
    men
}

/// The squares that one shortest move of `role` reaches from any of `squares`. A longer move is a chain of such steps.
#[inline(always)]
pub fn step(role: Role, squares: Bitboard) -> Bitboard {
    let up_and_down = |squares: Bitboard| Bitboard(squares.0 << 8 | squares.0 >> 8);
    let sideways = squares.west() | squares.east();
    match role {
        Role::Pawn => Bitboard::EMPTY,
        Role::Bishop => up_and_down(sideways),
        Role::Rook => sideways | up_and_down(squares),
        Role::Queen | Role::King => sideways | up_and_down(sideways | squares),
        Role::Knight => {
            up_and_down(squares.west().west() | squares.east().east()) | Bitboard(sideways.0 << 16 | sideways.0 >> 16)
        }
    }
}

/// `squares`, and all of `open` that `role` can get to from them.
#[inline(always)]
fn flood(role: Role, mut squares: Bitboard, open: Bitboard) -> Bitboard {
    loop {
        let more = squares | step(role, squares) & open;
        if more == squares {
            return squares;
        }
        squares = more;
    }
}
