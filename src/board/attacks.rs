//! Where pieces attack, from tables built at compile time. Sliders on a crowded board go through [`Cpu`](super::Cpu).

use super::{Bitboard, Color, Square};

/// A direction, in files and ranks.
pub(super) type Direction = (i32, i32);

pub(super) const RANK: Direction = (1, 0);
pub(super) const FILE: Direction = (0, 1);
pub(super) const DIAGONAL: Direction = (1, 1);
pub(super) const ANTIDIAGONAL: Direction = (-1, 1);
const AXES: [Direction; 4] = [RANK, FILE, DIAGONAL, ANTIDIAGONAL];

/// An array whose element at `$index` is `$value`, for use in constants.
macro_rules! table {
    ($length:expr, $zero:expr, |$index:ident| $value:expr) => {{
        let mut table = [$zero; $length];
        let mut $index = 0;
        while $index < $length {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}
pub(crate) use table;

/// The squares from `square` along `step`, up to and including the first of `blockers`.
const fn ray(square: usize, step: Direction, blockers: u64) -> u64 {
    let mut file = square as i32 % 8 + step.0;
    let mut rank = square as i32 / 8 + step.1;
    let mut squares = 0;
    while (file | rank) & !7 == 0 && squares & blockers == 0 {
        squares |= 1 << (rank * 8 + file);
        file += step.0;
        rank += step.1;
    }
    squares
}

/// A [`ray`] and its opposite.
pub(super) const fn both_ways(square: usize, step: Direction, blockers: u64) -> u64 {
    ray(square, step, blockers) | ray(square, (-step.0, -step.1), blockers)
}

const fn all_axes(square: usize, axes: &[Direction], blockers: u64) -> u64 {
    match axes {
        [] => 0,
        [axis, rest @ ..] => both_ways(square, *axis, blockers) | all_axes(square, rest, blockers),
    }
}

/// The rank, file or diagonal that holds both squares.
const fn full_line(a: usize, b: usize) -> u64 {
    let files = a as i32 % 8 - b as i32 % 8;
    let ranks = a as i32 / 8 - b as i32 / 8;
    if a != b && (files == 0 || ranks == 0 || files.abs() == ranks.abs()) {
        both_ways(a, (files.signum(), ranks.signum()), 0) | 1 << a
    } else {
        0
    }
}

static KING: [u64; 64] = table!(64, 0, |square| all_axes(square, &AXES, !0));
static KNIGHT: [u64; 64] = table!(64, 0, |square| all_axes(square, &[(1, 2), (2, 1), (-1, 2), (-2, 1)], !0));
static PAWN: [[u64; 64]; 2] =
    table!(2, [0; 64], |side| table!(64, 0, |square| pawns(Color::ALL[side], Bitboard(1 << square)).0));
static BISHOP_RAYS: [u64; 64] = table!(64, 0, |square| all_axes(square, &[DIAGONAL, ANTIDIAGONAL], 0));
static ROOK_RAYS: [u64; 64] = table!(64, 0, |square| all_axes(square, &[RANK, FILE], 0));
static AXIS_RAYS: [[u64; 4]; 64] = table!(64, [0; 4], |square| table!(4, 0, |axis| both_ways(square, AXES[axis], 0)));
static LINE: [[u64; 64]; 64] = table!(64, [0; 64], |a| table!(64, 0, |b| full_line(a, b)));
static BETWEEN: [[u64; 64]; 64] =
    table!(64, [0; 64], |a| table!(64, 0, |b| full_line(a, b) & (!0 << a ^ !0 << b) & !(1 << a | 1 << b)));
/// A rook's attacks along its rank, by square and by the six inner squares of that rank.
static ALONG_RANK: [[u64; 64]; 64] =
    table!(64, [0; 64], |square| table!(64, 0, |inner| both_ways(square, RANK, (inner as u64) << (square & 56 | 1))));

#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    Bitboard(KING[square.index()])
}

#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    Bitboard(KNIGHT[square.index()])
}

#[inline(always)]
pub fn pawn(side: Color, square: Square) -> Bitboard {
    Bitboard(PAWN[side as usize][square.index()])
}

/// Every square that one of `side`'s `pawns` attacks.
#[inline(always)]
pub const fn pawns(side: Color, pawns: Bitboard) -> Bitboard {
    Bitboard(pawns.west().0 | pawns.east().0).forward(side)
}

/// A bishop's attacks on an empty board.
#[inline(always)]
pub fn bishop_rays(square: Square) -> Bitboard {
    Bitboard(BISHOP_RAYS[square.index()])
}

/// A rook's attacks on an empty board.
#[inline(always)]
pub fn rook_rays(square: Square) -> Bitboard {
    Bitboard(ROOK_RAYS[square.index()])
}

/// The whole rank, file or diagonal through both squares; empty if there is none.
#[inline(always)]
pub fn line(a: Square, b: Square) -> Bitboard {
    Bitboard(LINE[a.index()][b.index()])
}

/// The squares strictly between two on one line.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    Bitboard(BETWEEN[a.index()][b.index()])
}

/// The diagonals through `square`, without it: the one that rises toward the h-file, then the other.
#[inline(always)]
pub(super) fn diagonals(square: Square) -> [Bitboard; 2] {
    let [_, _, rising, falling] = AXIS_RAYS[square.index()];
    [Bitboard(rising), Bitboard(falling)]
}

#[inline(always)]
pub(super) fn along_rank(square: Square, occupied: Bitboard) -> Bitboard {
    Bitboard(ALONG_RANK[square.index()][(occupied.0 >> (square.index() & 56 | 1)) as usize & 63])
}

/// Attacks along a line with one square on each rank, by subtraction up the board and down its mirror image.
#[inline(always)]
pub(super) fn across_ranks(square: Square, line: Bitboard, occupied: Bitboard) -> Bitboard {
    let blockers = (occupied & line).0;
    let slider = square.bit().0;
    let down = blockers.swap_bytes().wrapping_sub(slider.swap_bytes()).swap_bytes();
    Bitboard(blockers.wrapping_sub(slider) ^ down) & line
}
