//! The reply to `scan`.

use schemars::JsonSchema;
use serde::Serialize;

use super::record::Labels;
use super::value::{MoveName, Text, with_positions};
use crate::checkmate::{Hit, Query};
use crate::notation::records::Record;
use crate::protocol::Style;
use crate::protocol::printer::text::json_only;

/// A position that scan has found.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("dependentRequired" = {"shortest": ["keys"], "keys": ["played"], "played": ["shortest"]}))]
pub struct HitLine<'a> {
    /// The record's number, from 1.
    record: u64,
    /// The moves played before the position.
    ply: usize,
    #[serde(flatten)]
    mate: Option<MateFields>,
    /// The position.
    fen: Text<'a>,
    /// The line of the file where the record starts, from 1.
    #[serde(serialize_with = "json_only")]
    line: u64,
    #[serde(flatten)]
    labels: Labels<'a>,
}

#[derive(Serialize, JsonSchema)]
struct MateFields {
    /// With mate N: the fewest moves that force mate.
    shortest: Option<u32>,
    /// With mate N: the first moves that mate in N or fewer.
    keys: Vec<MoveName>,
    /// With mate N: the move of the game, if there is one.
    // The schema says in this way that a key may be both left out and null.
    #[schemars(extend("anyOf" = [{"type": "string"}, {"type": "null"}]))]
    #[schemars(with = "serde_json::Value")]
    played: Option<MoveName>,
    /// With puzzle N: the mate, against the longest defences.
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Vec<MoveName>>,
}

impl<'a> HitLine<'a> {
    pub fn new(record: &'a Record, query: Query, hit: &'a Hit, style: &Style) -> Self {
        let Hit { ply, position, played, shortest, keys, solution } = hit;
        let mate = matches!(query, Query::Mate(_)).then(|| MateFields {
            shortest: *shortest,
            keys: MoveName::sorted(position, keys.iter().copied(), style),
            played: played.map(|mv| MoveName::new(position, mv, style)),
            solution: (!solution.is_empty()).then(|| {
                with_positions(position, solution).map(|(from, mv)| MoveName::new(&from, mv, style)).collect()
            }),
        });
        let labels = Labels::of(record);
        Self { record: record.number(), ply: *ply, mate, fen: Text(position), line: record.line(), labels }
    }
}

/// Ends scan.
#[derive(Serialize, JsonSchema)]
pub struct ScanDone {
    #[schemars(extend("const" = "done"))]
    pub result: &'static str,
    /// The records read.
    pub records: u64,
    /// Their positions.
    pub positions: u64,
    /// The positions found.
    pub hits: u64,
    /// The positions whose search was cut short.
    pub unknown: u64,
    /// The records that were refused.
    pub errors: u64,
}
