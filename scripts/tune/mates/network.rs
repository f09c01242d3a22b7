//! One network in floating point, fitted by stochastic gradient descent on the logistic loss.

use std::array;

use destrier::mate_tuning::{HIDDEN, INPUT_SCALE, INPUTS, OUTPUT_SCALE};

use super::samples::Sample;

/// More passes learn the problems by heart.
const EPOCHS: usize = 2;
/// It falls to zero in a straight line.
const FIRST_RATE: f32 = 0.0016;
const OUTPUT_RATE: f32 = 1.5;
/// After so many samples, every input's weights shrink by this multiple of the rate.
const DECAY_PERIOD: usize = 16_384;
const DECAY: f32 = 8.0;
/// The largest weight of an input that a byte can hold.
const LARGEST: f32 = 127.0 / INPUT_SCALE;

type Row = [f32; HIDDEN];

pub struct Network {
    rows: Vec<Row>,
    output: Row,
}

/// The weights of two networks that give even odds for every move.
pub fn blank_weights() -> Vec<u8> {
    vec![0; 2 * (INPUTS + 1) * HIDDEN]
}

impl Network {
    pub fn fit(mut samples: Vec<&Sample>) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut random_row = |range: f32| array::from_fn(|_| range * (2.0 * random.f32() - 1.0));
        let mut network = Self { rows: vec![[0.0; HIDDEN]; INPUTS], output: random_row(1.0) };
        // An input that is never on keeps weights of zero.
        for &input in samples.iter().flat_map(|sample| &sample.inputs) {
            let row = &mut network.rows[usize::from(input)];
            if row[0] == 0.0 {
                *row = random_row(0.05);
            }
        }
        let steps = EPOCHS * samples.len();
        for epoch in 0..EPOCHS {
            random.shuffle(&mut samples);
            for (step, sample) in (epoch * samples.len()..).zip(&samples) {
                let rate = FIRST_RATE * (1.0 - step as f32 / steps as f32);
                network.learn(sample, rate * sample.weight);
                if step % DECAY_PERIOD == 0 {
                    network.shrink(1.0 - DECAY * rate);
                }
            }
        }
        network
    }

    fn learn(&mut self, sample: &Sample, rate: f32) {
        let mut hidden = [0.0; HIDDEN];
        for &input in &sample.inputs {
            hidden.iter_mut().zip(&self.rows[usize::from(input)]).for_each(|(sum, weight)| *sum += weight);
        }
        let log_odds: f32 = hidden.iter().zip(&self.output).map(|(sum, weight)| sum.max(0.0) * weight).sum();
        let error = 1.0 / (1.0 + (-log_odds).exp()) - f32::from(!sample.proved);
        let change: Row =
            array::from_fn(|unit| if hidden[unit] > 0.0 { rate * error * self.output[unit] } else { 0.0 });
        for (weight, sum) in self.output.iter_mut().zip(hidden) {
            *weight -= OUTPUT_RATE * rate * error * sum.max(0.0);
        }
        for &input in &sample.inputs {
            self.rows[usize::from(input)].iter_mut().zip(change).for_each(|(weight, change)| *weight -= change);
        }
    }

    fn shrink(&mut self, factor: f32) {
        for weight in self.rows.as_flattened_mut() {
            *weight = (*weight * factor).clamp(-LARGEST, LARGEST);
        }
    }

    /// The weights as the engine stores them.
    pub fn bytes(&self) -> Vec<u8> {
        let inputs = self.rows.as_flattened().iter().map(|weight| weight * INPUT_SCALE);
        let output = self.output.iter().map(|weight| weight * OUTPUT_SCALE);
        inputs.chain(output).map(|weight| weight.round() as i8 as u8).collect()
    }
}
