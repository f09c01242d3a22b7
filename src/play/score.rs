//! The scale of values: centipawns for the side to move, with mates at its two ends.

/// A value inside the search. It fits in 16 bits.
pub type Value = i32;

/// The longest line that is searched.
pub const MAX_PLY: usize = 255;

pub const DRAW: Value = 0;
/// No evaluation lies further from zero. Every value that does is a mate.
pub const MAX_EVALUATION: Value = 30_000;
const MATE: Value = 32_000;
pub const INFINITE: Value = MATE + 1;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    Centipawns(i32),
    /// It mates within this many moves or, from zero down, is mated.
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
