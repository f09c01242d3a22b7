//! Régin's filter: the undecided moves that every 2-factor uses, or that none does.
//!
//! Every tour is a 2-factor, and two 2-factors differ by cycles whose moves are by turns in one and in the other. Point
//! the moves of one from side 1 to side 0, and the rest the other way. Those cycles are then the directed ones, so a
//! move between two strongly connected components is the same in every 2-factor.

use crate::budget::{Allowance, Stopped};
use crate::tour::model::graph::Vertex;

/// The moves of a search, as they stand.
pub struct Moves<'a> {
    pub ends: &'a [[Vertex; 2]],
    pub edges_at: &'a [Vec<usize>],
    pub is_used: &'a [Option<bool>],
    pub needed: &'a [usize],
}

impl Moves<'_> {
    /// The undecided moves of `vertex`, each with its other end.
    fn open(&self, vertex: Vertex) -> impl Iterator<Item = (usize, Vertex)> {
        let edges = self.edges_at[vertex].iter().filter(|&&edge| self.is_used[edge].is_none());
        edges.map(move |&edge| (edge, self.ends[edge][usize::from(self.ends[edge][0] == vertex)]))
    }
}

/// A choice among the undecided moves. It is kept between calls, since little of it changes.
pub struct Matching {
    /// The side of each vertex: every move changes it.
    sides: Vec<bool>,
    chosen: Vec<bool>,
}

impl Matching {
    pub fn new(sides: Vec<bool>, edges: usize) -> Self {
        Self { sides, chosen: vec![false; edges] }
    }

    /// The moves that all 2-factors agree on, and whether they use each. `None` if there is no 2-factor.
    pub fn filter(&mut self, moves: &Moves, allowance: &mut Allowance) -> Result<Option<Vec<(usize, bool)>>, Stopped> {
        allowance.sweep(2 * self.sides.len())?;
        let mut lacking = moves.needed.to_vec();
        for (edge, &[a, b]) in moves.ends.iter().enumerate() {
            self.chosen[edge] &= moves.is_used[edge].is_none() && lacking[a] > 0 && lacking[b] > 0;
            lacking[a] -= usize::from(self.chosen[edge]);
            lacking[b] -= usize::from(self.chosen[edge]);
        }
        for vertex in 0..lacking.len() {
            while lacking[vertex] > 0 {
                if !self.augment(vertex, moves, &mut lacking, allowance)? {
                    return Ok(None);
                }
            }
        }
        let components = self.components(moves);
        let crosses = |&edge: &usize| components[moves.ends[edge][0]] != components[moves.ends[edge][1]];
        let fixed = (0..moves.ends.len()).filter(|&edge| moves.is_used[edge].is_none()).filter(crosses);
        Ok(Some(fixed.map(|edge| (edge, self.chosen[edge])).collect()))
    }

    /// The moves out of `vertex`, if those that are not chosen lead away from `side`.
    fn arcs(&self, vertex: Vertex, side: bool, moves: &Moves) -> impl Iterator<Item = (usize, Vertex)> {
        moves.open(vertex).filter(move |&(edge, _)| self.chosen[edge] != (self.sides[vertex] == side))
    }

    /// Gives one more move to `root`, and to the nearest vertex on the other side that lacks one.
    fn augment(
        &mut self,
        root: Vertex,
        moves: &Moves,
        lacking: &mut [usize],
        allowance: &mut Allowance,
    ) -> Result<bool, Stopped> {
        let side = self.sides[root];
        let mut parents = vec![None; lacking.len()];
        let mut queue = std::collections::VecDeque::from([root]);
        while let Some(mut vertex) = queue.pop_front() {
            allowance.pass(queue.len())?;
            if self.sides[vertex] != side && lacking[vertex] > 0 {
                lacking[vertex] -= 1;
                lacking[root] -= 1;
                while let Some((edge, parent)) = parents[vertex] {
                    self.chosen[edge] ^= true;
                    vertex = parent;
                }
                return Ok(true);
            }
            for (edge, next) in self.arcs(vertex, side, moves) {
                if next != root && parents[next].is_none() {
                    parents[next] = Some((edge, vertex));
                    queue.push_back(next);
                }
            }
        }
        Ok(false)
    }

    /// Kosaraju's algorithm. Each vertex gets the root of its strongly connected component.
    fn components(&self, moves: &Moves) -> Vec<Option<Vertex>> {
        let size = self.sides.len();
        let mut visited = vec![false; size];
        let mut finished = Vec::with_capacity(size);
        // Each entry is a vertex, and whether all that it leads to is visited.
        let mut stack: Vec<_> = (0..size).map(|vertex| (vertex, false)).collect();
        while let Some((vertex, is_finished)) = stack.pop() {
            if is_finished {
                finished.push(vertex);
            } else if !std::mem::replace(&mut visited[vertex], true) {
                stack.push((vertex, true));
                stack.extend(self.arcs(vertex, false, moves).map(|(_, next)| (next, false)));
            }
        }
        let mut components = vec![None; size];
        let mut stack: Vec<_> = finished.into_iter().map(|root| (root, root)).collect();
        while let Some((vertex, root)) = stack.pop() {
            if components[vertex].is_none() {
                components[vertex] = Some(root);
                stack.extend(self.arcs(vertex, true, moves).map(|(_, next)| (next, root)));
            }
        }
        components
    }
}
