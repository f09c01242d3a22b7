//! A count in shares that run one after another, so that less memory only costs time.
//!
//! A share is a range of classes at each cut. The shares of a plan part the ways through its layers, so their counts add
//! up to the whole. A share that outgrows the memory is halved at the cut that bears most on the layer at fault.

use std::ops::Range;

use super::cut::{Cut, Filter};
use super::links::Endings;
use super::number::Count;
use super::part::Part;
use super::pass::Pass;
use super::plan::Plan;
use super::room::{Halt, Room};
use crate::budget::{Budget, Stage};
use crate::logging::debug;

/// A count that needs more shares than about this many would take days.
pub const MOST_SHARES: f64 = 1e4;
/// Each cut beyond a layer that is too large is likely to double the shares at least. So many are hopeless.
const MOST_CUTS_AHEAD: usize = 10;

/// The middle cut has no mirror and the largest layers, so it is preferred to one that is this many steps nearer.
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
        let bound = |parts: u32| {
            if parts == part.of { cut.classes().end } else { cut.class_at(f64::from(parts) / f64::from(part.of)) }
        };
        whole[self.middle] = bound(part.number - 1)..bound(part.number);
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
        let endings = Endings::new(self.plan, self.room, budget)?;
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
                endings: &endings,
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

    /// Notes that `share` has outgrown the memory at `step`, so that it and its like are halved, unless that is hopeless.
    fn learn(&mut self, share: &Share, step: usize, whole_weight: f64) -> Result<(), Halt> {
        let cuts_ahead = self.cuts.iter().filter(|cut| cut.step > step).count();
        if cuts_ahead > MOST_CUTS_AHEAD || self.weight(share) * MOST_SHARES < whole_weight {
            return Err(Halt::Full);
        }
        // A cut helps if it is near, has digits settled in this layer, and has not used them up.
        let promise = |&index: &usize| {
            let cut = &self.cuts[index];
            let bonus = if index == self.middle { MIDDLE_BONUS } else { 0.0 };
            let distance = (cut.step.abs_diff(step)) as f64;
            (cut.digits_settled(step) as f64 + cut.weight(&share[index]).log2()) / 2.0 - distance + bonus
        };
        let near = |&index: &usize| self.cuts[index].step.abs_diff(step) <= usize::from(self.plan.slots);
        let divisible =
            (0..self.cuts.len()).filter(near).filter(|&index| self.cuts[index].middle(&share[index]).is_some());
        let index = divisible.max_by(|a, b| promise(a).total_cmp(&promise(b))).ok_or(Halt::Full)?;
        self.too_heavy[index] = self.too_heavy[index].min(self.cuts[index].weight(&share[index]));
        Ok(())
    }
}
