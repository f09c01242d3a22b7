//! The replies of `go`, but for the lines of a search for the best move.

use crate::board::{Move, Position};
use crate::budget::Budget;
use crate::checkmate::MateVerdict;
use crate::play::Chances;
use crate::protocol::{Printer, Reply};

/// The leaves under each move, and their total.
pub struct Perft<'a> {
    pub position: &'a Position,
    pub counts: &'a [(Move, u64)],
    pub total: u64,
}

impl Reply for Perft<'_> {
    fn write(&self, out: &mut Printer) {
        let mut counts: Vec<_> = self.counts.iter().map(|&(mv, count)| (out.spell(self.position, mv), count)).collect();
        counts.sort();
        for (name, count) in counts {
            if out.style.json {
                out.line("perft").string("move", name).string("nodes", count).end();
            } else {
                out.line(&format!("{name}:")).text("nodes", count).end();
            }
        }
        let searched = if out.style.json { "searched" } else { "searched:" };
        out.line("Nodes").result(searched).text("nodes", self.total).end();
    }
}

/// The end of a `go`: the move to play, if there is one, and the reply to ponder on.
#[derive(Clone, Copy, Debug, Default)]
pub struct BestMove {
    pub best: Option<Move>,
    pub ponder: Option<Move>,
    /// What a `go mate` has proved.
    pub verdict: Option<MateVerdict>,
}

impl BestMove {
    /// The end of a `go`, or of a `go mate`, that could not be run.
    pub fn refused(mate: bool) -> Self {
        Self { verdict: mate.then_some(MateVerdict::Unknown), ..Self::default() }
    }

    pub fn of(line: &[Move]) -> Self {
        Self { best: line.first().copied(), ponder: line.get(1).copied(), verdict: None }
    }
}

impl Reply for BestMove {
    fn write(&self, out: &mut Printer) {
        let best = self.best.map_or("(none)".into(), |mv| out.spell_uci(mv));
        let ponder = self.ponder.map(|mv| out.spell_uci(mv));
        let mut line = out.line("bestmove").result(&best);
        if let Some(ponder) = ponder {
            line = line.string("ponder", ponder);
        }
        if let Some(verdict) = self.verdict {
            line = line.json_only(|line| line.word("verdict", verdict_word(verdict)));
        }
        line.end();
    }
}

fn verdict_word(verdict: MateVerdict) -> &'static str {
    match verdict {
        MateVerdict::Mate => "mate",
        MateVerdict::Mated => "mated",
        MateVerdict::NoMate => "none",
        MateVerdict::Unknown => "unknown",
    }
}

/// The score of a position with no legal move.
pub struct GameOver {
    pub checkmate: bool,
}

impl Reply for GameOver {
    fn write(&self, out: &mut Printer) {
        out.line("info").number("depth", 0).score(if self.checkmate { "mate" } else { "cp" }, 0).end();
    }
}

/// A proved mate, by a line that runs to it.
pub struct MatingLine<'a> {
    pub line: &'a [Move],
    pub budget: &'a Budget<'a>,
}

impl Reply for MatingLine<'_> {
    fn write(&self, out: &mut Printer) {
        let plies = self.line.len() as i32;
        let moves = if plies % 2 == 1 { (plies + 1) / 2 } else { -plies / 2 };
        let line = out.line("info").number("depth", self.line.len() as u64).score("mate", moves);
        let line = line.wdl(Chances::of_mate(moves));
        line.effort(self.budget.nodes(), self.budget.elapsed()).variation(self.line).end();
    }
}
