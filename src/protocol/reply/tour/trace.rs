//! The rounds of `tour ... trace`.

use crate::protocol::{Printer, Reply};
use crate::render::{SCREEN_COLUMNS, StepGrid};
use crate::tour::{Action, Round};

/// Between two boards that are drawn side by side.
const GAP: &str = "  ";

impl Reply for Round<'_> {
    fn write(&self, out: &mut Printer) {
        let number = self.number;
        match self.action {
            Action::Start(cell) => out.note(format_args!("round {number}: start on {cell}")),
            Action::Leap(letter, cell) => out.note(format_args!("round {number}: move {letter} to {cell}")),
            Action::Backtrack(cell) => out.note(format_args!("round {number}: backtrack from {cell}")),
        }
        let board: Vec<String> = StepGrid::new(self.grid(), &self.path()).lines().collect();
        board.iter().for_each(|line| out.picture(line));

        // The stack can hold hundreds of boards, so only one row of them is drawn.
        let room = (SCREEN_COLUMNS / (board.first().map_or(0, String::len) + GAP.len())).max(1);
        match self.waiting().len() {
            0 => return,
            count if count <= room => out.note(format_args!("waiting on the stack, next first: {count}")),
            count => out.note(format_args!("waiting on the stack, next first: {count}, with {room} drawn")),
        }
        let mut rows = vec![String::new(); board.len()];
        for path in self.waiting().take(room) {
            let picture = StepGrid::new(self.grid(), &path);
            rows.iter_mut().zip(picture.lines()).for_each(|(row, line)| row.extend([GAP, &line]));
        }
        rows.iter().for_each(|row| out.picture(row));
    }
}
