//! Trains the evaluation's network on games of self-play, by Adam on the squared error of the expected score.

use std::{fs, io, thread};

use destrier::Color;
use destrier::tuning::{
    self, BIAS_ROW, CENTIPAWNS, Features, HIDDEN, HIDDEN_SCALE, INPUTS, OUTPUT_BIAS_ROW, OUTPUT_ROWS, OUTPUT_SCALE,
    ROWS,
};

use crate::games::{self, Played};

/// How much of a position's label comes from the next one's. A game's result alone is too noisy a label, and the
/// search's own score alone teaches little that is new (Sutton's TD(lambda)).
const LAMBDA: f32 = 0.65;
/// The advantage that multiplies the odds by e.
const SPREAD: f32 = 200.0;
const BATCH: usize = 8192;
const FIRST_RATE: f32 = 2e-3;
const WEIGHT_DECAY: f32 = 0.05;
/// With larger weights, the engine's products would not fit their integers.
const MAX_WEIGHT: f32 = 1.98;
/// The samples of the last games, which are kept out of the training to judge it.
const HELD_OUT_PERCENT: usize = 2;

type Row = [f32; HIDDEN];

/// A position, and the expected score of the side to move.
type Sample = (Features, f32);

pub fn train(games_file: &str, epochs: usize, weights_file: &str) -> io::Result<()> {
    let mut samples: Vec<_> = games::read(games_file)?.flat_map(|game| samples(&game)).collect();
    let held_out = samples.split_off(samples.len() * (100 - HELD_OUT_PERCENT) / 100);
    println!("{} samples", samples.len());
    let mut random = fastrand::Rng::with_seed(1);
    let mut weights = blank();
    weights.as_flattened_mut().fill_with(|| (random.f32() - 0.5) * 0.1);
    weights[BIAS_ROW].fill(0.2);
    let mut adam = Adam::new(weights.clone());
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
            let rate = FIRST_RATE * (step as f32 / 300.0).min(1.0) * (1.0 - step as f32 / steps as f32);
            adam.step(&mut gradients, rate);
            weights = adam.weights();
        }
        let unseen = learn_batch(&weights, &held_out, &mut [blank()]) / held_out.len() as f32;
        println!("epoch {epoch}: error {:.6}, on unseen games {unseen:.6}", error / samples.len() as f64);
    }
    fs::write(weights_file, quantised(&weights))
}

fn blank() -> Vec<Row> {
    vec![[0.0; HIDDEN]; ROWS]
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
    let mut units = [weights[BIAS_ROW]; 2];
    // Sixteen sums side by side, which the compiler may put in vectors.
    let mut lanes = [0.0; 16];
    for (view, units) in units.iter_mut().enumerate() {
        inputs(view).for_each(|input| add(units, &weights[input]));
        *units = units.map(|sum| sum.clamp(0.0, 1.0));
        let outputs = &weights[OUTPUT_ROWS + 2 * bucket + view];
        for (units, outputs) in units.as_chunks::<16>().0.iter().zip(outputs.as_chunks::<16>().0) {
            lanes = std::array::from_fn(|lane| lanes[lane] + units[lane] * units[lane] * outputs[lane]);
        }
    }
    let output = lanes.iter().sum::<f32>() + weights[OUTPUT_BIAS_ROW][bucket];
    let expected = expected_score(output * CENTIPAWNS as f32 + f32::from(features.material));
    let slope = (expected - label) * expected * (1.0 - expected);

    gradient[OUTPUT_BIAS_ROW][bucket] += slope;
    for (view, units) in units.iter().enumerate() {
        let row = OUTPUT_ROWS + 2 * bucket + view;
        add(&mut gradient[row], &units.map(|unit| slope * unit * unit));
        let outputs = &weights[row];
        let unclipped = |index: usize| if units[index] < 1.0 { units[index] } else { 0.0 };
        let by_sum: Row = std::array::from_fn(|index| 2.0 * slope * unclipped(index) * outputs[index]);
        add(&mut gradient[BIAS_ROW], &by_sum);
        inputs(view).for_each(|input| add(&mut gradient[input], &by_sum));
    }
    (expected - label).powi(2)
}

fn add(sums: &mut Row, row: &Row) {
    sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
}

/// The weights of an input are the sum of rows of its own, of its kind of man, and of that man's file and rank. What is
/// learnt on one square then serves the others, where games are few. These are the rows beyond [`ROWS`].
const SHARED_ROWS: usize = INPUTS / 64 * 17;

fn shared_rows(input: usize) -> [usize; 3] {
    let first = ROWS + input / 64 * 17;
    [first, first + 1 + input % 8, first + 9 + input / 8 % 8]
}

/// The parameters, with the running mean of each one's gradient and of its square.
struct Adam {
    parameters: Vec<Row>,
    mean: Vec<Row>,
    square: Vec<Row>,
}

impl Adam {
    fn new(mut parameters: Vec<Row>) -> Self {
        let zeros = vec![[0.0; HIDDEN]; ROWS + SHARED_ROWS];
        parameters.resize(zeros.len(), [0.0; HIDDEN]);
        Self { parameters, mean: zeros.clone(), square: zeros }
    }

    /// Moves the parameters against the sum of `shares`, and clears those.
    fn step(&mut self, shares: &mut [Vec<Row>], rate: f32) {
        let mut gradients = vec![[0.0; HIDDEN]; ROWS + SHARED_ROWS];
        for share in shares {
            gradients.iter_mut().zip(&*share).for_each(|(sum, row)| add(sum, row));
            share.fill([0.0; HIDDEN]);
        }
        for input in 0..INPUTS {
            let gradient = gradients[input];
            shared_rows(input).into_iter().for_each(|row| add(&mut gradients[row], &gradient));
        }
        let averages = self.mean.as_flattened_mut().iter_mut().zip(self.square.as_flattened_mut());
        let parameters = self.parameters.as_flattened_mut().iter_mut().zip(gradients.as_flattened());
        for ((parameter, gradient), (mean, square)) in parameters.zip(averages) {
            // The small constants keep an input that never occurs from sinking to subnormal numbers, which are slow.
            *mean += 0.1 * (gradient + 1e-20 - *mean);
            *square += 0.002 * (gradient * gradient + 1e-12 - *square);
            let change = *mean / square.sqrt() + WEIGHT_DECAY * *parameter;
            *parameter = (*parameter - rate * change).clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }

    fn weights(&self) -> Vec<Row> {
        let mut weights = self.parameters[..ROWS].to_vec();
        for (input, sum) in weights.iter_mut().enumerate().take(INPUTS) {
            shared_rows(input).into_iter().for_each(|row| add(sum, &self.parameters[row]));
        }
        weights
    }
}

fn quantised(weights: &[Row]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for (row, weights) in weights.iter().enumerate() {
        let scale = f32::from(if row < OUTPUT_ROWS { HIDDEN_SCALE } else { OUTPUT_SCALE });
        bytes.extend(weights.iter().flat_map(|weight| ((weight * scale).round() as i16).to_le_bytes()));
    }
    bytes
}
