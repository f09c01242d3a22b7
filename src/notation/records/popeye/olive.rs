//! The YAML of Olive and of YACPDB: a document for each problem, whose pieces, options and twins are in Popeye's words.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::keywords::{self, SETTINGS};
use super::{Problems, split_word};
use crate::notation::Quoted;
use crate::notation::diagram::Language;
use crate::notation::records::lines::Line;
use crate::notation::records::{Cause, Record};
use crate::notation::text::typography;

const MAX_BYTES: usize = 256 << 10;
const KEYS: [&str; 8] =
    ["authors:", "source:", "solution:", "stipulation:", "comments:", "keywords:", "twins:", "options:"];

pub fn is_diagram(line: &str) -> bool {
    line.starts_with("algebraic:")
}

pub fn is_key(line: &str) -> bool {
    KEYS.iter().any(|key| line.starts_with(key))
}

/// Whether a document may start with `line`.
pub fn is_top_line(line: &str) -> bool {
    let is_name = |name: &str| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    is_border(line) || line.split_once(':').is_some_and(|(name, _)| is_name(name))
}

fn is_border(line: &str) -> bool {
    matches!(line.split([' ', '\t']).next(), Some("---" | "..."))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    id: Value,
    authors: Value,
    source: Value,
    date: Value,
    algebraic: BTreeMap<String, Option<Vec<String>>>,
    stipulation: Option<String>,
    options: Option<Vec<String>>,
    conditions: Option<Vec<String>>,
    twins: Option<BTreeMap<String, String>>,
    /// It gives the letters of the pieces other meanings.
    legend: Option<BTreeMap<String, Value>>,
}

/// Gathers the lines of each document.
#[derive(Default)]
pub struct Documents {
    text: String,
    /// The first line that is neither blank nor a comment.
    line: Option<u64>,
    is_too_long: bool,
}

impl Documents {
    pub fn read(&mut self, line: Line, records: &mut Vec<Record>) {
        if is_border(line.text) {
            return self.finish(records);
        }
        if self.line.is_none() && (line.text.trim().is_empty() || line.text.starts_with(['#', '%'])) {
            return;
        }
        self.line.get_or_insert(line.number);
        self.is_too_long |= self.text.len() + line.text.len() > MAX_BYTES || line.overlong().is_some();
        if !self.is_too_long {
            self.text.extend([line.text, "\n"]);
        }
    }

    /// Ends the document in progress.
    pub fn finish(&mut self, records: &mut Vec<Record>) {
        let Self { text, line: Some(line), is_too_long } = std::mem::take(self) else { return };
        let too_long = || Cause::Limit(format!("the problem is longer than {} KiB", MAX_BYTES >> 10));
        match if is_too_long { Err(too_long()) } else { parse(&text) } {
            Ok(entry) => entry.add_records(line, records),
            Err(cause) => records.push(Record::invalid(line, cause)),
        }
    }
}

/// Aliases may repeat only a little, so that a small document cannot grow into a huge one.
fn parse(text: &str) -> Result<Entry, Cause> {
    let options = serde_saphyr::options! {
        with_snippet: false,
        budget: serde_saphyr::budget! { max_aliases: 16, max_nodes: 20_000, max_total_scalar_bytes: 4 * MAX_BYTES },
        alias_limits: serde_saphyr::alias_limits! { max_total_replayed_events: 1000 },
    };
    serde_saphyr::from_str_with_options(text, options)
        .map_err(|error| Cause::Syntax(format!("the problem's YAML cannot be read: {}", Quoted(&error.to_string()))))
}

impl Entry {
    fn add_records(self, line: u64, records: &mut Vec<Record>) {
        let mut problem = Problems { language: Some(Language::English), line, is_single: true, ..Problems::default() };
        problem.draft.is_announced = true;
        let date = if self.date.is_null() { &self.source["date"]["year"] } else { &self.date };
        for (tag, value) in [("Author", &self.authors), ("Source", &self.source), ("Date", date)] {
            texts(value).iter().for_each(|text| problem.draft.add_text(tag, text));
        }
        if self.algebraic.is_empty() {
            problem.fail(Cause::Position("the problem has no pieces under 'algebraic'".into()));
        } else if self.legend.as_ref().is_some_and(|legend| !legend.is_empty()) {
            problem.fail(Cause::Position("a legend names fairy pieces, which are not supported".into()));
        }
        let first = records.len();
        problem.take_words(&typography::plain(&self.commands().join(" ")), records);
        problem.finish(records);
        let id = texts(&self.id).pop();
        records[first..].iter_mut().for_each(|record| record.id = id.as_deref().map(Into::into));
    }

    /// The problem as Popeye's input.
    fn commands(&self) -> Vec<String> {
        let mut commands = vec!["Pieces".to_owned()];
        for (side, pieces) in &self.algebraic {
            commands.extend(pieces.iter().flatten().map(|piece| format!("{side} {piece}")));
        }
        if let Some(stipulation) = &self.stipulation {
            // A star says that there is set play.
            commands.push(format!("Stipulation {}", stipulation.trim_end_matches(['*', ' '])));
        }
        for option in self.options.iter().chain(&self.conditions).flatten() {
            let is_option = keywords::find(SETTINGS, split_word(option).0, Some(Language::English)).is_some();
            commands.push(format!("{} {option}", if is_option { "Option" } else { "Condition" }));
        }
        for (letter, changes) in
            self.twins.iter().flatten().filter(|(_, changes)| !changes.eq_ignore_ascii_case("diagram"))
        {
            commands.push(format!("{} {changes}", if letter == "a" { "ZeroPosition" } else { "Twin" }));
        }
        commands
    }
}

/// The text of a value, of each item of a list, or of the `name` of a map.
fn texts(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::String(text) => vec![text.trim().replace('\n', " ")],
        Value::Array(items) => items.iter().flat_map(texts).collect(),
        Value::Object(_) => texts(&value["name"]),
        other => vec![other.to_string()],
    }
}
