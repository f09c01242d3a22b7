//! Reading a diagram as a problem.

use super::{FenError, epd};
use crate::checkmate::{Problem, Stipulation};
use crate::notation::Quoted;

impl Problem {
    /// Reads a list of pieces in English, German or French, a bare placement, or a FEN. `S` is a knight.
    ///
    /// If the text names no side to move, `stipulation` says who starts. If it has no castling field, castling is
    /// allowed where king and rook are at home.
    ///
    /// ```
    /// use destrier::{Color, mate::Problem};
    ///
    /// let problem = Problem::from_diagram("white Kc8 Pe7 black Ka6 Rf7", "h#2".parse()?)?;
    /// assert_eq!(problem.position().side(), Color::Black);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the text cannot be read, or the position cannot be played.
    pub fn from_diagram(text: &str, stipulation: Stipulation) -> Result<Self, FenError> {
        let line = epd::read_diagram(text, Some(stipulation.starter()))?;
        if !line.moves.is_empty() {
            return Err(FenError::new(text, format!("{} follows the diagram", Quoted(line.moves))));
        }
        let (game, _) = line.start(false).map_err(|cause| FenError::new(text, cause))?;
        Ok(Self::new(*game.position(), stipulation))
    }
}
