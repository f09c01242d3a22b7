//! What a line pays for each step. No answer depends on it.
//!
//! Only the cost of an [`edge`] adds up along a line. The others are paid once, at its end, for the next piece of work.
//! The weights were fitted together with the factors in `dfpn/guide.rs`.

use super::frontier::Cost;
use super::lessons::{KINDS, Lessons, Likeness};
use super::store::{Node, UNPROVED};
use crate::board::{Move, Position, Role};
use crate::checkmate::forced::estimate::{exp2, log2};
use crate::checkmate::forced::ordering::material_gain;
use crate::checkmate::forced::table::Probe;

/// The root's cost, which leaves room for edges that cost less than nothing.
pub const ROOT: Cost = 600;
/// What an edge's other replies cost on top of the hardest.
pub const OTHER_REPLY: Cost = 41;
/// How long the other replies then wait to be listed. The constant terms below are measured against it.
pub const BRANCHING: Cost = 645;
/// A move waits again if its lessons have made it dearer by more than this since it was listed.
pub const TOLERANCE: Cost = 8;

/// The weights of one kind of lesson.
struct LessonWeights {
    tries: f32,
    won: f32,
    /// For a move that left at most one reply unproved.
    forcing: f32,
    /// For a move that left more.
    loose: f32,
    /// For each doubling of those.
    open: f32,
}

const LESSONS: [LessonWeights; KINDS] = [
    LessonWeights { tries: -2.0, won: -39.0, forcing: -12.0, loose: -1.0, open: 14.0 },
    LessonWeights { tries: 15.0, won: -67.0, forcing: -30.0, loose: -19.0, open: 12.0 },
    LessonWeights { tries: -3.0, won: -98.0, forcing: 17.0, loose: 6.0, open: 2.0 },
    LessonWeights { tries: -8.0, won: -48.0, forcing: -49.0, loose: -9.0, open: 13.0 },
];

#[inline(always)]
fn term(holds: bool, weight: f32) -> f32 {
    if holds { weight } else { 0.0 }
}

/// What an attack does at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Force {
    Check,
    ThreatOfMate,
    Quiet,
}

/// For trying an attack that has this first proof number.
#[inline(always)]
pub fn attack(proof: f32, force: Force) -> Cost {
    let cost = match force {
        Force::Check => 103.0 + 49.0 * log2(proof),
        Force::ThreatOfMate => 108.0 + 55.0 * log2(proof),
        Force::Quiet => 170.0 + 48.0 * log2(proof),
    };
    cost as Cost
}

/// For trying `mv`, on top of [`attack`], given what became of it in similar positions.
#[inline(always)]
pub fn experience(lessons: &Lessons, likeness: &Likeness, mv: Move) -> Cost {
    let mut cost = 200.0;
    for (kind, weights) in LESSONS.iter().enumerate() {
        if let Some(lesson) = lessons.recall(likeness, kind, mv) {
            cost += weights.tries * log2(1.0 + f32::from(lesson.tries)) + term(lesson.won, weights.won);
            cost += if lesson.open <= 1 {
                weights.forcing
            } else {
                weights.loose + weights.open * log2(0.5 + 0.5 * f32::from(lesson.open))
            };
        }
    }
    cost as Cost
}

/// What comes off for an attack that df-pn has proved, or has at least thought worth a visit.
#[inline(always)]
pub fn discount(known: &Probe) -> Cost {
    if known.proved_in.is_some() { 120 } else { 70 * Cost::from(known.proof_with_more > 0.0) }
}

/// A reply's first proof number, moved toward df-pn's if that has visited it.
#[inline(always)]
pub fn reply_proof(first: f32, known: &Probe) -> f32 {
    let found = known.proof_with_more.min(1e4);
    if found > 0.0 { first * exp2(0.23 * log2(found / 10.0)) } else { first }
}

/// For listing the moves of a new node that has this first proof number.
pub fn listing(proof: f32) -> Cost {
    (335.0 + 4.0 * log2(proof)) as Cost
}

/// For any work at `node` in this round. It is less far down a line, and more where a known mate is much too long.
#[inline(always)]
pub fn work_at(node: &Node) -> Cost {
    let excess = f32::from(node.distance.saturating_sub(node.left).max(1));
    let cost = 60.0 + 14.0 * log2(f32::from(node.left)) + term(node.distance != UNPROVED, 54.0 * log2(excess) - 89.0);
    cost as Cost
}

/// How hard a reply looks that wins `gain` in material. One that the graph has met is likely to hold, and costs little to wait for.
#[inline(always)]
pub fn hardness(proof: f32, gain: i32, known: bool) -> f32 {
    log2(proof) + 0.7 * gain as f32 + term(known, 0.65)
}

/// For going on by `reply` from `after`, the position after an attack, while `open` replies are unproved.
/// It can be negative only by moves that cannot be taken back, so no cycle makes a line cheaper.
pub fn edge(after: &Position, reply: Move, open: u8) -> i16 {
    let material = 6.0 * material_gain(after, reply) as f32;
    (60.0 * log2(f32::from(open.max(1))) + material - term(reply.role() == Role::Pawn, 3.0)) as i16
}
