//! `go` as a search for the best move.

use std::time::Duration;

use super::options::Setting;
use super::session::Session;
use crate::board::{Color, Game, Move};
use crate::budget::Limits;
use crate::play::{self, Clock, Request, Table, TimeControl};
use crate::protocol::reply::BestMove;
use crate::protocol::{Go, Refusal};

/// What searches keep between commands. Each table is allocated on first use.
#[derive(Default)]
pub struct Tables {
    play: Option<Table>,
}

impl Session<'_> {
    /// Searches `root_moves`, of which there is one at least. The caller holds and sends the result.
    pub(super) fn search(&mut self, game: &Game, root_moves: &[Move], go: &Go) -> Result<BestMove, Refusal> {
        let request =
            Request { game, moves: root_moves, depth: go.depth, clock: self.clock(go, game.position().side()) };
        let mut table = match self.tables.play.take() {
            Some(table) => table,
            None => Table::new(self.options.hash_bytes())?,
        };
        // `movetime` is left to the clock, which knows not to run while pondering.
        let report = self.job(Limits { time: None, ..go.limits }, self.go_signal(go), |session, budget| {
            play::think(request, &mut table, budget, &mut |report| session.out.send_now(report))
        });
        self.tables.play = Some(table);
        Ok(BestMove::of(&report.line))
    }

    /// The time limits that `go` sets for `side`.
    fn clock(&self, go: &Go, side: Color) -> Clock {
        let control = TimeControl {
            // A client that sends only the other side's clock still expects a move in about that time.
            remaining: go.clocks[side as usize].or(go.clocks[!side as usize]),
            increment: go.increments[side as usize],
            moves_to_go: go.moves_to_go,
            move_time: go.limits.time,
            overhead: Duration::from_millis(self.options.get(Setting::MoveOverhead)),
        };
        Clock::new(control, go.ponder.then(|| self.inbox.ponder_hit.signal(self.line)))
    }
}
