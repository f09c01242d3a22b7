//! `cases` and `compare`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::files::{Effort, Plan, Task};
use super::perft;
use crate::budget::{Limits, Stopped};
use crate::cases::{AnswerError, AnswerLine, Cases, Difference, Rule, compare};
use crate::engine::session::Session;
use crate::protocol::reply::testing::{CasesDone, CompareDone, WrongAnswer};
use crate::protocol::{CasesCommand, Code, FileCommand, Line, Refusal};

/// The wrong answers that one rule explains.
struct Group {
    count: u64,
    /// The men, the record and the FEN of the smallest position.
    smallest: (usize, u64, String),
}

type Groups = Mutex<BTreeMap<Option<Rule>, Group>>;

impl Session<'_> {
    pub(in crate::engine) fn cases(&mut self, command: &CasesCommand) -> Result<(), Refusal> {
        let wanted = command.count as usize;
        let _reserved = self.tables.memory.reserve(wanted * Cases::BYTES_EACH)?;
        let count = self.job(Limits::default(), self.stop_signal(), |session, budget| {
            let mut count = 0;
            session.out.on_output(|out| {
                for case in Cases::new(command.seed).take(wanted).take_while(|_| budget.check().is_ok()) {
                    out.send(&case);
                    budget.spend(1);
                    count += 1;
                }
            });
            count
        });
        self.out.line(Line::CasesDone(CasesDone { result: "done", count }));
        Ok(())
    }

    pub(in crate::engine) fn compare(&mut self, command: &FileCommand) -> Result<(), Refusal> {
        let plan = Plan { holds_answers: true, ..self.plan(command.file, Effort::ShortSearch, command.limits) };
        let groups = Groups::default();
        let counts = self.run_file(&plan, |_, _| Ok(()), &|(), task| compare_record(command.limits, &groups, task))?;
        let mut groups = Vec::from_iter(groups.into_inner().unwrap_or_else(PoisonError::into_inner));
        groups.sort_by_key(|(_, group)| Reverse(group.count));
        for (rule, Group { count, smallest: (_, record, fen) }) in groups {
            let rule = rule.map_or("a perft count".into(), |rule| format!("{rule} ({})", rule.statement()));
            self.out.note(format_args!("{count} wrong on {rule}; the smallest is record {record}: {fen}"));
        }
        if counts.records == 0 {
            self.out.note("there are no answers to compare");
        }
        // A run that was stopped has not passed.
        if counts.records == 0 || counts.hits + counts.errors > 0 || self.stop_signal().raised() {
            self.fail();
        }
        let done = CompareDone { result: "done", records: counts.records, differ: counts.hits, errors: counts.errors };
        self.out.line(Line::Compare(done));
        Ok(())
    }
}

fn compare_record(limits: Limits, groups: &Groups, task: &mut Task) -> Result<(), Refusal> {
    let record = task.record.number();
    let read = AnswerLine::read_with(task.record.answer_text()?, task.out.style.chess960)?;
    let (AnswerLine { position, fen, answers }, dropped) = read;
    if dropped.any() {
        task.note(dropped);
    }
    let budget = task.budget.part(limits);
    let mut rules = Vec::new();
    for answer in &answers {
        if let Some(difference) = &compare(&position, answer, &budget).map_err(|Stopped| perft::stopped())? {
            task.out.send(&WrongAnswer {
                record,
                line: task.record.line(),
                position: &position,
                fen: &fen,
                answer,
                difference,
            });
            // A list of moves tells the rule more surely than a status does.
            let is_sure = matches!(difference, Difference::Moves { .. });
            rules.push((!is_sure, difference.rule().is_none(), difference.rule()));
        }
    }
    if let Some((.., rule)) = rules.into_iter().min() {
        task.count_hit();
        let example = (position.occupied().len() as usize, record, fen);
        let mut groups = groups.lock().unwrap_or_else(PoisonError::into_inner);
        let group = groups.entry(rule).or_insert(Group { count: 0, smallest: example.clone() });
        group.count += 1;
        group.smallest = example.min(group.smallest.clone());
    }
    Ok(())
}

impl From<AnswerError> for Refusal {
    fn from(error: AnswerError) -> Self {
        let code = match error {
            AnswerError::Position(_) => Code::BadPosition,
            AnswerError::NoMove(_) | AnswerError::Ambiguous(_) => Code::IllegalMove,
            AnswerError::TooDeep(_) => Code::Limit,
            AnswerError::Missing | AnswerError::Unknown(_) => Code::Syntax,
        };
        code.because(error)
    }
}
