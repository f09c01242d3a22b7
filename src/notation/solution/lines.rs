//! Help and series play, a line of text for each line of play: `1.Rf6 e8=Q 2.Rb6 Qa4#`.

use std::fmt;

use super::spell;
use crate::board::{Color, Portable, Position};
use crate::checkmate::{FullSolution, Node, Play};

pub fn write(solution: &FullSolution, out: &mut fmt::Formatter) -> fmt::Result {
    let stipulation = solution.stipulation();
    let position = solution.position();
    let half = stipulation.has_half_move();
    let mut writer = LineWriter {
        numbered: if half { !position.side() } else { position.side() },
        adds_finish: matches!(stipulation.goal.play, Play::HelpSelf | Play::SeriesSelf),
        line: if half { "1...".into() } else { String::new() },
        out,
    };
    solution.keys().try_for_each(|key| writer.follow(position, key, half.into()))
}

struct LineWriter<'o, 'f> {
    /// The side whose moves have numbers.
    numbered: Color,
    /// Whether a line is followed by the last moves that it forces.
    adds_finish: bool,
    /// The moves so far, each with a space after it.
    line: String,
    out: &'o mut fmt::Formatter<'f>,
}

impl LineWriter<'_, '_> {
    /// Writes every line through `node`. `number` is the last that the line has used.
    fn follow(&mut self, previous: &Position, node: Node, mut number: u32) -> fmt::Result {
        let start = self.line.len();
        let position = node.played_in(previous);
        if position.side() == self.numbered {
            number += 1;
            self.line += &format!("{number}.");
        }
        self.line += &spell(&position, node.mv());
        let next = position.play(Portable, node.mv());
        if node.ends_line() && self.adds_finish {
            let mut finishes: Vec<_> = next.legal_moves().map(|mv| spell(&next, mv)).collect();
            finishes.sort_unstable();
            writeln!(self.out, "{} {}", self.line, finishes.join(","))?;
        } else if node.ends_line() {
            writeln!(self.out, "{}", self.line)?;
        }
        self.line.push(' ');
        node.replies().try_for_each(|reply| self.follow(&next, reply, number))?;
        self.line.truncate(start);
        Ok(())
    }
}
