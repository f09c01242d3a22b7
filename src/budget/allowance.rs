//! A node limit for jobs that must end even when the user sets none.

use super::{Budget, Limits, Memory, Meter, Stopped};

/// How many squares of a plain pass over a board cost as much as one node of search.
const SQUARES_A_NODE: usize = 4;

/// A job's budget, with a default node limit for when the user has set no limit at all.
pub struct Allowance<'a> {
    meter: Meter<'a>,
    limit: u64,
    spent: u64,
}

impl<'a> Allowance<'a> {
    pub fn new(budget: &'a Budget<'a>, default_nodes: u64) -> Self {
        let limits = budget.limits();
        let limit = limits.nodes.unwrap_or(if limits.time.is_some() { u64::MAX } else { default_nodes });
        Self { meter: budget.meter(), limit, spent: 0 }
    }

    pub fn tick(&mut self) -> Result<(), Stopped> {
        if self.spent == self.limit {
            return Err(Stopped);
        }
        self.spent += 1;
        self.meter.tick()
    }

    /// Runs other `work` on at most `nodes`, and at most half of what is left, and pays for what it spends.
    pub fn lend<T>(&mut self, nodes: u64, work: impl FnOnce(&Budget) -> T) -> T {
        let budget = self.meter.budget();
        let limits = Limits { nodes: Some(self.at_most_half(nodes)), time: None };
        let part = budget.part(budget.within_what_is_left(limits));
        let result = work(&part);
        self.pay(part.nodes());
        result
    }

    /// Pays for work that was done without ticks. The next tick looks at the budget.
    pub fn pay(&mut self, nodes: u64) {
        self.meter.end_batch();
        self.meter.budget().spend(nodes);
        self.spent = self.limit.min(self.spent.saturating_add(nodes));
    }

    pub fn memory(&self) -> &'a Memory {
        self.meter.budget().memory()
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// The nodes that a first choice may have: those `wanted`, if that leaves as many for a second.
    pub fn at_most_half(&self, wanted: u64) -> u64 {
        wanted.min((self.limit - self.spent) / 2)
    }

    /// Pays for step `index` of a pass over a board, which is lighter work than a node of search.
    pub fn pass(&mut self, index: usize) -> Result<(), Stopped> {
        if index.is_multiple_of(SQUARES_A_NODE) { self.tick() } else { Ok(()) }
    }

    /// Pays for a whole pass, so that many short searches of a large board are bounded too.
    pub fn sweep(&mut self, squares: usize) -> Result<(), Stopped> {
        (0..squares / SQUARES_A_NODE).try_for_each(|_| self.tick())
    }
}
