//! Depth-first search for a path of a given length from a given square.
//!
//! It skips only branches that hold no such path, so the first path in the order of trial is always the one found.
//! A square with at most one unvisited neighbour is *tight*: the rest of the path can begin or end on it, but cannot
//! pass through. A branch is dead once more squares are tight than the path can afford to leave out.

use arrayvec::ArrayVec;

use crate::budget::{Allowance, Stopped};
use crate::tour::Request;
use crate::tour::model::graph::{Graph, Vertex};

/// The order in which a square's neighbours are tried.
#[derive(Clone, Copy)]
pub enum Order<'a> {
    /// As the graph lists them.
    Listed,
    /// Fewest ways on first, and among equals the lowest in this ranking of the vertices.
    Warnsdorff(&'a [u32]),
}

/// How a search ended.
pub enum SearchEnd {
    Found(Vec<Vertex>),
    Exhausted,
    /// It reached its own node limit with branches left.
    Unfinished,
}

/// One search, and the path that it has so far.
pub struct DepthFirst<'a> {
    graph: &'a Graph<'a>,
    start: Vertex,
    length: usize,
    last_color: usize,
    /// How many squares of each colour the path leaves out.
    spare: [usize; 2],
    may_end: Vec<bool>,
    path: Vec<Vertex>,
    visited: Vec<bool>,
    /// Each square's number of unvisited neighbours.
    exits: Vec<u8>,
    tally: Tally,
}

/// Counts over the unvisited squares.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// Tight squares, by colour.
    tight: [isize; 2],
    /// Squares that the path may end on.
    ends: isize,
    /// Those of them with exactly one exit.
    tight_ends: isize,
}

impl<'a> DepthFirst<'a> {
    /// A search for `length` squares from `start`, with ends that the request allows.
    pub fn new(graph: &'a Graph<'a>, request: &Request, start: Vertex, length: usize) -> Self {
        let vertices = 0..graph.size();
        let last_color = graph.last_color(start, length);
        let may_end =
            |end| graph.color(end) == last_color && request.allows_ends(graph.cells[start], graph.cells[end], length);
        let used = graph.colors_used(start, length);
        let light: usize = vertices.clone().map(|vertex| graph.color(vertex)).sum();
        let mut search = Self {
            graph,
            start,
            length,
            last_color,
            spare: [(graph.size() - light).saturating_sub(used[0]), light.saturating_sub(used[1])],
            may_end: vertices.clone().map(may_end).collect(),
            path: Vec::with_capacity(length),
            visited: vec![false; graph.size()],
            exits: vertices.clone().map(|vertex| graph.neighbours(vertex).len() as u8).collect(),
            tally: Tally::default(),
        };
        vertices.for_each(|vertex| search.count(vertex, 1));
        search
    }

    /// Searches for at most `node_limit` nodes.
    pub fn run(mut self, order: Order, mut node_limit: u64, allowance: &mut Allowance) -> Result<SearchEnd, Stopped> {
        // Each entry is a square to try, and the length of the path that it extends.
        let mut waiting = vec![(self.start as u32, 0u32)];
        while let Some((vertex, depth)) = waiting.pop() {
            if node_limit == 0 {
                return Ok(SearchEnd::Unfinished);
            }
            node_limit -= 1;
            allowance.tick()?;
            while self.path.len() > depth as usize {
                self.retreat();
            }
            let vertex = vertex as Vertex;
            self.advance(vertex);
            if self.path.len() < self.length {
                waiting.extend(self.candidates(vertex, order).iter().rev().map(|&next| (next as u32, depth + 1)));
            } else if self.may_end[vertex] {
                return Ok(SearchEnd::Found(self.path));
            }
        }
        Ok(SearchEnd::Exhausted)
    }

    fn candidates(&self, head: Vertex, order: Order) -> ArrayVec<Vertex, 8> {
        let open = self.graph.neighbours(head).filter(|&next| !self.visited[next] && self.promising(next));
        let mut candidates: ArrayVec<Vertex, 8> = open.collect();
        if let Order::Warnsdorff(ranking) = order {
            candidates.sort_by_key(|&next| (self.exits[next], ranking[next]));
        }
        candidates
    }

    /// False only if the path cannot be finished by way of `next`.
    fn promising(&self, next: Vertex) -> bool {
        if self.path.len() + 1 == self.length {
            return self.may_end[next];
        }
        let rest = self.tally_with(next, -1);
        let mut left_out = rest.tight;
        left_out[self.last_color] -= rest.tight_ends.min(1);
        self.exits[next] > 0 && rest.ends > 0 && (0..2).all(|color| left_out[color] <= self.spare[color] as isize)
    }

    fn advance(&mut self, vertex: Vertex) {
        self.count(vertex, -1);
        self.visited[vertex] = true;
        self.path.push(vertex);
        self.change_exits(vertex, -1);
    }

    fn retreat(&mut self) {
        if let Some(vertex) = self.path.pop() {
            self.change_exits(vertex, 1);
            self.visited[vertex] = false;
            self.count(vertex, 1);
        }
    }

    /// Visited neighbours are passed over: their counts are right again by the time they are left.
    fn change_exits(&mut self, around: Vertex, change: i8) {
        for vertex in self.graph.neighbours(around) {
            if !self.visited[vertex] {
                self.count(vertex, -1);
                self.exits[vertex] = self.exits[vertex].wrapping_add_signed(change);
                self.count(vertex, 1);
            }
        }
    }

    fn count(&mut self, vertex: Vertex, sign: isize) {
        self.tally = self.tally_with(vertex, sign);
    }

    /// The tally with `vertex` added (1) or taken out (-1).
    fn tally_with(&self, vertex: Vertex, sign: isize) -> Tally {
        let exits = self.exits[vertex];
        let may_end = self.may_end[vertex];
        let mut tally = self.tally;
        if exits <= 1 {
            tally.tight[self.graph.color(vertex)] += sign;
        }
        tally.ends += sign * isize::from(may_end);
        tally.tight_ends += sign * isize::from(may_end && exits == 1);
        tally
    }
}
