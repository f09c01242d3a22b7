//! A problem to solve.

use super::stipulation::{Play, Stipulation};
use crate::board::{Move, Position};
use crate::checkmate::ending::Ending;
use crate::checkmate::forced::{Aim, Rules};

/// A position, its stipulation, and how much of the solution is wanted. The side to move starts.
///
/// ```
/// use destrier::mate::{Problem, Solver};
///
/// let problem = Problem::new(*destrier::Game::default().position(), "h#2".parse()?).with_first(true);
/// assert_eq!(Solver::new(1 << 20)?.solve(&problem, &destrier::Budget::unlimited())?.keys().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    pub(super) position: Position,
    pub(super) stipulation: Stipulation,
    pub(super) first: bool,
    pub(super) tree: bool,
    pub(super) full: bool,
    pub(super) refutations: u32,
    pub(super) root_moves: Option<Vec<Move>>,
}

impl Problem {
    /// Asks for every key and the shortest length, without a tree.
    pub fn new(position: Position, stipulation: Stipulation) -> Self {
        Self { position, stipulation, first: false, tree: false, full: false, refutations: 1, root_moves: None }
    }

    /// Whether one solution is enough. That search runs on one thread, and does not find the shortest length.
    #[must_use]
    pub fn with_first(mut self, first: bool) -> Self {
        self.first = first;
        self
    }

    /// Whether the proof is wanted as a [`Tree`](crate::mate::Tree).
    #[must_use]
    pub fn with_tree(mut self, tree: bool) -> Self {
        self.tree = tree;
        self
    }

    /// Whether the whole solution is wanted, as a [`FullSolution`](crate::mate::FullSolution).
    #[must_use]
    pub fn with_full(mut self, full: bool) -> Self {
        self.full = full;
        self
    }

    /// The most defences that a [try](crate::mate::FullSolution::tries) may fail to. It is one unless this says otherwise.
    #[must_use]
    pub fn with_refutations(mut self, most: u32) -> Self {
        self.refutations = most;
        self
    }

    /// Allows only these first moves; the solution is then about them alone. There must be one, and all must be legal.
    #[must_use]
    pub fn with_root_moves(mut self, moves: impl IntoIterator<Item = Move>) -> Self {
        self.root_moves = Some(moves.into_iter().collect());
        self
    }

    /// The position to solve.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What must be reached.
    pub fn stipulation(&self) -> Stipulation {
        self.stipulation
    }

    pub(crate) fn wants_tree(&self) -> bool {
        self.tree
    }

    pub(crate) fn wants_full(&self) -> bool {
        self.full
    }

    /// Who attacks and what it forces, if the play is forced.
    pub(super) fn forced_rules(&self) -> Rules {
        let goal = self.stipulation.goal;
        let aim = match (goal.play, goal.ending) {
            (Play::Reflex, _) => Aim::Reflexmate,
            (Play::SemiReflex, _) => Aim::SemiReflexmate,
            (Play::SelfPlay, Ending::Mate) => Aim::Selfmate,
            (Play::SelfPlay, Ending::Stalemate) => Aim::Selfstalemate,
            (_, Ending::Mate) => Aim::Mate,
            (_, Ending::Stalemate) => Aim::Stalemate,
        };
        let starter = self.position.side();
        match goal.play {
            // Here `exact` only asks how long the longest defence is.
            Play::Mated => Rules::composed(aim, !starter),
            _ => Rules::composed(aim, starter).with_exact(self.stipulation.exact),
        }
    }
}
