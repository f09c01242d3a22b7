//! The life of the process: the queue, `stop`, `isready`, `quit`, pipes and exit statuses.

mod common;

use std::io::{self, BufRead, BufReader, Write};
use std::thread;

use common::{Live, Process, destrier, run};
use cozy_chess::Board;
use cozy_chess::util::display_uci_move;

/// A search that only `stop` or `quit` can end in a test's lifetime.
const LONG_SEARCH: &str = "go movetime 100000000";

/// The first word of every line that is not an `info` line.
fn closers(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let words = lines.into_iter().filter_map(|line| line.as_ref().split(' ').next().map(str::to_owned));
    words.filter(|word| word != "info").collect()
}

fn piped(input: &str) -> String {
    let outcome = run(&mut destrier(&[]), input);
    assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""), "{outcome:?}");
    outcome.stdout
}

fn gui() -> Live {
    let mut engine = Live::start();
    engine.send("uci");
    engine.until("uciok");
    engine
}

#[test]
fn a_piped_search_reaches_its_depth() {
    for input in ["go depth 6\n", "go depth 6", "go depth 6\nquit\n", "uci\ngo depth 6\n"] {
        let output = piped(input);
        assert!(output.contains("info depth 6 "), "{input:?}: {output}");
        assert!(output.lines().last().unwrap().starts_with("bestmove "), "{input:?}: {output}");
    }
}

#[test]
fn replies_keep_the_order_of_the_commands() {
    let output = piped("go depth 5\nstatus\nisready\ntour 5\ngo depth 1\nmoves\nquit\nstatus\n");
    assert_eq!(closers(output.lines()), ["bestmove", "status", "readyok", "tour", "bestmove", "moves"]);
}

#[test]
fn each_reply_arrives_while_input_stays_open() {
    let mut engine = Live::start();
    for (command, reply) in [("status", "status"), ("isready", "readyok"), ("go depth 2", "bestmove"), ("x", "error")] {
        engine.send(command);
        assert_eq!(closers(engine.until(reply)), [reply]);
    }
}

#[test]
fn stop_ends_every_earlier_job_and_no_later_one() {
    let mut engine = Live::start();
    engine.send("go infinite");
    engine.until("info depth");
    engine.send(&format!("{LONG_SEARCH}\nstatus\nstop\nisready"));
    assert_eq!(closers(engine.until("readyok")), ["bestmove", "bestmove", "status", "readyok"]);
    engine.send("stop\ngo depth 5");
    assert!(engine.until("bestmove").iter().any(|line| line.starts_with("info depth 5 ")));
}

#[test]
fn stop_ends_a_perft() {
    let mut engine = Live::start();
    engine.send("go perft 12\nstop\nisready\nquit");
    let (_, mut lines) = engine.finish();
    lines.retain(|line| !line.starts_with("info "));
    assert_eq!(lines, ["error limit line 1 perft was stopped before it had a count", "readyok"]);
}

fn oracle_moves(board: &Board) -> Vec<(String, Board)> {
    let mut children = Vec::new();
    board.generate_moves(|moves| {
        for mv in moves {
            let mut child = board.clone();
            child.play(mv);
            children.push((display_uci_move(board, mv).to_string(), child));
        }
        false
    });
    children
}

fn oracle_perft(board: &Board, depth: u32) -> u64 {
    if depth == 0 { 1 } else { oracle_moves(board).iter().map(|(_, child)| oracle_perft(child, depth - 1)).sum() }
}

#[test]
fn a_perft_after_a_stopped_one_counts_each_move_as_the_oracle_does() {
    let mut engine = Live::start();
    engine.send("setoption name Threads value 2\ngo perft 12\nstop");
    engine.until("error limit");
    for fen in [
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
        "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8",
    ] {
        let board: Board = fen.parse().unwrap();
        let children = oracle_moves(&board);
        let mut expected: Vec<_> =
            children.iter().map(|(mv, child)| format!("{mv}: {}", oracle_perft(child, 2))).collect();
        expected.sort();
        expected.push(format!("Nodes searched: {}", oracle_perft(&board, 3)));
        engine.send(&format!("position fen {fen}\ngo perft 3"));
        let mut lines = engine.until("Nodes searched");
        lines.retain(|line| !line.starts_with("info "));
        assert_eq!(lines, expected, "{fen}");
    }
}

#[test]
fn after_uci_isready_is_answered_during_a_search() {
    let mut engine = gui();
    engine.send("go infinite");
    engine.until("info depth");
    engine.send("isready");
    assert_eq!(closers(engine.until("readyok")), ["readyok"]);
    engine.send("stop");
    assert_eq!(closers(engine.until("bestmove")), ["bestmove"]);
}

#[test]
fn after_uci_unknown_words_do_not_hide_isready_or_stop() {
    let mut engine = gui();
    engine.send("go infinite");
    engine.until("info depth");
    engine.send("bla isready");
    assert!(closers(engine.until("readyok")).iter().all(|closer| !closer.starts_with("bestmove")));
    engine.send("bla stop");
    engine.until("bestmove");
}

#[test]
fn go_mate_spends_no_time_while_it_ponders() {
    let mut engine = gui();
    engine.send("position fen kbK5/pp6/1P6/8/8/8/8/R7 w\ngo ponder mate 2 wtime 0 btime 0");
    assert!(engine.until("info").last().unwrap().contains("score mate 2"));
    engine.send("ponderhit");
    engine.until("bestmove a1a6");
    engine.send("position startpos\ngo ponder mate 30 movetime 0\nponderhit");
    engine.until("info string unknown");
}

#[test]
fn after_uci_quit_ends_a_search() {
    let mut engine = gui();
    engine.send(LONG_SEARCH);
    engine.until("info depth");
    engine.send("quit");
    assert_eq!(engine.finish().0, 0);
}

#[test]
fn an_endless_search_is_stopped_when_no_stop_can_come() {
    for input in ["go infinite\n", "go infinite\nquit\n", "go ponder\n", "uci\ngo\n"] {
        assert_eq!(piped(input).matches("bestmove ").count(), 1, "{input:?}");
    }
}

#[test]
fn a_closed_stdout_ends_an_endless_pipe_quietly() {
    let mut process = Process::spawn(&mut destrier(&[]));
    let mut stdin = process.stdin();
    thread::spawn(move || while stdin.write_all(b"status\n").is_ok() {});
    let first = BufReader::new(process.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(first.starts_with("status normal"), "{first}");
    assert_eq!(process.wait(), 0);
    assert_eq!(io::read_to_string(process.0.stderr.take().unwrap()).unwrap(), "");
}

#[test]
fn the_exit_status_tells_a_script_what_happened() {
    let status = |arguments: &[&str], input: &str| run(&mut destrier(arguments), input).status;
    assert_eq!(status(&[], ""), 0);
    assert_eq!(status(&[], "castle\nstatus\n"), 1);
    assert_eq!(status(&[], "uci\ncastle\n"), 0);
    assert_eq!(status(&["castle"], ""), 1);
    assert_eq!(status(&["--help"], ""), 0);
}

#[test]
fn a_bad_flag_is_named_on_stderr() {
    let outcome = run(&mut destrier(&["--jsno"]), "");
    assert_eq!((outcome.status, outcome.stdout.as_str()), (2, ""));
    assert!(outcome.stderr.contains("--jsno"), "{outcome:?}");
}

#[test]
fn arguments_are_one_command_and_stdin_is_left_alone() {
    let outcome = run(&mut destrier(&["status", "startpos", "moves", "f3 e5", "g4", "Qh4"]), "moves\n");
    assert_eq!(outcome.stdout, piped("status startpos moves f3 e5 g4 Qh4\n"));
    assert!(outcome.stdout.starts_with("status checkmate "), "{outcome:?}");
}

#[test]
fn version_is_the_crate_version() {
    assert!(run(&mut destrier(&["--version"]), "").stdout.contains(env!("CARGO_PKG_VERSION")));
}

#[test]
fn logs_stay_out_of_the_protocol() {
    let outcome = run(destrier(&[]).env("RUST_LOG", "trace"), "status\n");
    assert_eq!(outcome.stdout, piped("status\n"));
    assert_ne!(outcome.stderr, "");
}
