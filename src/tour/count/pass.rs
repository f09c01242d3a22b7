//! One pass over the board, from the first layer to the last.

use super::cut::Filter;
use super::layer::Layer;
use super::links::{self, LivePatterns};
use super::plan::Plan;
use super::room::{Halt, Room};
use crate::budget::{Budget, Stage};
use crate::logging::debug;
use crate::memory::MIB;
use crate::tour::Count;
use crate::tour::model::frontier::{Goal, Word};

pub struct Pass<'a> {
    pub plan: &'a Plan,
    pub live_patterns: &'a LivePatterns,
    /// What the patterns after a step must pass.
    pub filters: &'a dyn Fn(usize) -> Vec<Filter>,
    /// The progress at a step with so many states.
    pub stage: &'a dyn Fn(usize, u64) -> Stage,
    /// Whether it only matters if there is a tour. That spares the big integers of a long board.
    pub any: bool,
    pub room: &'a Room,
    pub budget: &'a Budget<'a>,
}

impl Pass<'_> {
    /// Counts the ways through the layers.
    pub fn run(&self) -> Result<Count, Halt> {
        let is_narrow = self.plan.slots + u8::from(self.plan.goal != Goal::Cycle) <= u64::SLOTS;
        if is_narrow { self.run_in::<u64>() } else { self.run_in::<u128>() }
    }

    pub fn run_in<W: Word>(&self) -> Result<Count, Halt> {
        let Self { plan, live_patterns, filters, stage, any, room, budget } = *self;
        let mut layer = Layer::<W>::first();
        for (index, square) in plan.squares.iter().enumerate() {
            budget.reach(stage(index, layer.states()));
            budget.check()?;
            if any {
                layer.keep_limbs();
            }
            let here = |halt| if matches!(halt, Halt::Full) { Halt::FullAt(index) } else { halt };
            let old_bytes = layer.bytes() + live_patterns.bytes();
            let alive = live_patterns.after(index + 1);
            let hold = |bytes| room.hold(old_bytes + bytes);
            let links = links::build(layer.patterns(), square, plan.goal, alive, &filters(index), hold, budget)
                .map_err(here)?;
            let held = old_bytes + size_of_val(&links.list[..]);
            layer = layer.next(&links, square, plan.goal, room, held, budget).map_err(here)?;
            debug!("step {index}: {} states, {} MiB at the peak", layer.states(), (held + layer.bytes()) / MIB);
        }
        Ok(if any { Count::from(u64::from(layer.has_tour())) } else { layer.total() })
    }
}
