//! A depth-first search over the frontier states of a strip, which can be paused.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use arrayvec::ArrayVec;

use super::strip::Strip;
use super::walk::Pattern;
use crate::tour::Tour;
use crate::tour::model::frontier::{State, StateHasher, hash_word};

/// The nodes spent on bringing a state back to itself. Giving up only costs a try with another state.
const REPEAT_NODES: u32 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Reach the end, crossing each cut in a state that can repeat.
    Find,
    /// Reach the end, repeating the rows after each cut freely. Failing proves that there is no path.
    Refute,
    /// Come back to the first state after one period.
    Repeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct StripState {
    state: State<u128>,
    /// The next square to process.
    square: u32,
    omitted: [u8; 2],
    /// How much of [`Strip::slack`] is spent.
    slack_used: u8,
}

impl Hash for StripState {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let rest = u64::from(self.square) << 24
            | u64::from(u32::from_le_bytes([self.omitted[0], self.omitted[1], self.slack_used, 0]));
        hasher.write_u128(self.state.0 ^ u128::from(hash_word(rest.into())));
    }
}

struct Frame {
    /// The moves of the square before, a bit for each direction.
    moves: u8,
    /// Each with its moves; the last is tried first.
    untried: ArrayVec<(StripState, u8), 12>,
}

pub struct Search<'a> {
    strip: &'a Strip,
    pub mode: Mode,
    first: StripState,
    stack: Vec<Frame>,
    seen: HashSet<StripState, BuildHasherDefault<StateHasher>>,
    /// For each cut that the stack has crossed, the moves of the rows that repeat.
    repeats: Vec<Vec<u8>>,
    random: Option<fastrand::Rng>,
}

impl<'a> Search<'a> {
    pub fn new(strip: &'a Strip, mode: Mode) -> Self {
        Self::starting(strip, mode, StripState { state: State::empty(), square: 0, omitted: [0; 2], slack_used: 0 })
    }

    fn starting(strip: &'a Strip, mode: Mode, first: StripState) -> Self {
        let repeats = vec![Vec::new(); strip.cuts.len()];
        let random = strip.wanted.seed.map(fastrand::Rng::with_seed);
        let mut search = Self { strip, mode, first, stack: Vec::new(), seen: HashSet::default(), repeats, random };
        search.push(first, 0);
        search
    }

    /// Whether the goal can be reached, or `None` if `nodes` were too few to tell.
    pub fn run(&mut self, nodes: u32) -> Option<bool> {
        let last = match self.mode {
            Mode::Repeat => self.first.square as usize + self.strip.period(),
            _ => self.strip.squares.len(),
        };
        let mut left = nodes;
        while left > 0 {
            left -= 1;
            let Some(frame) = self.stack.last_mut() else { return Some(false) };
            let Some((node, moves)) = frame.untried.pop() else {
                self.stack.pop();
                continue;
            };
            if node.square as usize == last {
                if self.mode == Mode::Repeat && node == (StripState { square: node.square, ..self.first })
                    || self.mode != Mode::Repeat && node.state.complete()
                {
                    self.stack.push(Frame { moves, untried: ArrayVec::new() });
                    return Some(true);
                }
            } else if self.may_come_back(node, last) && self.seen.insert(node) && self.may_cross(node, &mut left) {
                self.push(node, moves);
            }
        }
        None
    }

    /// Under `Repeat`, whether the two rows past the period have no square more entered than in the first state.
    fn may_come_back(&self, node: StripState, last: usize) -> bool {
        let reach = self.strip.period() / 2;
        let next_rows = self.strip.squares[self.first.square as usize..].iter().take(reach);
        self.mode != Mode::Repeat
            || (node.square as usize) < last - reach
            || next_rows
                .map(|square| square.step.slot)
                .all(|slot| node.state.degree(slot) <= self.first.state.degree(slot))
    }

    fn may_cross(&mut self, node: StripState, nodes_left: &mut u32) -> bool {
        let (Mode::Find, Some(cut)) = (self.mode, self.strip.cut_at(node.square as usize)) else { return true };
        let mut repeat = Search::starting(self.strip, Mode::Repeat, node);
        *nodes_left = nodes_left.saturating_sub(REPEAT_NODES);
        let found = repeat.run(REPEAT_NODES) == Some(true);
        if found {
            self.repeats[cut] = repeat.moves();
        }
        found
    }

    fn push(&mut self, node: StripState, moves: u8) {
        let strip = self.strip;
        let mut untried = ArrayVec::<_, 12>::new();
        let square = &strip.squares[node.square as usize];
        let next = StripState { square: node.square + 1, ..node };
        let same_flags = |state: State<u128>| state.flags() == node.state.flags();
        node.state.for_each_successor(&square.step, strip.goal, |state, chosen| {
            let slack_used = node.slack_used + (chosen & square.inner_moves).count_ones() as u8;
            let moves =
                (0..4).filter(|index| chosen >> index & 1 == 1).map(|index| 1 << square.directions[index]).sum();
            if slack_used <= strip.slack
                && (self.mode != Mode::Repeat || slack_used == node.slack_used && same_flags(state))
            {
                untried.push((StripState { state, slack_used, ..next }, moves));
            }
        });
        match &mut self.random {
            Some(random) => {
                (1..untried.len()).for_each(|index| untried.swap(index, random.u32(..=index as u32) as usize))
            }
            None => untried.reverse(),
        }
        // Slack that is spent early is missed only rows later, so it is spent last.
        untried.sort_by_key(|(node, _)| std::cmp::Reverse(node.slack_used));
        let slack_used = node.slack_used + 2 * u8::from(square.inner);
        if let Some(color) =
            square.optional.filter(|_| self.mode != Mode::Repeat && node.state.code(square.step.slot) == 0)
            && node.omitted[color] < strip.wanted.omitted[color]
            && slack_used <= strip.slack
        {
            let mut without = StripState { slack_used, ..next };
            without.omitted[color] += 1;
            untried.insert(0, (without, 0));
        }
        if let (Mode::Refute, Some(back)) = (self.mode, (node.square as usize).checked_sub(strip.period()))
            && strip.cut_at(back).is_some()
        {
            untried.insert(0, (StripState { square: back as u32, ..node }, 0));
        }
        self.stack.push(Frame { moves, untried });
    }

    /// The moves of each square on the stack.
    fn moves(&self) -> Vec<u8> {
        self.stack.iter().skip(1).map(|frame| frame.moves).collect()
    }

    /// The path, once a `Find` has succeeded.
    pub fn tour(&self) -> Option<Tour> {
        Pattern::new(self.strip, self.moves(), &self.repeats).into_tour(&self.strip.wanted)
    }
}
