//! A forced mate for either side, by the rules of a game.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Game, Move, Portable};
use crate::budget::{Budget, Stopped, run_on_threads};
use crate::checkmate::error::{SolveError, Unfinished};
use crate::checkmate::forced::mate_turns::MateTurns;
use crate::checkmate::forced::node::{Outcome, Question};
use crate::checkmate::forced::rules::{MAX_MOVES, Rules};
use crate::checkmate::forced::searcher::{SEARCHER_BYTES, Searcher, turns};
use crate::checkmate::forced::table::Table;

/// The search for being mated gets one node for this many of the search for a mate.
const MATED_SHARE: u64 = 8;
/// Df-pn's nodes for each of the exhaustive search's, in the search for being mated.
const MATED_DFPN_SHARE: f32 = 4.0;
/// Once there is no mate, the search for being mated goes on until it has spent this many nodes.
const MATED_NODES: u64 = 3_000_000;

/// A request for a mate in a game. A line fails if it reaches the fifty-move rule or a threefold repetition.
///
/// ```
/// use destrier::mate::{MateSearch, MateVerdict, Solver};
///
/// let game = destrier::Game::new("kbK5/pp6/1P6/8/8/8/8/R7 w".parse()?);
/// let answer = Solver::new(1 << 20)?.prove(&MateSearch::new(&game, 2), &destrier::Budget::unlimited())?;
/// assert_eq!(answer.verdict(), MateVerdict::Mate);
/// assert_eq!(answer.line().len(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct MateSearch<'a> {
    game: &'a Game,
    moves: u32,
    root_moves: Option<Vec<Move>>,
}

impl<'a> MateSearch<'a> {
    /// Asks for a mate within `moves`, from 1 to 150.
    pub fn new(game: &'a Game, moves: u32) -> Self {
        Self { game, moves, root_moves: None }
    }

    pub(crate) fn game(&self) -> &Game {
        self.game
    }

    /// The same request for a mate in fewer `moves`, if both are in range.
    pub(crate) fn shortened(&self, moves: u32) -> Option<Self> {
        (self.moves <= MAX_MOVES && (1..self.moves).contains(&moves)).then(|| Self { moves, ..self.clone() })
    }

    /// Allows only these first moves; the verdict is then about them alone. An empty list is an error, unless
    /// the position has no legal move.
    #[must_use]
    pub fn with_root_moves(mut self, moves: impl IntoIterator<Item = Move>) -> Self {
        self.root_moves = Some(moves.into_iter().collect());
        self
    }
}

/// What a [`MateSearch`] proved of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MateVerdict {
    /// It mates.
    Mate,
    /// It is mated.
    Mated,
    /// It has no mate in time. It may still be mated, since that search gets a limited effort.
    NoMate,
    /// Nothing: the budget ended first.
    Unknown,
}

/// The answer to a [`MateSearch`], which has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MateAnswer {
    verdict: MateVerdict,
    line: Vec<Move>,
}

impl MateAnswer {
    fn without_line(verdict: MateVerdict) -> Self {
        Self { verdict, line: Vec::new() }
    }

    fn from_backward_line(verdict: MateVerdict, mut line: Vec<Move>) -> Self {
        line.reverse();
        Self { verdict, line }
    }

    /// What was proved.
    pub fn verdict(&self) -> MateVerdict {
        self.verdict
    }

    /// The moves of both sides up to the mate, if there is one. No defence lasts longer.
    pub fn line(&self) -> &[Move] {
        &self.line
    }
}

/// Proves a mate that starts with a root move, or that they all allow one, or that none of them mates.
pub fn prove(search: &MateSearch, table: &Table, budget: &Budget) -> Result<MateAnswer, SolveError> {
    let position = search.game.position();
    let legal = position.move_list();
    if !(1..=MAX_MOVES).contains(&search.moves) {
        return Err(SolveError::LengthOutOfRange { limit: MAX_MOVES });
    }
    let allowed = search.root_moves.as_deref().unwrap_or(&legal);
    if allowed.is_empty() && !legal.is_empty() {
        return Err(SolveError::NoRootMoves);
    }
    if let Some(&mv) = allowed.iter().find(|mv| !legal.contains(mv)) {
        return Err(SolveError::IllegalRootMove(mv));
    }
    if position.is_checkmate(Portable) {
        return Ok(MateAnswer::without_line(MateVerdict::Mated));
    }
    // A search would have to try every length to see that the material is too little.
    if legal.is_empty() || position.insufficient_material() {
        return Ok(MateAnswer::without_line(MateVerdict::NoMate));
    }

    let mut root_moves = Vec::new();
    for &mv in allowed {
        if !root_moves.contains(&mv) {
            root_moves.push(mv);
        }
    }
    let rules = [position.side(), !position.side()].map(|attacker| Rules::of_game(search.game, attacker));
    let question = || Question { only: Some(&root_moves), ..Question::new(*position, search.moves as u8) };
    let answered = AtomicBool::new(false);
    let crew = budget.crew(2 * SEARCHER_BYTES);
    let results = run_on_threads(crew.threads, |thread| {
        with_cpu!(|cpu| {
            let mut searchers = rules.each_ref().map(|rules| Searcher::new(cpu, rules, table, budget, thread));
            searchers.iter_mut().for_each(|searcher| searcher.threads = crew.threads);
            let result = search_both_sides(&mut searchers, [question(), question()], &answered);
            searchers[0].log_effort(format_args!("mate in {}", search.moves));
            searchers[1].log_effort(format_args!("mated in {}", search.moves));
            result
        })
    });
    let finished = results.into_iter().find_map(|result| match result {
        Ok(answer) => Some(Ok(answer)),
        Err(Unfinished::Failed(error)) => Some(Err(error)),
        Err(Unfinished::Stopped) => None,
    });
    finished.unwrap_or(Ok(MateAnswer::without_line(MateVerdict::Unknown)))
}

/// One thread's turns at a mate by the side to move, and at a mate of it.
fn search_both_sides<'a, C: Cpu>(
    [ours, theirs]: &mut [Searcher<'a, C>; 2],
    [mut mating, mut mated]: [Question; 2],
    answered: &'a AtomicBool,
) -> Result<MateAnswer, Unfinished> {
    ours.answered = Some(answered);
    theirs.answered = Some(answered);
    let position = mating.position;
    let root_moves = mating.only.unwrap_or_default();
    let mut mate_turns = MateTurns::for_one_length();
    let mut no_mate = false;
    let mut not_mated = false;
    // Only the first thread to an answer goes on to read its line.
    let claim = |searcher: &mut Searcher<C>| {
        searcher.answered = None;
        if answered.swap(true, Relaxed) { Err(Stopped) } else { Ok(()) }
    };

    for turn in turns() {
        if !no_mate {
            match mate_turns.take(ours, &mut mating, turn)? {
                Some(Outcome::Proved(needed, key)) => {
                    claim(ours)?;
                    let line = ours.line_after(&position, key, needed)?;
                    return Ok(MateAnswer::from_backward_line(MateVerdict::Mate, line));
                }
                outcome => no_mate = outcome.is_some(),
            }
            ours.report(&mating);
        }
        if !not_mated {
            match theirs.take_turns(&mut mated, if no_mate { turn } else { turn / MATED_SHARE }, MATED_DFPN_SHARE) {
                Ok(Some(Outcome::Proved(needed, _))) => {
                    claim(theirs)?;
                    let line = theirs.longest_defence(&position, root_moves, needed)?;
                    return Ok(MateAnswer::from_backward_line(MateVerdict::Mated, line));
                }
                Ok(outcome) => not_mated = outcome.is_some(),
                Err(Stopped) if no_mate => break,
                Err(Stopped) => return Err(Unfinished::Stopped),
            }
        }
        if no_mate && (not_mated || theirs.nodes > MATED_NODES && !theirs.awaits_ending()) {
            break;
        }
    }
    claim(ours)?;
    Ok(MateAnswer::without_line(MateVerdict::NoMate))
}
