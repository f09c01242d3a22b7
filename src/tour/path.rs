//! A tour, or a shorter path, that is read as a stream.

use super::{Cell, Leaper};

/// Steps handed over at a time.
const CHUNK: usize = 1 << 14;

/// A path that visits no square twice. Its steps are only ever walked, so it need not be held in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tour {
    leaper: Leaper,
    start: Cell,
    end: Cell,
    letters: Vec<u8>,
}

impl Tour {
    /// The path through `cells`, unless it is empty or has a step that is no leap.
    pub(super) fn through(leaper: Leaper, cells: &[Cell]) -> Option<Self> {
        let letters = cells.windows(2).map(|step| leaper.letter(step[0], step[1])).collect::<Option<_>>()?;
        Some(Self { leaper, start: *cells.first()?, end: *cells.last()?, letters })
    }

    /// The first square.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The last square.
    pub fn end(&self) -> Cell {
        self.end
    }

    /// The number of squares.
    pub fn length(&self) -> u64 {
        self.letters.len() as u64 + 1
    }

    /// Whether one more leap would make the path a ring.
    pub fn closed(&self) -> bool {
        self.length() > 2 && self.leaper.letter(self.end, self.start).is_some()
    }

    /// Hands over the steps in chunks, as the ASCII letters A to H, until `visit` fails.
    pub fn walk<E>(&self, visit: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        self.letters.chunks(CHUNK).try_for_each(visit)
    }

    /// Hands over the squares one by one, until `visit` fails.
    pub fn walk_cells<E>(&self, mut visit: impl FnMut(Cell) -> Result<(), E>) -> Result<(), E> {
        let (leaps, mut cell) = (self.leaper.leaps(), self.start);
        visit(cell)?;
        self.walk(|letters| {
            letters.iter().try_for_each(|letter| {
                cell = cell.after(leaps[usize::from(letter - b'A')]);
                visit(cell)
            })
        })
    }
}
