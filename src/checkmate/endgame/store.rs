//! The tables that solvers share: when one is worth building, whether it fits, and building it.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, TryLockError};
use std::time::Duration;

use super::generator::Generator;
use super::slice::Slice;
use super::tables::{SliceTable, Tables};
use crate::budget::{Budget, Keeper, Memory, Stage, Stopped};
use crate::logging::debug;
use crate::memory::MIB;

/// The nodes of search that take about as long as making one word of a table.
const NODES_A_WORD: u64 = 8;
/// No ending of four men waits for more nodes than this.
const FOUR_MEN_NODES: u64 = 1_000_000;
/// No ending is considered before this many nodes.
const FIRST_REVIEW: u64 = 20_000;

/// Distance-to-mate tables for endings of up to five men. Clones share them.
///
/// It starts empty. A [`Solver`](crate::mate::Solver) builds an ending's tables once its searches have spent about as
/// long in that ending as the building takes, if they fit. Four men take 5 MiB for each set of pieces, and five take
/// 320 MiB. An ending with pawns needs those of all its promotions. Tables that no search is using are dropped when
/// their memory is needed.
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
    memory: Memory,
    state: Mutex<State>,
    /// The table that a stopped job has left unfinished. Whoever builds holds this lock.
    unfinished: Mutex<Option<Generator>>,
}

#[derive(Default)]
struct State {
    tables: Tables,
    demands: HashMap<Slice, Demand>,
}

/// What searches have spent for want of a table.
struct Demand {
    nodes: u64,
    /// The nodes at which to ask again whether it should be built.
    review_at: u64,
    /// The limit of memory within which it last failed to fit.
    failed_within: Option<usize>,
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

    /// The memory that building it takes.
    fn bytes(&self) -> usize {
        let largest = self.slices.iter().map(|slice| slice.layout().words()).max().unwrap_or(0);
        self.words * SliceTable::BYTES_A_WORD + largest * Generator::BYTES_A_WORD
    }
}

impl State {
    /// The tables to build for `slice`, if they have at most `most_words`.
    fn plan(&self, slice: Slice, most_words: usize) -> Option<Plan> {
        let mut plan = Plan::default();
        plan.add(slice, &self.tables, most_words).map(|()| plan)
    }

    /// Leaves `slice` until searches have spent a quarter more on it.
    fn put_off(&mut self, slice: Slice, failed_within: Option<usize>) {
        if let Some(demand) = self.demands.get_mut(&slice) {
            demand.review_at = demand.nodes + demand.nodes / 4;
            demand.failed_within = failed_within.or(demand.failed_within);
        }
    }
}

impl Keeper for Shared {
    fn release_unused(&self) {
        if let Ok(mut unfinished) = self.unfinished.try_lock() {
            *unfinished = None;
        }
        self.state.lock().unwrap_or_else(PoisonError::into_inner).tables.drop_unshared();
    }
}

impl Endgames {
    /// An empty set that may grow to `bytes`. With 0, no table is ever built.
    pub fn new(bytes: usize) -> Self {
        Self::within(&Memory::new(bytes))
    }

    /// An empty set that may grow to what is free of `memory`.
    pub fn within(memory: &Memory) -> Self {
        let shared = Arc::new(Shared { memory: memory.clone(), state: Mutex::default(), unfinished: Mutex::new(None) });
        memory.add_keeper(Arc::<Shared>::downgrade(&shared));
        Self(shared)
    }

    /// The memory that the finished tables take.
    pub fn bytes(&self) -> usize {
        self.state().tables.bytes()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The tables that are finished now.
    pub(super) fn tables(&self) -> Tables {
        self.state().tables.clone()
    }

    /// The most words of tables that could ever fit.
    fn most_words(&self) -> usize {
        self.0.memory.limit() / SliceTable::BYTES_A_WORD
    }

    /// Whether there may be memory for `slice` and all that it leads to.
    pub(super) fn may_fit(&self, slice: Slice) -> bool {
        let state = self.state();
        let has_failed =
            state.demands.get(&slice).and_then(|demand| demand.failed_within) == Some(self.0.memory.limit());
        !has_failed && state.plan(slice, self.most_words()).is_some()
    }

    /// Notes that a search has spent `nodes` for want of `slice`, and returns whether it is time to get it.
    pub(super) fn charge(&self, slice: Slice, nodes: u64) -> bool {
        let mut state = self.state();
        if state.tables.has(slice) {
            return true;
        }
        let demand =
            state.demands.entry(slice).or_insert(Demand { nodes: 0, review_at: FIRST_REVIEW, failed_within: None });
        demand.nodes += nodes;
        let spent = demand.nodes;
        if spent < demand.review_at {
            return false;
        }
        let paid_words = match slice.men() {
            ..=4 if spent >= FOUR_MEN_NODES => usize::MAX,
            _ => usize::try_from(spent / NODES_A_WORD).unwrap_or(usize::MAX),
        };
        let due = state.plan(slice, paid_words.min(self.most_words())).is_some();
        if !due {
            state.put_off(slice, None);
        }
        due
    }

    /// Plans `slice`, and adds to `kept` the finished tables that it needs, so that they are not dropped to make room.
    fn plan(&self, slice: Slice, kept: &mut Tables) -> Option<Plan> {
        let state = self.state();
        let plan = state.plan(slice, self.most_words())?;
        for needed in plan.slices.iter().flat_map(|missing| missing.successors()).chain([slice]) {
            kept.copy_from(&state.tables, needed);
        }
        Some(plan)
    }

    /// The bytes that `plan` would lack even if all tables but `kept` were dropped.
    fn lack(&self, plan: &Plan, kept: &Tables, unfinished: Option<&Generator>) -> usize {
        let begun = unfinished.map_or(0, |generator| generator.slice.layout().words());
        let begun_bytes = begun * (SliceTable::BYTES_A_WORD + Generator::BYTES_A_WORD);
        plan.bytes().saturating_sub(self.0.memory.free() + self.bytes().saturating_sub(kept.bytes()) + begun_bytes)
    }

    /// The bytes that others would have to give back for `slice` to be built beside `kept`.
    pub(super) fn shortfall(&self, slice: Slice, kept: &mut Tables) -> usize {
        let Ok(unfinished) = self.0.unfinished.try_lock() else { return 0 };
        self.plan(slice, kept).map_or(0, |plan| self.lack(&plan, kept, unfinished.as_ref()))
    }

    /// Builds `slice` and all that it leads to, and adds them to `kept`, unless the memory cannot be had. Work that is
    /// stopped is resumed by a later call.
    pub(super) fn build(&self, slice: Slice, kept: &mut Tables, budget: &Budget) -> Result<(), Stopped> {
        let mut unfinished = self.wait_for_turn(budget)?;
        let plan = self.plan(slice, kept).filter(|plan| self.lack(plan, kept, unfinished.as_ref()) == 0);
        let plan = plan.unwrap_or_default().slices;
        for (done, &next) in plan.iter().enumerate() {
            budget.reach(Stage::Tables { table: done as u64 + 1, of: plan.len() as u64 });
            let resumed = unfinished.take().filter(|generator| generator.slice == next);
            let Ok(mut generator) = resumed.map_or_else(|| Generator::new(next, &self.0.memory), Ok) else { break };
            if generator.run(kept, budget).is_err() {
                *unfinished = Some(generator);
                return Err(Stopped);
            }
            kept.insert(next, generator.into_table());
            let mut state = self.state();
            state.tables.copy_from(kept, next);
            // If the table is dropped, it has to be paid for again.
            state.demands.remove(&next);
        }
        budget.reach(Stage::Working);
        debug!("endgame tables: {} wanted, {} MiB held", plan.len(), self.bytes().div_ceil(MIB));
        if !kept.has(slice) {
            self.state().put_off(slice, Some(self.0.memory.limit()));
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
