//! Every Hamiltonian cycle of a quotient, by taking or dropping one edge at a time and propagating what that forces.

use super::quotient::Quotient;
use crate::budget::{Allowance, Stopped};

/// Where the search branches.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Branching {
    /// At the outermost vertex that lacks an edge.
    Inward,
    /// At the outer end of one growing path, as in Warnsdorff's rule.
    AlongPath,
}

/// Why [`Backtrack::run`] returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Cycle,
    Exhausted,
    OutOfNodes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Taken,
    Dropped,
}

/// An edge that was taken by choice, and what is needed to drop it instead.
struct Decision {
    edge: usize,
    trail: usize,
    outermost: usize,
    path_ends: [usize; 2],
}

pub struct Backtrack<'a> {
    graph: &'a Quotient<'a>,
    branching: Branching,
    /// For each edge: 0 to try it first, and otherwise its rank among edges that are as good.
    ranking: Vec<u32>,
    states: Vec<State>,
    /// For each vertex, its edges that are taken.
    degrees: Vec<u8>,
    /// For each vertex, its edges that are not dropped.
    alive: Vec<u8>,
    /// For each end of a piece of path, the other end. A vertex with no edge is its own mate.
    mates: Vec<usize>,
    taken: usize,
    is_odd: bool,
    /// The edges decided, each with the mates that its ends had.
    trail: Vec<(usize, [usize; 2])>,
    decisions: Vec<Decision>,
    /// The vertices at which an edge may now be forced.
    pending: Vec<usize>,
    /// No vertex before this one lacks an edge.
    outermost: usize,
    path_ends: [usize; 2],
    /// Whether the edges decided may still lead to a new cycle.
    is_viable: bool,
}

impl<'a> Backtrack<'a> {
    pub fn new(graph: &'a Quotient<'a>, branching: Branching, ranking: Vec<u32>) -> Self {
        let mut search = Self {
            graph,
            branching,
            ranking,
            states: vec![State::Open; graph.edges.len()],
            degrees: vec![0; graph.size()],
            alive: graph.incident.iter().map(|edges| edges.len() as u8).collect(),
            mates: (0..graph.size()).collect(),
            taken: 0,
            is_odd: false,
            trail: Vec::new(),
            decisions: Vec::new(),
            pending: (0..graph.size()).collect(),
            outermost: 0,
            path_ends: [0, 0],
            is_viable: true,
        };
        search.is_viable =
            graph.forced.iter().all(|&edge| search.is_taken(edge) || search.take(edge)) && search.propagate();
        search
    }

    pub fn is_taken(&self, edge: usize) -> bool {
        self.states[edge] == State::Taken
    }

    /// Searches on to the next cycle, for at most `nodes`.
    pub fn run(&mut self, nodes: u64, allowance: &mut Allowance) -> Result<Event, Stopped> {
        for _ in 0..nodes {
            allowance.tick()?;
            if !self.is_viable {
                let Some(decision) = self.decisions.pop() else { return Ok(Event::Exhausted) };
                self.undo(&decision);
                self.drop_edge(decision.edge);
                self.is_viable = self.propagate();
            } else if self.taken == self.graph.size() {
                self.is_viable = false;
                return Ok(Event::Cycle);
            } else {
                self.is_viable = self.branch();
            }
        }
        Ok(Event::OutOfNodes)
    }

    fn branch(&mut self) -> bool {
        while self.degrees[self.outermost] == 2 {
            self.outermost += 1;
        }
        let vertex = match self.branching {
            Branching::Inward => self.outermost,
            Branching::AlongPath => self.path_ends[0].min(self.path_ends[1]),
        };
        let open = self.graph.edges_at(vertex).filter(|&edge| self.states[edge] == State::Open);
        let best = open.min_by_key(|&edge| {
            let other = self.graph.edges[edge].other_end(vertex);
            (self.ranking[edge] != 0, self.alive[other], self.ranking[edge])
        });
        let Some(edge) = best else { return false };
        self.decisions.push(Decision {
            edge,
            trail: self.trail.len(),
            outermost: self.outermost,
            path_ends: self.path_ends,
        });
        self.take(edge) && self.propagate()
    }

    /// False if no wanted cycle has this edge with those already taken.
    fn take(&mut self, edge: usize) -> bool {
        let graph = self.graph;
        let ends = graph.edges[edge].ends;
        if self.states[edge] != State::Open || ends.iter().any(|&end| self.degrees[end] == 2) {
            return false;
        }
        let mates = ends.map(|end| self.mates[end]);
        let is_odd = self.is_odd != graph.edges[edge].is_odd;
        let closes = mates[0] == ends[1];
        if closes && (self.taken + 1 < graph.size() || is_odd != graph.shifts) {
            return false;
        }
        self.states[edge] = State::Taken;
        self.trail.push((edge, mates));
        self.taken += 1;
        self.is_odd = is_odd;
        ends.iter().for_each(|&end| self.degrees[end] += 1);
        self.pending.extend(ends);
        self.mates[mates[0]] = mates[1];
        self.mates[mates[1]] = mates[0];
        if ends.iter().any(|end| self.path_ends.contains(end)) {
            self.path_ends = mates;
        }
        if self.taken + 1 < graph.size() {
            // An edge between the ends of the new piece would close it too soon.
            for other in graph.edges_at(mates[0]) {
                if self.states[other] == State::Open && graph.edges[other].other_end(mates[0]) == mates[1] {
                    self.drop_edge(other);
                }
            }
        }
        true
    }

    fn drop_edge(&mut self, edge: usize) {
        let ends = self.graph.edges[edge].ends;
        self.states[edge] = State::Dropped;
        self.trail.push((edge, ends));
        ends.iter().for_each(|&end| self.alive[end] -= 1);
        self.pending.extend(ends);
    }

    /// Gives each vertex two edges where it has no choice. False if one cannot have them.
    fn propagate(&mut self) -> bool {
        let graph = self.graph;
        while let Some(vertex) = self.pending.pop() {
            if self.alive[vertex] < 2 {
                return false;
            }
            for edge in graph.edges_at(vertex) {
                if self.states[edge] != State::Open {
                    continue;
                }
                if self.degrees[vertex] == 2 {
                    self.drop_edge(edge);
                } else if self.alive[vertex] == 2 && !self.take(edge) {
                    return false;
                }
            }
        }
        true
    }

    fn undo(&mut self, decision: &Decision) {
        self.pending.clear();
        self.outermost = decision.outermost;
        self.path_ends = decision.path_ends;
        for (edge, mates) in self.trail.drain(decision.trail..).rev() {
            let ends = self.graph.edges[edge].ends;
            if self.states[edge] == State::Taken {
                self.taken -= 1;
                self.is_odd ^= self.graph.edges[edge].is_odd;
                for (end, mate) in ends.into_iter().zip(mates) {
                    self.degrees[end] -= 1;
                    self.mates[mate] = end;
                }
            } else {
                ends.iter().for_each(|&end| self.alive[end] += 1);
            }
            self.states[edge] = State::Open;
        }
    }
}
