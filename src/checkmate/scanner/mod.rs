//! Finding checks, mates, missed mates and dead positions among the positions of a game.

mod dead;
mod main_line;

use std::time::Duration;

pub use dead::DEFAULT_WINNABLE_NODES;
use dead::DeadPositionFinder;
use main_line::LineFinder;

use super::help::Arbiter;
use super::problem::{Problem, Solution, Stipulation, StipulationError};
use super::solver::Solver;
use super::status::{Pattern, Verdict};
use crate::board::{Color, Game, Move, Ply, Portable, Position};
use crate::budget::{Budget, Limits, Stopped};
use crate::logging::debug;
use crate::memory::OutOfMemory;

/// How a game is said to have ended.
///
/// ```
/// use destrier::{Color, records::Reader, scan::GameResult};
///
/// let record = Reader::new("1. f3 e5 2. g4 Qh4# 0-1".as_bytes()).next().unwrap()?;
/// assert_eq!(record.result(), Some(GameResult::Win(Color::Black)));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum GameResult {
    /// This side won.
    Win(Color),
    /// Neither side won.
    Draw,
}

/// The positions that a [`Scanner`] looks for. That has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Query {
    /// A check that is not mate.
    Check,
    /// A checkmate.
    Checkmate,
    /// A stalemate.
    Stalemate,
    /// A checkmate of this pattern.
    Pattern(Pattern),
    /// A forced mate by the side to move.
    Mate(MateQuery),
    /// A checkmate or a stalemate that the game's result contradicts, or the last position of a game that was won by a
    /// side that could not mate from there. Fivefold repetition and the 75-move rule end a game as a draw, whatever was
    /// played later; if it is said to be won, that position is the hit.
    WrongResult,
    /// The first position of a game from which neither side can mate. A stalemate is dead, and a checkmate is not.
    ///
    /// It searches the last position, and earlier ones only if that is dead. If the one before a hit is
    /// [unknown](Findings::unknown), the game may have been dead sooner.
    Dead,
}

/// The forced mates to look for, by the rules of composition: no fifty-move rule and no repetition.
///
/// ```
/// let puzzles = destrier::scan::MateQuery::new(3)?.with_unique(true);
/// # Ok::<(), destrier::mate::StipulationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MateQuery {
    pub(crate) stipulation: Stipulation,
    unique: bool,
    missed: bool,
    pub(crate) solution: bool,
    sound: bool,
}

impl MateQuery {
    /// Every mate in `moves` or fewer.
    ///
    /// # Errors
    /// If `moves` is out of range.
    pub fn new(moves: u32) -> Result<Self, StipulationError> {
        Ok(Self { stipulation: Stipulation::mate(moves)?, unique: false, missed: false, solution: false, sound: false })
    }

    /// Every mate in `moves` or fewer that has a [sound](crate::mate::PuzzleVerdict::Sound) solution. A position that
    /// the game reached along the solution of a hit is no new hit. [`Sheet`](crate::scan::Sheet) has an example.
    ///
    /// # Errors
    /// If `moves` is out of range.
    pub fn puzzles(moves: u32) -> Result<Self, StipulationError> {
        Ok(Self { solution: true, sound: true, ..Self::new(moves)? })
    }

    /// Gives each hit a [`solution`](Hit::solution), as a puzzle has anyway.
    #[must_use]
    pub fn with_solution(self) -> Self {
        Self { solution: true, ..self }
    }

    /// Whether a mate must have just one key.
    #[must_use]
    pub fn with_unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Whether the game must go on with a move that is no key.
    #[must_use]
    pub fn with_missed(self, missed: bool) -> Self {
        Self { missed, ..self }
    }
}

/// A position that a [`Scanner`] has found. That has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// The moves, of either side, that were played before it.
    pub ply: usize,
    /// The position.
    pub position: Position,
    /// The move that was played from it. `None` at the end of the game, and for a null move.
    pub played: Option<Move>,
    /// For a [`MateQuery`], the fewest moves that force mate.
    pub shortest: Option<u32>,
    /// For a [`MateQuery`], the first moves that mate within its length. For a puzzle, those that mate soonest.
    pub keys: Vec<Move>,
    /// If a [`MateQuery`] asks for it, a shortest mate against the longest defences.
    pub solution: Vec<Move>,
}

impl Hit {
    fn new(ply: usize, Ply { position, mv }: Ply) -> Self {
        Self { ply, position, played: mv, shortest: None, keys: Vec::new(), solution: Vec::new() }
    }

    /// Whether a game of these `moves` has followed the solution up to `ply`, where the same side moves again.
    fn leads_to(&self, ply: usize, moves: &[Move]) -> bool {
        (ply - self.ply).is_multiple_of(2) && self.solution.starts_with(&moves[self.ply..ply])
    }
}

/// What a [`Scanner`] has found in one game. That has an example.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Findings {
    /// The game's positions: its start, and one for each move.
    pub positions: usize,
    /// The hits, in the order of the game.
    pub hits: Vec<Hit>,
    /// The plies of the positions whose search ended early. They may or may not be hits.
    pub unknown: Vec<usize>,
}

/// Looks at every position of a game. Keep one for many games, and one for each thread.
///
/// ```
/// use destrier::scan::{MateQuery, Query, Scanner};
///
/// let mut scanner = Scanner::new(Query::Mate(MateQuery::new(1)?.with_missed(true)));
/// for record in destrier::records::Reader::new("1. f3 e5 2. g4 d5 *".as_bytes()) {
///     let record = record?;
///     let findings = scanner.scan(&record.game()?, record.result(), &destrier::Budget::unlimited())?;
///     assert_eq!((findings.hits[0].ply, findings.hits[0].keys[0].to_string()), (3, "d8h4".into()));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Scanner {
    query: Query,
    solver: Option<Solver>,
    arbiter: Arbiter,
    /// For each position.
    limits: Limits,
}

impl Scanner {
    /// A scanner for `query`. Its solver or its arbiter takes the memory of the [`Budget`]. [`Query::Dead`] and
    /// [`Query::WrongResult`] get 5,000,000 nodes for each side in a position, unless a limit for each position is set.
    pub fn new(query: Query) -> Self {
        Self { query, solver: None, arbiter: Arbiter::default(), limits: Limits::default() }
    }

    /// Seeks forced mates with `solver`.
    #[must_use]
    pub fn with_solver(self, solver: Solver) -> Self {
        Self { solver: Some(solver), ..self }
    }

    /// Asks `arbiter` whether a side can still mate.
    #[must_use]
    pub fn with_arbiter(self, arbiter: Arbiter) -> Self {
        Self { arbiter, ..self }
    }

    /// Gives up on a position after this many nodes.
    #[must_use]
    pub fn with_nodes_per_position(mut self, nodes: u64) -> Self {
        self.limits.nodes = Some(nodes);
        self
    }

    /// Gives up on a position after this long.
    #[must_use]
    pub fn with_time_per_position(mut self, time: Duration) -> Self {
        self.limits.time = Some(time);
        self
    }

    /// Scans `game`, on one thread. Only [`Query::WrongResult`] looks at `result`. If `budget` ends, the positions
    /// that still need a search are [unknown](Findings::unknown).
    ///
    /// # Errors
    /// If it needs a solver, and the memory cannot be had.
    pub fn scan(&mut self, game: &Game, result: Option<GameResult>, budget: &Budget) -> Result<Findings, OutOfMemory> {
        let mut findings = Findings { positions: game.plies().len() + 1, ..Findings::default() };
        let end = game.position();
        // No move follows a mate or a stalemate, so only the last position can be one.
        let ends_in_hit = match self.query {
            Query::Check => {
                let checks = plies(game).enumerate().filter(|(_, ply)| ply.position.is_check());
                let escapable = checks.filter(|(_, ply)| ply.mv.is_some() || !ply.position.is_checkmate(Portable));
                findings.hits.extend(escapable.map(|(number, ply)| Hit::new(number, ply)));
                false
            }
            Query::Mate(query) => {
                self.find_mates(game, query, budget, &mut findings)?;
                false
            }
            Query::Checkmate => end.is_checkmate(Portable),
            Query::Stalemate => game.status().verdict() == Verdict::Stalemate,
            Query::Pattern(pattern) => end.mate_patterns().any(|found| found == pattern),
            Query::WrongResult if let Some(end) = game.automatic_draw() => {
                let drawn = plies(game).nth(end).filter(|_| matches!(result, Some(GameResult::Win(_))));
                findings.hits.extend(drawn.map(|ply| Hit::new(end, ply)));
                false
            }
            Query::WrongResult => {
                let is_wrong = result.map_or(Some(false), |result| self.contradicts(game, result, budget));
                findings.unknown.extend(is_wrong.is_none().then_some(game.plies().len()));
                is_wrong == Some(true)
            }
            Query::Dead => {
                self.judge(budget).find_first_dead(game, &mut findings);
                false
            }
        };
        if ends_in_hit {
            findings.hits.push(Hit::new(game.plies().len(), Ply { position: *end, mv: None }));
        }
        Ok(findings)
    }

    fn judge<'a>(&'a mut self, budget: &'a Budget) -> DeadPositionFinder<'a> {
        DeadPositionFinder { arbiter: &mut self.arbiter, limits: self.limits.or_nodes(DEFAULT_WINNABLE_NODES), budget }
    }

    /// Whether the last position of `game` rules out `result`. `None` if that is unknown.
    fn contradicts(&mut self, game: &Game, result: GameResult, budget: &Budget) -> Option<bool> {
        match (result_on_board(game), result) {
            (Some(shown), _) => Some(shown != result),
            (None, GameResult::Draw) => Some(false),
            (None, GameResult::Win(winner)) => self.judge(budget).can_mate(game.position(), winner).map(|can| !can),
        }
    }

    fn find_mates(
        &mut self,
        game: &Game,
        query: MateQuery,
        budget: &Budget,
        findings: &mut Findings,
    ) -> Result<(), OutOfMemory> {
        let solver = match &mut self.solver {
            Some(solver) => solver,
            none => none.insert(Solver::within(budget.memory())?),
        };
        solver.start_series(query.stipulation);
        let moves: Vec<_> = game.plies().map(|ply| ply.mv.unwrap_or(Move::NONE)).collect();
        for (number, ply) in plies(game).enumerate().filter(|(_, ply)| !query.missed || ply.mv.is_some()) {
            if query.sound && findings.hits.last().is_some_and(|hit| hit.leads_to(number, &moves)) {
                continue;
            }
            let part = budget.part(budget.within_what_is_left(self.limits));
            let mut solve = |position: &Position, moves| {
                budget.check()?;
                let problem = Problem::new(*position, Stipulation { moves, ..query.stipulation });
                let solved = solver.solve_in_series(&problem, &part);
                let solved = solved.inspect_err(|error| debug!("ply {number} is unknown: {error}"));
                solved.ok().filter(Solution::is_complete).ok_or(Stopped)
            };
            match query.hit(Hit::new(number, ply), &moves[number..], &mut solve) {
                Ok(hit) => findings.hits.extend(hit),
                Err(Stopped) => findings.unknown.push(number),
            }
            budget.spend(part.nodes());
        }
        Ok(())
    }
}

impl MateQuery {
    /// `candidate` with its mate, if that is one to look for. The game went on with the moves `played`.
    fn hit(self, candidate: Hit, played: &[Move], solve: main_line::Solve) -> Result<Option<Hit>, Stopped> {
        let position = &candidate.position;
        let found = solve(position, self.stipulation.moves())?;
        let mut keys = found.keys().to_vec();
        let has_keys = if self.unique { keys.len() == 1 } else { !keys.is_empty() };
        let is_missed = candidate.played.is_some_and(|played| !keys.contains(&played));
        let Some(shortest) = found.shortest().filter(|_| has_keys && (is_missed || !self.missed)) else {
            return Ok(None);
        };
        let mut solution = Vec::new();
        if self.solution {
            let quickest = solve(position, shortest)?.keys().to_vec();
            let mut finder = LineFinder { solve, must_be_sound: self.sound };
            let Some(line) = finder.find(position, shortest, &quickest, played)? else { return Ok(None) };
            solution = line;
            if self.sound {
                keys = quickest;
            }
        }
        Ok(Some(Hit { shortest: Some(shortest), keys, solution, ..candidate }))
    }
}

/// Every position of `game`, the last one too.
fn plies(game: &Game) -> impl Iterator<Item = Ply> {
    game.plies().chain([Ply { position: *game.position(), mv: None }])
}

/// The result that a mate or a stalemate has settled.
fn result_on_board(game: &Game) -> Option<GameResult> {
    match game.status().verdict() {
        Verdict::Checkmate => Some(GameResult::Win(!game.position().side())),
        Verdict::Stalemate => Some(GameResult::Draw),
        Verdict::Normal | Verdict::Check => None,
    }
}

#[test]
fn a_table_that_is_kept_through_a_game_changes_no_answer() {
    let mut random = fastrand::Rng::with_seed(15);
    let mut fresh = Solver::new(1 << 20).unwrap();
    let query = MateQuery::new(3).unwrap();
    let mut scanner = Scanner::new(Query::Mate(query));
    let mut hits = 0;
    for start in crate::board::testing::scattered(15, 40, 7) {
        let mut game = Game::new(start);
        while game.plies().len() < 8
            && let Some(mv) = random.choice(game.position().move_list())
        {
            game.try_play(mv).unwrap();
        }
        let solved = plies(&game).enumerate().filter_map(|(number, ply)| {
            let solution = fresh.solve(&Problem::new(ply.position, query.stipulation), &Budget::unlimited()).unwrap();
            Some(Hit { shortest: Some(solution.shortest()?), keys: solution.keys().to_vec(), ..Hit::new(number, ply) })
        });
        let wanted: Vec<_> = solved.collect();
        assert_eq!(scanner.scan(&game, None, &Budget::unlimited()).unwrap().hits, wanted, "{start}");
        hits += wanted.len();
    }
    assert!(hits >= 10, "only {hits} hits");
}
