//! Trains the networks that guide df-pn, on its own searches. `scripts/README.md` has the method.

mod network;
mod problems;
mod samples;

use std::error::Error;
use std::ops::Range;
use std::{fs, thread};

use network::Network;
use problems::Problem;
use samples::Sample;

/// The nodes that a problem gets in each round.
const ROUNDS: [u64; 4] = [50_000, 300_000, 1_500_000, 5_000_000];
/// The nodes that a changed problem gets at most. Many have no mate.
const VARIANT_NODES: u64 = 200_000;
/// The problems of this length and more matter most and are few, so each has more variants.
const LONG: u8 = 9;
/// These are also searched with twice the moves, as the engine does.
const VERY_LONG: Range<u8> = 16..30;

/// Learns from the problems in the EPD file `suite`, and writes the weights after every round.
pub fn train(suite: &str, weights_file: &str) -> Result<(), Box<dyn Error>> {
    let problems = problems::read(&fs::read_to_string(suite)?)?;
    let very_long = problems.iter().filter(|problem| VERY_LONG.contains(&problem.moves));
    let loosened: Vec<_> = very_long.map(|&problem| Problem { moves: 2 * problem.moves, ..problem }).collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut weights = network::blank_weights();
    let mut last_samples = Vec::new();
    for nodes in ROUNDS {
        let copies = |problem: &Problem| std::iter::repeat_n(*problem, if problem.moves >= LONG { 2 } else { 1 });
        let variants: Vec<_> = problems.iter().flat_map(copies).map(|problem| problem.variant(&mut random)).collect();
        let (solved, mut samples) = samples::collect(&weights, &problems, nodes);
        samples.extend(samples::collect(&weights, &loosened, nodes).1);
        samples.extend(samples::collect(&weights, &variants, nodes.min(VARIANT_NODES)).1);
        println!("{solved} of {} solved within {nodes} nodes; {} samples", problems.len(), samples.len());
        weights = fit(last_samples.iter().chain(&samples).collect());
        fs::write(weights_file, &weights)?;
        last_samples = samples;
    }
    Ok(())
}

/// The weights for defences, and then those for attacks.
fn fit(samples: Vec<&Sample>) -> Vec<u8> {
    let (attacks, defences) = samples.into_iter().partition(|sample| sample.is_attack);
    thread::scope(|scope| {
        let threads = [defences, attacks].map(|samples| scope.spawn(|| Network::fit(samples).bytes()));
        threads.into_iter().flat_map(|thread| thread.join().expect("a fit panicked")).collect()
    })
}
