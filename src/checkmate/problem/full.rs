//! The whole solution of a problem.

use super::stipulation::Stipulation;
use super::tree::{Node, Relation, Tree};
use crate::board::{Move, Position};

/// The solution as problemists give it, which is also how it displays.
///
/// Forced play has set play, tries and keys. The [`replies`](Node::replies) of an attack are its *variations*: the
/// defences that stop one of its [`threats`](Node::threats) and still lose, or with no threat all that lose. The
/// replies of a defence are all the attacks that then succeed in the fewest moves, so a second one is a dual.
///
/// ```
/// use destrier::mate::{Problem, Solver};
///
/// let problem = Problem::new("kbK5/pp6/1P6/8/8/8/8/R7 w".parse()?, "#2".parse()?).with_full(true);
/// let solution = Solver::new(1 << 20)?.solve(&problem, &destrier::Budget::unlimited())?;
/// let full = solution.full().ok_or("stopped")?;
/// let key = full.keys().next().ok_or("no key")?;
/// assert_eq!(key.threats().count(), 0);
/// assert!(key.replies().all(|defence| defence.replies().count() == 1), "there is a dual");
/// assert!(full.tries().all(|attack| attack.refutations().count() == 1));
/// assert!(full.to_string().contains("1.Ra6! zugzwang\n  1...bxa6 2.b7#\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Help and series play has [`lines`](Self::lines).
#[derive(Clone, Debug)]
pub struct FullSolution {
    tree: Tree,
}

impl FullSolution {
    pub(super) fn new(tree: Tree) -> Self {
        Self { tree }
    }

    /// The problem's position.
    pub fn position(&self) -> &Position {
        self.tree.position()
    }

    /// What must be reached.
    pub fn stipulation(&self) -> Stipulation {
        self.tree.stipulation()
    }

    /// The defences that would lose in time if the defender moved first. There are none in check, or if only the
    /// [first](crate::mate::Problem::with_first) key is wanted. In `#-N` the defender does move first, so they are the
    /// whole solution.
    pub fn set_play(&self) -> impl Iterator<Item = Node<'_>> {
        self.tree.first_moves(Relation::Set)
    }

    /// The first moves that fail to exactly one defence, or to [a few](crate::mate::Problem::with_refutations).
    /// There are none if only the first key is wanted.
    pub fn tries(&self) -> impl Iterator<Item = Node<'_>> {
        self.tree.first_moves(Relation::Try)
    }

    /// The first moves that work, in the order of their UCI text. `#-N` has only set play.
    pub fn keys(&self) -> impl Iterator<Item = Node<'_>> {
        self.tree.keys()
    }

    /// Every line of help or series play, in the order of their UCI text. Forced play has none.
    ///
    /// ```
    /// use destrier::mate::{Problem, Solver};
    ///
    /// let problem = Problem::new("2K5/4Pr2/k7/8/8/8/8/8 b".parse()?, "h#2".parse()?).with_full(true);
    /// let solution = Solver::new(1 << 20)?.solve(&problem, &destrier::Budget::unlimited())?;
    /// let full = solution.full().ok_or("stopped")?;
    /// assert_eq!(full.lines().map(|line| line.len()).collect::<Vec<_>>(), [4]);
    /// assert_eq!(full.to_string(), "1.Rf6 e8=Q 2.Rb6 Qa4#\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn lines(&self) -> impl Iterator<Item = Vec<Move>> {
        self.tree.lines()
    }
}
