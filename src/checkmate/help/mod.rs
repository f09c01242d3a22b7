//! Play in which nobody defends: helpmates, series movers and their variants.
//!
//! One depth-first search counts the solutions of every kind, by the [`Rules`] of who moves when and what ends a line.
//! With no defender there are no cutoffs, so alone it is too slow past about four moves. So `pictures` first lists the
//! final positions that the men could reach in time, and the search prunes every move after which none can be reached.
//!
//! The *winner* is the side that gives the mate or the stalemate, and the *loser* the other. A *man* is a piece or a
//! pawn. A *turn* is a time slice, measured in nodes. `job` solves one problem, with a `counter` on each thread.
//! `winnable` asks whether there is a helpmate of any length.

mod counter;
mod job;
mod pictures;
mod rules;
#[cfg(test)]
mod tests;
mod winnable;

pub use counter::LineMove;
pub use job::Job;
pub use rules::{Finish, Rules};
pub use winnable::{Arbiter, Unwinnable, Winnable, fixed_men, plainly_dead};
