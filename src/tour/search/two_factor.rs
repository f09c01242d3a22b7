//! A 2-factor is a choice of two links at every square, and here of one at each terminal: a path between the
//! terminals, and cycles over the rest. Every tour is one. Unlike a tour, a 2-factor is found or ruled out quickly, as
//! a bipartite matching.

use arrayvec::ArrayVec;
use fastrand::Rng;

use crate::budget::{Allowance, Stopped};
use crate::tour::model::graph::{Graph, Vertex};
use crate::tour::model::network::Network;

/// The chosen links of each vertex.
pub type Mates = Vec<ArrayVec<u32, 2>>;

const UNSEEN: u32 = u32::MAX;

/// A 2-factor, or a part of one.
pub struct TwoFactor {
    pub network: Network,
    pub mates: Mates,
    /// The squares that the 2-factor does without.
    pub dropped: Vec<bool>,
    /// The vertices that the last exploration reached, and whether each is left by a link that is not chosen.
    reached: Vec<(u32, bool)>,
    /// Where it reached each from.
    parents: Vec<u32>,
}

impl TwoFactor {
    /// Nearly a 2-factor of the squares that are `kept`: Warnsdorff's walk, begun afresh nearby whenever it is stuck.
    pub fn greedy(
        graph: &Graph,
        network: Network,
        ranking: &[u32],
        kept: impl Fn(Vertex) -> bool,
        allowance: &mut Allowance,
    ) -> Result<Self, Stopped> {
        let size = network.size();
        let dropped: Vec<bool> = (0..size).map(|vertex| network.is_square(vertex) && !kept(vertex)).collect();
        let mut visited = dropped.clone();
        let mut exits: Vec<u8> = (0..graph.size()).map(|vertex| graph.neighbours(vertex).len() as u8).collect();
        let first = network.neighbours(network.terminals()[0]).next();
        let mates = vec![ArrayVec::new(); size];
        let mut factor = Self { network, mates, dropped, reached: Vec::new(), parents: vec![UNSEEN; size] };
        let mut trail = Vec::new();
        for root in first.into_iter().chain(0..graph.size()) {
            let mut step = (!visited[root]).then_some(root);
            while let Some(head) = step {
                allowance.tick()?;
                visited[head] = true;
                trail.push(head as u32);
                graph.neighbours(head).for_each(|next| exits[next] -= 1);
                let onward = |from: Vertex| {
                    graph.neighbours(from).filter(|&next| !visited[next]).min_by_key(|&v| (exits[v], ranking[v]))
                };
                step = onward(head);
                if let Some(next) = step {
                    factor.link(head, next);
                }
                while step.is_none()
                    && let Some(earlier) = trail.pop()
                {
                    allowance.pass(trail.len())?;
                    step = onward(earlier as Vertex);
                }
            }
        }
        Ok(factor)
    }

    /// Gives every vertex its links. False proves that no 2-factor exists.
    pub fn complete(&mut self, random: &mut Rng, allowance: &mut Allowance) -> Result<bool, Stopped> {
        for vertex in 0..self.network.size() {
            while self.lacks(vertex) {
                if !self.augment(vertex, random, allowance)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Makes a 2-factor by dropping the squares that cannot have their links. False if the terminals are left short.
    pub fn complete_by_dropping(&mut self, random: &mut Rng, allowance: &mut Allowance) -> Result<bool, Stopped> {
        let mut waiting: Vec<Vertex> = (0..self.network.size()).filter(|&vertex| self.lacks(vertex)).collect();
        random.shuffle(&mut waiting);
        let sole = self.network.terminals().map(|terminal| match self.network.links(terminal) {
            &[only] => Some(only as Vertex),
            _ => None,
        });
        while let Some(vertex) = waiting.pop() {
            while self.lacks(vertex) {
                if self.augment(vertex, random, allowance)? {
                    continue;
                }
                // The shortage can be passed to any vertex on the same side that the exploration reached.
                let candidates = self.reached.iter().filter(|&&(_, adding)| adding).map(|&(other, _)| other as Vertex);
                let mut spare = candidates.filter(|&v| self.network.is_square(v) && !sole.contains(&Some(v)));
                let Some(victim) = spare.next() else { return Ok(false) };
                self.flip(victim);
                self.dropped[victim] = true;
                for mate in self.mates[victim].clone() {
                    self.unlink(victim, mate as Vertex);
                    waiting.push(mate as Vertex);
                }
            }
        }
        Ok(true)
    }

    /// Changes to a 2-factor that has the link between `a` and `b`, if one is found within `reach` vertices.
    pub fn reroute(
        &mut self,
        [a, b]: [Vertex; 2],
        reach: usize,
        random: &mut Rng,
        allowance: &mut Allowance,
    ) -> Result<bool, Stopped> {
        let possible = !self.dropped[a] && !self.dropped[b] && !self.is_chosen(a, b);
        if !possible || self.explore((b, false), |_, vertex, _| vertex == a, reach, random, allowance)?.is_none() {
            return Ok(false);
        }
        self.flip(a);
        self.link(a, b);
        Ok(true)
    }

    /// The squares between the terminals.
    pub fn path(&self) -> Vec<Vertex> {
        self.strand(self.network.terminals()[0]).filter(|&vertex| self.network.is_square(vertex)).collect()
    }

    /// The cycle through `first`, or the path if `first` is a terminal.
    pub fn strand(&self, first: Vertex) -> impl Iterator<Item = Vertex> {
        let mut previous = UNSEEN;
        std::iter::successors(Some(first), move |&vertex| {
            let next = *self.mates[vertex].iter().find(|&&mate| mate != previous)? as Vertex;
            previous = vertex as u32;
            (next != first).then_some(next)
        })
    }

    pub fn link(&mut self, a: Vertex, b: Vertex) {
        self.mates[a].push(b as u32);
        self.mates[b].push(a as u32);
    }

    pub fn unlink(&mut self, a: Vertex, b: Vertex) {
        self.mates[a].retain(|mate| *mate as Vertex != b);
        self.mates[b].retain(|mate| *mate as Vertex != a);
    }

    fn is_chosen(&self, a: Vertex, b: Vertex) -> bool {
        self.mates[a].contains(&(b as u32))
    }

    fn lacks(&self, vertex: Vertex) -> bool {
        self.mates[vertex].len() < self.network.need(vertex) && !self.dropped[vertex]
    }

    /// Gives one more link to `vertex`, and to the nearest vertex on the other side that lacks one.
    fn augment(&mut self, vertex: Vertex, random: &mut Rng, allowance: &mut Allowance) -> Result<bool, Stopped> {
        let goal = |factor: &Self, other, added| added && factor.lacks(other);
        let found = self.explore((vertex, true), goal, usize::MAX, random, allowance)?;
        Ok(found.map(|other| self.flip(other)).is_some())
    }

    /// Breadth-first search along links that are by turns chosen and not chosen. `goal` is told whether a vertex was
    /// reached by one that is not.
    fn explore(
        &mut self,
        (root, adding): (Vertex, bool),
        goal: impl Fn(&Self, Vertex, bool) -> bool,
        reach: usize,
        random: &mut Rng,
        allowance: &mut Allowance,
    ) -> Result<Option<Vertex>, Stopped> {
        self.reached.drain(..).for_each(|(vertex, _)| self.parents[vertex as Vertex] = UNSEEN);
        self.reached.push((root as u32, adding));
        self.parents[root] = root as u32;
        let mut done = 0;
        while let Some(&(vertex, adding)) = self.reached.get(done).filter(|_| done < reach) {
            done += 1;
            allowance.tick()?;
            let mates = &self.mates[vertex as Vertex];
            let links = if adding { self.network.links(vertex as Vertex) } else { mates };
            let (before, after) = links.split_at(random.usize(..=links.len()));
            for (index, &link) in after.iter().chain(before).enumerate() {
                if index > 8 {
                    allowance.pass(index)?;
                }
                let next = link as Vertex;
                if self.parents[next] == UNSEEN && !self.dropped[next] && !(adding && mates.contains(&link)) {
                    self.parents[next] = vertex;
                    self.reached.push((link, !adding));
                    if goal(self, next, adding) {
                        return Ok(Some(next));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Swaps chosen for not chosen all along the way by which the last exploration reached `vertex`.
    fn flip(&mut self, mut vertex: Vertex) {
        let mut added = Vec::new();
        while self.parents[vertex] as Vertex != vertex {
            let parent = self.parents[vertex] as Vertex;
            if self.is_chosen(vertex, parent) {
                self.unlink(vertex, parent);
            } else {
                added.push((vertex, parent));
            }
            vertex = parent;
        }
        added.into_iter().for_each(|(a, b)| self.link(a, b));
    }
}
