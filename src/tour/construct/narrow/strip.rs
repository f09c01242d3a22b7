//! A narrow board as rows across its width, shortened, with a frontier step for each square.

use super::wanted::{Ends, Wanted};
use crate::tour::Cell;
use crate::tour::model::frontier::{End, Goal, SquareStep};

/// The rows that a cut removes come in multiples of this, and slots repeat after it.
pub const PERIOD: u32 = 4;

/// A knight's moves to later rows, in rows and columns.
pub const FORWARD: [(i32, i32); 4] = [(1, -2), (1, 2), (2, -1), (2, 1)];

/// Where rows were taken out.
#[derive(Clone, Copy, Debug)]
pub struct Cut {
    /// The row of the short board that they stood before.
    pub row: u32,
    pub removed: u32,
}

/// How rows and columns lie on the board.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub width: u32,
    pub length: u32,
    /// Whether rows are files.
    sideways: bool,
    flipped: bool,
}

impl Layout {
    pub fn cell(self, (row, column): (u32, u32)) -> Cell {
        let row = if self.flipped { self.length - 1 - row } else { row };
        if self.sideways { Cell { file: row, rank: column } } else { Cell { file: column, rank: row } }
    }

    /// Whether `column` is one of the two inner lines of a board 4 wide.
    fn is_inner(self, column: u32) -> bool {
        self.width == 4 && matches!(column, 1 | 2)
    }

    pub fn place(self, cell: Cell) -> (u32, u32) {
        let (row, column) = if self.sideways { (cell.file, cell.rank) } else { (cell.rank, cell.file) };
        (if self.flipped { self.length - 1 - row } else { row }, column)
    }
}

/// A square of the short board.
#[derive(Clone, Debug)]
pub struct Square {
    pub step: SquareStep,
    /// Which of [`FORWARD`] each of `step.ahead` is.
    pub directions: [u8; 4],
    /// Those of `step.ahead`, a bit each, that join the two inner lines of a board 4 wide.
    pub inner_moves: u8,
    /// Whether it lies on one of those lines.
    pub inner: bool,
    /// Its colour, if the path may leave it out.
    pub optional: Option<usize>,
}

pub struct Strip {
    pub wanted: Wanted,
    pub layout: Layout,
    pub goal: Goal,
    /// On a board 4 wide no move joins two outer squares. Counting the moves at each kind of square then shows that
    /// the moves between the inner lines, plus two for each inner square omitted, come to this at most.
    pub slack: u8,
    pub cuts: Vec<Cut>,
    pub squares: Vec<Square>,
}

impl Strip {
    pub fn new(wanted: &Wanted, flipped: bool, margin: u32) -> Self {
        let Wanted { files, ranks, ends, .. } = *wanted;
        let layout = Layout { width: files.min(ranks), length: files.max(ranks), sideways: files > ranks, flipped };
        let (goal, named) = match ends {
            Ends::Cycle(through) => (Goal::Cycle, Vec::from_iter(through)),
            Ends::Both(from, to) => (Goal::Path { free_ends: 0 }, vec![from, to]),
            Ends::One(end, _) => (Goal::Path { free_ends: 1 }, vec![end]),
        };

        let mut marks: Vec<_> = named.iter().map(|&cell| layout.place(cell).0).chain([0, layout.length - 1]).collect();
        marks.sort_unstable();
        let mut cuts = Vec::new();
        let mut rows = Vec::new();
        for gap in marks.windows(2) {
            let removed = (gap[1] - gap[0]).saturating_sub(2 * margin) / PERIOD * PERIOD;
            if removed > 0 {
                cuts.push(Cut { row: rows.len() as u32 + margin, removed });
            }
            let middle = gap[1].min(gap[0] + margin);
            rows.extend((gap[0]..middle).chain(middle + removed..gap[1]));
        }
        rows.push(layout.length - 1);

        let slot = |row: u32, column: u32| (row % PERIOD * layout.width + column) as u8;
        let square = |row: u32, column: u32| {
            let cell = layout.cell((rows[row as usize], column));
            let end = match ends {
                Ends::Both(..) | Ends::One(..) if named.contains(&cell) => End::Always,
                Ends::One(_, color) if cell.color() == color => End::Maybe,
                _ => End::Never,
            };
            let step = SquareStep { slot: slot(row, column), ahead: Default::default(), end };
            let optional = (!named.contains(&cell)).then_some(cell.color());
            let mut square =
                Square { step, directions: [0; 4], inner_moves: 0, inner: layout.is_inner(column), optional };
            for (direction, (down, across)) in (0..).zip(FORWARD) {
                let next_row = row.wrapping_add_signed(down);
                let next_column = column.wrapping_add_signed(across);
                if (next_row as usize) < rows.len() && next_column < layout.width {
                    let index = square.step.ahead.len();
                    square.directions[index] = direction;
                    square.inner_moves |= u8::from(square.inner && layout.is_inner(next_column)) << index;
                    square.step.ahead.push(slot(next_row, next_column));
                }
            }
            square
        };
        let squares =
            (0..rows.len() as u32 * layout.width).map(|at| square(at / layout.width, at % layout.width)).collect();
        let inner_ends = named.iter().filter(|&&cell| layout.is_inner(layout.place(cell).1)).count() as u8;
        let omitted = wanted.omitted[0] + wanted.omitted[1];
        let slack = if goal == Goal::Cycle { omitted } else { (omitted + 1).saturating_sub(inner_ends) };
        Self { wanted: *wanted, layout, goal, slack, cuts, squares }
    }

    /// The cut whose row starts at this square.
    pub fn cut_at(&self, square: usize) -> Option<usize> {
        self.cuts.iter().position(|cut| (cut.row * self.layout.width) as usize == square)
    }

    /// The squares in one period.
    pub fn period(&self) -> usize {
        (PERIOD * self.layout.width) as usize
    }
}
