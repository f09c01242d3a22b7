//! The fewest moves that a man needs on an empty board, promotion included.

use std::sync::OnceLock;

use crate::board::{Bitboard, Color, Cpu, Portable, Role, Square};

/// More moves than any problem has.
pub const NEVER: u8 = 200;
/// No man needs more moves for a square that it can reach at all: five to promote, and six as a knight.
pub const LONGEST: usize = 11;
/// With this many men to take, a pawn's captures are no longer counted.
pub const ANY_VICTIMS: usize = 3;

const TARGETS: usize = 2048;

/// Where a man ends, as what, and how many men it may take on the way while it is a pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target(u16);

impl Target {
    /// Anywhere, or off the board.
    pub const FREE: Self = Self(TARGETS as u16 - 1);
    pub const TAKEN: Self = Self(TARGETS as u16 - 2);

    #[inline(always)]
    pub fn new(role: Role, square: Square, victims: usize) -> Self {
        Self((victims.min(ANY_VICTIMS) << 9 | (role as usize) << 6 | square.index()) as u16)
    }

    #[inline(always)]
    pub fn role(self) -> Role {
        Role::ALL[usize::from(self.0 >> 6 & 7).min(5)]
    }

    #[inline(always)]
    pub fn square(self) -> Square {
        Square::new(u32::from(self.0 & 63))
    }
}

/// The distances of one piece on one square.
#[derive(Clone)]
pub struct Distances {
    moves: [u8; TARGETS],
    /// The squares that it can be on, in any role, after so many moves or fewer.
    reach: [Bitboard; 8],
}

impl Distances {
    #[inline(always)]
    pub fn to(&self, target: Target) -> u32 {
        self.moves[usize::from(target.0) % TARGETS].into()
    }

    #[inline(always)]
    pub fn to_any_of(&self, squares: Bitboard) -> u32 {
        self.reach.iter().position(|&reach| (reach & squares).any()).map_or(NEVER.into(), |moves| moves as u32)
    }

    /// The squares that it can be on as `role`, for each number of moves or fewer.
    pub fn rings(&self, role: Role, victims: usize) -> [Bitboard; LONGEST + 1] {
        let mut rings = [Bitboard::EMPTY; LONGEST + 1];
        for square in Square::all() {
            if let Some(ring) = rings.get_mut(self.to(Target::new(role, square, victims)) as usize) {
                *ring |= square.bit();
            }
        }
        for moves in 1..=LONGEST {
            let nearer = rings[moves - 1];
            rings[moves] |= nearer;
        }
        rings
    }

    /// Allows for a jump to the square of `other` that takes `extra` moves.
    pub fn add_shortcut(&mut self, other: &Self, extra: u8) {
        for (moves, &onward) in self.moves.iter_mut().zip(&other.moves) {
            *moves = (*moves).min(onward.saturating_add(extra));
        }
        for (reach, &onward) in self.reach.iter_mut().skip(extra.into()).zip(&other.reach) {
            *reach |= onward;
        }
    }

    fn new(moves_to: impl Fn(Role, usize) -> [u8; 64]) -> Self {
        let mut distances = Self { moves: [0; TARGETS], reach: [Bitboard::EMPTY; 8] };
        for role in Role::ALL {
            for victims in 0..=ANY_VICTIMS {
                let start = usize::from(Target::new(role, Square::A1, victims).0);
                distances.moves[start..start + 64].copy_from_slice(&moves_to(role, victims));
            }
            let rings = distances.rings(role, ANY_VICTIMS);
            distances.reach = std::array::from_fn(|moves| distances.reach[moves] | rings[moves]);
        }
        distances
    }
}

/// The distances of every piece on every square.
pub struct DistanceTable {
    /// White's pawns, the five other roles, and Black's pawns.
    distances: Vec<Distances>,
    /// For each role but the pawn, the squares within so many moves of a square.
    rings: Vec<[Bitboard; LONGEST + 1]>,
}

impl DistanceTable {
    /// It takes a few milliseconds to make, the first time.
    pub fn get() -> &'static Self {
        static TABLE: OnceLock<DistanceTable> = OnceLock::new();
        TABLE.get_or_init(Self::new)
    }

    fn new() -> Self {
        let pieces = || Role::ALL.into_iter().flat_map(|role| Square::all().map(move |square| (role, square)));
        let walks: Vec<_> = pieces().map(|(role, square)| walk(role, square)).collect();
        let pawn = |side, from| Distances::new(|role, victims| pawn_moves(side, from, role, victims, &walks));
        let mut distances: Vec<_> = Square::all().map(|from| pawn(Color::White, from)).collect();
        for ((own_role, _), walk) in pieces().zip(&walks).skip(64) {
            distances.push(Distances::new(|role, _| if role == own_role { *walk } else { [NEVER; 64] }));
        }
        distances.extend(Square::all().map(|from| pawn(Color::Black, from)));
        let rings = pieces().zip(&distances).map(|((role, _), distances)| distances.rings(role, 0)).collect();
        Self { distances, rings }
    }

    #[inline(always)]
    pub fn from(&self, side: Color, role: Role, square: Square) -> &Distances {
        let row = if role == Role::Pawn && side == Color::Black { 6 } else { role as usize };
        &self.distances[row * 64 + square.index()]
    }

    /// The squares within `moves` of `square`, either way, for any role but the pawn.
    #[inline(always)]
    pub fn around(&self, role: Role, square: Square, moves: u32) -> Bitboard {
        self.rings[role as usize * 64 + square.index()][(moves as usize).min(LONGEST)]
    }
}

/// A breadth-first search from `start`.
fn walk(role: Role, start: Square) -> [u8; 64] {
    let mut moves = [NEVER; 64];
    let mut seen = Bitboard::EMPTY;
    let mut frontier = start.bit();
    let mut depth = 0;
    while frontier.any() {
        seen |= frontier;
        let mut next = Bitboard::EMPTY;
        for square in frontier {
            moves[square.index()] = depth;
            next |= Portable.attacks(role, square, Bitboard::EMPTY);
        }
        frontier = next & !seen;
        depth += 1;
    }
    moves
}

/// The moves that a pawn needs to stand on each square as `role`.
fn pawn_moves(side: Color, from: Square, role: Role, victims: usize, walks: &[[u8; 64]]) -> [u8; 64] {
    let mut moves = [NEVER; 64];
    if role == Role::Pawn {
        for to in !Bitboard::BACK_RANKS {
            moves[to.index()] = pawn_steps(side, from, to, victims);
        }
    } else if role != Role::King {
        for promotion in Bitboard::rank((!side).back_rank()) {
            let steps = pawn_steps(side, from, promotion, victims);
            for (best, &onward) in moves.iter_mut().zip(&walks[role as usize * 64 + promotion.index()]) {
                *best = (*best).min(steps.saturating_add(onward));
            }
        }
    }
    moves
}

/// The pawn moves from one square to another. Each change of file takes a victim.
pub fn pawn_steps(side: Color, from: Square, to: Square, victims: usize) -> u8 {
    let files = from.file().abs_diff(to.file());
    let start = from.seen_by(side).rank();
    match to.seen_by(side).rank().checked_sub(start) {
        Some(ranks) if ranks >= files && (victims >= ANY_VICTIMS || usize::from(files) <= victims) => {
            ranks - u8::from(start == 1 && ranks >= files + 2)
        }
        _ => NEVER,
    }
}
