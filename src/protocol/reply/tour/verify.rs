//! The reply of `tour verify`.

use super::line::TourLine;
use crate::protocol::{Line, Printer, Reply};
use crate::tour::{Claim, Fault, Flaw, Symmetry, Verified, Written};

/// A claim, and what the verifier made of it.
pub struct Verification<'a> {
    pub claim: &'a Claim,
    /// How many holes the board has only because a pasted grid shows them.
    pub holes_read: u64,
    pub result: Result<Verified, Fault>,
}

impl Reply for Verification<'_> {
    fn write(&self, out: &mut Printer) {
        let grid = &self.claim.grid;
        match self.holes_read {
            0 => {}
            1 => out.note("One square without a step number is taken as a hole."),
            count => out.note(format_args!("{count} squares without a step number are taken as holes.")),
        }
        match self.result {
            Ok(verified) => {
                out.note(description(verified));
                out.line(Line::Tour(TourLine::Valid {
                    board: grid.into(),
                    length: grid.cell_count(),
                    closed: verified.closed,
                    symmetric: verified.symmetry.map(|symmetry| symmetry.order().into()),
                    magic_rows: verified.magic_rows,
                    magic_columns: verified.magic_columns,
                }));
            }
            Err(fault) => {
                out.note(sentence(self.claim, fault) + advice(self.claim, fault));
                out.line(Line::Tour(TourLine::Invalid {
                    board: grid.into(),
                    step: fault.step,
                    reason: code(fault.flaw),
                }));
            }
        }
    }
}

fn description(verified: Verified) -> String {
    let symmetry = match verified.symmetry {
        Some(symmetry) => format!("symmetric under a {} turn", turn_name(symmetry)),
        None => "not symmetric under a turn".into(),
    };
    let magic = match (verified.magic_rows, verified.magic_columns) {
        (true, true) => "Its rows and columns are magic",
        (true, false) => "Its rows are magic, but its columns are not",
        (false, true) => "Its columns are magic, but its rows are not",
        (false, false) => "Neither its rows nor its columns are magic",
    };
    format!("The tour is {symmetry}. {magic}.")
}

fn turn_name(symmetry: Symmetry) -> &'static str {
    match symmetry {
        Symmetry::HalfTurn => "half",
        Symmetry::QuarterTurn => "quarter",
    }
}

fn code(flaw: Flaw) -> &'static str {
    match flaw {
        Flaw::OffBoard { .. } => "off-board",
        Flaw::Hole(_) => "hole",
        Flaw::Repeated { .. } => "repeated",
        Flaw::NotALeap { .. } => "not-a-move",
        Flaw::Incomplete { .. } => "incomplete",
        Flaw::MissingNumber => "missing",
        Flaw::DuplicateNumber => "duplicate",
        Flaw::WrongStart { .. } => "wrong-start",
        Flaw::WrongEnd { .. } => "wrong-end",
        Flaw::NotClosed { .. } => "not-closed",
        Flaw::Asymmetric { .. } => "not-symmetric",
    }
}

fn is_numbered_from_zero(claim: &Claim) -> bool {
    matches!(claim.path, Written::Numbers { first: 0, .. })
}

fn sentence(claim: &Claim, Fault { step, flaw }: Fault) -> String {
    let grid = &claim.grid;
    let from_zero = is_numbered_from_zero(claim);
    let number = step - u64::from(from_zero);
    let this = if from_zero { format!("Step {step} (number {number})") } else { format!("Step {step}") };
    match flaw {
        Flaw::OffBoard { previous: None } => format!("{this} is off the {grid} board."),
        Flaw::OffBoard { previous: Some(from) } => format!("{this} goes from {from} off the {grid} board."),
        Flaw::Hole(cell) => format!("{this} is on {cell}, which is a hole."),
        Flaw::Repeated { cell, earlier } => format!("{this} returns to {cell}, which was step {earlier}."),
        Flaw::NotALeap { from, to } => format!("{this} goes from {from} to {to}, which is not one move."),
        Flaw::Incomplete { unvisited } => {
            let length = step - 1;
            let squares = grid.cell_count();
            format!("The path ends after {length} of the {squares} squares, and never visits {unvisited}.")
        }
        Flaw::MissingNumber => format!("No square has the number {number}."),
        Flaw::DuplicateNumber => format!("More than one square has the number {number}."),
        Flaw::WrongStart { found, wanted } => format!("The path starts on {found}, not on {wanted}."),
        Flaw::WrongEnd { found, wanted } => format!("The tour ends on {found}, not on {wanted}."),
        Flaw::Asymmetric { .. } if claim.symmetry == Some(Symmetry::QuarterTurn) && grid.files() != grid.ranks() => {
            "A quarter turn maps only a square board onto itself.".into()
        }
        Flaw::Asymmetric { from, to } => {
            let turn = claim.symmetry.map_or("", turn_name);
            format!("{this} goes from {from} to {to}, and a {turn} turn takes that move to one that the tour lacks.")
        }
        Flaw::NotClosed { .. } if step <= 2 => "A closed tour needs at least three squares.".into(),
        Flaw::NotClosed { first, last } => format!("The tour ends on {last}, which is not one move from {first}."),
    }
}

/// A hint for a grid whose holes may have been written in the wrong way.
fn advice(claim: &Claim, Fault { step, flaw }: Fault) -> &'static str {
    match flaw {
        Flaw::NotALeap { .. } if is_numbered_from_zero(claim) && step == 2 => {
            " If the 0 stands for a hole, write X there."
        }
        Flaw::Incomplete { .. } if matches!(claim.path, Written::Numbers { .. }) => " X marks a hole.",
        _ => "",
    }
}
