//! The order in which squares are processed, and the frontier slots that they take.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use arrayvec::ArrayVec;

use super::pattern::{Balance, Pattern};
use crate::budget::Budget;
use crate::tour::model::frontier::{End, Goal, SquareStep, State, Word};
use crate::tour::{Cell, Grid, Request};

const MOST_SLOTS: usize = u128::SLOTS as usize;

/// The reflection of the frontier, at a step where the unprocessed squares are symmetric. A state and its mirror image
/// can be completed in equally many ways, so only one of them is kept, with the sum of their counts.
#[derive(Clone, Debug)]
pub struct Mirror {
    /// Each slot in use, and its image's.
    slots: ArrayVec<(u8, u8), MOST_SLOTS>,
    /// The image of each code.
    codes: [u8; 32],
}

impl Mirror {
    pub fn pattern(&self, pattern: Pattern) -> Pattern {
        self.slots.iter().fold(pattern.ends_only(), |image, &(from, to)| image.plus(to, pattern.degree(from)))
    }

    #[inline(always)]
    pub fn state<W: Word>(&self, state: State<W>) -> State<W> {
        let bare = State::empty().with_flags(state.flags());
        self.slots
            .iter()
            .fold(bare, |image, &(from, to)| image.with(to, self.codes[usize::from(state.code(from) & 31)]))
    }
}

/// The processing of one square, and what holds after it.
pub struct Square {
    pub step: SquareStep,
    /// How many earlier squares could have moved to it, and to each of `step.ahead`.
    pub reached: u8,
    pub reached_ahead: ArrayVec<u8, 8>,
    /// A bit for one of `step.ahead` that it must move to, or 0.
    pub forced: u8,
    /// Unset for a leaper that does not change colour.
    pub balance: Option<Balance>,
    pub mirror: Option<Box<Mirror>>,
}

pub struct Plan {
    pub goal: Goal,
    pub slots: u8,
    pub squares: Vec<Square>,
    /// The steps after which a count may be split: the ends of the lines. There is at least one.
    pub cuts: Vec<usize>,
}

/// What a plan is made for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Whole,
    /// The lines run to and fro, so that the squares that are reached first before a cut are left last after it. There
    /// is no mirror at the middle cut, where it would mix up the classes.
    Shares,
}

type Reflect = fn(&Grid, Cell) -> Cell;

/// A way through the board, and the reflection that keeps each of its lines in place.
struct Order {
    cells: Vec<Cell>,
    reflect: Option<Reflect>,
    /// The number of a square's line, if the order goes by lines.
    line: Option<fn(Cell) -> u32>,
}

/// 1 for a square of colour 0, and -1 for one of the other.
fn color_sign(cell: &Cell) -> i32 {
    1 - 2 * cell.color() as i32
}

/// The two ends, if they are a move apart. The tours between them are then the cycles with that move, which are cheaper
/// to count.
fn closing_move(request: &Request) -> Option<(Cell, Cell)> {
    let grid = &request.grid;
    request
        .start
        .zip(request.end)
        .filter(|&(from, to)| grid.cell_count() > 2 && grid.leaper().letter(from, to).is_some())
}

impl Order {
    /// Reverses every second line, so that the order snakes across the board.
    fn wind(&mut self) {
        if let Some(line) = self.line {
            self.cells.chunk_by_mut(|&a, &b| line(a) == line(b)).skip(1).step_by(2).for_each(<[Cell]>::reverse);
        }
    }

    /// This order or its reverse, whichever suits the given ends, and a score. A path's ends should come late, as
    /// pieces that run to them about double the states. A cycle's given move should come early, as no mirror can be
    /// used until it is made.
    fn oriented(mut self, request: &Request) -> (Self, usize) {
        let ends = [request.start, request.end].into_iter().flatten().filter(|_| !request.is_cycle());
        let places: Vec<_> = ends.filter_map(|end| self.cells.iter().position(|&cell| cell == end)).collect();
        let late: usize = places.iter().sum();
        let early = places.len() * (self.cells.len() - 1) - late;
        let (forwards, backwards) = if closing_move(request).is_some() { (early, late) } else { (late, early) };
        if backwards > forwards {
            self.cells.reverse();
        }
        (self, forwards.max(backwards))
    }
}

fn neighbours(grid: &Grid, cell: Cell) -> BTreeSet<Cell> {
    grid.leaper().leaps().into_iter().map(|leap| cell.after(leap)).filter(|&next| grid.contains(next)).collect()
}

/// Always takes the frontier square that adds the fewest others. It suits winding shapes and sparse leapers.
fn greedy_order(grid: &Grid, budget: &Budget) -> Option<Order> {
    let mut untouched = grid.cells().collect::<BTreeSet<_>>();
    let mut frontier = Vec::new();
    let mut cells = Vec::new();
    while frontier.len() <= MOST_SLOTS && budget.check().is_ok() {
        let opens = |&at: &usize| neighbours(grid, frontier[at]).iter().filter(|next| untouched.contains(next)).count();
        let Some(cell) =
            (0..frontier.len()).min_by_key(opens).map(|at| frontier.remove(at)).or_else(|| untouched.pop_first())
        else {
            return Some(Order { cells, reflect: None, line: None });
        };
        frontier.extend(neighbours(grid, cell).into_iter().filter(|next| untouched.remove(next)));
        cells.push(cell);
    }
    None
}

impl Plan {
    /// The plan with the narrowest frontier, unless that is wider than a state can hold or the job is stopped.
    pub fn new(request: &Request, layout: Layout, budget: &Budget) -> Option<Self> {
        let grid = &request.grid;
        let by_ranks = Order {
            cells: grid.cells().collect(),
            reflect: Some(|grid, cell| Cell { file: grid.files() - 1 - cell.file, ..cell }),
            line: Some(|cell| cell.rank),
        };
        let mut by_files = Order {
            cells: by_ranks.cells.clone(),
            reflect: Some(|grid, cell| Cell { rank: grid.ranks() - 1 - cell.rank, ..cell }),
            line: Some(|cell| cell.file),
        };
        by_files.cells.sort();
        let lines = [by_ranks, by_files].map(|order| order.oriented(request));
        let plans = lines.into_iter().chain(greedy_order(grid, budget).map(|order| (order, 0)));
        let plans = plans.filter_map(|(mut order, end_score)| {
            if layout == Layout::Shares {
                order.wind();
            }
            let plan = Self::for_order(request, &order, budget)?;
            let mirrors = plan.squares.iter().filter(|square| square.mirror.is_some()).count();
            // Without a mirror there are twice the states, which is about what one more slot costs.
            let width = plan.slots + 2 * u8::from(order.reflect.is_none());
            Some((plan, (width, Reverse((end_score, mirrors)))))
        });
        let (mut plan, _) = plans.min_by_key(|&(_, cost)| cost)?;
        if let Some(middle) = plan.middle_cut().filter(|_| layout == Layout::Shares) {
            plan.squares[middle].mirror = None;
        }
        Some(plan)
    }

    /// The cut nearest to the middle of the board.
    pub fn middle_cut(&self) -> Option<usize> {
        self.cuts.iter().rev().copied().min_by_key(|step| (2 * step + 1).abs_diff(self.squares.len()))
    }

    fn for_order(request: &Request, order: &Order, budget: &Budget) -> Option<Self> {
        let grid = &request.grid;
        let mut closing = closing_move(request);
        let cycle = request.is_cycle() || closing.is_some();
        let mut ends: Vec<_> = request.start.into_iter().chain(request.end).filter(|_| !cycle).collect();
        let goal = if cycle { Goal::Cycle } else { Goal::Path { free_ends: 2 - ends.len() as u8 } };
        let reflect = order.reflect.filter(|reflect| grid.cells().all(|cell| grid.contains(reflect(grid, cell))));

        let mut surplus =
            2 * order.cells.iter().map(color_sign).sum::<i32>() - ends.iter().map(color_sign).sum::<i32>();
        let mut frontier = Frontier::default();
        let mut processed = BTreeSet::new();
        let mut squares = Vec::new();
        let mut slots = 0;
        let mut unmatched = 0;
        for &cell in &order.cells {
            budget.check().ok()?;
            let (slot, reached) = frontier.touch(cell)?;
            frontier.0.remove(&cell);
            processed.insert(cell);
            let around = neighbours(grid, cell);
            let later = around.iter().copied().filter(|next| !processed.contains(next));
            let given = closing.take_if(|&mut (from, to)| from == cell || to == cell);
            let forced = given.and_then(|(from, to)| later.clone().position(|next| next == from || next == to));
            let forced = forced.map_or(0, |index| 1 << index);
            let (ahead, reached_ahead): (ArrayVec<_, 8>, _) =
                later.map(|next| frontier.touch(next)).collect::<Option<_>>()?;
            slots = ahead.iter().fold(slots.max(slot + 1), |most, slot| most.max(slot + 1));

            let end = if ends.contains(&cell) {
                End::Always
            } else if goal.free_ends() > 0 {
                End::Maybe
            } else {
                End::Never
            };
            ends.retain(|&end| end != cell);
            surplus -= color_sign(&cell) * (2 - i32::from(end == End::Always));
            let colors = frontier.0.iter().map(|(cell, &(slot, _))| (slot, cell.color()));
            let balance = grid.leaper().changes_color().then(|| Balance::new(surplus, colors));
            // Once each processed square's image is processed too, what remains is symmetric.
            if let Some(image) = reflect.map(|reflect| reflect(grid, cell)).filter(|&image| image != cell) {
                unmatched += if processed.contains(&image) { -1 } else { 1 };
            }
            let even = |reflect: &Reflect| {
                unmatched == 0 && closing.is_none() && ends.iter().all(|&end| ends.contains(&reflect(grid, end)))
            };
            let mirror = reflect.filter(even).and_then(|reflect| frontier.mirror(|cell| reflect(grid, cell)));
            squares.push(Square {
                step: SquareStep { slot, ahead, end },
                reached,
                reached_ahead,
                forced,
                balance,
                mirror,
            });
        }
        let ends_line = |&step: &usize| match (order.line, order.cells.get(step + 1)) {
            (Some(line), Some(&next)) => line(order.cells[step]) != line(next),
            (None, Some(_)) => (step + 1).is_multiple_of(usize::from(slots).div_ceil(2)),
            (_, None) => true,
        };
        let cuts = (0..squares.len()).filter(ends_line).collect();
        Some(Self { goal, slots, squares, cuts })
    }
}

/// The slot of each frontier square, and how many processed squares could move to it.
#[derive(Default)]
struct Frontier(HashMap<Cell, (u8, u8)>);

impl Frontier {
    /// Notes a possible move to `cell`. Returns its slot, and the moves that were possible before.
    fn touch(&mut self, cell: Cell) -> Option<(u8, u8)> {
        let free = || (0..u128::SLOTS).find(|&slot| self.0.values().all(|taken| taken.0 != slot));
        let (slot, reached) = self.0.get(&cell).copied().or_else(|| Some((free()?, 0)))?;
        self.0.insert(cell, (slot, reached + 1));
        Some((slot, reached))
    }

    fn mirror(&self, reflect: impl Fn(Cell) -> Cell) -> Option<Box<Mirror>> {
        let slots: ArrayVec<_, _> =
            self.0.iter().map(|(&cell, from)| Some((from.0, self.0.get(&reflect(cell))?.0))).collect::<Option<_>>()?;
        let mut codes = std::array::from_fn(|code| code as u8);
        slots.iter().for_each(|&(from, to)| codes[usize::from(from) + 1] = to + 1);
        Some(Box::new(Mirror { slots, codes }))
    }
}
