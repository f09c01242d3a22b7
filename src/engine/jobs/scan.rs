//! `scan`.

use super::files::{Counts, Effort, Plan, Task};
use crate::checkmate::{Query, Scanner};
use crate::engine::session::Session;
use crate::notation::records::Exercise;
use crate::protocol::reply::export::scan_columns;
use crate::protocol::reply::scan::{HitLine, ScanDone};
use crate::protocol::{Line, PuzzleFormat, Refusal, ScanCommand};

impl Session<'_> {
    pub(in crate::engine) fn scan(&mut self, command: &ScanCommand) -> Result<(), Refusal> {
        let &ScanCommand { query, most_hits, format, limits, file } = command;
        let effort = match query {
            Query::Mate(_) => Effort::Search,
            Query::Dead | Query::WrongResult => Effort::ShortSearch,
            _ => Effort::Glance,
        };
        let plan = Plan { format, columns: scan_columns(query), most_hits, ..self.plan(file, effort, limits) };
        let Counts { records, positions, hits, unknown, errors } =
            self.run_file(&plan, |session, threads| session.scanner(command, threads), &|scanner, task| {
                scan_record(command, scanner, task)
            })?;
        self.out.line(Line::Scan(ScanDone { result: "done", records, positions, hits, unknown, errors }));
        Ok(())
    }

    /// The scanner of one of `threads`.
    fn scanner(&self, command: &ScanCommand, threads: usize) -> Result<Scanner, Refusal> {
        let mut scanner = Scanner::new(command.query);
        if let Query::Mate(_) = command.query {
            scanner = scanner.with_solver(self.tables.solver_for_one_of(threads)?);
        }
        if let Some(nodes) = command.limits.nodes {
            scanner = scanner.with_nodes_per_position(nodes);
        }
        if let Some(time) = command.limits.time {
            scanner = scanner.with_time_per_position(time);
        }
        Ok(scanner)
    }
}

fn scan_record(command: &ScanCommand, scanner: &mut Scanner, task: &mut Task) -> Result<(), Refusal> {
    let &ScanCommand { query, format, .. } = command;
    let record = task.record;
    let result = if query == Query::WrongResult { record.result() } else { None };
    let findings = scanner.scan(&task.game()?, result, task.budget)?;
    let before = *task.counts;
    for (index, hit) in findings.hits.iter().enumerate() {
        match format {
            Some(PuzzleFormat::Data(format)) => {
                task.out.document(&format.hit(record, query, hit, index == 0, task.out))
            }
            Some(PuzzleFormat::Study | PuzzleFormat::Html) => task.exercise(&Exercise::of_hit(record, hit)),
            None => task.out.line(Line::Hit(HitLine::new(record, query, hit, &task.out.style))),
        }
        // A `limit` may end the scan here.
        task.counts.positions = before.positions + hit.ply as u64 + 1;
        task.counts.unknown = before.unknown + findings.unknown.iter().filter(|&&ply| ply < hit.ply).count() as u64;
        task.count_hit();
    }
    task.counts.positions = before.positions + findings.positions as u64;
    task.counts.unknown = before.unknown + findings.unknown.len() as u64;
    Ok(())
}
