//! Solving a problem, and the result.

use super::full::FullSolution;
use super::request::Problem;
use super::stipulation::{Play, Stipulation};
use super::tree::Tree;
use super::{lines, proof, variations};
use crate::board::Move;
use crate::budget::Budget;
use crate::checkmate::error::{SolveError, Unfinished};
use crate::checkmate::forced::{self, Table, Wanted};
use crate::checkmate::keys::{Keys, root_moves};
use crate::logging::debug;

/// What was proved of a [`Problem`].
///
/// ```
/// use destrier::mate::{Problem, Solver};
///
/// let problem = Problem::new(*destrier::Game::default().position(), "h#2".parse()?);
/// let solution = Solver::new(1 << 20)?.solve(&problem, &destrier::Budget::unlimited())?;
/// assert!(solution.is_complete());
/// assert_eq!((solution.keys().len(), solution.count()), (3, 8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solution {
    keys: Keys,
    tree: Option<Tree>,
    full: Option<FullSolution>,
}

impl Solution {
    /// `false` if the budget ended first. There may then be more keys and solutions, and there is neither a tree
    /// nor a full solution.
    pub fn is_complete(&self) -> bool {
        self.keys.complete
    }

    /// The first moves that work, in the order of their UCI text.
    pub fn keys(&self) -> &[Move] {
        &self.keys.moves
    }

    /// The number of solutions: of keys, or in help and series play of whole lines, shorter ones included.
    pub fn count(&self) -> u128 {
        self.keys.solutions
    }

    /// The fewest moves that suffice, if that was proved. A half move is rounded up, as in [`Stipulation::moves`].
    pub fn shortest(&self) -> Option<u32> {
        self.keys.shortest
    }

    /// The proof, if it was asked for and there is a solution.
    pub fn tree(&self) -> Option<&Tree> {
        self.tree.as_ref()
    }

    /// The whole solution, if it was asked for and the job is complete. There need not be a key.
    pub fn full(&self) -> Option<&FullSolution> {
        self.full.as_ref()
    }
}

/// Solves `problem` with a table that holds nothing of a problem with another stipulation.
pub fn solve(problem: &Problem, table: &Table, budget: &Budget) -> Result<Solution, SolveError> {
    let list = &root_moves(&problem.position, problem.root_moves.as_deref())?;
    let solve = if problem.stipulation.goal.play.is_forced() { solve_forced } else { solve_lines };
    let solution = solve(problem, list, table, budget)?;
    debug!("{}: {} solutions in {} nodes", problem.stipulation, solution.count(), budget.nodes());
    Ok(solution)
}

fn solve_lines(problem: &Problem, list: &[Move], table: &Table, budget: &Budget) -> Result<Solution, SolveError> {
    let (keys, tree) = lines::solve(problem, list, table, budget)?;
    let all_lines = || tree.clone().unwrap_or_else(|| Tree::new(problem.position, problem.stipulation));
    let full = (problem.full && keys.complete).then(|| FullSolution::new(all_lines()));
    Ok(Solution { keys, tree: tree.filter(|_| problem.tree), full })
}

fn solve_forced(problem: &Problem, list: &[Move], table: &Table, budget: &Budget) -> Result<Solution, SolveError> {
    let Stipulation { goal, moves, exact, .. } = problem.stipulation;
    let wanted = Wanted { moves: moves as u8, exact, first: problem.first };
    let mut keys = match goal.play {
        Play::Mated => forced::longest_defences(&problem.position, list, wanted, table, budget),
        _ => forced::solve(&problem.position, list, problem.forced_rules().aim, wanted, table, budget),
    };
    keys.moves.sort_by_key(|mv| mv.uci(false));
    let build = || {
        let has_proof = problem.tree && keys.complete && keys.solutions > 0;
        let tree = has_proof.then(|| proof::build(problem, &keys, table, budget)).transpose()?;
        let has_play = problem.full && keys.complete;
        let full = has_play.then(|| variations::build(problem, list, &keys.moves, table, budget)).transpose()?;
        Ok((tree, full.map(FullSolution::new)))
    };
    match build() {
        Ok((tree, full)) => Ok(Solution { keys, tree, full }),
        Err(Unfinished::Stopped) => Ok(Solution { keys: Keys { complete: false, ..keys }, tree: None, full: None }),
        Err(Unfinished::Failed(error)) => Err(error),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Position, testing};
    use crate::checkmate::{Goal, Solver};

    #[test]
    fn a_table_of_a_few_entries_changes_no_answer() {
        let mut solvers = [256, 1 << 20].map(|bytes| Solver::new(bytes).unwrap());
        let mut solved = 0;
        for position in testing::scattered(7, 150, 7) {
            for (goal, ..) in Goal::ALL {
                let stipulation = Stipulation::new(goal, if goal.play.is_forced() { 3 } else { 2 }).unwrap();
                let problem = Problem::new(position, stipulation).with_tree(true);
                let [tiny, ample] =
                    solvers.each_mut().map(|solver| solver.solve(&problem, &Budget::unlimited()).unwrap());
                assert_eq!(tiny.keys, ample.keys, "{stipulation} {position}");
                // The two trees may hold different answers to the defences.
                assert_eq!(tiny.tree.is_some(), ample.tree.is_some(), "{stipulation} {position}");
                assert!(ample.is_complete(), "{stipulation} {position}");
                solved += usize::from(ample.tree.is_some());
            }
        }
        assert!(solved >= 20, "only {solved} have a solution");
    }

    #[test]
    fn a_false_key_is_a_broken_proof_and_not_a_stop() {
        let keys =
            Keys { complete: true, moves: Position::START.move_list()[..1].to_vec(), solutions: 1, shortest: None };
        for stipulation in ["#2", "=2", "s#2"] {
            let problem = Problem::new(Position::START, stipulation.parse().unwrap());
            let result = proof::build(&problem, &keys, &Table::new(1 << 16).unwrap(), &Budget::unlimited());
            assert!(matches!(result, Err(Unfinished::Failed(SolveError::BrokenProof(_)))), "{stipulation}");
        }
    }
}
