//! The process under a cap on its memory, and with files that will not be read or written.
#![cfg(target_os = "linux")]

mod common;

use std::io::Write;
use std::process::Command;

use common::{BINARY, Live, destrier, run};

const FEN: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

/// The replies to `script` in an address space of `mib`. None may be an error.
fn capped(mib: usize, script: &str) -> String {
    capped_by("-v", mib, script)
}

fn capped_by(limit: &str, mib: usize, script: &str) -> String {
    let shell = format!("ulimit {limit} {} && exec \"$0\"", mib << 10);
    let outcome = run(Command::new("sh").args(["-c", &shell, BINARY]), script);
    assert!(outcome.status == 0 && !outcome.stdout.contains("error"), "{script}: {outcome:?}");
    outcome.stdout
}

#[test]
fn every_job_makes_do_with_the_threads_that_fit() {
    let jobs = format!(
        "go depth 4\ngo mate 3 nodes 5000\ngo perft 4\nsolve #3 fen {FEN}\nsolve h#3 nodes 5000 fen {FEN}\n\
         tour 20\ntour count 5x6\nstatus\n"
    );
    for (mib, hash) in [(256, 64), (512, 350), (2048, 1700)] {
        let script = format!("setoption name Threads value 256\nsetoption name Hash value {hash}\n{jobs}");
        for limit in ["-v", "-d"] {
            assert!(capped_by(limit, mib, &script).lines().last().unwrap().starts_with("status normal"));
        }
    }
}

#[test]
fn the_old_table_does_not_count_against_a_new_hash() {
    capped(512, "setoption name Hash value 300\ngo depth 1\nsetoption name Hash value 250\ngo depth 1\n");
}

#[test]
fn a_silent_fifo_can_be_stopped() {
    let path = format!("{}/fifo-{}", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    let mut engine = Live::start();
    engine.send(&format!("uci\nsetoption name Threads value 2\nstatus file {path}\nisready"));
    engine.until("readyok");
    engine.send("stop");
    assert!(engine.until("status done").last().unwrap().contains("records 0"));

    engine.send(&format!("status file {path}"));
    let mut writer = std::fs::File::options().write(true).open(&path).unwrap();
    writeln!(writer, "{FEN}").unwrap();
    engine.until("record 1 ");
    engine.send("isready");
    engine.until("readyok");
    engine.send("quit");
    assert_eq!(engine.finish().0, 0);
    std::fs::remove_file(path).unwrap();
}

#[test]
fn a_failed_write_of_the_usage_is_a_failure() {
    for flag in ["--help", "--version"] {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let output = destrier(&[flag]).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(output.stderr.starts_with(b"destrier: "));
    }
}
