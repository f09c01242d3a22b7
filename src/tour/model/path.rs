//! A tour, or a shorter path, that is read as a stream.

use std::convert::Infallible;
use std::fmt::Debug;
use std::sync::Arc;

use super::cell::{Cell, Leaper};

/// Steps handed over at a time.
pub(in crate::tour) const CHUNK: usize = 1 << 14;

/// A recipe for the steps of a path.
pub(in crate::tour) trait Steps: Debug + Send + Sync {
    /// Hands over the steps in chunks, as the ASCII letters A to H, for as long as `visit` returns `true`.
    fn walk(&self, visit: &mut dyn FnMut(&[u8]) -> bool);
}

impl Steps for Vec<u8> {
    fn walk(&self, visit: &mut dyn FnMut(&[u8]) -> bool) {
        let _ = self.chunks(CHUNK).all(visit);
    }
}

/// A path that visits no square twice. Its steps are only ever walked, so it need not be held in memory.
///
/// ```
/// use std::io::Write;
///
/// use destrier::Budget;
/// use destrier::tour::{self, Grid, Request};
///
/// let tour = tour::solve(&Request::new(Grid::new(100, 100)?), &Budget::unlimited())?.into_tour().unwrap();
/// let mut out = std::io::sink();
/// tour.walk_cells(|cell| writeln!(out, "{cell}"))?;
/// assert_eq!(tour.length(), 10_000);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tour {
    leaper: Leaper,
    start: Cell,
    end: Cell,
    length: u64,
    steps: Arc<dyn Steps>,
}

impl Tour {
    /// The path of `length` squares that `steps` makes.
    pub(in crate::tour) fn new(
        leaper: Leaper,
        [start, end]: [Cell; 2],
        length: u64,
        steps: impl Steps + 'static,
    ) -> Self {
        Self { leaper, start, end, length, steps: Arc::new(steps) }
    }

    /// The path through `cells`, unless it is empty or has a step that is no leap.
    pub(in crate::tour) fn through(leaper: Leaper, cells: &[Cell]) -> Option<Self> {
        let letters: Vec<_> = cells.windows(2).map(|step| leaper.letter(step[0], step[1])).collect::<Option<_>>()?;
        Some(Self::new(leaper, [*cells.first()?, *cells.last()?], cells.len() as u64, letters))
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
        self.length
    }

    /// Whether one more leap would make the path a cycle.
    pub fn is_closed(&self) -> bool {
        self.length() > 2 && self.leaper.letter(self.end, self.start).is_some()
    }

    /// Hands over the steps in chunks, as the ASCII letters A to H of [`Leaper`]. This is the fastest way to read them.
    ///
    /// # Errors
    /// The first error of `visit`, which ends the walk.
    pub fn walk_letters<E>(&self, mut visit: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let mut result = Ok(());
        self.steps.walk(&mut |letters| {
            result = visit(letters);
            result.is_ok()
        });
        result
    }

    /// Every square, for a path that is short enough to hold.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::new();
        let Ok(()) = self.walk_cells(|cell| {
            cells.push(cell);
            Ok::<_, Infallible>(())
        });
        cells
    }

    /// Hands over the squares one by one.
    ///
    /// # Errors
    /// The first error of `visit`, which ends the walk.
    pub fn walk_cells<E>(&self, mut visit: impl FnMut(Cell) -> Result<(), E>) -> Result<(), E> {
        let leaps = self.leaper.leaps();
        let mut cell = self.start;
        visit(cell)?;
        self.walk_letters(|letters| {
            letters.iter().try_for_each(|letter| {
                cell = cell.after(leaps[usize::from(letter - b'A')]);
                visit(cell)
            })
        })
    }
}
