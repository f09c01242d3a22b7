//! Play in which nobody defends: helpmates, series and their kin.
//!
//! One search counts the lines of every kind, by the [`Rules`] of who moves when and what ends a line. Alone it drowns
//! past four moves. So `pictures` lists the final positions that the men could reach in time, and the search then
//! leaves every move after which none of them can be reached.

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
