//! Which columns of a table hold what.

use std::fmt;

use super::cells::{Cell, Quoting, cells};
use crate::notation::fen::{self, epd, holds_placement, link};
use crate::notation::moves::move_list;
use crate::notation::pgn::tag;
use crate::notation::records::puzzle_line::is_puzzle_line;

const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];
/// How many columns are searched for a heading or a FEN. A spreadsheet has no more.
const MAX_COLUMNS: usize = 1 << 14;

/// What gives each row its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Fen,
    Moves,
}

/// Columns are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub separator: char,
    pub content: Content,
    /// The column of FENs or of moves.
    pub column: usize,
    /// How many headings there are, if there is a header.
    pub headings: Option<usize>,
    pub id: Option<usize>,
    /// The column that may hold a puzzle's moves from the FEN.
    pub puzzle_moves: Option<usize>,
    pub variant: Option<usize>,
    /// The column of stipulations, and what goes before its values.
    pub stipulation: Option<(usize, &'static str)>,
}

impl Layout {
    /// The table that `line` is the header of, if it names a column of FENs or of moves.
    pub fn from_header(line: &str) -> Option<Self> {
        let read = |separator| {
            let names = cells(line, separator).take(MAX_COLUMNS);
            let find =
                |wanted: &[&str]| wanted.iter().find_map(|name| names.clone().position(|cell| cell.is_heading(name)));
            let fens = find(&["fen", "epd", "fenstring", "fenposition", "positionfen", "startfen"]);
            let column = fens.or_else(|| find(&["pgn", "movetext", "moves", "san", "uci"]))?;
            let mates = find(&["dm", "mate", "matein"]).map(|column| (column, "#"));
            Some(Self {
                separator,
                content: if fens.is_some() { Content::Fen } else { Content::Moves },
                column,
                headings: Some(names.clone().count()),
                id: find(&["id", "puzzleid", "problemid", "positionid", "gameid"]),
                puzzle_moves: fens.and_then(|_| find(&["moves"])),
                variant: find(&["variant", "rules"]),
                stipulation: find(&["stipulation", "stip"]).map(|column| (column, "")).or(mates),
            })
        };
        // A lone heading is split by nothing, and its rows may hold any separator but a tab.
        let layout = SEPARATORS.into_iter().rev().filter_map(read).max_by_key(|layout| layout.headings)?;
        (!layout.is_open(line) && !holds_placement(line)).then_some(layout)
    }

    /// The table without a header that `line` is a row of. `None` for a line of FEN or EPD.
    pub fn from_row(line: &str) -> Option<Self> {
        let is_listed =
            link::without_link(line).is_ok_and(|fen| epd::read(&fen.text).is_ok_and(|epd| epd.moves.is_empty()));
        SEPARATORS.into_iter().find_map(|separator| {
            let row = cells(line, separator).take(MAX_COLUMNS);
            let placements = row.clone().enumerate().filter(|(_, cell)| holds_placement(cell.raw));
            let sound = placements.clone().find_map(|(column, cell)| Some((column, is_whole_fen(cell.raw)?)));
            let (column, is_whole) = sound.or_else(|| Some((placements.clone().next()?.0, false)))?;
            let second = row.clone().nth(1)?;
            // After a FEN, a semicolon or a tab is more likely EPD's, and an EPD operation may hold a comma. But where
            // spaces part the FEN's own fields, a number after a tab is another column and not its clock.
            let is_tabbed = separator == '\t' && second.raw.parse::<f64>().is_ok();
            // A Lichess puzzle starts with its id, its FEN and its moves.
            let is_puzzle = column == 1 && row.clone().nth(2).is_some_and(|cell| is_puzzle_line(cell.raw));
            (column > 0 || is_whole && (!is_listed || is_tabbed || is_puzzle_line(second.raw))).then_some(Self {
                separator,
                content: Content::Fen,
                column,
                headings: None,
                id: is_puzzle.then_some(0),
                puzzle_moves: Some(column + 1),
                variant: None,
                stipulation: None,
            })
        })
    }

    pub fn cells(self, row: &str) -> impl Iterator<Item = Cell<'_>> + Clone {
        cells(row, self.separator)
    }

    /// Whether `row` ends inside a quoted cell.
    pub fn is_open(self, row: &str) -> bool {
        row.contains('"') && self.cells(row).any(|cell| cell.quoting == Quoting::Open)
    }

    /// Whether `row` has a FEN, or moves, where this table has them.
    pub fn fits(self, row: &str) -> bool {
        self.cells(row).nth(self.column).is_some_and(|cell| match self.content {
            Content::Fen => holds_placement(cell.raw),
            Content::Moves => move_list::starts(cell.raw) || tag::is_tag(cell.raw.as_bytes()),
        })
    }
}

/// Whether nothing follows the FEN that starts `text`. `None` if no FEN does.
fn is_whole_fen(text: &str) -> Option<bool> {
    fen::read(&link::without_link(text).ok()?.text).ok().map(|(_, rest)| rest.is_empty())
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = if self.headings.is_some() { "a header" } else { "no header" };
        let content = if self.content == Content::Fen { "FEN" } else { "moves" };
        write!(f, "CSV split by {:?}, with {header} and the {content} in column {}", self.separator, self.column + 1)
    }
}
