//! The classic methods one round at a time, with no branch skipped.

use crate::budget::{Allowance, Budget, Limits, Stopped};
use crate::logging::debug;
use crate::tour::model::graph::{Graph, Vertex};
use crate::tour::obstacles::theorems::obstacle;
use crate::tour::{Cell, Grid, Method, Outcome, Reason, Request, TourError};

/// Enough to try everything on 4x4.
const DEFAULT_ROUNDS: u64 = 10_000;
const MAX_AREA: u64 = 1024;

/// What happened in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The piece was put on its first square.
    Start(Cell),
    /// It leapt, by this letter, to this square.
    Leap(char, Cell),
    /// It had nothing left to try from this square, and went back.
    Backtrack(Cell),
}

/// The state of a traced search after one [`Action`].
pub struct Round<'a> {
    /// Counted from 1.
    pub number: u64,
    /// What has just happened.
    pub action: Action,
    walk: &'a Walk<'a>,
}

impl Round<'_> {
    pub fn grid(&self) -> &Grid {
        self.walk.graph.grid
    }

    /// The path as it stands.
    pub fn path(&self) -> Vec<Cell> {
        self.walk.cells(self.walk.path.iter())
    }

    /// The paths waiting on the stack, the next one first. Only [`Method::Stack`] shows any.
    pub fn waiting(&self) -> impl ExactSizeIterator<Item = Vec<Cell>> {
        let Walk { request, path, waiting, .. } = self.walk;
        let shown = if request.method == Method::Stack { waiting.as_slice() } else { &[] };
        shown.iter().rev().map(|(next, depth)| self.walk.cells(path[..*depth].iter().chain([next])))
    }
}

/// Why a request was not traced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceError {
    /// Only the naive and stack methods can be traced.
    Method,
    TooLarge {
        area: u64,
        limit: u64,
    },
    Tour(TourError),
}

impl From<TourError> for TraceError {
    fn from(error: TourError) -> Self {
        Self::Tour(error)
    }
}

/// Answers as [`solve`](crate::tour::solve()) does, showing each round to `watch`. A round costs one node.
pub fn trace(request: &Request, budget: &Budget, watch: &mut dyn FnMut(&Round)) -> Result<Outcome, TraceError> {
    let request = &request.resolved()?;
    if !request.method.is_classic() {
        return Err(TraceError::Method);
    }
    if request.grid.area() > MAX_AREA {
        return Err(TraceError::TooLarge { area: request.grid.area(), limit: MAX_AREA });
    }
    // A node is a round here, so setting up the board costs none.
    let graph = Graph::new(request, &mut Allowance::new(&budget.part(Limits::default()), u64::MAX));
    let Ok(graph) = &graph else { return Ok(Outcome::Unknown(None)) };
    let start = request.start.and_then(|cell| graph.vertex(cell)).ok_or(TourError::NoSquares)?;
    let mut walk = Walk { request, graph, path: Vec::new(), waiting: vec![(start, 0)] };

    let mut allowance = Allowance::new(budget, DEFAULT_ROUNDS);
    let mut number = 0;
    let mut best = Vec::new();
    let finished = walk.longest(&mut best, |walk, action| {
        // Drawing is slow, so a stop cannot wait for the end of the meter's batch.
        budget.check()?;
        allowance.tick()?;
        number += 1;
        watch(&Round { number, action, walk });
        Ok(())
    });
    debug!("tour {}: traced for {number} rounds", request.grid);
    if finished.is_err() {
        return Ok(Outcome::Unknown(graph.tour(&best).filter(|_| request.longest)));
    }
    let reason = obstacle(request, request.start).unwrap_or(Reason::Exhausted(request.start));
    Ok(match graph.tour(&best) {
        Some(tour) if best.len() == graph.size() => Outcome::Found(tour),
        Some(path) if request.longest => Outcome::Partial(path, reason),
        _ => Outcome::Impossible(reason),
    })
}

struct Walk<'a> {
    request: &'a Request,
    graph: &'a Graph<'a>,
    path: Vec<Vertex>,
    /// Each entry stands for a board: one more square after so many of `path`.
    waiting: Vec<(Vertex, usize)>,
}

impl Walk<'_> {
    /// Leaves in `best` the first of the longest paths whose ends the request allows.
    fn longest(
        &mut self,
        best: &mut Vec<Vertex>,
        mut show: impl FnMut(&Self, Action) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let graph = self.graph;
        while let Some(&(vertex, depth)) = self.waiting.last()
            && best.len() < graph.size()
        {
            if self.path.len() > depth
                && let Some(left) = self.path.pop()
            {
                show(self, Action::Backtrack(graph.cells[left]))?;
                continue;
            }
            let cell = graph.cells[vertex];
            let letter = self.path.last().and_then(|&head| graph.grid.leaper().letter(graph.cells[head], cell));
            self.waiting.pop();
            self.path.push(vertex);
            let onward = graph.neighbours(vertex).rev().filter(|next| !self.path.contains(next));
            self.waiting.extend(onward.map(|next| (next, depth + 1)));
            show(self, letter.map_or(Action::Start(cell), |letter| Action::Leap(letter.into(), cell)))?;
            if self.path.len() > best.len() && self.request.allows_ends(graph.cells[self.path[0]], cell, depth + 1) {
                best.clone_from(&self.path);
            }
        }
        Ok(())
    }

    fn cells<'v>(&self, path: impl Iterator<Item = &'v Vertex>) -> Vec<Cell> {
        path.map(|&vertex| self.graph.cells[vertex]).collect()
    }
}
