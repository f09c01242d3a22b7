//! Playing below full strength, as a person does: it looks at fewer lines, overlooks moves, and misjudges positions.
//!
//! A sharp position has more replies that matter, and the same nodes reach less deep in it, so most blunders come there.

use super::score::{Value, piece_value};
use crate::board::{Move, Position};

/// What a player of some rating does.
#[derive(Clone, Copy, Debug)]
struct Handicap {
    elo: f32,
    /// It starts no iteration after 2 to this power of nodes.
    log_nodes: f32,
    /// The chance that it overlooks a quiet move deep in a line.
    oversight: f32,
    /// The most centipawns by which it misjudges a full board.
    misjudgement: f32,
}

/// Fitted by games, as `scripts/README.md` tells. The ratings between them are interpolated.
const HANDICAPS: [Handicap; 7] = [
    Handicap { elo: Skill::MIN_ELO as f32, log_nodes: 3.7, oversight: 0.58, misjudgement: 250.0 },
    Handicap { elo: 1000.0, log_nodes: 5.0, oversight: 0.45, misjudgement: 140.0 },
    Handicap { elo: 1500.0, log_nodes: 6.3, oversight: 0.35, misjudgement: 80.0 },
    Handicap { elo: 1800.0, log_nodes: 9.0, oversight: 0.14, misjudgement: 38.0 },
    Handicap { elo: 2100.0, log_nodes: 11.8, oversight: 0.03, misjudgement: 14.0 },
    Handicap { elo: 2500.0, log_nodes: 14.7, oversight: 0.008, misjudgement: 6.0 },
    Handicap { elo: Skill::FULL_ELO as f32, log_nodes: 22.0, oversight: 0.0, misjudgement: 0.0 },
];
/// From this level up, it knows how to mate a lone king.
const TECHNIQUE_LEVEL: u32 = 5;
/// Enough to mate with king and rook in about twenty moves.
const TECHNIQUE_LOG_NODES: f32 = 12.0;

/// A handicap, and the seed of its mistakes.
#[derive(Clone, Copy, Debug)]
pub struct Skill {
    handicap: Handicap,
    seed: u64,
}

impl Skill {
    pub const FULL_LEVEL: u32 = 20;
    pub const MIN_ELO: u32 = 600;
    pub const FULL_ELO: u32 = 3200;

    /// The rating of a level. The levels divide the ratings evenly.
    pub fn elo_of(level: u32) -> u32 {
        Self::MIN_ELO + level.min(Self::FULL_LEVEL) * (Self::FULL_ELO - Self::MIN_ELO) / Self::FULL_LEVEL
    }

    /// The handicap of a rating, if it has one.
    pub fn new(elo: u32, seed: u64) -> Option<Self> {
        let elo = elo.max(Self::MIN_ELO) as f32;
        let [low, high] = HANDICAPS.array_windows().find(|[_, high]| elo < high.elo)?;
        let blend = |from: f32, to: f32| from + (to - from) * (elo - low.elo) / (high.elo - low.elo);
        let handicap = Handicap {
            elo,
            log_nodes: blend(low.log_nodes, high.log_nodes),
            oversight: blend(low.oversight, high.oversight),
            misjudgement: blend(low.misjudgement, high.misjudgement),
        };
        Some(Self { handicap, seed })
    }

    /// The handicap for a move in `position`. Mistakes would drown the small steps by which a lone king is mated.
    pub(super) fn in_position(mut self, position: &Position) -> Self {
        if self.handicap.elo >= Self::elo_of(TECHNIQUE_LEVEL) as f32 && !position.them().many() {
            let log_nodes = self.handicap.log_nodes.max(TECHNIQUE_LOG_NODES);
            self.handicap = Handicap { log_nodes, oversight: 0.0, misjudgement: 0.0, ..self.handicap };
        }
        self
    }

    /// What keeps its flawed results apart from the others in the table.
    pub(super) fn salt(&self) -> u64 {
        fastrand::Rng::with_seed(self.seed).u64(..)
    }

    pub(super) fn is_tired(&self, nodes: u64) -> bool {
        (nodes as f32).log2() >= self.handicap.log_nodes
    }

    /// Whether it fails to think of `mv`. A direct reply is harder to overlook, and so is a capture, the more so the
    /// more it takes.
    #[inline(never)]
    pub(super) fn overlooks(&self, position: &Position, mv: Move, ply: usize) -> bool {
        let victim = position.role_at(mv.to()).map_or(0, piece_value);
        let glances = 1 + i32::from(ply == 1) + (victim + 200) / 300;
        let mut random = self.random(position.key() ^ u64::from(mv.bits()));
        (0..glances).all(|_| random.f32() < self.handicap.oversight)
    }

    /// Its error in judging `position`. It is smaller with fewer men, or it would never find a plan in an ending.
    #[inline(never)]
    pub(super) fn misjudgement(&self, position: &Position) -> Value {
        let most = self.handicap.misjudgement as Value * position.occupied().len() as Value / 32;
        self.random(position.key()).i32(-most..=most)
    }

    /// The same `key` gives the same numbers, so a mistake is not found out by a second look.
    fn random(&self, key: u64) -> fastrand::Rng {
        fastrand::Rng::with_seed(key ^ self.salt())
    }
}
