//! Splitting a count into *shares* that run one after another, so that less memory only costs time.
//!
//! A share counts the tours whose class at each [cut](super::cut) lies in a given range. Every tour belongs to exactly
//! one share, so their counts add up to the whole. A share's *weight* estimates its fraction of all the states. A share
//! that runs out of memory is halved, at the cut that best shrinks the layer that overflowed.

use std::ops::Range;

use super::cut::{Cut, Filter};
use super::links::LivePatterns;
use super::pass::Pass;
use super::plan::Plan;
use super::room::{Halt, Room};
use crate::budget::{Budget, Stage};
use crate::logging::debug;
use crate::tour::Count;
use crate::tour::Part;

/// A count that needs more shares than about this many would take days.
pub const MOST_SHARES: f64 = 1e4;
/// Each cut after the layer that overflowed is likely to double the shares at least, so with more the count is refused.
const MOST_CUTS_AHEAD: usize = 10;

/// The middle cut has no mirror and the largest layers, so it is preferred unless another is this many steps nearer.
const MIDDLE_BONUS: f64 = 12.0;
/// The weights are rough, so each share that fits lets the next be a little heavier.
const RECOVERY: f64 = 1.08;

/// The classes of a share, for each cut.
type Share = Vec<Range<usize>>;

pub struct Shares<'a> {
    plan: &'a Plan,
    room: &'a Room,
    cuts: Vec<Cut>,
    /// The cut in the middle of the board, which a [`Part`] is a range of.
    middle: usize,
    /// For each cut, the least weight that has been too much.
    too_heavy: Vec<f64>,
}

impl<'a> Shares<'a> {
    /// The whole count is known to take at least `overflow` times the memory.
    pub fn new(plan: &'a Plan, room: &'a Room, overflow: f64) -> Result<Self, Halt> {
        let mut cuts = Vec::new();
        for &step in &plan.cuts {
            let cut = Cut::after(plan, step);
            room.keep(cut.bytes())?;
            cuts.push(cut);
        }
        let middle = cuts.iter().position(|cut| Some(cut.step) == plan.middle_cut()).unwrap_or(0);
        let mut too_heavy = vec![f64::INFINITY; cuts.len()];
        too_heavy[middle] = 1.0 / overflow;
        Ok(Self { plan, room, cuts, middle, too_heavy })
    }

    /// The count of `part`. `full_at` is a step at which the whole is known not to fit.
    pub fn count(&mut self, part: Part, full_at: Option<usize>, budget: &Budget) -> Result<Count, Halt> {
        let mut whole: Share = self.cuts.iter().map(Cut::classes).collect();
        let cut = &self.cuts[self.middle];
        whole[self.middle] = end_of_part(cut, part.number - 1, part.of)..end_of_part(cut, part.number, part.of);
        let mut total = Count::from(0);
        if whole[self.middle].is_empty() {
            return Ok(total);
        }
        let whole_weight = self.weight(&whole);
        let mut done = 0.0;
        let mut waiting = vec![whole];
        if let Some(step) = full_at {
            self.learn(&waiting[0], step, whole_weight)?;
        }
        let live_patterns = LivePatterns::new(self.plan, self.room, budget)?;
        let start = budget.elapsed();
        while let Some(share) = waiting.pop() {
            if let Some(halves) = self.halves(&share) {
                waiting.extend(halves);
                continue;
            }
            let fraction = self.weight(&share) / whole_weight;
            let stage = |step: usize, states| {
                // Nearly all the work is in the middle half of the steps.
                let within = (2.0 * step as f64 / self.plan.squares.len() as f64 - 0.5).clamp(0.0, 1.0);
                let done = done + fraction * within;
                let seconds = (budget.elapsed() - start).as_secs_f64();
                let seconds_left = (done > 0.0).then(|| (seconds / done * (1.0 - done)) as u64);
                Stage::Shares { permille: (1000.0 * done) as u64, seconds_left, states }
            };
            let filters = |step| self.filters(&share, step);
            let pass = Pass {
                plan: self.plan,
                live_patterns: &live_patterns,
                filters: &filters,
                stage: &stage,
                any: false,
                room: self.room,
                budget,
            };
            match pass.run() {
                Ok(count) => {
                    total.0 += count.0;
                    self.too_heavy.iter_mut().for_each(|weight| *weight *= RECOVERY);
                    done += fraction;
                    debug!("share {share:?} is counted, which makes {:.1}%", 100.0 * done);
                }
                Err(Halt::FullAt(step)) => {
                    debug!("share {share:?} outgrows the memory at step {step}");
                    self.learn(&share, step, whole_weight)?;
                    waiting.push(share);
                }
                Err(halt) => return Err(halt),
            }
        }
        Ok(total)
    }

    fn weight(&self, share: &Share) -> f64 {
        self.cuts.iter().zip(share).map(|(cut, classes)| cut.weight(classes)).product()
    }

    fn filters(&self, share: &Share, step: usize) -> Vec<Filter> {
        self.cuts.iter().zip(share).filter_map(|(cut, classes)| cut.filter(classes, step)).collect()
    }

    /// The two halves of `share`, if it is as heavy at some cut as one that did not fit.
    fn halves(&self, share: &Share) -> Option<[Share; 2]> {
        self.cuts.iter().zip(share).enumerate().find_map(|(index, (cut, classes))| {
            let middle = (cut.weight(classes) >= self.too_heavy[index]).then(|| cut.middle(classes))??;
            Some([middle..classes.end, classes.start..middle].map(|half| {
                let mut share = share.clone();
                share[index] = half;
                share
            }))
        })
    }

    /// How much halving `share` at the cut `index` promises to shrink the layer at `step`. A cut is good if it is near,
    /// if many of its digits are settled in that layer, and if the share has not been narrowed there already.
    fn split_score(&self, share: &Share, index: usize, step: usize) -> f64 {
        let cut = &self.cuts[index];
        let bonus = if index == self.middle { MIDDLE_BONUS } else { 0.0 };
        let distance = cut.step.abs_diff(step) as f64;
        (cut.digits_settled(step) as f64 + cut.weight(&share[index]).log2()) / 2.0 - distance + bonus
    }

    /// Notes that `share` has outgrown the memory at `step`, so that every share as heavy is halved from now on. It fails
    /// if the count would need too many shares.
    fn learn(&mut self, share: &Share, step: usize, whole_weight: f64) -> Result<(), Halt> {
        let cuts_ahead = self.cuts.iter().filter(|cut| cut.step > step).count();
        if cuts_ahead > MOST_CUTS_AHEAD || self.weight(share) * MOST_SHARES < whole_weight {
            return Err(Halt::Full);
        }
        let index = (0..self.cuts.len())
            .filter(|&index| self.cuts[index].step.abs_diff(step) <= usize::from(self.plan.slots))
            .filter(|&index| self.cuts[index].middle(&share[index]).is_some())
            .max_by(|&a, &b| self.split_score(share, a, step).total_cmp(&self.split_score(share, b, step)))
            .ok_or(Halt::Full)?;
        self.too_heavy[index] = self.too_heavy[index].min(self.cuts[index].weight(&share[index]));
        Ok(())
    }
}

/// The first class at `cut` beyond part `number` of `of`.
fn end_of_part(cut: &Cut, number: u32, of: u32) -> usize {
    if number == of { cut.classes().end } else { cut.class_at(f64::from(number) / f64::from(of)) }
}
