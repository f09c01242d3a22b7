//! What the trainer in `scripts/tune` needs of df-pn. It is no part of the stable API.

use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Move, Position};
use crate::budget::Budget;
use crate::checkmate::forced::dfpn::guide::Guide;
use crate::checkmate::forced::dfpn::guide::journal::Journal;
pub use crate::checkmate::forced::dfpn::guide::journal::Visited;
use crate::checkmate::forced::dfpn::guide::network::{Context, Weights};
pub use crate::checkmate::forced::dfpn::guide::network::{HIDDEN, INPUT_SCALE, INPUTS, OUTPUT_SCALE};
use crate::checkmate::forced::node::{Outcome, Question};
use crate::checkmate::forced::searcher::Searcher;
use crate::checkmate::forced::{Aim, Rules, Table};

impl<C: Cpu> Searcher<'_, C> {
    /// Notes in the journal, if there is one, that `mv` is about to be visited.
    pub(super) fn journal_entry(&mut self, position: &Position, context: &Context, mv: Move, next: &Position) {
        let known = self.table.probe(self.key(next, context.left), context.left);
        let Some(guide) = &mut self.guide else { return };
        let features = guide.features(&self.ordering, context, mv, next, &known);
        if let Some(journal) = &mut guide.journal {
            journal.enter(position, context, mv, next, features);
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
