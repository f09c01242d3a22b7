//! The keys of a problem in forced play, and its shortest length.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::node::{Outcome, Question};
use super::rules::{Aim, Rules};
use super::searcher::{Searcher, falling_dfpn_share, turns};
use super::table::Table;
use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Move, Position};
use crate::budget::{Budget, Stopped, share_work};
use crate::checkmate::keys::Keys;

/// Most root moves fail, which the exhaustive search shows best; df-pn's small share is for the keys.
const DFPN_SHARE: f32 = 0.15;
/// The length of a root move's turn in [`Pass::Quick`].
const QUICK_NODES: u64 = 20_000;

/// Finds the first moves that force `aim` within `moves`; with `first`, one of them.
pub fn solve(position: &Position, aim: Aim, moves: u8, first: bool, table: &Table, budget: &Budget) -> Keys {
    if aim != Aim::Stalemate && position.insufficient_material() {
        return Keys { complete: true, ..Keys::default() };
    }
    let rules = Rules::composed(aim, position.side());
    let root = Root { position, rules: &rules, table, budget };
    let keys = if first { root.first_key(moves) } else { root.all_keys(moves) };
    Keys { solutions: keys.moves.len() as u128, ..keys }
}

/// A winning move in a position of the proof that [`solve`] has just made, and a bound on the moves that it needs.
pub fn winning_move(
    position: &Position,
    rules: &Rules,
    moves: u8,
    table: &Table,
    budget: &Budget,
) -> Result<Option<(Move, u32)>, Stopped> {
    Ok(match with_cpu!(|cpu| Searcher::new(cpu, rules, table, budget, 0).recall(position, moves))? {
        Outcome::Proved(needed @ 1.., mv) => Some((mv, needed.into())),
        _ => None,
    })
}

/// The position to solve, and what all threads share.
#[derive(Clone, Copy)]
struct Root<'a> {
    position: &'a Position,
    rules: &'a Rules,
    table: &'a Table,
    budget: &'a Budget<'a>,
}

/// The work on one first move.
struct RootMove {
    mv: Move,
    outcome: OnceLock<Outcome>,
    answered: AtomicBool,
}

/// How long a root move is searched.
#[derive(Clone, Copy)]
enum Pass {
    /// For one short turn, so that a hard move does not hide the easy keys from a job that is stopped.
    Quick,
    /// Until it is decided.
    Full,
}

/// The root moves that win in time.
struct Winners {
    moves: Vec<Move>,
    /// The least of the bounds on their lengths.
    bound: Option<u8>,
    /// Whether every root move was decided.
    complete: bool,
}

impl<'a> Root<'a> {
    /// It runs on one thread, so that the key does not depend on a race.
    fn first_key(self, moves: u8) -> Keys {
        let list = self.position.move_list();
        let mut question = Question { only: Some(&list), ..Question::new(*self.position, moves) };
        let outcome = with_cpu!(|cpu| {
            let mut searcher = Searcher::new(cpu, self.rules, self.table, self.budget, 0);
            let outcome = turns().find_map(|nodes| {
                searcher.report(&question);
                searcher.take_turns(&mut question, nodes, falling_dfpn_share(nodes, 0)).transpose()
            });
            searcher.log_effort(format_args!("one key in {moves}"));
            outcome
        });
        match outcome {
            Some(Ok(Outcome::Proved(_, key))) => Keys { complete: true, moves: vec![key], ..Keys::default() },
            Some(Ok(Outcome::Disproved)) => Keys { complete: true, ..Keys::default() },
            Some(Err(Stopped)) | None => Keys::default(),
        }
    }

    fn all_keys(self, moves: u8) -> Keys {
        let mut winners = self.winners(&self.position.move_list(), moves);
        let keys = winners.moves.clone();
        let mut shortest = None;
        // Lower the bound until no key meets it. The exhaustive search's lengths are exact, and then this is a look-up.
        while winners.complete
            && let Some(bound) = winners.bound
        {
            shortest = Some(bound.into());
            winners = self.winners(&winners.moves, bound - 1);
        }
        let complete = winners.complete;
        Keys { complete, moves: keys, shortest: shortest.filter(|_| complete), ..Keys::default() }
    }

    /// Those of `list` that win within `moves`.
    fn winners(self, list: &[Move], moves: u8) -> Winners {
        let mut winners = Winners { moves: Vec::new(), bound: None, complete: true };
        let Some(left) = moves.checked_sub(1) else { return winners };
        let undecided = |&mv| RootMove { mv, outcome: OnceLock::new(), answered: AtomicBool::new(false) };
        let root_moves: Vec<_> = list.iter().map(undecided).collect();
        let tasks = |pass| root_moves.iter().map(move |root_move| (pass, root_move));
        let threads = if moves > 2 { self.budget.threads() } else { 1 };
        share_work(threads, tasks(Pass::Quick).chain(tasks(Pass::Full)), |thread, unclaimed| {
            // When no task is left, a thread joins those that are still at theirs.
            with_cpu!(|cpu| self.work_through(cpu, thread, &mut unclaimed.chain(tasks(Pass::Full)), left));
        });
        for root_move in &root_moves {
            match root_move.outcome.get() {
                Some(&Outcome::Proved(needed, _)) => {
                    winners.moves.push(root_move.mv);
                    winners.bound = Some(winners.bound.unwrap_or(u8::MAX).min(needed + 1));
                }
                Some(Outcome::Disproved) => {}
                None => winners.complete = false,
            }
        }
        winners
    }

    /// Searches each of `tasks` that is still undecided, with `left` moves after the root move.
    fn work_through<C: Cpu>(
        self,
        cpu: C,
        thread: usize,
        tasks: &mut dyn Iterator<Item = (Pass, &'a RootMove)>,
        left: u8,
    ) {
        let mut searcher = Searcher::new(cpu, self.rules, self.table, self.budget, thread);
        for (pass, root_move) in tasks.filter(|(_, root_move)| root_move.outcome.get().is_none()) {
            searcher.answered = Some(&root_move.answered);
            let mut question = Question::new(self.position.play(cpu, root_move.mv), left);
            let result = match pass {
                Pass::Quick => searcher.take_turns(&mut question, QUICK_NODES, DFPN_SHARE),
                Pass::Full => searcher.decide(&mut question, DFPN_SHARE).map(Some),
            };
            match result {
                Ok(None) => {}
                Ok(Some(outcome)) => {
                    let _ = root_move.outcome.set(outcome);
                    root_move.answered.store(true, Relaxed);
                }
                Err(Stopped) if root_move.answered.load(Relaxed) => {}
                Err(Stopped) => break,
            }
        }
        searcher.log_effort(format_args!("every key in {}", left + 1));
    }
}
