//! The exact search for a path of one length, over all its starts, with restarts.

use std::collections::VecDeque;

use fastrand::Rng;

use super::depth_first::{DepthFirst, Order, SearchEnd};
use crate::budget::{Allowance, Stopped};
use crate::tour::model::graph::{Graph, Vertex};
use crate::tour::{Method, Request};

/// An early wrong turn can cost a search for ever, where another start or order of trial succeeds at once. So the
/// search is restarted, with a higher node limit each time, until it finds a path or every start runs out of branches.
pub struct Restarts<'a> {
    graph: &'a Graph<'a>,
    request: &'a Request,
    length: usize,
    /// The starts that are not ruled out, each with the node limit of its next search.
    starts: VecDeque<(Vertex, u64)>,
    ranking: Vec<u32>,
}

impl<'a> Restarts<'a> {
    pub fn new(graph: &'a Graph, request: &'a Request, length: usize, starts: &[Vertex], ranking: &[u32]) -> Self {
        let node_limit = if request.has_fixed_order() { u64::MAX } else { 2 * length as u64 + 8 };
        let starts = starts.iter().map(|&start| (start, node_limit)).collect();
        // Where all squares rank alike, the order of the moves breaks ties.
        let ranking = if request.has_fixed_order() { vec![0; ranking.len()] } else { ranking.to_vec() };
        Self { graph, request, length, starts, ranking }
    }

    /// Searches from the next start. [`SearchEnd::Exhausted`] means that every start is ruled out.
    pub fn advance(&mut self, random: &mut Rng, allowance: &mut Allowance) -> Result<SearchEnd, Stopped> {
        let Some((start, node_limit)) = self.starts.pop_front() else { return Ok(SearchEnd::Exhausted) };
        let mut result = self.search(self.request, start, node_limit, allowance)?;
        // What rules a path out is often near one end, and only shows early to a search that starts there.
        if let (SearchEnd::Unfinished, Some(end)) = (&result, self.request.end.and_then(|cell| self.graph.vertex(cell)))
        {
            let backwards = Request { end: Some(self.graph.cells[start]), ..self.request.clone() };
            result = self.search(&backwards, end, node_limit, allowance)?;
            if let SearchEnd::Found(path) = &mut result {
                path.reverse();
            }
        }
        match result {
            SearchEnd::Exhausted if !self.starts.is_empty() => return Ok(SearchEnd::Unfinished),
            SearchEnd::Unfinished => {
                self.starts.push_back((start, node_limit.saturating_add(node_limit / 4)));
                self.ranking.fill_with(|| random.u32(..));
            }
            _ => {}
        }
        Ok(result)
    }

    fn search(
        &self,
        request: &Request,
        first: Vertex,
        node_limit: u64,
        allowance: &mut Allowance,
    ) -> Result<SearchEnd, Stopped> {
        allowance.sweep(self.graph.size())?;
        let order = match request.method {
            Method::Naive | Method::Stack => Order::Listed,
            _ => Order::Warnsdorff(&self.ranking),
        };
        DepthFirst::new(self.graph, request, first, self.length).run(order, node_limit, allowance)
    }
}
