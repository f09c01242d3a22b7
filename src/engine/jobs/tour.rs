//! `tour`.

use std::ops::ControlFlow;

use crate::budget::Reservation;
use crate::engine::session::Session;
use crate::engine::terminal;
use crate::protocol::reply::tour::count::{Counted, ListEnd, Path};
use crate::protocol::reply::tour::error::InternalFailure;
use crate::protocol::reply::tour::route::RouteAnswer;
use crate::protocol::reply::tour::verify::Verification;
use crate::protocol::reply::tour::{TourAnswer, drawing_bytes};
use crate::protocol::{CountRequest, FindRoute, FindTour, Format, Refusal, TourCommand, VerifyTour};
use crate::render;
use crate::render::StepGrid;
use crate::tour;
use crate::tour::{Fault, Flaw, Grid, Listed, Outcome, Part, Route, Tour, TourError, TraceError};

/// A board of this many ranks is shown as a grid even on a terminal with fewer rows.
const SCREEN_RANKS: usize = 30;

impl Session<'_> {
    pub(in crate::engine) fn tour(&mut self, command: &TourCommand) -> Result<(), Refusal> {
        match command {
            TourCommand::Find(find) => self.find_tour(find)?,
            TourCommand::Count(counting) => self.count_tours(counting)?,
            TourCommand::All(counting) => self.list_tours(counting)?,
            TourCommand::Verify(verify) => self.verify_tour(verify)?,
            TourCommand::Shortest(find) => self.find_route(find)?,
        }
        Ok(())
    }

    fn find_tour(&mut self, command: &FindTour) -> Result<(), Refusal> {
        let request = &command.request;
        let grid = &request.grid;
        let format = command.format.unwrap_or_else(|| self.default_format(grid));
        if format.draws_board() {
            render::check_size(grid)?;
        }
        let result = self.job(command.limits, self.stop_signal(), |session, budget| {
            let outcome = if command.trace {
                tour::trace(request, budget, &mut |round| session.out.send_now(round))?
            } else {
                tour::solve(request, budget)?
            };
            let has_no_tour = matches!(outcome, Outcome::Impossible(_) | Outcome::Partial(..));
            let other_start = if has_no_tour { tour::other_start(request, budget) } else { None };
            let route =
                if matches!(outcome, Outcome::Impossible(_)) { tour::quick_route(request, budget) } else { None };
            Ok::<_, TraceError>((outcome, other_start, route, budget.nodes(), budget.elapsed()))
        });
        let (outcome, other_start, route, nodes, elapsed) = match result {
            Ok(answer) => answer,
            Err(TraceError::Tour(error)) => return self.tour_failed(grid, error),
            Err(error) => return Err(error.into()),
        };
        let outcome = &outcome;
        let _memory = match outcome {
            Outcome::Found(path) | Outcome::Partial(path, _) | Outcome::Unknown(Some(path)) => {
                Some(self.reserve_drawing(grid, path, format)?)
            }
            Outcome::Impossible(_) | Outcome::Unknown(None) => None,
        };
        let corner = tour::implied_start(request);
        let schwenk = tour::schwenk_forbids(request);
        let stop = self.stop_signal();
        self.out.send(&TourAnswer { grid, outcome, corner, other_start, route, schwenk, format, nodes, elapsed, stop });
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
