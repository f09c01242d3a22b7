//! What the trainer in `scripts/tune` needs of the engine. It is no part of the stable API.

pub use super::evaluation::network::{
    BIAS_ROW, CENTIPAWNS, HIDDEN, HIDDEN_SCALE, INPUTS, OUTPUT_BIAS_ROW, OUTPUT_ROWS, OUTPUT_SCALE, ROWS,
};
use super::evaluation::network::{bucket, input, is_mirrored};
use super::evaluation::{endgame, material_balance};
use super::ordering::see::is_noisy;
use super::score::MAX_EVALUATION;
use super::tuned::ON_TRIAL;
pub use super::tuned::Tuned;
pub use super::wdl::{MODEL as WDL_MODEL, WdlModel, material};
use super::{Options, Searcher};
use crate::board::{Color, Game, Move, Position};
use crate::budget::Budget;

/// A position as the network sees it.
#[derive(Clone, Copy)]
pub struct Features {
    /// The inputs in the view of the side to move, and in the other's.
    pub inputs: [[u16; 32]; 2],
    /// How many of each there are.
    pub men: u8,
    /// Which output weights apply.
    pub bucket: u8,
    /// What the network's value is added to.
    pub material: i16,
}

/// The features of a position that `best` shows to be quiet, and whose value is the network's alone.
pub fn features(position: &Position, best: Move) -> Option<Features> {
    let balance = material_balance(position);
    let side = position.side();
    let has_rule = endgame::mop_up(position).is_some()
        || endgame::scale(position, if balance >= 0 { side } else { !side }) < endgame::FULL_SCALE;
    if has_rule || position.is_check() || is_noisy(position, best) {
        return None;
    }
    let view = |viewer: Color| {
        let mut inputs = [0; 32];
        let men = position.occupied().into_iter().filter_map(|square| Some((square, position.piece_at(square)?)));
        for (slot, (square, man)) in inputs.iter_mut().zip(men) {
            *slot = input(viewer, is_mirrored(position, viewer), man.color, man.role, square) as u16;
        }
        inputs
    };
    let men = position.occupied().len() as u8;
    Some(Features { inputs: [view(side), view(!side)], men, bucket: bucket(position) as u8, material: balance as i16 })
}

/// How far a [`Player`] searches for each move.
#[derive(Clone, Copy)]
pub enum Effort {
    /// So many plies.
    Depth(u32),
    /// So many nodes.
    Nodes(u64),
}

/// The alpha-beta search alone, with its own numbers.
pub struct Player {
    searcher: Searcher,
    tuned: Tuned,
}

impl Player {
    /// A player that knows nothing yet, if its table can be had.
    pub fn new(tuned: Tuned) -> Option<Self> {
        Some(Self { searcher: Searcher::without_solver(1 << 19).ok()?, tuned })
    }

    /// The best move and White's advantage in centipawns, if there is a move.
    pub fn choose(&mut self, game: &Game, effort: Effort) -> Option<(Move, i32)> {
        let (options, budget) = match effort {
            Effort::Depth(plies) => (Options::new().with_depth(plies), Budget::unlimited()),
            Effort::Nodes(nodes) => (Options::new(), Budget::unlimited().with_nodes(nodes)),
        };
        ON_TRIAL.set(self.tuned);
        let report = self.searcher.search(game, &options, &budget).ok()?;
        let score = report.score.value().clamp(-MAX_EVALUATION, MAX_EVALUATION);
        Some((report.best_move()?, game.position().side().pick(score, -score)))
    }
}
