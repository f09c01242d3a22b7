//! The costs that order the graph search: the cheapest line is extended first. No answer depends on them.
//!
//! The cost of a line is the sum of its [`edge`] costs, plus one cost for the work to be done at its end, such as
//! listing moves or trying an attack. The weights were fitted together with the factors in `dfpn/guide/mod.rs`.

use super::frontier::Cost;
use super::history::{AttackHistory, KINDS, SimilarityKeys};
use super::store::{OrNode, UNPROVED};
use crate::board::{Move, Position, Role};
use crate::checkmate::forced::exhaustive::ordering::material_gain;
use crate::checkmate::forced::fast_log::{exp2, log2};
use crate::checkmate::forced::table::Probe;

/// The root's cost, which leaves room for edges that cost less than nothing.
pub const ROOT: Cost = 600;
/// What an edge's other replies cost on top of the hardest.
pub const OTHER_REPLY: Cost = 41;
/// The cost of listing an edge's other replies. The constant terms below are relative to it.
pub const BRANCHING: Cost = 645;
/// A move is queued again if the history has raised its cost by more than this since it was listed.
pub const TOLERANCE: Cost = 8;

/// The weights of the history, for one kind of similarity.
struct HistoryWeights {
    tries: f32,
    won: f32,
    /// For a move that left at most one reply unproved.
    forcing: f32,
    /// For a move that left more.
    loose: f32,
    /// For each doubling of those.
    open: f32,
}

const HISTORY_WEIGHTS: [HistoryWeights; KINDS] = [
    HistoryWeights { tries: -2.0, won: -39.0, forcing: -12.0, loose: -1.0, open: 14.0 },
    HistoryWeights { tries: 15.0, won: -67.0, forcing: -30.0, loose: -19.0, open: 12.0 },
    HistoryWeights { tries: -3.0, won: -98.0, forcing: 17.0, loose: 6.0, open: 2.0 },
    HistoryWeights { tries: -8.0, won: -48.0, forcing: -49.0, loose: -9.0, open: 13.0 },
];

#[inline(always)]
fn term(holds: bool, weight: f32) -> f32 {
    if holds { weight } else { 0.0 }
}

/// What an attack does at once.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum AttackKind {
    Check,
    ThreatOfMate,
    Quiet,
}

/// For trying an attack that has this first proof number.
#[inline(always)]
pub fn attack(proof: f32, force: AttackKind) -> Cost {
    let cost = match force {
        AttackKind::Check => 103.0 + 49.0 * log2(proof),
        AttackKind::ThreatOfMate => 108.0 + 55.0 * log2(proof),
        AttackKind::Quiet => 170.0 + 48.0 * log2(proof),
    };
    cost as Cost
}

/// For trying `mv`, on top of [`attack`], given what became of it in similar positions.
#[inline(always)]
pub fn history_cost(history: &AttackHistory, keys: &SimilarityKeys, mv: Move) -> Cost {
    let mut cost = 200.0;
    for (kind, weights) in HISTORY_WEIGHTS.iter().enumerate() {
        if let Some(stats) = history.recall(keys, kind, mv) {
            cost += weights.tries * log2(1.0 + f32::from(stats.tries)) + term(stats.won, weights.won);
            cost += if stats.open <= 1 {
                weights.forcing
            } else {
                weights.loose + weights.open * log2(0.5 + 0.5 * f32::from(stats.open))
            };
        }
    }
    cost as Cost
}

/// The discount for an attack that df-pn has proved, or has at least visited.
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

/// The surcharge on any work at `node` in this round. It is lower far down a line, and higher where a known mate is
/// much too long.
#[inline(always)]
pub fn work_at(node: &OrNode) -> Cost {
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
