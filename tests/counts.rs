//! `tour count` and `tour all` as a user gets them: checked against each other, stopped and refused.

mod common;

use std::collections::HashSet;
use std::io::Read;

use common::{Live, Process, destrier, run};

fn output(commands: &str) -> String {
    run(&mut destrier(&["--no-timing"]), commands).stdout
}

/// These boards are past plain enumeration, and the two methods share no search.
#[test]
fn the_list_is_as_long_as_the_count_on_any_number_of_threads() {
    for board in ["5x6", "6 closed", "6 from c3 to d3", "7x5 holes c3 to a1", "7x6 holes a1,g1,d3,d4,a6,g6 closed"] {
        let listed = output(&format!("tour all {board}"));
        let paths: HashSet<_> = listed.lines().filter(|line| line.starts_with("path ")).collect();
        let counted = output(&format!("tour count {board}\nsetoption name Threads value 3\ntour count {board}"));
        let closing: Vec<_> = counted.lines().chain(listed.lines().last()).collect();
        assert!(closing.len() == 3 && !paths.is_empty(), "{board}: {closing:?}");
        assert!(closing.iter().all(|line| line.ends_with(&format!(" count {}", paths.len()))), "{board}: {closing:?}");
    }
}

#[test]
fn large_boards_list_distinct_tours_that_verify() {
    for board in ["8", "8 from d4 to e4", "31", "40 closed", "3x90 closed", "4x50", "20 holes e5,k10", "10 leaper 2,3"]
    {
        let listed = output(&format!("tour all {board} limit 50"));
        let paths: HashSet<_> = listed.lines().filter_map(|line| line.strip_prefix("path ")).collect();
        let checks: String = paths.iter().map(|path| format!("tour verify {board} squares {path}\n")).collect();
        assert_eq!(output(&checks).lines().filter(|line| line.starts_with("tour valid ")).count(), 50, "{board}");
    }
}

#[test]
fn stop_gives_no_number() {
    let mut engine = Live::start();
    engine.send("tour count 6x2000 closed");
    engine.until("info step ");
    engine.send("stop\ntour all 8");
    assert_eq!(engine.until("tour ").pop().unwrap(), "tour unknown board 6x2000");
    engine.until("path ");
    engine.send("stop");
    assert_eq!(engine.until("tour ").pop().unwrap(), "tour unknown board 8x8");
}

#[test]
fn a_closed_pipe_ends_a_list() {
    let mut process = Process::spawn(&mut destrier(&["tour", "all", "8"]));
    process.0.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
    assert_eq!(process.wait(), 0);
}

#[test]
fn a_hopeless_count_says_what_to_raise() {
    let replies = output("tour count 8x30 closed\ntour count 12\ntour count 5");
    let replies: Vec<_> = replies.lines().collect();
    assert!(replies[..2].iter().all(|line| line.starts_with("error limit ") && line.contains("Hash")), "{replies:?}");
    assert_eq!(replies[2], "tour count board 5x5 kind open count 1728");
}
