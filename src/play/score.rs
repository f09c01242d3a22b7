//! The scale of values: centipawns for the side to move, beyond them table wins, and mates at the two ends.

use crate::board::Role;

/// A value inside the search. It fits in 16 bits.
pub type Value = i32;

/// The longest line that is searched.
pub const MAX_PLY: usize = 255;

pub const DRAW: Value = 0;
/// No evaluation lies further from zero. Every value that does is decisive: a table win or a mate.
pub const MAX_EVALUATION: Value = 10_000;
const TABLE_WIN: Value = 20_000;
/// Every value further from zero is a mate.
const MATE_BAND: Value = 30_000;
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

/// The value of reaching, `ply` plies from the root, a position that an endgame table calls won.
pub const fn table_win_at(ply: usize) -> Value {
    TABLE_WIN - ply as Value
}

pub const fn is_mate(value: Value) -> bool {
    value.abs() > MATE_BAND
}

/// Whether `value` is a mate or a table win, for either side. Margins mean nothing for such a value.
pub const fn is_decisive(value: Value) -> bool {
    value.abs() > MAX_EVALUATION
}

/// Whether the side to move is mated, is lost by a table, or has no value yet.
pub const fn is_loss(value: Value) -> bool {
    value < -MAX_EVALUATION
}

/// The plies from the root to the mate that `value` stands for.
pub const fn plies_to_mate(value: Value) -> Value {
    MATE - value.abs()
}

/// The plies from the root to the mate, or to the table's position, that a decisive `value` stands for.
pub const fn plies_to_decision(value: Value) -> Value {
    if is_mate(value) { plies_to_mate(value) } else { table_win_at(0) - value.abs() }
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// An estimate, in hundredths of a pawn, from -10,000 to 10,000. A draw is 0.
    Centipawns(i32),
    /// It mates within this many moves, or is mated if the number is negative. 0 means that it is checkmated now.
    Mate(i32),
    /// Within this many plies it reaches a position that an endgame table calls won. The distance to mate is unknown.
    TableWin(u32),
    /// Within this many plies it reaches a position that an endgame table calls lost.
    TableLoss(u32),
}

impl Score {
    pub(super) fn of(value: Value) -> Self {
        if is_mate(value) {
            Self::Mate(value.signum() * ((plies_to_mate(value) + 1) / 2))
        } else if is_loss(value) {
            Self::TableLoss(plies_to_decision(value).unsigned_abs())
        } else if is_decisive(value) {
            Self::TableWin(plies_to_decision(value).unsigned_abs())
        } else {
            Self::Centipawns(value)
        }
    }

    /// The score as one number: a table win is 20,000 less its plies, and a mate lies beyond 30,000.
    pub(crate) fn value(self) -> Value {
        match self {
            Self::Centipawns(value) => value,
            Self::Mate(moves @ 1..) => mate_at(2 * moves as usize - 1),
            Self::Mate(moves) => mated_at(2 * moves.unsigned_abs() as usize),
            Self::TableWin(plies) => table_win_at(plies as usize),
            Self::TableLoss(plies) => -table_win_at(plies as usize),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_band_has_its_own_kind_of_score() {
        let ascending = [
            (mated_at(0), Score::Mate(0)),
            (mated_at(254), Score::Mate(-127)),
            (-table_win_at(0), Score::TableLoss(0)),
            (-table_win_at(MAX_PLY), Score::TableLoss(255)),
            (-MAX_EVALUATION, Score::Centipawns(-10_000)),
            (MAX_EVALUATION, Score::Centipawns(10_000)),
            (table_win_at(MAX_PLY), Score::TableWin(255)),
            (table_win_at(0), Score::TableWin(0)),
            (mate_at(MAX_PLY), Score::Mate(128)),
            (mate_at(1), Score::Mate(1)),
        ];
        assert!(ascending.is_sorted_by_key(|&(value, _)| value));
        for (value, score) in ascending {
            assert_eq!(Score::of(value), score);
            assert_eq!(score.value(), value);
        }
    }
}
