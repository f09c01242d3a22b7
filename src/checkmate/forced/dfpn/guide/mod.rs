//! What steers df-pn toward a long mate: the initial proof and disproof numbers of new nodes, from a neural network.
//! They only order the search, so no answer depends on them.
//!
//! | Module | Job |
//! |---|---|
//! | `network` | The odds that a move will not be proved |
//! | `history` | How similar moves fared earlier in the search, which is an input of the network |
//! | `child_cache` | The numbers that a node's children had at its last visit |
//! | `journal` | The network's training samples |

mod child_cache;
pub mod history;
#[cfg(feature = "tuning")]
pub mod journal;
pub mod network;

use crate::board::{Cpu, Move, Position};
use crate::checkmate::forced::exhaustive::ordering::MoveOrdering;
use crate::checkmate::forced::fast_log::{exp2, log2};
use crate::checkmate::forced::table::{Numbers, Probe};
use child_cache::ChildCache;
use history::{History, SimilarityKeys};
use network::{AttackMap, Context, Hidden, MoveFacts, SearchFeatures, Weights};

/// How the logarithm of a first number follows from the network's log odds and from how many replies a move leaves.
struct Factors {
    base: f32,
    odds: f32,
    replies: f32,
}

impl Factors {
    #[inline(always)]
    fn number(&self, odds: f32, replies: f32) -> f32 {
        exp2(self.base + self.odds * odds + self.replies * replies)
    }
}

// Fitted by stochastic approximation (SPSA) to the logarithm of the time needed for hard mates, mostly in 16 to 29.
const ATTACK_PROOF: Factors = Factors { base: 2.91, odds: 0.84, replies: 0.55 };
const ATTACK_DISPROOF: Factors = Factors { base: -1.05, odds: -0.46, replies: -0.59 };
const DEFENCE_PROOF: Factors = Factors { base: 3.02, odds: 1.0, replies: 0.19 };
const DEFENCE_DISPROOF: Factors = Factors { base: 1.99, odds: -1.09, replies: -0.5 };

// The network says how likely a proof is, and these add what it would cost. They were fitted in the same way.
/// The log odds for each doubling of the moves left.
const MOVES_LEFT: f32 = 0.35;
/// For each pawn's worth that the attacker has gained since the root.
const MATERIAL: f32 = -0.043;
const ATTACK_BY_CHECK: f32 = 0.5;
const DEFENCE_BY_CAPTURE: f32 = 0.26;

/// One thread's network weights, history and cache.
pub struct Guide {
    pub weights: &'static Weights,
    pub history: History,
    pub child_cache: ChildCache,
    #[cfg(feature = "tuning")]
    pub journal: Option<journal::Journal>,
}

/// The part of the work that all the moves of a node share.
pub struct Parent {
    map: AttackMap,
    hidden: Hidden,
    /// What is added to the log odds of every move.
    bias: f32,
}

impl Guide {
    pub fn new() -> Self {
        Self {
            weights: &network::WEIGHTS,
            history: History::new(),
            child_cache: ChildCache::new(),
            #[cfg(feature = "tuning")]
            journal: None,
        }
    }

    #[inline(always)]
    pub fn parent<C: Cpu>(&self, cpu: C, position: &Position, context: &Context) -> Parent {
        let map = AttackMap::new(cpu, position);
        let mut hidden = Hidden::new(self.weights, context.attacking);
        network::position_inputs(position, &map, context, &mut hidden.adder(cpu));
        let change = |side, at_root: u32| (network::material(position, side) as f32 - at_root as f32).clamp(-8.0, 8.0);
        let [ours, theirs] = context.root_material;
        let gain = change(context.attacker, ours) - change(!context.attacker, theirs);
        let bias = MOVES_LEFT * log2((1.0 + f32::from(context.left)) / 8.0) + MATERIAL * gain;
        Parent { map, hidden, bias }
    }

    /// What the search knows of `mv`, which leads to `next`. `known` is what the table says of that.
    #[inline(always)]
    pub fn features(
        &self,
        ordering: &MoveOrdering,
        context: &Context,
        mv: Move,
        next: &Position,
        known: &Probe,
    ) -> SearchFeatures {
        let left = usize::from(context.left);
        let killers =
            if context.attacking { ordering.attack_killers[left + 1] } else { ordering.defence_killers[left] };
        SearchFeatures {
            records: self.history.recall(&SimilarityKeys::of(context.attacker, context.last_move, mv, next)),
            killers,
            history_score: ordering.history[mv.role() as usize][mv.to().index()],
            known: *known,
        }
    }
}

impl Parent {
    /// First numbers for `next`, which `mv` leads to; `None` if it is checkmate. A stalemate is not noticed.
    #[inline(always)]
    pub fn estimate<C: Cpu>(
        &self,
        cpu: C,
        position: &Position,
        context: &Context,
        mv: Move,
        next: &Position,
        features: &SearchFeatures,
    ) -> Option<Numbers> {
        let facts = MoveFacts::new(cpu, position, &self.map, context, mv, next);
        if facts.is_mate() {
            return None;
        }
        let mut hidden = self.hidden;
        network::move_inputs(cpu, &facts, context, features, &mut hidden.adder(cpu));
        let odds = hidden.log_odds(cpu) + self.bias;
        let check = f32::from(facts.checkers.any());
        let flights = facts.flights.len() as f32;
        Some(if context.attacking {
            let odds = odds + ATTACK_BY_CHECK * check;
            let replies = log2(2.0 + 0.42 * facts.replies as f32 + 3.7 * flights) - 0.5 * check;
            Numbers { proof: ATTACK_PROOF.number(odds, replies), disproof: ATTACK_DISPROOF.number(odds, replies) }
        } else {
            let odds = odds + DEFENCE_BY_CAPTURE * f32::from(position.them().has(mv.to()));
            let replies = 0.3 * flights + 1.5 * check;
            Numbers { proof: DEFENCE_PROOF.number(odds, replies), disproof: DEFENCE_DISPROOF.number(odds, replies) }
        })
    }
}
