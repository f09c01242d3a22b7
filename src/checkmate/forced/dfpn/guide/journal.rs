//! The network's training samples: the moves that df-pn has visited, and how each ended.

use std::collections::HashMap;

use super::network::{self, Context, SearchFeatures};
use crate::board::{Move, Portable, Position};
use crate::checkmate::forced::node::Outcome;

/// A move that df-pn has visited, as it looked before the first visit.
pub struct Visited {
    position: Position,
    context: Context,
    mv: Move,
    features: SearchFeatures,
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
        let Self { position, context, mv, features, .. } = self;
        network::list_inputs(position, context, *mv, features)
    }
}

/// Every move that one search has visited.
#[derive(Default)]
pub struct Journal {
    pub visited: Vec<Visited>,
    /// By the key and the moves left of the node that a move leads to.
    index: HashMap<(u64, u8), usize>,
    /// By key, the nodes that a position's proof took.
    proofs: HashMap<u64, u64>,
}

impl Journal {
    /// Notes that `mv`, which leads to `next`, is about to be visited.
    pub fn enter(
        &mut self,
        position: &Position,
        context: &Context,
        mv: Move,
        next: &Position,
        features: SearchFeatures,
    ) {
        self.index.entry((next.key(), context.left)).or_insert_with(|| {
            self.visited.push(Visited {
                position: *position,
                context: *context,
                mv,
                features,
                nodes: 0,
                proved: false,
            });
            self.visited.len() - 1
        });
    }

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
