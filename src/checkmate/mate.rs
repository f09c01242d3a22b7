//! `go mate`: a forced mate for either side, by the rules of a game.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::rules::{MAX_MOVES, Rules};
use super::solver::{Outcome, Question, Solver};
use super::table::Table;
use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Game, Move};
use crate::budget::{Budget, Stopped, run_on_threads};

/// The search for being mated gets one node for this many of the search for a mate.
const MATED_SHARE: u64 = 8;
/// With no mate to be had, this many more nodes go to showing that the side to move is mated, which says more.
const MATED_NODES: u64 = 3_000_000;

/// What was proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mate {
    /// A line that runs to the mate: of odd length if the side to move mates, even if it is mated.
    Line(Vec<Move>),
    None,
}

/// Proves a mate within `moves` that starts with one of `root_moves`, or that they all allow one, or that none of
/// them mates. There must be a root move.
pub fn prove(
    game: &Game,
    root_moves: &[Move],
    moves: u32,
    table: &mut Table,
    threads: usize,
    budget: &Budget,
) -> Result<Mate, Stopped> {
    // A search would have to try every length up to `moves` to see this.
    if game.position().insufficient_material() {
        return Ok(Mate::None);
    }
    table.start_problem();
    let side = game.position().side();
    let rules = [side, !side].map(|attacker| Rules::of_game(game, attacker));
    let question =
        || Question { only: Some(root_moves), ..Question::new(*game.position(), moves.min(MAX_MOVES) as u8) };
    let (table, answered) = (&*table, AtomicBool::new(false));
    let results = run_on_threads(threads, |thread| {
        with_cpu!(|cpu| {
            let solvers = rules.each_ref().map(|rules| Solver::new(cpu, rules, table, budget, thread));
            search(solvers, [question(), question()], &answered)
        })
    });
    results.into_iter().find(Result::is_ok).unwrap_or(Err(Stopped))
}

/// The finder's nodes for each of the prover's. A mate that the finder has not found early may well not be there.
pub(super) fn finder_share(turn: u64, thread: usize) -> f32 {
    if thread % 2 == 1 { 1.0 } else { (4e6 / turn as f32).clamp(1.0, 12.0) }
}

fn search<'a, C: Cpu>(
    [mut ours, mut theirs]: [Solver<'a, C>; 2],
    [mut mating, mut mated]: [Question; 2],
    answered: &'a AtomicBool,
) -> Result<Mate, Stopped> {
    (ours.answered, theirs.answered) = (Some(answered), Some(answered));
    let (position, root_moves) = (mating.position, mating.only.unwrap_or_default());
    let (mut no_mate, mut not_mated) = (false, false);
    // Only the first thread to an answer goes on to read its line.
    let claim = |solver: &mut Solver<C>| {
        solver.answered = None;
        if answered.swap(true, Relaxed) { Err(Stopped) } else { Ok(()) }
    };
    let forwards = |line: Vec<Move>| Mate::Line(line.into_iter().rev().collect());

    for turn in Solver::<C>::turns() {
        if !no_mate {
            match ours.take_turns(&mut mating, turn, finder_share(turn, ours.thread))? {
                Some(Outcome::Won(needed, key)) => {
                    claim(&mut ours)?;
                    return ours.line_after(&position, key, needed).map(forwards);
                }
                outcome => no_mate = outcome.is_some(),
            }
            ours.report(&mating);
        }
        if !not_mated {
            match theirs.take_turns(&mut mated, if no_mate { turn } else { turn / MATED_SHARE }, 4.0) {
                Ok(Some(Outcome::Won(needed, _))) => {
                    claim(&mut theirs)?;
                    return theirs.longest_defence(&position, root_moves, needed).map(forwards);
                }
                Ok(outcome) => not_mated = outcome.is_some(),
                Err(Stopped) if no_mate => break,
                Err(Stopped) => return Err(Stopped),
            }
        }
        if no_mate && (not_mated || theirs.nodes > MATED_NODES) {
            break;
        }
    }
    claim(&mut ours).map(|()| Mate::None)
}
