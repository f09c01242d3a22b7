//! Squares, and the piece that leaps between them.

use std::fmt;
use std::str::FromStr;

/// A square of a board of any size, counted from 0 at the bottom left. After file z come aa, ab and so on.
///
/// ```
/// use destrier::tour::Cell;
///
/// assert_eq!("b3".parse(), Ok(Cell::new(1, 2)));
/// assert_eq!(Cell::new(26, 99).to_string(), "aa100");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column, from the left.
    pub file: u32,
    /// The row, from the bottom.
    pub rank: u32,
}

impl Cell {
    /// A square that no board has.
    pub(crate) const NOWHERE: Self = Self { file: u32::MAX, rank: u32::MAX };

    /// The square on a file and a rank.
    pub const fn new(file: u32, rank: u32) -> Self {
        Self { file, rank }
    }

    /// Reads a name such as `a1` or `AB12`.
    pub(crate) fn from_name(name: &str) -> Option<Self> {
        let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let file = letters.bytes().try_fold(0u32, |file, letter| {
            file.checked_mul(26)?.checked_add(u32::from(letter.to_ascii_lowercase() - b'a') + 1)
        })?;
        Some(Self { file: file.checked_sub(1)?, rank: digits.parse::<u32>().ok()?.checked_sub(1)? })
    }

    /// 0 for the colour of a1, 1 for the other.
    pub(crate) fn color(self) -> usize {
        ((self.file ^ self.rank) & 1) as usize
    }

    /// The square a leap away. Past the left or bottom edge it wraps to one that no grid contains.
    pub(crate) fn after(self, leap: Leap) -> Self {
        Self { file: self.file.wrapping_add_signed(leap.files), rank: self.rank.wrapping_add_signed(leap.ranks) }
    }
}

/// The text is not the name of a [`Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a square's name is letters and then a number from 1, such as a1")]
#[non_exhaustive]
pub struct CellError;

impl FromStr for Cell {
    type Err = CellError;

    fn from_str(name: &str) -> Result<Self, CellError> {
        Self::from_name(name).ok_or(CellError)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut letters = arrayvec::ArrayVec::<char, 7>::new();
        let mut rest = u64::from(self.file) + 1;
        while rest > 0 {
            letters.push(char::from(b'a' + ((rest - 1) % 26) as u8));
            rest = (rest - 1) / 26;
        }
        letters.iter().rev().try_for_each(|&letter| fmt::Write::write_char(f, letter))?;
        write!(f, "{}", u64::from(self.rank) + 1)
    }
}

/// One move, as a displacement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leap {
    /// Files to the right.
    pub files: i32,
    /// Ranks up.
    pub ranks: i32,
}

/// A piece that leaps so far along one axis and so far along the other. Its leaps are lettered clockwise:
///
/// ```text
/// . A . B .
/// H . . . C
/// . . K . .
/// G . . . D
/// . F . E .
/// ```
///
/// ```
/// use destrier::tour::Leaper;
///
/// assert_eq!(Leaper::new(2, 1), Some(Leaper::KNIGHT));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Leaper {
    short: u16,
    long: u16,
}

impl Leaper {
    /// The (1, 2) leaper.
    pub const KNIGHT: Self = Self { short: 1, long: 2 };

    /// The (a, b) leaper, unless it would stand still.
    pub fn new(a: u16, b: u16) -> Option<Self> {
        (a.max(b) > 0).then_some(Self { short: a.min(b), long: a.max(b) })
    }

    /// Its two distances, the shorter first.
    pub fn reach(self) -> (u32, u32) {
        (self.short.into(), self.long.into())
    }

    /// The leaps A to H. Those of a straight or diagonal leaper coincide in pairs.
    pub(crate) fn leaps(self) -> [Leap; 8] {
        let a = i32::from(self.short);
        let b = i32::from(self.long);
        [(-a, b), (a, b), (b, a), (b, -a), (a, -b), (-a, -b), (-b, -a), (-b, a)]
            .map(|(files, ranks)| Leap { files, ranks })
    }

    /// The letter of the leap between two squares, if there is one.
    pub(crate) fn letter(self, from: Cell, to: Cell) -> Option<u8> {
        (b'A'..).zip(self.leaps()).find(|&(_, leap)| from.after(leap) == to).map(|(letter, _)| letter)
    }

    /// The greatest common divisor of its two distances: it only ever moves by multiples of this.
    pub(crate) fn stride(self) -> u32 {
        let (mut a, mut b) = self.reach();
        while a > 0 {
            b %= a;
            std::mem::swap(&mut a, &mut b);
        }
        b
    }

    /// Whether every leap lands on the other colour.
    pub(crate) fn changes_color(self) -> bool {
        (self.short ^ self.long) & 1 == 1
    }
}
