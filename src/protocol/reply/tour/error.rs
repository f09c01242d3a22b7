//! The errors of `tour`, in the words of the command.

use super::line::write_unknown;
use crate::memory::{MIB, OutOfMemory};
use crate::protocol::{Code, Printer, Refusal, Reply};
use crate::render::TooLargeToDraw;
use crate::tour::{Grid, TourError};

/// The end of a job that met [`TourError::Internal`]. The command is not at fault, so it is not refused.
pub struct InternalFailure<'a>(pub &'a Grid);

impl Reply for InternalFailure<'_> {
    fn write(&self, out: &mut Printer) {
        out.note(TourError::Internal);
        write_unknown(out, self.0);
    }
}

impl From<TooLargeToDraw> for Refusal {
    fn from(error: TooLargeToDraw) -> Self {
        Code::Limit.because(format!("{error}; try 'format letters'"))
    }
}

impl From<TourError> for Refusal {
    fn from(error: TourError) -> Self {
        code(error).because(message(error))
    }
}

fn code(error: TourError) -> Code {
    match error {
        TourError::NoSquares
        | TourError::OffBoard { .. }
        | TourError::OnHole(_)
        | TourError::SameEnds(_)
        | TourError::PrefixNotAPath(..)
        | TourError::PrefixRepeats(_)
        | TourError::PrefixOffBoard { .. }
        | TourError::PrefixOnHole(_)
        | TourError::PrefixStartsElsewhere { .. }
        | TourError::EndInPrefix(_)
        | TourError::PrefixInCount
        | TourError::SymmetryWithOtherSearch
        | TourError::NoSuchPart { .. }
        | TourError::NeedsTextbookMethod
        | TourError::EndsWithEveryStart
        | TourError::SeedWithFixedOrder => Code::Syntax,
        TourError::SideTooLong { .. }
        | TourError::OutOfMemory { .. }
        | TourError::TooLargeToSearch { .. }
        | TourError::TooLargeToTrace { .. }
        | TourError::TooLargeForSymmetry { .. }
        | TourError::TooLargeToCount { .. }
        | TourError::TooWideToCount(_)
        | TourError::CountOutgrowsLimit { .. }
        | TourError::CountOutgrowsMemory { .. }
        | TourError::Stopped
        | TourError::Internal => Code::Limit,
    }
}

/// The plain fact, unless a word of the command or an option has a part in it.
fn message(error: TourError) -> String {
    match error {
        TourError::SameEnds(_) => format!("{error}; for a tour that can return to its start, say 'closed'"),
        TourError::PrefixNotAPath(from, to) => format!("'begin' is no path: '{to}' is not one move from '{from}'"),
        TourError::PrefixRepeats(cell) => format!("'begin' visits '{cell}' twice"),
        TourError::PrefixOffBoard { cell, corner } => {
            format!("'begin' visits '{cell}', which is off the board: that runs from a1 to {corner}")
        }
        TourError::PrefixOnHole(cell) => format!("'begin' visits '{cell}', which is a hole"),
        TourError::PrefixStartsElsewhere { first, start } => {
            format!("'begin' starts on '{first}', but 'from' says '{start}'")
        }
        TourError::EndInPrefix(cell) => format!("'{cell}' cannot be the last square: 'begin' has already visited it"),
        TourError::SymmetryWithOtherSearch => {
            "'symmetric' does not go with 'longest', or with any method but 'auto'".into()
        }
        TourError::SeedWithFixedOrder => {
            "'seed' only picks random ends where the order of the moves is fixed; try 'from random', or another 'order'"
                .into()
        }
        TourError::NeedsTextbookMethod => {
            "'order', 'effort', 'trace' and 'from all' need 'method naive', 'warnsdorff', 'greedy' or 'stack'".into()
        }
        TourError::EndsWithEveryStart => "'from all' does not go with 'to' or 'begin'".into(),
        TourError::TooLargeToCount { area, limit } => {
            format!("a board of {area} squares is too large to count, whatever Hash is: the most is {limit}")
        }
        TourError::TooWideToCount(most) => {
            format!("the board is too wide to count, whatever Hash is: over {most} squares would be open at a time")
        }
        TourError::CountOutgrowsLimit { least_bytes } => {
            let least_mib = least_bytes / MIB;
            format!(
                "this count needs over {least_mib} MiB at once, or too many shares: raise Hash (--hash N), or split it (part K of N)"
            )
        }
        TourError::OutOfMemory { bytes, limit } => Refusal::from(OutOfMemory { bytes, limit }).message,
        TourError::CountOutgrowsMemory { .. } => format!("{error}, so raising Hash alone will not help"),
        _ => error.to_string(),
    }
}
