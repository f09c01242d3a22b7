//! Golden transcripts: each `tests/golden/NAME.in` is piped to `destrier --no-timing`, which must print `NAME.out`.
//!
//! A first line such as `# flags: --json` adds arguments. An exit status other than 0 is a last line of `NAME.out`,
//! such as `[exit 1]`. `UPDATE_GOLDEN=1 cargo test` rewrites the `.out` files. `scripts/golden.sh` reads the same
//! format.

mod common;

use std::fs;
use std::path::Path;

use common::{destrier, diff, golden_inputs, run, run_golden, updating};
use serde_json::{Map, Value};

fn transcript(path: &Path) -> String {
    let outcome = run_golden(path, &["--no-timing"]);
    assert_eq!(outcome.stderr, "", "{} wrote to stderr", path.display());
    match outcome.status {
        0 => outcome.stdout,
        status => format!("{}[exit {status}]\n", outcome.stdout),
    }
}

#[test]
fn transcripts_match() {
    let mut failures = String::new();
    for input in golden_inputs() {
        let output = input.with_extension("out");
        let expected = fs::read_to_string(&output).unwrap_or_default();
        let actual = transcript(&input);
        if updating() {
            fs::write(&output, actual).unwrap();
        } else if expected != actual {
            failures += &format!("{}\n{}\n", output.display(), diff(&expected, &actual));
        }
    }
    assert!(failures.is_empty(), "\n{failures}If the change is meant, run `UPDATE_GOLDEN=1 cargo test`.");
}

/// The keys that the text form leaves to a picture, a sentence or another command.
const JSON_ONLY: [&str; 12] = [
    "starts",
    "rule",
    "verdict",
    "solution",
    "patterns",
    "steps",
    "tree",
    "grid",
    "status",
    "symmetric",
    "magic_rows",
    "magic_columns",
];

/// The keys by which JSON says which record of a file is meant, where the text has its number alone.
const RECORD_NAMES: [&str; 4] = ["line", "fen", "id", "tags"];

/// The members of a JSON object, in the order in which they were written.
fn members(json: &str) -> Vec<(String, Value)> {
    let object: Map<String, Value> = serde_json::from_str(json).unwrap_or_else(|error| panic!("{json}: {error}"));
    let mut members: Vec<_> = object.into_iter().collect();
    members.sort_by_key(|(key, _)| json.find(&format!("\"{key}\":")));
    members
}

/// How the text form writes the value of `key`.
fn spell(key: &str, value: &Value) -> String {
    match value {
        Value::Null => "-".into(),
        Value::Bool(holds) => if *holds { "yes" } else { "no" }.into(),
        Value::Number(number) => number.to_string(),
        Value::String(text) if key == "letters" && text.is_empty() => "-".into(),
        Value::String(text) => text.clone(),
        Value::Array(items) if items.is_empty() => "-".into(),
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(|item| spell(key, item)).collect();
            items.join(if ["pv", "line", "squares", "wdl"].contains(&key) { " " } else { "," })
        }
        Value::Object(fields) => {
            let fields: Vec<_> = fields.iter().map(|(key, value)| format!("{key} {}", spell(key, value))).collect();
            fields.join(" ")
        }
    }
}

/// Leaves the members that the text of a `winnable` answer has. There, `line` is always the mating line.
fn as_winnable_text(members: &mut Vec<(String, Value)>) {
    members.retain(|(key, value)| match key.as_str() {
        "line" => value.is_array(),
        key => !RECORD_NAMES.contains(&key) && !["reason", "fixed", "positions"].contains(&key),
    });
    members.iter_mut().filter(|(key, _)| key == "moves").for_each(|(key, _)| *key = "line".into());
}

/// Whether `text` is the values of `json` in order, each with or without its key before it, and nothing else.
fn says_the_same(json: &str, text: &str) -> bool {
    let mut members = members(json);
    members.retain(|(key, _)| !JSON_ONLY.contains(&key.as_str()) || key == "solution" && text.starts_with("hit "));
    if members.iter().any(|(key, value)| key == "result" && ["yes", "no", "unknown"].iter().any(|word| value == word))
        && members.iter().any(|(key, _)| key == "side")
    {
        as_winnable_text(&mut members);
    } else if members.first().is_some_and(|(_, kind)| ["record", "hit", "differs"].iter().any(|name| kind == name)) {
        members.retain(|(key, _)| !RECORD_NAMES.contains(&key.as_str()) || text.contains(&format!(" {key} ")));
    }
    // The text form leaves a tour's squares to the drawing or the letters that were asked for.
    if members.first().is_some_and(|(_, kind)| kind == "tour" && !text.contains(" squares "))
        || text.starts_with("path from ")
    {
        members.retain(|(key, _)| key != "squares");
    }
    let request = members.pop_if(|(key, _)| key == "request");
    let prefix = request.map_or(String::new(), |(key, id)| format!("@{} ", spell(&key, &id)));
    let Some(text) = text.strip_prefix(&prefix) else { return false };
    let spelled: Vec<_> = members.iter().map(|(key, value)| spell(key, value)).collect();
    let spelled: Vec<_> = spelled.iter().map(String::as_str).collect();
    match spelled[..] {
        ["picture" | "case", line] => text == line,
        ["path", _] if text.is_empty() => true,
        ["perft", mv, nodes] if members[1].0 == "move" => text == format!("{mv}: {nodes}"),
        ["Nodes", "searched", nodes] => text == format!("Nodes searched: {nodes}"),
        // UCI fixes this line: it says `type` for the kind, and `true` or `false`.
        ["option", ..] => {
            let field = |(key, value): &(String, Value)| {
                let key = if key == "kind" { "type" } else { key };
                format!(" {key} {}", value.as_str().map_or_else(|| value.to_string(), str::to_owned))
            };
            text == format!("option{}", members[1..].iter().map(field).collect::<String>())
        }
        _ => {
            let line = format!(" {text}");
            let rest = members.iter().zip(spelled).try_fold(line.as_str(), |rest, ((key, _), value)| {
                rest.strip_prefix(&format!(" {key} {value}")).or_else(|| rest.strip_prefix(&format!(" {value}")))
            });
            rest == Some("")
        }
    }
}

#[test]
fn json_carries_the_same_values_as_text() {
    let mut failures = String::new();
    for path in golden_inputs() {
        let input = fs::read(&path).unwrap();
        let output = |flags: &[&str]| run(destrier(flags).current_dir(path.parent().unwrap()), input.clone()).stdout;
        let text = output(&["--no-timing"]);
        let json = output(&["--no-timing", "--json"]);
        // `bench` has one more line as text, for testing frameworks.
        let is_bench_total = |line: &str| line.strip_suffix(" nodes").is_some_and(|count| count.parse::<u64>().is_ok());
        let text: Vec<_> = text.lines().filter(|line| !is_bench_total(line)).collect();
        // A trace has its steps as data only in JSON.
        let json: Vec<_> = json.lines().filter(|line| !line.starts_with(r#"{"type":"step""#)).collect();
        assert_eq!(json.len(), text.len(), "{}", path.display());
        for (json, text) in json.into_iter().zip(text).filter(|(json, text)| !says_the_same(json, text)) {
            failures += &format!("{}\n  {json}\n  {text}\n", path.display());
        }
    }
    assert!(failures.is_empty(), "\n{failures}");
}

#[test]
fn a_changed_or_missing_value_is_noticed() {
    let json = r#"{"type":"moves","count":2,"legal":["a1a2","a1b1"]}"#;
    assert!(says_the_same(json, "moves count 2 legal a1a2,a1b1"));
    for text in ["moves count 21 legal a1a2,a1b1", "moves count 2 legal a1a2", "moves count 2 legal a1a2,a1b1 draw -"] {
        assert!(!says_the_same(json, text), "{text}");
    }
}
