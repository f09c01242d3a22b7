//! The textbook methods just as a student writes them, with no pruning and no proof beforehand, and what they cost.

mod bitboard;
mod search;
#[cfg(test)]
mod tests;
pub mod trace;

use super::model::graph::{Graph, Vertex};
use super::obstacles::theorems::obstacle;
use super::{Cell, Method, Outcome, Reason, Request, TourError};
use crate::budget::{Allowance, Budget, Limits, Reservation, SMALL_THREAD_BYTES, Stopped, share_work};
use search::{Change, Search};

/// Some seconds of search, on a bitboard and without one.
const DEFAULT_BITBOARD_PLACINGS: u64 = 1_000_000_000;
const DEFAULT_PLACINGS: u64 = 100_000_000;
const DEFAULT_PLACINGS_A_START: u64 = 10_000_000;
/// What the graph and one search allocate, with room for their lists to grow.
const BYTES_A_SQUARE: usize = 200;

/// How a textbook method ended, and what it cost.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Effort {
    /// How it ended.
    pub outcome: Outcome,
    /// How often the piece was put on a square. The start counts.
    pub placed: u64,
    /// How often it was taken off one again.
    pub backtracks: u64,
}

/// Runs the request's method with no shortcut, and counts its steps. Each placing costs one node.
///
/// If the budget has no limit, it gives up after some seconds' worth of placings, with [`Outcome::Unknown`].
///
/// ```
/// use destrier::Budget;
/// use destrier::tour::{self, Grid, Method, Request};
///
/// let request = Request::new(Grid::new(8, 8)?).with_method(Method::Naive).with_order("EDCBAHGF".parse()?);
/// assert_eq!(tour::effort(&request, &Budget::unlimited())?.placed, 8_250_733);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the request is invalid, its method is [`Method::Auto`], or its board is too large to hold.
pub fn effort(request: &Request, budget: &Budget) -> Result<Effort, TourError> {
    let request = &request.by_the_book()?.with_ends_picked(budget)?.resolved()?;
    let Some((graph, _memory)) = graph(request, budget)? else { return Ok(Effort::NOT_BEGUN) };
    let placings = if bitboard::suits(request) { DEFAULT_BITBOARD_PLACINGS } else { DEFAULT_PLACINGS };
    run(request, &graph, &mut Allowance::new(budget, placings))
}

/// The [`effort`] from every square, in reading order. The starts share the budget's threads and its time.
///
/// Its node limit holds for each start, and is ten million unless it has one.
///
/// ```
/// use destrier::Budget;
/// use destrier::tour::{self, Grid, Method, Outcome, Request};
///
/// let request = Request::new(Grid::new(5, 5)?).with_method(Method::Warnsdorff);
/// let efforts = tour::effort_by_start(&request, &Budget::unlimited())?;
/// assert_eq!(efforts.iter().filter(|(_, effort)| matches!(effort.outcome, Outcome::Found(_))).count(), 13);
/// # Ok::<(), tour::TourError>(())
/// ```
///
/// # Errors
/// As for [`effort`], and if the request has a start, a last square or a prefix.
pub fn effort_by_start(request: &Request, budget: &Budget) -> Result<Vec<(Cell, Effort)>, TourError> {
    let has_ends = request.start.or(request.end).is_some() || request.random_start || request.random_end;
    if has_ends || !request.prefix.is_empty() {
        return Err(TourError::EndsWithEveryStart);
    }
    let request = &request.by_the_book()?.resolved()?;
    let Some((graph, _memory)) = graph(request, budget)? else {
        return Ok(request.grid.cells().map(|start| (start, Effort::NOT_BEGUN)).collect());
    };
    // Each start keeps its path, at a byte a step.
    let _paths = budget.memory().reserve(graph.size().saturating_mul(graph.size() + BYTES_A_SQUARE))?;
    let crew = budget.crew(SMALL_THREAD_BYTES + BYTES_A_SQUARE * graph.size());
    let placings = budget.limits().nodes.unwrap_or(DEFAULT_PLACINGS_A_START);
    let from = |start: Cell| {
        let effort = run(&request.clone().with_start(start), &graph, &mut Allowance::new(&budget.capped(placings), 0));
        Ok::<_, TourError>((start, effort?))
    };
    let shares = share_work(crew.threads, request.grid.cells(), |_, starts| starts.map(from).collect::<Vec<_>>());
    let mut efforts = shares.into_iter().flatten().collect::<Result<Vec<_>, _>>()?;
    efforts.sort_unstable_by_key(|&(start, _)| request.grid.index(start));
    Ok(efforts)
}

/// The board and its memory, unless the job is stopped first. It costs no nodes, since those count the steps.
fn graph<'a>(request: &'a Request, budget: &Budget) -> Result<Option<(Graph<'a>, Reservation)>, TourError> {
    let memory = Graph::reserve(&request.grid, BYTES_A_SQUARE, budget)?;
    let graph = Graph::new(request, &mut Allowance::new(&budget.part(Limits::default()), u64::MAX));
    Ok(graph.ok().map(|graph| (graph, memory)))
}

fn run(request: &Request, graph: &Graph, allowance: &mut Allowance) -> Result<Effort, TourError> {
    let start = start_of(request, graph)?;
    let ending = if bitboard::suits(request) {
        bitboard::search(request, graph, start, allowance)
    } else {
        let pay = |change| if matches!(change, Change::Place(_)) { allowance.tick() } else { Ok(()) };
        Search::new(request, graph).run(start, pay, |_, _| {})
    };
    Ok(ending.effort(request, graph))
}

fn start_of(request: &Request, graph: &Graph) -> Result<Vertex, TourError> {
    request.start.and_then(|cell| graph.vertex(cell)).ok_or(TourError::NoSquares)
}

impl Effort {
    const NOT_BEGUN: Self = Self { outcome: Outcome::Unknown(None), placed: 0, backtracks: 0 };
}

/// Where a search stands at its end.
struct Ending {
    /// Whether it ended with a tour, unless it was stopped.
    has_tour: Result<bool, Stopped>,
    /// The squares that the piece has not been taken off.
    path: Vec<Vertex>,
    /// With `longest`: the first of the longest paths whose ends the request allows.
    longest: Vec<Vertex>,
    placed: u64,
}

impl Ending {
    fn effort(self, request: &Request, graph: &Graph) -> Effort {
        let reason = || obstacle(request, request.start).unwrap_or(Reason::Exhausted(request.start));
        let outcome = match (self.has_tour, graph.tour(&self.path), graph.tour(&self.longest)) {
            (Err(Stopped), _, longest) => Outcome::Unknown(longest),
            (Ok(true), Some(tour), _) => Outcome::Found(tour),
            (_, Some(path), _) if request.method == Method::Greedy => Outcome::Stuck(path),
            (_, _, Some(longest)) => Outcome::Partial(longest, reason()),
            (_, _, None) => Outcome::Impossible(reason()),
        };
        Effort { outcome, placed: self.placed, backtracks: self.placed - self.path.len() as u64 }
    }
}
