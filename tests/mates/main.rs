//! Compares `solve` and `go mate` with a brute-force search, and replays their proofs. Both rest on cozy-chess and
//! share nothing with the engine.

mod brute;
mod cases;
#[path = "../common/mod.rs"]
mod common;
mod proof;
mod whole;

use brute::{Game, Goal, mated};
use cases::Case;
use common::{Live, destrier, run};
use cozy_chess::util::parse_uci_move;

const SETTINGS: [&str; 3] = ["", "setoption name Hash value 1\n", "setoption name Threads value 2\n"];

/// The output of `commands`, each of whose replies ends in a line that starts with `closing`.
fn replies(setting: &str, commands: &[String], closing: &str) -> Vec<Vec<String>> {
    let outcome = run(&mut destrier(&["--no-timing"]), setting.to_owned() + &commands.concat());
    assert_eq!((outcome.status, outcome.stderr.as_str()), (0, ""), "{}", outcome.stdout);
    let lines: Vec<_> = outcome.stdout.lines().map(str::to_owned).collect();
    let replies: Vec<_> = lines.split_inclusive(|line| line.starts_with(closing)).map(<[_]>::to_vec).collect();
    assert_eq!(replies.len(), commands.len());
    replies
}

fn check_solve(cases: &[Case]) {
    for setting in SETTINGS {
        for options in ["tree", "first tree"] {
            let commands: Vec<_> = cases.iter().map(|case| case.command(options)).collect();
            for ((case, command), reply) in cases.iter().zip(&commands).zip(replies(setting, &commands, "solve ")) {
                // The harness shows this only when the test fails, and the last one is then the case at fault.
                print!("{setting}{command}");
                check_reply(case, options.contains("first"), &reply);
            }
        }
    }
}

fn check_reply(case: &Case, first: bool, reply: &[String]) {
    // The cases give either side the move, and a helpmate that White starts gets a note.
    let is_note = |line: &&str| case.goal == Goal::Helpmate && line.starts_with("info string white is to move");
    let lines: Vec<_> = reply.iter().map(String::as_str).skip_while(is_note).collect();
    let (closing, pgn) = lines.split_last().unwrap();
    let stipulation = format!("stipulation {}{}", case.goal.sign(), case.moves);
    let Some(shortest) = case.shortest else {
        return assert_eq!(lines, [format!("solve none {stipulation} shortest - solutions 0 keys -")]);
    };
    let mut keys: Vec<_> = case.keys.iter().map(String::as_str).collect();
    keys.retain(|key| !first || closing.ends_with(key));
    let (shortest, solutions) = if first { ("-".into(), 1) } else { (shortest.to_string(), case.solutions) };
    let fields = format!("shortest {shortest} solutions {solutions} keys {}", keys.join(","));
    assert_eq!(*closing, format!("solve solved {stipulation} {fields}"));
    proof::verify(case, pgn, &keys, solutions);
}

#[test]
fn direct_mates() {
    check_solve(&cases::problems(Goal::Mate, [50, 100, 40]));
}

#[test]
fn stalemates() {
    check_solve(&cases::problems(Goal::Stalemate, [50, 100, 30]));
}

#[test]
fn selfmates() {
    check_solve(&cases::problems(Goal::Selfmate, [20, 30, 6]));
}

#[test]
fn helpmates() {
    check_solve(&cases::problems(Goal::Helpmate, [50, 50, 4]));
}

#[test]
fn castling_and_en_passant() {
    let fens = [
        "8/8/8/8/8/8/k7/2Q1K2R b K - 0 1",
        "8/8/8/8/8/6k1/8/R3K2R w KQ - 0 1",
        "r3k2r/8/4K3/8/8/8/8/1Q6 w kq - 0 1",
        "4k2r/8/4K3/8/8/8/8/R7 b k - 0 1",
        "7k/5K2/6P1/5Pp1/8/8/8/B7 b - - 0 1",
        "8/8/6pp/5ppk/8/5PKP/6P1/8 w - - 0 1",
        "5K2/8/4Q2p/5Ppk/7p/7P/8/8 w - g6 0 1",
    ];
    let goals = [Goal::Mate, Goal::Stalemate, Goal::Selfmate, Goal::Helpmate];
    let cases = fens.iter().flat_map(|fen| goals.map(|goal| Case::new(fen.parse().unwrap(), goal, 2)));
    check_solve(&cases.collect::<Vec<_>>());
}

/// Checks a claimed mate: that it is forced, and that the line is legal, draws nowhere and ends in it.
fn check_line(game: &mut Game, score: i32, line: &str) {
    let moves: Vec<_> = line.split(' ').collect();
    assert_eq!(moves.len() as i32, if score > 0 { 2 * score - 1 } else { -2 * score });
    let key = parse_uci_move(game.board(), moves[0]).unwrap();
    assert!(if score > 0 { game.mates_with(key, score as u32) } else { game.is_mated(-score as u32) });
    let mut played = game.clone();
    for text in moves {
        let mut board = played.board().clone();
        board.play(parse_uci_move(&board, text).unwrap());
        played.0.push(board);
        assert!(mated(played.board()) || !played.drawn());
    }
    assert!(mated(played.board()));
}

#[test]
fn go_mate_by_the_rules_of_a_game() {
    let mut random = fastrand::Rng::with_seed(5);
    let mut games = Vec::new();
    let mut commands = Vec::new();
    let mut mating = 0;
    let mut saved_by_clock = 0;
    let mut saved_by_repetition = 0;
    for index in 0..1200 {
        let (mut game, position) = cases::game(&mut random);
        let moves = if index % 8 == 0 { 3 } else { 1 + index % 2 };
        let mates = game.mates(moves);
        let mut alone = Game(vec![game.board().clone()]);
        let without_history = alone.mates(moves);
        alone.0[0].set_halfmove_clock(0);
        mating += usize::from(mates);
        saved_by_repetition += usize::from(without_history && !mates);
        saved_by_clock += usize::from(!without_history && alone.mates(moves));
        commands.push(format!("{position}\ngo mate {moves}\n"));
        games.push((game, moves, mates));
    }
    let shares = [mating, saved_by_clock, saved_by_repetition];
    assert!(mating >= 250 && saved_by_clock >= 20 && saved_by_repetition >= 10, "the cases are too tame: {shares:?}");

    for setting in SETTINGS {
        let replies = replies(setting, &commands, "bestmove ");
        for (((game, moves, mates), command), reply) in games.iter_mut().zip(&commands).zip(replies) {
            print!("{setting}{command}");
            let Some((_, claim)) = reply.iter().rev().find_map(|line| line.split_once(" score mate ")) else {
                assert!(reply.contains(&format!("info string no mate in {moves}")), "{reply:?}");
                assert!(!*mates && !game.is_mated(*moves), "{reply:?}");
                continue;
            };
            let score: i32 = claim.split(' ').next().unwrap().parse().unwrap();
            assert!(score.unsigned_abs() <= *moves && (score > 0) == *mates, "{reply:?}");
            check_line(game, score, claim.split_once(" pv ").unwrap().1);
        }
    }
}

#[test]
fn counts_past_32_bits_are_exact() {
    // Counting by position, one ply at a time, reaches lengths that the plain search cannot.
    let fen = "k7/8/1K6/8/8/8/8/7R b - - 0 1";
    let moves = 8;
    let mut level = std::collections::HashMap::from([(0, (fen.parse::<cozy_chess::Board>().unwrap(), 1_u128))]);
    let mut lines = 0;
    for ply in 1..=2 * moves {
        for (board, ways) in std::mem::take(&mut level).into_values() {
            for next in brute::legal(&board).into_iter().map(|mv| brute::after(&board, mv)) {
                lines += if ply % 2 == 0 && mated(&next) { ways } else { 0 };
                level.entry(next.hash()).or_insert((next, 0)).1 += ways;
            }
        }
    }
    assert!(lines > 1 << 32, "{lines}");
    let reply = replies("", &[format!("solve h#{moves} fen {fen}\n")], "solve ").concat().concat();
    assert!(reply.contains(&format!(" solutions {lines} ")), "{reply}, not {lines}");
}

#[test]
fn a_proof_cut_short_is_not_shown() {
    let command = |nodes| format!("solve #3 tree nodes {nodes} fen 8/8/8/8/8/2K5/7R/k7 w\n");
    let commands: Vec<_> = (0..20).map(|power| command(3_u64.pow(power) >> power)).chain([command(1 << 30)]).collect();
    let replies = replies("", &commands, "solve ");
    let whole = replies.last().unwrap();
    assert!(whole.len() > 10 && replies[0].len() == 1);
    for reply in &replies {
        assert!(reply == whole || reply[0].starts_with("solve unknown "), "{reply:?}");
    }
}

#[test]
fn stop_ends_every_stipulation() {
    let mut engine = Live::start();
    engine.send("uci");
    for stipulation in ["#40", "=40", "s#40", "h#40"] {
        engine.send(&format!("solve {stipulation} tree\nisready"));
        engine.until("readyok");
        engine.send("stop");
        assert!(engine.until("solve ").last().unwrap().starts_with("solve unknown "));
    }
}
