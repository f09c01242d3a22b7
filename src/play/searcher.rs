//! The entry point of a search, and what is kept from one search to the next.

use std::fmt;
use std::sync::Mutex;

use thiserror::Error;

use super::options::Options;
use super::ordering::history::History;
use super::report::{Event, Report};
use super::search::{self, Listener, Shared};
use super::table::Table;
use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Game, Move, Position};
use crate::budget::{Budget, Crew, Memory};
use crate::checkmate::{Endgames, Solver};
use crate::logging::debug;
use crate::memory::{MIB, OutOfMemory};

/// The mate solver's table has one byte in so many.
const SOLVER_PART: usize = 4;
/// What a thread takes, nearly all of it for its [`History`].
const THREAD_BYTES: usize = 3 * MIB / 2;

/// Why a search could not start.
///
/// ```
/// use destrier::play::{Options, SearchError, Searcher};
/// use destrier::{Budget, Game};
///
/// let options = Options::new().with_root_moves([]);
/// let result = Searcher::new(1 << 20)?.search(&Game::default(), &options, &Budget::unlimited());
/// assert_eq!(result, Err(SearchError::NoRootMoves));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SearchError {
    /// This root move is not legal in the position.
    #[error("the root move {0} is not legal in the position")]
    IllegalRootMove(Move),
    /// The position has legal moves, but the list of root moves is empty.
    #[error("the list of root moves is empty")]
    NoRootMoves,
}

/// Searches for the best move. It owns a transposition table and move histories, so keep one for a whole game.
///
/// ```
/// use destrier::play::{Options, Searcher};
/// use destrier::{Budget, Game};
///
/// let mut searcher = Searcher::new(1 << 20)?;
/// let mut game = Game::default();
/// for _ in 0..4 {
///     let report = searcher.search(&game, &Options::new(), &Budget::unlimited().with_nodes(2000))?;
///     let Some(best) = report.best_move() else { break };
///     game.try_play(best)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Searcher {
    table: Table,
    solver: Option<Solver>,
    /// One for each thread of the last search.
    histories: Vec<Mutex<History>>,
    /// The memory of the histories.
    crew: Option<Crew>,
}

impl Searcher {
    /// A searcher with an empty table of about `table_bytes`, whose memory is taken up as it fills.
    ///
    /// # Errors
    /// If the system refuses that much memory.
    pub fn new(table_bytes: usize) -> Result<Self, OutOfMemory> {
        let solver_bytes = table_bytes / SOLVER_PART;
        let searcher = Self::without_solver(table_bytes - solver_bytes)?;
        Ok(Self { solver: Some(Solver::new(solver_bytes)?), ..searcher })
    }

    /// A searcher whose tables take what they need of `memory`.
    ///
    /// ```
    /// use destrier::play::{Options, Searcher};
    /// use destrier::{Budget, Game, Memory};
    ///
    /// let memory = Memory::new(16 << 20);
    /// let budget = Budget::unlimited().with_memory(&memory);
    /// Searcher::within(&memory)?.search(&Game::default(), &Options::new().with_depth(3), &budget)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the system has no room for tables of that limit.
    pub fn within(memory: &Memory) -> Result<Self, OutOfMemory> {
        let solver = Solver::with_table(memory.limit() / SOLVER_PART, memory, &Endgames::within(memory))?;
        Ok(Self::with_tables(Table::new(memory.table_bytes(), memory)?, Some(solver)))
    }

    /// The alpha-beta search alone.
    pub(crate) fn without_solver(table_bytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self::with_tables(Table::new(table_bytes, &Memory::new(table_bytes))?, None))
    }

    fn with_tables(table: Table, solver: Option<Solver>) -> Self {
        Self { table, solver, histories: Vec::new(), crew: None }
    }

    /// Shares `endgames` with other searchers and solvers, in place of its own.
    #[must_use]
    pub fn with_endgames(mut self, endgames: &Endgames) -> Self {
        self.solver = self.solver.map(|solver| solver.with_endgames(endgames));
        self
    }

    /// Searches the position of `game` until the depth of `options` is reached, or the budget ends.
    ///
    /// However early it ends, the report has a legal move if there is one. With neither a depth nor a limit, the search
    /// runs until it is stopped. On one thread and with no time limit, the same calls always give the same lines.
    ///
    /// # Errors
    /// If `options` has root moves that do not fit the position.
    pub fn search(&mut self, game: &Game, options: &Options, budget: &Budget) -> Result<Report, SearchError> {
        self.search_with(game, options, budget, |_| {})
    }

    /// As [`search`](Self::search), and calls `on_report` with each of the best lines at each depth.
    ///
    /// It is called at least once. The last report of rank 1 is also the one returned.
    ///
    /// ```
    /// use destrier::play::{Options, Searcher};
    /// use destrier::{Budget, Game};
    ///
    /// let options = Options::new().with_depth(2).with_multi_pv(2);
    /// let mut seen = Vec::new();
    /// Searcher::new(1 << 20)?.search_with(&Game::default(), &options, &Budget::unlimited(), |report| {
    ///     seen.push((report.depth(), report.rank()));
    /// })?;
    /// assert_eq!(seen, [(1, 1), (1, 2), (2, 1), (2, 2)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `options` has root moves that do not fit the position.
    pub fn search_with(
        &mut self,
        game: &Game,
        options: &Options,
        budget: &Budget,
        mut on_report: impl FnMut(&Report) + Send,
    ) -> Result<Report, SearchError> {
        self.search_with_events(game, options, budget, |event| {
            if let Event::Line(report) = event {
                on_report(report);
            }
        })
    }

    /// As [`search_with`](Self::search_with), with all that UCI's `info` lines tell: root moves and bounds too.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use destrier::play::{Event, Options, Searcher};
    /// use destrier::{Budget, Game};
    ///
    /// let options = Options::new().with_depth(3).with_details_after(Duration::ZERO);
    /// Searcher::new(1 << 20)?.search_with_events(&Game::default(), &options, &Budget::unlimited(), |event| {
    ///     match event {
    ///         Event::Line(report) => println!("depth {}: {:?}", report.depth(), report.score()),
    ///         Event::RootMove { mv, number, .. } => println!("move {number}: {mv}"),
    ///         _ => {}
    ///     }
    /// })?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `options` has root moves that do not fit the position.
    pub fn search_with_events(
        &mut self,
        game: &Game,
        options: &Options,
        budget: &Budget,
        mut on_event: impl FnMut(Event) + Send,
    ) -> Result<Report, SearchError> {
        if let Some(root_moves) = &options.root_moves {
            check_root_moves(game.position(), root_moves)?;
        }
        Ok(self.run(game, options, budget, &mut on_event))
    }

    /// The part of a search that is not generic, so that it is compiled once. Any root moves are legal.
    pub(super) fn run(&mut self, game: &Game, options: &Options, budget: &Budget, listener: Listener) -> Report {
        let report = with_cpu!(|cpu| self.run_on(cpu, game, options, budget, listener));
        debug!("search reached depth {} in {} nodes", report.depth, report.nodes);
        report
    }

    pub(super) fn run_on<C: Cpu + Sync>(
        &mut self,
        cpu: C,
        game: &Game,
        options: &Options,
        budget: &Budget,
        listener: Listener,
    ) -> Report {
        self.table.begin_search();
        // The last search's threads give their memory back first.
        self.crew = None;
        let crew = self.crew.insert(budget.crew(THREAD_BYTES));
        // More threads would make a weakened player stronger than its rating.
        let threads = if options.skill.is_some() { 1 } else { crew.threads };
        self.histories.resize_with(threads, || Mutex::new(History::new()));
        // A weakened player is meant to miss mates.
        let solver = self.solver.as_mut().filter(|_| options.skill.is_none());
        let shared = Shared::new(game, &self.table, budget, options);
        search::run(cpu, &shared, options, &self.histories, solver, listener)
    }

    /// Touches all of the table's pages now, so that no search pays for page faults while its clock runs.
    pub(crate) fn make_resident(&mut self) {
        let was_resident = self.table.is_resident();
        self.table.make_resident();
        if !was_resident && self.table.is_resident() {
            self.solver.iter().for_each(Solver::make_resident);
        }
    }

    /// The searcher emptied in place, if its table is resident. If not, making a new one is quicker.
    pub(crate) fn cleared(mut self) -> Option<Self> {
        if !self.table.is_resident() {
            return None;
        }
        let has_searched = !self.histories.is_empty();
        if has_searched {
            self.table.clear();
            self.histories.clear();
            self.solver.iter_mut().for_each(Solver::forget);
        }
        Some(self)
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}

fn check_root_moves(position: &Position, root_moves: &[Move]) -> Result<(), SearchError> {
    let legal = position.move_list();
    if let Some(&illegal) = root_moves.iter().find(|mv| !legal.contains(mv)) {
        Err(SearchError::IllegalRootMove(illegal))
    } else if root_moves.is_empty() && !legal.is_empty() {
        Err(SearchError::NoRootMoves)
    } else {
        Ok(())
    }
}
