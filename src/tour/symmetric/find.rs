//! Finding one symmetric tour: by a theorem, by construction, or by search.

use fastrand::Rng;

use super::backtrack::{Backtrack, Branching, Event};
use super::frontier::{self, Layer, State};
use super::quotient::{BYTES_A_SQUARE, Quotient};
use super::{construct, order, theorems};
use crate::budget::{Allowance, Budget, Stopped};
use crate::tour::model::graph::Graph;
use crate::tour::{Cell, Outcome, Reason, Request, Symmetry, Tour, TourError, plain};

/// Some seconds of search.
const DEFAULT_NODES: u64 = 30_000_000;
/// The frontier programme is tried after this many short searches have failed.
const FRONTIER_ROUND: u64 = 16;
/// It gives up at a layer of so many states, or once it has stored so many taken edges, or when memory is short.
const FRONTIER_STATES: usize = 1 << 17;
const FRONTIER_EDGES: usize = 1 << 23;

/// Answers a resolved request for a symmetric tour.
pub fn solve(request: &Request, symmetry: Symmetry, budget: &Budget) -> Result<Outcome, TourError> {
    let grid = &request.grid;
    if let Some(reason) = theorems::obstacle(request, symmetry) {
        return Ok(Outcome::Impossible(reason));
    }
    if let Some(outcome) = construct::solve(request, symmetry, budget)? {
        return Ok(outcome);
    }
    // A board with no closed tour at all often has a plainer reason than that the search found none.
    let any_closed = Request { symmetry: None, ..request.clone() };
    if let Ok(Outcome::Impossible(reason)) = plain::solve(&any_closed, &plain::brief_budget(&any_closed, budget)) {
        return Ok(Outcome::Impossible(reason));
    }
    let _memory = Graph::reserve(grid, BYTES_A_SQUARE, budget)?;
    Ok(match search(request, symmetry, &mut Allowance::new(budget, DEFAULT_NODES)) {
        Ok(Some(cells)) => Outcome::Found(Tour::through(grid.leaper(), &cells).ok_or(TourError::Internal)?),
        Ok(None) => Outcome::Impossible(Reason::NoSymmetricTour),
        Err(Stopped) => Outcome::Unknown(None),
    })
}

/// A tour, or `None` if there is none, for a request that the theorems allow.
///
/// An early wrong turn can cost a search for ever, so it is restarted, with node limits from Luby's sequence.
pub fn search(request: &Request, symmetry: Symmetry, allowance: &mut Allowance) -> Result<Option<Vec<Cell>>, Stopped> {
    let mut random = Rng::with_seed(request.seed.unwrap_or(0));
    let mut graphs = Quotient::all(request, symmetry, allowance)?;
    let mut round = 0;
    while !graphs.is_empty() {
        round += 1;
        let mut undecided = Vec::new();
        for graph in graphs {
            let decided = if round == FRONTIER_ROUND { by_frontier(&graph, allowance)? } else { Attempt::Undecided };
            let attempt = match decided {
                Attempt::Undecided => by_backtracking(&graph, round, &mut random, allowance)?,
                decided => decided,
            };
            match attempt {
                Attempt::Found(cells) => return Ok(Some(cells)),
                Attempt::Refuted => {}
                Attempt::Undecided => undecided.push(graph),
            }
        }
        graphs = undecided;
    }
    Ok(None)
}

pub enum Attempt {
    Found(Vec<Cell>),
    Refuted,
    Undecided,
}

fn by_backtracking(
    graph: &Quotient,
    round: u64,
    random: &mut Rng,
    allowance: &mut Allowance,
) -> Result<Attempt, Stopped> {
    allowance.sweep(graph.edges.len())?;
    let branching = if random.bool() { Branching::AlongPath } else { Branching::Inward };
    // Ties go to the outer vertex, give or take a random amount.
    let noise = 2 + random.u32(..=graph.size().isqrt() as u32 * 4);
    let ranking = graph.edges.iter().map(|edge| (edge.ends[0] + edge.ends[1]) as u32 + random.u32(1..=noise)).collect();
    let mut search = Backtrack::new(graph, branching, ranking);
    Ok(match search.run(luby(round) * (2 * graph.size() as u64 + 500), allowance)? {
        Event::Cycle => Attempt::Found(graph.lift(|edge| search.is_taken(edge))),
        Event::Exhausted => Attempt::Refuted,
        Event::OutOfNodes => Attempt::Undecided,
    })
}

/// Term `index`, from 1, of 1 1 2 1 1 2 4 1 1 2 ...
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

/// Decides a narrow graph. Each state keeps one way to reach it, as a linked list of the edges taken.
pub fn by_frontier(graph: &Quotient, allowance: &mut Allowance) -> Result<Attempt, Stopped> {
    allowance.sweep(graph.edges.len())?;
    let Some(steps) = frontier::plan(graph, &order::sweep(graph)) else { return Ok(Attempt::Undecided) };
    // Each link is an edge and the index of the link before it. Link 0 stands for the empty list.
    let mut links = vec![(0, 0)];
    let mut layer = Layer::from_iter([(State::default(), 0)]);
    let mut layer_memory = allowance.memory().empty();
    let mut link_memory = allowance.memory().empty();
    for step in &steps {
        let link_bytes = (links.len() + layer.len()).next_power_of_two() * size_of::<(u32, u32)>();
        if layer.len() > FRONTIER_STATES || links.len() > FRONTIER_EDGES || link_memory.grow_to(link_bytes).is_err() {
            return Ok(Attempt::Undecided);
        }
        let extend = |&before: &u32| {
            links.push((step.edge as u32, before));
            links.len() as u32 - 1
        };
        layer = match step.advance(layer, extend, |kept, other| *kept = other.min(*kept), &mut layer_memory, allowance)
        {
            Ok(next) => next,
            Err(TourError::Stopped) => return Err(Stopped),
            Err(_) => return Ok(Attempt::Undecided),
        };
    }
    let Some(mut link) = layer.into_values().next() else { return Ok(Attempt::Refuted) };
    let mut is_taken = vec![false; graph.edges.len()];
    while link != 0 {
        let (edge, before) = links[link as usize];
        is_taken[edge as usize] = true;
        link = before;
    }
    Ok(Attempt::Found(graph.lift(|edge| is_taken[edge])))
}
