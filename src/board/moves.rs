//! A move in 16 bits.

use std::cmp::Ordering;
use std::fmt;

use arrayvec::ArrayVec;
use thiserror::Error;

use super::{Role, Square};

/// Room for every legal move of any position, reachable or not. With k pieces a side has at most 27k moves, and at
/// most 16 onto each of the 64 - k other squares: never over 640. Under-promotions add at most 66.
pub const MAX_MOVES: usize = 712;

/// The moves of one position.
pub type MoveList = ArrayVec<Move, MAX_MOVES>;

/// What moves, and how. A move carries this so that playing it needs no look at the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Kind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    DoublePush,
    EnPassant,
    Castle,
    PromoteKnight,
    PromoteBishop,
    PromoteRook,
    PromoteQueen,
}

impl Kind {
    pub const PROMOTIONS: [Self; 4] = [Self::PromoteQueen, Self::PromoteKnight, Self::PromoteRook, Self::PromoteBishop];

    #[inline(always)]
    pub(super) const fn from_index(index: u16) -> Self {
        match index {
            0 => Self::Pawn,
            1 => Self::Knight,
            2 => Self::Bishop,
            3 => Self::Rook,
            4 => Self::Queen,
            5 => Self::King,
            6 => Self::DoublePush,
            7 => Self::EnPassant,
            8 => Self::Castle,
            9 => Self::PromoteKnight,
            10 => Self::PromoteBishop,
            11 => Self::PromoteRook,
            _ => Self::PromoteQueen,
        }
    }

    /// The piece that leaves the first square.
    #[inline(always)]
    pub const fn role(self) -> Role {
        use Role::*;
        // A `match` here, or in `arriving`, would compile to a jump that is hard to predict.
        const ROLES: [Role; 13] = [Pawn, Knight, Bishop, Rook, Queen, King, Pawn, Pawn, King, Pawn, Pawn, Pawn, Pawn];
        ROLES[self as usize]
    }

    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        if self as u8 >= Self::PromoteKnight as u8 { Some(self.arriving()) } else { None }
    }

    /// The piece that arrives.
    #[inline(always)]
    pub const fn arriving(self) -> Role {
        use Role::*;
        const ROLES: [Role; 13] =
            [Pawn, Knight, Bishop, Rook, Queen, King, Pawn, Pawn, King, Knight, Bishop, Rook, Queen];
        ROLES[self as usize]
    }
}

/// A move. It displays in UCI notation, with castling as the king's own move (`e1g1`).
///
/// A move comes from a position: see [`legal_moves`](crate::Position::legal_moves) and
/// [`parse_move`](crate::Position::parse_move).
///
/// ```
/// use destrier::{Position, Role, Square};
///
/// let position: Position = "7k/P7/8/8/8/8/8/K7 w - - 0 1".parse()?;
/// let mv = position.parse_move("a8=Q+")?;
/// assert_eq!((mv.from(), mv.to(), mv.promotion()), (Square::A7, Square::A8, Some(Role::Queen)));
/// assert_eq!(mv.to_string(), "a7a8q");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(u16);

/// Moves sort by [`from`](Move::from), then by [`to`](Move::to), then by promotion, from knight to queen.
///
/// ```
/// let mut moves: Vec<_> = destrier::Position::START.legal_moves().collect();
/// moves.sort();
/// assert_eq!(moves[0].to_string(), "b1a3");
/// assert_eq!(moves[19].to_string(), "h2h4");
/// ```
impl Ord for Move {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl PartialOrd for Move {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Move {
    /// No move: it is legal nowhere. Tables hold it in empty slots.
    pub(crate) const NONE: Self = Self(0);

    /// In castling, `to` is the rook's square.
    #[inline(always)]
    pub(crate) const fn new(kind: Kind, from: Square, to: Square) -> Self {
        Self(from as u16 | (to as u16) << 6 | (kind as u16) << 12)
    }

    #[inline(always)]
    pub(crate) const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub(crate) const fn bits(self) -> u16 {
        self.0
    }

    /// It holds the whole move, so only equal moves have equal keys.
    fn sort_key(self) -> (Square, Square, u8) {
        (self.from(), self.to(), self.kind() as u8)
    }

    /// The square that the piece leaves.
    #[inline(always)]
    pub const fn from(self) -> Square {
        Square::new(self.0 as u32)
    }

    /// The square that it moves to; in castling, the square of the rook.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::new(self.0 as u32 >> 6)
    }

    #[inline(always)]
    pub(crate) const fn kind(self) -> Kind {
        Kind::from_index(self.0 >> 12)
    }

    /// The piece that moves; in castling, the king.
    #[inline(always)]
    pub const fn role(self) -> Role {
        self.kind().role()
    }

    /// Whether the move castles.
    pub const fn is_castling(self) -> bool {
        matches!(self.kind(), Kind::Castle)
    }

    /// Whether the move captures en passant.
    pub const fn is_en_passant(self) -> bool {
        matches!(self.kind(), Kind::EnPassant)
    }

    /// The piece that a pawn becomes.
    #[inline(always)]
    pub const fn promotion(self) -> Option<Role> {
        self.kind().promotion()
    }

    /// The UCI text for Chess960, where castling is the king taking its own rook.
    ///
    /// ```
    /// let position: destrier::Position = "4k3/8/8/8/8/8/8/4K2R w K - 0 1".parse()?;
    /// let mv = position.parse_move("O-O")?;
    /// assert_eq!(mv.to_string(), "e1g1");
    /// assert_eq!(mv.to_uci_chess960(), "e1h1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_uci_chess960(self) -> String {
        self.uci(true).into_iter().filter(|&byte| byte != 0).map(char::from).collect()
    }

    /// Where the king and the rook land, if this move castles.
    #[inline(always)]
    pub(crate) const fn castling_squares(self) -> (Square, Square) {
        let (king, rook) = if self.to().file() > self.from().file() { (6, 5) } else { (2, 3) };
        (Square::at(king, self.from().rank()), Square::at(rook, self.from().rank()))
    }

    /// The UCI text, padded with a zero byte. Castling is king takes rook under `chess960`, and also wherever the
    /// king does not start on the e-file, since the king's own move could then be mistaken for a plain one.
    #[inline(always)]
    pub(crate) fn uci(self, chess960: bool) -> [u8; 5] {
        let classical = self.kind() == Kind::Castle && !chess960 && self.from().file() == 4;
        let to = if classical { self.castling_squares().0 } else { self.to() };
        let [from_file, from_rank] = self.from().name();
        let [to_file, to_rank] = to.name();
        [from_file, from_rank, to_file, to_rank, b"\0\0\0\0\0\0\0\0\0nbrq"[self.kind() as usize]]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.uci(false).into_iter().filter(|&byte| byte != 0).try_for_each(|byte| write!(f, "{}", char::from(byte)))
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The error of a [`Move`] that is not legal in the position where it was used.
///
/// ```
/// let start = destrier::Position::START;
/// let mv = start.parse_move("e4")?;
/// let error = start.try_play(mv)?.try_play(mv).unwrap_err();
/// assert_eq!(error.to_string(), "e2e4 is not legal in this position");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{mv} is not legal in this position")]
#[non_exhaustive]
pub struct IllegalMove {
    /// The move that was refused.
    pub mv: Move,
}
