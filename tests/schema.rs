//! Holds `--schema` and the lines of `--json` to each other, with an independent validator.

mod common;

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::LazyLock;

use boon::{Compiler, SchemaIndex, Schemas};
use common::{Process, destrier, golden_inputs, run, run_golden};
use serde_json::{Value, json};

/// The replies that no transcript has, as they need a file or last long enough to show progress.
const MORE_COMMANDS: &str = "\
status explain file problems.epd
@\"a\\ solve tree file problems.epd
solve puzzles nodes 1 file puzzles.csv
tour count 9x40 movetime 1500
go mate 30 movetime 1500
tour 30 method naive nodes 10
tour 4 method stack nodes 100
";
const PROBLEMS: &str = "k7/8/1K6/8/8/8/8/7R w - - dm 1;\nk7/8/1K6/8/8/8/8/8 w - - dm 1;\n9/8 w - - dm 1;\n";
const PUZZLES: &str = "PuzzleId,FEN,Moves\nx,1k6/8/2K5/8/8/8/8/7R b - - 0 1,b8a8 c6b6 a8b8 h1h8\n";

static SCHEMA: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(&run(&mut destrier(&["--schema"]), "").stdout).unwrap());

/// Every line of every transcript, with times and without, and the lines that those lack.
static LINES: LazyLock<Vec<Value>> = LazyLock::new(|| {
    let mut output = cut_tour();
    for path in golden_inputs() {
        output += &run_golden(&path, &["--json", "--no-timing"]).stdout;
        output += &run_golden(&path, &["--json"]).stdout;
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("schema");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("problems.epd"), PROBLEMS).unwrap();
    fs::write(folder.join("puzzles.csv"), PUZZLES).unwrap();
    output += &run(destrier(&["--json"]).current_dir(folder), MORE_COMMANDS).stdout;

    let mut lines: Vec<_> = output.lines().collect();
    lines.sort_unstable();
    lines.dedup();
    lines.iter().map(|line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{line}: {error}"))).collect()
});

/// A path that is stopped while it is being written.
fn cut_tour() -> String {
    let mut process = Process::spawn(&mut destrier(&["--json", "--no-timing"]));
    let mut stdin = process.stdin();
    let mut stdout = process.0.stdout.take().unwrap();
    writeln!(stdin, "tour 100000 format letters").unwrap();
    let mut output = vec![0];
    stdout.read_exact(&mut output).unwrap();
    writeln!(stdin, "stop\nquit").unwrap();
    stdout.take(1 << 30).read_to_end(&mut output).unwrap();
    String::from_utf8(output).unwrap()
}

struct Validator {
    schemas: Schemas,
    index: SchemaIndex,
}

impl Validator {
    /// For the part of `schema` at a JSON pointer. Compiling checks the schema against that of 2020-12.
    fn new(schema: &Value, pointer: &str) -> Self {
        let mut schemas = Schemas::new();
        let mut compiler = Compiler::new();
        compiler.add_resource("urn:destrier", schema.clone()).unwrap();
        let index = compiler.compile(&format!("urn:destrier#{pointer}"), &mut schemas).unwrap();
        Self { schemas, index }
    }

    fn accepts(&self, line: &Value) -> bool {
        self.schemas.validate(line, self.index).is_ok()
    }
}

/// The JSON pointers of all the objects in `value`, itself included.
fn objects(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(members) => members.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => items.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect(),
        _ => Vec::new(),
    };
    let mut pointers = Vec::from_iter(value.is_object().then(String::new));
    for (name, child) in children {
        pointers.extend(objects(child).iter().map(|pointer| format!("/{name}{pointer}")));
    }
    pointers
}

/// Each shape of line with its JSON pointer. Some shapes have several of their own, such as the results of `tour`.
fn shapes() -> impl Iterator<Item = (String, &'static Value)> {
    let pointers = objects(&SCHEMA).into_iter().filter(|pointer| !pointer.is_empty());
    let shapes = pointers.filter(|pointer| pointer.split('/').skip(1).step_by(2).all(|name| name == "oneOf"));
    shapes.map(|pointer| (pointer.clone(), SCHEMA.pointer(&pointer).unwrap()))
}

/// Whether `object` is a whole reply without `key` too.
fn is_optional(object: &Value, key: &str) -> bool {
    let is_progress = object["type"] == "info" && object.get("score").is_none();
    match key {
        "ponder" | "verdict" | "tree" | "solution" | "letters" | "grid" | "cut" => true,
        "fixed" | "candidates" | "placed" | "backtracks" => true,
        "positions" => object["result"] == "no",
        "wdl" | "lowerbound" | "upperbound" => true,
        "request" => object["type"] != "done",
        "squares" => object["type"] == "tour",
        "depth" | "nps" | "records" => is_progress,
        _ => false,
    }
}

#[test]
fn every_line_is_valid_with_a_further_key_or_without() {
    let validator = Validator::new(&SCHEMA, "");
    for line in LINES.iter() {
        assert!(validator.accepts(line), "the schema refuses {line}");
        let mut later = line.clone();
        for pointer in objects(line) {
            later.pointer_mut(&pointer).unwrap()["further"] = json!("1");
        }
        assert!(validator.accepts(&later), "{later}");
    }
}

#[test]
fn every_key_is_declared() {
    let mut closed = SCHEMA.clone();
    for pointer in objects(&SCHEMA) {
        // The schemas of whole values: the line, a key's value, or an item of a list.
        let (parent, name) = pointer.rsplit_once('/').unwrap_or_default();
        if pointer.is_empty() || parent.ends_with("/properties") || name == "items" {
            closed.pointer_mut(&pointer).unwrap()["unevaluatedProperties"] = json!(false);
        }
    }
    let validator = Validator::new(&closed, "");
    assert!(!validator.accepts(&json!({"type": "readyok", "further": 1})));
    for line in LINES.iter() {
        assert!(validator.accepts(line), "the schema lacks a key of {line}");
    }
}

#[test]
fn every_shape_is_met() {
    for (pointer, shape) in shapes() {
        let validator = Validator::new(&SCHEMA, &pointer);
        assert!(LINES.iter().any(|line| validator.accepts(line)), "no line is a {shape}");
    }
    for key in ["verdict", "steps", "tree", "solution", "grid", "cut", "request", "nps"] {
        assert!(LINES.iter().any(|line| line.get(key).is_some()), "no line has {key}");
    }
}

#[test]
fn a_missing_key_is_refused() {
    let validator = Validator::new(&SCHEMA, "");
    let mut tried = std::collections::HashSet::new();
    for line in LINES.iter() {
        for pointer in objects(line) {
            let object = line.pointer(&pointer).unwrap();
            // The keys of `tags` are the file's own.
            if pointer == "/tags" {
                continue;
            }
            let keys: Vec<_> = object.as_object().unwrap().keys().collect();
            // Objects of one form fail alike.
            if !tried.insert((line["type"].as_str(), line["result"].as_str(), keys.clone())) {
                continue;
            }
            for key in keys.into_iter().filter(|key| !is_optional(object, key)) {
                let mut short = line.clone();
                short.pointer_mut(&pointer).and_then(Value::as_object_mut).unwrap().remove(key);
                assert!(!validator.accepts(&short), "{pointer}/{key} is not required in {line}");
            }
        }
    }
}

#[test]
fn every_shape_and_key_is_described() {
    for (_, shape) in shapes() {
        assert!(shape["description"].is_string(), "{shape}");
    }
    for pointer in objects(&SCHEMA).iter().filter(|pointer| pointer.ends_with("/properties")) {
        for (key, value) in SCHEMA.pointer(pointer).and_then(Value::as_object).unwrap() {
            let names_the_shape =
                matches!(key.as_str(), "type" | "result" | "kind" | "asked") && value.get("const").is_some();
            assert!(names_the_shape || value["description"].is_string(), "{pointer}/{key}");
        }
    }
}
