//! The replies that belong to no one job: errors, progress and the UCI handshake.

use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;

use super::value::{Cost, MoveName};
use crate::budget::{Progress, Stage};
use crate::protocol::printer::text::unnamed;
use crate::protocol::{Line, Printer, Refusal, Reply};

/// The kind of error.
#[derive(Serialize, JsonSchema)]
#[schemars(extend("examples" = [
    "unknown-command", "syntax", "bad-position", "illegal-move", "no-position", "bad-option", "limit", "file", "internal"
]))]
pub struct ErrorCode(pub &'static str);

/// A refused command.
#[derive(Serialize, JsonSchema)]
pub struct ErrorLine<'a> {
    result: ErrorCode,
    /// The line of input, from 1.
    line: u64,
    /// The cause, for people.
    #[serde(serialize_with = "unnamed")]
    message: &'a str,
}

/// The reply to a refused command.
pub struct Refused<'a> {
    pub refusal: &'a Refusal,
    pub line: u64,
    /// Whether it goes to a GUI, which would take `error` for an unknown reply.
    pub as_info: bool,
}

impl Reply for Refused<'_> {
    fn write(&self, out: &mut Printer) {
        let code = self.refusal.code.name();
        let Self { refusal, line, .. } = self;
        if self.as_info {
            out.note(format_args!("error {code} line {line} {}", refusal.message));
        } else {
            out.line(Line::Error(ErrorLine { result: ErrorCode(code), line: *line, message: &refusal.message }));
        }
    }
}

/// What a job has cost so far. Not with --no-timing.
#[derive(Serialize, JsonSchema, Default)]
#[schemars(extend("dependentSchemas" = {"score": false, "pv": false}, "dependentRequired" = {
    "nodes": ["nps", "time"], "step": ["of"], "of": ["states"], "states": ["step"], "table": ["tables"],
    "tables": ["table"], "currmove": ["currmovenumber"], "currmovenumber": ["currmove"]
}))]
pub struct ProgressLine {
    /// The depth being tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) depth: Option<u32>,
    /// The first move being searched, in UCI notation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) currmove: Option<MoveName>,
    /// Its place in the order of the search, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) currmovenumber: Option<usize>,
    /// The step that a count has reached.
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u64>,
    /// The steps of the whole count.
    #[serde(skip_serializing_if = "Option::is_none")]
    of: Option<u64>,
    /// The states that the count holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    states: Option<u64>,
    /// For a count in shares, an estimate of the milliseconds to go.
    #[serde(skip_serializing_if = "Option::is_none")]
    remaining: Option<u64>,
    /// The records of a file that have been read.
    #[serde(skip_serializing_if = "Option::is_none")]
    records: Option<u64>,
    /// The endgame table that is being built, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<u64>,
    /// The endgame tables to build.
    #[serde(skip_serializing_if = "Option::is_none")]
    tables: Option<u64>,
    #[serde(flatten)]
    pub(super) cost: Cost,
}

impl Reply for Progress {
    fn write(&self, out: &mut Printer) {
        let line = ProgressLine { cost: Cost::new(self.nodes, self.elapsed, &out.style), ..ProgressLine::default() };
        out.line(Line::Progress(match self.stage {
            Stage::Working => line,
            Stage::Depth(depth) => ProgressLine { depth: Some(depth), ..line },
            Stage::Counting { step, of, states } => {
                ProgressLine { step: Some(step), of: Some(of), states: Some(states), ..line }
            }
            Stage::Shares { permille, seconds_left, states } => {
                let remaining = seconds_left.map(|seconds| seconds.saturating_mul(1000));
                ProgressLine { step: Some(permille), of: Some(1000), states: Some(states), remaining, ..line }
            }
            Stage::Reading { records } => ProgressLine { records: Some(records), ..line },
            Stage::Tables { table, of } => ProgressLine { table: Some(table), tables: Some(of), ..line },
        }));
    }
}

/// Writes what a finished job has cost, where times are shown.
pub fn write_cost(out: &mut Printer, nodes: u64, elapsed: Duration) {
    if out.style.timing {
        let cost = Cost::new(nodes, elapsed, &out.style);
        out.line(Line::Progress(ProgressLine { cost, ..ProgressLine::default() }));
    }
}

/// Ends help.
#[derive(Serialize, JsonSchema)]
pub struct HelpDone {
    #[schemars(extend("const" = "done"))]
    pub(super) result: &'static str,
}

/// Part of the reply to uci.
#[derive(Serialize, JsonSchema)]
pub struct EngineName {
    /// The name and version.
    name: &'static str,
}

/// Part of the reply to uci.
#[derive(Serialize, JsonSchema)]
pub struct Author {
    /// Who wrote it.
    author: &'static str,
}

/// An option, in the reply to uci.
#[derive(Serialize, JsonSchema)]
pub struct OptionLine {
    /// Its name for setoption.
    name: &'static str,
    #[serde(flatten)]
    kind: OptionKind,
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum OptionKind {
    /// An option that is a number.
    Spin {
        /// Its first value.
        default: u64,
        /// The least value.
        min: u64,
        /// The greatest value.
        max: u64,
    },
    /// An option that is on or off.
    Check {
        /// Its first value.
        default: bool,
    },
    /// An option that is an action.
    Button,
    /// An option that is text.
    #[serde(rename = "string")]
    Text {
        /// Its first value; `<empty>` stands for no text.
        default: &'static str,
    },
}

impl OptionKind {
    /// How UCI writes the empty string.
    pub const EMPTY_TEXT: &str = "<empty>";

    /// As UCI writes it.
    fn in_uci(self) -> String {
        match self {
            Self::Spin { default, min, max } => format!("spin default {default} min {min} max {max}"),
            Self::Check { default } => format!("check default {default}"),
            Self::Button => "button".into(),
            Self::Text { default } => format!("string default {default}"),
        }
    }
}

/// The answer to `uci`.
pub struct Identity<'a> {
    pub options: &'a [(&'static str, OptionKind)],
}

impl Reply for Identity<'_> {
    fn write(&self, out: &mut Printer) {
        out.line(Line::EngineName(EngineName { name: concat!("Destrier ", env!("CARGO_PKG_VERSION")) }));
        out.line(Line::Author(Author { author: "the Destrier authors" }));
        for &(name, kind) in self.options {
            if out.style.json {
                out.line(Line::Option(OptionLine { name, kind }));
            } else {
                out.plain_line(&format_args!("option name {name} type {}", kind.in_uci()));
            }
        }
        out.line(Line::UciOk);
    }
}
