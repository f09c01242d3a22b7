//! Check, checkmate and forced mates.

mod explain;
pub mod mate;
mod status;

pub use explain::explain;
pub use status::{Status, Verdict};
