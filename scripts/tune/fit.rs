//! Least squares on the expected score, by Adam.

use destrier::tuning::{PRESSURE_DIVISORS, TERMS, Trace};

/// The advantage, in centipawns, at which the odds are e to 1.
const SPREAD: f32 = 170.0;
const STEPS: usize = 600;
const BATCH: usize = 4096;
const RATE: f32 = 0.8;
/// What moving a weight from where it began costs, and moving it away from its neighbour, against the summed error
/// of all samples. They keep rare terms sane, and fade as the samples grow.
const ANCHOR: f32 = 0.001;
const SMOOTHING: f32 = 0.003;

pub struct Sample {
    pub trace: Trace,
    pub target: f32,
}

pub fn expected_score(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SPREAD).exp())
}

type Pair = [f32; 2];

pub struct Fit {
    start: Vec<Pair>,
    weights: Vec<Pair>,
    neighbours: Vec<(usize, usize)>,
    random: fastrand::Rng,
}

impl Fit {
    pub fn new(weights: &[(i16, i16)]) -> Self {
        let start: Vec<_> = weights.iter().map(|&(middlegame, endgame)| [middlegame.into(), endgame.into()]).collect();
        let mut neighbours = Vec::new();
        for term in TERMS.iter().filter(|term| term.row > 0) {
            for at in 0..term.length {
                let others = [
                    ((at + 1) % term.row > 0).then_some(at + 1),
                    Some(at + term.row).filter(|&below| below < term.length),
                ];
                neighbours.extend(others.into_iter().flatten().map(|other| (term.start + at, term.start + other)));
            }
        }
        Self { weights: start.clone(), start, neighbours, random: fastrand::Rng::with_seed(1) }
    }

    pub fn weights(&self) -> Vec<(i16, i16)> {
        self.weights.iter().map(|&[middlegame, endgame]| (middlegame.round() as i16, endgame.round() as i16)).collect()
    }

    fn sum(&self, terms: &[(u16, i16)]) -> Pair {
        terms.iter().fold([0.0; 2], |[middlegame, endgame], &(term, times)| {
            let weight = self.weights[usize::from(term)];
            [middlegame + weight[0] * f32::from(times), endgame + weight[1] * f32::from(times)]
        })
    }

    /// White's expected score, each side's pressure, and how far the two phases count.
    fn predict(&self, trace: &Trace) -> (f32, [Pair; 2], Pair) {
        let [white, black] = trace.pressure.each_ref().map(|terms| self.sum(terms).map(|pressure| pressure.max(0.0)));
        let [middlegame, endgame] = self.sum(&trace.terms);
        let middlegame = middlegame + (white[0].powi(2) - black[0].powi(2)) / PRESSURE_DIVISORS[0];
        let endgame = endgame + (white[1] - black[1]) / PRESSURE_DIVISORS[1];
        let shares = [trace.phase, 1.0 - trace.phase].map(|share| share * trace.scale[usize::from(endgame < 0.0)]);
        (expected_score(middlegame * shares[0] + endgame * shares[1]), [white, black], shares)
    }

    pub fn error(&self, samples: &[Sample]) -> f32 {
        samples.iter().map(|sample| (self.predict(&sample.trace).0 - sample.target).powi(2)).sum::<f32>()
            / samples.len() as f32
    }

    fn add_gradient(&self, Sample { trace, target }: &Sample, gradient: &mut [Pair]) {
        let (score, pressure, shares) = self.predict(trace);
        let slope = (score - target) * score * (1.0 - score) / SPREAD / BATCH as f32;
        let mut add = |terms: &[(u16, i16)], factors: Pair| {
            for &(term, times) in terms {
                (0..2).for_each(|phase| {
                    gradient[usize::from(term)][phase] += slope * shares[phase] * factors[phase] * f32::from(times)
                });
            }
        };
        add(&trace.terms, [1.0; 2]);
        for ((terms, [middlegame, endgame]), sign) in trace.pressure.iter().zip(pressure).zip([1.0, -1.0]) {
            add(
                terms,
                [
                    sign * 2.0 * middlegame / PRESSURE_DIVISORS[0],
                    sign * f32::from(endgame > 0.0) / PRESSURE_DIVISORS[1],
                ],
            );
        }
    }

    /// Takes some steps downhill, and returns the weights.
    pub fn improve(&mut self, samples: &[Sample]) -> Vec<(i16, i16)> {
        let count = self.weights.len();
        let mut momentum = vec![[0.0_f32; 2]; count];
        let mut variance = vec![[0.0_f32; 2]; count];
        for step in 1..=if samples.is_empty() { 0 } else { STEPS } {
            let mut gradient = vec![[0.0; 2]; count];
            for _ in 0..BATCH {
                let sample = &samples[self.random.usize(..samples.len())];
                self.add_gradient(sample, &mut gradient);
            }
            let rate = RATE * (1.0 - step as f32 / STEPS as f32).max(0.02);
            for phase in 0..2 {
                let moved: Vec<_> = (0..count)
                    .map(|at| (self.weights[at][phase] - self.start[at][phase]) / samples.len() as f32)
                    .collect();
                for &(a, b) in &self.neighbours {
                    gradient[a][phase] += SMOOTHING * (moved[a] - moved[b]);
                    gradient[b][phase] += SMOOTHING * (moved[b] - moved[a]);
                }
                for at in 0..count {
                    let slope = gradient[at][phase] + ANCHOR * moved[at];
                    momentum[at][phase] += 0.1 * (slope - momentum[at][phase]);
                    variance[at][phase] += (slope * slope - variance[at][phase]) / step.min(200) as f32;
                    self.weights[at][phase] -= rate * momentum[at][phase] / (variance[at][phase].sqrt() + 1e-12);
                }
            }
        }
        self.weights()
    }
}
