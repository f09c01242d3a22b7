//! Gomory's group relaxation: a lower bound on a leaper's moves that is exact for most distant squares.
//!
//! Two neighbouring leaps span a cone, and make the most progress in its direction. They reach only one coset of the
//! lattice that they generate. Any other coset needs other leaps, each of which loses some progress, and the least
//! loss for each coset is a shortest path in a small cyclic group.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Files and ranks, counted in the leaper's strides.
pub type Offset = [i64; 2];

/// A leaper with more cosets than this does without the bound.
const MOST_COSETS: i64 = 4096;

pub struct Cone {
    /// Progress is the dot product with this.
    direction: Offset,
    /// One of the two leaps.
    edge: Offset,
    /// The least progress that is lost on the way to each coset.
    losses: Vec<i64>,
}

impl Cone {
    /// The cone between two of `leaps` that make equal progress in `direction`. The leaper's distances are coprime.
    pub fn new(direction: Offset, [edge, other_edge]: [Offset; 2], leaps: &[Offset]) -> Option<Self> {
        let cosets = cross(edge, other_edge).abs();
        if !(1..=MOST_COSETS).contains(&cosets) {
            return None;
        }
        // Dijkstra's algorithm. A coset that no leaps reach is never asked for.
        let mut losses = vec![i64::MAX; cosets as usize];
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((loss, coset))) = queue.pop() {
            if losses[coset as usize] != i64::MAX {
                continue;
            }
            losses[coset as usize] = loss;
            for &leap in leaps {
                let lost = dot(direction, edge) - dot(direction, leap);
                queue.push(Reverse((loss + lost, (coset + cross(edge, leap)).rem_euclid(cosets))));
            }
        }
        Some(Self { direction, edge, losses })
    }

    /// At least this many moves lead to `offset`, which the leaper can reach. One leap changes it by exactly one.
    pub fn lower_bound(&self, offset: Offset) -> i64 {
        let coset = cross(self.edge, offset).rem_euclid(self.losses.len() as i64);
        (dot(self.direction, offset) + self.losses[coset as usize]) / dot(self.direction, self.edge)
    }
}

fn dot(a: Offset, b: Offset) -> i64 {
    a[0] * b[0] + a[1] * b[1]
}

fn cross(a: Offset, b: Offset) -> i64 {
    a[0] * b[1] - a[1] * b[0]
}
