//! The answers to a file under `format csv`, `epd` or `pgn`.

use super::solve::SolveAnswer;
use super::status::word_and_code;
use super::value::with_positions;
use super::winnable::WinnableAnswer;
use crate::board::{Move, Position};
use crate::checkmate::{Hit, Query, Solution, Status, Stipulation};
use crate::notation::fen::epd::STIPULATION_OPCODE;
use crate::notation::moves::san;
use crate::notation::records::Record;
use crate::notation::records::export::{csv_header, csv_row, epd_line, epd_string, pgn_game};
use crate::protocol::{FileFormat, Printer};

pub const STATUS_COLUMNS: &[&str] = &["status", "side", "legal"];
pub const MOVES_COLUMNS: &[&str] = &["count", "legal"];
pub const SOLVE_COLUMNS: &[&str] = &["answer", "stipulation", "shortest", "solutions", "keys"];
pub const WINNABLE_COLUMNS: &[&str] = &["answer", "side", "reason", "plies", "moves"];

pub fn scan_columns(query: Query) -> &'static [&'static str] {
    match query {
        Query::Mate(mate) if mate.solution => &["ply", "shortest", "keys", "played", "solution"],
        Query::Mate(_) => &["ply", "shortest", "keys", "played"],
        _ => &["ply"],
    }
}

impl FileFormat {
    /// What comes before the first record.
    pub fn header(self, columns: &[&str]) -> String {
        if self == Self::Csv { csv_header(columns) } else { String::new() }
    }

    pub fn status(self, record: &Record, position: &Position, status: &Status) -> String {
        let (verdict, _) = word_and_code(status.verdict());
        match self {
            Self::Csv => {
                let cells = [verdict.into(), status.side().name().into(), status.move_count().to_string()];
                csv_row(record, &cells, position)
            }
            Self::Epd => epd_line(record, &place(record), position, vec![("c1", epd_string(verdict))]),
            Self::Pgn => pgn_game(record, None, Some(verdict)),
        }
    }

    pub fn moves(self, record: &Record, position: &Position, out: &Printer) -> String {
        let moves = position.move_list();
        let summary = format!("{} moves {}", moves.len(), in_san(position, &moves));
        match self {
            Self::Csv => csv_row(record, &[moves.len().to_string(), moves_cell(position, &moves, out)], position),
            Self::Epd => {
                // A string holds 255 bytes, and a move takes 8 at most.
                let words: Vec<_> = summary.split_whitespace().collect();
                let parts = words.chunks(31).map(|part| epd_string(&part.join(" ")));
                let comments = ["c1", "c2", "c3", "c4", "c5", "c6", "c7", "c8", "c9"].into_iter().zip(parts);
                epd_line(record, &place(record), position, comments.collect())
            }
            Self::Pgn => pgn_game(record, None, Some(summary.trim_end())),
        }
    }

    pub fn solution(self, record: &Record, answer: &SolveAnswer, out: &Printer) -> String {
        let position = answer.problem.position();
        let stipulation = answer.problem.stipulation();
        let solution = answer.result.as_ref().ok();
        let keys = solution.map_or(&[][..], Solution::keys);
        let shortest = solution.and_then(Solution::shortest);
        match self {
            Self::Csv => {
                let cells = [
                    answer.verdict().into(),
                    stipulation.to_string(),
                    answer.shortest().unwrap_or_default(),
                    solution.map_or(0, Solution::count).to_string(),
                    moves_cell(position, keys, out),
                ];
                csv_row(record, &cells, position)
            }
            Self::Epd => {
                let mut operations = problem_operations(position, stipulation, shortest, keys);
                if !stipulation.is_direct() || shortest != Some(stipulation.moves()) {
                    operations.push((STIPULATION_OPCODE, epd_string(&stipulation.to_string())));
                }
                operations.push(("c1", epd_string(&solve_summary(answer, keys))));
                epd_line(record, &place(record), position, operations)
            }
            Self::Pgn => match solution.and_then(Solution::tree) {
                Some(tree) if record.is_chess960() => tree.to_chess960_pgn(),
                Some(tree) => tree.to_pgn(),
                None => pgn_game(record, Some(stipulation), Some(&solve_summary(answer, keys))),
            },
        }
    }

    pub fn winnable(self, record: &Record, answer: &WinnableAnswer, out: &Printer) -> String {
        let position = &answer.position;
        let moves = answer.mating_line();
        match self {
            Self::Csv => {
                let cells = [
                    answer.verdict().into(),
                    answer.side.name().into(),
                    answer.reason().unwrap_or_default().into(),
                    number_cell(moves.map(|moves| moves.len() as u32)),
                    line_cell(position, moves.unwrap_or_default(), &|from, mv| out.style.spell(from, mv)),
                ];
                csv_row(record, &cells, position)
            }
            Self::Epd => {
                epd_line(record, &place(record), position, vec![("c1", epd_string(&winnable_summary(answer)))])
            }
            Self::Pgn => pgn_game(record, None, Some(&winnable_summary(answer))),
        }
    }

    /// A game is written once, for the first of its hits.
    pub fn hit(self, record: &Record, query: Query, hit: &Hit, is_first: bool, out: &Printer) -> String {
        match self {
            Self::Csv => hit_row(record, query, hit, out),
            Self::Epd => hit_epd(record, query, hit),
            Self::Pgn if is_first => pgn_game(record, None, None),
            Self::Pgn => String::new(),
        }
    }
}

fn solve_summary(answer: &SolveAnswer, keys: &[Move]) -> String {
    format!("{} {}", answer.verdict(), in_san(answer.problem.position(), keys)).trim_end().to_owned()
}

fn winnable_summary(answer: &WinnableAnswer) -> String {
    let line = line_cell(&answer.position, answer.mating_line().unwrap_or_default(), &san::write);
    let detail = answer.reason().unwrap_or(&line);
    format!("winnable {} {} {detail}", answer.verdict(), answer.side).trim_end().to_owned()
}

fn line_cell(start: &Position, moves: &[Move], spell: &dyn Fn(&Position, Move) -> String) -> String {
    with_positions(start, moves).map(|(position, mv)| spell(&position, mv)).collect::<Vec<_>>().join(" ")
}

fn hit_row(record: &Record, query: Query, hit: &Hit, out: &Printer) -> String {
    let mut cells = vec![hit.ply.to_string()];
    if let Query::Mate(_) = query {
        cells.push(number_cell(hit.shortest));
        cells.push(moves_cell(&hit.position, &hit.keys, out));
        cells.push(moves_cell(&hit.position, hit.played.as_slice(), out));
    }
    if !hit.solution.is_empty() {
        cells.push(line_cell(&hit.position, &hit.solution, &|from, mv| out.style.spell(from, mv)));
    }
    csv_row(record, &cells, &hit.position)
}

fn hit_epd(record: &Record, query: Query, hit: &Hit) -> String {
    let mut operations = match query {
        Query::Mate(_) if !hit.solution.is_empty() => vec![
            ("dm", number_cell(hit.shortest)),
            ("bm", in_san(&hit.position, &hit.keys)),
            ("pv", line_cell(&hit.position, &hit.solution, &san::write)),
        ],
        Query::Mate(mate) => problem_operations(&hit.position, mate.stipulation, hit.shortest, &hit.keys),
        _ => Vec::new(),
    };
    operations.extend(hit.played.map(|mv| ("sm", san::write(&hit.position, mv))));
    epd_line(record, &format!("{} ply {}", place(record), hit.ply), &hit.position, operations)
}

/// The standard EPD operations for a problem: `dm` for the shortest direct mate, and `bm` for the keys.
fn problem_operations(
    position: &Position,
    stipulation: Stipulation,
    shortest: Option<u32>,
    keys: &[Move],
) -> Vec<(&'static str, String)> {
    let shortest = shortest.filter(|_| stipulation.is_direct());
    let mut operations = Vec::from_iter(shortest.map(|moves| ("dm", moves.to_string())));
    // With more keys, some may mate later than `dm` says.
    if keys.len() == 1 || !keys.is_empty() && shortest.is_none_or(|moves| moves == stipulation.moves()) {
        operations.push(("bm", in_san(position, keys)));
    }
    operations
}

fn place(record: &Record) -> String {
    format!("record {}", record.number())
}

fn number_cell(number: Option<u32>) -> String {
    number.map(|number| number.to_string()).unwrap_or_default()
}

fn moves_cell(position: &Position, moves: &[Move], out: &Printer) -> String {
    sorted(moves.iter().map(|&mv| out.style.spell(position, mv)).collect())
}

fn in_san(position: &Position, moves: &[Move]) -> String {
    sorted(moves.iter().map(|&mv| san::write(position, mv)).collect())
}

fn sorted(mut names: Vec<String>) -> String {
    names.sort_unstable();
    names.join(" ")
}
