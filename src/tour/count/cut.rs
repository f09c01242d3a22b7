//! Sorting tours into classes, so that a count can be split.
//!
//! A *cut* is the frontier after a whole line of the board. A tour's *class* at a cut is a number in base 3, whose
//! digits are the degrees of a few frontier squares there. Every tour has exactly one class, so the classes can be
//! counted separately. The squares chosen are those whose degrees stay the same (are *settled*) for many steps before
//! and after the cut, so that keeping to some classes shrinks many layers.

use std::cmp::Reverse;
use std::ops::Range;

use super::pattern::Pattern;
use super::plan::Plan;

/// The most squares that tell classes apart.
const MOST_DIGITS: usize = 8;
/// How many times more states a square of degree 1 brings than one of degree 0 or 2. It only balances the shares.
const TIP_WEIGHT: f64 = 2.2;

/// A frontier square whose degree is a digit of the class, in base 3.
struct Digit {
    slot: u8,
    /// The steps before the cut whose squares can move to it.
    arrivals: Vec<usize>,
    /// The steps after which its degree is that at the cut.
    settled: Range<usize>,
}

pub struct Cut {
    /// The step that it comes after.
    pub step: usize,
    /// The most significant first.
    digits: Vec<Digit>,
    /// The first step whose layer a share can filter: no mirror lies between that and the cut.
    first_filtered: usize,
    /// For each class, an estimate of the part of the states that the classes before it have; and then 1.
    weights_before: Vec<f64>,
}

/// The patterns of one layer that can lead to some classes.
pub struct Filter {
    /// The slot of each digit, once a move can have reached its square.
    slots: Vec<Option<u8>>,
    allowed: Vec<bool>,
}

impl Filter {
    #[inline(always)]
    pub fn allows(&self, pattern: Pattern) -> bool {
        let degrees = self.slots.iter().map(|slot| slot.map_or(0, |slot| pattern.degree(slot)));
        self.allowed[degrees.fold(0, |class, degree| 3 * class + usize::from(degree))]
    }
}

impl Cut {
    pub fn after(plan: &Plan, step: usize) -> Self {
        let mut digits: Vec<_> = (0..plan.slots).filter_map(|slot| Digit::of(plan, step, slot)).collect();
        // A share's states grow again after the cut, so a digit that stays settled then is worth the most.
        digits.sort_by_key(|digit| {
            let before = step - digit.settled.start;
            let after = digit.settled.end - step;
            Reverse((before.min(after) + before + 4 * after, before))
        });
        digits.truncate(MOST_DIGITS);

        let mut weights = vec![1.0];
        for digit in &digits {
            let moves = digit.arrivals.len() as f64;
            let by_degree = [1.0, TIP_WEIGHT * moves.sqrt(), ((moves - 1.0) / 2.0).sqrt()];
            let sum: f64 = by_degree.iter().sum();
            weights = weights.iter().flat_map(|weight| by_degree.map(|part| weight * part / sum)).collect();
        }
        let mut weights_before = Vec::with_capacity(weights.len() + 1);
        weights_before.push(0.0);
        for weight in weights {
            weights_before.push(weights_before[weights_before.len() - 1] + weight);
        }
        let first_filtered =
            plan.squares[..step].iter().rposition(|square| square.mirror.is_some()).map_or(0, |at| at + 1);
        Self { step, digits, first_filtered, weights_before }
    }

    pub fn bytes(&self) -> usize {
        // A digit has its list of arrivals, and each share that waits has a range of classes.
        size_of_val(&self.weights_before[..]) + 1024
    }

    pub fn classes(&self) -> Range<usize> {
        0..self.weights_before.len() - 1
    }

    /// The estimated part of the states that `classes` have.
    pub fn weight(&self, classes: &Range<usize>) -> f64 {
        self.weights_before[classes.end] - self.weights_before[classes.start]
    }

    /// The first class with at least `weight` before it.
    pub fn class_at(&self, weight: f64) -> usize {
        self.weights_before.partition_point(|&before| before < weight).min(self.classes().end)
    }

    /// The class that splits `classes` into two of about equal weight, unless one of them would have next to none.
    pub fn middle(&self, classes: &Range<usize>) -> Option<usize> {
        let weight = self.weight(classes);
        let imbalance = |class: usize| (self.weight(&(classes.start..class)) / weight - 0.5).abs();
        let cost = |&class: &usize| imbalance(class) - 0.04 * self.trailing_zeros(class) as f64;
        (classes.start + 1..classes.end)
            .filter(|&class| imbalance(class) < 0.499)
            .min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// The zeros that end `class` in base 3. A split at a round number depends on the leading digits alone, and those
    /// stay settled over more layers.
    fn trailing_zeros(&self, class: usize) -> usize {
        (1..self.digits.len() as u32).filter(|&zeros| class.is_multiple_of(3_usize.pow(zeros))).count()
    }

    /// How many of the digits are settled in the layer after `step`.
    pub fn digits_settled(&self, step: usize) -> usize {
        self.digits.iter().filter(|digit| digit.settled.contains(&step)).count()
    }

    /// The filter for the layer after `step`, if keeping to `classes` can remove any of its states.
    pub fn filter(&self, classes: &Range<usize>, step: usize) -> Option<Filter> {
        if *classes == self.classes() || !(self.first_filtered..=self.step).contains(&step) {
            return None;
        }
        let mut allowed: Vec<_> = self.classes().map(|class| classes.contains(&class)).collect();
        let mut unit = allowed.len();
        for digit in &self.digits {
            unit /= 3;
            // Each move that is still to come may raise the degree by one.
            for _ in digit.arrivals.iter().filter(|&&arrival| arrival > step) {
                for class in self.classes().filter(|class| class / unit % 3 < 2) {
                    allowed[class] |= allowed[class + unit];
                }
            }
        }
        let slot = |digit: &Digit| digit.arrivals.iter().any(|&arrival| arrival <= step).then_some(digit.slot);
        Some(Filter { slots: self.digits.iter().map(slot).collect(), allowed })
    }
}

impl Digit {
    /// The square that has `slot` after `cut`, if one does.
    fn of(plan: &Plan, cut: usize, slot: u8) -> Option<Self> {
        let mut arrivals = Vec::new();
        for (index, square) in plan.squares[..=cut].iter().enumerate().rev() {
            if square.step.ahead.contains(&slot) {
                arrivals.push(index);
            }
            if square.step.slot == slot {
                break;
            }
        }
        let changes = |index: &usize| {
            let step = &plan.squares[*index].step;
            step.slot == slot || step.ahead.contains(&slot)
        };
        let settled = *arrivals.first()?..(cut + 1..plan.squares.len()).find(changes)?;
        Some(Self { slot, arrivals, settled })
    }
}
