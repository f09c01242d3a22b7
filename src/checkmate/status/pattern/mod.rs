//! The names of mates.

mod mate;
mod name;
mod purity;
#[cfg(test)]
mod tests;

use mate::Mate;
pub use name::{Pattern, PatternError};

use crate::board::Position;

impl Position {
    /// The names of the checkmate on the board, in the order of [`Pattern::ALL`]. A mate may have several or none.
    ///
    /// ```
    /// let position: destrier::Position = "R5k1/5ppp/8/8/8/8/8/1R4K1 b".parse()?;
    /// assert!(position.mate_patterns().eq([destrier::Pattern::BackRank]));
    /// # Ok::<(), destrier::FenError>(())
    /// ```
    pub fn mate_patterns(&self) -> impl Iterator<Item = Pattern> + use<> {
        let shows = |mate: Mate| Pattern::ALL.iter().copied().filter(move |&pattern| pattern.describes(&mate));
        Mate::new(self).into_iter().flat_map(shows)
    }
}

impl Pattern {
    fn describes(self, mate: &Mate) -> bool {
        match self {
            Self::BackRank => mate.is_back_rank(),
            Self::Smothered => mate.is_smothered(),
            Self::Arabian => mate.is_arabian(),
            Self::Anastasia => mate.is_anastasia(),
            Self::Hook => mate.is_hook(),
            Self::Boden => mate.is_boden(),
            Self::DoubleBishop => mate.is_double_bishop(),
            Self::Dovetail => mate.is_dovetail(),
            Self::Model => purity::is_model(mate),
            Self::Ideal => purity::is_ideal(mate),
        }
    }
}
