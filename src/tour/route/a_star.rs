//! A* search for a shortest route.
//!
//! One search runs from each end, in turns, and either settles the question alone. So an end that is walled in, or
//! that holes make awkward to reach, costs a few nodes and not a search of the whole board.

use super::distance::Heuristic;
use super::visited::Visited;
use crate::budget::{Allowance, Memory, Reservation};
use crate::memory::OutOfMemory;
use crate::tour::{Cell, Grid, TourError};

/// The squares of a shortest route, if there is one. The leaper must connect the two on an endless board.
pub fn route(grid: &Grid, from: Cell, to: Cell, allowance: &mut Allowance) -> Result<Option<Vec<Cell>>, TourError> {
    let heuristic = &Heuristic::new(grid.leaper());
    let memory = allowance.memory();
    let mut searches =
        [Search::new(grid, heuristic, from, to, memory)?, Search::new(grid, heuristic, to, from, memory)?];
    loop {
        for search in &mut searches {
            let Some(cell) = search.pop() else { return Ok(None) };
            if cell == search.goal {
                let mut cells = search.way_back(memory)?;
                if search.goal == to {
                    cells.reverse();
                }
                return Ok(Some(cells));
            }
            allowance.tick()?;
            search.expand(cell)?;
        }
    }
}

/// A square's estimate is its moves from the start plus its lower bound. A leap leaves that as it is or adds two, so
/// two stacks do the work of a priority queue. Taking the newest square first heads straight for the goal.
struct Search<'a> {
    grid: &'a Grid,
    heuristic: &'a Heuristic,
    goal: Cell,
    visited: Visited,
    /// The least estimate of an open square.
    estimate: u32,
    /// The open squares with that estimate.
    open: Stack,
    /// Those with two more.
    deferred: Stack,
}

impl<'a> Search<'a> {
    fn new(
        grid: &'a Grid,
        heuristic: &'a Heuristic,
        start: Cell,
        goal: Cell,
        memory: &Memory,
    ) -> Result<Self, OutOfMemory> {
        let mut visited = Visited::new(memory);
        visited.improve(start, 0)?;
        let estimate = heuristic.lower_bound(start, goal);
        let mut open = Stack::new(memory);
        open.push(start)?;
        Ok(Self { grid, heuristic, goal, visited, estimate, open, deferred: Stack::new(memory) })
    }

    fn bound(&self, cell: Cell) -> u32 {
        self.heuristic.lower_bound(cell, self.goal)
    }

    fn pop(&mut self) -> Option<Cell> {
        if self.open.cells.is_empty() {
            std::mem::swap(&mut self.open, &mut self.deferred);
            self.estimate += 2;
            // A deferred square may since have been reached in fewer moves, and expanded.
            let mut cells = std::mem::take(&mut self.open.cells);
            cells.retain(|&cell| self.visited.moves(cell) == self.estimate.checked_sub(self.bound(cell)));
            self.open.cells = cells;
        }
        self.open.cells.pop()
    }

    fn expand(&mut self, cell: Cell) -> Result<(), OutOfMemory> {
        let moves = self.estimate - self.bound(cell) + 1;
        for leap in self.grid.leaper().leaps() {
            let next = cell.after(leap);
            if self.grid.contains(next) && self.visited.improve(next, moves)? {
                let is_on_course = moves + self.bound(next) == self.estimate;
                let stack = if is_on_course { &mut self.open } else { &mut self.deferred };
                stack.push(next)?;
            }
        }
        Ok(())
    }

    /// The route from the goal back to the start.
    fn way_back(&self, memory: &Memory) -> Result<Vec<Cell>, TourError> {
        let leaps = self.grid.leaper().leaps();
        let mut here = self.goal;
        let mut way = Stack::new(memory);
        way.push(here)?;
        for moves in (0..self.estimate).rev() {
            let mut neighbours = leaps.iter().map(|&leap| here.after(leap));
            here = neighbours.find(|&cell| self.visited.moves(cell) == Some(moves)).ok_or(TourError::Internal)?;
            way.push(here)?;
        }
        Ok(way.cells)
    }
}

/// Squares, in memory that is reserved as they come.
struct Stack {
    cells: Vec<Cell>,
    reserved: Reservation,
}

impl Stack {
    fn new(memory: &Memory) -> Self {
        Self { cells: Vec::new(), reserved: memory.empty() }
    }

    fn push(&mut self, cell: Cell) -> Result<(), OutOfMemory> {
        if self.cells.len() == self.cells.capacity() {
            self.reserved.grow_to(2 * size_of_val(self.cells.as_slice()))?;
        }
        self.cells.push(cell);
        Ok(())
    }
}
