//! A composed problem of any stipulation, and what is proved of it.

use std::fmt;

use thiserror::Error;

use super::tree::{self, MAX_TREE_MOVES, Unfinished};
use super::{Aim, Solution, Table, helpmate};
use crate::board::{Move, Position};
use crate::budget::Budget;

/// What the side to move is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Forced(Aim),
    /// To be mated, with the other side's help.
    Helpmate,
}

impl Goal {
    /// Each goal with its sign and its name.
    pub const ALL: [(Self, &str, &str); 4] = [
        (Self::Forced(Aim::Mate), "#", "mate"),
        (Self::Helpmate, "h#", "helpmate"),
        (Self::Forced(Aim::Selfmate), "s#", "selfmate"),
        (Self::Forced(Aim::Stalemate), "=", "stalemate"),
    ];
}

/// A goal, and the moves allowed for it: from 1 to [`MAX_MOVES`](super::MAX_MOVES).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stipulation {
    pub goal: Goal,
    pub moves: u32,
}

impl fmt::Display for Stipulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = Goal::ALL.iter().find(|entry| entry.0 == self.goal).map_or("", |entry| entry.1);
        write!(f, "{sign}{}", self.moves)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Problem {
    pub position: Position,
    pub stipulation: Stipulation,
    /// Whether one solution is enough.
    pub first: bool,
    /// Whether the proof is wanted.
    pub tree: bool,
    /// Whether the proof is marked as Chess960.
    pub chess960: bool,
}

/// What was proved.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// `false` if the job was stopped. There may then be more keys and solutions, and there is no `proof`.
    pub complete: bool,
    pub keys: Vec<Move>,
    /// The keys, or in a helpmate the whole lines.
    pub solutions: u128,
    pub shortest: Option<u32>,
    /// A whole PGN game.
    pub proof: Option<String>,
}

/// An answer that cannot be given in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum TooLarge {
    #[error("its lines are too many to count in 128 bits; allow fewer moves, or add first")]
    Count,
    #[error("its tree is past the limit of {MAX_TREE_MOVES} moves; allow fewer moves, add first, or leave out tree")]
    Tree,
}

impl Problem {
    pub fn solve(&self, table: &mut Table, threads: usize, budget: &Budget) -> Result<Findings, TooLarge> {
        let Self { position, stipulation: Stipulation { goal, moves }, first, .. } = *self;
        let mut findings = match goal {
            Goal::Helpmate => helpmate::solve(&position, moves, first, table, threads, budget)?,
            Goal::Forced(aim) => {
                let Solution { complete, keys, shortest } =
                    super::solve(&position, aim, moves, first, table, threads, budget);
                Findings { complete, solutions: keys.len() as u128, keys, shortest, proof: None }
            }
        };
        if self.tree && findings.complete && findings.solutions > 0 {
            match tree::write(self, &findings, table, budget) {
                Ok(proof) => findings.proof = Some(proof),
                Err(Unfinished::Stopped) => findings.complete = false,
                Err(Unfinished::TooLarge) => return Err(TooLarge::Tree),
            }
        }
        Ok(findings)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::testing;

    #[test]
    fn a_table_of_a_few_entries_changes_no_answer() {
        let (mut tiny, mut ample) = (Table::new(256).unwrap(), Table::new(1 << 20).unwrap());
        let mut solved = 0;
        for position in testing::scattered(7, 150, 7) {
            for (goal, ..) in Goal::ALL {
                let stipulation = Stipulation { goal, moves: if goal == Goal::Helpmate { 2 } else { 3 } };
                let problem = Problem { position, stipulation, first: false, tree: true, chess960: false };
                let [cramped, roomy] = [&mut tiny, &mut ample].map(|table| {
                    let mut findings = problem.solve(table, 1, &Budget::unlimited()).unwrap();
                    findings.keys.sort_by_key(|key| key.bits());
                    // Either proof may hold other answers to the defences.
                    (findings.proof.take().is_some(), findings)
                });
                assert_eq!(cramped, roomy, "{stipulation} {position}");
                assert!(roomy.1.complete, "{stipulation} {position}");
                solved += usize::from(roomy.0);
            }
        }
        assert!(solved >= 20, "only {solved} have a solution");
    }
}
