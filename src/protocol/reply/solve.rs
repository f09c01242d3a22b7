//! The reply to `solve`.

use std::time::Duration;

use crate::budget::Budget;
use crate::checkmate::{Findings, Problem, Stipulation, Table};
use crate::protocol::{Code, Line, Printer, Refusal, Reply};

/// What was proved of one problem, and what that cost.
pub struct SolveAnswer {
    pub stipulation: Stipulation,
    pub findings: Findings,
    pub nodes: u64,
    pub elapsed: Duration,
}

impl SolveAnswer {
    pub fn of(problem: &Problem, table: &mut Table, threads: usize, budget: &Budget) -> Result<Self, Refusal> {
        let stipulation = problem.stipulation;
        match problem.solve(table, threads, budget) {
            Ok(findings) => Ok(Self { stipulation, findings, nodes: budget.nodes(), elapsed: budget.elapsed() }),
            Err(cause) => Err(Code::Limit.because(format!("{stipulation} has solutions, but {cause}"))),
        }
    }

    pub fn proof(&self, out: &mut Printer) {
        self.findings.proof.iter().flat_map(|proof| proof.lines()).for_each(|line| out.picture(line));
    }

    /// Ends `line` with the result and its fields.
    pub fn fields(&self, line: Line) {
        let Findings { complete, ref keys, solutions, shortest, .. } = self.findings;
        let result = match (complete, solutions) {
            (false, _) => "unknown",
            (true, 0) => "none",
            (true, _) => "solved",
        };
        line.result(result)
            .string("stipulation", self.stipulation)
            .optional("shortest", shortest.map(u64::from))
            // The lines of a helpmate may pass 2^53, and a field keeps one type.
            .string("solutions", solutions)
            .moves("keys", keys.iter().copied())
            .end();
    }
}

impl Reply for SolveAnswer {
    fn write(&self, out: &mut Printer) {
        if out.style.timing {
            out.line("info").effort(self.nodes, self.elapsed).end();
        }
        self.proof(out);
        self.fields(out.line("solve"));
    }
}
