//! The keys of a problem in forced play, and its shortest length.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Move, Portable, Position};
use crate::budget::{Budget, Stopped, share_work};
use crate::checkmate::ending::Ending;
use crate::checkmate::forced::mate_turns::MateTurns;
use crate::checkmate::forced::node::{Outcome, Question};
use crate::checkmate::forced::rules::{Aim, Rules};
use crate::checkmate::forced::searcher::{SEARCHER_BYTES, Searcher, falling_dfpn_share, turns};
use crate::checkmate::forced::table::Table;
use crate::checkmate::keys::Keys;

/// Df-pn's nodes for each of the exhaustive search's. Most root moves fail, which the exhaustive search shows best, so
/// df-pn gets just enough to find the keys.
const DFPN_SHARE: f32 = 0.05;
/// A [`Judge`] is asked for proofs as often as for refutations.
const JUDGE_DFPN_SHARE: f32 = 1.0;
/// The length of a root move's turn in [`Pass::Quick`].
const QUICK_NODES: u64 = 20_000;
/// A problem that takes fewer nodes than this is over before other threads could start.
const NODES_ALONE: u64 = 20_000;
/// A problem that takes fewer nodes than this needs no [`KeySearch`].
const KEY_SEARCH_DELAY: u64 = 100_000;
/// Its first turn, in nodes of the exhaustive search.
const FIRST_KEY_TURN: u64 = 2000;
/// For this many nodes it gets a larger share of the time.
const KEY_SEARCH_BURST: u64 = 300_000;

/// Which of the first moves that succeed are wanted.
#[derive(Clone, Copy, Debug)]
pub struct Wanted {
    /// The most moves that the attacker has.
    pub moves: u8,
    /// Whether the aim must come on the last of them.
    pub exact: bool,
    /// Whether one key is enough.
    pub first: bool,
}

/// Finds those of `list` that force `aim`.
pub fn solve(position: &Position, list: &[Move], aim: Aim, wanted: Wanted, table: &Table, budget: &Budget) -> Keys {
    let rules = Rules::composed(aim, position.side());
    let cannot_mate = aim.ending() == Ending::Mate && position.insufficient_material();
    if cannot_mate || !rules.compulsory_mates(position).is_empty() {
        return Keys { complete: true, ..Keys::default() };
    }
    let root = Root { position, rules: &rules, table, budget };
    let keys = match wanted {
        Wanted { first: true, .. } => root.first_key(list, wanted).unwrap_or_default(),
        Wanted { exact: true, moves, .. } => root.exact_keys(list, moves),
        Wanted { moves, .. } => root.all_keys(list, moves),
    };
    Keys { solutions: keys.moves.len() as u128, ..keys }
}

/// Shows that each of `list` is mated in time, and finds those that last longest; with `first`, any one.
pub fn longest_defences(position: &Position, list: &[Move], wanted: Wanted, table: &Table, budget: &Budget) -> Keys {
    if list.is_empty() || position.insufficient_material() {
        let is_mated = position.is_checkmate(Portable) && !wanted.exact;
        return Keys { complete: true, shortest: is_mated.then_some(0), ..Keys::default() };
    }
    let rules = Rules::composed(Aim::Mate, !position.side());
    let keys = Root { position, rules: &rules, table, budget }.longest_defences(list, wanted).unwrap_or_default();
    Keys { solutions: keys.moves.len() as u128, ..keys }
}

/// Says whether the attacker wins a position within so many moves, and if so gives a bound on the moves that it needs.
/// Either side may be to move. Under exact rules it must win on the last of them.
pub type Judge<'a> = dyn FnMut(&Position, u8) -> Result<Option<u8>, Stopped> + 'a;

/// Calls `work` with a [`Judge`] that searches on one thread.
pub fn with_judge<T>(rules: &Rules, table: &Table, budget: &Budget, mut work: impl FnMut(&mut Judge) -> T) -> T {
    with_cpu!(|cpu| {
        let mut searcher = Searcher::new(cpu, rules, table, budget, 0);
        work(&mut |position, moves| {
            let outcome = if rules.exact {
                searcher.exact(position, moves)?
            } else {
                searcher.decide(&mut Question::new(*position, moves), JUDGE_DFPN_SHARE)?
            };
            Ok(match outcome {
                Outcome::Proved(needed, _) => Some(needed),
                Outcome::Disproved => None,
            })
        })
    })
}

/// A winning move in a position of the proof that [`solve`] has just made, and a bound on the moves that it needs.
pub fn winning_move(
    position: &Position,
    rules: &Rules,
    moves: u8,
    table: &Table,
    budget: &Budget,
) -> Result<Option<(Move, u32)>, Stopped> {
    let outcome = with_cpu!(|cpu| {
        let mut searcher = Searcher::new(cpu, rules, table, budget, 0);
        if rules.exact { searcher.exact(position, moves) } else { searcher.recall(position, moves) }
    });
    Ok(match outcome? {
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

impl RootMove {
    fn decide(&self, outcome: Outcome) {
        let _ = self.outcome.set(outcome);
        self.answered.store(true, Relaxed);
    }
}

/// The search for one more key among all the undecided root moves together. Refuting a move can take far longer than
/// finding a key, so without it a job that is stopped early might report no key.
struct KeySearch<'a, C> {
    searcher: Searcher<'a, C>,
    moves: Vec<Move>,
    turn: u64,
    /// It has no mate in fewer moves.
    at_least: u8,
}

impl<C: Cpu> KeySearch<'_, C> {
    /// Takes turns until it has had its share, now that the root moves have had `spent` nodes.
    fn catch_up(&mut self, position: &Position, root_moves: &[RootMove], left: u8, spent: u64) -> Result<(), Stopped> {
        let has_key = || root_moves.iter().any(|root| matches!(root.outcome.get(), Some(Outcome::Proved(..))));
        while self.searcher.nodes < key_search_share(spent, has_key()) {
            if self.moves.is_empty() {
                self.moves =
                    root_moves.iter().filter(|root| root.outcome.get().is_none()).map(|root| root.mv).collect();
            }
            let mut question =
                Question { only: Some(&self.moves), at_least: self.at_least, ..Question::new(*position, left + 1) };
            let outcome = self.searcher.take_turns(&mut question, self.turn, falling_dfpn_share(self.turn))?;
            self.at_least = question.at_least;
            self.turn = self.turn.max(self.searcher.nodes / 50);
            let mut asked = root_moves.iter().filter(|root| self.moves.contains(&root.mv));
            match outcome {
                None => {}
                Some(Outcome::Disproved) => {
                    asked.for_each(|root| root.decide(Outcome::Disproved));
                    break;
                }
                Some(Outcome::Proved(needed, key)) => {
                    if let Some(root) = asked.find(|root| root.mv == key) {
                        root.decide(Outcome::Proved(needed - 1, Move::NONE));
                    }
                    self.moves.clear();
                }
            }
        }
        Ok(())
    }
}

/// The nodes that a [`KeySearch`] may have for `spent` of the other work. Most keys are found early or not at all, and
/// most problems have just one.
fn key_search_share(spent: u64, has_key: bool) -> u64 {
    let spent = spent.saturating_sub(KEY_SEARCH_DELAY);
    if has_key { spent / 64 } else { (spent / 2).min(KEY_SEARCH_BURST + spent / 8) }
}

/// How long a root move is searched.
#[derive(Clone, Copy, PartialEq, Eq)]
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
    /// The outcome for `list` as a whole. It runs on one thread, so that a key does not depend on a race.
    fn decide(self, list: &[Move], moves: u8) -> Result<Outcome, Stopped> {
        let mut question = Question { only: Some(list), ..Question::new(*self.position, moves) };
        with_cpu!(|cpu| {
            let mut searcher = Searcher::new(cpu, self.rules, self.table, self.budget, 0);
            let mut mate_turns = MateTurns::for_one_length();
            let outcome = turns().find_map(|nodes| {
                searcher.report(&question);
                mate_turns.take(&mut searcher, &mut question, nodes).transpose()
            });
            searcher.log_effort(format_args!("one proof in {moves}"));
            outcome.unwrap_or(Err(Stopped))
        })
    }

    fn first_key(self, list: &[Move], wanted: Wanted) -> Result<Keys, Stopped> {
        let mut list = list.to_vec();
        while let Outcome::Proved(_, key) = self.decide(&list, wanted.moves)? {
            if !wanted.exact || self.is_exact_key(key, wanted.moves)? {
                return Ok(Keys { complete: true, moves: vec![key], ..Keys::default() });
            }
            list.retain(|&mv| mv != key);
        }
        Ok(Keys { complete: true, ..Keys::default() })
    }

    fn is_exact_key(self, mv: Move, moves: u8) -> Result<bool, Stopped> {
        let next = self.position.play(Portable, mv);
        let outcome =
            with_cpu!(|cpu| Searcher::new(cpu, self.rules, self.table, self.budget, 0).exact(&next, moves - 1));
        Ok(outcome? != Outcome::Disproved)
    }

    /// The keys that win on the last of `moves`. They are among those that win within so many.
    fn exact_keys(self, list: &[Move], moves: u8) -> Keys {
        let winners = self.winners(list, moves);
        let verdicts: Vec<_> = winners.moves.iter().map(|&mv| (mv, OnceLock::new())).collect();
        let threads = if moves > 2 { self.budget.threads() } else { 1 };
        share_work(threads, verdicts.iter(), |_, unclaimed| {
            for (mv, verdict) in unclaimed {
                let Ok(is_key) = self.is_exact_key(*mv, moves) else { break };
                let _ = verdict.set(is_key);
            }
        });
        let complete = winners.complete && verdicts.iter().all(|(_, verdict)| verdict.get().is_some());
        let keys: Vec<_> =
            verdicts.iter().filter(|(_, verdict)| verdict.get() == Some(&true)).map(|(mv, _)| *mv).collect();
        let shortest = (!keys.is_empty()).then_some(moves.into());
        Keys { complete, moves: keys, shortest, ..Keys::default() }
    }

    fn longest_defences(self, list: &[Move], wanted: Wanted) -> Result<Keys, Stopped> {
        let none = Keys { complete: true, ..Keys::default() };
        let Outcome::Proved(mut length, _) = self.decide(list, wanted.moves)? else { return Ok(none) };
        if wanted.first && !wanted.exact {
            return Ok(Keys { complete: true, moves: list[..1].to_vec(), ..Keys::default() });
        }
        while let Outcome::Proved(needed, _) = self.decide(list, length - 1)? {
            length = needed;
        }
        if wanted.exact && length < wanted.moves {
            return Ok(none);
        }
        let mut longest = Vec::new();
        for &mv in list {
            if self.decide(&[mv], length - 1)? == Outcome::Disproved {
                if wanted.first {
                    return Ok(Keys { complete: true, moves: vec![mv], ..Keys::default() });
                }
                longest.push(mv);
            }
        }
        Ok(Keys { complete: true, moves: longest, shortest: Some(length.into()), ..Keys::default() })
    }

    fn all_keys(self, list: &[Move], moves: u8) -> Keys {
        let mut winners = self.winners(list, moves);
        let keys = winners.moves.clone();
        let mut shortest = None;
        // Lower the bound until no key meets it.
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
        let mut unclaimed = tasks(Pass::Quick).chain(tasks(Pass::Full));
        let has_helpers = moves > 2 && self.budget.threads() > 1;
        let mut alone =
            std::iter::from_fn(
                || {
                    if has_helpers && self.budget.nodes() >= NODES_ALONE { None } else { unclaimed.next() }
                },
            );
        with_cpu!(|cpu| self.work_through(cpu, 0, &root_moves, &mut alone, left));
        if has_helpers && root_moves.iter().any(|root_move| root_move.outcome.get().is_none()) {
            let crew = self.budget.crew(SEARCHER_BYTES);
            share_work(crew.threads, unclaimed, |thread, unclaimed| {
                // When every task is taken, a thread helps with those that are not finished.
                let mut tasks = unclaimed.chain(tasks(Pass::Full));
                with_cpu!(|cpu| self.work_through(cpu, thread, &root_moves, &mut tasks, left));
            });
        }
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
        root_moves: &[RootMove],
        tasks: &mut dyn Iterator<Item = (Pass, &'a RootMove)>,
        left: u8,
    ) {
        let new_searcher = || Searcher::new(cpu, self.rules, self.table, self.budget, thread);
        let mut searcher = new_searcher();
        let mut key_search: Option<Box<KeySearch<C>>> = None;
        'tasks: for (pass, root_move) in tasks.filter(|(_, root_move)| root_move.outcome.get().is_none()) {
            searcher.answered = Some(&root_move.answered);
            let next = self.position.play(cpu, root_move.mv);
            // A search of so few moves finds the shorter wins by itself.
            let mut question = Question { at_least: left.min(3), likely_fails: true, ..Question::new(next, left) };
            for nodes in turns().take_while(|_| root_move.outcome.get().is_none()) {
                let nodes = if pass == Pass::Quick { QUICK_NODES } else { nodes };
                match searcher.take_turns(&mut question, nodes, DFPN_SHARE) {
                    Ok(None) => {}
                    Ok(Some(outcome)) => root_move.decide(outcome),
                    Err(Stopped) if root_move.answered.load(Relaxed) => {}
                    Err(Stopped) => break 'tasks,
                }
                if thread == 0 && searcher.nodes > KEY_SEARCH_DELAY {
                    let new =
                        || KeySearch { searcher: new_searcher(), moves: Vec::new(), turn: FIRST_KEY_TURN, at_least: 0 };
                    if key_search
                        .get_or_insert_with(|| Box::new(new()))
                        .catch_up(self.position, root_moves, left, searcher.nodes)
                        .is_err()
                    {
                        break 'tasks;
                    }
                }
                if pass == Pass::Quick {
                    break;
                }
            }
        }
        searcher.log_effort(format_args!("every key in {}", left + 1));
    }
}
