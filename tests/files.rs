//! `status file` and `solve … file` on the real binary, against the same positions sent as commands.

mod common;

use std::fs;
use std::path::{Path, PathBuf};

use cozy_chess::{Board, util::display_san_move};

fn output(script: &str) -> Vec<String> {
    common::run(&mut common::destrier(&["--no-timing"]), script).stdout.lines().map(str::to_owned).collect()
}

fn save(name: &str, bytes: &[u8]) -> PathBuf {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::write(&path, bytes).unwrap();
    path
}

/// The SAN moves of seeded random games, and each one's last FEN.
fn games(count: usize) -> Vec<(Vec<String>, String)> {
    let mut random = fastrand::Rng::with_seed(1);
    let game = |_| {
        let mut board = Board::default();
        let mut text = Vec::new();
        for _ in 0..random.usize(1..150) {
            let Some(mv) = random.choice(common::legal(&board)) else { break };
            text.push(display_san_move(&board, mv).to_string());
            board.play(mv);
        }
        (text, board.to_string())
    };
    (0..count).map(game).collect()
}

/// The lines that a file should give, if its records mean what these commands do.
fn as_records(verb: &str, commands: impl Iterator<Item = String>) -> Vec<String> {
    let replies = output(&commands.map(|command| command + "\n").collect::<String>());
    let records = (1..).zip(&replies).map(|(number, reply)| reply.replacen(verb, &format!("record {number}"), 1));
    records.chain([format!("{verb} done records {} errors 0", replies.len())]).collect()
}

#[test]
fn games_give_the_same_records_however_saved_and_on_any_threads() {
    let games = games(600);
    let wanted = as_records("status", games.iter().map(|game| format!("status startpos moves {}", game.0.join(" "))));
    let pgn =
        |game: &(Vec<String>, String)| format!("[White \"R\u{e9}ti\"]\n\n{} *\n\n", game.0.join(" {a\n(note} (e4) "));
    let text: String = games.iter().map(pgn).collect();
    let forms: [Vec<u8>; 4] = [
        text.clone().into(),
        text.replace('\n', "\r").into(),
        text.chars().map(|character| character as u8).collect(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for (threads, bytes) in (1..).zip(forms) {
        let path = save("my games.txt", &bytes);
        let script = format!("setoption name Threads value {threads}\nstatus file \"{}\"", path.display());
        assert_eq!(output(&script), wanted, "form {threads}");
    }
}

#[test]
fn problems_keep_their_order_and_their_own_stipulations() {
    let problems: Vec<_> =
        games(150).into_iter().zip([1, 2, 3].into_iter().cycle()).map(|(game, moves)| (game.1, moves)).collect();
    let wanted = as_records("solve", problems.iter().map(|(fen, moves)| format!("solve #{moves} fen {fen}")));
    let epd: String = problems.iter().map(|(fen, moves)| format!("{fen} id \"x\"; dm {moves};\n")).collect();
    let csv: String = problems.iter().map(|(fen, moves)| format!("#{moves};{fen}\n")).collect();
    for (name, text) in [("problems.epd", epd), ("problems.csv", format!("# Problems\nStipulation;Fen\n{csv}"))] {
        let script = format!("setoption name Threads value 3\nsolve file {}", save(name, text.as_bytes()).display());
        assert_eq!(output(&script), wanted, "{name}");
    }
}

#[test]
fn a_proof_tree_reads_back_as_its_problem() {
    let mut lines = output("solve #2 tree fen kbK5/pp6/1P6/8/8/8/8/R7 w");
    let wanted = lines.pop().unwrap().replacen("solve", "record 1", 1);
    let path = save("proof.pgn", lines.join("\n").as_bytes());
    let lines = output(&format!("solve file {0}\nstatus file {0}", path.display()));
    assert!(lines[0] == wanted && lines[2].starts_with("record 1 checkmate "), "{lines:?}");
}

#[test]
fn a_number_after_a_tab_is_no_clock() {
    let path = save("rated.tsv", b"7k/8/8/8/8/8/R7/K7 w - -\t1500\n");
    assert!(output(&format!("status file {}", path.display()))[0].ends_with(" draw -"));
}

#[test]
fn a_file_that_cannot_be_read_is_refused_by_name() {
    let packed = save("games.pgn.gz", b"\x1f\x8b\x08\0");
    let lines = output(&format!("status file {}\nstatus file no such file\nstatus file -\nmoves", packed.display()));
    for (line, cause) in lines.iter().zip(["cut short", "'no such file'", "stdin"]) {
        assert!(line.starts_with("error file line ") && line.contains(cause), "{line}");
    }
    assert!(lines[3].starts_with("moves count 20"));
}

/// The first line of a file in a random style, and a writer of a record with an id and a FEN in that style.
fn random_style(random: &mut fastrand::Rng) -> (String, impl Fn(&mut fastrand::Rng, &str, &str) -> String + use<>) {
    let separator = random.choice([None, Some(","), Some(";"), Some("\t")]).unwrap();
    let mut columns = ["id", "FEN", "note"];
    random.shuffle(&mut columns);
    let title = random.choice(["", "e4 openings\n", "Puzzles, 2026\n\n"]).unwrap();
    let head = separator.map_or("# A list\n".into(), |separator| format!("{title}{}\n", columns.join(separator)));
    let write = move |random: &mut fastrand::Rng, id: &str, fen: &str| {
        let Some(separator) = separator else {
            let note = random.choice(["", " c1;", " c0 \"a, b; c\";", " noop;"]).unwrap();
            return format!("{fen}{note} id \"{id}\";");
        };
        let notes = ["", "R\u{e9}ti", "# a", "a,b;c", "\"a\" b", "see\n7k/8/8/8/8/8/8/K7 w\n\n[Event \"a\"]"];
        let link = format!("https://lichess.org/analysis/{}", fen.replace(' ', "_"));
        let cell = |column| {
            let text = match column {
                "id" => id,
                "FEN" => random.choice([fen, &link]).unwrap(),
                _ => random.choice(notes).unwrap(),
            };
            let is_quoted = text.contains([',', ';', '"', '\n']) || random.bool();
            if is_quoted { format!("\"{}\"", text.replace('"', "\"\"")) } else { text.to_owned() }
        };
        columns.map(cell).join(separator)
    };
    (head, write)
}

#[test]
fn a_damaged_record_costs_no_other() {
    let fens: Vec<_> = games(30).into_iter().map(|game| game.1).collect();
    for seed in 0..500 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut text, write) = random_style(&mut random);
        // With no header, the first record decides the format.
        let damaged = random.usize(usize::from(text.starts_with("# A list"))..6);
        let mut wanted = Vec::new();
        let mut damaged_lines = 0..0;
        for index in 0..6 {
            let id = format!("{}{index}", random.choice(["", "#", "# ", "e"]).unwrap());
            let fen = random.choice(&fens).unwrap();
            let line = text.lines().count() as u64 + 1;
            let mut record = write(&mut random, &id, fen);
            if index == damaged {
                let at = random.choice(record.char_indices().collect::<Vec<_>>()).unwrap().0;
                match random.choice(['"', ',', '\u{212a}', '\n']).unwrap() {
                    '\n' => record.truncate(at),
                    mark => record.insert(at, mark),
                }
                damaged_lines = line..line + 1 + record.matches('\n').count() as u64;
            } else {
                wanted.push((line, Some(id), fen.parse::<destrier::Position>().ok()));
            }
            text.extend([&record, "\n"]);
        }
        let text = text.replace('\n', random.choice(["\n", "\r\n", "\r"]).unwrap());
        let found: Vec<_> = destrier::records::Reader::new(text.as_bytes())
            .map(Result::unwrap)
            .filter(|record| !damaged_lines.contains(&record.line()))
            .map(|record| {
                (record.line(), record.id().map(String::from), record.game().ok().map(|game| *game.position()))
            })
            .collect();
        assert!(
            found == wanted,
            "seed {seed}: lines {:?} of\n{text}",
            found.iter().map(|record| record.0).collect::<Vec<_>>()
        );
    }
}

#[test]
fn a_bare_placement_with_no_stipulation_is_a_bad_position() {
    let records = "k7/8/1K6/8/8/8/8/7R\nk7/8/1K6/8/8/8/8/7R w\n";
    let output = common::run(&mut common::destrier(&["solve file -"]), records).stdout;
    assert!(output.starts_with("record 1 error bad-position line 1 the side to move is missing"), "{output}");
    assert!(output.contains("record 2 error syntax line 2 the record has no stipulation"), "{output}");
}
