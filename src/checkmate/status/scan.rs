//! The check and checkmate scan.

use std::ops::ControlFlow::Continue;

use arrayvec::ArrayVec;

use crate::board::movegen::Each;
use crate::board::{Bitboard, Color, Cpu, Draws, Game, Kind, Move, Portable, Position, Square};

/// Room for every way out of a check: 8 king moves, 16 moves onto each of 7 squares, and under-promotions.
const MOST_ESCAPES: usize = 160;

/// Whether the side to move is in check, and whether it can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// Not in check, with a legal move.
    Normal,
    /// In check, with a way out.
    Check,
    /// In check, with no way out.
    Checkmate,
    /// Not in check, with no legal move.
    Stalemate,
}

impl Verdict {
    /// 0 for no check, stalemate too; 1 for check; 2 for checkmate.
    pub fn code(self) -> u8 {
        match self {
            Self::Normal | Self::Stalemate => 0,
            Self::Check => 1,
            Self::Checkmate => 2,
        }
    }
}

/// What the scan found: who checks, and every way out.
///
/// ```
/// let position = "R6k/6rp/8/8/8/8/8/7K b - - 0 1".parse()?;
/// let status = destrier::Game::new(position).status();
/// assert_eq!(status.verdict(), destrier::Verdict::Check);
/// assert_eq!(status.blocks().map(|mv| mv.to_string()).collect::<Vec<_>>(), ["g7g8"]);
/// # Ok::<(), destrier::FenError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Status {
    side: Color,
    move_count: u32,
    checkers: Bitboard,
    draws: Draws,
    /// Every legal move, if in check.
    escapes: ArrayVec<Move, MOST_ESCAPES>,
    /// Whether an en passant capture would take the checker, rather than block.
    pawn_checks: bool,
}

impl Position {
    /// Check, checkmate or stalemate, and the ways out of a check. A position has no history, so only
    /// [`Game::status`] sees repetitions.
    ///
    /// ```
    /// let position: destrier::Position = "R5k1/5ppp/8/8/8/8/8/7K b - - 0 1".parse()?;
    /// assert_eq!(position.status().verdict(), destrier::Verdict::Checkmate);
    /// # Ok::<(), destrier::FenError>(())
    /// ```
    pub fn status(&self) -> Status {
        Game::new(*self).status()
    }
}

impl Game {
    /// Scans the present position.
    pub fn status(&self) -> Status {
        let mut status = Status::empty();
        status.scan(Portable, self.position(), self.earlier());
        status
    }
}

impl Status {
    #[inline(always)]
    pub(crate) fn empty() -> Self {
        let side = Color::White;
        let checkers = Bitboard::EMPTY;
        let draws = Draws::default();
        Self { side, move_count: 0, checkers, draws, escapes: ArrayVec::new(), pawn_checks: false }
    }

    /// Works from the checkers: can the king step away, and can the checker be taken or its line blocked?
    /// It fills `self` in place, as a stream of positions would otherwise spend its time copying the list.
    #[inline(always)]
    pub(crate) fn scan<C: Cpu>(&mut self, cpu: C, position: &Position, earlier: &[Position]) {
        let threats = position.threats();
        self.escapes.clear();
        self.move_count = if threats.checkers.is_empty() {
            position.count_moves(cpu, threats)
        } else {
            let mut keep = Each(|mv| {
                self.escapes.push(mv);
                Continue(())
            });
            let _ = position.generate_king(cpu, threats, Bitboard::FULL, &mut keep);
            let _ = position.generate_men(cpu, threats, Bitboard::FULL, &mut keep);
            let passed = position.en_passant().map_or(Bitboard::EMPTY, Square::bit);
            self.pawn_checks = (passed.forward(!position.side()) & threats.checkers).any();
            self.escapes.len() as u32
        };
        self.draws = if self.move_count == 0 { Draws::default() } else { Draws::of(position, earlier) };
        self.side = position.side();
        self.checkers = threats.checkers;
    }

    /// Check, checkmate, stalemate or none of them.
    #[inline]
    pub fn verdict(&self) -> Verdict {
        match (self.checkers.any(), self.move_count > 0) {
            (false, true) => Verdict::Normal,
            (true, true) => Verdict::Check,
            (true, false) => Verdict::Checkmate,
            (false, false) => Verdict::Stalemate,
        }
    }

    /// The side to move.
    #[inline]
    pub fn side(&self) -> Color {
        self.side
    }

    /// The number of legal moves.
    #[inline]
    pub fn move_count(&self) -> u32 {
        self.move_count
    }

    /// The squares that give check.
    pub fn checkers(&self) -> impl Iterator<Item = Square> + use<> {
        self.checkers.into_iter()
    }

    /// The king's moves out of check.
    pub fn flights(&self) -> impl Iterator<Item = Move> {
        self.escapes.iter().copied().filter(|mv| mv.kind() == Kind::King)
    }

    /// The captures of the checker by any piece but the king.
    pub fn captures(&self) -> impl Iterator<Item = Move> {
        self.escapes.iter().copied().filter(|&mv| mv.kind() != Kind::King && self.takes_checker(mv))
    }

    /// The moves onto the line of the check.
    pub fn blocks(&self) -> impl Iterator<Item = Move> {
        self.escapes.iter().copied().filter(|&mv| mv.kind() != Kind::King && !self.takes_checker(mv))
    }

    /// The draw rules that hold; none in checkmate or stalemate.
    #[inline]
    pub fn draws(&self) -> Draws {
        self.draws
    }

    fn takes_checker(&self, mv: Move) -> bool {
        self.checkers.has(mv.to()) || mv.kind() == Kind::EnPassant && self.pawn_checks
    }
}
