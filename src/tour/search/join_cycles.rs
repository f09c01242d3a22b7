//! Turns a cover into one path, by joining its rings. It scales to any board, but may fail, and so proves nothing.
//!
//! Two strands that run side by side are joined by swapping two links. Rings that have no such place are shaken: a
//! link out of each is forced into the cover, which cuts and rejoins the strands nearby.

use fastrand::Rng;

use super::two_factor::Cover;
use crate::budget::Allowance;
use crate::budget::Stopped;
use crate::tour::model::graph::Vertex;
use crate::tour::model::network::Sets;

const NO_STRAND: u32 = u32::MAX;
/// How many vertices a shake explores at first. Most succeed within a few, and one that fails would explore them all.
const REACH: usize = 256;
/// One shake in so many is kept although it leaves more rings, as a way out of a dead end.
const SETBACK_ODDS: u32 = 24;

/// A cover on its way to being a path.
pub struct Weave {
    cover: Cover,
    /// The squares of each strand but the largest.
    strays: Vec<Vec<Vertex>>,
    /// Shakes since the number of strands last fell.
    stalls: usize,
}

impl Weave {
    pub fn new(cover: Cover, allowance: &mut Allowance) -> Result<Self, Stopped> {
        let mut weave = Self { cover, strays: Vec::new(), stalls: 0 };
        weave.join(allowance)?;
        Ok(weave)
    }

    /// Whether no ring is left.
    pub fn is_done(&self) -> bool {
        self.strays.is_empty()
    }

    pub fn path(&self) -> Vec<Vertex> {
        self.cover.path()
    }

    /// Shakes until it is done, or has spent about `effort` nodes.
    pub fn work(&mut self, effort: u64, random: &mut Rng, allowance: &mut Allowance) -> Result<(), Stopped> {
        let until = allowance.spent().saturating_add(effort);
        while !self.is_done() && allowance.spent() < until {
            allowance.tick()?;
            let (mates, strays) = (self.cover.mates.clone(), self.strays.clone());
            self.shake(random, allowance)?;
            self.join(allowance)?;
            self.stalls = if self.strays.len() < strays.len() { 0 } else { self.stalls + 1 };
            if self.strays.len() > strays.len() && random.u32(..SETBACK_ODDS) > 0 {
                (self.cover.mates, self.strays) = (mates, strays);
            }
        }
        Ok(())
    }

    fn shake(&mut self, random: &mut Rng, allowance: &mut Allowance) -> Result<(), Stopped> {
        let reach = REACH << random.usize(..=self.stalls.min(12));
        // Shaking every ring at once is fast on a roomy board, and does more harm than good on a tight one.
        let count = (self.strays.len() >> self.stalls.min(20)).max(1);
        random.shuffle(&mut self.strays);
        for stray in self.strays.iter().take(count) {
            for _ in 0..8 {
                let Some(&(mut from)) = random.choice(stray) else { break };
                // What holds a ring in place may lie some way off.
                let detour = if self.stalls > 2 && random.bool() { random.usize(..6) } else { 0 };
                let mut to = from;
                for _ in 0..=detour {
                    from = to;
                    to = random.choice(self.cover.network.links(from)).map_or(from, |&next| next as Vertex);
                }
                let inward = detour == 0 && stray.len() < REACH && stray.contains(&to);
                if from != to && !inward && self.cover.reroute([from, to], reach, random, allowance)? {
                    break;
                }
            }
        }
        Ok(())
    }

    /// Joins strands that run side by side, for as long as there are any.
    fn join(&mut self, allowance: &mut Allowance) -> Result<(), Stopped> {
        let size = self.cover.network.size();
        let (mut labels, mut strands) = (vec![NO_STRAND; size], Vec::new());
        for first in self.cover.network.terminals().into_iter().chain(0..size) {
            if labels[first] == NO_STRAND && !self.cover.dropped[first] {
                let mut strand = Vec::new();
                for vertex in self.cover.strand(first) {
                    allowance.pass(strand.len())?;
                    labels[vertex] = strands.len() as u32;
                    strand.extend(self.cover.network.is_square(vertex).then_some(vertex));
                }
                strands.push(strand);
            }
        }
        let largest = (0..strands.len()).max_by_key(|&label| strands[label].len()).unwrap_or(0);
        let (mut sets, mut joined) = (Sets::new(strands.len()), true);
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
        self.strays = vec![Vec::new(); strands.len()];
        for (label, strand) in strands.into_iter().enumerate() {
            if sets.find(label) != sets.find(largest) {
                self.strays[sets.find(label)].extend(strand);
            }
        }
        self.strays.retain(|stray| !stray.is_empty());
        Ok(())
    }

    /// Swaps links a-b and c-d for a-c and b-d, where c is on a strand `apart` from that of a. Returns c.
    fn splice(&mut self, a: Vertex, mut apart: impl FnMut(Vertex) -> bool) -> Option<Vertex> {
        let Cover { network, mates, .. } = &self.cover;
        let mates = |vertex: Vertex| mates[vertex].iter().map(|&mate| mate as Vertex);
        let (b, c, d) = network
            .neighbours(a)
            .filter(|&c| apart(c))
            .find_map(|c| mates(a).find_map(|b| mates(c).find(|&d| network.joins(b, d)).map(|d| (b, c, d))))?;
        self.cover.unlink(a, b);
        self.cover.unlink(c, d);
        self.cover.link(a, c);
        self.cover.link(b, d);
        Some(c)
    }
}
