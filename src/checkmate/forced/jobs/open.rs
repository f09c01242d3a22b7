//! The search for a mate of unknown length, for either side. `play` runs it in time slices between its own iterations.
//!
//! It looks for any mate up to some length, the *horizon*. Then it looks for a shorter one than the last, until there
//! is none.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Game, Move, Position};
use crate::budget::{Budget, Crew, run_on_threads};
use crate::checkmate::error::Unfinished;
use crate::checkmate::forced::dfpn::guide::Guide;
use crate::checkmate::forced::exhaustive::ordering::MoveOrdering;
use crate::checkmate::forced::mate_turns::MateTurns;
use crate::checkmate::forced::node::{Outcome, Question};
use crate::checkmate::forced::rules::{MAX_MOVES, Rules};
use crate::checkmate::forced::searcher::{SEARCHER_BYTES, Searcher};
use crate::checkmate::forced::table::Table;

/// The horizons that the turns use in rotation, each with the node count from which it is used. There are several
/// because a mate is hard to find under a horizon far beyond it.
const HORIZONS: [(u8, u64); 5] = [(8, 0), (12, 0), (16, 0), (30, 2_000_000), (70, 10_000_000)];
/// A turn has about this many nodes for each that the exhaustive search is given.
const TURN_NODES: u64 = 16;
const DFPN_SHARE: f32 = 12.0;

/// A mate that has been proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatingLines {
    /// If the side to move mates, one line of odd length. If it is mated, a line for each move, the longest first.
    pub lines: Vec<Vec<Move>>,
    /// Whether no mate is shorter than the first line.
    pub is_shortest: bool,
}

/// The search for one side's mate.
struct Attack {
    rules: Rules,
    /// It has no mate in fewer moves.
    at_least: u8,
    /// The length of the last mate found.
    found: Option<u8>,
    turns: usize,
    nodes: u64,
    ordering: MoveOrdering,
    guide: Option<Guide>,
    mate_turns: MateTurns,
}

impl Attack {
    /// Whether the next turn is the exhaustive search's alone. A mate may well be the shortest, which that shows best.
    fn seeks_denial(&self) -> bool {
        self.found.is_some() && self.turns % 2 == 1
    }

    /// The length to look at next; `None` if nothing is left to find.
    fn horizon(&self) -> Option<u8> {
        let horizons = HORIZONS.iter().filter(|&&(moves, from)| moves >= self.at_least && self.nodes >= from);
        let farthest = self.at_least.saturating_mul(2).min(MAX_MOVES as u8);
        let open = horizons.cycle().nth(self.turns % 60).map_or(farthest, |&(moves, _)| moves);
        Some(self.found.map_or(open, |found| found - 1)).filter(|&moves| moves >= self.at_least.max(1))
    }
}

pub struct OpenSearch {
    position: Position,
    root_moves: Vec<Move>,
    /// For a mate by the side to move, and for a mate of it.
    attacks: [Attack; 2],
    proof: Option<MatingLines>,
    /// The most threads that a turn has had, and the guide of each but the first.
    crew: Option<Crew>,
    guides: Vec<Mutex<Option<Guide>>>,
}

impl OpenSearch {
    /// `root_moves` are legal, and there is one at least.
    pub fn new(game: &Game, root_moves: Vec<Move>) -> Self {
        let position = *game.position();
        let attack = |attacker| Attack {
            rules: Rules::of_game(game, attacker),
            at_least: if position.insufficient_material() { u8::MAX } else { 1 },
            found: None,
            turns: 0,
            nodes: 0,
            ordering: MoveOrdering::default(),
            guide: None,
            mate_turns: MateTurns::for_any_length(),
        };
        Self {
            position,
            root_moves,
            attacks: [position.side(), !position.side()].map(attack),
            proof: None,
            crew: None,
            guides: Vec::new(),
        }
    }

    /// The positions that would draw by standing once more. Results that depend on other such positions do not hold.
    pub fn repeated(&self) -> &[Position] {
        &self.attacks[0].rules.repeated
    }

    pub fn proof(&self) -> Option<&MatingLines> {
        self.proof.as_ref()
    }

    /// Whether more turns could tell nothing new.
    pub fn is_finished(&self) -> bool {
        self.proof
            .as_ref()
            .map_or_else(|| self.attacks.iter().all(|attack| attack.horizon().is_none()), |proof| proof.is_shortest)
    }

    /// Searches for about `nodes` on each thread. It gives `mated_percent` of all its nodes to showing that the side to move is mated.
    pub fn take_turn(
        &mut self,
        nodes: u64,
        mated_percent: u64,
        table: &Table,
        budget: &Budget,
    ) -> Result<(), Unfinished> {
        let [mating, mated] = &self.attacks;
        let is_due = mated.nodes * 100 < (mating.nodes + mated.nodes) * mated_percent;
        let is_mated = match (mating.found, mated.found) {
            (None, None) => mated.horizon().is_some() && (is_due || mating.horizon().is_none()),
            (found, _) => found.is_none(),
        };
        if self.guides.len() + 1 < budget.threads() {
            self.crew = None;
            let crew = self.crew.insert(budget.crew(SEARCHER_BYTES));
            self.guides.resize_with(crew.threads - 1, Mutex::default);
        }
        let guides = &self.guides[..self.guides.len().min(budget.threads() - 1)];
        let attack = &mut self.attacks[usize::from(is_mated)];
        let turn = Turn { position: &self.position, root_moves: &self.root_moves, nodes, table, budget };
        if let Some(lines) = turn.take_with_helpers(attack, guides)? {
            self.proof = Some(MatingLines { lines, is_shortest: false });
        }
        if let Some(proof) = &mut self.proof {
            proof.is_shortest = attack.horizon().is_none();
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
struct Turn<'a> {
    position: &'a Position,
    root_moves: &'a [Move],
    nodes: u64,
    table: &'a Table,
    budget: &'a Budget<'a>,
}

impl Turn<'_> {
    /// As [`take`](Self::take), with one more thread for each of `guides`. They help by what they leave in the table.
    fn take_with_helpers(
        self,
        attack: &mut Attack,
        guides: &[Mutex<Option<Guide>>],
    ) -> Result<Option<Vec<Vec<Move>>>, Unfinished> {
        let Some(moves) = attack.horizon() else { return Ok(None) };
        let rules = attack.rules.clone();
        let at_least = attack.at_least;
        let dfpn_share = if attack.seeks_denial() { 0.0 } else { DFPN_SHARE };
        let attack = Mutex::new(attack);
        let is_over = AtomicBool::new(false);
        let threads = 1 + guides.len();
        let mut results = run_on_threads(threads, |thread| {
            with_cpu!(|cpu| {
                let mut searcher = Searcher::new(cpu, &rules, self.table, self.budget, thread);
                searcher.threads = threads;
                let mut question =
                    Question { only: Some(self.root_moves), at_least, ..Question::new(*self.position, moves) };
                if thread == 0 {
                    let lines =
                        self.take(searcher, question, &mut attack.lock().unwrap_or_else(PoisonError::into_inner));
                    is_over.store(true, Relaxed);
                    return lines;
                }
                let mut guide = guides[thread - 1].lock().unwrap_or_else(PoisonError::into_inner);
                searcher.guide = guide.take();
                searcher.answered = Some(&is_over);
                let _ = searcher.decide(&mut question, dfpn_share);
                *guide = searcher.guide;
                Ok(None)
            })
        });
        results.swap_remove(0)
    }

    /// The lines of a mate that is shorter than the last, if it finds one.
    fn take<C: Cpu>(
        self,
        mut searcher: Searcher<C>,
        mut question: Question,
        attack: &mut Attack,
    ) -> Result<Option<Vec<Vec<Move>>>, Unfinished> {
        let moves = question.moves;
        std::mem::swap(&mut searcher.ordering, &mut attack.ordering);
        searcher.guide = attack.guide.take();
        let nodes = self.nodes / TURN_NODES + 1;
        // The searches are given the root's moves, so they do not probe its entry. That is done here.
        let known = self.table.probe(searcher.key(self.position, moves), moves);
        let outcome = if let Some(needed) = known.proved_in.filter(|&needed| needed <= moves)
            && self.position.side() == attack.rules.attacker
            && self.root_moves.contains(&known.best)
        {
            Ok(Some(Outcome::Proved(needed, known.best)))
        } else if attack.seeks_denial() {
            searcher.take_turns(&mut question, self.nodes, 0.0)
        } else if self.position.side() == attack.rules.attacker {
            attack.mate_turns.take(&mut searcher, &mut question, nodes)
        } else {
            searcher.take_turns(&mut question, nodes, DFPN_SHARE)
        };
        let lines = match outcome {
            Ok(Some(Outcome::Proved(needed, key))) => self.read_lines(&mut searcher, needed, key).map(Some),
            other => other.map(|_| None).map_err(Unfinished::from),
        };
        attack.at_least = if outcome == Ok(Some(Outcome::Disproved)) { moves + 1 } else { question.at_least };
        attack.turns += 1;
        attack.nodes += searcher.nodes;
        std::mem::swap(&mut searcher.ordering, &mut attack.ordering);
        attack.guide = searcher.guide;
        if let Ok(Some(lines)) = &lines {
            attack.found = lines.first().map(|line| line.len().div_ceil(2) as u8);
        }
        lines
    }

    fn read_lines<C: Cpu>(
        self,
        searcher: &mut Searcher<C>,
        needed: u8,
        key: Move,
    ) -> Result<Vec<Vec<Move>>, Unfinished> {
        let mut lines = if self.position.side() == searcher.rules.attacker {
            vec![searcher.line_after(self.position, key, needed)?]
        } else {
            let line_of = |&defence| searcher.longest_defence(self.position, &[defence], needed);
            self.root_moves.iter().map(line_of).collect::<Result<_, _>>()?
        };
        lines.iter_mut().for_each(|line| line.reverse());
        lines.sort_by_key(|line| std::cmp::Reverse(line.len()));
        Ok(lines)
    }
}
