//! The scale of values: centipawns for the side to move, with mates at its two ends.

use crate::board::Role;

/// A value inside the search. It fits in 16 bits.
pub type Value = i32;

/// The longest line that is searched.
pub const MAX_PLY: usize = 255;

pub const DRAW: Value = 0;
/// No evaluation lies further from zero. Every value that does is a mate.
pub const MAX_EVALUATION: Value = 30_000;
const MATE: Value = 32_000;
pub const INFINITE: Value = MATE + 1;

/// A piece's material value, for exchanges. The king is never taken, so it has none.
#[inline(always)]
pub const fn piece_value(role: Role) -> Value {
    [100, 320, 330, 500, 950, 0][role as usize]
}

/// The value of giving mate `ply` plies from the root.
pub const fn mate_at(ply: usize) -> Value {
    MATE - ply as Value
}

/// The value of being mated `ply` plies from the root.
pub const fn mated_at(ply: usize) -> Value {
    -mate_at(ply)
}

pub const fn is_mate(value: Value) -> bool {
    value.abs() > MAX_EVALUATION
}

/// Whether the side to move is mated, or has no value yet.
pub const fn is_loss(value: Value) -> bool {
    value < -MAX_EVALUATION
}

/// The plies from the root to the mate that `value` stands for.
pub const fn plies_to_mate(value: Value) -> Value {
    MATE - value.abs()
}

/// What a position is worth to the side to move.
///
/// ```
/// use destrier::play::Score;
///
/// let describe = |score| match score {
///     Score::Centipawns(value) => format!("{:+.2}", f64::from(value) / 100.0),
///     Score::Mate(moves) => format!("#{moves}"),
///     other => format!("{other:?}"),
/// };
/// assert_eq!(describe(Score::Mate(-3)), "#-3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Score {
    /// An estimate, in hundredths of a pawn. A draw is 0.
    Centipawns(i32),
    /// It mates within this many moves, or is mated if the number is negative. 0 means that it is checkmated now.
    Mate(i32),
}

impl Score {
    pub(super) fn of(value: Value) -> Self {
        if is_mate(value) {
            Self::Mate(value.signum() * ((plies_to_mate(value) + 1) / 2))
        } else {
            Self::Centipawns(value)
        }
    }
}
