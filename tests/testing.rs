//! `cases`, `compare` and `perft`, with cozy-chess as the other program and the published perft tables.

mod common;

use std::collections::HashSet;

use common::{Outcome, destrier, legal, run};
use cozy_chess::util::{display_san_move, display_uci_move};
use cozy_chess::{Board, File, Move, Piece};

/// A move generator with one slip: whether it leaves out this legal move.
type Slip = fn(&Board, Move) -> bool;

fn cases(count: usize, seed: u64) -> Vec<(String, Board)> {
    let outcome = run(&mut destrier(&["--no-timing", &format!("cases {count} seed {seed}")]), "");
    assert_eq!(outcome.stderr, format!("cases done count {count}\n"));
    outcome.stdout.lines().map(|fen| (fen.to_owned(), fen.parse().unwrap_or_else(|_| panic!("{fen}")))).collect()
}

fn compare(lines: &str) -> Outcome {
    run(&mut destrier(&["--no-timing", "compare", "file", "-"]), lines)
}

fn code(board: &Board, moves: &[Move]) -> u8 {
    if board.checkers().is_empty() { 0 } else { 1 + u8::from(moves.is_empty()) }
}

fn is_en_passant(board: &Board, mv: Move) -> bool {
    board.piece_on(mv.from) == Some(Piece::Pawn) && mv.from.file() != mv.to.file() && board.piece_on(mv.to).is_none()
}

#[test]
fn cases_are_legal_small_and_different_and_right_answers_pass() {
    let cases = cases(3000, 1);
    assert_eq!(cases.iter().map(|(fen, _)| fen).collect::<HashSet<_>>().len(), 3000);
    assert!(cases.iter().all(|(_, board)| board.occupied().len() <= 12));
    let mut lines = String::new();
    for (index, (fen, board)) in cases.iter().enumerate() {
        let moves = legal(board);
        let spell = |&mv: &Move| match index % 4 {
            0 => display_uci_move(board, mv).to_string(),
            1 => display_uci_move(board, mv).to_string().to_uppercase(),
            2 => display_san_move(board, mv).to_string(),
            // Castling is the king's move to its rook.
            _ => mv.to_string(),
        };
        let names: Vec<_> = moves.iter().map(spell).collect();
        lines += &format!("{fen}; {}; moves {}; D1 {}\n", code(board, &moves), names.join(", "), moves.len());
    }
    let outcome = compare(&lines);
    assert_eq!((outcome.stdout.as_str(), outcome.status), ("compare done records 3000 differ 0 errors 0\n", 0));
}

#[test]
fn a_program_that_only_gives_codes_is_caught_and_its_rule_is_named() {
    let slips: [(Slip, &str); 4] = [
        (is_en_passant, "en-passant-takes-checker"),
        (|_, mv| mv.promotion.is_some(), "promotion-meets-check"),
        (|board, mv| board.piece_on(mv.from) == Some(Piece::King) && board.piece_on(mv.to).is_some(), "king-takes"),
        (
            |board, mv| board.piece_on(mv.from) == Some(Piece::Pawn) && (mv.from as i8 - mv.to as i8).abs() == 16,
            "double-step-block",
        ),
    ];
    let cases = cases(500, 2);
    for (slip, rule) in slips {
        let mut lines = String::new();
        let mut caught = HashSet::new();
        for (fen, board) in &cases {
            let moves: Vec<_> = legal(board).into_iter().filter(|&mv| !slip(board, mv)).collect();
            lines += &format!("{fen}; {}\n", code(board, &moves));
            caught.extend((code(board, &moves) != code(board, &legal(board))).then(|| board.side_to_move()));
        }
        let outcome = compare(&lines);
        let first_group = outcome.stdout.lines().find(|line| line.contains(" wrong on ")).unwrap();
        assert!(caught.len() == 2 && outcome.status == 1 && first_group.contains(rule), "{rule}: {}", outcome.stdout);
    }
}

#[test]
fn slips_that_need_two_things_at_once_are_shown_for_both_sides() {
    let slips: [Slip; 6] = [
        |board, mv| is_en_passant(board, mv) && mv.from.file() == File::A,
        |board, mv| is_en_passant(board, mv) && mv.to.file() == File::H,
        |board, mv| board.pinned().has(mv.from) && mv.promotion.is_some(),
        |board, mv| board.checkers().len() == 2 && board.piece_on(mv.to).is_some(),
        |board, mv| board.checkers().has(mv.to) && mv.promotion.is_some() && mv.to.file() < mv.from.file(),
        |board, mv| board.piece_on(mv.from) == Some(Piece::King) && board.piece_on(mv.to) == Some(Piece::Queen),
    ];
    let cases = cases(500, 3);
    for (index, slip) in slips.into_iter().enumerate() {
        let shown = cases.iter().filter(|(_, board)| legal(board).into_iter().any(|mv| slip(board, mv)));
        assert_eq!(shown.map(|(_, board)| board.side_to_move()).collect::<HashSet<_>>().len(), 2, "slip {index}");
    }
}

#[test]
fn a_pawn_on_the_b_file_is_told_from_a_bishop_in_any_letter_case() {
    for fen in ["7k/8/8/8/8/2p5/1P6/K3B3 w - - 0 1", "7k/8/8/8/8/8/8/KN2B3 w - - 0 1"] {
        let board: Board = fen.parse().unwrap();
        let san: Vec<_> = legal(&board).into_iter().map(|mv| display_san_move(&board, mv).to_string()).collect();
        let uci: Vec<_> = legal(&board).iter().map(Move::to_string).collect();
        for list in [san.join(" "), uci.join(" ")] {
            for list in [list.to_lowercase(), list.to_uppercase(), list] {
                assert_eq!(compare(&format!("{fen}; moves {list}\n")).status, 0, "{list}");
            }
        }
    }
    // The pawn is pinned, and the bishop may take.
    for list in ["bxc3 Bxc3", "BXC3 BXC3", "b2c3 e1c3", "B2C3 E1C3"] {
        let output = compare(&format!("1r5k/8/8/8/8/2p5/1P6/1K2B3 w - -; moves {list}\n")).stdout;
        assert!(output.contains(" extra b2c3 fen") && !output.contains("e1c3"), "{list}: {output}");
    }
}

#[test]
fn lists_are_read_as_programs_print_them() {
    for list in ["bxc6 e.p.", "bxc6ep", "b5xc6e.p.", "('b5c6',)", "[\"b5c6\"]"] {
        assert_eq!(compare(&format!("8/8/1p6/kPp5/8/8/8/7K w - c6; moves Kg1 Kg2 Kh2 {list}\n")).status, 0, "{list}");
    }
    for list in ["", "-", "(none)", "[]", "()"] {
        assert_eq!(compare(&format!("7k/5Q2/6K1/8/8/8/8/8 b - -; moves {list}\n")).status, 0, "{list}");
    }
}

/// The counts are those of shakmaty's perft suite.
#[test]
fn a_suite_may_mix_in_chess960() {
    let outcome = compare("epd 2r5/8/8/8/8/8/6PP/k2KR3 w K -\nperft 1 17\nperft 2 242\n");
    assert_eq!(outcome.stdout, "compare done records 2 differ 0 errors 0\n");
}

#[test]
fn no_answer_is_a_failure() {
    let kings = "7k/8/8/8/8/8/8/K7 w - -";
    assert_eq!(compare(&format!("{kings}; 0\nepd {kings}; checkmate\n")).status, 1);
    for input in ["", "\n# nothing\n", "7k/8/8/8/8/8/8/K7 w - - 0 1\n", "Traceback (most recent call last):\n"] {
        assert_eq!(compare(input).status, 1, "{input}");
    }
}

/// The figures are those of the Chess Programming Wiki's "Perft Results".
#[test]
fn the_breakdown_is_that_of_the_published_tables() {
    let tables = [
        ("4 startpos", [197_281, 1576, 0, 0, 0, 469, 8]),
        (
            "4 fen r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -",
            [4_085_603, 757_163, 1929, 128_013, 15_172, 25_523, 43],
        ),
        ("5 fen 8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", [674_624, 52_051, 1165, 0, 0, 52_950, 0]),
        (
            "4 fen r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -",
            [422_333, 131_393, 0, 7795, 60_032, 15_492, 5],
        ),
    ];
    for (arguments, [nodes, captures, en_passant, castles, promotions, checks, mates]) in tables {
        let script = format!("perft {arguments}\nperft {arguments} breakdown\n");
        let output = run(&mut destrier(&["--no-timing"]), script).stdout;
        let (plain, broken_down) =
            output.split_once(&format!("perft depth {} nodes {nodes}\n", &arguments[..1])).unwrap();
        let kinds = format!("captures {captures} enpassant {en_passant} castles {castles} promotions {promotions}");
        assert!(
            broken_down.starts_with(plain)
                && broken_down.ends_with(&format!("nodes {nodes} {kinds} checks {checks} mates {mates}\n"))
        );
    }
}
