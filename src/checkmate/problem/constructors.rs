//! A constructor for each kind of [`Stipulation`].

use super::stipulation::{Goal, Play, Stipulation, StipulationError};
use crate::checkmate::ending::Ending;

/// Each entry is a constructor's name, its play and ending, and the sign that its example expects.
macro_rules! constructors {
    ($($(#[$doc:meta])* $name:ident: $play:ident, $ending:ident, $sign:literal;)*) => {$(
        $(#[$doc])*
        ///
        /// ```
        #[doc = concat!("let stipulation = destrier::mate::Stipulation::", stringify!($name), "(3)?;")]
        #[doc = concat!("assert_eq!(stipulation.to_string(), \"", $sign, "3\");")]
        /// # Ok::<(), destrier::mate::StipulationError>(())
        /// ```
        ///
        /// # Errors
        /// If `moves` is not from 1 to 150.
        pub fn $name(moves: u32) -> Result<Self, StipulationError> {
            Self::new(Goal::new(Play::$play, Ending::$ending), moves)
        }
    )*};
}

impl Stipulation {
    constructors! {
        /// `#n`: the side to move forces mate.
        mate: Direct, Mate, "#";
        /// `=n`: the side to move forces stalemate.
        stalemate: Direct, Stalemate, "=";
        /// `#-n`: the side to move is mated, whatever it plays. The keys are its longest defences.
        mated: Mated, Mate, "#-";
        /// `s#n`: the side to move forces the other to mate it.
        selfmate: SelfPlay, Mate, "s#";
        /// `s=n`: the side to move forces the other to stalemate it.
        selfstalemate: SelfPlay, Stalemate, "s=";
        /// `r#n`: a selfmate in which either side must mate in one when it can.
        reflexmate: Reflex, Mate, "r#";
        /// `semi-r#n`: a selfmate in which the defender must mate in one when it can.
        semi_reflexmate: SemiReflex, Mate, "semi-r#";
        /// `h#n`: the side to move is mated, with both sides' help.
        helpmate: Help, Mate, "h#";
        /// `h=n`: the side to move is stalemated, with both sides' help.
        helpstalemate: Help, Stalemate, "h=";
        /// `hs#n`: both sides help, until the side to move has a selfmate in one.
        helpselfmate: HelpSelf, Mate, "hs#";
        /// `hs=n`: both sides help, until the side to move has a selfstalemate in one.
        helpselfstalemate: HelpSelf, Stalemate, "hs=";
        /// `ser-#n`: the side to move makes all the moves, and mates.
        series_mate: Series, Mate, "ser-#";
        /// `ser-=n`: the side to move makes all the moves, and stalemates.
        series_stalemate: Series, Stalemate, "ser-=";
        /// `ser-s#n`: the side to move makes all the moves, until the other must mate it.
        series_selfmate: SeriesSelf, Mate, "ser-s#";
        /// `ser-s=n`: the side to move makes all the moves, until the other must stalemate it.
        series_selfstalemate: SeriesSelf, Stalemate, "ser-s=";
        /// `ser-h#n`: the side to move makes all the moves, until the other can mate it in one.
        series_helpmate: SeriesHelp, Mate, "ser-h#";
        /// `ser-h=n`: the side to move makes all the moves, until the other can stalemate it in one.
        series_helpstalemate: SeriesHelp, Stalemate, "ser-h=";
    }

    /// The same help play without its first ply, so that the other side starts: `h#3` becomes `h#2.5`. A length that
    /// already ends in a half move stays as it is.
    ///
    /// ```
    /// use destrier::mate::Stipulation;
    ///
    /// assert_eq!(Stipulation::helpmate(3)?.minus_half_move()?.to_string(), "h#2.5");
    /// assert!(Stipulation::mate(3)?.minus_half_move().is_err());
    /// # Ok::<(), destrier::mate::StipulationError>(())
    /// ```
    ///
    /// # Errors
    /// If it is not help play, or is `hs#1` or `hs=1`.
    pub fn minus_half_move(self) -> Result<Self, StipulationError> {
        Ok(Self::with_half_move(self.goal, self.moves - 1)?.with_exact(self.exact))
    }
}
