//! `tour`.

use super::session::Session;
use crate::protocol::tour_reply::{SCREEN_COLUMNS, TourAnswer};
use crate::protocol::{Format, Refusal, TourCommand};
use crate::tour::{self, Grid, Picture};

/// The tallest board that a terminal is shown as a grid without being asked.
const SCREEN_RANKS: u32 = 30;

impl Session<'_> {
    pub(super) fn tour(&mut self, command: &TourCommand) -> Result<(), Refusal> {
        let (request, grid) = (&command.request, &command.request.grid);
        let format = command.format.unwrap_or_else(|| self.default_format(grid));
        if format == Format::Grid {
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
        self.out.send(&TourAnswer { grid, outcome: &outcome?, format, nodes, elapsed });
        Ok(())
    }

    fn default_format(&self, grid: &Grid) -> Format {
        let fits = Picture::width(grid) <= SCREEN_COLUMNS && grid.ranks() <= SCREEN_RANKS;
        if self.out.style.terminal && !self.out.style.json && fits { Format::Grid } else { Format::Squares }
    }
}
