//! Self-play from random openings, and the file that keeps it.
//!
//! A game is a line: White's points, and the moves in UCI. A searched move has White's advantage after a colon.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use destrier::tuning::{Effort, Player, Tuned};
use destrier::{Color, Game, Move, Position, Verdict};

const MAX_PLIES: usize = 300;
/// An opening is dropped if a side is further ahead after it.
const DECIDED_OPENING: i32 = 500;
/// Most games are adjudicated beyond this score, so a higher one says nothing about how they end.
pub const RESIGNS_AT: i32 = 600;

/// A finished game.
pub struct Played {
    /// Each position after the opening, the move that was chosen in it, and White's advantage.
    pub plies: Vec<(Position, Move, i32)>,
    /// White's points.
    pub result: f32,
}

/// Prints `count` games, less those whose opening was already decided.
pub fn play(seed: u64, count: u64, depth: u32) {
    for_each_seed(seed, count, |random| {
        if let Some((result, moves)) = game(random, depth) {
            println!("{result}{moves}");
        }
    });
}

/// Calls `work` `count` times, on every core, each time with other random numbers.
pub fn for_each_seed(seed: u64, count: u64, work: impl Fn(&mut fastrand::Rng) + Sync) {
    let next = AtomicU64::new(0);
    let take_turns = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&number| number < count);
        numbers.for_each(|number| work(&mut fastrand::Rng::with_seed((seed << 32) + number)));
    };
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(take_turns);
        }
    });
}

fn game(random: &mut fastrand::Rng, depth: u32) -> Option<(f32, String)> {
    // Some games go on far past their decision, so that the network sees such positions too.
    let resigns_at = if random.u32(..6) == 0 { 2000 } else { RESIGNS_AT };
    let opening = Opening::new(random, DECIDED_OPENING)?;
    opening.play_out(&mut [Player::new(Tuned::PRESENT)?], Effort::Depth(depth), resigns_at)
}

/// The first moves of a game.
#[derive(Clone)]
pub struct Opening {
    game: Game,
    moves: String,
}

impl Opening {
    /// A few random moves, unless they leave a side ahead by `max_advantage`.
    pub fn new(random: &mut fastrand::Rng, max_advantage: i32) -> Option<Self> {
        let mut game = Game::default();
        let mut moves = String::new();
        for _ in 0..random.u32(4..12) {
            let mv = random.choice(game.position().legal_moves().collect::<Vec<_>>())?;
            game.try_play(mv).ok()?;
            moves += &format!(" {mv}");
        }
        let (_, score) = Player::new(Tuned::PRESENT)?.choose(&game, Effort::Depth(3))?;
        (score.abs() < max_advantage).then_some(Self { game, moves })
    }

    /// White's points and all the moves, when White's and Black's `players` go on from here. One may play both sides.
    pub fn play_out(self, players: &mut [Player], effort: Effort, resigns_at: i32) -> Option<(f32, String)> {
        let Self { mut game, mut moves } = self;
        let mut scores = Vec::new();
        loop {
            if let Some(result) = result(&game, &scores, resigns_at) {
                return Some((result, moves));
            }
            let (mv, score) = players[game.position().side() as usize % players.len()].choose(&game, effort)?;
            game.try_play(mv).ok()?;
            moves += &format!(" {mv}:{score}");
            scores.push(score);
        }
    }
}

/// White's points, if the game is over or as good as over.
fn result(game: &Game, scores: &[i32], resigns_at: i32) -> Option<f32> {
    let status = game.status();
    let last_four = scores.last_chunk().unwrap_or(&[0; 4]);
    let is_dull = scores.len() > 80 && scores.iter().rev().take(12).all(|score| score.abs() < 12);
    if status.verdict() == Verdict::Checkmate {
        Some(f32::from(status.side() == Color::Black))
    } else if last_four.iter().all(|&score| score > resigns_at) {
        Some(1.0)
    } else if last_four.iter().all(|&score| score < -resigns_at) {
        Some(0.0)
    } else {
        let is_drawn = status.move_count() == 0 || status.draws() != Default::default();
        (is_drawn || is_dull || scores.len() > MAX_PLIES).then_some(0.5)
    }
}

/// The games of a file, without any line that was cut short.
pub fn read(path: &str) -> io::Result<impl Iterator<Item = Played>> {
    Ok(BufReader::new(File::open(path)?).lines().map_while(Result::ok).filter_map(|line| replay(&line)))
}

fn replay(line: &str) -> Option<Played> {
    let mut words = line.split(' ');
    let result = words.next()?.parse().ok()?;
    let mut game = Game::default();
    let mut plies = Vec::new();
    for word in words {
        let (name, score) = word.split_once(':').map_or((word, None), |(name, score)| (name, score.parse().ok()));
        game.play_text(name).ok()?;
        let ply = game.plies().next_back()?;
        plies.extend(ply.mv.zip(score).map(|(mv, score)| (ply.position, mv, score)));
    }
    Some(Played { plies, result })
}
