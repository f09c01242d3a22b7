//! `winnable`.

use super::files::{Effort, Plan};
use crate::board::{Color, Position};
use crate::budget::{Budget, Limits};
use crate::checkmate::{Arbiter, DEFAULT_WINNABLE_NODES, Winnable};
use crate::engine::session::Session;
use crate::protocol::reply::export::WINNABLE_COLUMNS;
use crate::protocol::reply::process::write_cost;
use crate::protocol::reply::winnable::{Cutoff, WinnableAnswer};
use crate::protocol::{Line, PuzzleFormat, Refusal, WinnableCommand};

impl Session<'_> {
    pub(in crate::engine) fn winnable(&mut self, command: &WinnableCommand) -> Result<(), Refusal> {
        let limits = command.limits.or_nodes(DEFAULT_WINNABLE_NODES);
        if let Some(path) = command.file {
            return self.winnable_file(path, command, limits);
        }
        let game = self.given_or_current(command.position)?;
        let answer = self.job(limits, self.stop_signal(), |session, budget| {
            let answer = decide(&mut Arbiter::default(), game.position(), command.side, budget);
            write_cost(&mut session.out, budget.nodes(), budget.elapsed());
            answer
        });
        self.out.send(&answer);
        Ok(())
    }

    /// Each thread answers whole records, with an arbiter of its own. `limits` hold for each record.
    fn winnable_file(&mut self, path: &str, command: &WinnableCommand, limits: Limits) -> Result<(), Refusal> {
        let plan = self.plan(path, Effort::ShortSearch, command.limits);
        let plan = Plan { format: command.format.map(PuzzleFormat::Data), columns: WINNABLE_COLUMNS, ..plan };
        let counts = self.run_file(&plan, |_, _| Ok(Arbiter::default()), &|arbiter, task| {
            let answer = decide(arbiter, task.game()?.position(), command.side, &task.budget.part(limits));
            match command.format {
                Some(format) => task.out.document(&format.winnable(task.record, &answer, task.out)),
                None => answer.write_record(task.record, task.out),
            }
            Ok(())
        })?;
        self.out.line(Line::WinnableDone(counts.done()));
        Ok(())
    }
}

/// Asks `arbiter` about `side`, or else about the side that has just moved.
fn decide(arbiter: &mut Arbiter, position: &Position, side: Option<Color>, budget: &Budget) -> WinnableAnswer {
    let side = side.unwrap_or(!position.side());
    let winnable = arbiter.winnable(position, side, budget);
    let cutoff = (winnable == Winnable::Unknown).then(|| cutoff(budget));
    WinnableAnswer { position: *position, side, winnable, cutoff }
}

/// What has ended the search on `budget`.
fn cutoff(budget: &Budget) -> Cutoff {
    match budget.limits() {
        Limits { nodes: Some(nodes), .. } if budget.nodes() >= nodes => Cutoff::Nodes(nodes),
        Limits { time: Some(time), .. } if budget.elapsed() >= time => Cutoff::Time(time),
        _ if budget.check().is_err() => Cutoff::Stop,
        _ => Cutoff::Memory(budget.memory().limit()),
    }
}
