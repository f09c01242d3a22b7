//! The states after some number of squares, with their counts, and the making of the next layer.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::limbs::{add_into, from_limbs};
use super::links::{Link, Links};
use super::pattern::Pattern;
use super::plan::Square;
use super::room::{Halt, Room};
use crate::budget::{Budget, share_work};
use crate::tour::Count;
use crate::tour::model::frontier::{Goal, State, Word, hash_word};

/// About how many limbs of counts go into one batch of work.
const CHUNK_LIMBS: usize = 1 << 15;
/// A thread is started only for this many batches, each of which takes several times as long as that.
const BATCHES_A_THREAD: usize = 2;
/// A new count is the sum of fewer than 2^12 old ones: at most 46 choices, from at most 25 states each, and as many
/// mirrored. So a top limb below this cannot overflow in one step.
const SAFE_LIMB: u64 = 1 << 52;

/// The states of some consecutive groups.
#[derive(Clone)]
struct Chunk<W> {
    states: Vec<State<W>>,
    /// The same number of limbs for each state.
    counts: Vec<u64>,
    /// Each group's pattern, and where its states end.
    groups: Vec<(Pattern, u32)>,
}

impl<W> Chunk<W> {
    fn new() -> Self {
        Self { states: Vec::new(), counts: Vec::new(), groups: Vec::new() }
    }

    /// With the layer's own record of each group.
    fn bytes(&self) -> usize {
        let group = size_of::<(Pattern, u32)>() + size_of::<Pattern>() + size_of::<Span>();
        size_of_val(&self.states[..]) + size_of_val(&self.counts[..]) + self.groups.len() * group
    }
}

/// Where a group's states lie.
#[derive(Clone, Copy)]
struct Span {
    chunk: u32,
    start: u32,
    length: u32,
}

pub struct Layer<W> {
    chunks: Vec<Chunk<W>>,
    /// Sorted, with the span of each.
    patterns: Vec<Pattern>,
    spans: Vec<Span>,
    limbs: usize,
    /// Whether the next layer needs a limb more.
    needs_limb: bool,
}

impl<W: Word> Layer<W> {
    pub fn first() -> Self {
        Self::of(
            vec![Chunk { states: vec![State::empty()], counts: vec![1], groups: vec![(Pattern::default(), 1)] }],
            1,
            false,
        )
    }

    fn of(chunks: Vec<Chunk<W>>, limbs: usize, needs_limb: bool) -> Self {
        let groups = chunks.iter().map(|chunk| chunk.groups.len()).sum();
        let mut patterns = Vec::with_capacity(groups);
        let mut spans = Vec::with_capacity(groups);
        for (index, chunk) in (0..).zip(&chunks) {
            let mut start = 0;
            for &(pattern, end) in &chunk.groups {
                patterns.push(pattern);
                spans.push(Span { chunk: index, start, length: end - start });
                start = end;
            }
        }
        Self { chunks, patterns, spans, limbs, needs_limb }
    }

    /// Resets the counts before they need another limb. It is for a pass that only asks whether a tour exists.
    pub fn keep_limbs(&mut self) {
        if std::mem::take(&mut self.needs_limb) {
            self.chunks.iter_mut().for_each(|chunk| chunk.counts.fill(1));
        }
    }

    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    pub fn states(&self) -> u64 {
        self.chunks.iter().map(|chunk| chunk.states.len() as u64).sum()
    }

    pub fn bytes(&self) -> usize {
        self.chunks.iter().map(Chunk::bytes).sum()
    }

    pub fn has_tour(&self) -> bool {
        self.chunks.iter().flat_map(|chunk| &chunk.states).any(|state| state.complete())
    }

    /// The ways to have finished a tour.
    pub fn total(&self) -> Count {
        let entries = self.chunks.iter().flat_map(|chunk| chunk.states.iter().zip(chunk.counts.chunks(self.limbs)));
        Count(entries.filter(|(state, _)| state.complete()).map(|(_, limbs)| from_limbs(limbs)).sum())
    }

    fn sources(&self, group: &[Link]) -> usize {
        group.iter().map(|link| self.spans[link.source as usize].length as usize).sum()
    }

    /// The layer after `square`, if it fits in `room` beside the `held` bytes of this one and the links.
    pub fn next(
        &self,
        links: &Links,
        square: &Square,
        goal: Goal,
        room: &Room,
        held: usize,
        budget: &Budget,
    ) -> Result<Self, Halt> {
        let limbs = self.limbs + usize::from(self.needs_limb);
        let mut batches = Vec::new();
        let mut start = 0;
        let mut states = 0;
        for (index, link) in links.list.iter().enumerate() {
            if states * limbs >= CHUNK_LIMBS && link.target != links.list[index - 1].target {
                budget.check()?;
                batches.push((&links.list[start..index], states));
                start = index;
                states = 0;
            }
            states += self.spans[link.source as usize].length as usize;
        }
        batches.push((&links.list[start..], states));

        // A builder's lists may double as they grow, and its table has up to four places for each state that it reads.
        let most = batches.iter().map(|&(_, states)| states).max().unwrap_or(0);
        let scratch = most.max(1) * (2 * (size_of::<W>() + size_of::<u64>() * limbs) + 4 * size_of::<u32>());
        u32::try_from(most).map_err(|_| Halt::Full)?;
        let used = AtomicUsize::new(held);
        let spend = |bytes| room.hold(used.fetch_add(bytes, Relaxed) + bytes);
        spend(scratch)?;
        let crew = room.crew(batches.len() / BATCHES_A_THREAD, scratch, budget);
        let built = share_work(crew.threads, batches.into_iter().enumerate(), |_, batches| {
            let mut builder =
                ChunkBuilder { layer: self, links, square, goal, limbs, chunk: Chunk::new(), table: Vec::new() };
            let mut built = Vec::new();
            for (index, (batch, states)) in batches {
                budget.check()?;
                builder.build(batch);
                budget.spend(states as u64);
                spend(builder.chunk.bytes())?;
                let needs_limb = builder.chunk.counts.chunks_exact(limbs).any(|count| count[limbs - 1] >= SAFE_LIMB);
                // The clone has no spare capacity, and the builder reuses its buffers.
                built.push((index, builder.chunk.clone(), needs_limb));
            }
            Ok(built)
        });
        let mut built: Vec<_> = built.into_iter().collect::<Result<Vec<_>, Halt>>()?.into_iter().flatten().collect();
        built.sort_unstable_by_key(|&(index, ..)| index);
        let needs_limb = built.iter().any(|&(.., needs_limb)| needs_limb);
        Ok(Self::of(built.into_iter().map(|(_, chunk, _)| chunk).collect(), limbs, needs_limb))
    }
}

/// One thread's buffers for building chunks.
struct ChunkBuilder<'a, W> {
    layer: &'a Layer<W>,
    links: &'a Links,
    square: &'a Square,
    goal: Goal,
    limbs: usize,
    chunk: Chunk<W>,
    /// Open addressing over the group being made: one more than a state's place in the chunk, or anything up to the
    /// group's start for an empty slot. So it needs no clearing between groups.
    table: Vec<u32>,
}

impl<W: Word> ChunkBuilder<'_, W> {
    /// Builds the chunk for `batch`.
    fn build(&mut self, batch: &[Link]) {
        self.chunk.states.clear();
        self.chunk.counts.clear();
        self.chunk.groups.clear();
        self.table.fill(0);
        for group in batch.chunk_by(|a, b| a.target == b.target) {
            let start = self.chunk.states.len();
            let sources = self.layer.sources(group);
            let bits = (2 * sources).next_power_of_two().ilog2().max(6);
            self.table.resize(self.table.len().max(1 << bits), 0);
            for link in group {
                // Constant lengths make the usual case, one limb, a plain addition.
                match (self.layer.limbs, self.limbs) {
                    (1, 1) => self.follow(link, start, bits, 1, 1),
                    (old, new) => self.follow(link, start, bits, old, new),
                }
            }
            if self.chunk.states.len() > start {
                self.chunk.groups.push((group[0].target, self.chunk.states.len() as u32));
            }
        }
    }

    /// Adds the states that `link` leads to into the group that begins at `start`.
    #[inline(always)]
    fn follow(&mut self, link: &Link, start: usize, bits: u32, old_limbs: usize, limbs: usize) {
        let span = self.layer.spans[link.source as usize];
        let (_, choice) = self.links.choices[usize::from(link.choice)];
        let source = &self.layer.chunks[span.chunk as usize];
        let first = span.start as usize;
        let length = span.length as usize;
        let counts = source.counts[first * old_limbs..][..length * old_limbs].chunks_exact(old_limbs);
        let mirror = self.square.mirror.as_deref().filter(|_| link.mirrored);
        let Chunk { states, counts: sums, .. } = &mut self.chunk;
        for (state, count) in source.states[first..][..length].iter().zip(counts) {
            let Some(next) = state.after(self.square.step.slot, choice, self.goal) else { continue };
            let next = mirror.map_or(next, |mirror| mirror.state(next));
            let mut slot = (hash_word(next.0.into()) >> (64 - bits)) as usize;
            loop {
                let place = self.table[slot] as usize;
                if place <= start {
                    states.push(next);
                    sums.extend_from_slice(count);
                    sums.extend((limbs > old_limbs).then_some(0));
                    self.table[slot] = states.len() as u32;
                } else if states[place - 1] == next {
                    add_into(&mut sums[(place - 1) * limbs..][..limbs], count);
                } else {
                    slot = (slot + 1) & ((1 << bits) - 1);
                    continue;
                }
                break;
            }
        }
    }
}
