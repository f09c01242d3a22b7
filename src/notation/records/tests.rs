use super::*;
use crate::board::Portable;

const MATE: &str = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3";
const BARE: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";

/// Each record's verdict, or the line of its fault. `<M>` and `<B>` in the text stand for two FENs.
fn summary(text: &str) -> String {
    let text = text.replace("<M>", MATE).replace("<B>", BARE);
    let (mut reader, mut words) = (Reader::new(text.as_bytes()), Vec::new());
    while let Some(records) = reader.next_batch().unwrap() {
        words.extend(records.iter().map(|record| match record.game(Portable, false) {
            Ok((game, _)) => format!("{:?}", game.status().verdict()),
            Err(fault) => fault.line.to_string(),
        }));
    }
    words.join(" ")
}

#[test]
fn lists_keep_every_line() {
    assert_eq!(summary("oops\n<M>\n\n# note\n<B> id \"a,b\";\n8/8 w\n\"<M>\"\n\x1a"), "1 Checkmate Normal 6 Checkmate");
    assert_eq!(summary("<B> ;D1 15 ;D2 66\n<M>;\n"), "Normal Checkmate");
    assert_eq!(summary(""), "");
    assert_eq!(summary("<B> dm 2;<M> dm 2;\n<M>"), "1 Checkmate");
    assert_eq!(summary("{\"fen\":\"<M>\"}\n{\"fen\":\"<B>\"}\n"), "1");
    let wide: String = format!("{MATE}\r\n").chars().flat_map(|letter| [letter, '\0']).collect();
    assert_eq!(summary(&format!("<B>\r\n{wide}{wide}")), "Normal Checkmate Checkmate");
}

#[test]
fn tables_are_read_however_they_were_saved() {
    for table in [
        "Id,FEN,Note\n1,<M>,a\n2,<B>,b\n",
        "My puzzles, 2026\n\nsep=;\nnote; Fen ;id\n\"a;\"\"b\";<M>;1\n;;\n\"two\nlines\";\"<B>\";2",
        "\"fen\"\tid\n<M>\t1\nFEN\tid\n<B>\t2\n",
        "#,FEN\n#1,<M>\n#2,<B>\n",
        ",FEN\n0,<M>\n1,<B>\n",
        "FEN\n<M>\n<B>\n",
        "00a,<M>,e2e4\n00b,<B>,e2e4\n",
        "<M>,1500\n<B>,1600\n",
        "#2,<M>\n#3,<B>\n",
        "Puzzles, FEN, etc\nid,name,FEN\n1,x,<M>\nFEN;id\n<B>;2\n",
    ] {
        assert_eq!(summary(table), "Checkmate Normal", "{table}");
    }
    assert_eq!(summary("id,fen,note\n1,,x\n2,<M>,\"open\n3,<B>,y\n4\n"), "2 3 Normal 5");
}

#[test]
fn games_are_neither_dropped_nor_merged() {
    let mate = "1. f3 e5 2. g4 Qh4#";
    for (games, wanted) in [
        (format!("{mate}\n1. e4\n\n{mate} 0-1 1. d4 *"), "Checkmate Normal Checkmate Normal"),
        ("f2f3 e7e5\ng2g4 d8h4\n\ne2e4 e7e5\n".into(), "Checkmate Normal"),
        (format!("[Event \"a\"]\n\n[Event \"b\"]\n\n[Site \"]\"]\n{mate}\n[Event \"c\"] 1. e4 -- *"), "Normal Checkmate Normal"),
        (format!("[Event \"a\"]\n1. e4 {{open\n\n[Event \"b\"]\n{mate}"), "2 Checkmate"),
        (format!("[Event \"a\"]\n1. e4 (1. d4\n*\n[Event \"b\"]\n{mate}"), "2 Checkmate"),
        ("[Event \"a\"]\n1. f3 {see\n[Event \"x\"]\n\n1. e4} e5 (\n1. d4 (1. c4)) ; Qh5\n\n2. g4 Qh4 0-1 {won}".into(), "Checkmate"),
        (format!("[Event \"a\"]\n\n1. e4 e5\n2. Ke3\n3. d4 *\n{mate}"), "4 Checkmate"),
        ("[FEN \"<M>\"]\n[FEN \"<B>\"]\n[FEN \"8/8 w\"]\n".into(), "Checkmate Normal 3"),
        (format!("[Variant \"Atomic\"]\n{mate} *\n{mate}"), "1 Checkmate"),
        ("[FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1\"]\n1. Nc3 Nc6 2. Nf3 Nf6 3. d3 d6 4. Qd2 Qd7 5. O-O-O".into(), "Normal"),
        (format!("Games of 1858\n\n[Event \"a\"]\n{mate}"), "1 Checkmate"),
        (format!("[Event \"a\"]\n[Variant \"Atomic\"]\n\n{mate} 0-1\n\n{mate}"), "2 Checkmate"),
        (format!("1. e4 e5\n\n{{Game 2}} {mate} 1. d4\n1. c4 e5"), "Normal Checkmate Normal Normal"),
        ("1. f3 1. e5 2. g4 2. Qh4#".into(), "Checkmate"),
        (format!("1. e4 {{oops e5 1-0\n\n{mate} {{x}} 0-1"), "1 Checkmate"),
        ("f2f3 e7e5 g2g4 d8h4\ne2e4 c7c5\nd2d4 d7d5\n".into(), "Checkmate Normal Normal"),
        ("1. f3 e5 {a, <B>, b} 2. g4 Qh4#".into(), "Checkmate"),
        ("[Event \"a\"]\n[SetUp \"1\"]\n\n[Event \"b\"]\n[Whi".into(), "1 5"),
        (format!("[Event \"a\"]\n{mate} 0-1[Event \"b\"]\n1. e4 *[Event \"c\"]\n{mate}"), "Checkmate Normal Checkmate"),
        ("1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5\n4. Kh1".into(), "2"),
    ] {
        assert_eq!(summary(&games), wanted, "{games}");
    }
}
