//! Counting symmetric tours with the [frontier programme](super::frontier).

use num_bigint::BigUint;

use super::frontier::{self, Layer, SLOTS, State};
use super::quotient::{BYTES_A_SQUARE, Quotient};
use super::{find, order, theorems};
use crate::budget::{Allowance, Budget, Stage};
use crate::tour::plain::brief_budget;
use crate::tour::{Count, Outcome, Part, Request, Symmetry, TourError};

const MOST_SQUARES: u64 = 1 << 16;
/// A count is split into parts at its first layer with this many states for each.
const STATES_A_PART: u64 = 64;

/// The ways to reach a state. Most fit a word, and need no allocation.
#[derive(Clone)]
enum PathCount {
    Few(u64),
    Many(Box<BigUint>),
}

impl PathCount {
    fn add(&mut self, other: Self) {
        *self = match (std::mem::replace(self, Self::Few(0)), other) {
            (Self::Few(a), Self::Few(b)) => {
                a.checked_add(b).map_or_else(|| Self::Many(Box::new(BigUint::from(a) + b)), Self::Few)
            }
            (Self::Many(mut sum), other) | (other, Self::Many(mut sum)) => {
                *sum += other.into_big();
                Self::Many(sum)
            }
        };
    }

    fn into_big(self) -> BigUint {
        match self {
            Self::Few(ways) => ways.into(),
            Self::Many(ways) => *ways,
        }
    }

    fn heap_bytes(&self) -> usize {
        match self {
            Self::Few(_) => 0,
            Self::Many(ways) => ways.bits() as usize / 8 + 64,
        }
    }
}

/// The number of tours in one part of those that meet a resolved request.
pub fn count(request: &Request, symmetry: Symmetry, part: Part, budget: &Budget) -> Result<Count, TourError> {
    let area = request.grid.area();
    if theorems::obstacle(request, symmetry).is_some() {
        return Ok(Count::from(0));
    } else if area > MOST_SQUARES {
        return Err(TourError::TooLargeToCount { area, limit: MOST_SQUARES });
    } else if let Ok(Outcome::Impossible(_)) = find::solve(request, symmetry, &brief_budget(request, budget)) {
        return Ok(Count::from(0));
    }
    let _memory = budget.memory().reserve(BYTES_A_SQUARE * area as usize)?;
    let allowance = &mut Allowance::new(budget, u64::MAX);
    let mut total = BigUint::ZERO;
    for graph in Quotient::all(request, symmetry, allowance)? {
        total += count_cycles(&graph, part, budget, allowance)?;
    }
    Ok(Count(total))
}

fn count_cycles(
    graph: &Quotient,
    part: Part,
    budget: &Budget,
    allowance: &mut Allowance,
) -> Result<BigUint, TourError> {
    let parts = u64::from(part.of);
    let part = u64::from(part.number - 1);
    if graph.size() == 1 {
        return Ok(BigUint::from(if part == 0 { graph.edges.len() } else { 0 }));
    }
    let steps = frontier::plan(graph, &order::improved(graph, budget)).ok_or(TourError::TooWideToCount(SLOTS))?;
    let mut layer_memory = budget.memory().empty();
    let mut number_memory = budget.memory().empty();
    let mut layer = Layer::from_iter([(State::default(), PathCount::Few(1))]);
    let mut is_split = false;
    for (index, step) in (0..).zip(&steps) {
        let states = layer.len() as u64;
        budget.reach(Stage::Counting { step: index, of: steps.len() as u64, states });
        if !is_split && states / STATES_A_PART >= parts {
            // The table places states by the low bits of the digest.
            layer.retain(|state, _| (state.digest() >> 24) % parts == part);
            is_split = true;
        }
        // Each long number is moved to the next layer, and may be copied once.
        number_memory.grow_to(3 * layer.values().map(PathCount::heap_bytes).sum::<usize>())?;
        layer = step.advance(layer, PathCount::clone, PathCount::add, &mut layer_memory, allowance)?;
    }
    Ok(layer.into_values().filter(|_| is_split || part == 0).map(PathCount::into_big).sum())
}
