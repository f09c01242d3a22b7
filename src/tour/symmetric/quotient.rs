//! The quotient of a board by a turn: a vertex for each orbit of squares, and an edge for each orbit of moves.
//!
//! A turn acts on a symmetric tour in one of two ways, and each has its own graph.
//!
//! - It shifts the tour along itself. The tour is then the lift of a Hamiltonian cycle. An edge's voltage is the number
//!   of turns between the orbits' first squares, and the lift is one cycle exactly when the voltages add up to an odd
//!   number.
//! - It reverses the tour, as only a half turn can. Two moves are then their own images, and half of the tour is a
//!   Hamiltonian path between them. One more vertex, the centre, is joined to each such move and closes that path.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use super::theorems::colors_allow_shift;
use crate::budget::{Allowance, Stopped};
use crate::tour::{Cell, Grid, Request, Symmetry};

/// What a search allocates for each square of the board.
pub const BYTES_A_SQUARE: usize = 500;
const NO_VERTEX: u32 = u32::MAX;

/// An orbit of moves.
#[derive(Clone, Copy)]
pub struct Edge {
    /// The lower vertex first.
    pub ends: [usize; 2],
    /// Where it leads from the first square of each end.
    targets: [Cell; 2],
    /// Whether its voltage is odd.
    pub is_odd: bool,
}

impl Edge {
    pub fn other_end(&self, vertex: usize) -> usize {
        self.ends[0] + self.ends[1] - vertex
    }
}

/// A multigraph whose Hamiltonian cycles are symmetric tours. Its vertices are numbered from the rim inward.
pub struct Quotient<'a> {
    request: &'a Request,
    symmetry: Symmetry,
    /// The first square of each orbit. The centre, which is the last vertex, has none.
    pub squares: Vec<Cell>,
    /// By [`Grid::index`]: each square's vertex, and the turns that take the orbit's first square to it.
    places: Vec<(u32, u8)>,
    /// In the order of their lower ends.
    pub edges: Vec<Edge>,
    /// The edges at each vertex.
    pub incident: Vec<ArrayVec<u32, 8>>,
    /// The edges that the request names.
    pub forced: Vec<usize>,
    /// Whether the turn shifts the tours, so that a cycle's voltage must be odd.
    pub shifts: bool,
}

impl<'a> Quotient<'a> {
    /// The graphs that may hold a tour, for a request that the [theorems](super::theorems) allow.
    pub fn all(request: &'a Request, symmetry: Symmetry, allowance: &mut Allowance) -> Result<Vec<Self>, Stopped> {
        let mut graphs = Vec::new();
        let squares = request.grid.cell_count();
        let ends_too_soon = request.end.is_some_and(|end| request.prefix.last() == Some(&end));
        if squares < 4 || ends_too_soon && (request.prefix.len() as u64) < squares {
            return Ok(graphs);
        }
        if colors_allow_shift(&request.grid, symmetry) {
            graphs.extend(Self::new(request, symmetry, true, allowance)?);
        }
        if symmetry == Symmetry::HalfTurn {
            graphs.extend(Self::new(request, symmetry, false, allowance)?);
        }
        Ok(graphs)
    }

    /// The graph, unless a vertex has under two edges or a move of the request has none.
    fn new(
        request: &'a Request,
        symmetry: Symmetry,
        shifts: bool,
        allowance: &mut Allowance,
    ) -> Result<Option<Self>, Stopped> {
        let mut graph = Self {
            request,
            symmetry,
            squares: Vec::new(),
            places: vec![(NO_VERTEX, 0); request.grid.area() as usize],
            edges: Vec::new(),
            incident: Vec::new(),
            forced: Vec::new(),
            shifts,
        };
        graph.add_vertices(allowance)?;
        graph.add_edges(allowance)?;
        if graph.incident.iter().any(|edges| edges.len() < 2) {
            return Ok(None);
        }
        let named = request.prefix.windows(2).map(|step| (step[0], step[1])).chain(request.start.zip(request.end));
        let forced: Option<_> = named.map(|(from, to)| graph.edge_of(from, to)).collect();
        Ok(forced.map(|forced| Self { forced, ..graph }))
    }

    fn add_vertices(&mut self, allowance: &mut Allowance) -> Result<(), Stopped> {
        let grid = &self.request.grid;
        // The orbits' first squares make up one end of the board, so that odd voltages come only at the fold.
        let along =
            |cell: Cell| if grid.files() > grid.ranks() { (cell.file, cell.rank) } else { (cell.rank, cell.file) };
        for (index, cell) in grid.cells().enumerate() {
            allowance.pass(index)?;
            if (1..self.symmetry.order()).all(|times| along(cell) < along(self.symmetry.turn(grid, cell, times))) {
                self.squares.push(cell);
            }
        }
        self.squares.sort_by_key(|&cell| Reverse(squared_radius(grid, cell)));
        for (vertex, &cell) in (0..).zip(&self.squares) {
            for times in 0..self.symmetry.order() {
                self.places[grid.index(self.symmetry.turn(grid, cell, times))] = (vertex, times);
            }
        }
        self.incident = vec![ArrayVec::new(); self.squares.len() + usize::from(!self.shifts)];
        Ok(())
    }

    fn add_edges(&mut self, allowance: &mut Allowance) -> Result<(), Stopped> {
        let grid = &self.request.grid;
        let order = self.symmetry.order();
        let centre = self.squares.len();
        for (vertex, &cell) in self.squares.iter().enumerate() {
            allowance.pass(vertex)?;
            let targets = grid.leaper().leaps().map(|leap| cell.after(leap));
            for (index, &target) in targets.iter().enumerate() {
                if !grid.contains(target) || targets[..index].contains(&target) {
                    continue;
                }
                let (mut other, voltage) = self.place(target);
                // A loop is a whole cycle, so it is of use only if there is no other vertex.
                let is_only_cycle = other == vertex && centre == 1 && voltage == 1;
                if other == vertex && !self.shifts {
                    other = centre;
                }
                if other > vertex || is_only_cycle {
                    let back = self.symmetry.turn(grid, cell, order - voltage);
                    self.incident[vertex].push(self.edges.len() as u32);
                    self.incident[other].push(self.edges.len() as u32);
                    let is_odd = self.shifts && voltage % 2 == 1;
                    self.edges.push(Edge { ends: [vertex, other], targets: [target, back], is_odd });
                }
            }
        }
        Ok(())
    }

    /// The number of vertices, which is the number of edges in a Hamiltonian cycle.
    pub fn size(&self) -> usize {
        self.incident.len()
    }

    pub fn edges_at(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.incident[vertex].iter().map(|&edge| edge as usize)
    }

    fn place(&self, cell: Cell) -> (usize, u8) {
        let (vertex, times) = self.places[self.request.grid.index(cell)];
        (vertex as usize, times)
    }

    /// The moves from a square, each as its edge and the square that it leads to.
    fn moves(&self, cell: Cell) -> impl Iterator<Item = (usize, Cell)> {
        let (vertex, times) = self.place(cell);
        self.edges_at(vertex).flat_map(move |index| {
            let edge = &self.edges[index];
            let sides = (0..2).filter(move |&side| edge.ends[side] == vertex);
            sides.map(move |side| (index, self.symmetry.turn(&self.request.grid, edge.targets[side], times)))
        })
    }

    /// The edge that a move belongs to.
    pub fn edge_of(&self, from: Cell, to: Cell) -> Option<usize> {
        self.moves(from).find(|&(_, target)| target == to).map(|(edge, _)| edge)
    }

    /// The tour that a Hamiltonian cycle stands for, with the start and the direction that the request asks for.
    pub fn lift(&self, is_taken: impl Fn(usize) -> bool) -> Vec<Cell> {
        let Request { grid, start, end, prefix, .. } = self.request;
        let mut path = prefix.clone();
        if path.is_empty() {
            path.extend(start.or(*end).or_else(|| grid.cells().next()));
        }
        while let Some(&cell) = path.last().filter(|_| (path.len() as u64) < grid.cell_count()) {
            let previous = path.len().checked_sub(2).map(|index| path[index]).or(*end);
            let next = self.moves(cell).find(|&(edge, target)| is_taken(edge) && Some(target) != previous);
            let Some((_, next)) = next else { break };
            path.push(next);
        }
        if start.is_none() && end.is_some() {
            path.reverse();
        }
        path
    }
}

/// The square of twice the distance from the centre.
fn squared_radius(grid: &Grid, cell: Cell) -> u64 {
    let across = u64::from((2 * cell.file + 1).abs_diff(grid.files()));
    let up = u64::from((2 * cell.rank + 1).abs_diff(grid.ranks()));
    across * across + up * up
}
