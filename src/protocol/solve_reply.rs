//! The reply to `solve`.

use std::time::Duration;

use super::{Line, Printer, Reply};
use crate::checkmate::{Findings, Stipulation};

/// What was proved of one problem, and what that cost.
pub struct SolveAnswer {
    pub stipulation: Stipulation,
    pub findings: Findings,
    pub nodes: u64,
    pub elapsed: Duration,
}

impl SolveAnswer {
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
        self.findings.proof.iter().flat_map(|proof| proof.lines()).for_each(|line| out.picture(line));
        self.fields(out.line("solve"));
    }
}
