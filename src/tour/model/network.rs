//! A board with two more vertices, the terminals: one is joined to every square that a path may start on, the other
//! to every square that it may end on. Whatever the request, a tour is then a path from terminal to terminal.

use super::graph::{Graph, Vertex};
use super::request::Request;
use crate::budget::{Allowance, Stopped};

/// The squares keep their numbers, and the terminals follow. Like the board, it has no cycle of odd length.
pub struct Network {
    offsets: Vec<u32>,
    targets: Vec<u32>,
}

impl Network {
    /// The network for paths of `length` squares from `start`, or from anywhere.
    pub fn new(
        graph: &Graph,
        request: &Request,
        start: Option<Vertex>,
        length: usize,
        allowance: &mut Allowance,
    ) -> Result<Self, Stopped> {
        let size = graph.size();
        let end = request.end.and_then(|cell| graph.vertex(cell));
        let color_change = usize::from(length.is_multiple_of(2));
        let first_color = match (start, end) {
            (Some(start), _) => graph.color(start),
            (None, Some(end)) => graph.color(end) ^ color_change,
            // A path of odd length has both ends on the commoner colour, and one of even length can be reversed.
            (None, None) => usize::from(2 * (0..size).map(|vertex| graph.color(vertex)).sum::<usize>() > size),
        };
        let fits = |vertex: Vertex, fixed: Option<Vertex>, other: Option<Vertex>| {
            let closes = |other: Vertex| graph.grid.leaper().letter(graph.cells[vertex], graph.cells[other]).is_some();
            fixed.is_none_or(|fixed| fixed == vertex)
                && other.is_none_or(|other| other != vertex && (!request.closed || closes(other)))
        };
        let mut network = Self { offsets: vec![0], targets: Vec::with_capacity(9 * size) };
        let mut terminals = [Vec::new(), Vec::new()];
        for vertex in 0..size {
            allowance.pass(vertex)?;
            network.targets.extend(graph.neighbours(vertex).map(|next| next as u32));
            for (side, (color, fixed, other)) in
                [(first_color, start, end), (first_color ^ color_change, end, start)].into_iter().enumerate()
            {
                if graph.color(vertex) == color && fits(vertex, fixed, other) {
                    network.targets.push((size + side) as u32);
                    terminals[side].push(vertex as u32);
                }
            }
            network.offsets.push(network.targets.len() as u32);
        }
        for squares in terminals {
            network.targets.extend(squares);
            network.offsets.push(network.targets.len() as u32);
        }
        Ok(network)
    }

    /// The number of vertices, terminals included.
    pub fn size(&self) -> usize {
        self.offsets.len() - 1
    }

    pub fn squares(&self) -> usize {
        self.size() - 2
    }

    /// The terminal before the first square, and the one after the last.
    pub fn terminals(&self) -> [Vertex; 2] {
        [self.squares(), self.squares() + 1]
    }

    pub fn is_square(&self, vertex: Vertex) -> bool {
        vertex < self.squares()
    }

    /// How many of a vertex's links a tour uses.
    pub fn need(&self, vertex: Vertex) -> usize {
        1 + usize::from(self.is_square(vertex))
    }

    pub fn links(&self, vertex: Vertex) -> &[u32] {
        &self.targets[self.offsets[vertex] as usize..self.offsets[vertex + 1] as usize]
    }

    pub fn neighbours(&self, vertex: Vertex) -> impl ExactSizeIterator<Item = Vertex> {
        self.links(vertex).iter().map(|&next| next as Vertex)
    }

    pub fn joins(&self, a: Vertex, b: Vertex) -> bool {
        // A terminal's list is long, so look in that of the square.
        self.links(a.min(b)).contains(&(a.max(b) as u32))
    }
}
