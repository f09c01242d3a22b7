//! `solve puzzles` and `scan puzzle` on the real binary, against a brute-force search on another move generator.

mod common;

use common::legal;
use cozy_chess::{Board, Move};

fn output(arguments: &str, file: &str) -> Vec<String> {
    let arguments: Vec<_> = arguments.split(' ').collect();
    common::run(&mut common::destrier(&arguments), file).stdout.lines().map(str::to_owned).collect()
}

fn after(board: &Board, mv: Move) -> Board {
    let mut next = board.clone();
    next.play(mv);
    next
}

fn is_mate(board: &Board) -> bool {
    !board.checkers().is_empty() && legal(board).is_empty()
}

fn is_key(board: &Board, mv: Move, left: usize) -> bool {
    let next = after(board, mv);
    let loses = |&defence: &Move| {
        let board = after(&next, defence);
        legal(&board).into_iter().any(|mv| is_key(&board, mv, left - 1))
    };
    is_mate(&next) || left > 1 && !legal(&next).is_empty() && legal(&next).iter().all(loses)
}

/// The verdict on a line that ends in mate.
fn verdict(start: &Board, line: &[Move]) -> &'static str {
    let mut board = start.clone();
    let mut verdict = "sound";
    for (ply, &played) in line.iter().enumerate() {
        let left = (line.len() - ply).div_ceil(2);
        if ply % 2 == 0 && left > 1 {
            if !is_key(&board, played, left) {
                return "wrong";
            }
            if legal(&board).into_iter().any(|mv| mv != played && is_key(&board, mv, left)) {
                verdict = "cooked";
            }
        }
        board.play(played);
    }
    verdict
}

/// Random moves for `plies`, and then a mate if there is one.
fn random_mate(start: &Board, plies: usize, random: &mut fastrand::Rng) -> Option<Vec<Move>> {
    let mut board = start.clone();
    let mut line = Vec::new();
    for _ in 0..plies {
        let mv = random.choice(legal(&board))?;
        board.play(mv);
        line.push(mv);
    }
    line.push(random.choice(legal(&board).into_iter().filter(|&mv| is_mate(&after(&board, mv))).collect::<Vec<_>>())?);
    Some(line)
}

#[test]
fn verdicts_agree_with_brute_force_on_any_threads() {
    let fens = ["7k/8/5K2/8/8/8/8/R7 b - - 0 1", "k7/8/2K5/8/8/8/8/7R b - - 0 1", "7k/8/8/8/8/8/R7/1R2K3 b - - 0 1"];
    let mut random = fastrand::Rng::with_seed(1);
    let mut file = String::new();
    let mut wanted = Vec::new();
    while wanted.len() < 120 {
        let fen = fens[wanted.len() % fens.len()];
        let board: Board = fen.parse().unwrap();
        let Some(line) = random_mate(&board, if wanted.len() < 100 { 3 } else { 5 }, &mut random) else { continue };
        wanted.push(verdict(&after(&board, line[0]), &line[1..]));
        file += &format!("id,{fen},{},1500\n", line.iter().map(Move::to_string).collect::<Vec<_>>().join(" "));
    }
    assert!(["sound", "cooked", "wrong"].iter().all(|verdict| wanted.contains(verdict)));
    let lines = output("--no-timing solve puzzles file -", &file);
    let found: Vec<_> = lines.iter().filter_map(|line| line.strip_prefix("record ")?.split(' ').nth(1)).collect();
    assert_eq!(found, wanted);
    let with_header = format!("PuzzleId,FEN,Moves,Rating\n{file}");
    assert_eq!(output("--no-timing --threads 3 solve puzzles file -", &with_header), lines);
}

/// Whether some line from `board` is a sound mate in just `left` moves.
fn has_sound_line(board: &Board, left: usize) -> bool {
    let keys: Vec<_> = legal(board).into_iter().filter(|&mv| is_key(board, mv, left)).collect();
    match keys[..] {
        _ if left == 1 => !keys.is_empty(),
        [key] => {
            let next = after(board, key);
            legal(&next).into_iter().any(|defence| has_sound_line(&after(&next, defence), left - 1))
        }
        _ => false,
    }
}

#[test]
fn the_puzzles_of_a_scan_are_those_that_brute_force_calls_sound() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut board: Board = "7k/8/5K2/8/8/8/8/R7 w - - 0 1".parse().unwrap();
    let mut boards = vec![];
    while boards.len() < 150 {
        // The kings stay close, where the short mates are.
        let start = board.clone();
        for _ in 0..2 {
            board = random.choice(legal(&board)).map_or(start.clone(), |mv| after(&board, mv));
        }
        let [white, black] = cozy_chess::Color::ALL.map(|side| board.king(side));
        let is_near = white.rank() as usize == 5 && black.rank() as usize == 7 && board.occupied().len() == 3;
        if is_near && board.side_to_move() == cozy_chess::Color::White {
            board.set_halfmove_clock(0);
            boards.push(board.clone());
        } else {
            board = start;
        }
    }
    let file: String = boards.iter().map(|board| format!("{board}\n")).collect();
    let mut found = vec![None; boards.len()];
    for line in output("--json --no-timing scan puzzle 3 file -", &file) {
        let hit: serde_json::Value = serde_json::from_str(&line).unwrap();
        let Some(solution) = hit["solution"].as_array() else { continue };
        let moves: Vec<Move> = solution.iter().map(|mv| mv.as_str().unwrap().parse().unwrap()).collect();
        let index = hit["record"].as_u64().unwrap() as usize - 1;
        assert_eq!(verdict(&boards[index], &moves), "sound", "{line}");
        assert!(is_mate(&moves.iter().fold(boards[index].clone(), |board, &mv| after(&board, mv))), "{line}");
        found[index] = Some(moves.len().div_ceil(2));
    }
    let wanted: Vec<_> = boards.iter().map(|board| (1..=3).find(|&left| has_sound_line(board, left))).collect();
    assert!([None, Some(1), Some(2), Some(3)].iter().all(|length| wanted.contains(length)));
    assert_eq!(found, wanted);
}

const LEGAL: &str = "1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1";

#[test]
fn the_rest_of_a_solution_is_a_new_puzzle_only_if_the_start_was_no_hit() {
    let plies = |command: &str, ending: &str| -> Vec<String> {
        let lines = output(command, &format!("{LEGAL} {ending} *\n"));
        lines.iter().filter_map(|line| Some(line.strip_prefix("hit record 1 ply ")?[..2].to_owned())).collect()
    };
    assert_eq!(plies("scan mate 2 file -", "6. Bxf7+ Ke7 7. Nd5#"), ["10", "12"]);
    assert_eq!(plies("scan puzzle 2 file -", "6. Bxf7+ Ke7 7. Nd5#"), ["10"]);
    assert_eq!(plies("scan puzzle 2 missed file -", "6. Bxf7+ Ke7 7. Kxd1"), ["12"]);
}

#[test]
fn every_export_is_read_back_as_the_same_problems() {
    let games = format!("[White \"=Ann\"]\n\n{LEGAL} 6. Nxd1 *\n\n1. f3 e5 2. g4 d5 *\n");
    let problems = "8/k1P5/2K5/8/8/8/8/8 w - - bm =2;\n2K5/4Pr2/k7/8/8/8/8/8 b - - bm h#2;\n";
    let of_games = [
        "record 1 solved stipulation #2 shortest 2 solutions 1 keys c4f7",
        "record 2 solved stipulation #1 shortest 1 solutions 1 keys d8h4",
        "solve done records 2 errors 0",
    ];
    let solve = |file: &str| output("--no-timing solve file -", file);
    for format in ["csv", "epd", "study"] {
        let exported = |command: &str, file| output(&format!("{command} format {format} file -"), file).join("\n");
        assert_eq!(solve(&exported("scan puzzle 3", &games)), of_games, "{format}");
        assert_eq!(solve(&exported("scan mate 2", &games)), of_games, "{format}");
        assert_eq!(solve(&exported("solve", problems)), solve(problems), "{format}");
    }
}

#[test]
fn a_page_numbers_its_puzzles_in_order_on_any_threads_and_keeps_names_as_text() {
    let games: String = (1..=40).map(|round| format!("[White \"<b>{round}&\"]\n\n1. f3 e5 2. g4 d5 *\n\n")).collect();
    let page = output("--threads 3 scan puzzle 1 limit 30 format html file -", &games).join("\n");
    let (diagrams, solutions) = page.split_once("<h2>").unwrap();
    for number in 1..=30 {
        assert!(diagrams.contains(&format!("<b>{number}.</b> Black mates in 1<small>&lt;b&gt;{number}&amp;</small>")));
        assert!(solutions.contains(&format!("<b>{number}.</b>2... Qh4#")));
    }
    assert_eq!([diagrams.matches("<svg").count(), solutions.matches("Qh4#").count()], [30; 2]);
    assert!(page.ends_with("</html>"));
}

#[test]
fn a_search_that_is_cut_short_is_unknown() {
    let line = "h8g8 e1e2 g8h8 e2e3 h8g8 e3f4 g8h8 f4f5 h8g8 f5g6 g8h8 b7b8";
    let file = format!("FEN,Moves\n7k/1R6/8/8/8/8/8/4K3 b - - 0 1,{line}\n");
    assert_eq!(output("--no-timing solve puzzles file -", &file)[0].split(' ').nth(2), Some("wrong"));
    let file = "FEN,Moves\nr5k1/5Npp/8/8/2Q5/8/8/6K1 b - - 0 1,a8b8 f7h6 g8h8 c4g8 b8g8 h6f7\n";
    assert_eq!(output("--no-timing solve puzzles file -", file)[0], "record 1 sound mate 3");
    assert_eq!(output("--no-timing solve puzzles nodes 1 file -", file)[0], "record 1 unknown mate 3");
}

#[test]
fn plain_solve_takes_the_first_move_of_a_puzzle_but_not_of_a_solution() {
    let solved = "record 1 solved stipulation #1 shortest 1 solutions 1 keys b1b8";
    let row = "id,7k/R7/8/8/8/8/8/1R2K3 b - - 0 1,h8g8 b1b8,1500\n";
    let solution = "FEN,Moves\n7k/R7/8/8/8/8/8/1R2K3 w - - 0 1,b1b8\n";
    for file in [row, &format!("PuzzleId,FEN,Moves,Rating\n{row}"), solution] {
        assert_eq!(output("--no-timing solve mate 1 file -", file)[0], solved);
    }
}
