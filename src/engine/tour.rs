//! `tour`.

use super::session::Session;
use super::tables::Tables;
use crate::protocol::reply::tour::count::{Counted, ListEnd, Path};
use crate::protocol::reply::tour::{SCREEN_COLUMNS, TourAnswer};
use crate::protocol::{Census, FindTour, Format, Refusal, TourCommand, asks_for_svg};
use crate::tour::{self, COUNT_MEMORY, Grid, Listed, Outcome, Picture};

/// The tallest board that a terminal is shown as a grid without being asked.
const SCREEN_RANKS: u32 = 30;

impl Session<'_> {
    pub(super) fn tour(&mut self, command: &TourCommand) -> Result<(), Refusal> {
        match command {
            TourCommand::Find(find) => self.find_tour(find)?,
            TourCommand::Count(census) => self.count_tours(census)?,
            TourCommand::All(census) => self.list_tours(census)?,
            TourCommand::Verify(verify) => self.out.send(verify),
        }
        Ok(())
    }

    /// Keeps stdout for the SVG, if the one command of this process asks for one. That is settled before the command
    /// is parsed, so that an error is seen and does not end up in the picture's file.
    pub(super) fn reserve_output_for_svg(&mut self, arguments: &str) {
        if self.engine.from_arguments && !self.out.style.json && asks_for_svg(arguments) {
            self.out.set_aside(true);
        }
    }

    fn find_tour(&mut self, command: &FindTour) -> Result<(), Refusal> {
        let (request, grid) = (&command.request, &command.request.grid);
        let format = command.format.unwrap_or_else(|| self.default_format(grid));
        if matches!(format, Format::Grid | Format::Svg) {
            Picture::admit(grid)?;
        }
        let (outcome, nodes, elapsed) = self.job(command.limits, self.stop_signal(), |session, budget| {
            let outcome = if command.trace {
                tour::trace(request, budget, &mut |round| session.out.send_now(round))
            } else {
                tour::solve(request, budget)
            };
            (outcome, budget.nodes(), budget.elapsed())
        });
        let outcome = &outcome?;
        let other_start = matches!(outcome, Outcome::Impossible(_) | Outcome::Partial(..))
            .then(|| tour::other_start(request))
            .flatten();
        let (schwenk, stop) = (tour::schwenk_forbids(request), self.stop_signal());
        self.out.send(&TourAnswer { grid, outcome, other_start, schwenk, format, nodes, elapsed, stop });
        Ok(())
    }

    fn count_tours(&mut self, Census { request, limits, .. }: &Census) -> Result<(), Refusal> {
        // The count has the use of all of `Hash`.
        self.tables = Tables::default();
        let (memory, threads) = (self.options.hash_bytes().max(COUNT_MEMORY), self.options.threads());
        let (count, nodes, elapsed) = self.job(*limits, self.stop_signal(), |_, budget| {
            (tour::count(request, memory, threads, budget), budget.nodes(), budget.elapsed())
        });
        self.out.send(&Counted { request, count: count?, nodes, elapsed });
        Ok(())
    }

    fn list_tours(&mut self, Census { request, most, limits }: &Census) -> Result<(), Refusal> {
        let listing = self.job(*limits, self.stop_signal(), |session, budget| {
            tour::list(request, most.unwrap_or(u64::MAX), budget, &mut |listed| match listed {
                Listed::Tour(cells) => session.out.send(&Path(cells)),
                Listed::Pause => session.out.flush(),
            })
        })?;
        self.out.send(&ListEnd { grid: &request.grid, listing });
        Ok(())
    }

    fn default_format(&self, grid: &Grid) -> Format {
        let fits = Picture::width(grid) <= SCREEN_COLUMNS && grid.ranks() <= SCREEN_RANKS;
        if self.out.style.terminal && !self.out.style.json && fits { Format::Grid } else { Format::Squares }
    }
}
