//! `scan` and the formats, where a transcript cannot show them: stdout alone, large files and threads.

mod common;

use common::{destrier, run};

const MATE: &str = "[Event \"Mate\"]\n\n1. f3 {a long\n\n  comment} e5 2. g4 (2. e4) Qh4# 0-1\n\n";
const DRAW: &str = "[Event \"Draw\"]\n\n1. e4 e5 1/2-1/2\n\n";

fn stdout(arguments: &[&str], input: &str) -> String {
    run(&mut destrier(arguments), input).stdout
}

#[test]
fn games_come_back_as_written_across_blocks_and_threads() {
    let games = [MATE, DRAW, "[Event \"Bad\"]\n\n1. Ke3 *\n\n"].concat().repeat(2000);
    for threads in ["1", "3"] {
        assert!(stdout(&["--threads", threads, "scan checkmate format pgn file -"], &games) == MATE.repeat(2000));
        let limited = stdout(&["--threads", threads, "scan checkmate limit 1500 file -"], &games);
        assert!(limited.ends_with("scan done records 4498 positions 11997 hits 1500 unknown 0 errors 1499\n"));
    }
}

#[test]
fn no_control_character_is_written() {
    let game = "[White \"a\x1b[2Jb\u{202e}\"]\n[Black \"\t=1\"]\n\n1. e4 {\x07\u{9b}} *\n";
    for format in ["csv", "epd", "pgn"] {
        let written = stdout(&["status format", format, "file -"], game);
        assert!(written.contains("a [2Jb") && written.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')));
    }
    assert!(stdout(&["status format csv file -"], game).contains(", '=1,"));
}

#[test]
fn every_format_reads_back_as_the_same_problems() {
    let problems = "kbK5/pp6/1P6/8/8/8/8/R7 w - - dm 2;\nk7/8/1K6/8/8/8/8/7R b - - bm h#1;\n";
    let answers = stdout(&["solve file -"], problems);
    assert_eq!(answers.matches("solved").count(), 2);
    for format in ["csv", "epd", "pgn"] {
        assert_eq!(stdout(&["solve file -"], &stdout(&["solve format", format, "file -"], problems)), answers);
    }
}
