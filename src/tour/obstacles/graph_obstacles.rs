//! Proofs that there is no tour, each by one pass over a connected board.

use arrayvec::ArrayVec;

use crate::budget::{Allowance, Stopped};
use crate::tour::model::disjoint_sets::DisjointSets;
use crate::tour::model::graph::{Graph, Vertex};
use crate::tour::model::network::Network;
use crate::tour::{Reason, Request};

/// The plainest of these proofs that applies.
pub fn graph_obstacle(
    graph: &Graph,
    request: &Request,
    network: &Network,
    allowance: &mut Allowance,
) -> Result<Option<Reason>, Stopped> {
    allowance.sweep(graph.size())?;
    if let Some(reason) = dead_ends(graph, request, network) {
        return Ok(Some(reason));
    }
    if let Some(vertex) = crowded(network, allowance)? {
        return Ok(Some(Reason::ThreeForcedMoves(graph.cells[vertex])));
    }
    if let Some(reason) = forced_moves(graph, request, network, allowance)? {
        return Ok(Some(reason));
    }
    Ok(cut_square(network, allowance)?.map(|vertex| Reason::CutSquare(graph.cells[vertex])))
}

fn dead_ends(graph: &Graph, request: &Request, network: &Network) -> Option<Reason> {
    let is_end = |vertex: Vertex| [request.start, request.end].contains(&Some(graph.cells[vertex]));
    let dead: Vec<Vertex> =
        (0..graph.size()).filter(|&vertex| graph.neighbours(vertex).len() < 2 && !is_end(vertex)).collect();
    let free = usize::from(request.start.is_none()) + usize::from(request.end.is_none());
    if free > 0 && dead.len() > free {
        return Some(Reason::DeadEnds { first: graph.cells[dead[0]], count: dead.len(), free });
    }
    dead.into_iter().find(|&vertex| network.links(vertex).len() < 2).map(|vertex| Reason::DeadEnd(graph.cells[vertex]))
}

/// A square with three neighbours that cannot do without it.
fn crowded(network: &Network, allowance: &mut Allowance) -> Result<Option<Vertex>, Stopped> {
    let depends = |&next: &Vertex| network.is_square(next) && network.links(next).len() == 2;
    for vertex in 0..network.squares() {
        allowance.pass(vertex)?;
        if network.neighbours(vertex).filter(depends).count() > 2 {
            return Ok(Some(vertex));
        }
    }
    Ok(None)
}

/// A vertex with no link to spare must use them all, and one that has all the links it needs can take no other.
fn forced_moves(
    graph: &Graph,
    request: &Request,
    network: &Network,
    allowance: &mut Allowance,
) -> Result<Option<Reason>, Stopped> {
    let [entry, exit] = network.terminals();
    let mut open: Vec<usize> = (0..network.size()).map(|vertex| network.links(vertex).len()).collect();
    let mut forced = vec![ArrayVec::<u32, 2>::new(); network.size()];
    let mut waiting: Vec<Vertex> = (0..network.size()).filter(|&vertex| open[vertex] <= network.need(vertex)).collect();
    let mut chains = DisjointSets::new(network.size());
    let mut links = 0;
    chains.merge(entry, exit);
    while let Some(vertex) = waiting.pop() {
        if open[vertex] < network.need(vertex) {
            return Ok(Some(graph.cells.get(vertex).map_or(Reason::NoEnd, |&cell| Reason::TooFewMoves(cell))));
        }
        for next in network.neighbours(vertex) {
            allowance.tick()?;
            let is_full = |end: Vertex| forced[end].len() == network.need(end);
            if is_full(vertex) || is_full(next) || forced[vertex].contains(&(next as u32)) {
                continue;
            }
            links += 1;
            if !chains.merge(vertex, next) && (links <= network.squares() || chains.find(vertex) != chains.find(entry))
            {
                let cycle = chains.find(vertex);
                let cell = graph.cells[vertex.min(next)];
                let length = (0..network.squares()).filter(|&square| chains.find(square) == cycle).count();
                let is_cycle = request.closed || chains.find(entry) != cycle;
                return Ok(Some(if is_cycle { Reason::ShortCycle(cell, length) } else { Reason::ShortPath(length) }));
            }
            forced[vertex].push(next as u32);
            forced[next].push(vertex as u32);
            for end in [vertex, next].into_iter().filter(|&end| forced[end].len() == network.need(end)) {
                for other in network.neighbours(end).filter(|&other| !forced[end].contains(&(other as u32))) {
                    if forced[other].len() < network.need(other) {
                        open[other] -= 1;
                        waiting.extend((open[other] <= network.need(other)).then_some(other));
                    }
                }
            }
        }
    }
    Ok(None)
}

/// A square that stands between some others and both terminals, by Tarjan's search for articulation points.
fn cut_square(network: &Network, allowance: &mut Allowance) -> Result<Option<Vertex>, Stopped> {
    let Some(root) = network.neighbours(network.terminals()[0]).next() else { return Ok(None) };
    let mut order = vec![0u32; network.size()];
    order[network.squares()..].fill(1);
    let mut clock = 2;
    order[root] = clock;
    // Each entry is a square, how many of its links are done, and the earliest vertex that its subtree touches.
    let mut stack = vec![(root as u32, 0u8, clock)];
    while let Some((vertex, mut done, mut low)) = stack.pop() {
        allowance.tick()?;
        let mut fresh = None;
        for &next in &network.links(vertex as Vertex)[usize::from(done)..] {
            done += 1;
            if order[next as Vertex] == 0 {
                fresh = Some(next);
                break;
            }
            low = low.min(order[next as Vertex]);
        }
        if let Some(next) = fresh {
            clock += 1;
            order[next as Vertex] = clock;
            stack.extend([(vertex, done, low), (next, 0, clock)]);
        } else if let Some((parent, _, parent_low)) = stack.last_mut() {
            if low >= order[*parent as Vertex] {
                return Ok(Some(*parent as Vertex));
            }
            *parent_low = low.min(*parent_low);
        }
    }
    Ok(None)
}
