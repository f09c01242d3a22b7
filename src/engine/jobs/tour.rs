//! `tour`.

use std::ops::ControlFlow;

use crate::budget::{Budget, Limits, Reservation};
use crate::engine::session::Session;
use crate::engine::terminal;
use crate::protocol::reply::tour::count::{Counted, ListEnd, Path};
use crate::protocol::reply::tour::error::InternalFailure;
use crate::protocol::reply::tour::line::EffortFields;
use crate::protocol::reply::tour::route::RouteAnswer;
use crate::protocol::reply::tour::starts::EveryStart;
use crate::protocol::reply::tour::trace::Traced;
use crate::protocol::reply::tour::verify::Verification;
use crate::protocol::reply::tour::{MOST_ANIMATED, TourAnswer, drawing_bytes};
use crate::protocol::{CountRequest, FindRoute, FindTour, Format, Refusal, TourCommand, VerifyTour};
use crate::render;
use crate::render::StepGrid;
use crate::tour;
use crate::tour::{Cell, Effort, Fault, Flaw, Grid, Listed, Outcome, Part, Request, Route, Tour, TourError};

/// A board of this many ranks is shown as a grid even on a terminal with fewer rows.
const SCREEN_RANKS: usize = 30;

impl Session<'_> {
    pub(in crate::engine) fn tour(&mut self, command: &TourCommand) -> Result<(), Refusal> {
        match command {
            TourCommand::Find(find) => self.find_tour(find)?,
            TourCommand::EveryStart(request, limits) => self.try_every_start(request, *limits)?,
            TourCommand::Count(counting) => self.count_tours(counting)?,
            TourCommand::All(counting) => self.list_tours(counting)?,
            TourCommand::Verify(verify) => self.verify_tour(verify)?,
            TourCommand::Shortest(find) => self.find_route(find)?,
        }
        Ok(())
    }

    fn find_tour(&mut self, command: &FindTour) -> Result<(), Refusal> {
        let grid = &command.request.grid;
        let format = command.format.unwrap_or_else(|| self.default_format(grid));
        if format.draws_board() {
            render::check_size(grid)?;
        }
        let is_animated = command.trace && matches!(format, Format::Svg(style) if style.animate);
        let mut search = is_animated.then(Vec::new);
        let result = self.job(command.limits, self.stop_signal(), |session, budget| {
            let request = command.request.with_ends_picked(budget)?;
            let effort = match command {
                FindTour { trace: true, .. } => Some(session.trace_tour(&request, budget, search.as_mut())?),
                FindTour { effort: true, .. } => Some(tour::effort(&request, budget)?),
                _ => None,
            };
            let counts = effort.as_ref().filter(|_| command.effort).map(EffortFields::from).unwrap_or_default();
            let outcome = effort.map_or_else(|| tour::solve(&request, budget), |effort| Ok(effort.outcome))?;
            let has_no_tour = matches!(outcome, Outcome::Impossible(_) | Outcome::Partial(..));
            let other_start = if has_no_tour { tour::other_start(&request, budget) } else { None };
            let route =
                if matches!(outcome, Outcome::Impossible(_)) { tour::quick_route(&request, budget) } else { None };
            Ok(TourAnswer {
                grid,
                outcome,
                effort: counts,
                search: search.take(),
                corner: tour::implied_start(&request),
                other_start,
                route,
                schwenk: tour::schwenk_forbids(&request),
                format,
                nodes: budget.nodes(),
                elapsed: budget.elapsed(),
                stop: session.stop_signal(),
            })
        });
        let answer = match result {
            Ok(answer) => answer,
            Err(error) => return self.tour_failed(grid, error),
        };
        let _memory = answer.outcome.path().map(|path| self.reserve_drawing(grid, path, format)).transpose()?;
        self.out.send(&answer);
        Ok(())
    }

    /// Sends each round. For an animation, it gathers the squares that the knight stands on in `route`.
    fn trace_tour(
        &mut self,
        request: &Request,
        budget: &Budget,
        mut route: Option<&mut Vec<Cell>>,
    ) -> Result<Effort, TourError> {
        tour::trace(request, budget, |round| {
            self.out.send_now(&Traced { round, is_drawn: route.is_none() });
            if let Some(route) = route.as_mut().filter(|route| route.len() < MOST_ANIMATED) {
                route.extend(round.path().last());
            }
        })
    }

    fn try_every_start(&mut self, request: &Request, limits: Limits) -> Result<(), Refusal> {
        // The limit of nodes holds for each start, so the answer is the same on any number of threads.
        let threads = self.threads(Limits::default());
        let (efforts, nodes, elapsed) = self.job_on(threads, limits, self.stop_signal(), |_, budget| {
            (tour::effort_by_start(request, budget), budget.nodes(), budget.elapsed())
        });
        self.out.send(&EveryStart { request, efforts: &efforts?, nodes, elapsed });
        Ok(())
    }

    fn find_route(&mut self, command: &FindRoute) -> Result<(), Refusal> {
        let FindRoute { ref grid, from, to, format, limits } = *command;
        if format.draws_board() {
            render::check_size(grid)?;
        }
        let (route, nodes, elapsed) = self.job(limits, self.stop_signal(), |_, budget| {
            (tour::shortest(grid, from, to, budget), budget.nodes(), budget.elapsed())
        });
        let _memory = match &route {
            Ok(Route::Found(path)) => Some(self.reserve_drawing(grid, path, format)?),
            _ => None,
        };
        match route {
            Ok(route) => self.out.send(&RouteAnswer { command, route, nodes, elapsed, stop: self.stop_signal() }),
            Err(error) => self.tour_failed(grid, error)?,
        }
        Ok(())
    }

    fn count_tours(&mut self, CountRequest { request, part, limits, .. }: &CountRequest) -> Result<(), Refusal> {
        let (count, nodes, elapsed) = self.job(*limits, self.stop_signal(), |_, budget| {
            let count = tour::count_in_budget(request, part.unwrap_or(Part::WHOLE), budget);
            (count, budget.nodes(), budget.elapsed())
        });
        let count = match count {
            Err(TourError::Stopped) => None,
            count => Some(count?),
        };
        self.out.send(&Counted { request, part: *part, count, nodes, elapsed });
        Ok(())
    }

    fn list_tours(&mut self, command: &CountRequest) -> Result<(), Refusal> {
        let CountRequest { ref request, most, format, limits, .. } = *command;
        let grid = &request.grid;
        if format.draws_board() {
            render::check_size(grid)?;
        }
        let mut wanted = most.unwrap_or(u64::MAX);
        let listing = self.job(limits, self.stop_signal(), |session, budget| {
            let aside = session.out.set_aside(false);
            let listing = tour::list_with_pauses(request, budget, &mut |listed| {
                match listed {
                    Listed::Tour(cells) => {
                        session.out.send(&Path { grid, cells, format });
                        wanted -= 1;
                    }
                    Listed::Pause => session.out.flush(),
                }
                if wanted == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            session.out.set_aside(aside);
            listing
        });
        match listing {
            Ok(listing) => self.out.send(&ListEnd { grid, listing }),
            Err(error) => self.tour_failed(grid, error)?,
        }
        Ok(())
    }

    fn verify_tour(&mut self, VerifyTour { claim, holes_read, if_misaligned }: &VerifyTour) -> Result<(), Refusal> {
        let _memory = self.tables.memory.reserve(claim.working_bytes())?;
        let result = claim.verify();
        if let (Err(Fault { flaw: Flaw::NotALeap { .. }, .. }), Some(refusal)) = (&result, if_misaligned) {
            return Err(refusal.clone());
        }
        self.out.send(&Verification { claim, holes_read: *holes_read, result });
        Ok(())
    }

    fn reserve_drawing(&self, grid: &Grid, path: &Tour, format: Format) -> Result<Reservation, Refusal> {
        Ok(self.tables.memory.reserve(drawing_bytes(grid, path, format))?)
    }

    /// Refuses the command, unless the fault is the solver's own.
    fn tour_failed(&mut self, grid: &Grid, error: TourError) -> Result<(), Refusal> {
        if error != TourError::Internal {
            return Err(error.into());
        }
        self.out.send(&InternalFailure(grid));
        Ok(())
    }

    fn default_format(&self, grid: &Grid) -> Format {
        if !self.out.style.terminal || self.out.style.json {
            return Format::Squares;
        }
        let screen = terminal::size();
        let fits = StepGrid::width(grid) <= screen.columns && grid.ranks() as usize <= screen.rows.max(SCREEN_RANKS);
        if fits { Format::Grid } else { Format::Squares }
    }
}
