//! Finds a longest path in one block: short randomised Warnsdorff searches on bitboards, restarted until one succeeds.

use arrayvec::ArrayVec;

use super::block::{Block, Hook, Point, Side, color, moves, omitted, squares};

/// Far more than any block needs. It only keeps a bug from becoming a hang.
const ATTEMPTS: u32 = 100_000;

/// A path in a block.
pub(super) struct Route {
    pub(super) letters: Vec<u8>,
    /// By side, where one was asked for.
    pub(super) hooks: [Option<Hook>; 4],
}

/// A longest path between the block's ends, with a hook on each of the `hooked` sides.
pub(super) fn route(block: Block, hooked: [bool; 4], seed: u64) -> Option<Route> {
    let [width, height] = block.size;
    let points: Vec<_> = squares(block.size).collect();
    let index = |[file, rank]: Point| (rank * width + file) as usize;
    let inside = |&[file, rank]: &Point| (0..width).contains(&file) && (0..height).contains(&rank);
    let [from, to] = block.ends.map(index);
    let mut search = Search { reach: [0; 128], to, path: Vec::with_capacity(points.len()), nodes: 0, random: seed };
    for (reach, &point) in search.reach.iter_mut().zip(&points) {
        *reach = moves(point).map(|(_, next)| next).filter(inside).fold(0, |set, next| set | 1 << index(next));
    }
    let (omit, shade) = omitted(points.len() % 2 == 1, block.ends.map(color));
    let spare: Vec<_> = (0..points.len()).filter(|&at| color(points[at]) == shade && at != from && at != to).collect();

    (0..ATTEMPTS).find_map(|attempt| {
        let mut free = ((1u128 << points.len()) - 1) ^ 1 << from;
        while free.count_ones() as usize + 1 + omit > points.len() {
            free &= !(1 << spare[search.below(spare.len() as u64) as usize]);
        }
        search.nodes = 2 * points.len() as u32 + 4 * attempt.min(1000);
        search.path.clear();
        search.extend(from, free).then_some(())?;
        let path: Vec<_> = search.path.iter().rev().map(|&at| points[at]).collect();
        let mut hooks = [None; 4];
        for side in Side::ALL.into_iter().filter(|side| hooked[side.index()]) {
            hooks[side.index()] = Some(Hook::find(block.size, &path, side)?);
        }
        let letter = |pair: &[Point]| moves(pair[0]).find(|&(_, next)| next == pair[1]).map(|(letter, _)| letter);
        Some(Route { letters: path.windows(2).map(letter).collect::<Option<_>>()?, hooks })
    })
}

struct Search {
    /// The squares a move from each square.
    reach: [u128; 128],
    to: usize,
    /// Filled on success, from the end backwards.
    path: Vec<usize>,
    /// The nodes left for this attempt.
    nodes: u32,
    random: u64,
}

impl Search {
    /// SplitMix64, written out so that no library's update can change the tour of a seed.
    fn below(&mut self, bound: u64) -> u64 {
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.random ^ self.random >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (((mixed ^ mixed >> 31) >> 32) * bound) >> 32
    }

    /// Looks for a path from `at` over all of `free` that ends on the target.
    fn extend(&mut self, at: usize, free: u128) -> bool {
        let target = 1 << self.to;
        if free == target && self.reach[at] & target != 0 {
            self.path.extend([self.to, at]);
            return true;
        }
        if self.nodes == 0 || self.reach[self.to] & free == 0 {
            return false;
        }
        self.nodes -= 1;

        // Noise varies the tours. Near the end the pruning is enough, so chance may all but replace Warnsdorff's rule.
        let noise = if free.count_ones() < 36 { 256 } else { 40 };
        let mut choices = ArrayVec::<(u64, usize), 8>::new();
        let mut forced = None;
        let mut rest = self.reach[at] & free & !target;
        while rest != 0 {
            let next = rest.trailing_zeros() as usize;
            rest &= rest - 1;
            let exits = u64::from((self.reach[next] & free).count_ones());
            // A square with one exit can only be entered now.
            if exits == 0 || exits == 1 && forced.replace(next).is_some() {
                return false;
            }
            // The target's neighbours are kept for last.
            let near_target = u64::from(self.reach[next] & target != 0);
            choices.push((16 * (exits + near_target) + self.below(noise), next));
        }
        choices.retain(|&mut (_, next)| forced.is_none_or(|only| only == next));
        choices.sort_unstable();
        let found = choices.iter().any(|&(_, next)| self.extend(next, free ^ 1 << next));
        if found {
            self.path.push(at);
        }
        found
    }
}
