//! Answers a request: cheap proofs first, then the heuristic and the exact search by turns.

use fastrand::Rng;

use super::construct::rectangle;
use super::model::graph::{Graph, Islands, Vertex};
use super::model::network::Network;
use super::obstacles::graph_obstacles::flaw;
use super::obstacles::theorems::obstacle;
use super::search::depth_first::Verdict;
use super::search::join_cycles::Weave;
use super::search::restarts::Hunt;
use super::search::two_factor::Cover;
use super::{Cell, Method, Outcome, Reason, Request, TourError};
use crate::budget::Allowance;
use crate::budget::{Budget, Limits, Stopped};

/// A few seconds of search.
const DEFAULT_NODES: u64 = 50_000_000;
/// And more for each square, since on a large board the first cover alone takes millions.
const DEFAULT_NODES_A_SQUARE: u64 = 50;
/// Up to this many squares, the exact search is as quick as the heuristic, and goes first.
const SMALL: usize = 36;
/// What a search allocates, with room for its lists to grow.
const BYTES_A_SQUARE: usize = 200;
/// Some milliseconds of search.
const GLANCE_NODES: u64 = 200_000;

/// Finds the tour that was asked for, or proves that there is none.
pub fn solve(request: &Request, budget: &Budget) -> Result<Outcome, TourError> {
    let request = &request.resolved()?;
    if !rectangle::is_certain(request) {
        return search(request, budget);
    }
    // The answer takes milliseconds, so no limit is allowed to turn it into `unknown`.
    rectangle::solve(request).map_or_else(|| search(request, &Budget::unlimited()), Ok)
}

/// A square where a tour like that of `request` does start, if one is quickly found.
pub fn other_start(request: &Request, budget: &Budget) -> Option<Cell> {
    request.from?;
    let anywhere =
        Request { from: None, longest: false, method: Method::Auto, begin: Vec::new(), seed: None, ..request.clone() };
    match quick_solve(&anywhere, budget)? {
        Outcome::Found(tour) => Some(tour.start()).filter(|&start| Some(start) != request.from),
        _ => None,
    }
}

/// The outcome of a brief search. It obeys the stop signal of `budget`, but spends none of its nodes.
pub(super) fn quick_solve(request: &Request, budget: &Budget) -> Option<Outcome> {
    solve(request, &budget.part(Limits::default()).with_nodes(GLANCE_NODES)).ok()
}

fn search(request: &Request, budget: &Budget) -> Result<Outcome, TourError> {
    let reason = obstacle(request, request.from);
    if let (Some(reason), false) = (reason, request.longest) {
        return Ok(Outcome::Impossible(reason));
    }
    Graph::check_size(&request.grid)?;
    crate::memory::admit(BYTES_A_SQUARE * request.grid.area() as usize)?;
    let mut allowance = Allowance::new(budget, DEFAULT_NODES + DEFAULT_NODES_A_SQUARE * request.grid.squares());
    let Ok(graph) = &Graph::new(request, &mut allowance) else { return Ok(Outcome::Unknown(None)) };
    let Ok(islands) = graph.islands(&mut allowance) else { return Ok(Outcome::Unknown(None)) };
    let mut random = Rng::with_seed(request.seed.unwrap_or(0));
    let ranking = rim_first(graph, request.seed.map(|_| &mut random));
    let mut solver = Solver { request, graph, islands, allowance, random, ranking, best: Vec::new() };
    Ok(solver.answer(reason).unwrap_or_else(|Stopped| Outcome::Unknown(graph.tour(&solver.best))))
}

/// Ranks the squares by their distance from the centre, so that the well-connected middle is kept for last. With
/// `random`, each distance is off by a few squares.
fn rim_first(graph: &Graph, mut random: Option<&mut Rng>) -> Vec<u32> {
    let (files, ranks) = (graph.grid.files(), graph.grid.ranks());
    let offset = |line: u32, side: u32| u64::from((2 * line + 1).abs_diff(side)).pow(2);
    let rank = |cell: &Cell| {
        let noise = random.as_mut().map_or(0, |random| random.u64(..u64::from(4 * (files + ranks) + 256)));
        !u32::try_from(offset(cell.file, files) + offset(cell.rank, ranks) + noise).unwrap_or(u32::MAX)
    };
    graph.cells.iter().map(rank).collect()
}

/// What came of looking for a whole tour.
enum Finding {
    Tour(Vec<Vertex>),
    Disproved(Reason),
    Undecided,
}

struct Solver<'a> {
    request: &'a Request,
    graph: &'a Graph<'a>,
    islands: Islands,
    allowance: Allowance<'a>,
    random: Rng,
    ranking: Vec<u32>,
    /// With `longest`, the longest path so far that fits the request.
    best: Vec<Vertex>,
}

impl Solver<'_> {
    fn answer(&mut self, known: Option<Reason>) -> Result<Outcome, Stopped> {
        if self.request.longest {
            self.wander()?;
        }
        let finding = match known.or_else(|| self.disconnection()) {
            Some(reason) => Finding::Disproved(reason),
            None => self.any_tour()?,
        };
        let reason = match finding {
            Finding::Tour(path) => return self.graph.tour(&path).map(Outcome::Found).ok_or(Stopped),
            Finding::Disproved(reason) => reason,
            Finding::Undecided => return Err(Stopped),
        };
        if self.request.longest {
            let most = self.starts(self.request).map(|start| self.islands.of(start).most()).max().unwrap_or(0);
            for length in (self.request.begin.len().max(1)..=most.min(self.graph.size() - 1)).rev() {
                if let Some(path) = self.path_of(length)? {
                    return self.graph.tour(&path).map(|path| Outcome::Partial(path, reason)).ok_or(Stopped);
                }
            }
        }
        Ok(Outcome::Impossible(reason))
    }

    fn disconnection(&self) -> Option<Reason> {
        let (start, cells) = (self.starts(self.request).start, &self.graph.cells);
        let apart = cells[(0..cells.len()).find(|&other| !self.islands.connect(start, other))?];
        let begun = self.request.begin.len() > 1;
        Some(if begun { Reason::WalledOff(apart) } else { Reason::Unreachable(cells[start], apart) })
    }

    fn starts(&self, request: &Request) -> std::ops::Range<Vertex> {
        let from = request.from.and_then(|cell| self.graph.vertex(cell));
        from.map_or(0..self.graph.size(), |start| start..start + 1)
    }

    /// The starts whose island has the squares for a path of `length`, and its end.
    fn roomy_starts(&mut self, request: &Request, length: usize) -> Result<Vec<Vertex>, Stopped> {
        self.allowance.sweep(self.starts(request).len())?;
        let (graph, islands) = (self.graph, &self.islands);
        let end = request.to.and_then(|cell| graph.vertex(cell));
        let fits = |&start: &Vertex| {
            islands.of(start).holds(graph.colour(start), length)
                && (!request.closed || length.is_multiple_of(2))
                && end.is_none_or(|end| {
                    islands.connect(start, end)
                        && graph.colour(end) == graph.last_colour(start, length)
                        && request.allows_ends(graph.cells[start], graph.cells[end], length)
                })
        };
        Ok(self.starts(request).filter(fits).collect())
    }

    /// A tour from the start that was asked for. Failing such a wish, from the top left, and then from anywhere.
    fn any_tour(&mut self) -> Result<Finding, Stopped> {
        let (request, corner) = (self.request, self.graph.cells[0]);
        if request.from.is_none() && request.to != Some(corner) {
            let cornered = Request { from: Some(corner), ..request.clone() };
            // A closed tour passes through every square, so one start speaks for all.
            if request.closed && request.to.is_none() {
                return Ok(match self.tour(&cornered, u64::MAX)? {
                    Finding::Disproved(Reason::Exhausted(_)) => Finding::Disproved(Reason::Exhausted(None)),
                    finding => finding,
                });
            }
            let effort = self.allowance.at_most_half(4_000_000 + 16 * self.graph.size() as u64);
            if obstacle(request, Some(corner)).is_none()
                && let found @ Finding::Tour(_) = self.tour(&cornered, effort)?
            {
                return Ok(found);
            }
        }
        self.tour(request, u64::MAX)
    }

    /// Looks for a whole tour of a connected board, for about `effort` nodes.
    fn tour(&mut self, request: &Request, effort: u64) -> Result<Finding, Stopped> {
        let (graph, size) = (self.graph, self.graph.size());
        let until = self.allowance.spent().saturating_add(effort);
        let mut weave = None;
        if size > 2 {
            let start = request.from.and_then(|cell| graph.vertex(cell));
            let network = Network::new(graph, request, start, size, &mut self.allowance)?;
            if let Some(reason) = flaw(graph, request, &network, &mut self.allowance)? {
                return Ok(Finding::Disproved(reason));
            }
            let mut cover = Cover::sketch(graph, network, &self.ranking, |_| true, &mut self.allowance)?;
            if !cover.complete(&mut self.random, &mut self.allowance)? {
                return Ok(Finding::Disproved(Reason::Shortage));
            }
            if request.method == Method::Auto && size > SMALL {
                weave = Some(Weave::new(cover, &mut self.allowance)?);
            }
        }
        let mut starts = self.roomy_starts(request, size)?;
        if request.grid.is_plain() {
            starts.retain(|&start| obstacle(request, Some(graph.cells[start])).is_none());
        }
        let mut hunt = Hunt::new(graph, request, size, &starts, &self.ranking);
        let mut turn = 16 * size as u64;
        loop {
            if let Some(weave) = &mut weave {
                weave.work(turn, &mut self.random, &mut self.allowance)?;
                if weave.is_done() {
                    return Ok(Finding::Tour(weave.path()));
                } else if request.longest {
                    self.offer(weave.path());
                }
            }
            let before = self.allowance.spent();
            match hunt.advance(&mut self.random, &mut self.allowance)? {
                Verdict::Found(path) => return Ok(Finding::Tour(path)),
                Verdict::Exhausted => return Ok(Finding::Disproved(Reason::Exhausted(request.from))),
                Verdict::Abandoned if self.allowance.spent() >= until => return Ok(Finding::Undecided),
                Verdict::Abandoned => turn = self.heuristic_turn(before),
            }
        }
    }

    /// What the heuristic may spend after an exact search that began at `before` nodes: the larger the board, the
    /// less hope there is of exhausting it.
    fn heuristic_turn(&self, before: u64) -> u64 {
        (self.allowance.spent() - before) * (self.graph.size() as u64 / 64).clamp(1, 8)
    }

    /// A path of `length` squares, given that there is no longer one.
    fn path_of(&mut self, length: usize) -> Result<Option<Vec<Vertex>>, Stopped> {
        self.allowance.tick()?;
        let starts = self.roomy_starts(self.request, length)?;
        let Some(&(mut start)) = starts.first() else { return Ok(None) };
        let mut hunt = Hunt::new(self.graph, self.request, length, &starts, &self.ranking);
        let heuristic = self.request.method == Method::Auto && self.graph.size() > SMALL;
        // With a good path in hand already, the exact search goes first: it rules out many lengths at once.
        let mut due = if length - self.best.len().min(length) > length / 16 { 0 } else { self.allowance.spent() + 1 };
        loop {
            if heuristic && self.best.len() < length && self.allowance.spent() >= due {
                let before = self.allowance.spent();
                self.improve(start, length)?;
                start = self.random.choice(&starts).map_or(start, |&other| other);
                due = self.allowance.spent() + (self.allowance.spent() - before) / 2;
            }
            if heuristic && self.best.len() == length {
                return Ok(Some(std::mem::take(&mut self.best)));
            }
            match hunt.advance(&mut self.random, &mut self.allowance)? {
                Verdict::Found(path) => return Ok(Some(path)),
                Verdict::Exhausted => return Ok(None),
                Verdict::Abandoned => {}
            }
        }
    }

    /// One try of the heuristic for a long path from `start`, with the last colour of one of `length` squares.
    fn improve(&mut self, start: Vertex, length: usize) -> Result<(), Stopped> {
        let Self { graph, request, islands, allowance, random, .. } = self;
        let network = Network::new(graph, request, Some(start), length, allowance)?;
        let ranking = rim_first(graph, Some(random));
        let mut cover = Cover::sketch(graph, network, &ranking, |other| islands.connect(start, other), allowance)?;
        if cover.shed(random, allowance)? {
            let mut weave = Weave::new(cover, allowance)?;
            let worked = weave.work(16 * graph.size() as u64, random, allowance);
            // A stop can come in the middle of a shake, but leaves a cover all the same.
            self.offer(weave.path());
            worked?;
        }
        Ok(())
    }

    /// Warnsdorff's walk without backtracking, so that even a search that is stopped early has a path to show.
    fn wander(&mut self) -> Result<(), Stopped> {
        let graph = self.graph;
        let mut step = self.starts(self.request).min_by_key(|&start| !self.islands.of(start).most());
        let (mut path, mut visited, mut result) = (Vec::new(), vec![false; graph.size()], Ok(()));
        while let (Some(head), Ok(())) = (step, result) {
            visited[head] = true;
            path.push(head);
            let open = |from: Vertex| graph.neighbours(from).filter(|&next| !visited[next]);
            let is_end = |next: Vertex| self.request.to == Some(graph.cells[next]);
            // A dead end would finish the walk, so it comes last.
            step =
                open(head).min_by_key(|&next| (is_end(next), open(next).count().wrapping_sub(1), self.ranking[next]));
            result = self.allowance.tick();
        }
        self.offer(path);
        result
    }

    /// Keeps as much of `path` as fits the request, if that is the best so far.
    fn offer(&mut self, mut path: Vec<Vertex>) {
        let cell = |index: usize| self.graph.cells[path[index]];
        let fits = |&length: &usize| self.request.allows_ends(cell(0), cell(length - 1), length);
        if let Some(length) = (self.best.len() + 1..=path.len()).rev().find(fits) {
            path.truncate(length);
            self.best = path;
        }
    }
}
