//! The men of a problem, each with a number, and where each can get to.

use super::distance::{ANY_VICTIMS, DistanceTable, Distances, LONGEST, NEVER, Target, pawn_steps};
use super::{LOSER, WINNER};
use crate::board::{Bitboard, Color, Kind, Move, Position, Role, Square, attacks};
use crate::checkmate::ending::Ending;

/// A set of men is a [`Bitboard`] of their numbers, so that it can be counted and gone through in the same way.
pub const MAX_MEN: usize = 32;

/// One man in the problem's position.
pub struct Man {
    pub role: Role,
    pub square: Square,
    /// Castling counts as a move of the king, and takes the rook along for nothing.
    pub distances: Distances,
    /// By role, the squares that it can be on after so many moves or fewer.
    rings: [[Bitboard; LONGEST + 1]; 6],
    /// The fewest moves to each square, in any role.
    pub nearest: [u8; 64],
    /// The moves that it takes to leave its square and come back: two, or one for a rook that leaves by castling.
    pub round_trip: u32,
}

impl Man {
    /// The roles that it can end as.
    #[inline(always)]
    pub fn roles(&self) -> &'static [Role] {
        let index = self.role as usize;
        &Role::ALL[index..if self.role == Role::Pawn { 5 } else { index + 1 }]
    }

    /// Keeps it to `squares` for each role.
    pub fn confine(&mut self, squares: impl Fn(Role) -> Bitboard) {
        let mut anywhere = Bitboard::EMPTY;
        for &role in self.roles() {
            let allowed = squares(role);
            self.rings[role as usize].iter_mut().for_each(|ring| *ring &= allowed);
            anywhere |= allowed;
        }
        for square in !anywhere {
            self.nearest[square.index()] = NEVER;
        }
    }

    /// The squares that it can be on as `role` within `moves`.
    #[inline(always)]
    pub fn within(&self, role: Role, moves: u32) -> Bitboard {
        self.rings[role as usize][(moves as usize).min(LONGEST)]
    }
}

/// All that the pictures of one problem are made from.
pub struct PieceList {
    pub distance_table: &'static DistanceTable,
    pub men: Vec<Man>,
    /// The numbers of the winner's men, and of the loser's.
    pub sides: [Bitboard; 2],
    pub kings: [usize; 2],
    pub colors: [Color; 2],
    pub ending: Ending,
    pub moves: [u32; 2],
    /// Each side's [`castling_gain`].
    pub gains: [u32; 2],
    /// Whether each side has a pawn.
    pub has_pawns: [bool; 2],
}

impl PieceList {
    /// `None` if there are more than [`MAX_MEN`].
    pub fn new(position: &Position, winner: Color, ending: Ending, moves: [u32; 2]) -> Option<Self> {
        if position.occupied().len() as usize > MAX_MEN {
            return None;
        }
        let distance_table = DistanceTable::get();
        let colors = [winner, !winner];
        let mut men = Vec::new();
        let mut sides = [Bitboard::EMPTY; 2];
        let mut kings = [0; 2];
        for side in [WINNER, LOSER] {
            let victims = position.by_color(!colors[side]).len() as usize - 1;
            // The pieces that are hardest to shut in come first.
            for role in Role::ALL.into_iter().rev() {
                for square in position.pieces(colors[side], role) {
                    if role == Role::King {
                        kings[side] = men.len();
                    }
                    sides[side] |= Bitboard(1 << men.len());
                    let distances = with_castling(distance_table, position, colors[side], role, square);
                    let rings = Role::ALL.map(|role| distances.rings(role, victims));
                    let nearest = std::array::from_fn(|index| {
                        let to = |role| distances.to(Target::new(role, Square::new(index as u32), victims)) as u8;
                        Role::ALL.map(to).into_iter().fold(u8::MAX, u8::min)
                    });
                    let round_trip = if position.castling().has(square) { 1 } else { 2 };
                    men.push(Man { role, square, distances, rings, nearest, round_trip });
                }
            }
        }
        let has_pawns = colors.map(|color| position.pieces(color, Role::Pawn).any());
        let gains = colors.map(|color| castling_gain(position, color));
        Some(Self { distance_table, men, sides, kings, colors, ending, moves, gains, has_pawns })
    }

    #[inline(always)]
    pub fn side_of(&self, man: usize) -> usize {
        if self.sides[WINNER].0 >> man & 1 == 1 { WINNER } else { LOSER }
    }

    /// The squares on which the winner's `man` can take a piece, if it has `moves` to reach `target`.
    pub fn capture_squares(&self, man: &Man, target: Target, moves: u32) -> Bitboard {
        let is_free = target == Target::FREE;
        let mut squares = Bitboard::EMPTY;
        for &role in man.roles().iter().filter(|&&role| role != Role::Pawn && (is_free || role == target.role())) {
            for before in 1..=moves.min(LONGEST as u32) {
                let onward = if is_free {
                    Bitboard::FULL
                } else {
                    self.distance_table.around(role, target.square(), moves - before)
                };
                squares |= man.within(role, before) & onward & !man.square.bit().when(before < man.round_trip);
            }
        }
        if man.role == Role::Pawn { squares | self.pawn_capture_squares(man, target, moves) } else { squares }
    }

    /// The same while it is a pawn, short of the last rank.
    fn pawn_capture_squares(&self, man: &Man, target: Target, moves: u32) -> Bitboard {
        let color = self.colors[WINNER];
        let mut squares = Bitboard::EMPTY;
        for from in if moves > 0 { man.within(Role::Pawn, moves - 1) } else { Bitboard::EMPTY } {
            let before = u32::from(pawn_steps(color, man.square, from, ANY_VICTIMS)) + 1;
            for to in attacks::pawn(color, from) & !Bitboard::BACK_RANKS {
                squares |= to.bit().when(before + self.distance_table.from(color, Role::Pawn, to).to(target) <= moves);
            }
        }
        let en_passant = (squares & Bitboard::rank(color.pick(5, 2))).forward(!color);
        squares | en_passant
    }
}

fn with_castling(
    distance_table: &DistanceTable,
    position: &Position,
    color: Color,
    role: Role,
    square: Square,
) -> Distances {
    let mut distances = distance_table.from(color, role, square).clone();
    for rook in position.castling() & position.by_color(color) {
        let (king_to, rook_to) = Move::new(Kind::Castle, position.king(color), rook).castling_squares();
        if role == Role::King {
            distances.add_shortcut(distance_table.from(color, role, king_to), 1);
        } else if square == rook {
            distances.add_shortcut(distance_table.from(color, role, rook_to), 0);
        }
    }
    distances
}

/// The most moves that `color` can save by castling: its king's steps, since the rook's move is made with them.
#[inline(always)]
pub fn castling_gain(position: &Position, color: Color) -> u32 {
    let king = position.king(color);
    let steps = |rook| king.distance(Move::new(Kind::Castle, king, rook).castling_squares().0);
    (position.castling() & position.by_color(color)).into_iter().map(steps).max().map_or(0, u32::from)
}
