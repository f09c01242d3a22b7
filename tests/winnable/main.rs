//! `winnable` and `scan dead`, with cozy-chess as the judge of every mating line.

#[path = "../common/mod.rs"]
mod common;

use common::{Live, destrier, legal, run};
use cozy_chess::util::{parse_san_move, parse_uci_move};
use cozy_chess::{Board, Color, Move};
use destrier::mate::{Arbiter, Winnable};
use destrier::scan::{Query, Scanner};
use destrier::{Budget, Game};
use fastrand::Rng;

const WALL: &str = "4k3/8/8/1p2p2p/1P2P2P/8/8/4K3 w - - 0 1";

fn stdout(arguments: &[&str], input: &str) -> String {
    run(&mut destrier(arguments), input).stdout
}

/// The ends of random games of every length.
fn positions(seed: u64, chess960: bool) -> Vec<Board> {
    let mut random = Rng::with_seed(seed);
    let game = |_| {
        let mut board = if chess960 { Board::chess960_startpos(random.u32(..960)) } else { Board::default() };
        for _ in 0..random.usize(..300) {
            let Some(mv) = random.choice(legal(&board)) else { break };
            board.play(mv);
        }
        board
    };
    (0..60).map(game).collect()
}

/// Asks about both sides of seeded positions, and replays each `yes`, reading its moves with `read`.
fn replay(seed: u64, flags: &[&str], chess960: bool, read: fn(&Board, &str) -> Move) {
    let boards = positions(seed, chess960);
    let fens: String =
        boards.iter().map(|board| if chess960 { format!("{board:#}\n") } else { format!("{board}\n") }).collect();
    let mut mates = 0;
    for (name, side) in [("white", Color::White), ("black", Color::Black)] {
        let output = stdout(&[flags, &["winnable", name, "nodes 50000 file -"]].concat(), &fens);
        let records: Vec<_> = output.lines().filter(|line| line.starts_with("record ")).collect();
        assert!(output.ends_with(&format!("winnable done records {} errors 0\n", boards.len())), "{output}");
        for (start, record) in boards.iter().zip(records) {
            let Some((head, line)) = record.split_once(" line ") else { continue };
            let moves: Vec<_> = line.split(' ').filter(|&word| word != "-").collect();
            assert!(head.ends_with(&format!(" yes side {name} plies {}", moves.len())), "{record}");
            let mut board = start.clone();
            for text in moves {
                board.play(read(&board, text));
            }
            let is_mate = legal(&board).is_empty() && !board.checkers().is_empty();
            assert!(is_mate && board.side_to_move() != side, "{start}: {record}");
            mates += 1;
        }
    }
    assert!(mates >= 60, "only {mates} mates");
}

#[test]
fn every_line_ends_in_mate() {
    replay(1, &[], false, |board, text| parse_uci_move(board, text).unwrap());
}

#[test]
fn every_line_in_san_ends_in_mate() {
    replay(2, &["--san"], false, |board, text| parse_san_move(board, text).unwrap());
}

#[test]
fn every_line_of_chess960_ends_in_mate() {
    replay(3, &["--set", "UCI_Chess960=true"], true, |_, text| text.parse().unwrap());
}

#[test]
fn threads_change_no_answer() {
    let fens: String = positions(4, false).iter().map(|board| format!("{board}\n")).collect();
    let answers = |threads| stdout(&["--no-timing", "--threads", threads, "winnable nodes 20000 file -"], &fens);
    let alone = answers("1");
    assert!(alone.contains(" yes "));
    assert_eq!(answers("3"), alone);
}

#[test]
fn a_stopped_question_still_closes() {
    let mut engine = Live::start();
    // The first job keeps the second waiting until the stop has come.
    engine.send("go perft 20\n@a winnable startpos\nstop");
    let lines = engine.until("@a done ok");
    let end = ["@a info string unknown: the search was stopped", "@a winnable unknown side black", "@a done ok"];
    assert_eq!(lines[lines.len() - 3..], end);
}

#[test]
fn the_first_dead_position_is_the_one_that_asking_at_every_ply_finds() {
    let mut random = Rng::with_seed(5);
    let mut arbiter = Arbiter::new(16 << 20);
    let mut scanner = Scanner::new(Query::Dead);
    let mut hits = 0;
    for start in ["8/8/8/3k4/8/2R5/8/K7 w", "8/8/8/3k4/8/2Q5/8/K7 w", WALL].repeat(8) {
        let mut game = Game::new(start.parse().unwrap());
        let mut first_dead = None;
        for ply in 0..40 {
            let is_denied =
                |side| matches!(arbiter.winnable(game.position(), side, &Budget::unlimited()), Winnable::No(_));
            if first_dead.is_none() && [destrier::Color::White, destrier::Color::Black].into_iter().all(is_denied) {
                first_dead = Some(ply);
            }
            let moves: Vec<_> = game.position().legal_moves().collect();
            let Some(mv) = random.choice(moves).filter(|_| ply < 39) else { break };
            game.try_play(mv).unwrap();
        }
        let findings = scanner.scan(&game, None, &Budget::unlimited()).unwrap();
        assert_eq!(findings.hits.iter().map(|hit| hit.ply).collect::<Vec<_>>(), Vec::from_iter(first_dead), "{game:?}");
        assert!(findings.unknown.is_empty());
        hits += usize::from(first_dead.is_some_and(|ply| ply > 0));
    }
    assert!(hits >= 3, "only {hits} games died");
}

#[test]
fn a_null_move_may_revive_a_dead_game() {
    let game = "[FEN \"7k/8/6K1/8/8/8/8/5Q2 w - - 0 1\"]\n\n1. Qf7 -- 2. Qf8# 1-0\n";
    let output = stdout(&["scan dead file -"], game);
    assert!(output.starts_with("hit record 1 ply 1 fen 7k/5Q2/6K1/"), "{output}");
}

#[test]
fn a_game_that_is_not_decided_is_no_hit() {
    for query in ["dead", "wrong-result"] {
        let output = stdout(&["scan", query, "nodes 0 file -"], "1. e4 e5 1-0\n");
        assert_eq!(output, "scan done records 1 positions 3 hits 0 unknown 1 errors 0\n");
    }
}
