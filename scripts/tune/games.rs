//! Self-play from random openings, and the labels that it gives to positions.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use destrier::tuning::{Choice, Player};
use destrier::{Color, Game, Position, Verdict};

use crate::fit::expected_score;

/// How much of a position's label comes from the next one's. A game's result alone is too noisy a label for a few
/// thousand games, and the search's own score alone teaches nothing new (Sutton's TD(lambda)).
const LAMBDA: f32 = 0.93;
const MAX_PLIES: usize = 300;

/// A finished game.
pub struct Played {
    /// Each position after the opening, and the move that was chosen in it.
    pub plies: Vec<(Position, Choice)>,
    /// White's points.
    pub result: f32,
}

/// Plays `count` games, less those whose opening was already decided.
pub fn play(seed: u64, count: u64, nodes: u64) -> Vec<Played> {
    let next = AtomicU64::new(0);
    let work = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&number| number < count);
        numbers.map(|number| (number, game((seed << 24) + number, nodes))).collect::<Vec<_>>()
    };
    let mut games: Vec<_> = thread::scope(|scope| {
        let threads: Vec<_> =
            (0..thread::available_parallelism().map_or(1, usize::from)).map(|_| scope.spawn(work)).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("a game panicked")).collect()
    });
    games.sort_by_key(|&(number, _)| number);
    games.into_iter().filter_map(|(_, game)| game).collect()
}

/// One game, unless its opening was already decided.
fn game(seed: u64, nodes: u64) -> Option<Played> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut game = Game::default();
    let mut player = Player::new()?;
    for _ in 0..random.u32(4..10) {
        let moves: Vec<_> = game.position().legal_moves().collect();
        game.play_text(&random.choice(moves)?.to_string()).ok()?;
    }
    let mut plies: Vec<(_, Choice)> = Vec::new();
    let result = loop {
        let status = game.status();
        let draws = game.status().draws();
        let last_scores = |count: usize, holds: fn(i32) -> bool| {
            plies.len() >= count && plies.iter().rev().take(count).all(|ply| holds(ply.1.score))
        };
        if status.verdict() == Verdict::Checkmate {
            break f32::from(status.side() == Color::Black);
        } else if last_scores(4, |score| score > 800) || last_scores(4, |score| score < -800) {
            break f32::from(last_scores(1, |score| score > 0));
        } else if status.move_count() == 0
            || draws != Default::default()
            || plies.len() > 80 && last_scores(12, |score| score.abs() < 8)
            || plies.len() > MAX_PLIES
        {
            break 0.5;
        }
        let choice = player.choose(&game, nodes).filter(|choice| !plies.is_empty() || choice.score.abs() < 350)?;
        let position = *game.position();
        game.play_text(&choice.best.to_string()).ok()?;
        plies.push((position, choice));
    };
    Some(Played { plies, result })
}

/// The labelled positions of a game, one a line.
pub fn samples(game: &Played) -> String {
    let mut label = game.result;
    let mut samples = String::new();
    for (position, choice) in game.plies.iter().rev() {
        label = LAMBDA * label + (1.0 - LAMBDA) * expected_score(choice.score as f32);
        if choice.quiet && choice.score.abs() < 1000 {
            samples += &format!("{position};{label:.4}\n");
        }
    }
    samples
}
