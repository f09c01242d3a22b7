//! The lines that only the reply to a file has.

use std::collections::HashSet;

use crate::board::Position;
use crate::notation::records::{Cause, Record, RecordError};
use crate::protocol::{Code, Line, Printer, Refusal, Reply};

impl From<RecordError> for Refusal {
    fn from(error: RecordError) -> Self {
        match error.cause {
            Cause::Position(message) => Code::BadPosition.because(message),
            Cause::Moves(error) => error.into(),
            Cause::Syntax(message) => Code::Syntax.because(message),
            Cause::Limit(message) => Code::Limit.because(message),
        }
    }
}

/// Starts the line of a record whose answer is about `position`.
#[inline(always)]
pub fn record_line<'p, 'a>(out: &'p mut Printer<'a>, record: &Record, position: &Position) -> Line<'p, 'a> {
    if out.style.json {
        return json_record_line(out, record, position);
    }
    out.line("record").ordinal("record", record.number())
}

#[inline(never)]
fn json_record_line<'p, 'a>(out: &'p mut Printer<'a>, record: &Record, position: &Position) -> Line<'p, 'a> {
    let line = out.line("record").ordinal("record", record.number());
    identity(line.number("line", record.line()).string("fen", position), record)
}

/// The JSON keys that name a record. Of two tags with one name, the first counts.
pub(super) fn identity<'p, 'a>(line: Line<'p, 'a>, record: &Record) -> Line<'p, 'a> {
    let line = match record.id() {
        Some(id) => line.string("id", id),
        None => line.optional("id", None),
    };
    let mut names = HashSet::new();
    line.object("tags", record.tags().filter(|&(name, _)| names.insert(name)))
}

/// A bad record, with the line of the file where the error is.
pub struct RecordRefused<'a> {
    pub record: &'a Record,
    pub line: u64,
    pub refusal: &'a Refusal,
}

impl Reply for RecordRefused<'_> {
    fn write(&self, out: &mut Printer) {
        let line = out.line("record").ordinal("record", self.record.number()).result("error");
        line.text("error", self.refusal.code.name())
            .number("line", self.line)
            .text("message", &self.refusal.message)
            .json_only(|line| identity(line, self.record))
            .end();
    }
}

/// The closing line.
pub struct Done<'a> {
    pub verb: &'a str,
    pub records: u64,
    pub errors: u64,
}

impl Reply for Done<'_> {
    fn write(&self, out: &mut Printer) {
        out.line(self.verb).result("done").number("records", self.records).number("errors", self.errors).end();
    }
}
