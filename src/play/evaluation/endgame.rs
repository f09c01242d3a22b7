//! Endings that games teach too little about: those that are drawn with material to spare, and a lone king's.

use super::material;
use crate::board::{Bitboard, Color, Position, Role, Square};
use crate::checkmate::plainly_dead;
use crate::play::score::{Value, piece_value};

pub const FULL_SCALE: i32 = 64;
/// The scale of an advantage that only a blunder turns into a win.
const DRAWN: i32 = 1;
/// The bonus for a known win, so that the search trades down into it.
const KNOWN_WIN: Value = 1000;

/// How much of its advantage the side that is `ahead` can expect to keep, out of [`FULL_SCALE`].
#[inline(always)]
pub fn scale(position: &Position, ahead: Color) -> i32 {
    let pawns = position.pieces(ahead, Role::Pawn);
    let minor = piece_value(Role::Bishop);
    if pawns.any() {
        if holds_corner(position, ahead) || is_locked(position) { DRAWN } else { FULL_SCALE }
    } else if cannot_force_mate(position, ahead) {
        DRAWN
    } else if material(position, ahead) <= 3 * minor && pieces_only(position, ahead) <= minor + 30 {
        // Such as a rook against a bishop.
        FULL_SCALE / 6
    } else {
        FULL_SCALE
    }
}

/// Whether neither side can expect to win.
pub fn is_drawn(position: &Position) -> bool {
    Color::ALL.iter().all(|&side| scale(position, side) == DRAWN || position.by_color(side).len() == 1)
}

/// How far `side`, which has no pawn, is ahead of the other side's pieces.
#[inline(always)]
fn pieces_only(position: &Position, side: Color) -> Value {
    let pawns = position.by_role(Role::Pawn).len() as Value;
    material(position, side) - material(position, !side) + pawns * piece_value(Role::Pawn)
}

/// The men of `side` but its king and pawns.
#[inline(always)]
fn pieces(position: &Position, side: Color) -> Bitboard {
    position.by_color(side) & (position.by_role(Role::Knight) | position.diagonal() | position.straight())
}

/// Whether `side` has two knights at most, or only bishops of one colour.
#[inline(always)]
fn cannot_force_mate(position: &Position, side: Color) -> bool {
    let pieces = pieces(position, side);
    let all_are = |men: Bitboard| (pieces & !men).is_empty();
    let bishops = position.by_role(Role::Bishop);
    all_are(position.by_role(Role::Knight)) && pieces.len() <= 2
        || all_are(bishops & Bitboard::DARK)
        || all_are(bishops & !Bitboard::DARK)
}

/// Whether the pawns make a wall that no man can pass. The test is slow, and is made only if every pawn faces another.
#[inline(always)]
fn is_locked(position: &Position) -> bool {
    let white = position.pieces(Color::White, Role::Pawn);
    white.0 << 8 == position.pieces(Color::Black, Role::Pawn).0
        && white.len() >= 3
        && (position.straight() | position.by_role(Role::Knight)).is_empty()
        && plainly_dead(position).is_some()
}

/// Whether all the pawns are on a rook's file, with the enemy king in a corner that nothing can drive it from.
#[inline(always)]
fn holds_corner(position: &Position, ahead: Color) -> bool {
    let pawns = position.pieces(ahead, Role::Pawn);
    let Some(file) = [0, 7].into_iter().find(|&file| (pawns & !Bitboard::file(file)).is_empty()) else { return false };
    let corner = Square::at(file, (!ahead).back_rank());
    let other_colour = if Bitboard::DARK.has(corner) { !Bitboard::DARK } else { Bitboard::DARK };
    let wrong_bishops = position.by_role(Role::Bishop) & other_colour;
    (pieces(position, ahead) & !wrong_bishops).is_empty() && position.king(!ahead).distance(corner) <= 1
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
    Some(weak.pick(-1, 1) * (KNOWN_WIN + material(position, !weak) + cornered - 10 * apart))
}
