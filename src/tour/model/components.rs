//! The connected components of a board, and how long a path each can hold.

use super::graph::{Graph, Vertex};
use crate::budget::{Allowance, Stopped};

const UNLABELLED: u32 = u32::MAX;

/// Counts, by [`Graph::color`], of squares that can reach one another.
#[derive(Clone, Copy, Default)]
pub struct Component {
    all: [u32; 2],
    /// Those with two neighbours or more, which a path can pass through.
    passable: [u32; 2],
}

impl Component {
    /// Whether it has the squares for a path of `length` that starts on `colour`.
    pub fn holds(self, color: usize, length: usize) -> bool {
        let has = |counts: [u32; 2], first: usize, length: usize| {
            length.div_ceil(2) <= counts[first] as usize && length / 2 <= counts[1 - first] as usize
        };
        has(self.all, color, length) && has(self.passable, 1 - color, length.saturating_sub(2))
    }

    /// No path on it has more squares than this.
    pub fn path_bound(self) -> usize {
        let alternating = |[a, b]: [u32; 2]| (a + b).min(2 * a.min(b) + 1) as usize;
        alternating(self.all).min(alternating(self.passable) + 2)
    }
}

/// The components of a board.
pub struct Components {
    labels: Vec<u32>,
    components: Vec<Component>,
}

impl Components {
    pub fn new(graph: &Graph, allowance: &mut Allowance) -> Result<Self, Stopped> {
        let mut labels = vec![UNLABELLED; graph.size()];
        let mut components = Vec::new();
        let mut waiting = Vec::new();
        let mut done = 0;
        for root in 0..graph.size() {
            if labels[root] != UNLABELLED {
                continue;
            }
            let label = components.len() as u32;
            let mut component = Component::default();
            labels[root] = label;
            waiting.push(root);
            while let Some(vertex) = waiting.pop() {
                allowance.pass(done)?;
                done += 1;
                component.all[graph.color(vertex)] += 1;
                component.passable[graph.color(vertex)] += u32::from(graph.neighbours(vertex).len() > 1);
                let fresh = |&other: &Vertex| std::mem::replace(&mut labels[other], label) == UNLABELLED;
                waiting.extend(graph.neighbours(vertex).filter(fresh));
            }
            components.push(component);
        }
        Ok(Self { labels, components })
    }

    pub fn of(&self, vertex: Vertex) -> Component {
        self.components[self.labels[vertex] as usize]
    }

    pub fn connect(&self, a: Vertex, b: Vertex) -> bool {
        self.labels[a] == self.labels[b]
    }
}
