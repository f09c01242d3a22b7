//! Golden transcripts: each `tests/golden/NAME.in` is piped to `destrier --no-timing`, which must print `NAME.out`.
//!
//! A first line such as `# flags: --json` adds arguments. An exit status other than 0 is a last line of `NAME.out`,
//! such as `[exit 1]`. `UPDATE_GOLDEN=1 cargo test` rewrites the `.out` files. `scripts/golden.sh` reads the same
//! format.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use common::{ROOT, destrier, diff, run, updating};

fn inputs() -> Vec<PathBuf> {
    let folder = fs::read_dir(Path::new(ROOT).join("tests/golden")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    paths.sort();
    assert!(!paths.is_empty(), "no transcripts found");
    paths
}

fn transcript(path: &Path) -> String {
    let input = fs::read(path).unwrap();
    let text = String::from_utf8_lossy(&input).into_owned();
    let flags = text.lines().next().and_then(|line| line.strip_prefix("# flags:")).unwrap_or_default();
    let outcome = run(destrier(&["--no-timing"]).args(flags.split_whitespace()).current_dir(ROOT), input);
    assert_eq!(outcome.stderr, "", "{} wrote to stderr", path.display());
    match outcome.status {
        0 => outcome.stdout,
        status => format!("{}[exit {status}]\n", outcome.stdout),
    }
}

#[test]
fn transcripts_match() {
    let mut failures = String::new();
    for input in inputs() {
        let output = input.with_extension("out");
        let (expected, actual) = (fs::read_to_string(&output).unwrap_or_default(), transcript(&input));
        if updating() {
            fs::write(&output, actual).unwrap();
        } else if expected != actual {
            failures += &format!("{}\n{}\n", output.display(), diff(&expected, &actual));
        }
    }
    assert!(failures.is_empty(), "\n{failures}If the change is meant, run `UPDATE_GOLDEN=1 cargo test`.");
}

#[test]
fn json_mirrors_text_line_for_line() {
    for name in ["status", "explain", "positions", "errors"] {
        let input = fs::read(Path::new(ROOT).join(format!("tests/golden/{name}.in"))).unwrap();
        let text = run(&mut destrier(&["--no-timing"]), input.clone()).stdout;
        let json = run(&mut destrier(&["--no-timing", "--json"]), input).stdout;
        assert_eq!(json.lines().count(), text.lines().count(), "{name}");
        for (json, text) in json.lines().zip(text.lines()) {
            let object: serde_json::Value = serde_json::from_str(json).unwrap_or_else(|e| panic!("{json}: {e}"));
            assert_eq!(object["type"].as_str(), text.split(' ').next(), "{json}");
        }
    }
}
