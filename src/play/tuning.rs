//! What the tuner in `scripts/tune` needs of the engine. It is no part of the stable API.

use std::sync::atomic::Ordering::Relaxed;

pub use super::evaluation::terms::{TERMS, Term};
use super::evaluation::{self, PACKED, Tally};
use super::ordering::see::is_noisy;
use super::score::MAX_EVALUATION;
pub use super::wdl::{MODEL as WDL_MODEL, WdlModel, material};
use super::{Options, Searcher};
use crate::board::{Color, Game, Move, Portable, Position};
use crate::budget::Budget;

/// The weights that the engine was built with: middlegame and endgame.
pub const WEIGHTS: &[(i16, i16)] = &evaluation::WEIGHTS;
/// What the square of the middlegame pressure is divided by, and what the endgame pressure is.
pub const PRESSURE_DIVISORS: [f32; 2] = [evaluation::PRESSURE_SQUARED as f32, evaluation::PRESSURE_LINEAR as f32];

/// Makes every later search use `weights`.
pub fn set_weights(weights: &[(i16, i16)]) {
    PACKED.iter().zip(weights).for_each(|(slot, &weight)| slot.store(evaluation::pack(weight), Relaxed));
}

/// The terms that hold in a position, each with how many times.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// White's less Black's.
    pub terms: Vec<(u16, i16)>,
    /// White's pressure, and Black's.
    pub pressure: [Vec<(u16, i16)>; 2],
    /// The middlegame's share.
    pub phase: f32,
    /// The share of its advantage that White keeps, and that Black does.
    pub scale: [f32; 2],
}

struct Counts([[i16; WEIGHTS.len()]; 2]);

impl Tally for Counts {
    fn add(&mut self, term: usize, times: i32) {
        self.0[0][term] += times as i16;
    }

    fn add_pressure(&mut self, term: usize, times: i32) {
        self.0[1][term] += times as i16;
    }
}

/// The trace of a position whose value depends on the weights.
pub fn trace(position: &Position) -> Option<Trace> {
    fn listed(counts: impl IntoIterator<Item = i16>) -> Vec<(u16, i16)> {
        (0..).zip(counts).filter(|&(_, times)| times != 0).collect()
    }
    let mut white = Counts([[0; _]; 2]);
    let mut black = Counts([[0; _]; 2]);
    evaluation::count(Portable, position, &mut white, &mut black);
    evaluation::mop_up(position).is_none().then(|| Trace {
        terms: listed(white.0[0].iter().zip(black.0[0]).map(|(white, black)| white - black)),
        pressure: [listed(white.0[1]), listed(black.0[1])],
        phase: evaluation::phase(position) as f32 / evaluation::OPENING as f32,
        scale: Color::ALL.map(|side| evaluation::scale(position, side) as f32 / evaluation::FULL_SCALE as f32),
    })
}

/// Plays both sides of a game.
pub struct Player(Searcher);

/// A searched move.
pub struct Choice {
    /// The move.
    pub best: Move,
    /// White's advantage in centipawns.
    pub score: i32,
    /// Whether the position is quiet, so that its static value means something.
    pub quiet: bool,
}

impl Player {
    /// A player that knows nothing yet, if its table can be had.
    pub fn new() -> Option<Self> {
        Searcher::without_solver(1 << 19).ok().map(Self)
    }

    /// The best move after `nodes` nodes, if there is a move.
    pub fn choose(&mut self, game: &Game, nodes: u64) -> Option<Choice> {
        let budget = Budget::unlimited().with_nodes(nodes);
        let report = self.0.search(game, &Options::new(), &budget).ok()?;
        let position = game.position();
        let best = report.best_move()?;
        let score = report.score.value().clamp(-MAX_EVALUATION, MAX_EVALUATION);
        let quiet = position.checkers(Portable).is_empty() && !is_noisy(position, best);
        Some(Choice { best, score: position.side().pick(score, -score), quiet })
    }
}
