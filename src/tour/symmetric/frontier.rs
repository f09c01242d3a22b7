//! A dynamic programme over the edges of a quotient, as in Knuth's SIMPATH.
//!
//! A vertex has a slot from its first edge to its last. A state holds, for each slot, whether its vertex has no edge,
//! two, or one and then which slot has the other end of its piece. It also holds the parity of the voltage so far.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::quotient::Quotient;
use crate::budget::{Allowance, Reservation};
use crate::tour::TourError;
use crate::tour::model::map_size::{doubling_map_bytes, map_bytes};

/// The most vertices that can be open at a time.
pub const SLOTS: u8 = 25;
const SLOT_BITS: u8 = 5;
/// A slot whose vertex has no edge. Free slots have this value too.
const BARE: u8 = 0;
/// A slot whose vertex has both its edges.
const FULL: u8 = 1;
/// Added to the slot of the other end, where a vertex has one edge.
const MATE: u8 = 2;
const ODD: u128 = 1 << 126;
const CLOSED: u128 = 1 << 127;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct State(u128);

/// The states after some edges, each with what is known of the ways to reach it.
pub type Layer<T> = HashMap<State, T, BuildHasherDefault<StateHasher>>;

impl State {
    fn get(self, slot: u8) -> u8 {
        (self.0 >> (SLOT_BITS * slot)) as u8 & 31
    }

    fn with(self, slot: u8, value: u8) -> Self {
        Self(self.0 & !(31 << (SLOT_BITS * slot)) | u128::from(value) << (SLOT_BITS * slot))
    }

    /// A well-mixed number that is the same on every machine.
    pub fn digest(self) -> u64 {
        let mix = |word: u64| {
            let product = u128::from(word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        };
        mix(mix(self.0 as u64) ^ (self.0 >> 64) as u64)
    }
}

/// Much cheaper than the standard hasher.
#[derive(Default)]
pub struct StateHasher(u64);

impl Hasher for StateHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u128(byte.into()));
    }

    fn write_u128(&mut self, state: u128) {
        self.0 = State(state ^ u128::from(self.0)).digest();
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The decision on one edge.
pub struct EdgeStep {
    pub edge: usize,
    slots: [u8; 2],
    /// How many edges each end has after this one.
    later: [u8; 2],
    is_odd: bool,
    is_forced: bool,
    /// The slots in use, as bits, once no vertex is still to come. Only then can the cycle close.
    last_slots: Option<u32>,
    /// Whether the whole cycle's voltage must be odd.
    shifts: bool,
}

/// The steps that decide `edges` in this order, unless over [`SLOTS`] vertices would be open. The graph has no loop.
pub fn plan(graph: &Quotient, edges: &[usize]) -> Option<Vec<EdgeStep>> {
    let mut later: Vec<_> = graph.incident.iter().map(|edges| edges.len() as u8).collect();
    let mut slot_of = vec![None; graph.size()];
    let mut is_forced = vec![false; edges.len()];
    graph.forced.iter().for_each(|&edge| is_forced[edge] = true);
    let mut unseen = graph.size();
    let mut used = 0_u32;
    let mut steps = Vec::new();
    for &edge in edges {
        let ends = graph.edges[edge].ends;
        for end in ends {
            if slot_of[end].is_none() {
                let slot = Some(used.trailing_ones() as u8).filter(|&slot| slot < SLOTS)?;
                slot_of[end] = Some(slot);
                used |= 1 << slot;
                unseen -= 1;
            }
            later[end] -= 1;
        }
        let step = EdgeStep {
            edge,
            slots: [slot_of[ends[0]]?, slot_of[ends[1]]?],
            later: ends.map(|end| later[end]),
            is_odd: graph.edges[edge].is_odd,
            is_forced: is_forced[edge],
            last_slots: (unseen == 0).then_some(used),
            shifts: graph.shifts,
        };
        (0..2).filter(|&side| step.later[side] == 0).for_each(|side| used &= !(1 << step.slots[side]));
        steps.push(step);
    }
    Some(steps)
}

impl EdgeStep {
    /// The next layer. `extend` gives the value of a state that takes the edge, and `merge` joins two ways to one state.
    /// After the last step, the only state left is that of the whole cycles. `reserved` grows to hold both layers.
    pub fn advance<T>(
        &self,
        layer: Layer<T>,
        mut extend: impl FnMut(&T) -> T,
        merge: impl Fn(&mut T, T),
        reserved: &mut Reservation,
        allowance: &mut Allowance,
    ) -> Result<Layer<T>, TourError> {
        let old_bytes = map_bytes::<(State, T)>(layer.capacity());
        reserved.grow_to(old_bytes + map_bytes::<(State, T)>(layer.len()))?;
        let mut next = Layer::with_capacity_and_hasher(layer.len(), BuildHasherDefault::default());
        for (state, value) in layer {
            allowance.tick()?;
            let taken = self.take(state).and_then(|state| self.leave(state)).map(|state| (state, extend(&value)));
            let dropped = self.leave(state).filter(|_| !self.is_forced).map(|state| (state, value));
            let mut add = |(state, value)| -> Result<(), TourError> {
                if let Some(old) = next.get_mut(&state) {
                    merge(old, value);
                    return Ok(());
                }
                if next.len() == next.capacity() {
                    reserved.grow_to(old_bytes + doubling_map_bytes::<(State, T)>(next.len()))?;
                }
                next.insert(state, value);
                Ok(())
            };
            taken.map_or(Ok(()), &mut add)?;
            dropped.map_or(Ok(()), add)?;
        }
        Ok(next)
    }

    fn take(&self, state: State) -> Option<State> {
        let [first, second] = self.slots;
        if state.0 == CLOSED || state.get(first) == FULL || state.get(second) == FULL {
            return None;
        }
        let mates = self.slots.map(|slot| if state.get(slot) == BARE { slot } else { state.get(slot) - MATE });
        let state = State(state.0 ^ if self.is_odd { ODD } else { 0 }).with(first, FULL).with(second, FULL);
        if mates[0] != second {
            return Some(state.with(mates[0], mates[1] + MATE).with(mates[1], mates[0] + MATE));
        }
        let used = self.last_slots?;
        let is_whole = (0..SLOTS).all(|slot| used >> slot & 1 == 0 || state.get(slot) == FULL);
        (is_whole && (state.0 & ODD != 0) == self.shifts).then_some(State(CLOSED))
    }

    /// Frees the slots of ends that have no more edges, unless an end can no longer get its two.
    fn leave(&self, mut state: State) -> Option<State> {
        if state.0 == CLOSED {
            return Some(state);
        }
        for (slot, later) in self.slots.into_iter().zip(self.later) {
            match (state.get(slot), later) {
                (FULL, 0) => state = state.with(slot, BARE),
                (_, 0) | (BARE, 1) => return None,
                _ => {}
            }
        }
        Some(state)
    }
}
