//! The tables that solvers share: when one is worth building, whether it fits, and building it.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use super::generator::Generator;
use super::slice::Slice;
use super::tables::{SliceTable, Tables};
use crate::budget::{Budget, Stage, Stopped};
use crate::logging::debug;
use crate::memory::{self, MIB};

/// The nodes of search that take about as long as making one word of a table.
const NODES_A_WORD: u64 = 8;
/// No ending of four men waits for more nodes than this.
const FOUR_MEN_NODES: u64 = 1_000_000;
/// No ending is considered before this many nodes.
const FIRST_REVIEW: u64 = 20_000;
/// The memory that the tables may take beside a hash table that is smaller.
const LEAST_LIMIT: usize = 1024 * MIB;

/// Distance-to-mate tables for endings of up to five men. Clones share them.
///
/// It starts empty. A [`Solver`](crate::mate::Solver) builds an ending's tables once its searches have spent about as
/// long in that ending as the building takes, if they fit. Four men take 5 MiB for each set of pieces, and five take
/// 320 MiB. An ending with pawns needs those of all its promotions.
///
/// ```
/// use destrier::mate::{Endgames, Problem, Solver};
///
/// let endgames = Endgames::new(64 << 20);
/// let mut solver = Solver::new(1 << 20)?.with_endgames(&endgames);
/// let problem = Problem::new("1K6/7R/8/8/3k4/8/8/8 w".parse()?, "#20".parse()?);
/// assert_eq!(solver.solve(&problem, &destrier::Budget::unlimited())?.shortest(), Some(14));
/// assert!(endgames.bytes() > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Endgames(Arc<Shared>);

struct Shared {
    state: Mutex<State>,
    /// The table that a stopped job has left unfinished. Whoever builds holds this lock.
    unfinished: Mutex<Option<Generator>>,
}

struct State {
    limit: usize,
    tables: Tables,
    demands: HashMap<Slice, Demand>,
}

/// What searches have spent for want of a table.
struct Demand {
    nodes: u64,
    /// The nodes at which to ask again whether it should be built.
    review_at: u64,
}

/// The missing tables that a slice needs, each after its successors.
#[derive(Default)]
struct Plan {
    slices: Vec<Slice>,
    seen: HashSet<Slice>,
    words: usize,
}

impl Plan {
    /// Adds `slice`. `None` once the plan is past `most_words`.
    fn add(&mut self, slice: Slice, tables: &Tables, most_words: usize) -> Option<()> {
        if !tables.has(slice) && self.seen.insert(slice) {
            self.words = Some(self.words + slice.layout().words()).filter(|&words| words <= most_words)?;
            slice.successors().into_iter().try_for_each(|successor| self.add(successor, tables, most_words))?;
            self.slices.push(slice);
        }
        Some(())
    }
}

impl State {
    /// The tables to build for `slice`, if they have at most `most_words` and fit.
    fn plan(&self, slice: Slice, most_words: usize) -> Option<Vec<Slice>> {
        let room = self.limit.saturating_sub(self.tables.bytes());
        let mut plan = Plan::default();
        plan.add(slice, &self.tables, most_words.min(room / SliceTable::BYTES_A_WORD))?;
        let largest = plan.slices.iter().map(|slice| slice.layout().words()).max().unwrap_or(0);
        let bytes = plan.words * SliceTable::BYTES_A_WORD + largest * Generator::BYTES_A_WORD;
        // The tables stay, so they leave as much again for the hash table and for later jobs.
        (bytes <= room && memory::admit_table(bytes.saturating_mul(2)).is_ok()).then_some(plan.slices)
    }

    /// Leaves `slice` until searches have spent a quarter more on it.
    fn put_off(&mut self, slice: Slice) {
        self.demands.entry(slice).and_modify(|demand| demand.review_at = demand.nodes + demand.nodes / 4);
    }
}

impl Endgames {
    /// An empty set that may grow to `bytes`. With 0, no table is ever built.
    pub fn new(bytes: usize) -> Self {
        let state = State { limit: bytes, tables: Tables::default(), demands: HashMap::new() };
        Self(Arc::new(Shared { state: Mutex::new(state), unfinished: Mutex::new(None) }))
    }

    /// The memory that the finished tables take.
    pub fn bytes(&self) -> usize {
        self.state().tables.bytes()
    }

    /// An empty set for use with a hash table of `hash_bytes`.
    pub(crate) fn beside_hash(hash_bytes: usize) -> Self {
        Self::new(hash_bytes.max(LEAST_LIMIT))
    }

    /// Follows a change in the size of the hash table. If the tables no longer fit, they are dropped.
    pub(crate) fn fit_beside_hash(&mut self, hash_bytes: usize) {
        let limit = hash_bytes.max(LEAST_LIMIT);
        if self.bytes() > limit {
            *self = Self::new(limit);
        }
        self.state().limit = limit;
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The tables that are finished now.
    pub(super) fn tables(&self) -> Tables {
        self.state().tables.clone()
    }

    /// Whether there is memory for `slice` and all that it leads to.
    pub(super) fn fits(&self, slice: Slice) -> bool {
        self.state().plan(slice, usize::MAX).is_some()
    }

    /// Notes that a search has spent `nodes` for want of `slice`, and returns whether it is time to build it.
    pub(super) fn charge(&self, slice: Slice, nodes: u64) -> bool {
        let mut state = self.state();
        let demand = state.demands.entry(slice).or_insert(Demand { nodes: 0, review_at: FIRST_REVIEW });
        demand.nodes += nodes;
        let spent = demand.nodes;
        if spent < demand.review_at {
            return false;
        }
        let paid_words = match slice.men() {
            ..=4 if spent >= FOUR_MEN_NODES => usize::MAX,
            _ => usize::try_from(spent / NODES_A_WORD).unwrap_or(usize::MAX),
        };
        let due = state.plan(slice, paid_words).is_some();
        if !due {
            state.put_off(slice);
        }
        due
    }

    /// Builds `slice` and all that it leads to, unless the memory cannot be had. Work that is stopped is kept.
    pub(super) fn build(&self, slice: Slice, budget: &Budget) -> Result<(), Stopped> {
        let mut unfinished = self.wait_for_turn(budget)?;
        let plan = self.state().plan(slice, usize::MAX).unwrap_or_default();
        for (done, &next) in plan.iter().enumerate() {
            budget.reach(Stage::Tables { table: done as u64 + 1, of: plan.len() as u64 });
            let resumed = unfinished.take().filter(|generator| generator.slice == next);
            let Ok(mut generator) = resumed.map_or_else(|| Generator::new(next), Ok) else { break };
            if generator.run(&self.tables(), budget).is_err() {
                *unfinished = Some(generator);
                return Err(Stopped);
            }
            self.state().tables.insert(next, generator.into_table());
        }
        budget.reach(Stage::Working);
        let mut state = self.state();
        debug!("endgame tables: {} wanted, {} MiB held", plan.len(), state.tables.bytes().div_ceil(MIB));
        if !state.tables.has(slice) {
            state.put_off(slice);
        }
        Ok(())
    }

    /// Waits while another solver builds.
    fn wait_for_turn(&self, budget: &Budget) -> Result<MutexGuard<'_, Option<Generator>>, Stopped> {
        loop {
            budget.check()?;
            match self.0.unfinished.try_lock() {
                Ok(guard) => return Ok(guard),
                Err(TryLockError::Poisoned(poisoned)) => return Ok(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(1)),
            }
        }
    }
}

impl fmt::Debug for Endgames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Endgames").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}
