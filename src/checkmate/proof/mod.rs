//! Proofs that stand without the search: of a mate, or that there is none.
//!
//! A proof gives one side's move in each position where that side needs telling. The other side's moves are not
//! listed, since a checker tries them all. So a transposition costs nothing.

mod absence;
mod mate;

use std::collections::HashMap;

use super::error::{SolveError, Unfinished};
use super::forced::{self, Outcome, Table};
use crate::board::{Identity, Move, Position};
use crate::budget::{Budget, Reservation};

/// What a [`Proof`] shows of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Claim {
    /// It mates in this many moves or fewer.
    Mate(u32),
    /// It cannot.
    NoMate(u32),
}

/// One position of a [`Proof`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProofLine {
    /// The attacker is to move in the proof of a mate, and the defender in the proof that there is none.
    pub position: Position,
    /// The move to play there.
    pub mv: Move,
    /// The attacker's moves, at least 2: the mate takes at most so many with this one, or none comes in so many after it.
    pub moves: u32,
}

/// A claim, and the lines that prove it. It displays as a proof file. [`proof`](crate::proof) has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    /// What is claimed of `position`.
    pub claim: Claim,
    /// The position of the problem.
    pub position: Position,
    /// Each position has one at most, in any order.
    pub lines: Vec<ProofLine>,
}

impl Proof {
    /// The most lines that are written: about 60 MB. A proof of no mate in 5 in a middlegame has some thousands.
    pub const MAX_LINES: usize = 1_000_000;
    /// What a line takes while a proof is made or checked, with its place in a map that doubles.
    pub(crate) const LINE_BYTES: usize = 256;
}

/// The proof of `outcome`, which a search of `position` for a mate in `moves` has just found with `table`.
pub fn build(
    position: &Position,
    moves: u8,
    outcome: Outcome,
    table: &Table,
    budget: &Budget,
) -> Result<Proof, Unfinished> {
    forced::with_oracle(position.side(), table, budget, |oracle| {
        let lines = Lines { list: Vec::new(), places: HashMap::new(), reserved: budget.memory().empty() };
        match outcome {
            Outcome::Proved(needed, key) => mate::build(position, key, needed, lines, oracle),
            Outcome::Disproved => absence::build(position, moves, lines, oracle),
        }
    })
}

/// The lines so far, by position.
struct Lines {
    list: Vec<ProofLine>,
    places: HashMap<Identity, usize>,
    reserved: Reservation,
}

impl Lines {
    fn place(&self, position: &Position) -> Option<usize> {
        self.places.get(&position.identity()).copied()
    }

    /// Adds the line of a position that has none.
    fn push(&mut self, line: ProofLine) -> Result<(), SolveError> {
        if self.list.len() == Proof::MAX_LINES {
            return Err(SolveError::ProofTooLarge { limit: Proof::MAX_LINES });
        }
        self.reserved.grow_to((self.list.len() + 1).next_multiple_of(1024) * Proof::LINE_BYTES)?;
        self.places.insert(line.position.identity(), self.list.len());
        self.list.push(line);
        Ok(())
    }
}
