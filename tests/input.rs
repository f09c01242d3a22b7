//! Input as people type it, and input that nobody should: read as meant or refused, and never a panic.

mod common;

use std::io::Cursor;

use destrier::Engine;

const E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";
const ROOK: &str = "4k3/8/8/8/8/8/8/4K2R";

fn replies(input: impl Into<Vec<u8>>, json: bool) -> String {
    let mut output = Vec::new();
    Engine::new().timing(false).json(json).run(Cursor::new(input.into()), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

/// Runs lines in which `<E4>` and `<ROOK>` stand for those placements.
fn run(lines: &str) -> String {
    replies(lines.replace("<E4>", E4).replace("<ROOK>", ROOK), false)
}

/// Checks that each of `typed` does just what `meant` does, which must not be refused.
fn same(meant: &str, typed: &[&str]) {
    let expected = run(&format!("{meant}\nd"));
    assert!(!expected.contains("error"), "{meant}: {expected}");
    for line in typed {
        assert_eq!(run(&format!("{line}\nd")), expected, "{line}");
    }
}

#[test]
fn a_pasted_fen_is_read_as_meant() {
    same(
        "position startpos moves e2e4",
        &[
            "position FEN: <E4> b KQkq - 0 1",
            "position fen fen=<E4> b KQkq",
            "fen <E4> b KQkq",
            "position\u{a0}fen “<E4>\u{2009}b KQkq – 0 1”\u{200b}",
            "position https://lichess.org/analysis/standard/<E4>_b_KQkq_-_0_1?color=black#0",
            "position fen lichess.org/editor/<E4>%20b%20KQkq%20-%200%201",
            "position https://www.chess.com/analysis?fen=<E4>+b+KQkq+-+0+1&flip=true",
            "position rnbqkbnr%2Fpppppppp%2F8%2F8%2F4P3%2F8%2FPPPP1PPP%2FRNBQKBNR%20b%20KQkq",
            "position [Event \"A # b\"] [SetUp \"1\"] [FEN \"<E4> b KQkq - 0 1\"] *",
            "position fen <E4> b KQkq - bm e5; c0 \"two moves\"; c1 good moves here;",
            "position fen <E4> b KQkq - 0 1 ;D1 20 ;D2 600",
            "position fen <E4> b KQkq - 0 1 # then moves e5",
        ],
    );
}

#[test]
fn typed_moves_are_read_as_meant() {
    same(
        "position startpos moves e2e4 e7e5 g1f3",
        &[
            "position moves e4 e5 Nf3",
            "position 1. e4 e5 2. Nf3 {lost in 3} (2. d4 d5) 1-0",
            "position e2e4, e7e5, Ng1-f3",
            "startpos moves 1 e4 e5 2 Nf3 # the usual",
            "position fen startpos 1.e4 1...e5 2.N:f3",
            "position startpos 1. e4 $1 1. ... e5 {2. d4} (1... c5 2. c3) 2. Ng1xf3 1 - 0",
            "position startpos moves e2 e4, e7 - e5, g1 f3",
            "position 1.e2–e4 1…e5 2.♘f3± ½–½",
            "position [White \"Réti\"] [Result \"*\"] 1. e4 e5 2. Nf3 *",
            "position fen <E4> b KQkq - 0 1 moves 1. — e5 2. Nf3 2...",
            "position fen <E4> b KQkq - 0 1 moves 14... e5 15. Nf3",
            "position fen <E4> b KQkq - bm e5; moves e5 Nf3",
        ],
    );
    let mates = ["Qh4 mate", "Qh4ch", "Qh4++", "Qh4 dbl. ch.", "Qh4‡", "Qh4 checkmate! 0-1", "Qh4 #"];
    for mate in mates {
        same("position f3 e5 g4 d8h4", &[&format!("position f3 e5 g4 {mate}")]);
    }
    for capture in ["ed6", "exd6 e.p.", "e:d6ep", "e5×d6", "EXD6"] {
        same("position e4 a6 e5 d5 e5d6", &[&format!("position e4 a6 e5 d5 {capture}")]);
    }
    for castle in ["OO", "00", "0–0", "o-o"] {
        same("position fen <ROOK> w K moves e1g1", &[&format!("position fen <ROOK> w K moves {castle}")]);
    }
    for promotion in ["e8(Q)", "e8/Q", "e8=♕"] {
        let from = "position fen 8/4P1k1/8/8/8/8/8/4K3 w moves";
        same(&format!("{from} e7e8q"), &[&format!("{from} {promotion}")]);
    }
    same("position fen <E4> b KQkq moves c5 d4", &["position fen <E4> b KQkq - 0 1 c5 d4;"]);
}

#[test]
fn a_game_is_read_in_the_one_language_that_makes_it_legal() {
    let english = "1. e4 e5 2. Nf3 Nc6 3. Bb5 Qe7 4. Rg1 Kd8 5. d4 h6 6. d5 h5 7. dxc6 h4 8. cxb7 h3 9. bxa8=Q";
    let in_file = |moves: &str| {
        let record = destrier::records::Reader::new(moves.as_bytes()).next().unwrap().unwrap();
        *record.game().unwrap().position()
    };
    for letters in ["KDTLS", "RDTFC", "RDTAC", "KDTLP"] {
        let translated = english.chars().map(|c| "KQRBN".find(c).map_or(c, |piece| letters.as_bytes()[piece].into()));
        let foreign: String = translated.collect();
        same(&format!("position {english}"), &[&format!("position {foreign}")]);
        assert_eq!(in_file(&foreign), in_file(english), "{foreign}");
    }
    same("position 1. Nf3 d5", &["position 1. Sf3 d5", "position [White \"a\"] 1. Cf3 d5 *"]);
    // The French king could go there too.
    same("position fen <ROOK> w - moves h1f1", &["position fen <ROOK> w - moves Rf1"]);
    assert!(run("play Sf3").contains("English piece letter"));
}

#[test]
fn spellings_that_the_manual_does_not_show_are_refused() {
    for line in ["exit", "setoption Hash 8", "bench depth 1", "solve mate1", "solve ser.h#1", "go nodes 1_500"] {
        assert!(run(line).starts_with("error "), "{line}");
    }
}

#[test]
fn arguments_are_read_as_meant() {
    same("status explain startpos moves e4", &["status startpos moves e4 explain", "status e4 EXPLAIN # why"]);
    same("go nodes 1500", &["go nodes=1500", "go nodes = 1,500", "go nodes 1.5e3", "go nodes 1500 # quick"]);
    same(
        "solve #1 nodes 1000 startpos",
        &["solve # 1 nodes=1e3 startpos # none", "solve mate=1 startpos", "solve startpos # 1"],
    );
    same("tour 5 seed 1000", &["tour 5 seed=1,000 # any"]);
    same("setoption name Hash value 8", &["setoption name=hash value=8", "setoption joho name Hash value 8"]);
}

#[test]
fn a_doubtful_position_is_refused_and_leaves_none() {
    for (line, cause) in [
        ("position fen <ROOK> w KX - bm Rh8;", "not a castling field"),
        ("position fen <ROOK> w K e9 bm Rh8;", "not an en passant field"),
        ("position fen <E4> b KQ kq - 0 1; id \"x\";", "not an en passant field"),
        ("position fen <E4> b e6", "may be the en passant square"),
        ("position fen <E4> b KQkq e5 d4", "may be the en passant square"),
        ("position fen <E4> b KQkq - 1 e5", "may be the halfmove clock"),
        ("position fen <E4> b KQkq - hmvc many;", "hmvc needs a whole number"),
        ("position fen <E4> b KQkq - bm e5; e5 Nf3", "put the word moves before"),
        ("position fen <E4> b KQkq - 0 1 moves 1. e5", "with black to move"),
        ("position startpos moves 1... e4", "with white to move"),
        ("position startpos moves 1. e4 2. e5", "'1...' is due"),
        ("position startpos moves 1. e4 e5 3. Nf3", "'2.' is due"),
        ("position fen <E4> b KQkq - 0 1 mvoes e5;", "did you mean moves?"),
        ("position startpos moves e4 5755 1-0", "the number 5755"),
        ("position startpos moves 5254", "the number 5254"),
        ("position fen <ROOK> w K moves 0 - 0", "the number 0"),
        ("position startpos moves e4; e5", "follows a semicolon"),
        ("position startpos moves Nf3 d5 f3 e5", "'f3' is illegal"),
        ("position startpos moves e2 e4 e7", "needs the square"),
        ("position startpos moves c4 d5 Cxd5", "English piece letter"),
        ("position startpos moves Sf3 Nf6", "English piece letter"),
        ("position startpos moves Sf3 Sf6 Lc4", "'Sf3' does not start with an English piece letter"),
        ("position startpos moves e4 e5 Re2", "no white rook can move to e2"),
        ("position start moves e4", "did you mean startpos?"),
        ("position startpos move e4", "'move' is not a move"),
        ("position startpos moves Pf3", "ambiguous"),
        ("position startpos fen <ROOK> w", "two positions"),
        ("position https://lichess.org/analysis/atomic/<ROOK>_w", "'atomic'"),
        ("position https://lichess.org/abcdefgh", "holds no FEN"),
        ("position [Variant \"Atomic\"] 1. e4", "is not chess"),
        ("position e4\nposition moves d4", "put startpos or fen FEN first"),
        ("postion startpos moves e4", "did you mean position?"),
        ("set position startpos", "is not a command"),
        ("<ROOK> w", "put position"),
        ("1. e4 e5", "put position"),
        ("moves e4", "not expected"),
    ] {
        let output = run(&format!("{line}\nstatus"));
        let lines: Vec<_> = output.lines().collect();
        assert!(lines[0].starts_with("error ") && lines[0].contains(cause), "{line}: {output}");
        assert!(lines[1].starts_with("error no-position"), "{line}: {output}");
    }
    assert!(run("stauts fen <ROOK> w\nstatus").contains("\nstatus normal"));
}

#[test]
fn a_pasted_stop_is_heard() {
    assert!(run("solve #40 startpos\n\u{a0}ｓｔｏｐ\u{200b} # now").contains("solve unknown"));
}

#[test]
#[cfg(target_os = "linux")]
fn what_does_not_fit_in_memory_is_refused() {
    let long_list = format!("go searchmoves{}", " a".repeat(4_000_000));
    for (mib, lines, reply) in [
        (256, "setoption name Hash value 4096", "error limit"),
        // Its search needs 200 MiB.
        (200, "tour 1024 holes b2,b3", "error limit"),
        (256, &long_list, "error limit"),
        (256, "setoption name Threads value 256\ngo perft 4", "Nodes searched: 197281"),
    ] {
        let mut capped = std::process::Command::new("sh");
        capped.args(["-c", &format!("ulimit -v {} && exec \"$0\"", mib << 10), common::BINARY]);
        let output = common::run(&mut capped, format!("{lines}\nstatus startpos\n")).stdout;
        assert!(output.contains(reply) && output.contains("\nstatus normal"), "{lines:.40}: {output:.400}");
    }
}

/// Every line is a reply of a known kind, and holds nothing that a terminal would act on.
fn assert_well_formed(input: &[u8]) {
    // `stop` ends whatever long job the damage has made.
    let input = [b"isready\n", input, b"\nstop\nstatus startpos\n"].concat();
    let shown = input.escape_ascii();
    for json in [false, true] {
        let output = replies(&*input, json);
        for line in output.split_terminator('\n') {
            assert!(!line.contains(|c: char| c.is_control() || "\u{2028}\u{202e}".contains(c)), "{shown}: {line:?}");
            assert!(!line.starts_with("forged"), "{shown}: {line:?}");
            if json {
                let value: serde_json::Value = serde_json::from_str(line).unwrap_or_else(|_| panic!("{shown}: {line}"));
                assert!(value["type"].as_str().is_some_and(|kind| kind != "forged"), "{shown}: {line}");
            }
        }
        let last = output.lines().last().unwrap_or("");
        assert!(last.starts_with(if json { "{\"type\":\"status\"" } else { "status normal" }), "{shown}: {last}");
    }
}

#[test]
fn any_bytes_give_well_formed_replies() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        assert_well_formed(&(0..random.usize(..2000)).map(|_| random.u8(..)).collect::<Vec<_>>());
    }
}

#[test]
fn damaged_commands_give_well_formed_replies() {
    let commands = [
        "position startpos moves 1. e4 {a} e5 (1... c5) 2. Nf3+!? $1 Nc6 1-0",
        "position [White \"a\"] [FEN \"4k3/8/8/8/8/8/8/4K2R w K - 0 1\"] 1. O-O",
        "status explain fen r6K/1P6/6k1/8/8/8/8/8 w - - bm b8=Q; hmvc 3; moves bxa8(N)",
        "status https://lichess.org/analysis/4k3/8/8/8/8/8/8/4K2R%20w_K?color=white",
        "solve #2 tree nodes=1e3 fen 8/k1P5/2K5/8/8/8/8/8 w",
        "go depth 1 nodes 1,000 searchmoves e2e4",
        "tour 5 from a1 holes b2,(3,3) nodes 99 format svg",
        "tour verify 3 grid 1 4 7 / 6 X 2 / 3 8 5",
        "setoption name Move Overhead value 10",
        "help tour",
    ];
    let scraps: Vec<_> =
        "\x1b[2J|\u{2028}forged|\u{85}forged|\x0bforged|%0Aforged|\u{202e}|\0|\"|\\|é|♞|…|#|=|;|(|{|[|/| |-|0"
            .split('|')
            .collect();
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..100 {
        let mut script = Vec::new();
        for command in commands.iter().cycle().take(40) {
            let mut line = command.as_bytes().to_vec();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..=line.len());
                let end = line.len().min(at + random.usize(..3));
                let byte = [random.u8(..)];
                let scrap = if random.bool() { random.choice(&scraps).unwrap().as_bytes() } else { &byte };
                line.splice(at..end, scrap.iter().copied());
            }
            script.extend(line.into_iter().chain([b'\n']));
        }
        assert_well_formed(&script);
    }
}
