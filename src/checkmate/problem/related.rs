//! The other questions that are asked of a problem's diagram: its duplex, and the set play of help and series play.

use super::request::Problem;
use super::stipulation::{Goal, Play, Stipulation};
use crate::board::Portable;
use crate::checkmate::ending::Ending;

impl Stipulation {
    /// Help play without its first half move: `h#2.5` for `h#3`, and `h#2` for `h#2.5`.
    pub(crate) fn half_move_shorter(self) -> Option<Self> {
        let shorter = match self.goal.play {
            Play::Help | Play::HelpSelf if self.half => Self::new(self.goal, self.moves - 1),
            Play::Help | Play::HelpSelf => Self::with_half_move(self.goal, self.moves - 1),
            _ => return None,
        };
        Some(shorter.ok()?.with_exact(self.exact))
    }

    /// Whether the side to move helps to be mated or stalemated, or starts such play half a move early.
    pub(crate) fn is_help(self) -> bool {
        matches!(self.goal.play, Play::Help | Play::SeriesHelp)
    }
}

impl Problem {
    /// The second half of a duplex: the same problem, with the roles of the colours swapped. A side that is in check
    /// must start, so there is then none.
    ///
    /// ```
    /// use destrier::{Color, mate::Problem};
    ///
    /// let problem = Problem::from_diagram("white Kc8 Pe7 black Ka6 Rf7", "h#2".parse()?)?;
    /// assert_eq!(problem.duplex().unwrap().position().side(), Color::White);
    /// assert_eq!(problem.help_set_play().unwrap().stipulation().to_string(), "h#1.5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn duplex(&self) -> Option<Self> {
        Some(Self { position: self.position.with_other_side()?, root_moves: None, ..self.clone() })
    }

    /// The set play of help play: the problem that is half a move shorter, which the other side starts. There is none
    /// in check, nor in any other kind of play.
    pub fn help_set_play(&self) -> Option<Self> {
        Some(Self { stipulation: self.stipulation.half_move_shorter()?, ..self.duplex()? })
    }

    /// The set play of `ser-h` and `ser-s`: the other side's last move, without the series. There is none in check, nor
    /// in `ser-s` unless every move would end the play.
    ///
    /// ```
    /// let problem = destrier::mate::Problem::from_diagram("white Kb6 Rh1 black Ka8", "ser-h#3".parse()?)?;
    /// assert_eq!(problem.series_set_play().unwrap().stipulation().to_string(), "h#0.5");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn series_set_play(&self) -> Option<Self> {
        let Goal { play, ending } = self.stipulation.goal;
        let passed = self.duplex()?;
        let mut next_positions = passed.position.legal_moves().map(|mv| passed.position.play(Portable, mv));
        let has_set_play = match play {
            Play::SeriesHelp => true,
            Play::SeriesSelf => {
                next_positions.all(|next| next.move_list().is_empty() && next.is_check() == (ending == Ending::Mate))
            }
            _ => false,
        };
        let stipulation = Stipulation::with_half_move(Goal::new(Play::Help, ending), 0).ok()?;
        has_set_play.then_some(Self { stipulation, ..passed.clone() })
    }
}
