//! `solve` for the forced aims: every key, and the shortest length.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::mate::finder_share;
use super::rules::{Aim, MAX_MOVES, Rules};
use super::solver::{Outcome, Question, Solver};
use super::table::Table;
use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Move, Position};
use crate::budget::{Budget, Stopped, run_on_threads};

/// Most first moves fail, which the prover shows best; the finder's small share is for the keys.
const FINDER_SHARE: f32 = 0.15;
const GLANCE_NODES: u64 = 20_000;

/// What was proved of a problem.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Solution {
    /// `false` if the job was stopped, in which case there may be more keys.
    pub complete: bool,
    pub keys: Vec<Move>,
    pub shortest: Option<u32>,
}

/// Finds the first moves that force `aim` within `moves`; with `first`, one of them.
pub fn solve(
    position: &Position,
    aim: Aim,
    moves: u32,
    first: bool,
    table: &mut Table,
    threads: usize,
    budget: &Budget,
) -> Solution {
    if aim != Aim::Stalemate && position.insufficient_material() {
        return Solution { complete: true, ..Solution::default() };
    }
    table.start_problem();
    let (rules, moves) = (Rules::composed(aim, position.side()), moves.min(MAX_MOVES) as u8);
    let problem = Problem { position, rules: &rules, table, threads, budget };
    let mut solution = Solution::default();
    let outcome = if first { problem.first_key(moves, &mut solution) } else { problem.all_keys(moves, &mut solution) };
    Solution { complete: outcome.is_ok(), ..solution }
}

/// A winning move in a position of the proof that [`solve`] has just made, and a bound on the moves that it needs.
pub fn answer(
    position: &Position,
    aim: Aim,
    moves: u32,
    table: &Table,
    budget: &Budget,
) -> Result<Option<(Move, u32)>, Stopped> {
    let (rules, moves) = (Rules::composed(aim, position.side()), moves.min(MAX_MOVES) as u8);
    Ok(match with_cpu!(|cpu| Solver::new(cpu, &rules, table, budget, 0).recall(position, moves))? {
        Outcome::Won(needed @ 1.., mv) => Some((mv, needed.into())),
        _ => None,
    })
}

#[derive(Clone, Copy)]
struct Problem<'a> {
    position: &'a Position,
    rules: &'a Rules,
    table: &'a Table,
    threads: usize,
    budget: &'a Budget<'a>,
}

/// The work on one first move.
struct Trial {
    mv: Move,
    outcome: OnceLock<Outcome>,
    answered: AtomicBool,
}

impl<'a> Problem<'a> {
    /// It runs on one thread, so that the key does not depend on a race.
    fn first_key(self, moves: u8, solution: &mut Solution) -> Result<(), Stopped> {
        let list = self.position.move_list();
        let mut question = Question { only: Some(&list), ..Question::new(*self.position, moves) };
        let outcome = with_cpu!(|cpu| {
            let mut solver = Solver::new(cpu, self.rules, self.table, self.budget, 0);
            Self::decide_eagerly(&mut solver, &mut question)
        });
        if let Outcome::Won(_, key) = outcome? {
            solution.keys.push(key);
        }
        Ok(())
    }

    fn decide_eagerly<C: Cpu>(solver: &mut Solver<C>, question: &mut Question) -> Result<Outcome, Stopped> {
        let mut turn = |nodes| {
            solver.report(question);
            solver.take_turns(question, nodes, finder_share(nodes, 0)).transpose()
        };
        Solver::<C>::turns().find_map(&mut turn).unwrap_or(Err(Stopped))
    }

    fn all_keys(self, moves: u8, solution: &mut Solution) -> Result<(), Stopped> {
        let (mut keys, mut complete) = self.winners(&self.position.move_list(), moves);
        solution.keys = keys.iter().map(|key| key.0).collect();
        // Lower the bound until no key meets it. The prover's own lengths are exact, and then this is a look-up.
        while complete && let Some(bound) = keys.iter().map(|key| key.1).min() {
            solution.shortest = Some(bound.into());
            (keys, complete) = self.winners(&keys.iter().map(|key| key.0).collect::<Vec<_>>(), bound - 1);
        }
        solution.shortest = solution.shortest.filter(|_| complete);
        if complete { Ok(()) } else { Err(Stopped) }
    }

    /// Those of `list` that win within `moves`, each with a bound on its length; and whether all were decided.
    fn winners(self, list: &[Move], moves: u8) -> (Vec<(Move, u8)>, bool) {
        let Some(left) = moves.checked_sub(1) else { return (Vec::new(), true) };
        let trial = |&mv| Trial { mv, outcome: OnceLock::new(), answered: AtomicBool::new(false) };
        let (trials, next) = (list.iter().map(trial).collect::<Vec<_>>(), AtomicUsize::new(0));
        run_on_threads(if moves > 2 { self.threads } else { 1 }, |thread| {
            with_cpu!(|cpu| self.work_through(cpu, thread, &trials, &next, left));
        });
        let winner = |trial: &Trial| match trial.outcome.get()? {
            Outcome::Won(needed, _) => Some((trial.mv, needed + 1)),
            Outcome::Safe => None,
        };
        (trials.iter().filter_map(winner).collect(), trials.iter().all(|trial| trial.outcome.get().is_some()))
    }

    /// Takes first moves that nobody has: for a glance at each, so that a hard one does not hide the easy keys from a
    /// job that is stopped, and then to the end. When there are none, it joins the threads that are still at theirs.
    fn work_through<C: Cpu>(self, cpu: C, thread: usize, trials: &'a [Trial], next: &AtomicUsize, left: u8) {
        let mut solver = Solver::new(cpu, self.rules, self.table, self.budget, thread);
        let count = trials.len();
        let fresh = std::iter::from_fn(|| Some(next.fetch_add(1, Relaxed)).filter(|&index| index < 2 * count));
        for index in fresh.chain(count..2 * count) {
            let trial = &trials[index % count];
            if trial.outcome.get().is_some() {
                continue;
            }
            solver.answered = Some(&trial.answered);
            let mut question = Question::new(self.position.play(cpu, trial.mv), left);
            let result = match index < count {
                true => solver.take_turns(&mut question, GLANCE_NODES, FINDER_SHARE),
                false => solver.decide(&mut question, FINDER_SHARE).map(Some),
            };
            match result {
                Ok(None) => {}
                Ok(Some(outcome)) => {
                    let _ = trial.outcome.set(outcome);
                    trial.answered.store(true, Relaxed);
                }
                Err(Stopped) if trial.answered.load(Relaxed) => {}
                Err(Stopped) => return,
            }
        }
    }
}
