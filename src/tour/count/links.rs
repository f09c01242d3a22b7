//! The transitions between the patterns of one layer and the next, and pruning those that cannot end in a tour.

use super::cut::Filter;
use super::pattern::Pattern;
use super::plan::{Plan, Square};
use super::room::{Halt, Room};
use super::sort::{BLOCK, sort_by_key};
use crate::budget::Budget;
use crate::tour::model::frontier::{Choice, Goal};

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

/// The links from `patterns` to those that may be alive after `square` and pass `filters`. `hold` makes room for so
/// many bytes of them.
pub fn build(
    patterns: &[Pattern],
    square: &Square,
    goal: Goal,
    alive: Option<&[Pattern]>,
    filters: &[Filter],
    hold: impl Fn(usize) -> Result<(), Halt>,
    budget: &Budget,
) -> Result<Links, Halt> {
    let choices = all_choices(square);
    let slot = square.step.slot;
    let mut list = Vec::new();
    let balance = square.balance.filter(|_| goal.free_ends() > 0);
    u32::try_from(patterns.len()).map_err(|_| Halt::Full)?;
    // A choice adds the same to each pattern that it fits, so it yields a sorted run, and sorting only merges those.
    for (index, &(degree, choice)) in (0..).zip(&choices) {
        let taken = Pattern::default().plus(slot, degree);
        let added = Pattern::added_by(choice);
        let mut alive = alive;
        for (first, block) in (0..).step_by(BLOCK).zip(patterns.chunks(BLOCK)) {
            budget.check()?;
            hold((list.len() + block.len()) * size_of::<Link>())?;
            list.try_reserve_exact(block.len()).map_err(|_| Halt::Full)?;
            for (source, pattern) in (first..).zip(block) {
                let target = Pattern(pattern.0.wrapping_sub(taken.0).wrapping_add(added.0));
                let overfull = target.0 & target.0 >> 1 & 0x5555_5555_5555_5555 != 0;
                if (pattern.degree(slot) == degree) & !overfull & (target.degree(Pattern::ENDS) <= goal.free_ends())
                    && filters.iter().all(|filter| filter.allows(target))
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
    // Sorting takes a copy.
    hold(2 * size_of_val(&list[..]))?;
    sort_by_key(&mut list, |link| link.target, budget)?;
    if let Some(mirror) = &square.mirror {
        for block in list.chunks_mut(BLOCK) {
            budget.check()?;
            for group in block.chunk_by_mut(|a, b| a.target == b.target) {
                let target = group[0].target;
                let image = mirror.pattern(group[0].target);
                for link in group {
                    link.target = image.min(target);
                    link.mirrored = image < target;
                }
            }
        }
        sort_by_key(&mut list, |link| link.target, budget)?;
    }
    list.shrink_to_fit();
    Ok(Links { choices, list })
}

/// Whether a sorted list has `pattern`, by galloping search. The smaller patterns are dropped from the list.
#[inline(always)]
fn seek(sorted: &mut &[Pattern], pattern: Pattern) -> bool {
    let mut stride = 1;
    while sorted.get(stride).is_some_and(|&other| other < pattern) {
        *sorted = &sorted[stride..];
        stride *= 2;
    }
    *sorted = &sorted[sorted[..stride.min(sorted.len())].partition_point(|&other| other < pattern)..];
    sorted.first() == Some(&pattern)
}

/// For the last layers, every pattern from which the remaining squares can all get their moves. They are found
/// by a backward pass from the last square. Near the end of a board nearly every other state is dead.
pub struct LivePatterns {
    /// Sorted, from the last layer back.
    layers: Vec<Vec<Pattern>>,
    squares: usize,
}

impl LivePatterns {
    /// Works backward for as many layers as fit in an eighth of the memory.
    pub fn new(plan: &Plan, room: &Room, budget: &Budget) -> Result<Self, Halt> {
        let last = Pattern::default().plus(Pattern::ENDS, plan.goal.free_ends());
        let mut live_patterns = Self { layers: vec![vec![last]], squares: plan.squares.len() };
        // Further from the end, too few patterns are dead to repay the search for them.
        for square in plan.squares.iter().rev().take((usize::from(plan.slots) * 5 / 2).min(plan.squares.len() * 2 / 3))
        {
            budget.check()?;
            let after = live_patterns.layers.last().map_or(&[][..], Vec::as_slice);
            let choices = all_choices(square);
            let most = live_patterns.bytes() + size_of_val(after) * choices.len();
            if most > room.bytes() / 8 || room.hold(2 * most).is_err() {
                break;
            }
            let mut before = Vec::new();
            for (degree, choice) in choices {
                for block in after.chunks(BLOCK) {
                    budget.check()?;
                    // As `extend` with `filter_map`, this is not always inlined, and a count then takes a tenth longer.
                    for &pattern in block {
                        if let Some(earlier) = undo(pattern, square, degree, choice) {
                            before.push(earlier);
                        }
                    }
                }
            }
            sort_by_key(&mut before, |&pattern| pattern, budget)?;
            before.dedup();
            before.shrink_to_fit();
            live_patterns.layers.push(before);
        }
        Ok(live_patterns)
    }

    pub fn bytes(&self) -> usize {
        self.layers.iter().map(|layer| size_of_val(&layer[..])).sum()
    }

    /// The living patterns after `processed` squares, if they are known.
    pub fn after(&self, processed: usize) -> Option<&[Pattern]> {
        self.layers.get(self.squares - processed).map(Vec::as_slice)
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
