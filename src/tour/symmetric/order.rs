//! The order in which the frontier programme decides the edges. Its cost depends on little else.

use fastrand::Rng;

use super::quotient::Quotient;
use crate::budget::Budget;

/// The edges that hill climbing may look at in all, which takes some tenths of a second.
const MOST_EFFORT: f64 = 4e6;
/// About how many ways there are to choose the other end of a piece, for each end.
const MATES: f64 = 1.7;

/// The best of three sweeps of the board: by files, by ranks, and from the rim inward.
pub fn sweep(graph: &Quotient) -> Vec<usize> {
    edges_in_order(graph, &best_sweep(graph))
}

/// A sweep, improved by hill climbing for a time that grows with its cost. It is the same on every run.
pub fn improved(graph: &Quotient, budget: &Budget) -> Vec<usize> {
    let mut vertices = best_sweep(graph);
    let mut least = cost(graph, &vertices);
    let mut random = Rng::with_seed(0);
    let mut effort = 0.0;
    while effort < (least / 16.0).min(MOST_EFFORT) && budget.check().is_ok() {
        effort += graph.edges.len() as f64;
        let mut changed = vertices.clone();
        let vertex = changed.remove(random.usize(..vertices.len()));
        changed.insert(random.usize(..vertices.len()), vertex);
        let cost = cost(graph, &changed);
        if cost <= least {
            least = cost;
            vertices = changed;
        }
    }
    edges_in_order(graph, &vertices)
}

fn best_sweep(graph: &Quotient) -> Vec<usize> {
    let inward: Vec<_> = (0..graph.size()).collect();
    let mut by_files = inward.clone();
    let mut by_ranks = inward.clone();
    // The centre has no square, and stays last.
    let orbits = graph.squares.len();
    by_files[..orbits].sort_by_key(|&vertex| (graph.squares[vertex].file, graph.squares[vertex].rank));
    by_ranks[..orbits].sort_by_key(|&vertex| (graph.squares[vertex].rank, graph.squares[vertex].file));
    let sweeps = [by_files, by_ranks, inward].map(|vertices| (cost(graph, &vertices), vertices));
    sweeps.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, vertices)| vertices).unwrap_or_default()
}

/// Each vertex in turn, with its edges to later ones.
fn edges_in_order(graph: &Quotient, vertices: &[usize]) -> Vec<usize> {
    let mut position = vec![0; vertices.len()];
    vertices.iter().enumerate().for_each(|(index, &vertex)| position[vertex] = index);
    let mut edges = Vec::with_capacity(graph.edges.len());
    for &vertex in vertices {
        let first = edges.len();
        let other = |&edge: &usize| position[graph.edges[edge].other_end(vertex)];
        edges.extend(graph.edges_at(vertex).filter(|edge| other(edge) > position[vertex]));
        edges[first..].sort_by_key(other);
    }
    edges
}

/// An estimate of the states in all layers, as if the open vertices had their degrees independently.
fn cost(graph: &Quotient, vertices: &[usize]) -> f64 {
    let mut decided = vec![0; graph.size()];
    let mut states = 1.0;
    let mut total = 0.0;
    for edge in edges_in_order(graph, vertices) {
        for end in graph.edges[edge].ends {
            let edges = graph.incident[end].len();
            states *= choices(decided[end] + 1, edges) / choices(decided[end], edges);
            decided[end] += 1;
        }
        total += states;
    }
    total
}

/// What a vertex can look like once so many of its edges are decided.
fn choices(decided: usize, edges: usize) -> f64 {
    let least = 2_usize.saturating_sub(edges - decided);
    (least..=decided.min(2)).map(|degree| if degree == 1 { MATES } else { 1.0 }).sum()
}
