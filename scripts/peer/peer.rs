//! cozy-chess as a baseline for `scripts/bench.py`.
//!
//! `peer generate COUNT SEED` prints `status fen` lines from random games, and `peer games COUNT SEED` such games as
//! PGN. With no arguments it answers `status fen` with one word, and `position fen` and `go perft` with the total.

use std::error::Error;
use std::io::{self, BufRead, BufWriter, Write};

use cozy_chess::{Board, Color, GameStatus, Move, util::display_san_move};

type Outcome = Result<(), Box<dyn Error>>;

/// Random games that run longer than this are mostly bare kings.
const MAX_PLIES: u32 = 200;

fn main() -> Outcome {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match std::env::args().skip(1).collect::<Vec<_>>().as_slice() {
        [] => answer(&mut out)?,
        [command, count, seed] if command == "generate" => generate(count.parse()?, seed.parse()?, &mut out)?,
        [command, count, seed] if command == "games" => games(count.parse()?, seed.parse()?, &mut out)?,
        _ => return Err("usage: peer [generate|games COUNT SEED]".into()),
    }
    Ok(out.flush()?)
}

fn random_move(board: &Board, rng: &mut fastrand::Rng) -> Move {
    let mut moves = Vec::new();
    board.generate_moves(|batch| {
        moves.extend(batch);
        false
    });
    moves[rng.usize(..moves.len())]
}

/// Games laid out as in the Lichess database: tags, then one line of moves with a clock after each.
fn games(count: usize, seed: u64, out: &mut impl Write) -> Outcome {
    let mut rng = fastrand::Rng::with_seed(seed);
    for round in 1..=count {
        let mut board = Board::default();
        let mut moves = Vec::new();
        for ply in 0..rng.u32(20..MAX_PLIES) {
            if board.status() != GameStatus::Ongoing {
                break;
            }
            let mv = random_move(&board, &mut rng);
            let dots = if ply % 2 == 0 { "." } else { "..." };
            write!(moves, "{}{dots} {} {{ [%clk 0:05:00] }} ", ply / 2 + 1, display_san_move(&board, mv))?;
            board.play_unchecked(mv);
        }
        let result = result(&board);
        writeln!(out, "[Event \"Random\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"{round}\"]")?;
        writeln!(out, "[White \"?\"]\n[Black \"?\"]\n[Result \"{result}\"]\n")?;
        out.write_all(&moves)?;
        writeln!(out, "{result}\n")?;
    }
    Ok(())
}

fn result(board: &Board) -> &'static str {
    match (board.status(), board.side_to_move()) {
        (GameStatus::Won, Color::Black) => "1-0",
        (GameStatus::Won, Color::White) => "0-1",
        (GameStatus::Drawn, _) => "1/2-1/2",
        (GameStatus::Ongoing, _) => "*",
    }
}

fn generate(count: usize, seed: u64, out: &mut impl Write) -> Outcome {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut board = Board::default();
    let mut plies = 0;
    for _ in 0..count {
        if plies == MAX_PLIES || board.status() != GameStatus::Ongoing {
            board = Board::default();
            plies = 0;
        }
        board.play_unchecked(random_move(&board, &mut rng));
        plies += 1;
        writeln!(out, "status fen {board}")?;
    }
    Ok(())
}

fn answer(out: &mut impl Write) -> Outcome {
    let mut input = io::stdin().lock();
    let mut line = String::new();
    let mut board = Board::default();
    while input.read_line(&mut line)? > 0 {
        let command = line.trim_end();
        if let Some(fen) = command.strip_prefix("status fen ") {
            out.write_all(status(&Board::from_fen(fen, false).map_err(|error| error.to_string())?))?;
        } else if let Some(fen) = command.strip_prefix("position fen ") {
            board = Board::from_fen(fen, false).map_err(|error| error.to_string())?;
        } else if let Some(depth) = command.strip_prefix("go perft ") {
            writeln!(out, "Nodes searched: {}", perft(&board, depth.parse()?))?;
        } else {
            return Err(format!("unknown command: {command}").into());
        }
        line.clear();
    }
    Ok(())
}

fn status(board: &Board) -> &'static [u8] {
    match (board.checkers().is_empty(), board.generate_moves(|_| true)) {
        (true, true) => b"normal\n",
        (true, false) => b"stalemate\n",
        (false, true) => b"check\n",
        (false, false) => b"checkmate\n",
    }
}

/// Counts the last ply without playing it, as Destrier and Stockfish do.
fn perft(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    match depth {
        0 => nodes = 1,
        1 => {
            board.generate_moves(|batch| {
                nodes += batch.len() as u64;
                false
            });
        }
        _ => {
            board.generate_moves(|batch| {
                for mv in batch {
                    let mut next = board.clone();
                    next.play_unchecked(mv);
                    nodes += perft(&next, depth - 1);
                }
                false
            });
        }
    }
    nodes
}
