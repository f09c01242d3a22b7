//! Endings where the sum of the terms misleads: those that are drawn with material to spare, and a lone king's.

use super::masks::popcount;
use crate::board::{Bitboard, Color, Position, Role, Square};
use crate::play::score::{Value, piece_value};

pub const FULL_SCALE: i32 = 64;
/// The bonus for a known win, so that the search trades down into it.
const KNOWN_WIN: Value = 1000;

/// The material of `side` without its pawns.
#[inline(always)]
fn non_pawn_material(position: &Position, side: Color) -> Value {
    let of = |role| piece_value(role) * popcount(position.pieces(side, role));
    of(Role::Knight) + of(Role::Bishop) + of(Role::Rook) + of(Role::Queen)
}

/// How much of its advantage the side that is `ahead` can expect to keep, out of [`FULL_SCALE`].
#[inline(always)]
pub fn scale(position: &Position, ahead: Color) -> i32 {
    let ours = non_pawn_material(position, ahead);
    let theirs = non_pawn_material(position, !ahead);
    let minor = piece_value(Role::Bishop);
    if ours > 2 * piece_value(Role::Queen) {
        return FULL_SCALE;
    }
    let pawns = position.pieces(ahead, Role::Pawn);
    let bishops = position.by_role(Role::Bishop);
    let two_knights = ours == 2 * piece_value(Role::Knight);
    let opposite =
        popcount(bishops) == 2 && popcount(bishops & Bitboard::DARK) == 1 && popcount(bishops & position.us()) == 1;
    match popcount(pawns) {
        0 if ours <= minor || two_knights => 2,
        0 if ours - theirs <= minor + 30 => 10,
        _ if holds_corner(position, ahead, ours) => 2,
        count if opposite && ours == minor && theirs == minor => (18 + 4 * count).min(FULL_SCALE),
        count if ours - theirs <= minor => (44 + 5 * count).min(FULL_SCALE) - 6 * i32::from(opposite),
        _ => FULL_SCALE,
    }
}

/// Whether all the pawns are on a rook's file, with the enemy king in a corner that nothing can drive it from.
#[inline(always)]
fn holds_corner(position: &Position, ahead: Color, material: Value) -> bool {
    let pawns = position.pieces(ahead, Role::Pawn);
    let bishops = position.pieces(ahead, Role::Bishop);
    let Some(file) = [0, 7].into_iter().find(|&file| pawns.any() && (pawns & !Bitboard::file(file)).is_empty()) else {
        return false;
    };
    let corner = Square::at(file, (!ahead).back_rank());
    let wrong_bishop =
        material == piece_value(Role::Bishop) && (bishops & Bitboard::DARK).any() != Bitboard::DARK.has(corner);
    (material == 0 || wrong_bishop) && position.king(!ahead).distance(corner) <= 1
}

/// White's advantage, if one side has a lone king and the other the pieces to mate it: drive it to the edge, or to
/// the bishop's corner, and bring the king up.
#[inline(always)]
pub fn mop_up(position: &Position) -> Option<Value> {
    let weak = Color::ALL.into_iter().find(|&side| !position.by_color(side).many())?;
    let bishops = position.by_role(Role::Bishop);
    let knights = position.by_role(Role::Knight);
    let dark = (bishops & Bitboard::DARK).any();
    let light = (bishops & !Bitboard::DARK).any();
    let anywhere = position.straight().any() || dark && light;
    if !(anywhere || bishops.any() && knights.any()) {
        return None;
    }
    let lone = position.king(weak);
    let king = position.king(!weak);
    let file = i32::from(lone.file());
    let rank = i32::from(lone.rank());
    let cornered = match (anywhere, dark) {
        (true, _) => 10 * ((2 * file - 7).abs() + (2 * rank - 7).abs()),
        (false, true) => 50 * (file + rank - 7).abs(),
        (false, false) => 50 * (file - rank).abs(),
    };
    let apart = i32::from(lone.file().abs_diff(king.file()) + lone.rank().abs_diff(king.rank()));
    let material =
        non_pawn_material(position, !weak) + piece_value(Role::Pawn) * popcount(position.by_role(Role::Pawn));
    Some(weak.pick(-1, 1) * (KNOWN_WIN + material + cornered - 10 * apart))
}
