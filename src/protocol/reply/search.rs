//! The `info` line of a search for the best move, and the result of `bench`.

use std::time::Duration;

use crate::budget::Budget;
use crate::play::{Event, Report, Score};
use crate::protocol::{Printer, Reply};

impl Reply for Report {
    fn write(&self, out: &mut Printer) {
        write_report(self, None, out);
    }
}

fn write_report(report: &Report, bound: Option<&str>, out: &mut Printer) {
    let line = out.line("info").number("depth", report.depth.into());
    let line = line.number("seldepth", report.selective_depth.into()).number("multipv", report.rank.into());
    let line = match report.score {
        Score::Mate(moves) => line.score("mate", moves),
        score => line.score("cp", score.value()),
    };
    let line = match bound {
        Some(name) => line.marker(name),
        None => line,
    };
    let line = line.wdl(report.wdl()).nodes(report.nodes, report.elapsed).number("hashfull", report.hashfull.into());
    let line = if report.tbhits > 0 { line.number("tbhits", report.tbhits) } else { line };
    line.time(report.elapsed).variation(&report.line).end();
}

/// An event of the search that runs on `budget`.
pub struct Update<'a> {
    pub event: Event<'a>,
    pub budget: &'a Budget<'a>,
}

impl Reply for Update<'_> {
    fn write(&self, out: &mut Printer) {
        match self.event {
            Event::Line(report) => report.write(out),
            Event::LowerBound(report) => write_report(report, Some("lowerbound"), out),
            Event::UpperBound(report) => write_report(report, Some("upperbound"), out),
            Event::RootMove { depth, mv, number } => {
                let mv = out.spell_uci(mv);
                let line = out.line("info").number("depth", depth.into()).string("currmove", mv);
                line.number("currmovenumber", number as u64).effort(self.budget.nodes(), self.budget.elapsed()).end();
            }
        }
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
