//! Trains the evaluation's network on games of self-play, by Adam on the squared error of the expected score.

mod parameters;

use std::{fs, io, thread};

use destrier::Color;
use destrier::tuning::{
    self, BIAS_ROW, CENTIPAWNS, Features, HIDDEN, HIDDEN_SCALE, OUTPUT_BIAS_ROW, OUTPUT_ROWS, OUTPUT_SCALE, ROWS,
};

use crate::games::{self, Played};
use parameters::Parameters;

/// How much of a position's label comes from the next one's. A game's result alone is too noisy a label, and the
/// search's own score alone teaches little that is new (Sutton's TD(lambda)).
const LAMBDA: f32 = 0.7;
/// The advantage that multiplies the odds by e.
const SPREAD: f32 = 200.0;
const BATCH: usize = 16384;
/// The samples of the last games, which are kept out of the training to judge it.
const HELD_OUT_PERCENT: usize = 1;

/// A row of weights. On whole cache lines, training is twice as fast.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([f32; HIDDEN]);

impl Row {
    const ZERO: Self = Self([0.0; HIDDEN]);
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], values: &[f32; N]) {
    for index in 0..N {
        sums[index] += values[index];
    }
}

/// A position, and the expected score of the side to move.
type Sample = (Features, f32);

/// Trains the network in `weights_file` further, or a new one if the file holds only zeros.
pub fn train(games_file: &str, epochs: usize, top_rate: f32, weights_file: &str) -> io::Result<()> {
    let mut weights = read_weights(weights_file)?;
    let mut samples: Vec<_> = games::read(games_file)?.flat_map(|game| samples(&game)).collect();
    let held_out = samples.split_off(samples.len() * (100 - HELD_OUT_PERCENT) / 100);
    println!("{} samples", samples.len());
    let mut random = fastrand::Rng::with_seed(1);
    let mut parameters = Parameters::new(weights.clone(), &mut random);
    parameters.write_weights(&mut weights);
    let mut gradients = vec![blank(); thread::available_parallelism().map_or(1, usize::from)];
    let steps = epochs * samples.len().div_ceil(BATCH);
    let mut step = 0;
    for epoch in 1..=epochs {
        random.shuffle(&mut samples);
        let mut error = 0.0;
        for batch in samples.chunks(BATCH) {
            error += f64::from(learn_batch(&weights, batch, &mut gradients));
            step += 1;
            // The rate rises while Adam's averages settle, and then falls to nothing.
            let rate = top_rate * (step as f32 / 300.0).min(1.0) * (1.0 - step as f32 / steps as f32);
            parameters.descend(&mut gradients, rate);
            parameters.write_weights(&mut weights);
        }
        let unseen = learn_batch(&weights, &held_out, &mut [blank()]) / held_out.len() as f32;
        println!("epoch {epoch}: error {:.6}, on unseen games {unseen:.6}", error / samples.len() as f64);
    }
    fs::write(weights_file, quantised(&weights))
}

fn blank() -> Vec<Row> {
    vec![Row::ZERO; ROWS]
}

fn expected_score(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SPREAD).exp())
}

fn samples(game: &Played) -> Vec<Sample> {
    let mut label = game.result;
    let mut samples = Vec::new();
    for &(position, best, score) in game.plies.iter().rev() {
        label = LAMBDA * label + (1.0 - LAMBDA) * expected_score(score as f32);
        let for_mover = if position.side() == Color::White { label } else { 1.0 - label };
        samples.extend(tuning::features(&position, best).map(|features| (features, for_mover)));
    }
    samples
}

/// Adds the gradient of a share of `batch` to each of `gradients`, on a thread each, and returns the total error.
fn learn_batch(weights: &[Row], batch: &[Sample], gradients: &mut [Vec<Row>]) -> f32 {
    thread::scope(|scope| {
        let shares = batch.chunks(batch.len().div_ceil(gradients.len()).max(1)).zip(gradients);
        let threads: Vec<_> = shares
            .map(|(share, gradient)| {
                scope.spawn(move || share.iter().map(|sample| learn(weights, sample, gradient)).sum::<f32>())
            })
            .collect();
        threads.into_iter().map(|thread| thread.join().expect("a thread panicked")).sum()
    })
}

/// Adds the gradient of one sample, and returns its squared error.
fn learn(weights: &[Row], (features, label): &Sample, gradient: &mut [Row]) -> f32 {
    let bucket = usize::from(features.bucket);
    let inputs = |view: usize| features.inputs[view][..features.men.into()].iter().map(|&input| usize::from(input));
    let mut units = [Row::ZERO; 2];
    // Sixteen sums side by side, which the compiler may put in vectors.
    let mut lanes = [0.0; 16];
    for view in 0..2 {
        let mut sums = weights[BIAS_ROW];
        for input in inputs(view) {
            add(&mut sums.0, &weights[input].0);
        }
        let outputs = &weights[OUTPUT_ROWS + 2 * bucket + view];
        for first in (0..HIDDEN).step_by(lanes.len()) {
            for (index, lane) in (first..).zip(&mut lanes) {
                let unit = sums.0[index].clamp(0.0, 1.0);
                units[view].0[index] = unit;
                *lane += unit * unit * outputs.0[index];
            }
        }
    }
    let output = lanes.iter().sum::<f32>() + weights[OUTPUT_BIAS_ROW].0[bucket];
    let expected = expected_score(output * CENTIPAWNS as f32 + f32::from(features.material));
    let slope = (expected - label) * expected * (1.0 - expected);

    gradient[OUTPUT_BIAS_ROW].0[bucket] += slope;
    for (view, units) in units.iter().enumerate() {
        let row = OUTPUT_ROWS + 2 * bucket + view;
        let mut by_sum = Row::ZERO;
        for (index, &unit) in units.0.iter().enumerate() {
            gradient[row].0[index] += slope * unit * unit;
            let unclipped = if unit < 1.0 { unit } else { 0.0 };
            by_sum.0[index] = 2.0 * slope * unclipped * weights[row].0[index];
        }
        add(&mut gradient[BIAS_ROW].0, &by_sum.0);
        for input in inputs(view) {
            add(&mut gradient[input].0, &by_sum.0);
        }
    }
    (expected - label).powi(2)
}

/// What 1.0 is stored as in a row.
fn scale(row: usize) -> f32 {
    f32::from(if row < OUTPUT_ROWS { HIDDEN_SCALE } else { OUTPUT_SCALE })
}

fn read_weights(path: &str) -> io::Result<Vec<Row>> {
    let bytes = fs::read(path)?;
    if bytes.len() != 2 * ROWS * HIDDEN {
        return Err(io::Error::other(format!("{path} must have {} bytes", 2 * ROWS * HIDDEN)));
    }
    let rows = bytes.as_chunks().0.as_chunks::<HIDDEN>().0.iter().enumerate();
    Ok(rows.map(|(row, stored)| Row(stored.map(|pair| f32::from(i16::from_le_bytes(pair)) / scale(row)))).collect())
}

fn quantised(weights: &[Row]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (row, weights) in weights.iter().enumerate() {
        bytes.extend(weights.0.iter().flat_map(|weight| ((weight * scale(row)).round() as i16).to_le_bytes()));
    }
    bytes
}
