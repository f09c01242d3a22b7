//! The other questions that are asked of a problem's diagram: its duplex, and the set play of help play.

use super::request::Problem;
use super::stipulation::{Play, Stipulation};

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
}
