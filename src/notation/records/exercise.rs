//! A position to solve, with its source and its solution: a chapter of a study, or a diagram of a sheet.

use super::export::{harmless, known_tag};
use super::record::Record;
use crate::board::{Color, Game, Move, Portable, Position};
use crate::checkmate::{Hit, Problem, PuzzleVerdict, Solution, Stipulation};
use crate::notation::moves::san;
use crate::notation::pgn::writer::PgnWriter;

/// The tags that tell how the source's game went on, and would be false of a chapter.
const GAME_TAGS: [&str; 5] = ["Result", "Termination", "PlyCount", "CurrentPosition", "Stipulation"];

/// A position to solve, with its source and its solution. [`Sheet`](crate::scan::Sheet) has an example.
#[derive(Clone, Debug)]
pub struct Exercise<'a> {
    record: &'a Record,
    position: Position,
    stipulation: Option<Stipulation>,
    /// The solution of a puzzle.
    line: Vec<Move>,
    /// The solution of a problem.
    solved: Option<&'a Solution>,
    remark: Option<String>,
}

impl<'a> Exercise<'a> {
    /// A position that a scan of `record` has found.
    pub fn of_hit(record: &'a Record, hit: &Hit) -> Self {
        let position = hit.position;
        let stipulation = hit.shortest.and_then(|moves| Stipulation::mate(moves).ok());
        let remark = hit.played.map(|mv| format!("The game went {}.", numbered(&position, &[mv])));
        Self { record, position, stipulation, line: hit.solution.clone(), solved: None, remark }
    }

    /// The `problem` of a record. A sheet shows the [whole solution](Solution::full), and a study the
    /// [tree](Solution::tree). Where `solution` lacks that, they name its keys.
    pub fn of_problem(record: &'a Record, problem: &Problem, solution: Option<&'a Solution>) -> Self {
        let position = *problem.position();
        let remark = match solution.filter(|solution| solution.is_complete()) {
            None => Some("The search was cut short.".to_owned()),
            Some(solution) if solution.count() == 0 && solution.shortest().is_none() => Some("No solution.".to_owned()),
            Some(solution) if solution.full().is_some() || solution.tree().is_some() => None,
            Some(solution) => {
                let keys: Vec<_> = solution.keys().iter().map(|&key| san::write(&position, key)).collect();
                Some(format!("Keys: {}.", keys.join(", ")))
            }
        };
        let stipulation = Some(problem.stipulation());
        Self { record, position, stipulation, line: Vec::new(), solved: solution, remark }
    }

    /// The [puzzle](Record::puzzle) of a record, with what its check has found.
    pub fn of_puzzle(record: &'a Record, puzzle: &Game, verdict: PuzzleVerdict) -> Self {
        let line: Vec<_> = puzzle.plies().map_while(|ply| ply.mv).collect();
        let name = |ply: usize, mv| Some(san::write(&puzzle.plies().nth(ply)?.position, mv));
        let remark = match verdict {
            PuzzleVerdict::Sound | PuzzleVerdict::Skipped => None,
            PuzzleVerdict::Cooked { ply, cook } => name(ply, cook).map(|cook| format!("Cooked: {cook} mates as fast.")),
            PuzzleVerdict::Wrong { ply } => {
                line.get(ply).and_then(|&mv| name(ply, mv)).map(|mv| format!("Wrong: {mv} does not force mate."))
            }
            PuzzleVerdict::Unknown => Some("The check was cut short.".to_owned()),
        };
        let stipulation =
            Stipulation::mate(line.len().div_ceil(2) as u32).ok().filter(|_| verdict != PuzzleVerdict::Skipped);
        Self { record, position: *puzzle.start(), stipulation, line, solved: None, remark }
    }

    /// A chapter of a study: a PGN game with the source's tags, the position, and the solution as its moves.
    pub fn to_pgn(&self) -> String {
        let stipulation = self.stipulation.map(|stipulation| stipulation.to_string());
        let is_kept = |name: &str| !GAME_TAGS.iter().any(|other| other.eq_ignore_ascii_case(name));
        let source: Vec<_> = self.record.tags().filter(|(name, _)| is_kept(name)).collect();
        let mut tags: Vec<_> = source.iter().map(|(name, value)| (*name, value.as_ref())).collect();
        tags.extend(self.record.id().map(|id| ("Event", id)));
        tags.extend(stipulation.as_deref().map(|stipulation| ("Stipulation", stipulation)));
        tags.retain(|(name, _)| *name != "Orientation");
        tags.push(("Orientation", self.viewer().name()));

        let mut position = self.position;
        let mut writer = PgnWriter::new(&tags, Some(&position), self.record.is_chess960() || position.needs_chess960());
        if let Some(tree) = self.solved.and_then(Solution::tree) {
            writer.alternatives(&position, &mut tree.keys());
        }
        for &mv in &self.line {
            writer.play(&position, Some(mv));
            position = position.play(Portable, mv);
        }
        harmless(&writer.finish(self.remark.as_deref(), "*")).into_owned()
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    /// The side at the bottom of the diagram. Composers show all but a direct mate from White's side.
    pub(crate) fn viewer(&self) -> Color {
        if self.stipulation.is_none_or(Stipulation::is_direct) { self.position.side() } else { Color::White }
    }

    /// Such as `White mates in 2`, or `b) h#2, Black starts`.
    pub(crate) fn task(&self) -> String {
        let side = self.position.side().pick("White", "Black");
        let twin = self.record.tag("Twin").map(|letter| format!("{letter}) ")).unwrap_or_default();
        match self.stipulation {
            None => format!("{twin}{side} to move"),
            Some(other) if !other.is_direct() => format!("{twin}{other}, {side} starts"),
            Some(mate) if self.solved.is_some() => format!("{twin}{side} mates in {} ({mate})", mate.moves()),
            Some(mate) => format!("{twin}{side} mates in {}", mate.moves()),
        }
    }

    /// Who played or composed it, and where.
    pub(crate) fn credits(&self) -> [String; 2] {
        let known = |names: &[&str]| names.iter().filter_map(|name| known_tag(self.record, name)).collect::<Vec<_>>();
        let people = known(&["Author", "White", "Black"]).join(" \u{2013} ");
        let place = known(&["Title", "Source", "Event", "Date", "Award"]).join(", ").replace(".??", "");
        [people, if place.is_empty() { self.record.id().unwrap_or_default().to_owned() } else { place }]
    }

    /// The solution in SAN, with the name of its mate, and the remark.
    pub(crate) fn answer(&self) -> String {
        let mut text = self.solved.and_then(Solution::full).map(ToString::to_string).unwrap_or_default();
        text += &numbered(&self.position, &self.line);
        let end = self.line.iter().fold(self.position, |position, &mv| position.play(Portable, mv));
        let patterns: Vec<_> = end.mate_patterns().map(|pattern| pattern.name()).collect();
        if !patterns.is_empty() {
            text += &format!(" ({} mate)", patterns.join(", "));
        }
        [text.trim(), self.remark.as_deref().unwrap_or_default()].join("\n").trim().to_owned()
    }
}

/// `moves` in SAN, such as `7... Kh8 8. Rb8#`.
fn numbered(start: &Position, moves: &[Move]) -> String {
    let mut words = Vec::new();
    let mut position = *start;
    for &mv in moves {
        if position.side() == Color::White || words.is_empty() {
            words.push(format!("{}{}", position.fullmoves(), position.side().pick(".", "...")));
        }
        words.push(san::write(&position, mv));
        position = position.play(Portable, mv);
    }
    words.join(" ")
}
