//! The hash tables that commands share.

use crate::checkmate::{Endgames, Solver};
use crate::memory::OutOfMemory;
use crate::play;

/// The table of the last search. It is allocated on first use, and only one kind is held at a time, so that all of
/// them together stay within `Hash`.
#[derive(Default)]
pub enum Tables {
    #[default]
    None,
    Play(play::Searcher),
    Solver(Solver),
}

impl Tables {
    pub fn take_play(&mut self, bytes: usize, endgames: &Endgames) -> Result<play::Searcher, OutOfMemory> {
        if let Self::Play(table) = std::mem::take(self) {
            return Ok(table);
        }
        Ok(play::Searcher::new(bytes)?.with_endgames(endgames))
    }

    pub fn take_solver(&mut self, bytes: usize, endgames: &Endgames) -> Result<Solver, OutOfMemory> {
        if let Self::Solver(solver) = std::mem::take(self) {
            return Ok(solver);
        }
        Ok(Solver::new(bytes)?.with_endgames(endgames))
    }

    pub fn keep_play(&mut self, table: play::Searcher) {
        *self = Self::Play(table);
    }

    pub fn keep_solver(&mut self, solver: Solver) {
        *self = Self::Solver(solver);
    }

    /// Forgets what searches have learnt. The solver does so for each problem, and can keep its pages.
    pub fn forget(&mut self) {
        *self = match std::mem::take(self) {
            Self::Play(table) => table.cleared().map_or(Self::None, Self::Play),
            other => other,
        };
    }

    /// Gets the table for play ready while no clock runs. If its memory cannot be had, the search will say so.
    pub fn prepare_play(&mut self, bytes: usize, endgames: &Endgames) {
        if !matches!(self, Self::Solver(_))
            && let Ok(mut table) = self.take_play(bytes, endgames)
        {
            table.make_resident();
            self.keep_play(table);
        }
    }
}
