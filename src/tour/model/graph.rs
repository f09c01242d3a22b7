//! A board held in memory as a graph, for the searches.

use arrayvec::ArrayVec;

use super::cell::Cell;
use super::error::TourError;
use super::grid::Grid;
use super::path::Tour;
use super::request::Request;
use crate::budget::{Allowance, Budget, Reservation, Stopped};

/// The largest board that a search holds.
const MAX_AREA: u64 = 1 << 20;
const NONE: u32 = u32::MAX;

/// A square's place in reading order, holes left out.
pub type Vertex = usize;

/// The squares of a board and the leaps between them.
pub struct Graph<'a> {
    pub grid: &'a Grid,
    pub cells: Vec<Cell>,
    links: Vec<ArrayVec<u32, 8>>,
    colors: Vec<u8>,
}

impl<'a> Graph<'a> {
    /// The memory for a search of `grid`, unless the board is too large to hold.
    pub fn reserve(grid: &Grid, bytes_a_square: usize, budget: &Budget) -> Result<Reservation, TourError> {
        let area = grid.area();
        if area > MAX_AREA {
            return Err(TourError::TooLargeToSearch { area, limit: MAX_AREA });
        }
        Ok(budget.memory().reserve(bytes_a_square * area as usize)?)
    }

    /// The board of a resolved request, once its memory is reserved, with each square's neighbours in the order of the method.
    /// The squares of `begin` keep only the moves that it leaves open, so every path from its start follows it.
    pub fn new(request: &'a Request, allowance: &mut Allowance) -> Result<Self, Stopped> {
        let grid = &request.grid;
        let leaper = request.grid.leaper();
        let mut cells = Vec::new();
        let mut vertices = vec![NONE; grid.area() as usize];
        for cell in grid.cells() {
            allowance.pass(cells.len())?;
            vertices[grid.index(cell)] = cells.len() as u32;
            cells.push(cell);
        }
        let prefix: Vec<u32> = request.prefix.iter().map(|&cell| vertices[grid.index(cell)]).collect();
        request.prefix.iter().rev().skip(1).for_each(|&cell| vertices[grid.index(cell)] = NONE);

        let mut leaps = Vec::new();
        for leap in request.move_order().leaps(leaper) {
            if !leaps.contains(&leap) {
                leaps.push(leap);
            }
        }
        let stride = leaper.stride();
        let (short, long) = leaper.reach();
        let chequered = (short + long) / stride % 2;
        let mut links = Vec::with_capacity(cells.len());
        let mut colors = Vec::with_capacity(cells.len());
        for &cell in &cells {
            allowance.pass(links.len())?;
            let is_open = vertices[grid.index(cell)] != NONE;
            let targets = leaps.iter().map(|&leap| cell.after(leap));
            let targets = targets.filter(|target| is_open && target.file < grid.files() && target.rank < grid.ranks());
            let targets = targets.map(|target| vertices[grid.index(target)]).filter(|&target| target != NONE);
            links.push(targets.collect::<ArrayVec<u32, 8>>());
            colors.push(((cell.file / stride + chequered * (cell.rank / stride)) & 1) as u8);
        }
        for step in prefix.windows(2) {
            links[step[0] as Vertex].push(step[1]);
            links[step[1] as Vertex].push(step[0]);
        }
        Ok(Self { grid, cells, links, colors })
    }

    pub fn size(&self) -> usize {
        self.cells.len()
    }

    pub fn vertex(&self, cell: Cell) -> Option<Vertex> {
        self.cells.binary_search_by_key(&self.grid.index(cell), |&other| self.grid.index(other)).ok()
    }

    pub fn neighbours(&self, vertex: Vertex) -> impl DoubleEndedIterator<Item = Vertex> + ExactSizeIterator {
        self.links[vertex].iter().map(|&other| other as Vertex)
    }

    /// 0 or 1, and every leap changes it. For a leaper that keeps to one colour of the board, it goes by stripes or
    /// by larger chequers.
    pub fn color(&self, vertex: Vertex) -> usize {
        self.colors[vertex].into()
    }

    /// How many squares of each colour a path of `length` from `start` visits.
    pub fn colors_used(&self, start: Vertex, length: usize) -> [usize; 2] {
        [0, 1].map(|color| (length + usize::from(color == self.color(start))) / 2)
    }

    /// The colour on which a path of `length` from `start` ends.
    pub fn last_color(&self, start: Vertex, length: usize) -> usize {
        self.color(start) ^ usize::from(length.is_multiple_of(2))
    }

    /// The path through these vertices, unless there are none.
    pub fn tour(&self, path: &[Vertex]) -> Option<Tour> {
        let cells: Vec<Cell> = path.iter().map(|&vertex| self.cells[vertex]).collect();
        Tour::through(self.grid.leaper(), &cells)
    }
}
