//! Boards of any size, their squares, and the piece that leaps between them.

use std::collections::BTreeSet;
use std::fmt;

use crate::tour::Refusal;

/// A square, counted from 0 at the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The column, from the left.
    pub file: u32,
    /// The row, from the bottom.
    pub rank: u32,
}

impl Cell {
    /// A square that no board has.
    pub const NOWHERE: Self = Self { file: u32::MAX, rank: u32::MAX };

    /// Reads a name such as `a1` or `AB12`.
    pub fn from_name(name: &str) -> Option<Self> {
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
    pub fn colour(self) -> usize {
        ((self.file ^ self.rank) & 1) as usize
    }

    /// The square a leap away. Past the left or bottom edge it wraps to one that no grid contains.
    pub fn after(self, leap: Leap) -> Self {
        Self { file: self.file.wrapping_add_signed(leap.files), rank: self.rank.wrapping_add_signed(leap.ranks) }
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub fn leaps(self) -> [Leap; 8] {
        let (a, b) = (i32::from(self.short), i32::from(self.long));
        [(-a, b), (a, b), (b, a), (b, -a), (a, -b), (-a, -b), (-b, -a), (-b, a)]
            .map(|(files, ranks)| Leap { files, ranks })
    }

    /// The letter of the leap between two squares, if there is one.
    pub fn letter(self, from: Cell, to: Cell) -> Option<u8> {
        (b'A'..).zip(self.leaps()).find(|&(_, leap)| from.after(leap) == to).map(|(letter, _)| letter)
    }

    /// Whether every leap lands on the other colour.
    pub fn changes_colour(self) -> bool {
        (self.short ^ self.long) & 1 == 1
    }
}

/// A rectangle, perhaps with holes, and the piece that tours it. It takes no memory for its squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid {
    files: u32,
    ranks: u32,
    holes: BTreeSet<Cell>,
    leaper: Leaper,
}

impl Grid {
    /// The longest side.
    pub const MAX_SIDE: u32 = 1_000_000;

    /// A plain rectangle for a knight.
    pub fn new(files: u64, ranks: u64) -> Result<Self, Refusal> {
        match (files.min(ranks), files.max(ranks)) {
            (0, _) => Err(Refusal::NoSquares),
            (_, side) if side > Self::MAX_SIDE.into() => Err(Refusal::SideTooLong),
            _ => Ok(Self { files: files as u32, ranks: ranks as u32, holes: BTreeSet::new(), leaper: Leaper::KNIGHT }),
        }
    }

    /// The same board without these squares.
    pub fn with_holes(mut self, holes: impl IntoIterator<Item = Cell>) -> Result<Self, Refusal> {
        for cell in holes {
            self.admit_within(cell)?;
            self.holes.insert(cell);
        }
        if self.squares() == 0 { Err(Refusal::NoSquares) } else { Ok(self) }
    }

    /// The same board for another piece.
    pub fn with_leaper(self, leaper: Leaper) -> Self {
        Self { leaper, ..self }
    }

    /// The width.
    pub fn files(&self) -> u32 {
        self.files
    }

    /// The height.
    pub fn ranks(&self) -> u32 {
        self.ranks
    }

    /// The piece that tours the board.
    pub fn leaper(&self) -> Leaper {
        self.leaper
    }

    /// The squares of the rectangle that the board lacks.
    pub fn holes(&self) -> impl Iterator<Item = Cell> {
        self.holes.iter().copied()
    }

    /// Whether this is a knight on a whole rectangle.
    pub fn is_plain(&self) -> bool {
        self.holes.is_empty() && self.leaper == Leaper::KNIGHT
    }

    /// The size of the rectangle, holes included.
    pub fn area(&self) -> u64 {
        u64::from(self.files) * u64::from(self.ranks)
    }

    /// How many squares a tour visits.
    pub fn squares(&self) -> u64 {
        self.area() - self.holes.len() as u64
    }

    /// How many squares have each [`Cell::colour`].
    pub fn colours(&self) -> [u64; 2] {
        let mut counts = [self.area().div_ceil(2), self.area() / 2];
        self.holes.iter().for_each(|hole| counts[hole.colour()] -= 1);
        counts
    }

    /// Whether the piece may stand on `cell`.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.file < self.files && cell.rank < self.ranks && !self.holes.contains(&cell)
    }

    /// The squares in reading order, from the top left.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        let row = |rank| (0..self.files).map(move |file| Cell { file, rank });
        (0..self.ranks).rev().flat_map(row).filter(|cell| !self.holes.contains(cell))
    }

    /// The square in a row and a column, counted from 0 at the top left.
    pub fn at(&self, row: u64, column: u64) -> Option<Cell> {
        (row < self.ranks.into() && column < self.files.into())
            .then(|| Cell { file: column as u32, rank: self.ranks - 1 - row as u32 })
    }

    /// Refuses a square that the piece may not stand on.
    pub(in crate::tour) fn admit(&self, cell: Cell) -> Result<(), Refusal> {
        self.admit_within(cell)?;
        if self.holes.contains(&cell) { Err(Refusal::OnHole(cell)) } else { Ok(()) }
    }

    fn admit_within(&self, cell: Cell) -> Result<(), Refusal> {
        let corner = Cell { file: self.files - 1, rank: self.ranks - 1 };
        if cell.file > corner.file || cell.rank > corner.rank {
            Err(Refusal::OffBoard { cell, corner })
        } else {
            Ok(())
        }
    }

    /// Where a square of the rectangle comes in reading order, holes included.
    pub(in crate::tour) fn index(&self, cell: Cell) -> usize {
        (self.ranks - 1 - cell.rank) as usize * self.files as usize + cell.file as usize
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.files, self.ranks)
    }
}
