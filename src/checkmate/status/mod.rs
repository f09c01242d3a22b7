//! What holds in one position: check, checkmate or stalemate, the reasons, and the moves that mate at once.

mod explain;
mod mate_in_one;
mod pattern;
mod scan;
mod step;

pub use pattern::{Pattern, PatternError};
pub use scan::{Status, Verdict};
pub use step::{Step, StepKind};
