//! The reply to each record of `solve puzzles`.

use schemars::JsonSchema;
use serde::Serialize;

use super::value::MoveName;
use crate::board::{Game, Ply};
use crate::checkmate::PuzzleVerdict;
use crate::protocol::Style;

/// What was found of a puzzle.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "result", rename_all = "lowercase")]
pub enum PuzzleFields {
    /// It does not end in mate.
    Skipped,
    /// It has no fault.
    Sound(MateLength),
    /// The search was cut short.
    Unknown(MateLength),
    /// It is no forced mate.
    Wrong(PuzzleFault),
    /// It has a second solution.
    Cooked {
        #[serde(flatten)]
        fault: PuzzleFault,
        /// Another move that mates as fast or faster.
        cook: MoveName,
    },
}

#[derive(Serialize, JsonSchema)]
pub struct MateLength {
    /// The moves of the side that should mate.
    mate: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct PuzzleFault {
    #[serde(flatten)]
    length: MateLength,
    /// How many of Moves come before the one at fault.
    ply: usize,
    /// The move at fault.
    played: MoveName,
}

impl PuzzleFields {
    pub fn new(solution: &Game, verdict: PuzzleVerdict, style: &Style) -> Self {
        let length = MateLength { mate: solution.plies().len().div_ceil(2) };
        let (ply, cook) = match verdict {
            PuzzleVerdict::Skipped => return Self::Skipped,
            PuzzleVerdict::Sound => return Self::Sound(length),
            PuzzleVerdict::Unknown => return Self::Unknown(length),
            PuzzleVerdict::Wrong { ply } => (ply, None),
            PuzzleVerdict::Cooked { ply, cook } => (ply, Some(cook)),
        };
        // The reader refuses a puzzle that has a null move.
        let Some(Ply { position, mv: Some(mv), .. }) = solution.plies().nth(ply) else { return Self::Unknown(length) };
        // The row's first move comes before the solution.
        let fault = PuzzleFault { length, ply: ply + 1, played: MoveName::new(&position, mv, style) };
        match cook {
            Some(cook) => Self::Cooked { fault, cook: MoveName::new(&position, cook, style) },
            None => Self::Wrong(fault),
        }
    }
}
