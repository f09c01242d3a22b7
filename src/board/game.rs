//! A position with the moves that led to it.

use super::{Cpu, IllegalMove, Move, Portable, Position};

/// The draw rules that hold in a position.
///
/// ```
/// let game = destrier::Game::new("4k3/8/8/8/8/8/8/4K2N w - - 0 1".parse()?);
/// assert!(game.status().draws().material);
/// # Ok::<(), destrier::FenError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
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

/// A position of a game, and the move that was played from it.
///
/// ```
/// let mut game = destrier::Game::default();
/// let mv = game.play_text("e4")?;
/// let ply = game.plies().next().unwrap();
/// assert_eq!((ply.position, ply.mv), (destrier::Position::START, Some(mv)));
/// # Ok::<(), destrier::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Ply {
    /// The position before the move.
    pub position: Position,
    /// The move, or `None` for a null move, which PGN writes as `--`.
    pub mv: Option<Move>,
}

/// A position and the moves that led to it.
///
/// ```
/// let mut game = destrier::Game::default();
/// for text in ["f3", "e7e5", "g4", "Qh4#"] {
///     game.play_text(text)?;
/// }
/// assert_eq!(game.status().verdict(), destrier::Verdict::Checkmate);
/// game.undo();
/// assert_eq!(game.status().verdict(), destrier::Verdict::Normal);
/// # Ok::<(), destrier::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    /// The position before each move.
    history: Vec<Position>,
    /// A null move is [`Move::NONE`].
    moves: Vec<Move>,
    /// Whether it starts from a FEN that has no castling field.
    is_castling_unstated: bool,
}

impl Game {
    /// A game that starts at `position`.
    #[inline]
    pub fn new(position: Position) -> Self {
        Self { position, history: Vec::new(), moves: Vec::new(), is_castling_unstated: false }
    }

    /// A game that starts from a FEN with no castling field. Nobody may castle, except [in a problem](Self::as_problem).
    pub(crate) fn with_unstated_castling(position: Position) -> Self {
        Self { is_castling_unstated: true, ..Self::new(position) }
    }

    /// The game by the convention of problems: unless its FEN says otherwise, a king and rook at home may castle.
    pub(crate) fn as_problem(&self) -> Self {
        if !self.is_castling_unstated {
            return self.clone();
        }
        let mut game = Self::new(self.start().with_castling_at_home());
        for ply in self.plies() {
            match ply.mv {
                Some(mv) => game.play(Portable, mv),
                None => _ = game.pass(),
            }
        }
        game
    }

    /// The position now.
    #[inline]
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        self.history.first().unwrap_or(&self.position)
    }

    /// Each position before the present one, oldest first, with the move that was played from it.
    pub fn plies(&self) -> impl DoubleEndedIterator<Item = Ply> + ExactSizeIterator {
        let ply = |(&position, &mv)| Ply { position, mv: (mv != Move::NONE).then_some(mv) };
        self.history.iter().zip(&self.moves).map(ply)
    }

    /// Plays `mv`. If it is illegal, the game stays as it was.
    ///
    /// ```
    /// let mut game = destrier::Game::default();
    /// let mv = game.position().parse_move("Nf3")?;
    /// game.try_play(mv)?;
    /// assert!(game.try_play(mv).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn try_play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.advance(mv, self.position.try_play(mv)?);
        Ok(())
    }

    /// Takes back the last move and returns it; `None` at the start of the game.
    pub fn undo(&mut self) -> Option<Ply> {
        let last = self.plies().next_back()?;
        self.history.pop();
        self.moves.pop();
        self.position = last.position;
        Some(last)
    }

    /// The positions since the last capture or pawn move, oldest first, without the present one. No other can recur.
    #[inline(always)]
    pub(crate) fn earlier(&self) -> &[Position] {
        let start = match self.position.halfmoves() {
            // The clock has stopped counting.
            u16::MAX => self.history.iter().rposition(|position| position.halfmoves() == 0).unwrap_or(0),
            clock => self.history.len().saturating_sub(clock.into()),
        };
        &self.history[start..]
    }

    /// The plies after which fivefold repetition or the 75-move rule ended the game, whatever was played later.
    /// A mate on the 75th move stands.
    pub(crate) fn automatic_draw(&self) -> Option<usize> {
        // A position takes four plies to come again.
        const LEAST_PLIES: u16 = 16;
        self.history.iter().chain([&self.position]).enumerate().position(|(ply, position)| {
            if position.halfmoves() < LEAST_PLIES {
                return false;
            }
            let draws = Draws::of(position, &self.history[ply.saturating_sub(position.halfmoves().into())..ply]);
            (draws.fivefold || draws.seventyfive) && !(position.is_check() && position.move_list().is_empty())
        })
    }

    /// Makes room for so many more plies.
    pub(crate) fn reserve(&mut self, plies: usize) {
        self.history.reserve(plies);
        self.moves.reserve(plies);
    }

    /// Plays `mv`, which must be legal.
    #[inline(always)]
    pub(crate) fn play<C: Cpu>(&mut self, cpu: C, mv: Move) {
        self.advance(mv, self.position.play(cpu, mv));
    }

    /// Plays a null move, unless the side to move is in check. Returns whether it did.
    pub(crate) fn pass(&mut self) -> bool {
        let allowed = !self.position.is_check();
        if allowed {
            self.advance(Move::NONE, self.position.pass());
        }
        allowed
    }

    #[inline(always)]
    fn advance(&mut self, mv: Move, next: Position) {
        self.history.push(self.position);
        self.moves.push(mv);
        self.position = next;
    }
}

impl Draws {
    /// The rules that hold in `position`, which has come after those [`earlier`](Game::earlier).
    #[inline(always)]
    pub(crate) fn of(position: &Position, earlier: &[Position]) -> Self {
        let times = 1 + earlier.iter().filter(|earlier| earlier.identity() == position.identity()).count();
        Self {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undo_retraces_a_game_with_its_draws_and_null_moves() {
        let mut random = fastrand::Rng::with_seed(9);
        for fen in ["r3k2r/1P4p1/8/7P/8/8/8/R3K2R w KQkq - 0 1", "k7/p7/8/8/8/8/P7/K7 w - - 65530 1"] {
            let start: Position = fen.parse().unwrap();
            let mut game = Game::new(start);
            let mut trail = Vec::new();
            let mut reversible = Vec::new();
            for _ in 0..300 {
                let position = *game.position();
                let draws = Draws::of(game.position(), game.earlier());
                let Some(mv) = random.choice(position.move_list()) else { break };
                let mv = (random.u8(..8) > 0 || !game.pass()).then_some(mv);
                mv.into_iter().for_each(|mv| game.try_play(mv).unwrap());
                trail.push((Ply { position, mv }, draws));
                reversible.push(position);
                if game.position().halfmoves() == 0 {
                    reversible.clear();
                }
                assert_eq!(game.earlier(), reversible);
            }
            assert_eq!(game.start(), &start);
            assert!(game.plies().eq(trail.iter().map(|(ply, _)| *ply)));
            for (ply, draws) in trail.into_iter().rev() {
                assert_eq!(game.undo(), Some(ply));
                assert_eq!((game.position(), Draws::of(game.position(), game.earlier())), (&ply.position, draws));
            }
            assert_eq!(game.undo(), None);
        }
    }
}
