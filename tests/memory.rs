//! `Hash` is all the memory, and jobs hand it to one another.
#![cfg(target_os = "linux")]

mod common;

use common::{Live, destrier, run};

const BESIDE_HASH_MIB: usize = 32;
const TWO_BISHOPS: &str = "position fen 8/8/8/2B5/8/8/1KB2n2/6k1 w";
const QUEEN_AND_ROOK: &str = "position fen 8/8/8/3k4/r7/8/8/1Q2K3 w";
const HARD_TO_DECIDE: &str = "8/1p1p1p1p/1P6/KP6/PP6/1P1P4/5P1P/k7 w";

/// Runs `jobs` in one process. The reply to each must hold its text, and the process must stay within its memory.
fn assert_within_hash(hash_mib: usize, threads: usize, jobs: &[(&str, &str)]) {
    let mut engine = Live::start();
    engine.send(&format!("setoption name Hash value {hash_mib}\nsetoption name Threads value {threads}"));
    for (job, expected) in jobs {
        engine.send(&format!("{job}\nisready"));
        let reply = engine.until("readyok");
        assert!(reply.iter().any(|line| line.contains(expected)), "{job}: {:.200}", reply[reply.len() - 2]);
        assert!(engine.peak_mib() <= hash_mib + BESIDE_HASH_MIB, "{job}: {} MiB", engine.peak_mib());
    }
}

#[test]
fn every_chess_job_stays_within_hash() {
    let jobs = [
        (&*format!("{TWO_BISHOPS}\ngo nodes 500000"), "bestmove"),
        ("position startpos\ngo mate 40 nodes 1000000", "unknown"),
        ("solve h#6 nodes 1000000 fen r3k3/pp3n2/8/2b5/8/4N3/PP6/R3K1B1 b", "solve unknown"),
        ("solve h#3 full fen 4k3/8/8/8/8/8/8/RRQQK2Q b", "solutions 87794"),
        ("solve #9 full fen 8/8/8/3k4/8/8/8/QK6 w", "raise Hash"),
        (&format!("winnable black fen {HARD_TO_DECIDE}"), "raise Hash"),
    ];
    assert_within_hash(16, 1, &jobs);
    assert_within_hash(16, 64, &jobs[..3]);
}

#[test]
fn endgame_tables_make_way_for_later_ones() {
    // Each ending's tables take 5 MiB, and 1 MiB more while they are built.
    let jobs = [
        (&*format!("{QUEEN_AND_ROOK}\ngo mate 40"), "score mate"),
        ("position fen 8/2B5/N7/5k2/8/8/8/7K w\ngo mate 33", "score mate 21"),
        ("position fen 8/8/8/3k4/8/8/8/2B1KB2 w\ngo mate 19", "score mate"),
        (&format!("{QUEEN_AND_ROOK}\ngo mate 40"), "score mate"),
    ];
    assert_within_hash(16, 1, &jobs);
}

#[test]
fn a_record_gets_all_the_memory_on_any_number_of_threads() {
    let records = format!("{HARD_TO_DECIDE}\n1k6/1P1p1p1p/BP6/1P5p/8/8/3P1PKP/8 w\n").repeat(20);
    let [alone, shared] = ["1", "3"].map(|threads| {
        let flags = ["--no-timing", "--hash", "8", "--threads", threads, "winnable", "black", "file", "-"];
        run(&mut destrier(&flags), records.clone()).stdout
    });
    assert!(alone.contains("raise Hash"), "{alone}");
    assert_eq!(alone, shared);
}
