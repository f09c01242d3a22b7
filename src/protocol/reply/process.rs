//! The replies that belong to no one job: errors, progress and the UCI handshake.

use crate::budget::{Progress, Stage};
use crate::protocol::{Printer, Refusal, Reply};

/// A refused command.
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
            out.line("error").result(code).number("line", *line).text("message", &refusal.message).end();
        }
    }
}

impl Reply for Progress {
    fn write(&self, out: &mut Printer) {
        let line = match self.stage {
            Stage::Working => out.line("info"),
            Stage::Depth(depth) => out.line("info").number("depth", depth.into()),
            Stage::Counting { step, of, states } => {
                out.line("info").number("step", step).number("of", of).number("states", states)
            }
            Stage::Shares { permille, seconds_left, states } => {
                let line = out.line("info").number("step", permille).number("of", 1000).number("states", states);
                match seconds_left {
                    Some(seconds) => line.number("remaining", seconds.saturating_mul(1000)),
                    None => line,
                }
            }
            Stage::Reading { records } => out.line("info").number("records", records),
            Stage::Tables { table, of } => out.line("info").number("table", table).number("tables", of),
        };
        line.effort(self.nodes, self.elapsed).end();
    }
}

/// A line of one word, such as `readyok`.
pub struct Word(pub &'static str);

impl Reply for Word {
    fn write(&self, out: &mut Printer) {
        out.line(self.0).end();
    }
}

/// The values that an option takes.
#[derive(Clone, Copy, Debug)]
pub enum OptionKind {
    Spin {
        default: u64,
        min: u64,
        max: u64,
    },
    Check {
        default: bool,
    },
    Button,
    /// A string, which starts empty.
    Text,
}

impl OptionKind {
    /// How UCI writes the empty string.
    pub const EMPTY_TEXT: &str = "<empty>";
}

/// The answer to `uci`.
pub struct Identity<'a> {
    pub options: &'a [(&'static str, OptionKind)],
}

impl Reply for Identity<'_> {
    fn write(&self, out: &mut Printer) {
        out.line("id").string("name", concat!("Destrier ", env!("CARGO_PKG_VERSION"))).end();
        out.line("id").string("author", "the Destrier authors").end();
        // In JSON, `type` is taken.
        let label = if out.style.json { "kind" } else { "type" };
        for &(name, kind) in self.options {
            let mut line = out.line("option").word("name", name);
            match kind {
                OptionKind::Spin { default, min, max } => {
                    line = line.word(label, "spin").number("default", default).number("min", min).number("max", max);
                }
                OptionKind::Check { default } => {
                    line = line.word(label, "check");
                    line.name("default");
                    line.either(&[&default.to_string()], &[&default.to_string()]);
                }
                OptionKind::Button => line = line.word(label, "button"),
                OptionKind::Text => line = line.word(label, "string").word("default", OptionKind::EMPTY_TEXT),
            }
            line.end();
        }
        out.line("uciok").end();
    }
}
