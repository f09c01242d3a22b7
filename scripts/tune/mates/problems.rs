//! Mate problems from an EPD file, and random variants of them.

use std::error::Error;

use destrier::records::Reader;
use destrier::{Color, Position};

/// Df-pn uses no network for a shorter mate.
const FEWEST_MOVES: u8 = 5;
const MOST_MOVES: u8 = 140;

#[derive(Clone, Copy)]
pub struct Problem {
    pub position: Position,
    pub moves: u8,
}

/// The direct mates of a length that the networks are used for.
pub fn read(text: &str) -> Result<Vec<Problem>, Box<dyn Error>> {
    let mut problems = Vec::new();
    for record in Reader::new(text.as_bytes()) {
        let record = record?;
        let moves = record.stipulation().and_then(|text| text.strip_prefix('#')?.parse().ok());
        if let Some(moves @ FEWEST_MOVES..=MOST_MOVES) = moves {
            problems.push(Problem { position: *record.problem()?.position(), moves });
        }
    }
    if problems.is_empty() { Err("the suite has no direct mate of 5 moves or more".into()) } else { Ok(problems) }
}

impl Problem {
    /// The problem with up to three men moved, removed, added or changed, and up to four moves more.
    pub fn variant(&self, random: &mut fastrand::Rng) -> Self {
        let fen = self.position.to_string();
        let side = self.position.side();
        let mut board = Vec::new();
        for letter in fen.chars().take_while(|&letter| letter != ' ').filter(|&letter| letter != '/') {
            match letter.to_digit(10) {
                Some(run) => board.extend((0..run).map(|_| None)),
                None => board.push(Some(letter)),
            }
        }
        loop {
            let mut changed = board.clone();
            for _ in 0..random.u8(1..=3) {
                change(&mut changed, random);
            }
            let side = if side == Color::White { 'w' } else { 'b' };
            if let Ok(position) = format!("{} {side} - -", placement(&changed)).parse::<Position>()
                && position.legal_moves().next().is_some()
            {
                return Self { position, moves: self.moves + random.u8(..=4) };
            }
        }
    }
}

/// Makes one random change, which may leave the position invalid.
fn change(board: &mut [Option<char>], random: &mut fastrand::Rng) {
    let (full, empty): (Vec<_>, Vec<_>) = (0..board.len()).partition(|&square| board[square].is_some());
    let (Some(full), Some(empty)) = (random.choice(full), random.choice(empty)) else { return };
    let man = random.choice("PPNBRQppnbr".chars().collect::<Vec<_>>());
    match random.u8(..6) {
        0 | 1 => board.swap(full, empty),
        2 => board[full] = None,
        3 => board[full] = man,
        _ => board[empty] = man,
    }
}

/// The first field of a FEN.
fn placement(board: &[Option<char>]) -> String {
    let rank = |squares: &[Option<char>]| -> String {
        let runs = squares.chunk_by(|a, b| a.is_none() && b.is_none());
        runs.map(|run| run[0].map_or(run.len().to_string(), String::from)).collect()
    };
    board.chunks(8).map(rank).collect::<Vec<_>>().join("/")
}
