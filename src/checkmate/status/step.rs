//! One step in the explanation of a scan.

use super::pattern::Pattern;
use crate::board::{Bitboard, Move, Square};

/// What a [`Step`] says. "The king" is that of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum StepKind {
    /// The king on the square is not in check.
    NoCheck,
    /// The king on the square is in check from the attackers.
    Check,
    /// The king cannot go to the square, because its own piece stands there.
    OwnPiece,
    /// The king cannot take the piece on the square, because the attackers guard it.
    GuardedPiece,
    /// The king cannot go to the square, which lies behind it on the attackers' line.
    BehindKing,
    /// The king cannot go to the square, because the attackers cover it.
    AttackedSquare,
    /// The king can take the piece on the square.
    KingCapture,
    /// The king can step to the empty square.
    Flight,
    /// The attackers all check the king on the square, so only it may move.
    MultipleCheck,
    /// The piece on the square is pinned by the attackers.
    Pin,
    /// The piece on the square cannot take the checker on the target, because the attackers pin it.
    PinnedCapture,
    /// The moves take the checker on the square.
    Capture,
    /// The king aside, no piece can take the checker on the square.
    NoCapture,
    /// The checker on the square is a knight or a pawn, so there is no line to block.
    LeaperCheck,
    /// The checker on the square is next to the king, so there is no line to block.
    ContactCheck,
    /// The piece on the square cannot block on the targets, because the attackers pin it.
    PinnedBlock,
    /// The moves block the checker on the square, whose line is the targets.
    Block,
    /// No piece can block the checker on the square, whose line is the targets.
    NoBlock,
    /// The king on the square is checkmated.
    Checkmate,
    /// The king on the square is stalemated.
    Stalemate,
    /// The moves are all the ways out of check for the king on the square.
    Evasions,
    /// Play goes on; the moves are all the legal ones.
    LegalMoves,
    /// The game is drawn: neither side has the pieces to mate.
    InsufficientMaterial,
    /// The game is drawn by fivefold repetition.
    Fivefold,
    /// The game is drawn by the 75-move rule.
    SeventyFiveMoves,
    /// A draw can be claimed by threefold repetition.
    Threefold,
    /// A draw can be claimed by the fifty-move rule.
    FiftyMoves,
    /// The mate of the king on the square, by the attackers, has the name that [`Step::pattern`] gives.
    Pattern,
    /// The game is drawn: no mate can be set up on the squares that the men can reach. The targets are the men that can
    /// never move or be taken.
    Dead,
}

/// One fact of [`Game::explain`](crate::Game::explain). Its [`StepKind`] says what its parts mean.
///
/// ```
/// let game = destrier::Game::new("R6k/6rp/8/8/8/8/8/7K b".parse()?);
/// let steps = game.explain();
/// let block = steps.iter().find(|step| step.kind() == destrier::StepKind::Block).ok_or("no block")?;
/// assert_eq!(block.moves()[0].to_string(), "g7g8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) kind: StepKind,
    pub(super) square: Option<Square>,
    pub(super) attackers: Bitboard,
    pub(super) targets: Bitboard,
    pub(super) moves: Vec<Move>,
    pub(super) pattern: Option<Pattern>,
}

impl Step {
    /// A step about the whole game.
    pub(super) fn new(kind: StepKind) -> Self {
        Self {
            kind,
            square: None,
            attackers: Bitboard::EMPTY,
            targets: Bitboard::EMPTY,
            moves: Vec::new(),
            pattern: None,
        }
    }

    /// A step about one square.
    pub(super) fn at(kind: StepKind, square: Square) -> Self {
        Self { square: Some(square), ..Self::new(kind) }
    }

    /// The step that says that a position with these `fixed` men is dead.
    pub(in crate::checkmate) fn dead(fixed: Bitboard) -> Self {
        Self { targets: fixed, ..Self::new(StepKind::Dead) }
    }

    /// What the step says.
    pub fn kind(&self) -> StepKind {
        self.kind
    }

    /// The square that it is about, unless it is about the whole game.
    pub fn square(&self) -> Option<Square> {
        self.square
    }

    /// The enemy pieces that check, guard or pin.
    pub fn attackers(&self) -> impl Iterator<Item = Square> + use<> {
        self.attackers.into_iter()
    }

    /// Where a piece would have to go to take or block the checker, or the fixed men of a dead position.
    pub fn targets(&self) -> impl Iterator<Item = Square> + use<> {
        self.targets.into_iter()
    }

    /// The square, the attackers and the targets, in that order: what a diagram would mark.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        self.square.into_iter().chain(self.attackers()).chain(self.targets())
    }

    /// The legal moves that it names.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The pattern that it names.
    pub fn pattern(&self) -> Option<Pattern> {
        self.pattern
    }
}
