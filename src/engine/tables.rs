//! The memory of a session, and the tables that it keeps from one command to the next.

use std::sync::{Arc, Mutex, PoisonError};

use crate::budget::{Keeper, Memory};
use crate::checkmate::{Endgames, Solver};
use crate::memory::OutOfMemory;
use crate::play::Searcher;

/// The hash table of the last search, which is made on first use.
#[derive(Default)]
enum Idle {
    #[default]
    None,
    Play(Searcher),
    Solver(Solver),
}

impl Keeper for Mutex<Idle> {
    fn release_unused(&self) {
        *self.lock().unwrap_or_else(PoisonError::into_inner) = Idle::None;
    }
}

/// A job takes its table out, and puts it back when it ends. What is left here goes if the job needs the room.
pub struct Tables {
    /// All of `Hash`.
    pub memory: Memory,
    idle: Arc<Mutex<Idle>>,
    endgames: Endgames,
}

impl Tables {
    pub fn new(hash_bytes: usize) -> Self {
        let memory = Memory::new(hash_bytes);
        let idle = Arc::new(Mutex::new(Idle::None));
        // The hash table goes first, since it is quicker to fill again than endgame tables are to build.
        memory.add_keeper(Arc::<Mutex<Idle>>::downgrade(&idle));
        Self { endgames: Endgames::within(&memory), memory, idle }
    }

    pub fn set_hash(&self, bytes: usize) {
        if bytes != self.memory.limit() {
            self.drop_hash_table();
            self.memory.set_limit(bytes);
        }
    }

    pub fn drop_hash_table(&self) {
        self.idle.release_unused();
    }

    fn swap(&self, table: Idle) -> Idle {
        std::mem::replace(&mut self.idle.lock().unwrap_or_else(PoisonError::into_inner), table)
    }

    pub fn take_play(&self) -> Result<Searcher, OutOfMemory> {
        if let Idle::Play(searcher) = self.swap(Idle::None) {
            return Ok(searcher);
        }
        Ok(Searcher::within(&self.memory)?.with_endgames(&self.endgames))
    }

    pub fn take_solver(&self) -> Result<Solver, OutOfMemory> {
        if let Idle::Solver(solver) = self.swap(Idle::None) {
            return Ok(solver);
        }
        self.solver_for_one_of(1)
    }

    /// A new solver, for one of `threads` that each solve problems of their own.
    pub fn solver_for_one_of(&self, threads: usize) -> Result<Solver, OutOfMemory> {
        self.drop_hash_table();
        Solver::with_table(self.memory.table_bytes() / threads, &self.memory, &self.endgames)
    }

    pub fn keep_play(&self, searcher: Searcher) {
        self.swap(Idle::Play(searcher));
    }

    pub fn keep_solver(&self, solver: Solver) {
        self.swap(Idle::Solver(solver));
    }

    /// Forgets what searches have learnt. The solver does so for each problem, and can keep its pages.
    pub fn forget(&self) {
        let forgotten = match self.swap(Idle::None) {
            Idle::Play(searcher) => searcher.cleared().map_or(Idle::None, Idle::Play),
            other => other,
        };
        self.swap(forgotten);
    }

    /// Gets the table for play ready while no clock runs. If its memory cannot be had, the search will say so.
    pub fn prepare_play(&self) {
        let is_solving = matches!(*self.idle.lock().unwrap_or_else(PoisonError::into_inner), Idle::Solver(_));
        if !is_solving && let Ok(mut searcher) = self.take_play() {
            searcher.make_resident();
            self.keep_play(searcher);
        }
    }
}
