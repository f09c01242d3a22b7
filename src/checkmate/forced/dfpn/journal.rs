//! What the trainer in `scripts/tune` needs of df-pn. It is no part of the stable API.

use std::collections::HashMap;

use super::guide::Guide;
use super::network::{self, Clues, Context, Weights};
pub use super::network::{HIDDEN, INPUT_SCALE, INPUTS, OUTPUT_SCALE};
use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Move, Portable, Position};
use crate::budget::Budget;
use crate::checkmate::forced::node::{Outcome, Question};
use crate::checkmate::forced::searcher::Searcher;
use crate::checkmate::forced::{Aim, Rules, Table};

/// A move that df-pn has visited, as it looked before the first visit.
pub struct Visited {
    position: Position,
    context: Context,
    mv: Move,
    clues: Clues,
    /// The nodes spent on it. A proof counts as no easier than the proofs that it uses.
    pub nodes: u64,
    /// Whether it was proved in the end.
    pub proved: bool,
}

impl Visited {
    /// Whether it is the attacker's.
    pub fn is_attack(&self) -> bool {
        self.context.attacking
    }

    /// The network's inputs that are on.
    pub fn inputs(&self) -> Vec<u16> {
        let Self { position, context, mv, clues, .. } = self;
        network::list_inputs(position, context, *mv, clues)
    }
}

/// Every move that one search has visited.
#[derive(Default)]
pub(super) struct Journal {
    visited: Vec<Visited>,
    /// By the key and the moves left of the node that a move leads to.
    index: HashMap<(u64, u8), usize>,
    /// By key, the nodes that a position's proof took.
    proofs: HashMap<u64, u64>,
}

impl<C: Cpu> Searcher<'_, C> {
    /// Notes in the journal, if there is one, that `mv` is about to be visited.
    pub(super) fn journal_entry(&mut self, position: &Position, context: &Context, mv: Move, next: &Position) {
        let known = self.table.probe(self.key(next, context.left), context.left);
        let Some(guide) = &mut self.guide else { return };
        let clues = guide.clues(&self.ordering, context, mv, next, &known);
        let Some(Journal { visited, index, .. }) = &mut guide.journal else { return };
        index.entry((next.key(), context.left)).or_insert_with(|| {
            visited.push(Visited { position: *position, context: *context, mv, clues, nodes: 0, proved: false });
            visited.len() - 1
        });
    }
}

impl Journal {
    /// Notes how the visit to `next` ended.
    pub fn leave(&mut self, context: &Context, next: &Position, outcome: Option<Outcome>, nodes: u64) {
        let visited = &mut self.visited[self.index[&(next.key(), context.left)]];
        visited.nodes += nodes;
        if let Some(Outcome::Proved(_, best)) = outcome {
            let used = next.legal_moves().filter(|&mv| context.attacking || mv == best);
            let hardest = used.filter_map(|mv| self.proofs.get(&next.play(Portable, mv).key())).max();
            visited.proved = true;
            visited.nodes = visited.nodes.max(hardest.copied().unwrap_or(0));
            let proof = self.proofs.entry(next.key()).or_default();
            *proof = visited.nodes.max(*proof);
        }
    }
}

/// Df-pn alone, with given weights.
pub struct Prover {
    table: Table,
    weights: &'static Weights,
}

impl Prover {
    /// `weights` are the bytes of a weights file. `None` if their length is wrong, or the table cannot be had.
    pub fn new(weights: &[u8]) -> Option<Self> {
        let weights = Box::leak(Box::new(Weights(weights.try_into().ok()?)));
        Some(Self { table: Table::new(32 << 20).ok()?, weights })
    }

    /// Whether it proves a mate in `moves` within `nodes`, and the moves that it visits.
    pub fn search(&mut self, position: &Position, moves: u8, nodes: u64) -> (bool, Vec<Visited>) {
        self.table.start_problem();
        let rules = Rules::composed(Aim::Mate, position.side());
        let budget = Budget::unlimited();
        with_cpu!(|cpu| {
            let mut searcher = Searcher::new(cpu, &rules, &self.table, &budget, 0);
            searcher.guide = Some(Guide { weights: self.weights, journal: Some(Journal::default()), ..Guide::new() });
            let outcome = searcher.for_nodes(nodes, |searcher| searcher.dfpn(&Question::new(*position, moves)));
            let journal = searcher.guide.and_then(|guide| guide.journal).unwrap_or_default();
            (matches!(outcome, Ok(Outcome::Proved(..))), journal.visited)
        })
    }
}
