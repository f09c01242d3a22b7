//! The solver's entry points.

use std::fmt;

use super::endgame::{Access, Distance, Endgames, MAX_MEN};
use super::error::{SolveError, Unfinished};
use super::forced::{self, MAX_MOVES, MateAnswer, MateSearch, MateVerdict, OpenSearch, SHORT_QUESTION, Table};
use super::problem::{self, Problem, PuzzleVerdict, Solution, Stipulation};
use super::proof::{self, Proof};
use crate::board::{Color, Game, Move, Position, Role};
use crate::budget::{Budget, Limits, Memory, Stopped};
use crate::logging::debug;
use crate::memory::OutOfMemory;

/// A mate in up to so many moves seldom fills more of the table than this.
const SHORT_MATE: u32 = 4;
const SHORT_MATE_BYTES: usize = 128 << 10;
/// What a proof of a long mate gets, if no limit is set.
const LONG_PROOF_NODES: u64 = 20_000_000;

/// Solves problems and proves mates. It owns a hash table, so keep one for many jobs. A job leaves nothing to the next
/// but the [`Endgames`] that it has built or begun to pay for.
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
    /// If the last job was an [`OpenSearch`], the positions that it took for draws.
    repeated: Option<Vec<Position>>,
}

impl Solver {
    /// A solver with a table of about `bytes`. A small one makes it slower, not wrong. Its [`Endgames`] may take
    /// as much again, or 1 GiB if that is more.
    ///
    /// # Errors
    /// If the memory cannot be had.
    pub fn new(bytes: usize) -> Result<Self, OutOfMemory> {
        Self::with_table(bytes, &Memory::new(usize::MAX), &Endgames::new(bytes.max(Memory::DEFAULT_BYTES)))
    }

    /// A solver whose table and [`Endgames`] take what they need of `memory`. [`Memory`] has an example.
    ///
    /// # Errors
    /// If the system has no room for a table of half that limit.
    pub fn within(memory: &Memory) -> Result<Self, OutOfMemory> {
        Self::with_table(memory.table_bytes(), memory, &Endgames::within(memory))
    }

    pub(crate) fn with_table(bytes: usize, memory: &Memory, endgames: &Endgames) -> Result<Self, OutOfMemory> {
        Ok(Self { table: Table::within(bytes, memory, endgames)?, repeated: None })
    }

    /// Uses and adds to `endgames`, in place of a set of its own.
    #[must_use]
    pub fn with_endgames(mut self, endgames: &Endgames) -> Self {
        self.table.endgames = Access::new(endgames.clone());
        self
    }

    /// Solves `problem` by the rules of composition: no fifty-move rule and no repetition. If `budget` ends first,
    /// the solution is not [complete](Solution::is_complete).
    ///
    /// # Errors
    /// If the solutions are too many to count or to hold in a tree, or if the proof breaks down.
    pub fn solve(&mut self, problem: &Problem, budget: &Budget) -> Result<Solution, SolveError> {
        self.start_series(problem.stipulation());
        self.solve_in_series(problem, budget)
    }

    /// Forgets everything, and gets ready for problems that all have this stipulation.
    pub(crate) fn start_series(&mut self, stipulation: Stipulation) {
        self.forget();
        if stipulation.is_direct() && stipulation.moves() <= SHORT_MATE {
            self.table.limit_to(SHORT_MATE_BYTES);
        }
    }

    /// Solves a problem with what the earlier ones of its series have proved. That holds for either side, since the
    /// attacker is part of every key.
    pub(crate) fn solve_in_series(&mut self, problem: &Problem, budget: &Budget) -> Result<Solution, SolveError> {
        self.table.endgames.start_job(problem.position(), &[problem.position().side()]);
        self.run(budget, |table| problem::solve(problem, table, budget), Solution::is_complete)
    }

    /// Proves a mate for either side by the rules of a game. It ends at the first mate that it proves, which need not
    /// be the shortest. [`MateSearch`] has an example.
    ///
    /// # Errors
    /// If the length is out of range, a root move is illegal, none is allowed, or the proof breaks down.
    pub fn prove(&mut self, search: &MateSearch, budget: &Budget) -> Result<MateAnswer, SolveError> {
        self.forget();
        let position = search.game().position();
        self.table.endgames.start_job(position, &stronger_first(position));
        self.run(budget, |table| prove_quickest_first(search, table, budget), is_mate)
    }

    /// Proves that the side to move mates in `moves` or fewer, or that it cannot, by the rules of [`solve`](Self::solve).
    /// It is `None` if `budget` ends first. [`proof`](crate::proof) has an example.
    ///
    /// A proof that there is no mate grows so fast that, with more than five men, one of over 6 moves is seldom within
    /// reach. So unless `budget` has a limit, the search for such a mate gives up after 20,000,000 nodes.
    ///
    /// # Errors
    /// If it gives up so, the length is not from 1 to 150, or the proof is too large or breaks down.
    pub fn make_proof(
        &mut self,
        position: &Position,
        moves: u32,
        budget: &Budget,
    ) -> Result<Option<Proof>, SolveError> {
        if !(1..=MAX_MOVES).contains(&moves) {
            return Err(SolveError::LengthOutOfRange { limit: MAX_MOVES });
        }
        let moves = moves as u8;
        self.forget();
        self.table.endgames.start_job(position, &[position.side()]);
        let is_hopeless_without_mate = moves > SHORT_QUESTION && position.occupied().len() > MAX_MEN;
        let gives_up = is_hopeless_without_mate && budget.limits() == Limits::default();
        let capped = budget.capped(LONG_PROOF_NODES);
        let search = if gives_up { &capped } else { budget };
        let outcome =
            match self.run(search, |table| Ok(forced::find_mate(position, moves, table, search)), Result::is_ok)? {
                Ok(outcome) => outcome,
                Err(Stopped) if gives_up && budget.check().is_ok() => {
                    return Err(SolveError::NoMateFound { nodes: LONG_PROOF_NODES });
                }
                Err(Stopped) => return Ok(None),
            };
        let build = |table: &Table| match proof::build(position, moves, outcome, table, budget) {
            Ok(proof) => Ok(Some(proof)),
            Err(Unfinished::Stopped) => Ok(None),
            Err(Unfinished::Failed(error)) => Err(error),
        };
        self.run(budget, build, Option::is_some)
    }

    /// Checks a mate puzzle, by the rules of [`solve`](Self::solve). It starts where `solution` starts, and the side
    /// to move there is to mate. [`PuzzleVerdict`] has an example.
    ///
    /// # Errors
    /// If the mate is longer than 150 moves, or if a proof breaks down.
    pub fn check_puzzle(&mut self, solution: &Game, budget: &Budget) -> Result<PuzzleVerdict, SolveError> {
        problem::check_puzzle(solution, |problem| self.solve(problem, budget))
    }

    /// Runs `search`. Whenever it pauses for endgame tables, builds them and runs it again, unless its answer is final.
    fn run<T>(
        &mut self,
        budget: &Budget,
        search: impl Fn(&Table) -> Result<T, SolveError>,
        is_final: impl Fn(&T) -> bool,
    ) -> Result<T, SolveError> {
        loop {
            let result = search(&self.table);
            budget.resume();
            let answer = result?;
            if is_final(&answer) || self.table.build_wanted(budget).is_err() {
                return Ok(answer);
            }
        }
    }
}

fn is_mate(answer: &MateAnswer) -> bool {
    matches!(answer.verdict(), MateVerdict::Mate | MateVerdict::Mated)
}

/// Where an endgame table has a mate, tries its length first. With no move to spare, the table leaves the search only
/// the quickest lines to test against the draw rules.
fn prove_quickest_first(search: &MateSearch, table: &Table, budget: &Budget) -> Result<MateAnswer, SolveError> {
    for attacker in Color::ALL {
        if let Some(Distance::Moves(moves)) = table.endgames.probe(search.game().position(), attacker)
            && let Some(quickest) = search.shortened(moves.into())
            && let answer = forced::prove(&quickest, table, budget)?
            && is_mate(&answer)
        {
            return Ok(answer);
        }
    }
    forced::prove(search, table, budget)
}

/// Both sides: first the one with more material, which is the likelier to mate, or else the side to move.
fn stronger_first(position: &Position) -> [Color; 2] {
    const VALUES: [(Role, u32); 5] =
        [(Role::Pawn, 1), (Role::Knight, 3), (Role::Bishop, 3), (Role::Rook, 5), (Role::Queen, 9)];
    let material = |side| VALUES.iter().map(|&(role, value)| value * position.pieces(side, role).len()).sum::<u32>();
    let side = position.side();
    if material(side) >= material(!side) { [side, !side] } else { [!side, side] }
}

/// What the search for the best move uses.
impl Solver {
    pub(crate) fn forget(&mut self) {
        self.table.start_problem();
        self.repeated = None;
    }

    pub(crate) fn make_resident(&self) {
        self.table.make_resident();
    }

    /// Starts a search for a mate of any length. What the last one proved still holds if the same positions draw, so
    /// that a mate, once found, is played out.
    pub(crate) fn open_search(&mut self, game: &Game, root_moves: Vec<Move>) -> OpenSearch {
        let search = OpenSearch::new(game, root_moves);
        if self.repeated.as_deref() != Some(search.repeated()) {
            self.forget();
            self.repeated = Some(search.repeated().to_vec());
        }
        self.table.endgames.start_job(game.position(), &stronger_first(game.position()));
        search
    }

    /// Gives `search` a turn of about `nodes`.
    pub(crate) fn take_turn(
        &mut self,
        search: &mut OpenSearch,
        nodes: u64,
        mated_percent: u64,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        if let Err(Unfinished::Failed(error)) = search.take_turn(nodes, mated_percent, &self.table, budget) {
            debug!("the mate solver starts again: {error}");
            self.table.start_problem();
        }
        budget.resume();
        budget.check()
    }

    /// Builds the endgame table that the turns have paid for, if there is one.
    pub(crate) fn build_wanted_table(&mut self, budget: &Budget) -> Result<(), Stopped> {
        self.table.build_wanted(budget).or_else(|Stopped| budget.check())
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}
