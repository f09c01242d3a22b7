//! One thread's history tables: which moves tend to cause cutoffs, and corrections to the static evaluation.

use super::danger::Danger;
use super::see::is_noisy;
use crate::board::{Bitboard, Color, Move, Position, Role};
use crate::play::score::{MAX_EVALUATION, Value};
use crate::play::tuned::tuned;

/// No score lies further from zero.
const LIMIT: i32 = 1 << 14;
const PIECE_TO_COUNT: usize = 2 * 6 * 64;
/// The bits of the index of each table of corrections.
const CORRECTION_BITS: u32 = 14;
/// A correction is stored in these fractions of a centipawn.
const CORRECTION_GRAIN: i32 = 256;

/// A piece, and the square that it moves to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    /// Stands for a null move, and for the moves before the root.
    pub const NONE: Self = Self(PIECE_TO_COUNT as u16);

    #[inline(always)]
    pub fn of(side: Color, mv: Move) -> Self {
        Self((side as u16 * 6 + mv.role() as u16) * 64 + mv.to().index() as u16)
    }
}

/// What the quiet moves of a node are judged by.
#[derive(Clone, Copy)]
pub struct Context {
    /// The last move, and the one before it.
    pub earlier: [PieceTo; 2],
    pub danger: Danger,
    /// The last quiet move that refuted a line at this ply.
    pub killer: Move,
}

impl Context {
    pub const NONE: Self = Self { earlier: [PieceTo::NONE; 2], danger: Danger::NONE, killer: Move::NONE };
}

/// A table of history scores.
struct Scores(Vec<i16>);

impl Scores {
    #[inline(always)]
    fn get(&self, index: usize) -> i32 {
        self.0[index].into()
    }

    /// History gravity: the old score shrinks in proportion to the change, which keeps it within the limit.
    #[inline(always)]
    fn add(&mut self, index: usize, change: i32) {
        let old = self.get(index);
        self.0[index] = (old + change - old * change.abs() / LIMIT) as i16;
    }
}

pub struct History {
    /// Quiet moves, by side, pair of squares, and which of the two are attacked.
    butterfly: Scores,
    /// Quiet moves, by an earlier move. Its colour tells one ply back from two, so both share the table.
    continuation: Scores,
    /// Noisy moves, by victim.
    captures: Scores,
    /// The evaluation's error, in three tables: by the pawns, by our pieces, and by theirs.
    corrections: Scores,
}

impl History {
    /// Empty tables. They are cheap to make: the system supplies zeroed pages on first use.
    pub fn new() -> Self {
        let [butterfly, continuation, captures, corrections] =
            [2 * 4 * 64 * 64, (PIECE_TO_COUNT + 1) * PIECE_TO_COUNT, PIECE_TO_COUNT * 6, 3 << CORRECTION_BITS]
                .map(|size| Scores(vec![0; size]));
        Self { butterfly, continuation, captures, corrections }
    }

    /// The butterfly score of a quiet move plus its two continuation scores.
    #[inline(always)]
    pub fn quiet_score(&self, side: Color, context: &Context, mv: Move) -> i32 {
        let after = |earlier| self.continuation.get(continuation_index(earlier, side, mv));
        self.butterfly.get(butterfly_index(side, context, mv)) + after(context.earlier[0]) + after(context.earlier[1])
    }

    #[inline(always)]
    pub fn noisy_score(&self, position: &Position, mv: Move) -> i32 {
        self.captures.get(capture_index(position, mv))
    }

    /// Rewards `mv` for a beta cutoff and penalises the moves that `failed` before it. A noisy `mv` spares quiet ones.
    pub fn reward(&mut self, position: &Position, context: &Context, mv: Move, failed: &[Move], depth: i32) {
        let bonus = bonus(tuned().history_slope, depth);
        let quiet = !is_noisy(position, mv);
        self.adjust(position, context, mv, bonus);
        for &other in failed.iter().filter(|&&other| quiet || is_noisy(position, other)) {
            self.adjust(position, context, other, -bonus);
        }
    }

    /// Rewards a quiet move, since no reply to it reached alpha.
    #[inline(always)]
    pub fn reward_unanswered(&mut self, side: Color, context: &Context, mv: Move, depth: i32) {
        self.adjust_quiet(side, context, mv, bonus(tuned().unanswered_slope, depth));
    }

    #[inline(always)]
    fn adjust(&mut self, position: &Position, context: &Context, mv: Move, change: i32) {
        if is_noisy(position, mv) {
            self.captures.add(capture_index(position, mv), change);
        } else {
            self.adjust_quiet(position.side(), context, mv, change);
        }
    }

    #[inline(always)]
    fn adjust_quiet(&mut self, side: Color, context: &Context, mv: Move, change: i32) {
        self.butterfly.add(butterfly_index(side, context, mv), change);
        for earlier in context.earlier.into_iter().filter(|&earlier| earlier != PieceTo::NONE) {
            self.continuation.add(continuation_index(earlier, side, mv), change);
        }
    }

    /// How far searches with the same pawns or pieces have come out above the evaluation.
    #[inline(always)]
    pub fn correction(&self, position: &Position) -> Value {
        let [pawns, ours, theirs] = correction_indices(position);
        let sum = 2 * self.corrections.get(pawns) + self.corrections.get(ours) + self.corrections.get(theirs);
        sum / (2 * CORRECTION_GRAIN)
    }

    /// Notes that a search to `depth` came out `error` above the corrected evaluation.
    #[inline(always)]
    pub fn correct(&mut self, position: &Position, error: Value, depth: i32) {
        for index in correction_indices(position) {
            self.corrections.add(index, (2 * error * depth).clamp(-LIMIT / 4, LIMIT / 4));
        }
    }
}

/// `evaluation` with its `correction`, and moved towards a draw as the fifty-move rule draws near.
#[inline(always)]
pub fn corrected(position: &Position, evaluation: Value, correction: Value) -> Value {
    let evaluation = evaluation * (256 - Value::from(position.halfmoves().min(100))) / 256;
    (evaluation + correction).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}

/// The change of a score that a search to `depth` has earned.
#[inline(always)]
fn bonus(slope: i32, depth: i32) -> i32 {
    slope * depth.min(10) - slope / 2
}

#[inline(always)]
fn butterfly_index(side: Color, context: &Context, mv: Move) -> usize {
    let attacked = |square| usize::from(context.danger.all.has(square));
    let table = 4 * side as usize + 2 * attacked(mv.from()) + attacked(mv.to());
    (table * 64 + mv.from().index()) * 64 + mv.to().index()
}

#[inline(always)]
fn continuation_index(earlier: PieceTo, side: Color, mv: Move) -> usize {
    usize::from(earlier.0) * PIECE_TO_COUNT + usize::from(PieceTo::of(side, mv).0)
}

/// The king is never taken, so it stands for an empty square.
#[inline(always)]
fn capture_index(position: &Position, mv: Move) -> usize {
    usize::from(PieceTo::of(position.side(), mv).0) * 6 + position.role_at(mv.to()).unwrap_or(Role::King) as usize
}

#[inline(always)]
fn correction_indices(position: &Position) -> [usize; 3] {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let index = |table: usize, first: Bitboard, second: Bitboard| {
        let first = (first.0 ^ position.side() as u64).wrapping_mul(ODD).rotate_left(32);
        table << CORRECTION_BITS | ((first ^ second.0).wrapping_mul(ODD) >> (64 - CORRECTION_BITS)) as usize
    };
    let pawns = position.by_role(Role::Pawn);
    let pieces = |table, men: Bitboard| index(table, men & !pawns, men & position.straight());
    [index(0, pawns & position.us(), pawns), pieces(1, position.us()), pieces(2, position.them())]
}
