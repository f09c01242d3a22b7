//! Sides and pieces.

use std::{fmt, ops::Not};

/// A side.
///
/// ```
/// use destrier::{Color, Position};
///
/// assert_eq!(!Position::START.side(), Color::Black);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    /// The side that starts a game.
    White,
    /// The side that replies.
    Black,
}

impl Color {
    pub(crate) const ALL: [Self; 2] = [Self::White, Self::Black];

    #[inline(always)]
    pub(crate) const fn pick<T: Copy>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }

    /// What a pawn's step adds to a square's number.
    #[inline(always)]
    pub(crate) const fn forward(self) -> i32 {
        self.pick(8, -8)
    }

    #[inline(always)]
    pub(crate) const fn back_rank(self) -> u8 {
        self.pick(0, 7)
    }

    pub(crate) const fn name(self) -> &'static str {
        self.pick("white", "black")
    }
}

impl Not for Color {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A kind of piece. It displays as its English name.
///
/// ```
/// assert_eq!(destrier::Role::Knight.to_string(), "knight");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// A pawn.
    Pawn,
    /// A knight.
    Knight,
    /// A bishop.
    Bishop,
    /// A rook.
    Rook,
    /// A queen.
    Queen,
    /// A king.
    King,
}

impl Role {
    pub(crate) const ALL: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// The English letter, in upper case.
    pub(crate) const fn letter(self) -> u8 {
        b"PNBRQK"[self as usize]
    }

    /// Reads an English letter in either case.
    pub(crate) const fn from_letter(letter: u8) -> Option<Self> {
        Some(match letter.to_ascii_uppercase() {
            b'P' => Self::Pawn,
            b'N' => Self::Knight,
            b'B' => Self::Bishop,
            b'R' => Self::Rook,
            b'Q' => Self::Queen,
            b'K' => Self::King,
            _ => return None,
        })
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["pawn", "knight", "bishop", "rook", "queen", "king"][*self as usize])
    }
}

/// A piece of one side.
///
/// ```
/// use destrier::{Color, Piece, Position, Role, Square};
///
/// let piece = Position::START.piece_at(Square::D8).unwrap();
/// assert_eq!(piece, Piece { color: Color::Black, role: Role::Queen });
/// assert_eq!(piece.to_string(), "black queen");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    /// Its side.
    pub color: Color,
    /// Its kind.
    pub role: Role,
}

impl Piece {
    /// The FEN letter: upper case for White.
    pub(crate) const fn letter(self) -> u8 {
        self.color.pick(self.role.letter(), self.role.letter().to_ascii_lowercase())
    }

    pub(crate) const fn from_letter(letter: u8) -> Option<Self> {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        match Role::from_letter(letter) {
            Some(role) => Some(Self { color, role }),
            None => None,
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.color, self.role)
    }
}
