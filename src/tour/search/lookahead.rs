//! An exact search that branches on moves, with propagation and probing, as a look-ahead SAT solver does.
//!
//! The terminals of the [`Network`] count as joined, so a tour is one cycle through every vertex.

use super::depth_first::SearchEnd;
use super::matching::{Matching, Moves};
use crate::budget::{Allowance, Stopped};
use crate::tour::model::disjoint_sets::DisjointSets;
use crate::tour::model::graph::{Graph, Vertex};
use crate::tour::model::network::Network;

/// A probe of every move is too slow on a board with more squares.
pub const MOST_SQUARES: usize = 2500;

/// A move that is decided, and what it takes to undo that.
struct Decided {
    edge: usize,
    /// The far tips of the chains that it joined, if it is used.
    tips: [Vertex; 2],
}

/// A search that can be paused.
pub struct Lookahead {
    ends: Vec<[Vertex; 2]>,
    edges_at: Vec<Vec<usize>>,
    is_used: Vec<Option<bool>>,
    /// For each vertex, the moves that it still needs, and those that are undecided.
    needed: Vec<usize>,
    open: Vec<usize>,
    /// For each tip of a chain of used moves, the other tip.
    tip: Vec<Vertex>,
    /// The moves that the tour still needs.
    missing: usize,
    trail: Vec<Decided>,
    /// The vertices whose moves may now be forced.
    changed: Vec<Vertex>,
    /// For each branch, the length of the trail before it, and the move that it uses.
    branches: Vec<(usize, usize)>,
    is_consistent: bool,
    /// Whether an end has more squares to choose from than the neighbours of a start.
    is_open: bool,
    matching: Matching,
}

impl Lookahead {
    pub fn new(graph: &Graph, network: &Network, allowance: &mut Allowance) -> Result<Self, Stopped> {
        let vertices = 0..network.size();
        let mut ends = Vec::new();
        let mut edges_at = vec![Vec::new(); network.size()];
        for vertex in vertices.clone() {
            for next in network.neighbours(vertex).filter(|&next| next > vertex) {
                edges_at[vertex].push(ends.len());
                edges_at[next].push(ends.len());
                ends.push([vertex, next]);
            }
        }
        let mut tip: Vec<Vertex> = vertices.clone().collect();
        let [entry, exit] = network.terminals();
        tip.swap(entry, exit);
        let side = |vertex: Vertex| {
            if network.is_square(vertex) {
                graph.color(vertex) == 1
            } else {
                network.neighbours(vertex).any(|square| graph.color(square) == 0)
            }
        };
        let mut search = Self {
            matching: Matching::new(vertices.clone().map(side).collect(), ends.len()),
            is_used: vec![None; ends.len()],
            needed: vertices.clone().map(|vertex| network.need(vertex)).collect(),
            open: edges_at.iter().map(Vec::len).collect(),
            ends,
            edges_at,
            tip,
            missing: network.squares() + 1,
            trail: Vec::new(),
            changed: vertices.collect(),
            branches: Vec::new(),
            is_consistent: true,
            is_open: network.terminals().iter().any(|&terminal| network.links(terminal).len() > 8),
        };
        search.is_consistent = search.propagate(allowance)?;
        Ok(search)
    }

    /// Searches on for about `nodes` nodes.
    pub fn run(&mut self, nodes: u64, allowance: &mut Allowance) -> Result<SearchEnd, Stopped> {
        let until = allowance.spent().saturating_add(nodes);
        while allowance.spent() < until {
            if !self.is_consistent {
                let Some((mark, edge)) = self.branches.pop() else { return Ok(SearchEnd::Exhausted) };
                self.undo(mark);
                self.is_consistent = self.assume(edge, false, allowance)?;
            } else if self.missing == 0 {
                return Ok(SearchEnd::Found(self.path()));
            } else if !self.filter(allowance)? || !self.is_connected() {
                self.is_consistent = false;
            } else if let Some(edge) = self.choose(allowance)? {
                self.branches.push((self.trail.len(), edge));
                self.is_consistent = self.assume(edge, true, allowance)?;
            }
        }
        Ok(SearchEnd::Unfinished)
    }

    /// Decides the moves that every 2-factor agrees on. False proves that no tour fits.
    fn filter(&mut self, allowance: &mut Allowance) -> Result<bool, Stopped> {
        let moves = Moves { ends: &self.ends, edges_at: &self.edges_at, is_used: &self.is_used, needed: &self.needed };
        let Some(fixed) = self.matching.filter(&moves, allowance)? else { return Ok(false) };
        for (edge, used) in fixed {
            let holds = match self.is_used[edge] {
                Some(decided) => decided == used,
                None => self.assume(edge, used, allowance)?,
            };
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A tour joins all the squares, so the moves between them that are not ruled out must do so too.
    fn is_connected(&self) -> bool {
        let squares = self.edges_at.len() - 2;
        let mut sets = DisjointSets::new(squares);
        let moves = self.ends.iter().zip(&self.is_used).filter(|&(&[_, b], &used)| b < squares && used != Some(false));
        moves.filter(|&(&[a, b], _)| sets.merge(a, b)).count() == squares - 1
    }

    /// The move to branch on, or `None` if probing has decided some. The tour's ends come first: while one is free,
    /// any square may make do with one move, and little is forced.
    fn choose(&mut self, allowance: &mut Allowance) -> Result<Option<usize>, Stopped> {
        let at_terminals = self.edges_at.iter().rev().take(2).flatten();
        match at_terminals.copied().find(|&edge| self.is_used[edge].is_none()) {
            Some(edge) if self.is_open => Ok(Some(edge)),
            _ => self.probe_all(allowance),
        }
    }

    /// Tries each move both ways. If one way fails, every tour takes the other. If that never happens, returns the
    /// move that decides most both ways.
    fn probe_all(&mut self, allowance: &mut Allowance) -> Result<Option<usize>, Stopped> {
        let mark = self.trail.len();
        let mut best = None;
        for edge in 0..self.ends.len() {
            let mut score = 1;
            for used in [true, false] {
                if self.is_used[edge].is_some() || !self.is_consistent {
                    break;
                }
                let before = self.trail.len();
                let holds = self.assume(edge, used, allowance)?;
                score *= self.trail.len() - before;
                self.undo(before);
                if holds {
                    best = best.max(Some((score, edge)).filter(|_| !used));
                } else {
                    self.is_consistent = self.assume(edge, !used, allowance)?;
                }
            }
        }
        Ok(best.filter(|_| self.is_consistent && self.trail.len() == mark).map(|(_, edge)| edge))
    }

    /// Decides a move, and all that follows. False proves that no tour fits.
    fn assume(&mut self, edge: usize, used: bool, allowance: &mut Allowance) -> Result<bool, Stopped> {
        allowance.tick()?;
        self.changed.clear();
        Ok(self.decide(edge, used) && self.propagate(allowance)?)
    }

    /// A vertex with all its moves can take no other, and one with none to spare must use them all.
    fn propagate(&mut self, allowance: &mut Allowance) -> Result<bool, Stopped> {
        while let Some(vertex) = self.changed.pop() {
            let needed = self.needed[vertex];
            let open = self.open[vertex];
            if open < needed {
                return Ok(false);
            } else if open > 0 && (needed == 0 || needed == open) {
                allowance.tick()?;
                for index in 0..self.edges_at[vertex].len() {
                    let edge = self.edges_at[vertex][index];
                    if self.is_used[edge].is_none() && !self.decide(edge, needed > 0) {
                        return Ok(false);
                    }
                }
            }
        }
        Ok(true)
    }

    /// False if the move would be one too many at a vertex, or would close a cycle that leaves squares out.
    fn decide(&mut self, edge: usize, used: bool) -> bool {
        let [a, b] = self.ends[edge];
        let tips = [self.tip[a], self.tip[b]];
        if used && (self.needed[a] == 0 || self.needed[b] == 0 || tips[0] == b && self.missing > 1) {
            return false;
        }
        self.is_used[edge] = Some(used);
        self.trail.push(Decided { edge, tips });
        for vertex in [a, b] {
            self.open[vertex] -= 1;
            self.needed[vertex] -= usize::from(used);
            self.changed.push(vertex);
        }
        if !used {
            return true;
        }
        self.missing -= 1;
        self.tip[tips[0]] = tips[1];
        self.tip[tips[1]] = tips[0];
        // Only the last move of all may join the two tips of a chain. A terminal's list is long, so use the square's.
        let closing = [tips[0].min(tips[1]), tips[0].max(tips[1])];
        let closes = |&other: &usize| self.ends[other] == closing && self.is_used[other].is_none();
        match self.edges_at[closing[0]].iter().copied().find(closes) {
            Some(other) if self.missing > 1 => self.decide(other, false),
            _ => true,
        }
    }

    fn undo(&mut self, mark: usize) {
        for Decided { edge, tips } in self.trail.drain(mark..).rev() {
            let used = self.is_used[edge].take() == Some(true);
            self.missing += usize::from(used);
            for (vertex, tip) in self.ends[edge].into_iter().zip(tips) {
                self.open[vertex] += 1;
                if used {
                    self.needed[vertex] += 1;
                    self.tip[tip] = vertex;
                }
            }
        }
    }

    /// The squares between the terminals, once no move is missing.
    fn path(&self) -> Vec<Vertex> {
        let entry = self.edges_at.len() - 2;
        let mut previous = entry;
        let onward = |&here: &Vertex| {
            let used = self.edges_at[here].iter().filter(|&&edge| self.is_used[edge] == Some(true));
            let next = used.flat_map(|&edge| self.ends[edge]).find(|&end| end != here && end != previous);
            previous = here;
            next
        };
        std::iter::successors(Some(entry), onward).skip(1).take(entry).collect()
    }
}
