//! Answers a request: which lengths and starts to search, and in what order.

use super::existence::obstacle;
use super::graph::{Graph, Island, Vertex};
use super::search::{Allowance, Order, Search, Verdict};
use super::{Cell, Method, Outcome, Reason, Refusal, Request, Tour};
use crate::budget::{Budget, Stopped};

/// A few seconds of search.
const DEFAULT_NODES: u64 = 50_000_000;

/// Finds the tour that was asked for, or proves that there is none.
pub fn solve(request: &Request, budget: &Budget) -> Result<Outcome, Refusal> {
    let request = &request.settled()?;
    let reason = obstacle(request, request.from);
    if let (Some(reason), false) = (reason, request.longest) {
        return Ok(Outcome::Impossible(reason));
    }
    let graph = &Graph::new(&request.grid, request.method.letters())?;
    let allowance = Allowance::new(budget, DEFAULT_NODES);
    let mut solver = Solver { request, graph, islands: graph.islands(), allowance };
    Ok(solver.answer(reason).unwrap_or(Outcome::Unknown(None)))
}

struct Solver<'a> {
    request: &'a Request,
    graph: &'a Graph<'a>,
    islands: Vec<Island>,
    allowance: Allowance<'a>,
}

impl Solver<'_> {
    fn answer(&mut self, known: Option<Reason>) -> Result<Outcome, Stopped> {
        let known = known.or_else(|| self.disconnection());
        if known.is_none()
            && let Some(tour) = self.path_of(self.graph.size())?
        {
            return Ok(Outcome::Found(tour));
        }
        let reason = known.unwrap_or(Reason::Exhausted(self.request.from));
        if self.request.longest {
            let largest = self.starts().map(|start| self.islands[start].colours.iter().sum()).max().unwrap_or(0);
            for length in (1..=largest.min(self.graph.size() - 1)).rev() {
                if let Some(path) = self.path_of(length)? {
                    return Ok(Outcome::Partial(path, reason));
                }
            }
        }
        Ok(Outcome::Impossible(reason))
    }

    fn disconnection(&self) -> Option<Reason> {
        let start = self.starts().start;
        let apart = self.islands.iter().position(|island| island.root != self.islands[start].root)?;
        Some(Reason::Unreachable(self.graph.cells[start], self.graph.cells[apart]))
    }

    fn starts(&self) -> std::ops::Range<Vertex> {
        let from = self.request.from.and_then(|cell| self.graph.vertex(cell));
        from.map_or(0..self.graph.size(), |start| start..start + 1)
    }

    fn end(&self) -> Option<Vertex> {
        self.request.to.and_then(|cell| self.graph.vertex(cell))
    }

    /// A path of `length` squares from the first start that has one.
    fn path_of(&mut self, length: usize) -> Result<Option<Tour>, Stopped> {
        let whole = length == self.graph.size();
        self.allowance.sweep(self.starts().len())?;
        for start in self.starts() {
            if !self.has_room(start, length) || whole && obstacle(self.request, Some(self.graph.cells[start])).is_some()
            {
                continue;
            }
            if let Some(path) = self.path_from(start, length)? {
                return Ok(self.graph.tour(&path));
            }
            // A closed tour passes through every square, so any start would have found it.
            if whole && self.request.closed && self.request.to.is_none() {
                break;
            }
        }
        Ok(None)
    }

    /// Whether the island of `start` has the squares for such a path, and its end.
    fn has_room(&self, start: Vertex, length: usize) -> bool {
        let (island, used) = (self.islands[start], self.graph.colours_used(start, length));
        (0..2).all(|colour| used[colour] <= island.colours[colour])
            && self.end().is_none_or(|end| self.islands[end].root == island.root)
    }

    /// An early wrong turn can cost a search for ever, where another order of trial succeeds at once. So `auto` keeps
    /// starting afresh, with more patience each time, until one attempt finds a path or runs out of branches.
    fn path_from(&mut self, start: Vertex, length: usize) -> Result<Option<Vec<Vertex>>, Stopped> {
        let method = self.request.method;
        let mut patience = if method == Method::Auto { 2 * length as u64 + 8 } else { u64::MAX };
        let mut ranking = self.rim_first();
        let mut random = fastrand::Rng::with_seed(0);
        // What rules a path out is often near one end, and only shows early to a search that starts there.
        let backwards = Request { to: Some(self.graph.cells[start]), ..self.request.clone() };
        let mut directions = vec![(self.request, start)];
        directions.extend(self.end().map(|end| (&backwards, end)));
        loop {
            for &(request, first) in &directions {
                self.allowance.sweep(self.graph.size())?;
                let order = if method.is_classic() { Order::Listed } else { Order::Warnsdorff(&ranking) };
                match Search::new(self.graph, request, first, length).run(order, patience, &mut self.allowance)? {
                    Verdict::Found(path) if first == start => return Ok(Some(path)),
                    Verdict::Found(path) => return Ok(Some(path.into_iter().rev().collect())),
                    Verdict::Exhausted => return Ok(None),
                    Verdict::Abandoned => {}
                }
            }
            patience = patience.saturating_add(patience / 8);
            ranking.fill_with(|| random.u32(..));
        }
    }

    /// Ranks the squares by their distance from the centre, so that the well-connected middle is kept for last.
    fn rim_first(&self) -> Vec<u32> {
        let grid = self.graph.grid;
        let offset = |line: u32, side: u32| u64::from((2 * line + 1).abs_diff(side)).pow(2);
        let distance = |cell: &Cell| offset(cell.file, grid.files()) + offset(cell.rank, grid.ranks());
        self.graph.cells.iter().map(|cell| !u32::try_from(distance(cell)).unwrap_or(u32::MAX)).collect()
    }
}
