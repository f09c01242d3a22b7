//! A board held in memory as a graph, for the searches.

use arrayvec::ArrayVec;

use super::{Cell, Grid, Refusal, Tour};

/// The largest board that a search holds, at under 150 bytes a square.
const MAX_AREA: u64 = 1 << 20;

/// A square's place in reading order, holes left out.
pub type Vertex = usize;

/// The squares of a board and the leaps between them.
pub struct Graph<'a> {
    pub grid: &'a Grid,
    pub cells: Vec<Cell>,
    links: Vec<ArrayVec<u32, 8>>,
}

/// The squares that can reach one another.
#[derive(Clone, Copy, Default)]
pub struct Island {
    /// The first of them.
    pub root: Vertex,
    /// How many have each [`Graph::colour`].
    pub colours: [usize; 2],
}

impl<'a> Graph<'a> {
    /// Lists each square's neighbours in the order of `letters`.
    pub fn new(grid: &'a Grid, letters: &[u8; 8]) -> Result<Self, Refusal> {
        if grid.area() > MAX_AREA {
            return Err(Refusal::TooLargeToSearch { area: grid.area(), limit: MAX_AREA });
        }
        let cells: Vec<Cell> = grid.cells().collect();
        let mut vertices = vec![0; grid.area() as usize];
        cells.iter().zip(0..).for_each(|(&cell, vertex)| vertices[grid.index(cell)] = vertex);

        let mut leaps = Vec::new();
        for leap in letters.map(|letter| grid.leaper().leaps()[usize::from(letter - b'A')]) {
            if !leaps.contains(&leap) {
                leaps.push(leap);
            }
        }
        let links = cells.iter().map(|cell| {
            let targets = leaps.iter().map(|&leap| cell.after(leap)).filter(|&target| grid.contains(target));
            targets.map(|target| vertices[grid.index(target)]).collect()
        });
        Ok(Self { grid, links: links.collect(), cells })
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

    /// The square's colour if the leaper changes colour, and otherwise 0.
    pub fn colour(&self, vertex: Vertex) -> usize {
        self.cells[vertex].colour() & usize::from(self.grid.leaper().changes_colour())
    }

    /// How many squares of each colour a path of `length` from `start` visits.
    pub fn colours_used(&self, start: Vertex, length: usize) -> [usize; 2] {
        match (self.grid.leaper().changes_colour(), self.colour(start)) {
            (false, _) => [length, 0],
            (true, 0) => [length.div_ceil(2), length / 2],
            (true, _) => [length / 2, length.div_ceil(2)],
        }
    }

    /// The colour on which a path of `length` from `start` ends.
    pub fn last_colour(&self, start: Vertex, length: usize) -> usize {
        self.colour(start) ^ usize::from(self.grid.leaper().changes_colour() && length.is_multiple_of(2))
    }

    /// The island of each square.
    pub fn islands(&self) -> Vec<Island> {
        let mut islands = vec![Island::default(); self.size()];
        let mut seen = vec![false; self.size()];
        for root in 0..self.size() {
            if std::mem::replace(&mut seen[root], true) {
                continue;
            }
            let (mut members, mut done, mut colours) = (vec![root], 0, [0; 2]);
            while let Some(&vertex) = members.get(done) {
                done += 1;
                colours[self.colour(vertex)] += 1;
                members.extend(self.neighbours(vertex).filter(|&other| !std::mem::replace(&mut seen[other], true)));
            }
            members.into_iter().for_each(|vertex| islands[vertex] = Island { root, colours });
        }
        islands
    }

    /// The path through these vertices, unless there are none.
    pub fn tour(&self, path: &[Vertex]) -> Option<Tour> {
        let cells: Vec<Cell> = path.iter().map(|&vertex| self.cells[vertex]).collect();
        Tour::through(self.grid.leaper(), &cells)
    }
}
