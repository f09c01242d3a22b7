//! Patterns: the number of moves at each frontier square, without what joins them. They lead from layer to layer, and
//! show which states are dead.

use super::Halt;
use super::plan::{Plan, Square};
use super::sort::{BLOCK, sort_by_key};
use crate::budget::Budget;
use crate::tour::model::frontier::{Choice, Goal};

/// Two bits for each slot, and above them the free ends used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern(u64);

impl Pattern {
    /// The free ends are kept as if they were one more slot's degree.
    const ENDS: u8 = 31;

    #[inline(always)]
    pub fn degree(self, slot: u8) -> u8 {
        (self.0 >> (2 * slot)) as u8 & 3
    }

    #[inline(always)]
    pub fn plus(self, slot: u8, moves: u8) -> Self {
        Self(self.0 + (u64::from(moves) << (2 * slot)))
    }

    pub fn ends_only(self) -> Self {
        Self::default().plus(Self::ENDS, self.degree(Self::ENDS))
    }

    /// What `choice` adds to a pattern.
    fn added_by(choice: Choice) -> Self {
        choice.slots().fold(Self::default().plus(Self::ENDS, choice.free_end.into()), |sum, slot| sum.plus(slot, 1))
    }
}

/// Every move joins the two colours, so the squares that remain must want as many moves on one as on the other.
#[derive(Clone, Copy, Debug)]
pub struct Balance {
    /// How many more they would want on colour 0 if none had any yet.
    surplus: i32,
    /// The low bit of each slot of either colour.
    slots: [u64; 2],
}

impl Balance {
    pub fn new(surplus: i32, colours: impl Iterator<Item = (u8, usize)>) -> Self {
        let mut slots = [0; 2];
        colours.for_each(|(slot, colour)| slots[colour] |= 1 << (2 * slot));
        Self { surplus, slots }
    }

    /// Whether the free ends that are left can make up the difference.
    fn allows(self, pattern: Pattern, goal: Goal) -> bool {
        // A degree of 2 is moved down onto the low bit, and so sets both.
        let [first, second] =
            self.slots.map(|low| ((pattern.0 | pattern.0 >> 1 & low) & (3 * low)).count_ones() as i32);
        (self.surplus - first + second).abs() <= i32::from(goal.free_ends() - pattern.degree(Pattern::ENDS))
    }
}

/// A group of one layer, and a choice that takes its states into a group of the next.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub target: Pattern,
    pub source: u32,
    /// An index into [`Links::choices`].
    pub choice: u8,
    /// Whether the states are then reflected.
    pub mirrored: bool,
}

pub struct Links {
    /// Each with the degree that it is for.
    pub choices: Vec<(u8, Choice)>,
    /// In the order of their targets.
    pub list: Vec<Link>,
}

fn all_choices(square: &Square) -> Vec<(u8, Choice)> {
    let mut choices = Vec::new();
    (0..=square.reached.min(2)).for_each(|degree| square.step.choices(degree, |choice| choices.push((degree, choice))));
    choices.retain(|(_, choice)| choice.moves & square.forced == square.forced);
    choices
}

/// The links from `patterns` to those that may be alive after `square`, made in at most `room` bytes.
pub fn links(
    patterns: &[Pattern],
    square: &Square,
    goal: Goal,
    alive: Option<&[Pattern]>,
    room: usize,
    budget: &Budget,
) -> Result<Links, Halt> {
    let (choices, slot, mut list) = (all_choices(square), square.step.slot, Vec::new());
    let balance = square.balance.filter(|_| goal.free_ends() > 0);
    u32::try_from(patterns.len()).map_err(|_| Halt::Full)?;
    // A choice adds the same to each pattern that it fits, so it yields a sorted run, and sorting only merges those.
    for (index, &(degree, choice)) in (0..).zip(&choices) {
        let (taken, added) = (Pattern::default().plus(slot, degree), Pattern::added_by(choice));
        let mut alive = alive;
        for (first, block) in (0..).step_by(BLOCK).zip(patterns.chunks(BLOCK)) {
            budget.check()?;
            // Room is left for sorting.
            if 2 * (list.len() + block.len()) * size_of::<Link>() > room {
                return Err(Halt::Full);
            }
            list.try_reserve_exact(block.len()).map_err(|_| Halt::Full)?;
            for (source, pattern) in (first..).zip(block) {
                let target = Pattern(pattern.0.wrapping_sub(taken.0).wrapping_add(added.0));
                let overfull = target.0 & target.0 >> 1 & 0x5555_5555_5555_5555 != 0;
                if (pattern.degree(slot) == degree) & !overfull & (target.degree(Pattern::ENDS) <= goal.free_ends())
                    && match &mut alive {
                        Some(alive) => seek(alive, target),
                        None => balance.is_none_or(|balance| balance.allows(target, goal)),
                    }
                {
                    list.push(Link { target, source, choice: index, mirrored: false });
                }
            }
        }
    }
    sort_by_key(&mut list, |link| link.target, budget)?;
    if let Some(mirror) = &square.mirror {
        for block in list.chunks_mut(BLOCK) {
            budget.check()?;
            for group in block.chunk_by_mut(|a, b| a.target == b.target) {
                let (target, image) = (group[0].target, mirror.pattern(group[0].target));
                group.iter_mut().for_each(|link| (link.target, link.mirrored) = (image.min(target), image < target));
            }
        }
        sort_by_key(&mut list, |link| link.target, budget)?;
    }
    list.shrink_to_fit();
    Ok(Links { choices, list })
}

/// Whether a sorted list has `pattern`. It cuts off what comes before, in strides that double.
#[inline(always)]
fn seek(sorted: &mut &[Pattern], pattern: Pattern) -> bool {
    let mut reach = 1;
    while sorted.get(reach).is_some_and(|&other| other < pattern) {
        (*sorted, reach) = (&sorted[reach..], 2 * reach);
    }
    *sorted = &sorted[sorted[..reach.min(sorted.len())].partition_point(|&other| other < pattern)..];
    sorted.first() == Some(&pattern)
}

/// For the last layers, every pattern from which the remaining squares can all get their moves. They are found
/// backwards from the end, and so meet the count on its way. Near the end of a board nearly every other state is dead.
pub struct Endings {
    /// Sorted, from the last layer back.
    layers: Vec<Vec<Pattern>>,
    squares: usize,
}

impl Endings {
    pub fn new(plan: &Plan, room: usize, budget: &Budget) -> Result<Self, Halt> {
        let last = Pattern::default().plus(Pattern::ENDS, plan.goal.free_ends());
        let mut endings = Self { layers: vec![vec![last]], squares: plan.squares.len() };
        // Further from the end, too few patterns are dead to repay the search for them.
        for square in plan.squares.iter().rev().take((usize::from(plan.slots) * 5 / 2).min(plan.squares.len() * 2 / 3))
        {
            budget.check()?;
            let (after, choices) = (endings.layers.last().map_or(&[][..], Vec::as_slice), all_choices(square));
            if endings.bytes() + size_of_val(after) * choices.len() > room {
                break;
            }
            let mut before = Vec::new();
            for (degree, choice) in choices {
                for block in after.chunks(BLOCK) {
                    budget.check()?;
                    before.extend(block.iter().filter_map(|&pattern| undo(pattern, square, degree, choice)));
                }
            }
            sort_by_key(&mut before, |&pattern| pattern, budget)?;
            before.dedup();
            before.shrink_to_fit();
            endings.layers.push(before);
        }
        Ok(endings)
    }

    pub fn bytes(&self) -> usize {
        self.layers.iter().map(|layer| size_of_val(&layer[..])).sum()
    }

    /// The living patterns after `settled` squares, if they are known. Each layer is asked for once, in order.
    pub fn take(&mut self, settled: usize) -> Option<Vec<Pattern>> {
        let known = self.squares - settled < self.layers.len();
        self.layers.pop_if(|_| known)
    }
}

/// The pattern that `choice` makes into `pattern`, if the squares before could have left it.
#[inline(always)]
fn undo(pattern: Pattern, square: &Square, degree: u8, choice: Choice) -> Option<Pattern> {
    let made = |index: usize| choice.moves >> index & 1;
    let mut ahead = square.step.ahead.iter().zip(&square.reached_ahead).enumerate();
    let fits = ahead.all(|(index, (&slot, &reached))| pattern.degree(slot).wrapping_sub(made(index)) <= reached);
    let has_end = pattern.degree(Pattern::ENDS) >= choice.free_end.into();
    (fits && has_end).then(|| Pattern(pattern.0 - Pattern::added_by(choice).0).plus(square.step.slot, degree))
}
