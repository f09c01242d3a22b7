//! The lines that only the reply to a file has.

use std::collections::{BTreeMap, HashSet};

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::process::ErrorCode;
use super::value::Text;
use crate::board::Position;
use crate::notation::records::{Cause, Record, RecordError};
use crate::protocol::printer::text::{json_only, unnamed};
use crate::protocol::{Code, Refusal};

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

/// The answer to one record of a file.
#[derive(Serialize, JsonSchema)]
pub struct RecordLine<'a, Answer> {
    /// The record's number, from 1.
    #[serde(serialize_with = "unnamed")]
    record: u64,
    /// The line of the file where the record starts, from 1.
    #[serde(serialize_with = "json_only")]
    line: u64,
    /// The position that the answer is about.
    #[serde(serialize_with = "json_only")]
    fen: Text<'a>,
    #[serde(flatten)]
    labels: Labels<'a>,
    #[serde(flatten)]
    answer: Answer,
}

impl<'a, Answer> RecordLine<'a, Answer> {
    pub fn new(record: &'a Record, position: &'a Position, answer: Answer) -> Self {
        Self { record: record.number(), line: record.line(), fen: Text(position), labels: Labels::of(record), answer }
    }
}

/// What the file itself calls a record.
#[derive(Serialize, JsonSchema)]
pub struct Labels<'a> {
    /// An EPD's id operation, or the cell of a table's id column.
    #[serde(serialize_with = "json_only")]
    id: Option<&'a str>,
    /// A game's tags: each value by its name.
    #[serde(serialize_with = "json_only")]
    #[schemars(with = "BTreeMap<String, String>")]
    tags: Tags<'a>,
}

impl<'a> Labels<'a> {
    pub fn of(record: &'a Record) -> Self {
        Self { id: record.id(), tags: Tags(record) }
    }
}

struct Tags<'a>(&'a Record);

impl Serialize for Tags<'_> {
    /// Of two tags with one name, the first counts.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut names = HashSet::new();
        serializer.collect_map(self.0.tags().filter(|&(name, _)| names.insert(name)))
    }
}

/// A record that was refused.
#[derive(Serialize, JsonSchema)]
pub struct BadRecord<'a> {
    /// The record's number, from 1.
    #[serde(serialize_with = "unnamed")]
    record: u64,
    #[schemars(extend("const" = "error"))]
    result: &'static str,
    #[serde(serialize_with = "unnamed")]
    error: ErrorCode,
    /// The line of the file where the error is, from 1.
    line: u64,
    /// The cause, for people.
    #[serde(serialize_with = "unnamed")]
    message: &'a str,
    #[serde(flatten)]
    labels: Labels<'a>,
}

impl<'a> BadRecord<'a> {
    pub fn new(record: &'a Record, line: u64, Refusal { code, message }: &'a Refusal) -> Self {
        let error = ErrorCode(code.name());
        Self { record: record.number(), result: "error", error, line, message, labels: Labels::of(record) }
    }
}

/// Ends the reply to a file.
#[derive(Serialize, JsonSchema)]
pub struct FileDone {
    #[schemars(extend("const" = "done"))]
    result: &'static str,
    /// The records read.
    records: u64,
    /// How many of them were refused.
    errors: u64,
}

impl FileDone {
    pub fn new(records: u64, errors: u64) -> Self {
        Self { result: "done", records, errors }
    }
}
