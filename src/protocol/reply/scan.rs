//! The reply to `scan`.

use super::record::identity;
use crate::checkmate::{Hit, Query};
use crate::notation::records::Record;
use crate::protocol::{Printer, Reply};

/// A `hit` line.
pub struct HitLine<'a> {
    pub record: &'a Record,
    pub query: Query,
    pub hit: &'a Hit,
}

impl Reply for HitLine<'_> {
    fn write(&self, out: &mut Printer) {
        let Hit { ply, position, played, shortest, keys } = self.hit;
        let mut line = out.line("hit").number("record", self.record.number()).number("ply", *ply as u64);
        if let Query::Mate(_) = self.query {
            line = line.optional("shortest", shortest.map(u64::from)).moves("keys", position, keys.iter().copied());
            line = match played.map(|mv| line.spell(position, mv)) {
                Some(name) => line.word("played", &name),
                None => line.optional("played", None),
            };
        }
        let line = line.string("fen", position);
        line.json_only(|line| identity(line.number("line", self.record.line()), self.record)).end();
    }
}

/// The closing line.
#[derive(Default)]
pub struct Totals {
    pub records: u64,
    pub positions: u64,
    pub hits: u64,
    pub unknown: u64,
    pub errors: u64,
}

impl Reply for Totals {
    fn write(&self, out: &mut Printer) {
        let line = out.line("scan").result("done").number("records", self.records).number("positions", self.positions);
        line.number("hits", self.hits).number("unknown", self.unknown).number("errors", self.errors).end();
    }
}
