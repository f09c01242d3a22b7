//! The `info` line of a search for the best move, and the result of `bench`.

use std::time::Duration;

use crate::play::{Report, Score};
use crate::protocol::{Printer, Reply};

impl Reply for Report {
    fn write(&self, out: &mut Printer) {
        let line = out.line("info").number("depth", self.depth.into());
        let line = line.number("seldepth", self.selective_depth.into()).number("multipv", self.rank.into());
        let line = match self.score {
            Score::Mate(moves) => line.score("mate", moves),
            score => line.score("cp", score.value()),
        };
        let line = line.nodes(self.nodes, self.elapsed).number("hashfull", self.hashfull.into());
        let line = if self.tbhits > 0 { line.number("tbhits", self.tbhits) } else { line };
        line.time(self.elapsed).variation(&self.line).end();
    }
}

/// The news that a score is exact.
pub struct ShortestMate(pub Score);

impl Reply for ShortestMate {
    fn write(&self, out: &mut Printer) {
        if let Score::Mate(moves) = self.0 {
            let mate = if moves > 0 { "mate" } else { "mated" };
            out.note(format_args!("{mate} in {} is proved shortest", moves.abs()));
        }
    }
}

/// What `bench` has measured.
pub struct Bench {
    pub positions: usize,
    pub depth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
}

impl Reply for Bench {
    fn write(&self, out: &mut Printer) {
        let Self { positions, depth, nodes, elapsed } = *self;
        // Testing frameworks look for this line, with each number before its name.
        if !out.style.json {
            let rate = (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
            let rate = if out.style.timing { format!(" {rate} nps") } else { String::new() };
            out.line(&format!("{nodes} nodes{rate}")).end();
        }
        let line = out.line("bench").result("done").number("positions", positions as u64);
        line.number("depth", depth.into()).effort(nodes, elapsed).end();
    }
}
