//! The endgame tables as a user gets them: kept between commands, and built by many short searches.

mod common;

use common::{destrier, run};

/// Mate in 14, which is far beyond a search of a few thousand nodes.
const ROOK: &str = "position fen 1K6/7R/8/8/3k4/8/8/8 w";

fn output(commands: &str) -> String {
    run(&mut destrier(&["--no-timing"]), commands).stdout
}

#[test]
fn the_tables_outlast_the_hash_table() {
    let between = "go depth 2\nucinewgame\nsetoption name Hash value 2";
    let text = output(&format!("{ROOK}\ngo mate 14\n{between}\n{ROOK}\ngo mate 30 nodes 3000"));
    assert_eq!(text.matches("score mate 14 ").count(), 2, "{text}");
}

#[test]
fn short_searches_add_up_and_repeat() {
    let commands = format!("{ROOK}\n{}", "go mate 14 nodes 3000\n".repeat(40));
    let text = output(&commands);
    assert!(text.contains("unknown: stopped") && text.contains("score mate 14 "), "{text}");
    assert_eq!(text, output(&commands));
}
