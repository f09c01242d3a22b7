//! A textbook method one round at a time.

use super::search::{Change, Search};
use super::{Effort, graph, start_of};
use crate::budget::{Allowance, Budget};
use crate::logging::debug;
use crate::tour::model::graph::Vertex;
use crate::tour::{Cell, Grid, Method, Request, TourError};

/// Enough to try everything on 4x4.
const DEFAULT_ROUNDS: u64 = 10_000;
const MAX_AREA: u64 = 1024;

/// What happened in a [`Round`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The piece was put on its first square.
    Start(Cell),
    /// It leapt, by this letter, to this square.
    Leap(char, Cell),
    /// It had nothing left to try from this square, and went back.
    Backtrack(Cell),
}

/// The state of a traced search after one [`Action`].
pub struct Round<'a> {
    number: u64,
    action: Action,
    search: &'a Search<'a>,
}

impl Round<'_> {
    /// Counted from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// What has just happened.
    pub fn action(&self) -> Action {
        self.action
    }

    /// The path as it stands.
    pub fn path(&self) -> Vec<Cell> {
        self.search.path.iter().map(|&square| self.search.graph.cells[square]).collect()
    }

    /// After a leap by Warnsdorff's rule: the square that was chosen, and then the others that were still untried, each
    /// with its count of onward moves at the time.
    pub fn candidates(&self) -> Vec<(Cell, usize)> {
        let Search { request, graph, path, untried, .. } = self.search;
        let (Action::Leap(..), [.., chosen], [.., others, _]) = (self.action, &path[..], &untried[..]) else {
            return Vec::new();
        };
        let squares = std::iter::once(*chosen).chain(others.iter().rev().map(|&other| other as Vertex));
        // No candidate is a move from another, since every leap changes colour. So the leap has changed no count.
        let counted = squares.map(|square| (graph.cells[square], self.search.onward(square).count()));
        counted.filter(|_| request.method.follows_warnsdorff()).collect()
    }

    pub(crate) fn grid(&self) -> &Grid {
        self.search.graph.grid
    }

    pub(crate) fn method(&self) -> Method {
        self.search.request.method
    }

    /// The paths that wait to be tried, the next one first, each as a length of the present path and one more square.
    pub(crate) fn waiting(&self) -> impl Iterator<Item = (usize, Cell)> {
        let Search { graph, untried, .. } = self.search;
        let levels = untried.iter().enumerate().rev();
        levels.flat_map(move |(index, moves)| {
            moves.iter().rev().map(move |&next| (index + 1, graph.cells[next as Vertex]))
        })
    }
}

/// Answers as [`effort`](super::effort()) does, and shows each round to `watch`. Each round costs one node, and there are
/// at most 10,000 if the budget has no limit.
///
/// ```
/// use destrier::Budget;
/// use destrier::tour::{self, Grid, Method, Request};
///
/// let request = Request::new(Grid::new(5, 5)?).with_method(Method::Greedy);
/// tour::trace(&request, &Budget::unlimited(), |round| println!("{:?} {:?}", round.action(), round.candidates()))?;
/// # Ok::<(), tour::TourError>(())
/// ```
///
/// # Errors
/// As for `effort`, and if the board has over 1,024 squares.
pub fn trace(request: &Request, budget: &Budget, mut watch: impl FnMut(&Round)) -> Result<Effort, TourError> {
    let request = &request.by_the_book()?.with_ends_picked(budget)?.resolved()?;
    if request.grid.area() > MAX_AREA {
        return Err(TourError::TooLargeToTrace { area: request.grid.area(), limit: MAX_AREA });
    }
    let Some((graph, _memory)) = graph(request, budget)? else { return Ok(Effort::NOT_BEGUN) };
    let mut allowance = Allowance::new(budget, DEFAULT_ROUNDS);
    let mut number = 0;
    // Drawing is slow, so a stop cannot wait for the end of the meter's batch.
    let pay = |_| budget.check().and_then(|()| allowance.tick());
    let ending = Search::new(request, &graph).run(start_of(request, &graph)?, pay, |search, change| {
        number += 1;
        watch(&Round { number, action: action(search, change), search });
    });
    debug!("tour {}: traced for {number} rounds", request.grid);
    Ok(ending.effort(request, &graph))
}

fn action(search: &Search, change: Change) -> Action {
    let cells = &search.graph.cells;
    match (change, &search.path[..]) {
        (Change::Undo(square), _) => Action::Backtrack(cells[square]),
        (Change::Place(square), &[.., before, _]) => {
            let letter = search.graph.grid.leaper().letter(cells[before], cells[square]);
            Action::Leap(letter.map_or('?', char::from), cells[square])
        }
        (Change::Place(square), _) => Action::Start(cells[square]),
    }
}
