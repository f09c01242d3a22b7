//! Backtracking: one search for all the textbook methods, which differ only in the order of their moves.

use arrayvec::ArrayVec;

use super::Ending;
use crate::budget::Stopped;
use crate::tour::model::graph::{Graph, Vertex};
use crate::tour::{Method, Request};

/// One step of a search.
#[derive(Clone, Copy)]
pub enum Change {
    Place(Vertex),
    Undo(Vertex),
}

/// A search, with the stack that recursion would keep: a board may have a million squares.
pub struct Search<'a> {
    pub request: &'a Request,
    pub graph: &'a Graph<'a>,
    pub path: Vec<Vertex>,
    /// For each square of the path, the moves from it that are still to be tried, the next one last.
    pub untried: Vec<ArrayVec<u32, 8>>,
    visited: Vec<bool>,
    longest: Vec<Vertex>,
    /// The length of the longest path so far. That path is copied to `longest` only when it is about to be undone.
    longest_length: usize,
    placed: u64,
}

impl<'a> Search<'a> {
    pub fn new(request: &'a Request, graph: &'a Graph<'a>) -> Self {
        let visited = vec![false; graph.size()];
        Self { request, graph, path: vec![], untried: vec![], visited, longest: vec![], longest_length: 0, placed: 0 }
    }

    /// Searches from `start`. It asks `pay` before each step, and tells `watch` after it.
    pub fn run(
        mut self,
        start: Vertex,
        mut pay: impl FnMut(Change) -> Result<(), Stopped>,
        mut watch: impl FnMut(&Self, Change),
    ) -> Ending {
        let mut next = Some(Change::Place(start));
        let has_tour = loop {
            let Some(change) = next else { break Ok(false) };
            if let Err(stopped) = pay(change) {
                break Err(stopped);
            }
            match change {
                Change::Place(square) => self.place(square),
                Change::Undo(square) => self.undo(square),
            }
            watch(&self, change);
            if self.path.len() == self.graph.size() && self.has_allowed_ends() {
                break Ok(true);
            }
            next = self.next_change();
        };
        self.keep_longest();
        Ending { has_tour, path: self.path, longest: self.longest, placed: self.placed }
    }

    /// The next move from the last square, or else a step back.
    fn next_change(&mut self) -> Option<Change> {
        if let Some(square) = self.untried.last_mut()?.pop() {
            return Some(Change::Place(square as Vertex));
        }
        match self.request.method {
            Method::Greedy => None,
            // With an empty stack it has nothing to go back for.
            Method::Stack if self.untried.iter().all(ArrayVec::is_empty) => None,
            _ => self.path.last().map(|&square| Change::Undo(square)),
        }
    }

    fn place(&mut self, square: Vertex) {
        self.placed += 1;
        self.visited[square] = true;
        self.path.push(square);
        let mut moves: ArrayVec<u32, 8> = self.onward(square).map(|next| next as u32).collect();
        if self.request.method.follows_warnsdorff() {
            // The sort is stable, so the order of the moves breaks ties.
            moves.sort_by_key(|&next| self.onward(next as Vertex).count());
        }
        moves.reverse();
        self.untried.push(moves);
        if self.request.longest && self.path.len() > self.longest_length && self.has_allowed_ends() {
            self.longest_length = self.path.len();
        }
    }

    fn undo(&mut self, square: Vertex) {
        self.keep_longest();
        self.visited[square] = false;
        self.path.pop();
        self.untried.pop();
    }

    /// The unvisited squares a move away, in the order of the moves.
    pub fn onward(&self, square: Vertex) -> impl Iterator<Item = Vertex> {
        self.graph.neighbours(square).filter(|&next| !self.visited[next])
    }

    fn has_allowed_ends(&self) -> bool {
        let length = self.path.len();
        self.request.allows_ends(self.graph.cells[self.path[0]], self.graph.cells[self.path[length - 1]], length)
    }

    fn keep_longest(&mut self) {
        if self.longest_length > self.longest.len() {
            self.longest = self.path[..self.longest_length].to_vec();
        }
    }
}
