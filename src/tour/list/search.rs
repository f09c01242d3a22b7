//! Which link of the cycle to choose next, and backtracking.

use std::cmp::Reverse;

use super::cycle::{Cycle, Link};
use crate::budget::{Allowance, Stopped};
use crate::tour::model::graph::{Graph, Vertex};
use crate::tour::model::network::Network;
use crate::tour::{Cell, Request, Tour};

/// The next choice is made at the most constrained of this many squares.
const WINDOW: usize = 48;

/// A link that was taken by choice, and is yet to be dropped instead.
struct Decision {
    link: Link,
    mark: usize,
    decided: usize,
}

pub struct Search {
    pub cycle: Cycle,
    /// The terminals, which come first: until the ends are known, little is forced.
    terminals: Vec<Vertex>,
    /// The squares, in about the order that they are decided.
    order: Vec<Vertex>,
    /// How many at the start of `order` are known to have both their links.
    decided: usize,
    decisions: Vec<Decision>,
    in_conflict: bool,
}

impl Search {
    pub fn new(
        graph: &Graph,
        request: &Request,
        guide: Option<&Tour>,
        allowance: &mut Allowance,
    ) -> Result<Self, Stopped> {
        let squares = graph.size();
        let mut links = Vec::new();
        let mut terminals = Vec::new();
        if request.is_cycle() {
            for a in 0..squares {
                links.extend(graph.neighbours(a).filter_map(|b| link(a, b)));
            }
        } else {
            let start = request.start.and_then(|cell| graph.vertex(cell));
            let network = Network::new(graph, request, start, squares, allowance)?;
            terminals.extend(network.terminals());
            links.extend(link(terminals[0], terminals[1]));
            for a in 0..squares {
                links.extend(network.neighbours(a).filter_map(|b| link(a, b)));
            }
        }
        if let Some(guide) = guide {
            let steps = steps_of(graph, guide, allowance)?;
            let on_guide = |[a, b]: [u32; 2]| match (steps.get(a as Vertex), steps.get(b as Vertex)) {
                (Some(&a), Some(&b)) => a.abs_diff(b) == 1 || request.is_cycle() && a.abs_diff(b) == squares - 1,
                (Some(&step), None) => step == 0 || step == squares - 1,
                (None, _) => true,
            };
            // Each vertex's links are tried in this order. That between the terminals stays the first of all.
            links.sort_by_key(|&link| !on_guide(link));
        }
        allowance.sweep(squares)?;
        let mut cycle = Cycle::new(squares + terminals.len(), links);
        let joined = if terminals.is_empty() { Ok(()) } else { cycle.take(0) };
        let in_conflict = joined.and_then(|()| cycle.propagate()).is_err();

        let mut order: Vec<Vertex> = (0..squares).collect();
        order.sort_by_key(|&vertex| Reverse(squared_distance_from_a1(graph.cells[vertex])));
        Ok(Self { cycle, terminals, order, decided: 0, decisions: Vec::new(), in_conflict })
    }

    /// Takes a link, or backtracks from the last decision. False once every branch is done.
    pub fn step(&mut self) -> bool {
        let chosen = if self.in_conflict {
            None
        } else {
            self.most_constrained().and_then(|vertex| self.cycle.first_open_link(vertex))
        };
        let made = if let Some(link) = chosen {
            self.decisions.push(Decision { link, mark: self.cycle.mark(), decided: self.decided });
            self.cycle.take(link)
        } else if let Some(Decision { link, mark, decided }) = self.decisions.pop() {
            self.cycle.undo(mark);
            self.cycle.drop(link);
            self.decided = decided;
            Ok(())
        } else {
            return false;
        };
        self.in_conflict = made.and_then(|()| self.cycle.propagate()).is_err();
        true
    }

    /// A vertex that lacks a link, and has few to choose from.
    fn most_constrained(&mut self) -> Option<Vertex> {
        if self.cycle.is_whole() {
            return None;
        } else if let Some(&terminal) = self.terminals.iter().find(|&&end| self.cycle.freedom(end).is_some()) {
            return Some(terminal);
        }
        self.decided += self.order[self.decided..].iter().position(|&vertex| self.cycle.freedom(vertex).is_some())?;
        let mut best = (u32::MAX, None);
        for &vertex in self.order[self.decided..].iter().take(WINDOW) {
            match self.cycle.freedom(vertex) {
                Some(..=2) => return Some(vertex),
                Some(freedom) if freedom < best.0 => best = (freedom, Some(vertex)),
                _ => {}
            }
        }
        best.1
    }
}

/// How many squares come before each one on `tour`.
fn steps_of(graph: &Graph, tour: &Tour, allowance: &mut Allowance) -> Result<Vec<usize>, Stopped> {
    let mut steps = vec![0; graph.size()];
    let mut step = 0;
    tour.walk_cells(|cell| {
        graph.vertex(cell).into_iter().for_each(|vertex| steps[vertex] = step);
        step += 1;
        allowance.pass(step)
    })?;
    Ok(steps)
}

/// The link between two vertices. Only the lower one gives it, so that it is listed once.
fn link(a: Vertex, b: Vertex) -> Option<[u32; 2]> {
    (a < b).then_some([a as u32, b as u32])
}

fn squared_distance_from_a1(cell: Cell) -> u64 {
    u64::from(cell.file).pow(2) + u64::from(cell.rank).pow(2)
}
