//! Tours as a user gets them: replayed here by the rules alone, streamed, stopped and drawn.

mod common;

use std::collections::HashSet;
use std::io::{BufReader, Read, Write};

use common::{Process, destrier, run};
use serde_json::Value;

/// File and rank, from 0.
type Square = (i64, i64);

const LEAPS: [Square; 8] = [(-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1)];

fn closing_lines(commands: &[String]) -> Vec<Value> {
    let output = run(&mut destrier(&["--json", "--no-timing"]), commands.join("\n")).stdout;
    let lines = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let closing: Vec<_> = lines.filter(|line| line["type"] == "tour" || line["type"] == "error").collect();
    assert_eq!(closing.len(), commands.len());
    closing
}

fn square(name: &Value) -> Square {
    let name = name.as_str().unwrap();
    let (letters, rank) = name.split_at(name.find(|mark: char| mark.is_ascii_digit()).unwrap());
    let file = letters.bytes().fold(0, |file, letter| file * 26 + i64::from(letter - b'a') + 1);
    (file - 1, rank.parse::<i64>().unwrap() - 1)
}

/// The squares of a reply, once they are shown to be a tour that the reply describes truly.
fn replay(reply: &Value, (files, ranks): Square) -> Vec<Square> {
    let mut path = vec![square(&reply["from"])];
    match reply["letters"].as_str() {
        Some(letters) => letters.bytes().for_each(|letter| {
            let last = path[path.len() - 1];
            let leap = LEAPS[usize::from(letter - b'A')];
            path.push((last.0 + leap.0, last.1 + leap.1));
        }),
        None => path = reply["squares"].as_array().unwrap().iter().map(square).collect(),
    }
    let joined = |a: Square, b: Square| LEAPS.contains(&(a.0 - b.0, a.1 - b.1));
    let first = path[0];
    let last = path[path.len() - 1];
    let length = (files * ranks) as usize;
    assert_eq!((path.len(), path.iter().collect::<HashSet<_>>().len()), (length, length));
    assert!(path.iter().all(|(file, rank)| (0..files).contains(file) && (0..ranks).contains(rank)));
    assert!(path.windows(2).all(|step| joined(step[0], step[1])));
    assert_eq!((square(&reply["from"]), square(&reply["to"])), (first, last));
    assert_eq!((&reply["length"], &reply["closed"]), (&length.into(), &joined(first, last).into()));
    path
}

/// With both sides at least 6, only the colours can rule a pair of ends out.
#[test]
fn random_boards_have_a_tour_between_any_ends_that_the_colours_allow() {
    let mut random = fastrand::Rng::with_seed(4);
    let mut cases = Vec::new();
    let mut commands = Vec::new();
    while cases.len() < 200 {
        let size = (random.i64(6..70), random.i64(6..70));
        let [from, to] = [(); 2].map(|()| (random.i64(0..size.0), random.i64(0..size.1)));
        let [a, b] = [from, to].map(|(file, rank)| format!("({},{file})", size.1 - 1 - rank));
        let format = ["squares", "letters"][random.usize(..2)];
        let seed = if random.bool() { format!("seed {}", random.u64(..)) } else { String::new() };
        if from != to {
            commands.push(format!("tour {}x{} from {a} to {b} format {format} {seed}", size.0, size.1));
            cases.push((size, from, to));
        }
    }
    for ((reply, command), (size, from, to)) in closing_lines(&commands).iter().zip(&commands).zip(cases) {
        let colours = [from, to].map(|(file, rank)| (file + rank) % 2);
        let exists = if size.0 * size.1 % 2 == 1 { colours == [0, 0] } else { colours[0] != colours[1] };
        assert_eq!(reply["result"], if exists { "found" } else { "impossible" }, "{command}");
        if exists {
            let path = replay(reply, size);
            assert_eq!((path[0], path[path.len() - 1]), (from, to), "{command}");
        }
    }
}

#[test]
fn every_format_of_a_tour_can_be_pasted_back() {
    for (format, board) in [("squares", "150x40 holes a1,b1"), ("letters", "30x7"), ("grid", "9x6 holes a1,b1")] {
        let output = run(&mut destrier(&["--no-timing", "tour", board, "format", format]), "").stdout;
        let (picture, closing) = output.split_once("tour found").unwrap();
        let ends = &closing[closing.find("from").unwrap()..].trim();
        let pasted = if format == "grid" { format!("grid {picture}") } else { board.to_owned() };
        let verdict = run(&mut destrier(&[]), format!("tour verify {pasted} {ends}").replace('\n', " ")).stdout;
        assert!(verdict.contains("tour valid"), "{format}: {verdict}");
    }
}

#[test]
fn stop_cuts_a_stream_and_says_so() {
    for (format, json) in [("letters", false), ("letters", true), ("squares", false), ("squares", true)] {
        let mut process = Process::spawn(destrier(&["--no-timing"]).args(json.then_some("--json")));
        let mut stdin = process.stdin();
        let mut stdout = BufReader::new(process.0.stdout.take().unwrap());
        writeln!(stdin, "tour 100000 format {format}").unwrap();
        let mut output = vec![0; 32];
        stdout.read_exact(&mut output).unwrap();
        assert!(String::from_utf8_lossy(&output).contains("found"), "no stream began");
        writeln!(stdin, "stop\nisready\nquit").unwrap();
        stdout.take(1 << 30).read_to_end(&mut output).unwrap();
        let output = String::from_utf8(output).unwrap();
        let (line, rest) = output.split_once('\n').expect("the line ends");
        assert!(rest.contains("readyok") && rest.lines().count() == 1);
        assert!(if json {
            serde_json::from_str::<Value>(line).unwrap()["cut"] == true
        } else {
            line.ends_with(" ...")
        });
    }
}

#[test]
fn a_closed_pipe_ends_a_stream() {
    let mut process = Process::spawn(&mut destrier(&["tour", "1000000", "format", "letters"]));
    process.0.stdout.take().unwrap().read_exact(&mut [0; 1000]).unwrap();
    assert_eq!(process.wait(), 0);
}

#[test]
fn an_svg_is_alone_on_stdout_only_when_asked_for_by_arguments() {
    let drawn = run(&mut destrier(&["tour 5 format svg"]), "");
    assert!(drawn.stdout.starts_with("<svg ") && drawn.stdout.ends_with("</svg>\n"));
    assert!(drawn.stderr.contains("tour found board 5x5"));
    for (command, says) in [("tour 4 format svg", "tour impossible"), ("tour 5 from z format svg", "error syntax")] {
        let outcome = run(&mut destrier(&[command]), "");
        assert!(outcome.stdout.is_empty() && outcome.stderr.contains(says), "{outcome:?}");
    }
    let piped = run(&mut destrier(&[]), "tour 5 format svg");
    assert!(piped.stderr.is_empty() && piped.stdout.contains("</svg>\ntour found"));
}

#[test]
fn hard_boards_are_refuted() {
    // Each has no tour by the count, or by a constraint solver.
    let boards = ["4x20 holes a4,b8 closed", "1080x4 holes jz3,acx4 closed", "12 leaper 2,3 closed", "11 leaper 1,4"];
    for reply in closing_lines(&boards.map(|board| format!("tour {board}"))) {
        assert_eq!(reply["result"], "impossible", "{reply}");
    }
}

#[test]
fn a_square_may_be_written_as_a_move_of_the_knight() {
    let pairs = [
        (
            "verify 3 holes Nb2 squares 1. Na3 2.Sc2 3...♘a1 ♞b3 Nc1-Na2 Nc3 Nb1",
            "verify 3 holes b2 squares a3 c2 a1 b3 c1 a2 c3 b1",
        ),
        ("6 begin Na1 Nb3 to Sb1", "6 begin a1 b3 to b1"),
        ("shortest 30 from Nab3 to N3", "shortest 30 from ab3 to n3"),
        ("shortest 400 from Na3 to ♘a3", "shortest 400 from na3 to a3"),
    ];
    for (moves, names) in pairs {
        let lines = closing_lines(&[format!("tour {moves}"), format!("tour {names}")]);
        assert_eq!(lines[0]["type"], "tour", "{moves}");
        assert_eq!(lines[0], lines[1]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn every_kind_of_job_stays_within_hash() {
    use std::io::BufRead;

    const HASH_MIB: usize = 16;
    let jobs = [
        ("count 7x8 closed nodes 30000000", "tour unknown"),
        ("count 6x8 closed", "tour count board 6x8 kind closed count 55488142"),
        ("count 3x20000 closed part 1 of 2", "raise Hash"),
        ("count 10 symmetric 2", "raise Hash"),
        ("shortest 1000000 leaper 100,201 holes c3 from a1 to 5,999990", "raise Hash"),
        ("280 holes c3,c4 closed", "tour found"),
        ("1000 holes c3,c4 closed", "raise Hash"),
        ("180 symmetric 2 leaper 1,4 nodes 500000", "board 180x180"),
        ("3000 symmetric 2 format letters", "tour found"),
        ("30000 symmetric 2 format letters", "raise Hash"),
        ("all 180 limit 2", "tour listed"),
        ("all 1000 limit 2", "raise Hash"),
        ("1024 format matrix", "tour found"),
        ("1024 format svg animate", "raise Hash"),
        ("8 method stack trace nodes 50", "tour unknown"),
        ("verify 3 holes b2 squares a3 c2 a1 b3 c1 a2 c3 b1", "tour valid"),
    ];
    let mut process =
        Process::spawn(&mut destrier(&["--no-timing", "--hash", &HASH_MIB.to_string(), "--threads", "64"]));
    let mut stdin = process.stdin();
    let mut lines = BufReader::new(process.0.stdout.take().unwrap()).lines().map(Result::unwrap);
    for (job, expected) in jobs {
        writeln!(stdin, "tour {job}").unwrap();
        let closing = lines.find(|line| line.starts_with("tour ") || line.starts_with("error ")).unwrap();
        assert!(closing.contains(expected), "{job}: {closing:.200}");
        let status = std::fs::read_to_string(format!("/proc/{}/status", process.0.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        let peak_kib: usize = peak.trim_end_matches("kB").trim().parse().unwrap();
        assert!(peak_kib <= (HASH_MIB + 32) << 10, "{job}: {peak}");
    }
}
