//! `solve puzzles` on the real binary, against a brute-force search on another move generator.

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
