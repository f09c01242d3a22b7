//! A position with the history that the draw rules need.

use super::{Cpu, Move, Portable, Position};

/// The draw rules that hold in a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draws {
    /// Fifty moves by each side have passed with no capture or pawn move.
    pub fifty: bool,
    /// The position has stood five times.
    pub fivefold: bool,
    /// Neither side has the pieces to mate.
    pub material: bool,
    /// Seventy-five moves by each side have passed with no capture or pawn move.
    pub seventyfive: bool,
    /// The position has stood three times.
    pub threefold: bool,
}

/// A position and the moves that led to it.
///
/// ```
/// let mut game = destrier::Game::default();
/// for text in ["f3", "e7e5", "g4", "Qh4#"] {
///     game.play_text(text)?;
/// }
/// assert_eq!(game.status().verdict(), destrier::Verdict::Checkmate);
/// # Ok::<(), destrier::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    earlier: Vec<Position>,
}

impl Game {
    /// A game that starts at `position`.
    #[inline]
    pub fn new(position: Position) -> Self {
        Self { position, earlier: Vec::new() }
    }

    /// The position now.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The positions since the last capture or pawn move, oldest first, without the present one. No other can recur.
    pub(crate) fn earlier(&self) -> &[Position] {
        &self.earlier
    }

    /// Plays `mv`, which must be legal.
    #[inline(always)]
    pub(crate) fn play<C: Cpu>(&mut self, cpu: C, mv: Move) {
        self.advance(self.position.play(cpu, mv));
    }

    /// Passes the turn, unless the side to move is in check. Returns whether it did.
    pub(crate) fn pass(&mut self) -> bool {
        let allowed = self.position.checkers(Portable).is_empty();
        if allowed {
            self.advance(self.position.pass());
        }
        allowed
    }

    #[inline(always)]
    fn advance(&mut self, next: Position) {
        if next.halfmoves() == 0 {
            self.earlier.clear();
        } else {
            self.earlier.push(self.position);
        }
        self.position = next;
    }

    #[inline(always)]
    pub(crate) fn draws(&self) -> Draws {
        let position = &self.position;
        let times = 1 + self.earlier.iter().filter(|earlier| earlier.identity() == position.identity()).count();
        Draws {
            fifty: position.halfmoves() >= 100,
            fivefold: times >= 5,
            material: position.insufficient_material(),
            seventyfive: position.halfmoves() >= 150,
            threefold: times >= 3,
        }
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(Position::START)
    }
}
