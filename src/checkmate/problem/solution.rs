//! Solving a problem, and the result.

use super::request::Problem;
use super::stipulation::{Goal, Play, Stipulation};
use super::tree::Tree;
use super::{lines, proof};
use crate::board::Move;
use crate::budget::Budget;
use crate::checkmate::ending::Ending;
use crate::checkmate::error::{SolveError, Unfinished};
use crate::checkmate::forced::{self, Aim, Table};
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
}

impl Solution {
    /// `false` if the budget ended first. There may then be more keys and solutions, and there is no tree.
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

    /// The fewest moves that suffice, if that was proved.
    pub fn shortest(&self) -> Option<u32> {
        self.keys.shortest
    }

    /// The proof, if it was asked for and there is a solution.
    pub fn tree(&self) -> Option<&Tree> {
        self.tree.as_ref()
    }
}

/// What the attacker forces.
pub(super) fn aim(goal: Goal) -> Aim {
    match (goal.play, goal.ending) {
        (Play::Direct | Play::Mated, Ending::Mate) => Aim::Mate,
        (Play::Direct | Play::Mated, Ending::Stalemate) => Aim::Stalemate,
        _ => Aim::Selfmate,
    }
}

/// Solves `problem` with a table that holds nothing of a problem with another stipulation.
pub fn solve(problem: &Problem, table: &Table, budget: &Budget) -> Result<Solution, SolveError> {
    let Stipulation { goal, moves, .. } = problem.stipulation;
    let Problem { ref position, first, .. } = *problem;
    let list = &root_moves(position, problem.root_moves.as_deref())?;
    if !goal.play.is_forced() {
        let (keys, tree) = lines::solve(problem, list, table, budget)?;
        debug!("{}: {} solutions in {} nodes", problem.stipulation, keys.solutions, budget.nodes());
        return Ok(Solution { keys, tree });
    }
    let mut keys = match goal.play {
        Play::Mated => forced::longest_defences(position, list, moves as u8, first, table, budget),
        _ => forced::solve(position, list, aim(goal), moves as u8, first, table, budget),
    };
    keys.moves.sort_by_key(|mv| mv.uci(false));
    debug!("{}: {} solutions in {} nodes", problem.stipulation, keys.solutions, budget.nodes());
    let mut tree = None;
    if problem.tree && keys.complete && keys.solutions > 0 {
        match proof::build(problem, &keys, table, budget) {
            Ok(proof) => tree = Some(proof),
            Err(Unfinished::Stopped) => keys.complete = false,
            Err(Unfinished::Failed(error)) => return Err(error),
        }
    }
    Ok(Solution { keys, tree })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Position, testing};
    use crate::checkmate::Solver;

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
