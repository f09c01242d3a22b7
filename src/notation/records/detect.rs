//! Telling a file's format from its first record. What stands above that record, or above its header, is a title.

use std::fmt;

use super::answers::Answers;
use super::lines::{Above, Line, Lines, Place, Wait};
use super::pgn::{self, Games};
use super::popeye::{self, Problems, olive};
use super::table::{self, Finder, Table};
use super::{json, list};
use crate::notation::Quoted;
use crate::notation::fen::holds_placement;
use crate::notation::tag;
use crate::notation::text::typography;

/// The first record is looked for in so many lines, after any comments at the top.
const MAX_TITLE_LINES: u64 = 1000;

/// A format, with the record that it has in progress.
pub enum Format {
    List,
    Json,
    Table(Box<Table>),
    Pgn(Box<Games>),
    Popeye(Box<Problems>),
    Olive(olive::Documents),
    /// It is never detected: `compare` asks for it.
    Answers(Answers),
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::List => "FEN or EPD lines",
            Self::Json => "JSON lines",
            Self::Table(table) => return table.fmt(f),
            Self::Pgn(_) => "PGN",
            Self::Popeye(_) => "Popeye's input",
            Self::Answers(_) => "answers",
            Self::Olive(_) => "Olive's YAML",
        })
    }
}

pub struct Start {
    pub format: Format,
    /// Where the format's reader begins.
    pub place: Place,
    /// The last line of the title, if there is one.
    pub title_end: Option<u64>,
}

/// Whether `line` is blank or a comment, and not a row or a header that starts as one does.
pub fn is_comment(line: &str) -> bool {
    list::is_blank(line) && !list::is_numbered_row(line) && !table::is_marked_header(line)
}

pub fn title_note(first: Line, last: u64) -> String {
    let text = Quoted(first.text.trim());
    match first.number {
        number if number == last => format!("skipped line {number} as a title: {text}"),
        number => format!("skipped lines {number} to {last} as a title: {text}"),
    }
}

/// Finds the first record, or says why there is none.
pub fn find_start(lines: Lines) -> Result<Result<Start, String>, Wait> {
    let mut ahead = lines.ahead(MAX_TITLE_LINES);
    let mut above: Vec<Above> = Vec::new();
    let mut tables = Finder::new();
    while let place = ahead.place
        && let Some(line) = ahead.next()?
    {
        let plain = typography::plain(line.text);
        let text = plain.trim();
        // A record may begin above the line that gives its format away.
        let mut start = place;
        let format = if olive::is_diagram(line.text) {
            start = first_place(&above, olive::is_top_line).unwrap_or(place);
            Some(Format::Olive(Default::default()))
        } else if line.text.starts_with([' ', '-']) && first_place(&above, olive::is_key).is_some() {
            None
        } else if json::is_object(text) {
            start = first_place(&above, json::is_object).unwrap_or(place);
            json::holds_chess(line).then_some(Format::Json)
        } else if json::is_member(text) && above.last().is_some_and(|last| last.text.ends_with(['{', '['])) {
            return Ok(Err(format!("its JSON is spread over lines; {}", json::ADVICE)));
        } else if tag::is_tag(text.as_bytes()) || text.starts_with('{') && text.len() > 1 {
            start = first_place(&above, opens_comment).unwrap_or(place);
            Some(Format::Pgn(Box::default()))
        } else if let Some(found) = tables.find(&above, line, lines.at(ahead.place))? {
            start = found.start.unwrap_or(place);
            Some(Format::Table(Box::new(found.table)))
        } else if list::is_blank(text) {
            None
        } else if popeye::starts_problem(above.last().map_or("", |last| last.text), text) {
            start = first_place(&above, popeye::is_command_line).unwrap_or(place);
            Some(Format::Popeye(Box::default()))
        } else if is_game_or_row(text) {
            let advice = "add a header such as moves;FEN, or a tag such as [Event \"?\"]";
            return Ok(Err(format!("in line {}, the FEN after ';' may be a comment or a cell: {advice}", line.number)));
        } else if pgn::starts_game(text) {
            start = first_place(&above, opens_comment).unwrap_or(place);
            Some(Format::Pgn(Box::default()))
        } else {
            list::is_position(text).then_some(Format::List)
        };
        if let Some(format) = format {
            let title_end = above.iter().map(|line| line.place.number + 1).rfind(|&number| number <= start.number);
            return Ok(Ok(Start { format, place: start, title_end }));
        }
        if !is_comment(line.text) {
            above.push(Above { place, text: line.text });
        }
    }
    let extent = if ahead.is_at_limit() { format!(" up to line {}", ahead.place.number) } else { String::new() };
    Ok(Err(match above.first().map_or("", |first| first.text) {
        first if json::is_object(first) => format!("its JSON has no string that is a game or a FEN{extent}"),
        first if table::is_named_header(first) && above.len() == 1 => "the table has a header, but no rows".into(),
        first if tables.is_table(&above) => {
            format!("the table {} has no column of games or FENs{extent}", Quoted(first))
        }
        first => format!("it has no FEN, game or problem{extent}; it starts with {}", Quoted(first)),
    }))
}

fn opens_comment(line: &str) -> bool {
    line.trim() == "{"
}

fn first_place(above: &[Above], is_wanted: fn(&str) -> bool) -> Option<Place> {
    above.iter().find(|line| is_wanted(line.text)).map(|line| line.place)
}

/// Whether `text` is such as `1. e4;FEN`. A spreadsheet puts no space beside its semicolons, and most people do.
fn is_game_or_row(text: &str) -> bool {
    text.split_once(';').is_some_and(|(moves, rest)| {
        !moves.ends_with(' ')
            && !rest.starts_with(' ')
            && !moves.contains('{')
            && holds_placement(rest)
            && pgn::starts_game(moves)
    })
}
