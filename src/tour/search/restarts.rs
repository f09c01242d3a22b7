//! The exact search for a path of one length, over all its starts, in instalments.

use std::collections::VecDeque;

use fastrand::Rng;

use super::depth_first::{Order, Search, Verdict};
use crate::budget::Allowance;
use crate::budget::Stopped;
use crate::tour::Request;
use crate::tour::model::graph::{Graph, Vertex};

/// An early wrong turn can cost a search for ever, where another start or order of trial succeeds at once. So a hunt
/// keeps starting afresh, with more patience each time, until it finds a path or every start runs out of branches.
pub struct Hunt<'a> {
    graph: &'a Graph<'a>,
    request: &'a Request,
    length: usize,
    /// The starts that are not ruled out, each with the patience of its next search.
    starts: VecDeque<(Vertex, u64)>,
    ranking: Vec<u32>,
}

impl<'a> Hunt<'a> {
    pub fn new(graph: &'a Graph, request: &'a Request, length: usize, starts: &[Vertex], ranking: &[u32]) -> Self {
        let patience = if request.method.is_classic() { u64::MAX } else { 2 * length as u64 + 8 };
        let starts = starts.iter().map(|&start| (start, patience)).collect();
        Self { graph, request, length, starts, ranking: ranking.to_vec() }
    }

    /// Searches from the next start. [`Verdict::Exhausted`] speaks for all of them.
    pub fn advance(&mut self, random: &mut Rng, allowance: &mut Allowance) -> Result<Verdict, Stopped> {
        let Some((start, patience)) = self.starts.pop_front() else { return Ok(Verdict::Exhausted) };
        let mut verdict = self.search(self.request, start, patience, allowance)?;
        // What rules a path out is often near one end, and only shows early to a search that starts there.
        if let (Verdict::Abandoned, Some(end)) = (&verdict, self.request.to.and_then(|cell| self.graph.vertex(cell))) {
            let backwards = Request { to: Some(self.graph.cells[start]), ..self.request.clone() };
            verdict = self.search(&backwards, end, patience, allowance)?;
            if let Verdict::Found(path) = &mut verdict {
                path.reverse();
            }
        }
        match verdict {
            Verdict::Exhausted if !self.starts.is_empty() => return Ok(Verdict::Abandoned),
            Verdict::Abandoned => {
                self.starts.push_back((start, patience.saturating_add(patience / 4)));
                self.ranking.fill_with(|| random.u32(..));
            }
            _ => {}
        }
        Ok(verdict)
    }

    fn search(
        &self,
        request: &Request,
        first: Vertex,
        patience: u64,
        allowance: &mut Allowance,
    ) -> Result<Verdict, Stopped> {
        allowance.sweep(self.graph.size())?;
        let order = if request.method.is_classic() { Order::Listed } else { Order::Warnsdorff(&self.ranking) };
        Search::new(self.graph, request, first, self.length).run(order, patience, allowance)
    }
}
