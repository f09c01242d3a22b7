//! The open list of the search, ordered by Lipovetzky and Geffner's best-first width search.
//!
//! A greedy search wastes its time on the many ways to shuffle men that do not matter. So a position counts as *novel*
//! if its last move made a pair of men and squares that no earlier position with the same estimate had. Novel positions
//! are expanded most often.

use std::collections::VecDeque;

use super::estimate::FARTHEST;
use crate::board::{Color, Move, Position, Role};

const ESTIMATES: usize = FARTHEST as usize + 1;
const NOVELTY_SLOTS: usize = 1 << 15;
/// The tiers in the order of their turns: novel at all, novel with these pawns and this material, and the rest.
const TURNS: [usize; 8] = [0, 1, 0, 1, 0, 1, 0, 2];

/// A queue for each estimate.
struct Tier {
    queues: Vec<VecDeque<u32>>,
    /// A bit for each queue that is not empty.
    filled: u128,
}

impl Default for Tier {
    fn default() -> Self {
        Self { queues: vec![VecDeque::new(); ESTIMATES], filled: 0 }
    }
}

impl Tier {
    fn pop(&mut self) -> Option<u32> {
        let lowest = self.filled.trailing_zeros() as usize;
        let queue = self.queues.get_mut(lowest)?;
        let node = queue.pop_front();
        self.filled ^= u128::from(queue.is_empty()) << lowest;
        node
    }
}

/// The squares that men have stood on in one context. A slot that another context takes starts again.
#[derive(Clone, Copy, Default)]
struct NoveltySlot {
    context: u64,
    squares: [u64; 3],
}

#[derive(Default)]
pub struct Frontier {
    tiers: [Tier; 3],
    turn: usize,
    companies: Vec<NoveltySlot>,
    /// It is part of every context, so that a new search needs no clean slots.
    search: u64,
}

impl Frontier {
    pub fn clear(&mut self) {
        for tier in &mut self.tiers {
            while tier.filled != 0 {
                tier.queues[tier.filled.trailing_zeros() as usize].clear();
                tier.filled &= tier.filled - 1;
            }
        }
        self.turn = 0;
        self.companies.resize(NOVELTY_SLOTS, NoveltySlot::default());
        self.search += 1;
    }

    /// Adds `node`, whose move `mv` leads to `position`.
    #[inline(always)]
    pub fn push(&mut self, node: u32, mv: Move, position: &Position, estimate: u32) {
        let arrival = (mv.kind().arriving() as u64) << 7 | (position.side() as u64) << 6 | mv.to().index() as u64;
        let context = mix(u64::from(estimate) << 10 | arrival);
        let pawns = position.by_role(Role::Pawn);
        let structure = mix(pawns.0) ^ u64::from(position.occupied().len());
        let pieces = |color| (position.by_color(color) & !pawns).0;
        let squares = [pawns.0, pieces(Color::White), pieces(Color::Black)];
        let is_novel = [context, mix(context ^ structure)].map(|context| self.note(context, squares));
        let tier = &mut self.tiers[is_novel.iter().position(|&is_novel| is_novel).unwrap_or(2)];
        tier.queues[estimate as usize].push_back(node);
        tier.filled |= 1 << estimate;
    }

    /// Whether one of `squares` is new in `context`.
    #[inline(always)]
    fn note(&mut self, context: u64, squares: [u64; 3]) -> bool {
        let company = &mut self.companies[(context >> 32) as usize % NOVELTY_SLOTS];
        let context = context.wrapping_add(self.search);
        let before = if company.context == context { company.squares } else { [0; 3] };
        *company = NoveltySlot { context, squares: std::array::from_fn(|kind| before[kind] | squares[kind]) };
        company.squares != before
    }

    pub fn pop(&mut self) -> Option<u32> {
        self.turn += 1;
        self.tiers[TURNS[self.turn % TURNS.len()]].pop().or_else(|| self.tiers.iter_mut().find_map(Tier::pop))
    }
}

#[inline(always)]
fn mix(bits: u64) -> u64 {
    let product = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ product >> 29
}
