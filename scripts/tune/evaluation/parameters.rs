//! What the trainer adjusts. A weight of the network is its value before the training, plus a sum of parameters,
//! most of which other weights share.
//!
//! The hidden units come in eight groups, one for each file, and the groups learn much the same patterns, each around
//! its own file: a convolution along the ranks. So what one passed pawn teaches serves those of every file. That is worth
//! more than twice the games, and costs the engine nothing, since it is given only the sums.

use std::collections::HashMap;
use std::{array, mem};

use destrier::tuning::{BIAS_ROW, HIDDEN, INPUTS, OUTPUT_BIAS_ROW, OUTPUT_ROWS, ROWS};

use super::{Row, add};

const FILES: usize = 8;
const GROUP: usize = HIDDEN / FILES;
/// With larger weights, the engine's products would not fit their integers.
const MAX_WEIGHT: f32 = 1.98;

/// A number for each unit of a group.
type Block = [f32; GROUP];

/// Which weights share a block of parameters. An `offset` is a man's file less the group's.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Term {
    /// One group's weights in one row, shared with none.
    Own { row: usize, group: usize },
    /// A man on a rank, at the same place beside any group's file.
    Pattern { man: usize, rank: usize, offset: i32 },
    /// The same, on whatever rank.
    AnyRank { man: usize, offset: i32 },
    /// A man anywhere on a rank, for every group.
    AnyFile { man: usize, rank: usize },
    /// A bias or an output weight, for every group.
    AnyGroup { row: usize },
    /// An output weight, however many men there are.
    AnyBucket { view: usize, group: usize },
}

impl Term {
    /// The terms whose sum is the weights of one group in one row.
    fn of(row: usize, group: usize) -> Vec<Self> {
        let own = Self::Own { row, group };
        match row {
            ..INPUTS => {
                let (man, rank) = (row / 64, row / FILES % 8);
                let offset = (row % FILES) as i32 - group as i32;
                vec![
                    own,
                    Self::Pattern { man, rank, offset },
                    Self::AnyRank { man, offset },
                    Self::AnyFile { man, rank },
                ]
            }
            BIAS_ROW => vec![own, Self::AnyGroup { row }],
            OUTPUT_BIAS_ROW => vec![own],
            _ => vec![own, Self::AnyGroup { row }, Self::AnyBucket { view: (row - OUTPUT_ROWS) % 2, group }],
        }
    }

    /// A unit starts out by looking at the files near its own. Half of the units count for the side to move.
    fn first_value(self, unit: usize, random: &mut fastrand::Rng) -> f32 {
        match self {
            Self::Pattern { offset, .. } => (random.f32() - 0.5) * [0.3, 0.2, 0.06, 0.03][offset.abs().min(3) as usize],
            Self::AnyGroup { row: BIAS_ROW } => 0.2,
            Self::AnyBucket { view, .. } => [0.1, -0.1][(view + unit) % 2],
            _ => 0.0,
        }
    }

    /// Its share of the learning rate, and its weight decay. An input's own term is held back, so that it learns only
    /// what the shared ones cannot.
    fn rate_and_decay(self) -> (f32, f32) {
        if matches!(self, Self::Own { row: ..INPUTS, .. }) { (0.3, 0.8) } else { (1.0, 0.15) }
    }
}

/// A block of parameters, with Adam's running means of each one's gradient and of its square.
struct Parameter {
    term: Term,
    values: Block,
    gradient: Block,
    mean: Block,
    square: Block,
}

impl Parameter {
    fn new(term: Term, values: Block) -> Self {
        Self { term, values, gradient: [0.0; GROUP], mean: [0.0; GROUP], square: [0.0; GROUP] }
    }

    fn descend(&mut self, rate: f32) {
        let (share, decay) = self.term.rate_and_decay();
        for unit in 0..GROUP {
            let gradient = mem::take(&mut self.gradient[unit]);
            // The small constants keep an input that never occurs from sinking to subnormal numbers, which are slow.
            self.mean[unit] += 0.1 * (gradient + 1e-20 - self.mean[unit]);
            self.square[unit] += 0.002 * (gradient * gradient + 1e-12 - self.square[unit]);
            let change = share * self.mean[unit] / self.square[unit].sqrt() + decay * self.values[unit];
            self.values[unit] -= rate * change;
        }
    }
}

pub struct Parameters {
    /// The weights before the training. Weight decay pulls back to them, which keeps what earlier games taught.
    base: Vec<Row>,
    all: Vec<Parameter>,
    /// For each row and group, the indices of its terms.
    terms: Vec<[Vec<usize>; FILES]>,
}

impl Parameters {
    pub fn new(base: Vec<Row>, random: &mut fastrand::Rng) -> Self {
        let is_blank = base.iter().all(|row| row.0 == Row::ZERO.0);
        let mut all = Vec::new();
        let mut indices = HashMap::new();
        let mut index_of = |term: Term| {
            *indices.entry(term).or_insert_with(|| {
                let values = array::from_fn(|unit| if is_blank { term.first_value(unit, random) } else { 0.0 });
                all.push(Parameter::new(term, values));
                all.len() - 1
            })
        };
        let terms =
            (0..ROWS).map(|row| array::from_fn(|group| Term::of(row, group).into_iter().map(&mut index_of).collect()));
        Self { terms: terms.collect(), all, base }
    }

    /// Moves against the sum of `gradients`, which are those of the weights, and clears them.
    pub fn descend(&mut self, gradients: &mut [Vec<Row>], rate: f32) {
        for (row, groups) in self.terms.iter().enumerate() {
            let mut sum = Row::ZERO;
            gradients.iter_mut().for_each(|rows| add(&mut sum.0, &mem::replace(&mut rows[row], Row::ZERO).0));
            for (block, terms) in sum.0.as_chunks().0.iter().zip(groups) {
                terms.iter().for_each(|&term| add(&mut self.all[term].gradient, block));
            }
        }
        self.all.iter_mut().for_each(|parameter| parameter.descend(rate));
    }

    pub fn write_weights(&self, weights: &mut [Row]) {
        weights.copy_from_slice(&self.base);
        for (row, groups) in weights.iter_mut().zip(&self.terms) {
            for (block, terms) in row.0.as_chunks_mut().0.iter_mut().zip(groups) {
                terms.iter().for_each(|&term| add(block, &self.all[term].values));
            }
            row.0.iter_mut().for_each(|weight| *weight = weight.clamp(-MAX_WEIGHT, MAX_WEIGHT));
        }
    }
}
