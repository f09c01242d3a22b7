//! The `info` line of a search for the best move.

use super::{Printer, Reply};
use crate::play::{Report, Score};

impl Reply for Report {
    fn write(&self, out: &mut Printer) {
        let line = out.line("info").number("depth", self.depth.into());
        let line = line.number("seldepth", self.selective_depth.into()).number("multipv", self.rank.into());
        let line = match self.score {
            Score::Centipawns(value) => line.score("cp", value),
            Score::Mate(moves) => line.score("mate", moves),
        };
        let line = line.nodes(self.nodes, self.elapsed).number("hashfull", self.table_full.into());
        line.time(self.elapsed).variation(&self.line).end();
    }
}
