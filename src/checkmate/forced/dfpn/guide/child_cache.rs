//! A cache of the numbers that a node's children had at its last visit, so that the next need not evaluate them all.
//!
//! Df-pn often returns to a position, with the same number of moves left or another. A child that was far from the best
//! then is seldom the best now, so it keeps its old numbers. This is safe: the numbers only order the search, and a
//! cached proof is used only if enough moves are left for it.

use crate::checkmate::forced::fast_log::{exp2, log2};
use crate::checkmate::forced::node::{Child, oriented};
use crate::checkmate::forced::table::Key;
use crate::memory::prefetch;

const SLOT_BITS: u32 = 13;
/// Any later children are always valued again.
const CHILDREN: usize = 60;

/// This many of the best attacks are valued again.
const BEST_ATTACKS: usize = 4;
/// So is an attack whose proof number is within this many doublings of the best.
const ATTACK_MARGIN: f32 = 1.0;

/// A number is kept as its logarithm, with this many steps to a doubling.
const STEPS: f32 = 6.0;
/// The step of the number 1.
const ONE: f32 = 110.0;

/// How one child stood: its proof number's step, and its disproof number's.
type Entry = [u8; 2];
/// In place of a proof number: the child is proved, and the other byte has the moves that it needs.
const PROVED: u8 = 0;
/// In place of a proof number: the child is disproved, on the path, or off the scale. It is valued again.
const UNKNOWN: u8 = u8::MAX;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Slot {
    check: u64,
    /// In the order of the move generator.
    entries: [Entry; CHILDREN],
}

/// A hash table of nodes with no probing: a new entry replaces the old.
pub struct ChildCache {
    slots: Box<[Slot]>,
}

#[inline(always)]
fn step(number: f32) -> u8 {
    (STEPS * log2(number) + ONE + 0.5).clamp(1.0, UNKNOWN.into()) as u8
}

#[inline(always)]
fn number(step: u8) -> f32 {
    exp2((f32::from(step) - ONE) / STEPS)
}

impl ChildCache {
    pub fn new() -> Self {
        Self { slots: vec![Slot { check: 0, entries: [[UNKNOWN; 2]; CHILDREN] }; 1 << SLOT_BITS].into() }
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(&self.slots[key.top_bits(SLOT_BITS)]);
    }

    /// Keeps `children`, which are all those of an undecided node.
    #[inline(always)]
    pub fn store(&mut self, key: Key, children: &[Child], attacking: bool) {
        let slot = &mut self.slots[key.top_bits(SLOT_BITS)];
        slot.check = key.check();
        for (entry, child) in slot.entries.iter_mut().zip(children) {
            let (proof, disproof) = oriented(child.phi, child.delta, attacking);
            *entry = if proof == 0.0 { [PROVED, child.needed] } else { [step(proof), step(disproof)] };
        }
    }

    /// Gives their old values to the children that need no new ones. The attacker has `left` moves after them.
    #[inline(always)]
    pub fn recall(&self, key: Key, children: &mut [Child], attacking: bool, left: u8) {
        let slot = &self.slots[key.top_bits(SLOT_BITS)];
        if slot.check != key.check() {
            return;
        }
        let entries = &slot.entries[..children.len().min(CHILDREN)];
        let kept = if attacking { poor_attacks(entries) } else { easy_defences(entries) };
        for (&[proof, other], child) in entries.iter().zip(children) {
            if proof == PROVED && other <= left && !attacking {
                *child = Child { phi: f32::INFINITY, delta: 0.0, needed: other, is_recalled: true, ..*child };
            } else if kept.contains(&proof) {
                let (phi, delta) = oriented(proof, other, attacking);
                *child = Child { phi: number(phi), delta: number(delta), is_recalled: true, ..*child };
            }
        }
    }
}

/// The steps of the proof numbers that are far from the best.
#[inline(always)]
fn poor_attacks(entries: &[Entry]) -> std::ops::Range<u8> {
    let mut best = [UNKNOWN; BEST_ATTACKS];
    for &[mut proof, _] in entries {
        for held in &mut best {
            (*held, proof) = (proof.min(*held), proof.max(*held));
        }
    }
    let last = best[0].saturating_add((STEPS * ATTACK_MARGIN) as u8).max(best[BEST_ATTACKS - 1]);
    last.saturating_add(1)..UNKNOWN
}

/// The steps of the proof numbers that are below the hardest.
#[inline(always)]
fn easy_defences(entries: &[Entry]) -> std::ops::Range<u8> {
    let hardest = entries.iter().map(|&[proof, _]| if proof == UNKNOWN { 0 } else { proof }).max().unwrap_or(0);
    PROVED + 1..hardest
}
