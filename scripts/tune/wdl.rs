//! Fits the model behind `UCI_ShowWDL` to the results of self-play.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use destrier::tuning::{WDL_MODEL, WdlModel, material};

use crate::games::{Played, RESIGNS_AT};

/// Scores are rounded to a multiple of this.
const GRAIN: f64 = 10.0;

/// White's wins, draws and losses, by White's score and the material.
type Results = BTreeMap<(i32, u32), [f64; 3]>;

/// Prints the likeliest model, and how well it fits.
pub fn fit(games: &[Played]) {
    let results = count(games);
    let mut model = WDL_MODEL;
    for step in [32.0, 16.0, 8.0, 4.0, 2.0, 1.0] {
        while let Some(better) =
            neighbours(model, step).find(|other| log_likelihood(other, &results) > log_likelihood(&model, &results))
        {
            model = better;
        }
    }
    println!("{} games: {model:?}", games.len());
    for low in (0..RESIGNS_AT).step_by(50) {
        let mut seen = [0.0; 3];
        let mut expected = [0.0; 3];
        for (&(score, material), counts) in results.iter().filter(|(key, _)| (low..low + 50).contains(&key.0)) {
            for (result, chance) in chances(&model, score, material).into_iter().enumerate() {
                seen[result] += counts[result];
                expected[result] += chance * counts.iter().sum::<f64>();
            }
        }
        let permille = |counts: [f64; 3]| counts.map(|count| (1000.0 * count / counts.iter().sum::<f64>()) as u32);
        println!("from cp {low}: seen {:?}, model {:?}", permille(seen), permille(expected));
    }
}

fn count(games: &[Played]) -> Results {
    let mut results = Results::new();
    for game in games {
        let result = match game.result.total_cmp(&0.5) {
            Ordering::Greater => 0,
            Ordering::Equal => 1,
            Ordering::Less => 2,
        };
        for (position, _, score) in game.plies.iter().filter(|(.., score)| score.abs() < RESIGNS_AT) {
            let score = ((f64::from(*score) / GRAIN).round() * GRAIN) as i32;
            results.entry((score, material(position))).or_default()[result] += 1.0;
        }
    }
    results
}

/// The models that differ by `step` in one parameter, all of which stay positive.
fn neighbours(model: WdlModel, step: f64) -> impl Iterator<Item = WdlModel> {
    (0..4).flat_map(move |index| [(index, step), (index, -step)]).filter_map(move |(index, change)| {
        let mut other = model;
        let parameter = if index < 2 { &mut other.midpoint[index] } else { &mut other.spread[index - 2] };
        *parameter += change;
        (*parameter > 0.0).then_some(other)
    })
}

fn chances(model: &WdlModel, score: i32, material: u32) -> [f64; 3] {
    let win = model.win_chance(score, material);
    let loss = model.win_chance(-score, material);
    [win, 1.0 - win - loss, loss]
}

fn log_likelihood(model: &WdlModel, results: &Results) -> f64 {
    let terms =
        results.iter().flat_map(|(&(score, material), counts)| chances(model, score, material).into_iter().zip(counts));
    terms.map(|(chance, count)| count * chance.max(1e-9).ln()).sum()
}
