//! Longest paths between any two squares of a plain rectangle with both sides at least 6.
//!
//! The board is cut into blocks of 6 to 11 squares a side, each of which has a longest path between any two of its
//! squares. Only the first square's block can have an odd area. A *chain* of blocks runs along that block's row and
//! then along the last square's column. Every other block is in an *arm*: a straight line of blocks, each hung on the
//! one before by turning one of that one's steps into a detour.
//!
//! ```text
//! |  |  |  |  |  |
//! |  |  |  |  E  |     S, #, E  the chain
//! |  |  |  |  #  |     - |      arms
//! +--S  #  #  #--+
//! |  |  |  |  |  |
//! ```
//!
//! Squares that the colours force out are left in the chain's first and last blocks. Along a line of equal blocks the
//! paths soon repeat, so the work and the size of the result do not grow with the board.

mod axis;
mod block;
mod rope;
mod search;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::rc::Rc;

use crate::tour::{Cell, Leaper, Tour};
use axis::{Axis, Place, Run};
use block::{Block, Point, Side, color, crossings, omitted, squares, within};
use rope::Rope;
use search::Route;

/// A longest path between two distinct squares of a board with sides of at least 6: a tour if the colours allow one,
/// and otherwise a path that leaves out the one or two squares that they demand. Each `seed` gives its own path.
pub(super) fn path(files: u32, ranks: u32, from: Cell, to: Cell, seed: Option<u64>) -> Option<Tour> {
    if from == to {
        return None;
    }
    let axes = [Axis::cut(files, from.file)?, Axis::cut(ranks, from.rank)?];
    let place = |cell: Cell| Some([axes[0].place(cell.file)?, axes[1].place(cell.rank)?]);
    let start = place(from)?;
    let end = place(to)?;
    // Any fixed value would do for no seed, but people are likely to try 0 next.
    let seed = seed.unwrap_or(0x5eed_1e55_7041_2c3d);
    let steps = Builder { axes, start, end, seed, routes: HashMap::new() }.chain()?;
    let area = u64::from(files) * u64::from(ranks);
    let (omit, _) = omitted(area % 2 == 1, [from.color(), to.color()]);
    Some(Tour::new(Leaper::KNIGHT, [from, to], area - omit as u64, steps))
}

/// The blocks that hang on each side of a block, nearest first.
type Arms = [Vec<Run>; 4];

/// The steps in some blocks, split where the path leaves for the next block, and how it enters that.
struct Stretch<Entry> {
    out: Rope,
    back: Rope,
    next: Entry,
}

struct Builder {
    axes: [Axis; 2],
    start: [Place; 2],
    end: [Place; 2],
    seed: u64,
    routes: HashMap<(Block, [bool; 4]), Rc<Route>>,
}

impl Builder {
    /// The steps of the whole path.
    fn chain(&mut self) -> Option<Rope> {
        let mut at = self.start.map(|place| place.part);
        let mut entry = self.start.map(|place| place.offset);
        let mut parts = Vec::new();
        for axis in 0..2 {
            let goal = self.end[axis].part;
            while at[axis] != goal {
                let side = Side { axis, forward: at[axis] < goal };
                let size = self.size(at)?;
                let arms = self.arms(at);
                let equal_blocks = self.axes[axis].onward(at[axis], side.forward).first()?.count;
                // The first block along each axis has arms that the others lack.
                let count =
                    if at[axis] == self.start[axis].part { 1 } else { equal_blocks.min(goal.abs_diff(at[axis])) };
                let stretch = repeated(entry, count, |entry| self.chain_block(size, entry, side, &arms))?;
                parts.push(stretch.out);
                entry = stretch.next;
                at[axis] = if side.forward { at[axis] + count } else { at[axis] - count };
            }
        }
        let last = Block::new(self.size(at)?, [entry, self.end.map(|place| place.offset)]);
        parts.push(self.steps(last, &self.arms(at), None)?.out);
        Some(Rope::join(parts))
    }

    fn size(&self, at: [u32; 2]) -> Option<Point> {
        let size = |axis: usize| Some(self.axes[axis].onward(at[axis], true).first()?.size);
        Some([size(0)?, size(1)?])
    }

    /// The arms of a block of the chain.
    fn arms(&self, at: [u32; 2]) -> Arms {
        Side::ALL.map(|Side { axis, forward }| {
            let start = self.start[axis].part;
            let end = self.end[axis].part;
            let outermost = at[axis] == if forward { start.max(end) } else { start.min(end) };
            let has_arm = match axis {
                0 => outermost && at[1] == self.start[1].part,
                _ => outermost || at[0] != self.end[0].part,
            };
            if has_arm { self.axes[axis].beyond(at[axis], forward) } else { Vec::new() }
        })
    }

    /// A block of the chain, from `entry` to the first square of the next block.
    fn chain_block(&mut self, size: Point, entry: Point, side: Side, arms: &Arms) -> Option<Stretch<Point>> {
        let entry = within(size, entry);
        // An odd block is left from its commoner colour, which wastes the fewest squares.
        let exit_color = if size[0] & size[1] & 1 == 1 { 0 } else { 1 - color(entry) };
        // Keeping off the last square's line keeps the path from entering the last block on that square.
        let across = 1 - side.axis;
        let (exit, crossing) = squares(size)
            .filter(|&exit| color(exit) == exit_color && exit != entry)
            .flat_map(|exit| crossings(size, exit, side).map(move |crossing| (exit, crossing)))
            .find(|(_, crossing)| crossing.landing[across] != self.end[across].offset)?;
        let Stretch { out, back, .. } = self.steps(Block::new(size, [entry, exit]), arms, None)?;
        Some(Stretch { out: Rope::join(vec![out, Rope::letters(&[crossing.out])]), back, next: crossing.landing })
    }

    /// The detour through the blocks of `runs`, which hang on that side of a block of this size.
    fn arm(&mut self, mut size: Point, side: Side, runs: &[Run], mut ends: [Point; 2]) -> Option<Rope> {
        // Only the first square's row has arms that run sideways, and each of their blocks carries its column.
        let mut arms = Arms::default();
        for vertical in Side::ALL.into_iter().filter(|vertical| side.axis == 0 && vertical.axis == 1) {
            arms[vertical.index()] = self.axes[1].beyond(self.start[1].part, vertical.forward);
        }
        let mut out = Vec::new();
        let mut back = Vec::new();
        for (index, run) in runs.iter().enumerate() {
            size[side.axis] = run.size;
            let count = run.count - u32::from(index + 1 == runs.len());
            let stretch = repeated(ends, count, |ends| self.steps(Block::new(size, ends), &arms, Some(side)))?;
            out.push(stretch.out);
            back.push(stretch.back);
            ends = stretch.next;
        }
        out.push(self.steps(Block::new(size, ends), &arms, None)?.out);
        out.extend(back.into_iter().rev());
        Some(Rope::join(out))
    }

    /// The steps in a block and its arms, split at a hook on the `open` side if there is one.
    fn steps(&mut self, block: Block, arms: &Arms, open: Option<Side>) -> Option<Stretch<[Point; 2]>> {
        let route = self.route(block, Side::ALL.map(|side| open == Some(side) || !arms[side.index()].is_empty()))?;
        let mut hooks: Vec<_> = route.hooks.iter().zip(Side::ALL).filter_map(|(&at, side)| Some((at?, side))).collect();
        hooks.sort_by_key(|(hook, _)| hook.step);
        let mut halves = [Vec::new(), Vec::new()];
        let mut half = 0;
        let mut done = 0;
        let mut next = block.ends;
        for (hook, side) in hooks {
            halves[half].extend([&route.letters[done..hook.step], &[hook.crossings[0].out]].map(Rope::letters));
            if open == Some(side) {
                half = 1;
                next = hook.landings();
            } else {
                halves[half].push(self.arm(block.size, side, &arms[side.index()], hook.landings())?);
            }
            halves[half].push(Rope::letters(&[hook.crossings[1].back()]));
            done = hook.step + 1;
        }
        halves[half].push(Rope::letters(&route.letters[done..]));
        let [out, back] = halves.map(Rope::join);
        Some(Stretch { out, back, next })
    }

    fn route(&mut self, block: Block, hooked: [bool; 4]) -> Option<Rc<Route>> {
        if let Some(route) = self.routes.get(&(block, hooked)) {
            return Some(Rc::clone(route));
        }
        let route = Rc::new(search::route(block, hooked, self.seed)?);
        self.routes.insert((block, hooked), Rc::clone(&route));
        Some(route)
    }
}

/// A line of `count` equal blocks. A block has few entries, and once one comes round again the rest is repetition.
fn repeated<Entry: Copy + PartialEq>(
    mut entry: Entry,
    count: u32,
    mut block: impl FnMut(Entry) -> Option<Stretch<Entry>>,
) -> Option<Stretch<Entry>> {
    let count = count as usize;
    let mut entries = Vec::new();
    let mut blocks = Vec::new();
    while blocks.len() < count && !entries.contains(&entry) {
        let stretch = block(entry)?;
        entries.push(entry);
        entry = stretch.next;
        blocks.push(stretch);
    }
    let (prefix, cycle) = blocks.split_at(entries.iter().position(|&seen| seen == entry).unwrap_or(count));
    let left = count - prefix.len();
    let period = cycle.len().max(1);
    let tail = &cycle[..left % period];
    let sections = [(prefix, 1), (cycle, left / period), (tail, 1)];
    let out = sections.map(|(line, times)| Rope::join(line.iter().map(|one| one.out.clone()).collect()).repeat(times));
    let mut back =
        sections.map(|(line, times)| Rope::join(line.iter().rev().map(|one| one.back.clone()).collect()).repeat(times));
    back.reverse();
    let next = tail.last().map_or(entry, |last| last.next);
    Some(Stretch { out: Rope::join(out.into()), back: Rope::join(back.into()), next })
}
