//! Searches any board: cheap proofs first, then the heuristic and the exact search in alternating time slices.

use std::ops::Range;

use fastrand::Rng;

use super::depth_first::SearchEnd;
use super::frontier_search::FrontierSearch;
use super::join_cycles::CycleJoiner;
use super::lookahead::{self, Lookahead};
use super::restarts::Restarts;
use super::two_factor::TwoFactor;
use crate::budget::{Allowance, Budget, Stopped};
use crate::logging::debug;
use crate::tour::count::has_no_tour;
use crate::tour::model::components::Components;
use crate::tour::model::graph::{Graph, Vertex};
use crate::tour::model::network::Network;
use crate::tour::obstacles::graph_obstacles::graph_obstacle;
use crate::tour::obstacles::theorems::obstacle;
use crate::tour::{Cell, Method, Outcome, Reason, Request, TourError};

/// A few seconds of search.
const DEFAULT_NODES: u64 = 50_000_000;
/// And more for each square, since on a large board the first 2-factor alone takes millions.
const DEFAULT_NODES_A_SQUARE: u64 = 50;
/// The nodes that a tour from the top left corner may cost, besides one turn of the heuristic.
const CORNER_NODES: u64 = 4_000_000;
/// And more for each square of a board up to `NARROW` wide, so that the frontier search can sweep it.
const NARROW_CORNER_NODES_A_SQUARE: u64 = 500;
const NARROW: u32 = 6;
/// A board up to `THIN` wide may get a pass of the count, of at most a second or so.
const THIN: u32 = 4;
const COUNT_NODES: u64 = 25_000_000;
/// The length of the heuristic's first turn.
const TURN_NODES_A_SQUARE: u64 = 16;
/// Up to this many squares, the exact search is as quick as the heuristic, and runs alone.
const SMALL: usize = 36;
/// A board is hard once an attempt has cost this many nodes, besides two turns of the heuristic.
const EASY_NODES: u64 = 20_000;
/// What a search allocates, with room for its lists to grow.
const BYTES_A_SQUARE: usize = 200;

/// Answers a resolved request.
pub fn search(request: &Request, budget: &Budget) -> Result<Outcome, TourError> {
    let grid = &request.grid;
    let known = obstacle(request, request.start);
    if let Some(reason) = known.filter(|_| !request.longest) {
        debug!("tour {grid}: answered by a theorem, with no nodes of search: {reason:?}");
        return Ok(Outcome::Impossible(reason));
    }
    let _memory = Graph::reserve(grid, BYTES_A_SQUARE, budget)?;
    let mut allowance = Allowance::new(budget, DEFAULT_NODES + DEFAULT_NODES_A_SQUARE * grid.cell_count());
    let prepared = Graph::new(request, &mut allowance)
        .and_then(|graph| Components::new(&graph, &mut allowance).map(|components| (graph, components)));
    let Ok((graph, components)) = prepared else {
        debug!("tour {grid}: stopped while building the graph, after {} nodes", allowance.spent());
        return Ok(Outcome::Unknown(None));
    };
    let mut solver = Solver::new(request, &graph, components, allowance);
    let answer = solver.answer(known);
    let nodes = solver.allowance.spent();
    let Ok(answer) = answer else {
        debug!("tour {grid}: stopped without an answer, after {nodes} nodes");
        return Ok(Outcome::Unknown(graph.tour(&solver.best)));
    };
    debug!("tour {grid}: answered by {}, after {nodes} nodes", solver.answered_by);
    let tour = |path: &[Vertex]| graph.tour(path).ok_or(TourError::Internal);
    Ok(match answer {
        Answer::Tour(path) => Outcome::Found(tour(&path)?),
        Answer::Longest(path, reason) => Outcome::Partial(tour(&path)?, reason),
        Answer::Impossible(reason) => Outcome::Impossible(reason),
    })
}

/// Ranks the squares by their distance from the centre, so that the well-connected middle is kept for last. With
/// `random`, each distance is off by a few squares.
fn rim_first(graph: &Graph, mut random: Option<&mut Rng>) -> Vec<u32> {
    let files = graph.grid.files();
    let ranks = graph.grid.ranks();
    let offset = |line: u32, side: u32| u64::from((2 * line + 1).abs_diff(side)).pow(2);
    let rank = |cell: &Cell| {
        let noise = random.as_mut().map_or(0, |random| random.u64(..u64::from(4 * (files + ranks) + 256)));
        !u32::try_from(offset(cell.file, files) + offset(cell.rank, ranks) + noise).unwrap_or(u32::MAX)
    };
    graph.cells.iter().map(rank).collect()
}

/// A proved [`Outcome`], with its path as vertices.
enum Answer {
    Tour(Vec<Vertex>),
    Longest(Vec<Vertex>, Reason),
    Impossible(Reason),
}

/// The result of one attempt at a whole tour.
enum Attempt {
    Found(Vec<Vertex>),
    Disproved(Reason),
    /// The attempt used up its own nodes.
    Undecided,
}

/// The exact searches that join in on a hard board.
struct Provers {
    frontiers: Vec<FrontierSearch>,
    lookahead: Option<Lookahead>,
}

struct Solver<'a> {
    request: &'a Request,
    graph: &'a Graph<'a>,
    components: Components,
    allowance: Allowance<'a>,
    random: Rng,
    /// Breaks ties in Warnsdorff's rule: the lowest goes first.
    ranking: Vec<u32>,
    /// With `longest`, the longest path so far that fits the request.
    best: Vec<Vertex>,
    /// The strategy that gave the latest result, for the log.
    answered_by: &'static str,
}

impl<'a> Solver<'a> {
    fn new(request: &'a Request, graph: &'a Graph<'a>, components: Components, allowance: Allowance<'a>) -> Self {
        let mut random = Rng::with_seed(request.seed.unwrap_or(0));
        let ranking = rim_first(graph, request.seed.map(|_| &mut random));
        Self { request, graph, components, allowance, random, ranking, best: Vec::new(), answered_by: "a theorem" }
    }

    /// `known` is a reason, if one is known already, why there is no whole tour.
    fn answer(&mut self, known: Option<Reason>) -> Result<Answer, Stopped> {
        if self.request.longest {
            self.greedy_walk()?;
        }
        let attempt = match known.or_else(|| self.disconnection()) {
            Some(reason) => Attempt::Disproved(reason),
            None => self.tour_preferring_corner()?,
        };
        let reason = match attempt {
            Attempt::Found(path) => return Ok(Answer::Tour(path)),
            Attempt::Disproved(reason) => reason,
            Attempt::Undecided => return Err(Stopped),
        };
        let longest = if self.request.longest { self.longest_path()? } else { None };
        Ok(longest.map_or(Answer::Impossible(reason), |path| Answer::Longest(path, reason)))
    }

    fn disconnection(&mut self) -> Option<Reason> {
        let start = self.starts(self.request).start;
        let cells = &self.graph.cells;
        let apart = cells[(0..cells.len()).find(|&other| !self.components.connect(start, other))?];
        self.answered_by = "the connected components";
        let has_prefix = self.request.prefix.len() > 1;
        Some(if has_prefix { Reason::CutOffByPrefix(apart) } else { Reason::Unreachable(cells[start], apart) })
    }

    fn starts(&self, request: &Request) -> Range<Vertex> {
        let from = request.start.and_then(|cell| self.graph.vertex(cell));
        from.map_or(0..self.graph.size(), |start| start..start + 1)
    }

    /// The starts whose component has the squares for a path of `length`, and its end.
    fn feasible_starts(&mut self, request: &Request, length: usize) -> Result<Vec<Vertex>, Stopped> {
        self.allowance.sweep(self.starts(request).len())?;
        let Self { graph, components, .. } = &*self;
        let end = request.end.and_then(|cell| graph.vertex(cell));
        let fits = |&start: &Vertex| {
            components.of(start).holds(graph.color(start), length)
                && (!request.closed || length.is_multiple_of(2))
                && end.is_none_or(|end| {
                    components.connect(start, end)
                        && graph.color(end) == graph.last_color(start, length)
                        && request.allows_ends(graph.cells[start], graph.cells[end], length)
                })
        };
        Ok(self.starts(request).filter(fits).collect())
    }

    fn uses_heuristic(&self) -> bool {
        self.request.method == Method::Auto && self.graph.size() > SMALL
    }

    /// A tour from the start that was asked for. If none was, from the top left, and failing that from anywhere.
    fn tour_preferring_corner(&mut self) -> Result<Attempt, Stopped> {
        let request = self.request;
        let corner = self.graph.cells[0];
        if request.start.is_none() && request.end != Some(corner) {
            let from_corner = request.clone().with_start(corner);
            // A closed tour passes through every square, so one start decides for all.
            if request.closed && request.end.is_none() {
                return Ok(match self.tour(&from_corner, u64::MAX)? {
                    Attempt::Disproved(Reason::Exhausted(_)) => Attempt::Disproved(Reason::Exhausted(None)),
                    attempt => attempt,
                });
            }
            let is_narrow = request.grid.files().min(request.grid.ranks()) <= NARROW;
            let sweep = if is_narrow { NARROW_CORNER_NODES_A_SQUARE * self.graph.size() as u64 } else { 0 };
            let nodes = self.allowance.at_most_half(CORNER_NODES + self.first_turn() + sweep);
            if obstacle(request, Some(corner)).is_none()
                && let found @ Attempt::Found(_) = self.tour(&from_corner, nodes)?
            {
                return Ok(found);
            }
        }
        self.tour(request, u64::MAX)
    }

    /// Looks for a whole tour of a connected board, for about `nodes` nodes.
    fn tour(&mut self, request: &Request, nodes: u64) -> Result<Attempt, Stopped> {
        let graph = self.graph;
        let size = graph.size();
        let until = self.allowance.spent().saturating_add(nodes);
        let mut joiner = None;
        if size > 2 {
            let start = request.start.and_then(|cell| graph.vertex(cell));
            let network = Network::new(graph, request, start, size, &mut self.allowance)?;
            if let Some(reason) = graph_obstacle(graph, request, &network, &mut self.allowance)? {
                self.answered_by = "an obstacle in the graph";
                return Ok(Attempt::Disproved(reason));
            }
            let mut factor = TwoFactor::greedy(graph, network, &self.ranking, |_| true, &mut self.allowance)?;
            if !factor.complete(&mut self.random, &mut self.allowance)? {
                self.answered_by = "the matching";
                return Ok(Attempt::Disproved(Reason::NoTwoFactor));
            }
            if self.uses_heuristic() {
                joiner = Some(CycleJoiner::new(factor, &mut self.allowance)?);
            }
        }
        let mut starts = self.feasible_starts(request, size)?;
        if request.grid.is_plain() {
            starts.retain(|&start| obstacle(request, Some(graph.cells[start])).is_none());
        }
        let mut restarts = Restarts::new(graph, request, size, &starts, &self.ranking);
        let mut turn = self.first_turn();
        let hard_after = self.allowance.spent() + EASY_NODES + 2 * turn;
        let mut provers = None;
        let mut has_counted = false;
        loop {
            let round_start = self.allowance.spent();
            if let Some(joiner) = &mut joiner {
                joiner.run(turn, &mut self.random, &mut self.allowance)?;
                if joiner.is_done() {
                    self.answered_by = "joining cycles";
                    return Ok(Attempt::Found(joiner.path()));
                } else if request.longest {
                    self.keep_if_longer(joiner.path());
                }
            }
            let before = self.allowance.spent();
            self.answered_by = "depth-first search";
            match restarts.advance(&mut self.random, &mut self.allowance)? {
                SearchEnd::Found(path) => return Ok(Attempt::Found(path)),
                SearchEnd::Exhausted => return Ok(Attempt::Disproved(Reason::Exhausted(request.start))),
                SearchEnd::Unfinished if self.allowance.spent() >= until => return Ok(Attempt::Undecided),
                SearchEnd::Unfinished => turn = self.next_turn(before),
            }
            if request.method == Method::Auto && size > 2 && self.allowance.spent() >= hard_after {
                let nodes = self.allowance.spent() - round_start;
                let provers = match &mut provers {
                    Some(provers) => provers,
                    None => provers.insert(self.provers(request)?),
                };
                match self.prove(provers, nodes)? {
                    SearchEnd::Found(path) => return Ok(Attempt::Found(path)),
                    SearchEnd::Exhausted => return Ok(Attempt::Disproved(Reason::Exhausted(request.start))),
                    SearchEnd::Unfinished => {}
                }
                if !has_counted && provers.frontiers.iter().any(|search| search.has_filled_table) {
                    has_counted = true;
                    if self.is_refuted_by_count(request) {
                        self.answered_by = "a pass of the count";
                        return Ok(Attempt::Disproved(Reason::Exhausted(request.start)));
                    }
                }
            }
        }
    }

    /// A long, thin board is too large for the look-ahead search, and fills the frontier search's table. The count keeps
    /// only one layer of states at a time.
    fn is_refuted_by_count(&mut self, request: &Request) -> bool {
        let is_thin = request.grid.files().min(request.grid.ranks()) <= THIN;
        let fits = is_thin && self.graph.size() > lookahead::MOST_SQUARES && request.prefix.is_empty();
        fits && self.allowance.lend(COUNT_NODES, |budget| has_no_tour(request, budget))
    }

    fn provers(&mut self, request: &Request) -> Result<Provers, Stopped> {
        let Self { graph, allowance, .. } = self;
        let start = request.start.and_then(|cell| graph.vertex(cell));
        let network = Network::new(graph, request, start, graph.size(), allowance)?;
        let frontiers = FrontierSearch::from_both_edges(graph, request, &network, allowance)?;
        let lookahead = (graph.size() <= lookahead::MOST_SQUARES).then(|| Lookahead::new(graph, &network, allowance));
        Ok(Provers { frontiers, lookahead: lookahead.transpose()? })
    }

    /// Gives each prover a turn of about `nodes` nodes.
    fn prove(&mut self, provers: &mut Provers, nodes: u64) -> Result<SearchEnd, Stopped> {
        self.answered_by = "the frontier search";
        for search in &mut provers.frontiers {
            let result = search.run(nodes, &mut self.allowance)?;
            if !matches!(result, SearchEnd::Unfinished) {
                return Ok(result);
            }
        }
        self.answered_by = "the look-ahead search";
        provers.lookahead.as_mut().map_or(Ok(SearchEnd::Unfinished), |search| search.run(nodes, &mut self.allowance))
    }

    fn first_turn(&self) -> u64 {
        TURN_NODES_A_SQUARE * self.graph.size() as u64
    }

    /// What the heuristic may spend after an exact search that began at `before` nodes: the larger the board, the
    /// less likely the exact search is to finish.
    fn next_turn(&self, before: u64) -> u64 {
        (self.allowance.spent() - before) * (self.graph.size() as u64 / 64).clamp(1, 8)
    }

    /// A longest path that fits the request, given that no whole tour does.
    fn longest_path(&mut self) -> Result<Option<Vec<Vertex>>, Stopped> {
        let bounds = self.starts(self.request).map(|start| self.components.of(start).path_bound());
        let most = bounds.max().unwrap_or(0).min(self.graph.size() - 1);
        let least = self.request.prefix.len().max(1);
        for length in (least..=most).rev() {
            if let Some(path) = self.path_of(length)? {
                return Ok(Some(path));
            }
        }
        Ok(None)
    }

    /// A path of `length` squares, given that there is no longer one.
    fn path_of(&mut self, length: usize) -> Result<Option<Vec<Vertex>>, Stopped> {
        self.allowance.tick()?;
        let starts = self.feasible_starts(self.request, length)?;
        let Some(&(mut start)) = starts.first() else { return Ok(None) };
        let mut restarts = Restarts::new(self.graph, self.request, length, &starts, &self.ranking);
        let heuristic = self.uses_heuristic();
        // If the best path is nearly long enough, the exact search goes first: it rules out many lengths at once.
        let is_near = length.saturating_sub(self.best.len()) <= length / 16;
        let mut heuristic_due = if is_near { self.allowance.spent() + 1 } else { 0 };
        loop {
            if heuristic && self.best.len() < length && self.allowance.spent() >= heuristic_due {
                let before = self.allowance.spent();
                self.improve(start, length)?;
                start = self.random.choice(&starts).map_or(start, |&other| other);
                heuristic_due = self.allowance.spent() + (self.allowance.spent() - before) / 2;
            }
            if heuristic && self.best.len() == length {
                self.answered_by = "the heuristics for a long path";
                return Ok(Some(std::mem::take(&mut self.best)));
            }
            self.answered_by = "depth-first search";
            match restarts.advance(&mut self.random, &mut self.allowance)? {
                SearchEnd::Found(path) => return Ok(Some(path)),
                SearchEnd::Exhausted => return Ok(None),
                SearchEnd::Unfinished => {}
            }
        }
    }

    /// One try of the heuristic for a long path from `start`, with the last colour of one of `length` squares.
    fn improve(&mut self, start: Vertex, length: usize) -> Result<(), Stopped> {
        let turn = self.first_turn();
        let Self { graph, request, components, allowance, random, .. } = self;
        let network = Network::new(graph, request, Some(start), length, allowance)?;
        let ranking = rim_first(graph, Some(random));
        let is_reachable = |other| components.connect(start, other);
        let mut factor = TwoFactor::greedy(graph, network, &ranking, is_reachable, allowance)?;
        if factor.complete_by_dropping(random, allowance)? {
            let mut joiner = CycleJoiner::new(factor, allowance)?;
            let ran = joiner.run(turn, random, allowance);
            // A stop can come in the middle of a perturbation, but leaves a 2-factor all the same.
            self.keep_if_longer(joiner.path());
            ran?;
        }
        Ok(())
    }

    /// Warnsdorff's walk without backtracking, so that even a search that is stopped early has a path to show.
    fn greedy_walk(&mut self) -> Result<(), Stopped> {
        let graph = self.graph;
        let mut step = self.starts(self.request).min_by_key(|&start| !self.components.of(start).path_bound());
        let mut path = Vec::new();
        let mut visited = vec![false; graph.size()];
        let mut result = Ok(());
        while let Some(head) = step.filter(|_| result.is_ok()) {
            visited[head] = true;
            path.push(head);
            let open = |from: Vertex| graph.neighbours(from).filter(|&next| !visited[next]);
            let is_end = |next: Vertex| self.request.end == Some(graph.cells[next]);
            // A dead end would finish the walk, so it comes last.
            step =
                open(head).min_by_key(|&next| (is_end(next), open(next).count().wrapping_sub(1), self.ranking[next]));
            result = self.allowance.tick();
        }
        self.keep_if_longer(path);
        result
    }

    /// Keeps as much of `path` as fits the request, if that is the best so far.
    fn keep_if_longer(&mut self, mut path: Vec<Vertex>) {
        let cell = |index: usize| self.graph.cells[path[index]];
        let fits = |&length: &usize| self.request.allows_ends(cell(0), cell(length - 1), length);
        if let Some(length) = (self.best.len() + 1..=path.len()).rev().find(fits) {
            path.truncate(length);
            self.best = path;
        }
    }
}
