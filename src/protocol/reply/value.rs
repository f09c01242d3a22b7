//! Values that several lines have.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::Display;
use std::time::Duration;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};

use crate::board::{Move, Portable, Position, Square};
use crate::protocol::Style;

/// A move in UCI notation, or in SAN under the option SAN.
#[derive(Serialize, JsonSchema, Clone, PartialEq, Eq, PartialOrd, Ord)]
#[schemars(extend("minLength" = 2))]
pub struct MoveName(pub String);

impl MoveName {
    /// A legal move of `position`.
    pub fn new(position: &Position, mv: Move, style: &Style) -> Self {
        Self(style.spell(position, mv))
    }

    /// Legal moves of `position`, in ASCII order.
    pub fn sorted(position: &Position, moves: impl IntoIterator<Item = Move>, style: &Style) -> Vec<Self> {
        let mut names: Vec<_> = moves.into_iter().map(|mv| Self::new(position, mv, style)).collect();
        names.sort_unstable();
        names
    }

    /// The moves of a line that UCI defines.
    pub fn in_uci(moves: &[Move], style: &Style) -> Vec<Self> {
        moves.iter().map(|&mv| Self(style.spell_uci(mv))).collect()
    }
}

/// Each of `moves`, which are played one after another from `start`, with the position before it.
pub fn with_positions(start: &Position, moves: &[Move]) -> impl Iterator<Item = (Position, Move)> {
    moves.iter().scan(*start, |position, &mv| {
        let next = position.play(Portable, mv);
        Some((std::mem::replace(position, next), mv))
    })
}

/// A square, such as e4.
#[derive(Serialize, JsonSchema, PartialEq, Eq, PartialOrd, Ord)]
#[schemars(extend("pattern" = "^[a-z]+[1-9][0-9]*$"))]
pub struct SquareName(String);

impl SquareName {
    pub fn new(square: impl Display) -> Self {
        Self(square.to_string())
    }

    /// In ASCII order.
    pub fn sorted(squares: impl IntoIterator<Item = Square>) -> Vec<Self> {
        let mut names: Vec<_> = squares.into_iter().map(Self::new).collect();
        names.sort_unstable();
        names
    }
}

/// A count that may pass 2^53, in decimal.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("pattern" = "^[0-9]+$"))]
pub struct BigCount(pub String);

impl From<u64> for BigCount {
    fn from(count: u64) -> Self {
        Self(count.to_string())
    }
}

/// A string that is made only as it is written.
#[derive(JsonSchema)]
pub struct Text<'a>(#[schemars(with = "String")] pub &'a dyn Display);

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self.0)
    }
}

/// A list whose items are made only as they are written, so that it is never held. It can be written once.
pub struct LazyList<'a, T>(RefCell<Box<dyn Iterator<Item = T> + 'a>>);

impl<'a, T> LazyList<'a, T> {
    pub fn new(items: impl Iterator<Item = T> + 'a) -> Self {
        Self(RefCell::new(Box::new(items)))
    }
}

impl<T: Serialize> Serialize for LazyList<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

impl<T: JsonSchema> JsonSchema for LazyList<'_, T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        Vec::<T>::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Vec::<T>::json_schema(generator)
    }
}

/// What a search has cost.
#[derive(Serialize, JsonSchema, Default)]
#[schemars(extend("dependentRequired" = {"nps": ["time"], "time": ["nps"]}))]
pub struct Cost {
    /// The nodes searched.
    pub nodes: u64,
    /// Nodes a second. Not with --no-timing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nps: Option<u64>,
    /// Milliseconds spent. Not with --no-timing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<u64>,
}

impl Cost {
    pub fn new(nodes: u64, elapsed: Duration, style: &Style) -> Self {
        let rate = nodes as f64 / elapsed.as_secs_f64().max(1e-6);
        Self {
            nodes,
            nps: style.timing.then_some(rate as u64),
            time: style.timing.then_some(elapsed.as_millis() as u64),
        }
    }
}
