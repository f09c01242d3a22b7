//! One solver's use of the tables.
//!
//! A search probes a fixed set of tables, without a lock. It reports the nodes that it spends in endings that have no
//! table, and is paused once they cost as much as building one. The solver then builds that table on all its threads,
//! and searches again.

use std::sync::OnceLock;

use super::MAX_MEN;
use super::men::Men;
use super::slice::Slice;
use super::store::Endgames;
use super::tables::{Distance, Tables};
use crate::board::{Color, Position};
use crate::budget::{Budget, Stopped};

/// A job with more men starts without the tables, so that their memory is free for it. It gets them if it meets one.
const NEARLY_AN_ENDING: u32 = MAX_MEN + 2;

pub struct Access {
    endgames: Endgames,
    tables: Tables,
    /// Each side that may mate, the likelier first, with the slice that says whether it does.
    roots: Vec<(Color, Slice)>,
    /// The slices that this job has been paused for.
    fetched: Vec<Slice>,
    /// What the search is paused for.
    wanted: OnceLock<Slice>,
}

fn slice_of(position: &Position, attacker: Color) -> Option<Slice> {
    Slice::of(&Men::of(position, attacker)?)
}

impl Access {
    pub fn new(endgames: Endgames) -> Self {
        Self { endgames, tables: Tables::default(), roots: Vec::new(), fetched: Vec::new(), wanted: OnceLock::new() }
    }

    /// Gets ready for a job that seeks a mate from `root` by any of `attackers`.
    pub fn start_job(&mut self, root: &Position, attackers: &[Color]) {
        let is_ending = root.occupied().len() <= NEARLY_AN_ENDING;
        self.tables = if is_ending { self.endgames.tables() } else { Tables::default() };
        self.fetched.clear();
        self.roots = attackers.iter().filter_map(|&attacker| Some((attacker, slice_of(root, attacker)?))).collect();
        self.wanted.take();
    }

    /// How far `attacker` is from mate, the draw rules aside. `None` if no table covers `position`.
    pub fn probe(&self, position: &Position, attacker: Color) -> Option<Distance> {
        self.tables.probe(position, attacker)
    }

    /// Whether `attacker` is the likelier side to mate, and its table for the root is missing but may fit.
    pub fn awaits_root(&self, attacker: Color) -> bool {
        self.roots
            .first()
            .is_some_and(|&(side, slice)| side == attacker && !self.tables.has(slice) && self.endgames.may_fit(slice))
    }

    /// Notes that the search has spent `nodes`, of which `nodes_here` in endings such as `position`, which has no
    /// table. Pauses `budget` if it is time to build one.
    pub fn charge(&self, position: &Position, attacker: Color, nodes: u64, nodes_here: u64, budget: &Budget) {
        let root = self.roots.iter().map(|&(_, slice)| slice).find(|&slice| !self.tables.has(slice));
        let here = slice_of(position, attacker).filter(|&slice| !self.tables.has(slice) && Some(slice) != root);
        for (slice, nodes) in [(root, nodes), (here, nodes_here)] {
            if let Some(slice) = slice
                && self.wanted.get().is_none()
                && self.endgames.charge(slice, nodes)
            {
                self.wanted.get_or_init(|| slice);
                budget.pause();
            }
        }
    }

    /// Lets go of the tables that this job has not asked for, so that they can make room for a new one.
    fn keep_only_own_tables(&mut self) {
        let all = std::mem::take(&mut self.tables);
        for &slice in self.roots.iter().map(|(_, slice)| slice).chain(&self.fetched) {
            self.tables.copy_from(&all, slice);
        }
    }

    /// Builds what the search was paused for. It is an error if it was not paused, but had ended. If memory is short,
    /// it first asks `give_back` for so many bytes.
    pub fn build_wanted(&mut self, give_back: impl FnOnce(usize), budget: &Budget) -> Result<(), Stopped> {
        let slice = self.wanted.take().ok_or(Stopped)?;
        self.fetched.push(slice);
        self.keep_only_own_tables();
        if let bytes @ 1.. = self.endgames.shortfall(slice, &mut self.tables) {
            give_back(bytes);
        }
        let result = self.endgames.build(slice, &mut self.tables, budget);
        self.tables = self.endgames.tables();
        result
    }
}
