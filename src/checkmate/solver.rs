//! The solver's entry points.

use std::fmt;

use super::error::SolveError;
use super::forced::{self, MateAnswer, MateSearch, Table};
use super::problem::{self, Problem, Solution};
use crate::budget::Budget;
use crate::memory::OutOfMemory;

/// Solves problems and proves mates. It owns a hash table, so keep one for many jobs; no job affects the next.
///
/// ```
/// use destrier::mate::{Problem, Solver};
///
/// let mut solver = Solver::new(1 << 20)?;
/// let problem = Problem::new("8/k1P5/2K5/8/8/8/8/8 w".parse()?, "#3".parse()?);
/// assert_eq!(solver.solve(&problem, &destrier::Budget::unlimited())?.shortest(), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver {
    table: Table,
}

impl Solver {
    /// A solver with a table of about `bytes`. A small one makes it slower, not wrong.
    ///
    /// # Errors
    /// If the memory cannot be had.
    pub fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { table: Table::new(bytes)? })
    }

    /// Solves `problem` by the rules of composition: no fifty-move rule and no repetition. If `budget` ends first,
    /// the solution is not [complete](Solution::is_complete).
    ///
    /// # Errors
    /// If the solutions are too many to count or to hold in a tree, or if the proof breaks down.
    pub fn solve(&mut self, problem: &Problem, budget: &Budget) -> Result<Solution, SolveError> {
        self.table.start_problem();
        problem::solve(problem, &self.table, budget)
    }

    /// Proves a mate for either side by the rules of a game. It ends at the first mate that it proves, which need not
    /// be the shortest. [`MateSearch`] has an example.
    ///
    /// # Errors
    /// If the length is out of range, a root move is illegal, none is allowed, or the proof breaks down.
    pub fn prove(&mut self, search: &MateSearch, budget: &Budget) -> Result<MateAnswer, SolveError> {
        self.table.start_problem();
        forced::prove(search, &self.table, budget)
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
