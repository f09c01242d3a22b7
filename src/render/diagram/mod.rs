//! Chess diagrams: plain text, colours for a terminal, and SVG.

mod marks;
pub(super) mod shapes;
mod svg;
mod text;

use std::str::FromStr;

use crate::board::{Color, Game, Position, SetupError, Square};
use crate::notation::diagram::Board;
use crate::notation::fen::{self, FenError, GameError, epd};

/// A board to draw. It displays as text, and need not hold a legal position.
///
/// ```
/// let diagram = "white Nd4".parse::<destrier::Diagram>()?.with_flip(true);
/// assert!(diagram.to_string().contains("4 | . . . . N . . . |"));
/// assert!(diagram.to_svg().starts_with("<svg"));
/// # Ok::<(), destrier::FenError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    board: Board,
    side: Color,
    /// The game whose last move and checks are marked.
    game: Option<Game>,
    /// Why it is no legal position.
    pub(crate) flaw: Option<SetupError>,
    flip: bool,
}

impl Diagram {
    /// The present position of `game`, with its last move and any check marked.
    pub fn new(game: Game) -> Self {
        let bare = Self::bare(game.position());
        Self { game: Some(game), ..bare }
    }

    /// A position with nothing marked.
    pub(crate) fn bare(position: &Position) -> Self {
        Self { board: position.into(), side: position.side(), game: None, flaw: None, flip: false }
    }

    /// Whether Black is at the bottom.
    #[must_use]
    pub fn with_flip(self, flip: bool) -> Self {
        Self { flip, ..self }
    }

    pub(crate) fn fen(&self) -> String {
        match &self.game {
            Some(game) => game.position().to_string(),
            None => format!("{} {} - - 0 1", self.board, self.side.pick('w', 'b')),
        }
    }

    /// The square that is drawn in a row and a column, from the top left.
    fn square_at(&self, row: u8, column: u8) -> Square {
        if self.flip { Square::at(7 - column, row) } else { Square::at(column, 7 - row) }
    }
}

/// Reads a list of pieces, a placement or a FEN. If it names no side, White moves, unless Black is in check.
impl FromStr for Diagram {
    type Err = FenError;

    fn from_str(text: &str) -> Result<Self, FenError> {
        let read = |side| fen::read_game(text, Some(side), |_| false);
        let error = match read(Color::White).or_else(|error| read(Color::Black).map_err(|_| error)) {
            Ok((game, _)) => return Ok(Self::new(game)),
            Err(GameError::Fen(error)) => error,
            Err(GameError::Moves(error)) => return Err(FenError::new(text, error)),
        };
        match epd::read_diagram(text, Some(Color::White)) {
            Ok(epd::FenLine { setup, moves: "", .. }) => {
                let flaw = setup.validate(false).err();
                Ok(Self { board: (&setup).into(), side: setup.side, game: None, flaw, flip: false })
            }
            _ => Err(error),
        }
    }
}
