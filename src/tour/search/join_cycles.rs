//! Turns a 2-factor into one path, by joining its cycles. It scales to any board, but may fail, and so proves nothing.
//!
//! A *strand* is the path or one of the cycles. Two strands that run side by side are joined by swapping two links.
//! Cycles that have no such place are perturbed: a link out of each is forced into the 2-factor, which cuts and
//! rejoins the strands nearby.

use fastrand::Rng;

use super::two_factor::TwoFactor;
use crate::budget::{Allowance, Stopped};
use crate::tour::model::disjoint_sets::DisjointSets;
use crate::tour::model::graph::Vertex;

const NO_STRAND: u32 = u32::MAX;
/// How many vertices a perturbation explores at first. Most succeed within a few, and one that fails would explore them all.
const REACH: usize = 256;
/// One perturbation in so many is kept although it leaves more cycles, as a way out of a dead end.
const SETBACK_ODDS: u32 = 24;

/// A 2-factor whose cycles are being joined to its path.
pub struct CycleJoiner {
    factor: TwoFactor,
    /// The squares of each strand but the largest.
    minor_strands: Vec<Vec<Vertex>>,
    /// Perturbations since the number of strands last fell.
    stalls: usize,
}

impl CycleJoiner {
    pub fn new(factor: TwoFactor, allowance: &mut Allowance) -> Result<Self, Stopped> {
        let mut joiner = Self { factor, minor_strands: Vec::new(), stalls: 0 };
        joiner.join(allowance)?;
        Ok(joiner)
    }

    /// Whether no cycle is left.
    pub fn is_done(&self) -> bool {
        self.minor_strands.is_empty()
    }

    pub fn path(&self) -> Vec<Vertex> {
        self.factor.path()
    }

    /// Perturbs and joins until it is done, or has spent about `nodes` nodes.
    pub fn run(&mut self, nodes: u64, random: &mut Rng, allowance: &mut Allowance) -> Result<(), Stopped> {
        let until = allowance.spent().saturating_add(nodes);
        while !self.is_done() && allowance.spent() < until {
            allowance.tick()?;
            let mates = self.factor.mates.clone();
            let minor_strands = self.minor_strands.clone();
            self.perturb(random, allowance)?;
            self.join(allowance)?;
            self.stalls = if self.minor_strands.len() < minor_strands.len() { 0 } else { self.stalls + 1 };
            if self.minor_strands.len() > minor_strands.len() && random.u32(..SETBACK_ODDS) > 0 {
                self.factor.mates = mates;
                self.minor_strands = minor_strands;
            }
        }
        Ok(())
    }

    fn perturb(&mut self, random: &mut Rng, allowance: &mut Allowance) -> Result<(), Stopped> {
        let reach = REACH << random.usize(..=self.stalls.min(12));
        // Perturbing every cycle at once is fast on an open board, and does harm on a constrained one.
        let count = (self.minor_strands.len() >> self.stalls.min(20)).max(1);
        random.shuffle(&mut self.minor_strands);
        for minor in self.minor_strands.iter().take(count) {
            for _ in 0..8 {
                let Some(&(mut from)) = random.choice(minor) else { break };
                // What holds a cycle in place may lie some way off.
                let detour = if self.stalls > 2 && random.bool() { random.usize(..6) } else { 0 };
                let mut to = from;
                for _ in 0..=detour {
                    from = to;
                    to = random.choice(self.factor.network.links(from)).map_or(from, |&next| next as Vertex);
                }
                let inward = detour == 0 && minor.len() < REACH && minor.contains(&to);
                if from != to && !inward && self.factor.reroute([from, to], reach, random, allowance)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Joins strands that run side by side, for as long as there are any.
    fn join(&mut self, allowance: &mut Allowance) -> Result<(), Stopped> {
        let size = self.factor.network.size();
        let mut labels = vec![NO_STRAND; size];
        let mut strands = Vec::new();
        for first in self.factor.network.terminals().into_iter().chain(0..size) {
            if labels[first] == NO_STRAND && !self.factor.dropped[first] {
                let mut strand = Vec::new();
                for vertex in self.factor.strand(first) {
                    allowance.pass(strand.len())?;
                    labels[vertex] = strands.len() as u32;
                    strand.extend(self.factor.network.is_square(vertex).then_some(vertex));
                }
                strands.push(strand);
            }
        }
        let largest = (0..strands.len()).max_by_key(|&label| strands[label].len()).unwrap_or(0);
        let mut sets = DisjointSets::new(strands.len());
        let mut joined = true;
        while std::mem::take(&mut joined) {
            for (label, strand) in strands.iter().enumerate() {
                for &vertex in strand {
                    if sets.find(label) == sets.find(largest) {
                        break;
                    }
                    allowance.tick()?;
                    let apart = |other: Vertex| {
                        labels[other] != NO_STRAND && sets.find(labels[other] as usize) != sets.find(label)
                    };
                    if let Some(other) = self.splice(vertex, apart) {
                        joined |= sets.merge(label, labels[other] as usize);
                    }
                }
            }
        }
        self.minor_strands = vec![Vec::new(); strands.len()];
        for (label, strand) in strands.into_iter().enumerate() {
            if sets.find(label) != sets.find(largest) {
                self.minor_strands[sets.find(label)].extend(strand);
            }
        }
        self.minor_strands.retain(|minor| !minor.is_empty());
        Ok(())
    }

    /// Swaps links a-b and c-d for a-c and b-d, where c is on a strand `apart` from that of a. Returns c.
    fn splice(&mut self, a: Vertex, mut apart: impl FnMut(Vertex) -> bool) -> Option<Vertex> {
        let TwoFactor { network, mates, .. } = &self.factor;
        let mates = |vertex: Vertex| mates[vertex].iter().map(|&mate| mate as Vertex);
        let (b, c, d) = network
            .neighbours(a)
            .filter(|&c| apart(c))
            .find_map(|c| mates(a).find_map(|b| mates(c).find(|&d| network.joins(b, d)).map(|d| (b, c, d))))?;
        self.factor.unlink(a, b);
        self.factor.unlink(c, d);
        self.factor.link(a, c);
        self.factor.link(b, d);
        Some(c)
    }
}
