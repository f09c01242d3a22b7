use std::io;

use super::*;

const MATE: &str = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3";
const BARE: &str = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";

/// Each record's verdict, or the line of its error. `<M>` and `<B>` in the text stand for two FENs.
/// A slow pipe must give the same records.
fn summary(text: &str) -> String {
    let text = text.replace("<M>", MATE).replace("<B>", BARE);
    let word = |record: &Record| match record.game() {
        Ok(game) => format!("{:?}", game.status().verdict()),
        Err(error) => error.line().to_string(),
    };
    let dripped: Vec<_> = Reader::new(Drip(text.as_bytes())).map(Result::unwrap).collect();
    assert_eq!(format!("{dripped:?}"), format!("{:?}", records(&text)));
    dripped.iter().map(word).collect::<Vec<_>>().join(" ")
}

fn records(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes()).map(Result::unwrap).collect()
}

struct Broken;

impl io::Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::BrokenPipe.into())
    }
}

/// A pipe that gives one byte at a time.
struct Drip<'a>(&'a [u8]);

impl io::Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(1);
        self.0.read(&mut buffer[..length])
    }
}

#[test]
fn a_record_keeps_its_id_and_its_place() {
    let places = |text: String| -> Vec<String> {
        let place = |record: &Record| format!("{} {} {}", record.number(), record.line(), record.id().unwrap_or("-"));
        records(&text).iter().map(place).collect()
    };
    let epd = format!("{BARE} c0 \"id\"; id \"a; b\";\n\noops\n{BARE} id WAC 1; dm 2;\n{BARE}");
    assert_eq!(places(epd), ["1 1 a; b", "2 3 -", "3 4 WAC 1", "4 5 -"]);
    let csv = format!("GameId,FEN,PuzzleId\ng,{BARE},\"0,a\"\ng,,b\ng,{BARE},\n");
    assert_eq!(places(csv), ["1 2 0,a", "2 3 b", "3 4 -"]);
    assert_eq!(places("\n[Event \"a\"]\n[Variant \"Atomic\"]\n*\n\n1. e4 *".into()), ["1 2 -", "2 6 -"]);
}

#[test]
fn a_game_keeps_its_own_tags_as_they_were_written() {
    let pgn = r#"[Event "Wien – “Kaiser” ½"] [Site "the \"Café\""]
        [White "O'"]
        [Path "a\\b"]
        [Black “Réti”]
        [Path ""]
        1. e4 {[Round "9"]} *
        [Event "bad"]
        1. e4 {"#;
    let tags = |record: &Record| record.tags().map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>();
    let found: Vec<_> = records(pgn).iter().map(tags).collect();
    let first = ["Event=Wien – “Kaiser” ½", "Site=the \"Café\"", "White=O'", r"Path=a\b", "Black=Réti", "Path="];
    assert_eq!(found, [&first[..], &["Event=bad"]]);
}

#[test]
fn a_game_hands_over_each_position_with_its_move() {
    let game = records(&format!("[FEN \"{BARE}\"]\n1. O-O -- (1... Kd8) 2. Rf8+ *"))[0].game().unwrap();
    let plies: Vec<_> = game.plies().map(|ply| format!("{} {:?}", ply.position, ply.mv)).collect();
    let wanted = [
        "4k3/8/8/8/8/8/8/4K2R w K - 0 1 Some(e1g1)",
        "4k3/8/8/8/8/8/8/5RK1 b - - 1 1 None",
        "4k3/8/8/8/8/8/8/5RK1 w - - 2 2 Some(f1f8)",
    ];
    assert_eq!(plies, wanted);
}

#[test]
fn chess960_gives_k_to_the_outermost_rook() {
    for chess960 in [false, true] {
        let record =
            Reader::new(&b"4k3/8/8/8/8/8/8/1K3R2 w K - 0 1"[..]).with_chess960(chess960).next().unwrap().unwrap();
        assert_eq!(record.game().unwrap().position().castling_rooks().count(), usize::from(chess960));
    }
}

#[test]
fn a_failed_read_is_the_last_item() {
    let text = format!("{BARE}\n");
    let items = Reader::new(io::Read::chain(text.as_bytes(), Broken)).take(5);
    assert_eq!(items.map(|item| item.is_ok()).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn lists_keep_every_line() {
    assert_eq!(summary("oops\n<M>\n\n# note\n<B> id \"a,b\";\n8/8 w\n\"<M>\"\n"), "Checkmate Normal 6 Checkmate");
    assert_eq!(summary("<B> ;D1 15 ;D2 66\n<M>;\n"), "Normal Checkmate");
    assert_eq!(summary(""), "");
    assert_eq!(summary("<B> dm 2;<M> dm 2;\n<M>"), "1 Checkmate");
    assert_eq!(summary("8/8/8 w - - 0 1\n<B>\nid,FEN\n1. e4 *"), "1 Normal 3 4");
}

#[test]
fn the_first_record_tells_the_format() {
    for (text, wanted) in [
        ("e4 openings\nid,FEN\n1,<M>\n2,<B>", "Checkmate Normal"),
        ("1. e4 e5\nid,FEN\n1,<M>", "2"),
        ("e4 openings\n<M>\n<B>", "Checkmate Normal"),
        ("id,FEN\n# 1,<M>\n# a note\n# b,<B>\n# 3,", "Checkmate Normal 5"),
        ("# 1,<M>\n# 2,<B>", "Checkmate Normal"),
        ("# old, <M>\n# older, <M>\n<B>", "Normal"),
        ("x,<M>\n<B>\n<B>", "Checkmate 2 3"),
        ("1. e4 e5 ; <M>\n2. Nf3 *", "Normal"),
        ("1. e4 {\n<M>\n<M>\n} e5 *", "Normal"),
        ("; FEN\n1. e4 *", "Normal"),
        ("e4;<M>\nd4;<B>", "Checkmate Normal"),
        ("Stipulation #2\n<M>", "Checkmate"),
        ("Endings, part one\n<M> c0 \"a, b\";", "Checkmate"),
        ("My games, annotated\n1. e4 {good, solid} e5", "Normal"),
        ("no,player,end\n1,ann,\n2,bob,<M>", "2 Checkmate"),
        ("White,Moves\na,1. e4 e5", "Normal"),
        ("1,oops\n2,<M>", "1 Checkmate"),
        ("FEN,Note\n<M>,\"x\n<B>\n[FEN \"\"<B>\"\"]\"\n<B>,y", "Checkmate Normal"),
        ("\"see <B>\",<M>", "Checkmate"),
    ] {
        assert_eq!(summary(text), wanted, "{text}");
    }
}

#[test]
fn a_table_without_fens_gives_its_games() {
    for (text, wanted) in [
        ("eco\tpgn\nA00\t1. f3 e5 2. g4 Qh4#\nB00\t\nC20\t1. e4 e5", "Checkmate 3 Normal"),
        ("id,moves\n1,<M>\n2,<B>", "Checkmate Normal"),
        ("Moves,id\nf2f3 e7e5 g2g4 d8h4,a\n34,b", "Checkmate 3"),
        ("pgn\n\"[FEN \"\"<M>\"\"]\n\n*\"\n\"1. e4 ; x\ne5\"", "Checkmate Normal"),
        ("moves\n1. f3 e5\n2. g4 Qh4#\n1. e4", "Checkmate Normal"),
        ("board,moves\n<M>,e4", "Checkmate"),
        ("variant,moves\natomic,e4\nstandard,e4", "2 Normal"),
    ] {
        assert_eq!(summary(text), wanted, "{text}");
    }
}

#[test]
fn links_are_records_and_keep_their_castling_rights() {
    let fen = "1r2k1r1/8/8/8/8/8/8/1R2K1R1_w_KQkq_-_0_1";
    let links = format!(
        "https://lichess.org/analysis/chess960/{fen}\nlichess.org/editor/{fen}?variant=chess960&position=7\n{}",
        fen.replace('/', "%2F")
    );
    let rights = |record: &Record| record.game().unwrap().position().castling_rooks().count();
    assert_eq!(records(&links).iter().map(rights).collect::<Vec<_>>(), [4, 4, 0]);
}

#[test]
fn a_plain_format_waits_for_no_more_input() {
    for text in [format!("{BARE}\n"), format!("id,FEN\n1,{BARE}\n"), format!("1,{BARE}\n"), "a,pgn\n1,e4\n".into()] {
        let first = Reader::new(io::Read::chain(text.as_bytes(), Broken)).next().unwrap();
        assert!(first.is_ok(), "{text}");
    }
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
        ("[Event \"a\"]\n1. f3 {see\n[Event \"x\"]\nand\n\n1. e4} e5 (\n1. d4 (1. c4)) ; Qh5\n\n2. g4 Qh4 0-1 {won}".into(), "Checkmate"),
        (format!("[Event \"a\"]\n\n1. e4 e5\n2. Ke3\n3. d4 *\n{mate}"), "4 Checkmate"),
        ("[FEN \"<M>\"]\n[FEN \"<B>\"]\n[FEN \"8/8 w\"]\n".into(), "Checkmate Normal 3"),
        (format!("[Variant \"Atomic\"]\n{mate} *\n{mate}"), "1 Checkmate"),
        ("[FEN \"bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1\"]\n1. Nc3 Nc6 2. Nf3 Nf6 3. d3 d6 4. Qd2 Qd7 5. O-O-O".into(), "Normal"),
        (format!("Games of 1858\n\n[Event \"a\"]\n{mate}"), "Checkmate"),
        (format!("[Event \"a\"]\n1. e4 {{cut\n\n[Event \"b\"]\n1. d4 }} d5 *\n{mate}"), "2 5 Checkmate"),
        (format!("[Event \"a\"] 1. e4 {{cut [Event \"b\"] {mate} 0-1 }}"), "1 Checkmate"),
        (format!("1. e4 {{cut\n\n{mate} 0-1\n\n1. d4 }} d5 *"), "1 Checkmate 5"),
        (format!("[Event \"a\"]\n[Variant \"Atomic\"]\n\n{mate} 0-1\n\n{mate}"), "2 Checkmate"),
        (format!("1. e4 e5\n\n{{Game 2}} {mate} 1. d4\n1. c4 e5"), "Normal Checkmate Normal Normal"),
        (format!("1. e4 {{cut\n{mate} 0-1\n1. d4 {{x}} d5 1-0"), "1 Checkmate Normal"),
        ("1. f3 {not\n1. e4 e5,\nas ever} e5 2. g4 Qh4#".into(), "Checkmate"),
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

#[test]
fn many_records_on_a_line_come_in_small_batches_and_none_is_lost() {
    const COPIES: usize = 3000;
    for (head, unit, tail) in [
        ("", "1. e4 e5 1-0 ", ""),
        ("", "1. e4 e5 ", "\n1. d4 *"),
        ("", "[Event \"é–\"] 1. e4 {x} ", ""),
        ("", "[Event \"a\"]", ""),
        ("", "e4 * d4 * [Event \"a\"] c4 * ", ""),
        ("[Event \"a\"]\n1. e4 {never closed\n\n", "[Event \"b\"] 1. d4 * ", "\n1. c4 *"),
        ("", "8/8/8 w\n", ""),
        ("BeginProblem ", "Pieces White Kc6 Pc7 Black Ka7 Stipulation #2 NextProblem ", "Pieces White Ka1 Black Ka3"),
    ] {
        let describe =
            |record: &Record| (record.tag("Event").map(String::from), record.game().ok().map(|game| *game.position()));
        let few: Vec<_> = records(&[head, &unit.repeat(2), tail].concat()).iter().map(describe).collect();
        let each = records(&[head, &unit.repeat(3), tail].concat()).len() - few.len();
        let before = usize::from(head.starts_with('['));
        let repeated = few[before..before + each].iter().cycle().take(each * (COPIES - 2));
        let wanted = few[..before].iter().chain(repeated).chain(&few[before..]);

        let text = [head, &unit.repeat(COPIES), tail].concat();
        let mut reader = Reader::new(text.as_bytes());
        let mut found = Vec::new();
        while let Some(batch) = reader.next_batch().unwrap() {
            assert!(batch.len() < 600, "{unit}");
            found.extend(batch.iter().map(describe));
        }
        assert!(each > 0 && found.iter().eq(wanted), "{unit}");
    }
}

#[test]
fn a_title_is_noted_on_the_first_record() {
    let notes = |text: String| {
        records(&text).iter().map(|record| record.title.as_deref().map(String::from)).collect::<Vec<_>>()
    };
    assert_eq!(
        notes(format!("# note\nEndings\n\n{BARE}\n{BARE}")),
        [Some("skipped line 2 as a title: 'Endings'".into()), None]
    );
    assert_eq!(notes(format!("# note\nid,FEN\n1,{BARE}")), [None]);
}

#[test]
fn a_file_with_no_record_has_one_error() {
    for (text, cause) in [
        ("Dear all,\nsee you on Monday.", "'Dear all,'"),
        ("game,turns\n1,13\n2,40", "no column"),
        ("id,FEN\n", "no rows"),
        ("# a note", "comments"),
        ("{\"a\":\"b\"}\n{\"a\":1}", "no string"),
        ("{\n  \"moves\": \"e4 e5\"\n}", "spread over lines"),
        (&format!("1. e4;{MATE}"), "add a header"),
        (&"x\n".repeat(5000), "up to line 1000"),
    ] {
        let errors: Vec<_> = Reader::new(text.as_bytes()).map(|item| item.unwrap_err().to_string()).collect();
        assert!(errors.len() == 1 && errors[0].contains(cause), "{errors:?}");
    }
}

#[test]
fn a_whole_game_comes_before_a_fen() {
    let middle = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2";
    let start = crate::board::Position::START;
    let rook = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
    for (text, wanted) in [
        (format!("a,b\n{middle},f3 e5 g4 Qh4#\n{middle},f3 e5 Ke3"), "Checkmate 3"),
        (format!("FEN,Moves\n{middle},g2g4 d8h4\n,e2e4 e7e5"), "Normal 3"),
        (format!("FEN,Solution\n{rook},1. Ra8#"), "Normal"),
        (format!("FEN,pv\n{start},f2f3 e7e5 g2g4 d8h4"), "Normal"),
        (format!("Event,fen\n1. f3 e5 2. g4 Qh4#,{middle}"), "Normal"),
        (format!("FEN,Moves\n{start},f3 e5 g4 Qh4#\n{rook},1. Ra8# 1-0"), "Checkmate Checkmate"),
        (format!("start_fen,moves\n{rook},a1a8"), "Checkmate"),
        ("opening,line\n1. f3 e5,1. f3 e5 2. g4 Qh4#\n1. e4 e5,".into(), "Checkmate 3"),
        ("game,opening\ne4 e5,e4 e5\nf3 e5 g4 Qh4#,f3 e5\nd4,".into(), "Normal Checkmate Normal"),
        ("game,opening\n,e4 e5\nf3 e5 g4 Qh4#,f3 e5".into(), "Normal Checkmate"),
        ("pgn,moves,game\nhttps://a.org/1.pgn,4 moves,f3 e5 g4 Qh4#".into(), "Checkmate"),
        ("pgn,fen\n1. f3 e5 2. g4 Qh4#,<M>\nNULL,<M>".into(), "Checkmate Checkmate"),
        (format!("a,b\n{middle},\"['f3', 'e5', 'g4', 'Qh4#']\"\n{middle},\"f3,e5,g4,Qh4#\""), "Checkmate Checkmate"),
        (format!("a,b\n{middle},\"f3,e5,g4,Qh4#\""), "Checkmate"),
        (format!(r#"{{"fen":"{start}","moves":["f3","e5","g4","Qh4#"]}}"#), "Checkmate"),
        ("fen,legal\n4k3/8/8/4P3/8/8/3P4/4K3 w - - 0 1,\"d4,e6,d3,Kd1\"".into(), "Normal"),
        ("Variant,Moves\nChess960,1. d4 d5 *\nStandard,1. d4".into(), "2 Normal"),
        (format!(r#"{{"initialFen":"{rook}","moves":"Ra8#","lastFen":"<B>"}}"#), "Checkmate"),
        (
            "{\"moves\":\"\"}\n{\"a\":{\"b\":[\"<M>\"]}}\n{\"fen\":\n{\"games\":[{\"fen\":\"<M>\"},{\"fen\":\"<B>\"}]}"
                .into(),
            "1 Checkmate 3 4",
        ),
    ] {
        assert_eq!(summary(&text), wanted, "{text}");
    }
}

#[test]
fn a_lone_move_beside_a_fen_is_not_played() {
    let start = crate::board::Position::START;
    assert_eq!(*records(&format!("fen,san\n{start},e4"))[0].game().unwrap().position(), start);
}

#[test]
fn a_json_game_has_its_players_and_its_result() {
    let json = r#"{"players":{"white":{"user":{"name":"Ann","id":"ann"}}},"id":"g1","winner":"black","moves":"f3 e5"}"#;
    let record = &records(json)[0];
    assert_eq!(
        (record.id(), record.tag("White"), record.tag("Result")),
        (Some("g1"), Some("Ann".into()), Some("0-1".into()))
    );
}

#[test]
fn olive_gives_each_twin_and_refuses_what_is_not_chess() {
    let sound = "algebraic:\n  white: [Kc6, Pc7]\n  black: [Ka7]\nstipulation: '#2'\n";
    let head = "authors:\n- Lee, Ann\n- Bob\nsource:\n  name: Bulletin\nsolution: |\n  1.e4 e5\n";
    let bomb: String = (1..10).map(|n| format!("a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(9))).collect();
    let documents = [
        format!("{head}{sound}twins: {{b: Move a7 a6, c: Continued Mirror a1<-->h1}}\n"),
        format!("{sound}twins: {{a: Move c7 d7}}\n"),
        format!("{sound}options: [Circe]\n"),
        format!("{sound}twins: {{a: Remove c7 NextProblem}}\n"),
        format!("{sound}conditions: [Circe]\n"),
        sound.replace("Pc7", "Nc7"),
        sound.replace("Pc7", "Royal Pc7"),
        format!("{sound}a0: &a0 [x]\n{bomb}id: *a9\n"),
        "stipulation: '#2'\n".into(),
        sound.into(),
    ];
    let found = records(&format!("---\n{}", documents.join("---\n")));
    let placement = |record: &Record| {
        record
            .problem()
            .map_or("-".into(), |problem| problem.position().to_string().replace("/8/8/8/8/8 w - - 0 1", ""))
    };
    let placements: Vec<_> = found.iter().map(placement).collect();
    assert_eq!(placements.join(" "), "8/k1P5/2K5 8/2P5/k1K5 8/5P2/5K1k 8/k2P4/2K5 - - - - - - - 8/k1P5/2K5");
    assert_eq!(
        ["Author", "Source", "Twin"].map(|name| found[1].tag(name).unwrap()),
        ["Lee, Ann; Bob", "Bulletin", "b"]
    );
}
