//! What `RUST_LOG` and `debug on` tell.

mod common;

use common::{destrier, run};

const SCRIPT: &str = "solve #2 fen kbK5/pp6/1P6/8/8/8/8/R7 w\ntour 6 holes a1,a2\nstatus file README.md\nnope\n";
const TOLD: [&str; 6] = [
    "board code: ",
    "exhaustive",
    "tour 6x6: answered by",
    "encoding: ",
    "file format: ",
    "line 5 was refused: 'nope'",
];

fn replies(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.starts_with("info string debug: ")).collect()
}

#[test]
fn both_logs_tell_the_same_and_change_no_reply() {
    let engine = || destrier(&["--no-timing"]);
    let quiet = run(&mut engine(), format!("\n{SCRIPT}"));
    let logged = run(engine().env("RUST_LOG", "debug"), format!("\n{SCRIPT}"));
    let debugged = run(&mut engine(), format!("debug on\n{SCRIPT}"));
    for fact in TOLD {
        assert!(logged.stderr.contains(fact), "no `{fact}` in {}", logged.stderr);
        assert!(debugged.stdout.contains(fact), "no `{fact}` in {}", debugged.stdout);
    }
    assert_eq!(quiet.stderr, "");
    assert_eq!(logged.stdout, quiet.stdout);
    assert_eq!(replies(&debugged.stdout), quiet.stdout.lines().collect::<Vec<_>>());
}

#[test]
fn debug_off_ends_it() {
    let output = run(&mut destrier(&[]), "debug on\ndebug off\nnope\n").stdout;
    assert_eq!(output.matches("debug: ").count(), 1, "{output}");
}

#[test]
fn trace_shows_the_protocol_in_both_directions() {
    let log = run(destrier(&[]).env("RUST_LOG", "trace"), "isready\n").stderr;
    assert!(log.contains("< isready\n") && log.contains("> readyok\n"), "{log}");
}
