//! Samples of the moves that df-pn visits, each labelled with whether it was proved.

use std::collections::BTreeMap;
use std::thread;

use destrier::mate_tuning::{Prover, Visited};

use super::problems::Problem;

/// What one search gives at most of each side, outcome and size of subtree. Without this limit, the few moves of the
/// main line would be lost among the leaves.
const SAMPLES_OF_A_KIND: usize = 30;

pub struct Sample {
    pub is_attack: bool,
    pub inputs: Box<[u16]>,
    pub proved: bool,
    pub weight: f32,
}

/// How many of `problems` are solved within `nodes` each, and samples of the searches.
pub fn collect(weights: &[u8], problems: &[Problem], nodes: u64) -> (usize, Vec<Sample>) {
    let threads = thread::available_parallelism().map_or(1, usize::from);
    let work = |thread| {
        let mut prover = Prover::new(weights).expect("no room for a table");
        let mut solved = 0;
        let mut samples = Vec::new();
        for (seed, problem) in (0..).zip(problems).skip(thread).step_by(threads) {
            let (is_solved, visited) = prover.search(&problem.position, problem.moves, nodes);
            solved += usize::from(is_solved);
            samples.extend(choose(&visited, seed));
        }
        (solved, samples)
    };
    let (solved, samples): (Vec<_>, Vec<_>) = thread::scope(|scope| {
        let handles: Vec<_> = (0..threads).map(|thread| scope.spawn(move || work(thread))).collect();
        handles.into_iter().map(|handle| handle.join().expect("a search panicked")).unzip()
    });
    (solved.iter().sum(), samples.into_iter().flatten().collect())
}

/// A hard proof counts for more, since a search that takes it for hopeless never finds the mate.
fn weight(visit: &Visited) -> f32 {
    if visit.proved { (visit.nodes.max(8) as f32 / 512.0).powf(0.15) } else { 1.0 }
}

fn choose(visited: &[Visited], seed: u64) -> impl Iterator<Item = Sample> {
    let mut kinds: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for visit in visited {
        let size = (visit.nodes / 16).max(1).ilog(4);
        kinds.entry((visit.is_attack(), visit.proved, size)).or_default().push(visit);
    }
    let mut random = fastrand::Rng::with_seed(seed);
    let chosen = kinds.into_values().flat_map(move |kind| random.choose_multiple(kind, SAMPLES_OF_A_KIND));
    chosen.map(|visit| Sample {
        is_attack: visit.is_attack(),
        inputs: visit.inputs().into(),
        proved: visit.proved,
        weight: weight(visit),
    })
}
