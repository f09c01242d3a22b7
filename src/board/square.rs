//! The 64 squares.

use std::{fmt, str::FromStr};

use thiserror::Error;

use super::Color;

macro_rules! squares {
    ($($name:ident)*) => {
        /// A square of the chess board. It parses from its name, in either case, and displays as it.
        ///
        /// ```
        /// let square: destrier::Square = "e4".parse()?;
        /// assert_eq!((square, square.file(), square.rank()), (destrier::Square::E4, 4, 3));
        /// # Ok::<(), destrier::SquareError>(())
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Square {
            $(#[doc = stringify!($name)] $name),*
        }

        impl Square {
            /// The square numbered by the low six bits of `index`: a1 is 0, b1 is 1, h8 is 63.
            #[inline(always)]
            pub(crate) const fn new(index: u32) -> Self {
                #[allow(non_upper_case_globals)]
                mod number {
                    $(pub const $name: u32 = super::Square::$name as u32;)*
                }
                match index & 63 {
                    $(number::$name => Self::$name,)*
                    _ => Self::A1,
                }
            }
        }
    };
}

squares! {
    A1 B1 C1 D1 E1 F1 G1 H1
    A2 B2 C2 D2 E2 F2 G2 H2
    A3 B3 C3 D3 E3 F3 G3 H3
    A4 B4 C4 D4 E4 F4 G4 H4
    A5 B5 C5 D5 E5 F5 G5 H5
    A6 B6 C6 D6 E6 F6 G6 H6
    A7 B7 C7 D7 E7 F7 G7 H7
    A8 B8 C8 D8 E8 F8 G8 H8
}

impl Square {
    /// Every square: a1, b1, and so on to h8.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        (0..64).map(Self::new)
    }

    #[inline(always)]
    pub(crate) const fn at(file: u8, rank: u8) -> Self {
        Self::new(rank as u32 * 8 + file as u32)
    }

    /// Reads a file letter, in either case, and a rank digit.
    #[inline]
    pub(crate) fn from_name(file: u8, rank: u8) -> Option<Self> {
        let file = file.to_ascii_lowercase().wrapping_sub(b'a');
        let rank = rank.wrapping_sub(b'1');
        (file < 8 && rank < 8).then(|| Self::at(file, rank))
    }

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        self as usize
    }

    /// The file, from 0 for a to 7 for h.
    #[inline(always)]
    pub const fn file(self) -> u8 {
        self as u8 & 7
    }

    /// The rank, from 0 for the first to 7 for the eighth.
    #[inline(always)]
    pub const fn rank(self) -> u8 {
        self as u8 >> 3
    }

    /// The square `delta` places on, which the caller knows to be on the board.
    #[inline(always)]
    pub(crate) const fn offset(self, delta: i32) -> Self {
        Self::new((self as i32 + delta) as u32)
    }

    /// This square as `side` sees it, with its own back rank first.
    #[inline(always)]
    pub(crate) const fn seen_by(self, side: Color) -> Self {
        Self::new(self as u32 ^ (side as u32 * 56))
    }

    /// The number of king moves to `other`.
    #[inline(always)]
    pub(crate) fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    #[inline(always)]
    pub(crate) const fn name(self) -> [u8; 2] {
        [b'a' + self.file(), b'1' + self.rank()]
    }
}

/// The error of text that names no [`Square`].
///
/// ```
/// assert!("e9".parse::<destrier::Square>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("a square is a file from a to h and a rank from 1 to 8, such as e4")]
#[non_exhaustive]
pub struct SquareError;

impl FromStr for Square {
    type Err = SquareError;

    fn from_str(text: &str) -> Result<Self, SquareError> {
        let &[file, rank] = text.as_bytes() else { return Err(SquareError) };
        Self::from_name(file, rank).ok_or(SquareError)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [file, rank] = self.name().map(char::from);
        write!(f, "{file}{rank}")
    }
}
