//! What someone who sets no option gets from records, short FENs, exports and arguments.

mod common;

use destrier::mate::Problem;
use destrier::records::Reader;

const PROMOTION: &str = "8/k1P5/2K5/8/8/8/8/8 w - - 0 1";
/// The only key of this mate in two is O-O-O.
const CASTLING: &str = "2S2B2/2S1r3/8/3sQ2R/1k6/8/2B5/R3K3 w";

fn script(commands: &str) -> String {
    common::run(&mut common::destrier(&["--no-timing"]), format!("{commands}\n")).stdout
}

fn on_file(command: &str, text: &str) -> String {
    let words: Vec<_> = command.split(' ').chain(["--no-timing", "file", "-"]).collect();
    common::run(&mut common::destrier(&words), text).stdout
}

#[track_caller]
fn assert_has(output: &str, wanted: &str) {
    assert!(output.contains(wanted), "no `{wanted}` in:\n{output}");
}

#[test]
fn the_moves_after_a_fen_tag_are_the_solution() {
    let pgn = format!("[FEN \"{PROMOTION}\"] 1. c8=R Ka6 2. Ra8# *");
    assert_has(&on_file("solve #2", &pgn), "keys c7c8r");
    assert_has(&script(&format!("solve #2 {pgn}")), "keys c7c8r");
    assert_has(&script(&format!("solve #1 [FEN \"{PROMOTION}\"] moves c8=R Ka6")), "keys c8a8");
    assert_has(&on_file("status", &pgn), "record 1 checkmate");
}

#[test]
fn a_lichess_puzzle_starts_after_its_first_move() {
    let fen = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2";
    for table in [
        "PuzzleId,FEN,Moves\np1,<>,g2g4 d8h4",
        "p1,<>,g2g4 d8h4,600",
        "<>,g2g4 d8h4",
        "<>;g2g4 d8h4",
        "FEN,Moves,MateIn\n<>,g2g4 d8h4,1",
    ] {
        let table = table.replace("<>", fen);
        assert_has(&on_file("solve #1", &table), "keys d8h4");
        assert_has(&on_file("solve #1 format pgn", &table), "6P1/5P2/PPPPP2P/RNBQKBNR b KQkq");
        let record = Reader::new(table.as_bytes()).next().unwrap().unwrap();
        assert!(record.problem_with("#1".parse().unwrap()).unwrap().position().parse_move("Qh4").is_ok());
    }
    let helpmate = "FEN,Moves,Stipulation\n2K5/4Pr2/k7/8/8/8/8/8 b - -,f7f6 e7e8q f6b6 e8a4,h#2";
    assert_has(&on_file("solve", helpmate), "keys f7f6");
}

#[test]
fn only_solve_castles_without_a_castling_field() {
    let fen = CASTLING.replace('S', "N").replace('s', "n");
    for commands in [
        format!("solve #2 fen {CASTLING}"),
        format!("solve #2 https://lichess.org/analysis/{}", fen.replace(' ', "_")),
        format!("position fen {fen}\nsolve #2"),
        format!("position fen {fen} moves Rh6\nundo\nsolve #2"),
        format!("position fen {fen} moves Rh6 --\nplay Rh5 --\nsolve #2"),
    ] {
        assert_has(&script(&commands), "keys e1c1");
    }
    for file in [fen.clone(), format!("id,FEN\n1,{fen}"), format!("[FEN \"{fen}\"]\n1. O-O-O *")] {
        assert_has(&on_file("solve #2", &file), "keys e1c1");
    }
    assert_eq!(Problem::from_diagram(&fen, "#2".parse().unwrap()).unwrap().position().castling_rooks().count(), 1);
    assert_has(&script(&format!("solve #2 fen {fen} -")), "solve none");
    assert_has(&script(&format!("position fen {fen} moves Ra2 -- Ra1 --\nsolve #2")), "solve none");

    let moves = script(&format!("moves fen {fen}"));
    assert!(moves.contains("no castling field") && !moves.contains("e1c1"), "{moves}");
    assert_has(&on_file("status", &fen), "no castling field");
    assert!(!script(&format!("status fen {fen} -\nstatus fen 7k/8/8/8/8/8/8/R2K4 w")).contains("info"));
}

#[test]
fn an_epd_has_moves_in_bm_and_keeps_its_stipulation() {
    for stipulation in ["#1", "#2", "#3", "exact-#3", "h#2", "s#1", "#-1", "ser-#3"] {
        let line = on_file(&format!("solve {stipulation} format epd"), PROMOTION);
        let position: destrier::Position = line.trim().parse().unwrap();
        let best = line.split_once(" bm ").map_or("", |(_, rest)| rest.split(';').next().unwrap());
        assert!(best.split_whitespace().all(|name| position.parse_move(name).is_ok()), "{line}");
        assert_has(&on_file("solve", &line), &format!(" stipulation {stipulation} "));
    }
}

#[test]
fn an_epd_string_is_short_and_has_no_escape() {
    let line = on_file("status format epd", &format!("[White \"A \\\\\"]\n[Black \"{}\"]\n*", "é".repeat(200)));
    assert!(!line.contains('\\') && line.split('"').skip(1).step_by(2).all(|text| text.len() <= 255), "{line}");
    assert_has(&line, "c0 \"A / - ...\";");
}

#[test]
fn every_pgn_of_chess960_says_so() {
    let fen = "2rkr3/2p1p3/8/8/8/8/8/RK6 w A - 0 1";
    let tagged = format!("[Event \"a\"]\n[Variant \"From Position\"]\n[FEN \"{fen}\"]\n\n1. O-O-O# {{kept}} *");
    let as_written = on_file("status format pgn", &tagged);
    assert_has(&as_written, "{kept}");
    let proofs = [script(&format!("solve #2 tree fen {fen}")), on_file("solve #2 tree format pgn", fen)];
    for pgn in proofs.into_iter().chain([as_written, on_file("status format pgn", fen)]) {
        assert_has(&pgn, "[Variant \"Chess960\"]");
        assert_eq!(pgn.matches("[Variant").count(), 1, "{pgn}");
    }
}

#[test]
fn fivefold_repetition_and_75_moves_end_a_game() {
    let hits = |pgn: &str| on_file("scan wrong-result", pgn);
    let shuffle = |times| format!("[Event \"a\"]\n{}", "Nf3 Nf6 Ng1 Ng8 ".repeat(times));
    assert_has(&hits(&(shuffle(4) + "1-0")), "hit record 1 ply 16 ");
    assert_has(&hits(&(shuffle(4) + "f3 e5 g4 Qh4# 0-1")), "hit record 1 ply 16 ");
    assert_has(&hits(&(shuffle(4) + "f3 e5 g4 Qh4# 1/2-1/2")), " hits 0 ");
    assert_has(&hits(&(shuffle(3) + "1-0")), " hits 0 ");
    let late = "[FEN \"7k/8/6K1/8/8/8/8/R7 w - - 149 90\"]\n";
    assert_has(&hits(&format!("{late}Ra2 1-0")), "hit record 1 ply 1 ");
    assert_has(&hits(&format!("{late}Ra8# 1-0")), " hits 0 ");
}

#[test]
fn an_argument_is_obeyed_or_refused() {
    assert_eq!(script("go perft 2 searchmoves e4 e2e4 searchmoves d4"), "d2d4: 20\ne2e4: 20\nNodes searched: 40\n");
    assert_has(&script("go perft 2 searchmoves e5"), "error illegal-move");
    for end in ["bm #2; full", "bm #2 full", "id \"first\"; full"] {
        assert_has(&script(&format!("solve #2 fen {PROMOTION} {end}")), "1.c8=R!");
    }
    assert_has(&script(&format!("winnable fen {PROMOTION} id \"a\"; white")), "yes side white");
    for command in [
        "go perft 2 depth 1",
        "go perft 2 mate 1",
        "go perft 2 wtime 5",
        "go perft 0 searchmoves e4",
        "go depth 1 depth 2",
        "solve #1 nodes 5 nodes 6",
        "winnable nodes 5 nodes 6",
        "scan check limit 1 limit 2 file a",
        "d format text format svg",
    ] {
        assert_has(&script(command), "error syntax");
    }
}

#[test]
fn an_illegal_en_passant_names_the_man_that_would_give_check() {
    for (position, cause) in [
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - moves e2e4 f4e3", "check from the rook on b4"),
        ("5k2/8/8/8/5p2/8/4P3/K4Q2 w - - moves e4 fxe3", "check from the queen on f1"),
        ("8/8/2k5/8/4Pp2/8/8/K6B b - e3 moves fxe3", "check from the bishop on h1"),
        ("k7/8/8/8/4Pp2/8/8/K7 b - - moves fxe3", "straight after its double step"),
    ] {
        assert_has(&script(&format!("status fen {position}")), cause);
    }
}
