//! The heuristic of the best-first search: how far a position looks from a mate. It only orders the search.

use super::regions::step;
use crate::board::{Bitboard, Color, Cpu, Piece, Portable, Position, Role, Square, attacks};
use crate::checkmate::help::pictures::{DistanceTable, Placement, Target};

/// No estimate is higher.
pub const FARTHEST: u32 = 127;
/// The distance of a man that has been taken, or cannot reach its placement.
const LOST: u8 = 30;

pub enum Estimate {
    /// Toward a queen or a rook, and kings that meet at an edge.
    General,
    /// Toward one picture.
    Picture(Vec<Route>),
}

/// The moves to one placement from every square: for the piece itself, and for a pawn that becomes it.
pub struct Route {
    piece: Piece,
    moves: [u8; 64],
    pawn_moves: Option<[u8; 64]>,
}

impl Route {
    /// The way to `placement` over the `open` squares.
    pub fn new(placement: Placement, open: Bitboard) -> Self {
        let Piece { color, role } = placement.piece;
        let mut moves = [LOST; 64];
        let mut seen = Bitboard::EMPTY;
        let mut ring = placement.square.bit();
        for distance in 0..LOST {
            ring.into_iter().for_each(|square| moves[square.index()] = distance);
            seen |= ring;
            let next = match role {
                Role::King | Role::Knight | Role::Pawn => step(role, ring),
                _ => ring.into_iter().fold(ring, |all, square| all | Portable.attacks(role, square, !open)),
            };
            ring = next & open & !seen;
        }
        let target = Target::new(role, placement.square, usize::MAX);
        let as_pawn = |index| {
            DistanceTable::get().from(color, Role::Pawn, Square::new(index as u32)).to(target).min(LOST.into()) as u8
        };
        Self { piece: placement.piece, moves, pawn_moves: placement.is_pawn.then(|| std::array::from_fn(as_pawn)) }
    }
}

impl Estimate {
    #[inline(always)]
    pub fn of<C: Cpu>(&self, cpu: C, position: &Position, winner: Color) -> u32 {
        FARTHEST.min(match self {
            Self::General => general(cpu, position, winner),
            Self::Picture(routes) => toward_picture(routes, position),
        })
    }
}

/// Each placement takes the nearest man that is left.
#[inline(always)]
fn toward_picture(routes: &[Route], position: &Position) -> u32 {
    let mut unused = Bitboard::FULL;
    let mut sum = 0;
    for Route { piece, moves, pawn_moves } in routes {
        let mut nearest = (LOST, Bitboard::EMPTY);
        let mut consider = |role, moves: &[u8; 64]| {
            for square in position.pieces(piece.color, role) & unused {
                let obstacles = squares_ahead(piece.color, square) & position.by_role(Role::Pawn);
                let moves = moves[square.index()] + 2 * u8::from(role != piece.role && obstacles.any());
                if moves < nearest.0 {
                    nearest = (moves, square.bit());
                }
            }
        };
        consider(piece.role, moves);
        if let Some(moves) = pawn_moves {
            consider(Role::Pawn, moves);
        }
        sum += u32::from(nearest.0);
        unused &= !nearest.1;
    }
    sum
}

#[inline(always)]
fn general<C: Cpu>(cpu: C, position: &Position, winner: Color) -> u32 {
    let men = position.by_color(winner);
    let king = position.king(!winner);
    let pieces = men & !position.by_role(Role::Pawn) & !position.by_role(Role::King);
    let is_mobile = |square| {
        let role = position.role_at(square).unwrap_or(Role::Pawn);
        (cpu.attacks(role, square, position.occupied()) & !men).len() > 2
    };
    let promotion = |pawn| {
        let path = squares_ahead(winner, pawn);
        2 * path.len() + 6 * (path & position.by_role(Role::Pawn)).len()
    };
    let material = if (men & position.straight()).into_iter().any(is_mobile) {
        0
    } else {
        8 + position.pieces(winner, Role::Pawn).into_iter().map(promotion).fold(24, u32::min)
    };
    let guarded = pieces.into_iter().fold(attacks::king(position.king(winner)), |all, square| {
        all | cpu.attacks(position.role_at(square).unwrap_or(Role::Pawn), square, position.occupied() ^ king.bit())
    });
    let flights = attacks::king(king)
        & !position.by_color(!winner)
        & !guarded
        & !attacks::pawns(winner, position.pieces(winner, Role::Pawn));
    let net = flights.len() + edge_distance(king) + u32::from(king.distance(position.king(winner)));
    let defenders = position.by_color(!winner) & !position.by_role(Role::Pawn);
    if material == 0 { net + defenders.len() } else { 12 + material + net / 3 }
}

#[inline(always)]
pub fn edge_distance(square: Square) -> u32 {
    let to_edge = |line: u8| line.min(7 - line);
    to_edge(square.file()).min(to_edge(square.rank())).into()
}

/// The squares on its file that a pawn of `color` has before it.
#[inline(always)]
pub fn squares_ahead(color: Color, pawn: Square) -> Bitboard {
    let above = Bitboard(!1 << pawn.index());
    Bitboard::file(pawn.file()) & color.pick(above, !above ^ pawn.bit())
}
