//! Listing every tour, in memory that grows with the board alone.
//!
//! An open tour is a [`Ring`] too, through the two terminals of its [`Network`]. The search takes or drops one link at a
//! time, and follows up what each choice forces. It first follows a tour from [`solve`], so that it starts among tours
//! however large the board is, and it settles one corner last, so that its next changes are close to one another.

mod ring;

use std::cmp::Reverse;

use super::graph::{Graph, Vertex};
use super::network::Network;
use super::search::Allowance;
use super::{Cell, Outcome, Refusal, Request, Tour, solve};
use crate::budget::{Budget, Stopped};
use ring::{Clash, Link, Ring};

/// What a listing allocates, with room for its lists to grow and for a line of output.
const BYTES_A_SQUARE: usize = 500;
/// The next choice is made at the tightest of so many squares.
const WINDOW: usize = 48;
/// A few milliseconds of search.
const PAUSE_NODES: u64 = 1 << 15;

/// What a listing has to tell.
pub enum Listed<'a> {
    Tour(&'a [Cell]),
    /// The search has run for a moment, so tours that are held back should be sent.
    Pause,
}

/// How a listing ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listing {
    pub count: u64,
    /// Whether it ended before it had every tour, or as many as were wanted.
    pub stopped: bool,
}

/// Hands `visit` the tours that [`count`](super::count) counts, each once, but no more than `most`.
pub fn list(request: &Request, most: u64, budget: &Budget, visit: &mut dyn FnMut(Listed)) -> Result<Listing, Refusal> {
    let (request, mut count) = (&request.settled()?, 0);
    let guide = match solve(request, budget)? {
        Outcome::Found(tour) => Some(tour),
        Outcome::Unknown(_) => None,
        Outcome::Impossible(_) | Outcome::Partial(..) => return Ok(Listing { count, stopped: false }),
    };
    Graph::admit(&request.grid)?;
    crate::memory::admit(BYTES_A_SQUARE * request.grid.area() as usize)?;
    // Once there are enough tours, the search is stopped like any other.
    let mut counted = |listed: Listed| {
        if count < most {
            count += u64::from(matches!(listed, Listed::Tour(_)));
            visit(listed);
        }
        if count < most { Ok(()) } else { Err(Stopped) }
    };
    let ended = counted(Listed::Pause).and_then(|()| match guide {
        Some(tour) if tour.length() == 1 => counted(Listed::Tour(&[tour.start()])),
        _ => search(request, guide.as_ref(), &mut Allowance::new(budget, u64::MAX), &mut counted),
    });
    Ok(Listing { count, stopped: ended.is_err() && count < most })
}

fn search(
    request: &Request,
    guide: Option<&Tour>,
    allowance: &mut Allowance,
    visit: &mut impl FnMut(Listed) -> Result<(), Stopped>,
) -> Result<(), Stopped> {
    let graph = &Graph::of(request, allowance)?;
    let (squares, mut path) = (graph.size(), Vec::new());
    let mut search = Search::new(graph, request, guide, allowance)?;
    // The network holds only one direction of a path whose ends are free, and differ in colour.
    let both_ways = !request.closed && request.from.or(request.to).is_none() && squares.is_multiple_of(2);
    let anchor = request.from.or(request.to).and_then(|cell| graph.vertex(cell)).unwrap_or(0);
    loop {
        allowance.tick()?;
        if allowance.spent().is_multiple_of(PAUSE_NODES) {
            visit(Listed::Pause)?;
        }
        if search.ring.is_whole() {
            path.clear();
            if request.is_ring() {
                let second = search.ring.beside(anchor).unwrap_or(anchor);
                path.extend(search.ring.walk(anchor, second).map(|vertex| graph.cells[vertex]));
            } else {
                path.extend(search.ring.walk(squares + 1, squares).skip(2).map(|vertex| graph.cells[vertex]));
            }
            if request.is_ring() && request.to.is_some() {
                path.reverse();
            }
            visit(Listed::Tour(&path))?;
            if both_ways {
                path.reverse();
                visit(Listed::Tour(&path))?;
            }
            // Writing a long path takes as long as many steps, and `stop` should not wait for a thousand such.
            allowance.sweep(squares / 16)?;
        }
        if !search.step() {
            return Ok(());
        }
    }
}

/// A link that was taken by choice, and is yet to be dropped instead.
struct Choice {
    link: Link,
    mark: usize,
    settled: usize,
}

struct Search {
    ring: Ring,
    /// The terminals, which come first: until the ends are known, little is forced.
    terminals: Vec<Vertex>,
    /// The squares, in about the order that they are settled.
    order: Vec<Vertex>,
    /// How many at the start of `order` are known to have both their links.
    settled: usize,
    choices: Vec<Choice>,
    clashed: bool,
}

impl Search {
    fn new(graph: &Graph, request: &Request, guide: Option<&Tour>, allowance: &mut Allowance) -> Result<Self, Stopped> {
        let (squares, mut links, mut terminals) = (graph.size(), Vec::new(), Vec::new());
        let link = |a: Vertex, b: Vertex| (a < b).then_some([a as u32, b as u32]);
        if request.is_ring() {
            (0..squares).for_each(|a| links.extend(graph.neighbours(a).filter_map(|b| link(a, b))));
        } else {
            let start = request.from.and_then(|cell| graph.vertex(cell));
            let network = Network::new(graph, request, start, squares, allowance)?;
            terminals.extend(network.terminals());
            links.extend(link(terminals[0], terminals[1]));
            (0..squares).for_each(|a| links.extend(network.neighbours(a).filter_map(|b| link(a, b))));
        }
        let steps = guide.map(|tour| steps_of(graph, tour, allowance)).transpose()?;
        // Each square's links are offered in this order. That between the terminals stays the first of all.
        links.sort_by_key(|&[a, b]| {
            match steps.as_ref().map(|steps| (steps.get(a as Vertex), steps.get(b as Vertex))) {
                Some((Some(&a), Some(&b))) => {
                    ![1, squares - 1].contains(&a.abs_diff(b)) || !request.is_ring() && a.abs_diff(b) > 1
                }
                Some((Some(&a), None)) => ![0, squares - 1].contains(&a),
                _ => false,
            }
        });
        allowance.sweep(squares)?;
        let mut ring = Ring::new(squares + terminals.len(), links);
        let joined = if terminals.is_empty() { Ok(()) } else { ring.take(0) };
        let clashed = joined.and_then(|()| ring.settle()).is_err();

        let mut order: Vec<Vertex> = (0..squares).collect();
        let distance = |Cell { file, rank }| u64::from(file).pow(2) + u64::from(rank).pow(2);
        order.sort_by_key(|&vertex| Reverse(distance(graph.cells[vertex])));
        Ok(Self { ring, terminals, order, settled: 0, choices: Vec::new(), clashed })
    }

    /// Takes a link, or goes back on the last choice. False once every branch is done.
    fn step(&mut self) -> bool {
        let chosen = if self.clashed { None } else { self.tightest().and_then(|vertex| self.ring.offer(vertex)) };
        let made = if let Some(link) = chosen {
            self.choices.push(Choice { link, mark: self.ring.mark(), settled: self.settled });
            self.ring.take(link)
        } else if let Some(Choice { link, mark, settled }) = self.choices.pop() {
            self.ring.undo(mark);
            self.ring.drop(link);
            self.settled = settled;
            Ok(())
        } else {
            return false;
        };
        self.clashed = matches!(made.and_then(|()| self.ring.settle()), Err(Clash));
        true
    }

    /// A vertex that lacks a link, and has few to choose from.
    fn tightest(&mut self) -> Option<Vertex> {
        if self.ring.is_whole() {
            return None;
        } else if let Some(&terminal) = self.terminals.iter().find(|&&end| self.ring.freedom(end).is_some()) {
            return Some(terminal);
        }
        self.settled += self.order[self.settled..].iter().position(|&vertex| self.ring.freedom(vertex).is_some())?;
        let mut best = (u32::MAX, None);
        for &vertex in self.order[self.settled..].iter().take(WINDOW) {
            match self.ring.freedom(vertex) {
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
    let (mut steps, mut step) = (vec![0; graph.size()], 0);
    tour.walk_cells(|cell| {
        graph.vertex(cell).into_iter().for_each(|vertex| steps[vertex] = step);
        step += 1;
        allowance.pass(step)
    })?;
    Ok(steps)
}
