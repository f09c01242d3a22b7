//! The lines that only the reply to a file has.

use crate::notation::records::{Cause, RecordError};
use crate::protocol::{Code, Printer, Refusal, Reply};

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

/// A bad record, with the line of the file where the error is.
pub struct RecordRefused<'a> {
    pub number: u64,
    pub line: u64,
    pub refusal: &'a Refusal,
}

impl Reply for RecordRefused<'_> {
    fn write(&self, out: &mut Printer) {
        let line = out.line("record").ordinal("record", self.number).result("error");
        line.text("error", self.refusal.code.name())
            .number("line", self.line)
            .text("message", &self.refusal.message)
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
