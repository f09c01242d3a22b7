//! The links of a graph, taken or dropped one at a time until those taken are one cycle through every vertex.

use crate::tour::model::graph::Vertex;

/// A link's place in the list that the cycle was made from.
pub type Link = usize;

/// The links taken and dropped so far leave no cycle.
pub struct Conflict;

/// What is known of one vertex.
#[derive(Clone, Copy)]
struct VertexState {
    /// Its links that are neither taken nor dropped.
    open: u32,
    /// How many more it must take.
    need: u32,
    /// While it needs any: the far tip of its piece of the cycle, or itself.
    tip: u32,
    /// Its neighbours on the cycle, xored together, so that either one gives the other.
    sides: u32,
}

/// A change that can be undone.
#[derive(Clone, Copy)]
enum Change {
    Dropped(u32),
    /// With the far tips that its two ends had.
    Taken(u32, [u32; 2]),
}

pub struct Cycle {
    ends: Vec<[u32; 2]>,
    is_open: Vec<bool>,
    /// Each vertex's links with their other ends, from its offset to the next one's.
    links: Vec<(u32, u32)>,
    offsets: Vec<u32>,
    nodes: Vec<VertexState>,
    /// How many links the cycle still lacks.
    missing: usize,
    trail: Vec<Change>,
    /// Vertices that may have no link to spare.
    pending: Vec<u32>,
}

impl Cycle {
    /// Links are tried in the order of `ends`, which names each pair of vertices at most once.
    pub fn new(size: usize, ends: Vec<[u32; 2]>) -> Self {
        let mut nodes: Vec<_> = (0..size as u32).map(|tip| VertexState { open: 0, need: 2, tip, sides: 0 }).collect();
        ends.iter().flatten().for_each(|&end| nodes[end as Vertex].open += 1);
        let mut offsets = vec![0];
        nodes.iter().for_each(|node| offsets.push(offsets[offsets.len() - 1] + node.open));
        let mut links = vec![(0, 0); 2 * ends.len()];
        let mut free = offsets.clone();
        for (link, &[a, b]) in (0..).zip(&ends) {
            for (near, far) in [(a as Vertex, b), (b as Vertex, a)] {
                links[free[near] as usize] = (link, far);
                free[near] += 1;
            }
        }
        let is_open = vec![true; ends.len()];
        let pending = (0..size as u32).collect();
        Self { ends, is_open, links, offsets, nodes, missing: size, trail: Vec::new(), pending }
    }

    pub fn is_whole(&self) -> bool {
        self.missing == 0
    }

    /// How hard it is to choose for `vertex`: the lower, the fewer the ways. `None` if it has both its links.
    #[inline(always)]
    pub fn freedom(&self, vertex: Vertex) -> Option<u32> {
        let VertexState { open, need, .. } = self.nodes[vertex];
        (need > 0).then_some(open * need)
    }

    /// The first link of `vertex` that is neither taken nor dropped.
    #[inline]
    pub fn first_open_link(&self, vertex: Vertex) -> Option<Link> {
        self.span(vertex).map(|at| self.links[at].0 as Link).find(|&link| self.is_open[link])
    }

    /// The vertices of a whole cycle, from `start` and by way of its neighbour `second`.
    pub fn walk(&self, start: Vertex, second: Vertex) -> impl Iterator<Item = Vertex> {
        let step = |&(here, next): &(Vertex, Vertex)| Some((next, self.nodes[next].sides as Vertex ^ here));
        std::iter::successors(Some((start, second)), step).map(|(here, _)| here).take(self.nodes.len())
    }

    /// One of the neighbours of `vertex` on a whole cycle.
    pub fn beside(&self, vertex: Vertex) -> Option<Vertex> {
        self.trail.iter().find_map(|&change| match change {
            Change::Taken(link, _) => match self.ends[link as Link].map(|end| end as Vertex) {
                [near, far] | [far, near] if near == vertex => Some(far),
                _ => None,
            },
            Change::Dropped(_) => None,
        })
    }

    /// A point to [`undo`](Self::undo) to.
    pub fn mark(&self) -> usize {
        self.trail.len()
    }

    #[inline]
    pub fn undo(&mut self, mark: usize) {
        self.pending.clear();
        for change in self.trail.drain(mark..).rev() {
            let (Change::Dropped(link) | Change::Taken(link, _)) = change;
            let ends = self.ends[link as Link];
            self.is_open[link as Link] = true;
            ends.iter().for_each(|&end| self.nodes[end as Vertex].open += 1);
            if let Change::Taken(_, tips) = change {
                self.missing += 1;
                for side in 0..2 {
                    self.nodes[tips[side] as Vertex].tip = ends[side];
                    self.nodes[ends[side] as Vertex].need += 1;
                    self.nodes[ends[side] as Vertex].sides ^= ends[1 - side];
                }
            }
        }
    }

    /// Takes an open link, and drops those that it rules out.
    pub fn take(&mut self, link: Link) -> Result<(), Conflict> {
        let ends = self.ends[link];
        let tips = ends.map(|end| self.nodes[end as Vertex].tip);
        if tips[0] == ends[1] && self.missing > 1 {
            return Err(Conflict);
        }
        self.trail.push(Change::Taken(link as u32, tips));
        self.is_open[link] = false;
        self.missing -= 1;
        for side in 0..2 {
            self.nodes[tips[side] as Vertex].tip = tips[1 - side];
            let node = &mut self.nodes[ends[side] as Vertex];
            node.open -= 1;
            node.need -= 1;
            node.sides ^= ends[1 - side];
        }
        for end in ends.map(|end| end as Vertex) {
            if self.nodes[end].need == 0 && self.nodes[end].open > 0 {
                self.drop_where(end, |_| true);
            }
        }
        // A link between the tips of the new piece would close it too soon.
        if self.missing > 1 {
            let [a, b] = tips.map(|tip| tip as Vertex);
            let (near, far) = if self.span(a).len() <= self.span(b).len() { (a, b) } else { (b, a) };
            self.drop_where(near, |other| other == far);
        }
        Ok(())
    }

    /// Drops an open link.
    #[inline(always)]
    pub fn drop(&mut self, link: Link) {
        self.trail.push(Change::Dropped(link as u32));
        self.is_open[link] = false;
        for end in self.ends[link] {
            let node = &mut self.nodes[end as Vertex];
            node.open -= 1;
            if node.open <= node.need && node.need > 0 {
                self.pending.push(end);
            }
        }
    }

    /// Takes every link that some vertex cannot do without.
    pub fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(vertex) = self.pending.pop().map(|vertex| vertex as Vertex) {
            while let VertexState { open, need: need @ 1.., .. } = self.nodes[vertex]
                && open <= need
            {
                self.take(self.first_open_link(vertex).filter(|_| open == need).ok_or(Conflict)?)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn drop_where(&mut self, vertex: Vertex, leads_to: impl Fn(Vertex) -> bool) {
        for at in self.span(vertex) {
            let (link, other) = self.links[at];
            if leads_to(other as Vertex) && self.is_open[link as Link] {
                self.drop(link as Link);
            }
        }
    }

    #[inline(always)]
    fn span(&self, vertex: Vertex) -> std::ops::Range<usize> {
        self.offsets[vertex] as usize..self.offsets[vertex + 1] as usize
    }
}
