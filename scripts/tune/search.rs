//! Tries other values for the search's numbers, many at once: a factorial experiment.
//!
//! In each pair of games a coin gives one side the first value of a number and the other side the second. The other
//! numbers then average out, so every game counts towards every number's result.

use std::collections::HashSet;
use std::error::Error;
use std::sync::Mutex;

use destrier::tuning::{Effort, Player, Tuned};

use crate::games::{self, Opening};

/// The Elo that a whole point a game is worth, at the slope of an even match.
const ELO_A_POINT: f32 = 695.0;
const RESIGNS_AT: i32 = 450;
/// An opening is dropped if a side is further ahead after it.
const MAX_ADVANTAGE: i32 = 130;

/// A number, and the two values to compare.
struct Trial<'a> {
    name: &'a str,
    values: [i32; 2],
}

impl<'a> Trial<'a> {
    /// Reads `NAME=VALUE`, which is compared with the present value.
    fn parse(text: &'a str) -> Result<Self, Box<dyn Error>> {
        let (name, value) = text.split_once('=').ok_or_else(|| format!("{text} is not NAME=VALUE"))?;
        let present = *{ Tuned::PRESENT }.field(name).ok_or_else(|| format!("src/play/tuned.rs has no {name}"))?;
        Ok(Self { name, values: [present, value.parse()?] })
    }
}

/// Plays `pairs` pairs of games at `nodes` a move, and prints what each of `trials` gains.
pub fn compare(seed: u64, pairs: u64, nodes: u64, trials: &[&str]) -> Result<(), Box<dyn Error>> {
    let trials = trials.iter().map(|text| Trial::parse(text)).collect::<Result<Vec<_>, _>>()?;
    let names: HashSet<_> = trials.iter().map(|trial| trial.name).collect();
    if pairs == 0 || names.is_empty() || names.len() < trials.len() {
        return Err("give at least one pair and one number, and each number once".into());
    }
    let results = Mutex::new(Vec::new());
    games::for_each_seed(seed, pairs, |random| {
        let gains = play_pair(&trials, nodes, random);
        results.lock().expect("a thread panicked").extend(gains);
    });
    let results = results.into_inner()?;
    let count = results.len() as f32;
    println!("{count} pairs, with 95% error bars");
    for (index, Trial { name, values: [present, tried] }) in trials.iter().enumerate() {
        let mean = results.iter().map(|gains| gains[index]).sum::<f32>() / count;
        let variance = results.iter().map(|gains| (gains[index] - mean).powi(2)).sum::<f32>() / count;
        let error = 1.96 * (variance / count).sqrt();
        println!("{name} from {present} to {tried}: {:+.0} Elo (± {:.0})", ELO_A_POINT * mean, ELO_A_POINT * error);
    }
    Ok(())
}

/// For each trial, the points a game above a half of the side that had its new value.
fn play_pair(trials: &[Trial], nodes: u64, random: &mut fastrand::Rng) -> Option<Vec<f32>> {
    let opening = std::iter::repeat_with(|| Opening::new(random, MAX_ADVANTAGE)).flatten().next()?;
    let has_new_value: Vec<_> = trials.iter().map(|_| random.usize(..2)).collect();
    let mut sides = [Tuned::PRESENT; 2];
    for (trial, &owner) in trials.iter().zip(&has_new_value) {
        *sides[owner].field(trial.name)? = trial.values[1];
    }
    let points_of = |white: usize| {
        let mut players = [Player::new(sides[white])?, Player::new(sides[1 - white])?];
        opening.clone().play_out(&mut players, Effort::Nodes(nodes), RESIGNS_AT).map(|(points, _)| points)
    };
    let gain = (points_of(0)? - points_of(1)?) / 2.0;
    Some(has_new_value.iter().map(|&owner| [gain, -gain][owner]).collect())
}
