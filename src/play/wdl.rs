//! The chances of a win, a draw and a loss, from a model of score and material.

use super::score::Score;
use crate::board::{Position, Role};

/// The material at the start of a game, in pawns.
const FULL_MATERIAL: u32 = 78;

/// Fitted to games of self-play by `scripts/tune`.
pub const MODEL: WdlModel = WdlModel { midpoint: [245.0, 59.0], spread: [64.0, 59.0] };

/// The chance of a win is a logistic curve of the score. Each parameter is given in centipawns for an empty board and
/// for a full one, and is linear in the material between them.
#[derive(Clone, Copy, Debug)]
pub struct WdlModel {
    /// The score that wins half of its games.
    pub midpoint: [f64; 2],
    /// The rise in score that multiplies the odds of a win by e.
    pub spread: [f64; 2],
}

impl WdlModel {
    /// The chance of a win, from 0 to 1. That of a loss is the same for the opposite score.
    pub fn win_chance(&self, centipawns: i32, material: u32) -> f64 {
        let share = f64::from(material) / f64::from(FULL_MATERIAL);
        let blend = |[empty, full]: [f64; 2]| empty + (full - empty) * share;
        1.0 / (1.0 + ((blend(self.midpoint) - f64::from(centipawns)) / blend(self.spread)).exp())
    }
}

/// The material of both sides in pawns, and no more than a game starts with.
pub fn material(position: &Position) -> u32 {
    let values = [(Role::Pawn, 1), (Role::Knight, 3), (Role::Bishop, 3), (Role::Rook, 5), (Role::Queen, 9)];
    values.iter().map(|&(role, pawns)| pawns * position.by_role(role).len()).sum::<u32>().min(FULL_MATERIAL)
}

/// How a thousand games would end for the side to move, judged by the engine's fast games against itself.
///
/// ```
/// use destrier::play::{Options, Searcher};
/// use destrier::{Budget, Game};
///
/// let report = Searcher::new(1 << 20)?.search(&Game::default(), &Options::new().with_depth(3), &Budget::unlimited())?;
/// let wdl = report.wdl();
/// assert_eq!(wdl.wins() + wdl.draws() + wdl.losses(), 1000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chances {
    wins: u32,
    losses: u32,
}

impl Chances {
    const WIN: Self = Self { wins: 1000, losses: 0 };
    const LOSS: Self = Self { wins: 0, losses: 1000 };
    pub(super) const DRAW: Self = Self { wins: 0, losses: 0 };

    pub(crate) fn of_mate(moves: i32) -> Self {
        if moves > 0 { Self::WIN } else { Self::LOSS }
    }

    pub(super) fn of(score: Score, material: u32) -> Self {
        let permille = |centipawns| (1000.0 * MODEL.win_chance(centipawns, material)).round() as u32;
        match score {
            Score::Centipawns(value) => Self { wins: permille(value), losses: permille(-value) },
            Score::Mate(moves) => Self::of_mate(moves),
            Score::TableWin(_) => Self::WIN,
            Score::TableLoss(_) => Self::LOSS,
        }
    }

    /// The games won: all of them for a mate or a table win.
    pub fn wins(self) -> u32 {
        self.wins
    }

    /// The games drawn.
    pub fn draws(self) -> u32 {
        1000 - self.wins - self.losses
    }

    /// The games lost.
    pub fn losses(self) -> u32 {
        self.losses
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::score::MAX_EVALUATION;

    #[test]
    fn the_chances_fit_in_a_thousand_and_follow_the_score() {
        for material in 0..=FULL_MATERIAL {
            let of = |value| Chances::of(Score::Centipawns(value), material);
            for value in 0..2000 {
                assert!(of(value).wins + of(value).losses <= 1000, "{value} {material}");
                assert!(of(value).wins <= of(value + 1).wins, "{value} {material}");
                assert_eq!(of(value).wins, of(-value).losses);
            }
            assert_eq!(of(MAX_EVALUATION), Chances::WIN);
        }
        assert_eq!(material(crate::board::Game::default().position()), FULL_MATERIAL);
    }

    #[test]
    fn mates_and_table_results_are_certain() {
        let scores = [Score::Mate(9), Score::TableWin(0), Score::Mate(0), Score::Mate(-9), Score::TableLoss(0)];
        assert_eq!(scores.map(|score| Chances::of(score, 5).wins()), [1000, 1000, 0, 0, 0]);
        assert_eq!(scores.map(|score| Chances::of(score, 5).draws()), [0; 5]);
    }
}
