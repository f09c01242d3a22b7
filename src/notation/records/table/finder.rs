//! Whether a file's first record is a row of a table, and which of the lines above it is the header.

use super::cells::Cells;
use super::{SEPARATORS, Table, named_header};
use crate::notation::fen::{self, epd, holds_placement, link};
use crate::notation::moves::move_list;
use crate::notation::records::fields::{Columns, Field, Heading, Row};
use crate::notation::records::lines::{Above, Line, Lines, Place, Wait};
use crate::notation::records::list::{is_blank, is_numbered_row};
use crate::notation::records::pgn::{self, has_first_number};
use crate::notation::records::puzzle_line::is_puzzle_line;

pub struct Found {
    pub table: Table,
    /// Where reading begins, if that is above the row: at the header, or at rows that are broken records.
    pub start: Option<Place>,
}

/// For each separator, a splitter of the row and one of the lines above it.
pub struct Finder([(Cells, Cells); SEPARATORS.len()]);

impl Finder {
    pub fn new() -> Self {
        Self(SEPARATORS.map(|separator| (Cells::new(separator), Cells::new(separator))))
    }

    /// The table that `line` is a row of. One with a header is preferred to one without.
    pub fn find(&mut self, above: &[Above], line: Line, lines: Lines) -> Result<Option<Found>, Wait> {
        let mut bare = None;
        for (row, other) in &mut self.0 {
            if row.read(line, &mut { lines })?.is_err() {
                continue;
            }
            let fields = row.fields(&[]);
            if !fields.iter().any(may_be_chess) {
                continue;
            }
            let column = chess_column(line.text, row.separator, &fields);
            let header = above.iter().rfind(|header| other.split(header.text) && names_row(other, row, line.text));
            let header = header.or_else(|| {
                let column = column?;
                above.iter().find(|header| other.split(header.text) && fits_row(other, fields.len(), column))
            });
            if let Some(header) = header {
                let mut table = Table::new(row.separator, header.text);
                table.columns.fen = Row { line: 0, fields: &row.fields(&table.headings) }.lasting_fen_column();
                return Ok(Some(Found { table, start: Some(header.place) }));
            }
            let is_game = move_list::starts(fields[0].text)
                && (fields[0].text.contains([' ', '.']) || !fields.iter().any(|field| field.is_fen()));
            if let Some(column) =
                column.filter(|_| bare.is_none() && !is_game && (!is_blank(line.text) || is_numbered_row(line.text)))
            {
                let is_row = |line: &&Above| other.split(line.text) && other.count() == fields.len();
                let start = above.iter().rev().take_while(is_row).last().map(|line| line.place);
                bare = Some(Found { table: without_header(row.separator, &fields, column), start });
            }
        }
        // Under a header that names the FENs, a line with a FEN anywhere is a broken row.
        let header =
            above.iter().rev().filter(|_| holds_placement(line.text) && !is_blank(line.text)).find_map(|header| {
                let (separator, headings) = named_header(header.text)?;
                let is_header =
                    headings.contains(&Heading::Fen) && !header.text.contains(", ") && !is_blank(header.text);
                is_header.then(|| Found { table: Table::new(separator, header.text), start: Some(header.place) })
            });
        Ok(header.or(bare))
    }

    /// Whether the last two lines have as many cells as each other, and more than one.
    pub fn is_table(&mut self, lines: &[Above]) -> bool {
        let [.., one, other] = lines else { return false };
        self.0.iter_mut().any(|(first, second)| {
            first.split(one.text) && second.split(other.text) && first.count().max(2) == second.count()
        })
    }
}

/// Whether `field` would be a game or a FEN under a heading that said so.
fn may_be_chess(field: &Field) -> bool {
    Field { heading: Heading::Moves, ..*field }.is_game() || Field { heading: Heading::Fen, ..*field }.is_fen()
}

/// Whether `header` names a column of FENs or of games, and `row` has one there. Moves that stand alone on their
/// `line` are PGN, whatever is above them.
fn names_row(header: &Cells, row: &Cells, line: &str) -> bool {
    let headings = header.headings();
    let fields = row.fields(&headings);
    let is_cut = row.count() > 1 || line.starts_with('"');
    let is_split = headings.len() > 1 || row.separator == b'\t' && row.count() == 1;
    is_split && fields.iter().any(|field| field.heading.names_chess() && (field.is_fen() || is_cut && field.is_game()))
}

/// Whether `header` has `count` cells, of which none is a number, and the one over `column` is a word.
fn fits_row(header: &Cells, count: usize, column: usize) -> bool {
    header.count() == count
        && header.iter().all(|cell| cell.parse::<f64>().is_err())
        && header.iter().nth(column).is_some_and(|cell| cell.contains(char::is_alphabetic))
}

/// The column of the FEN or the game, unless `line` is as well a line of EPD or of PGN.
fn chess_column(line: &str, separator: u8, fields: &[Field]) -> Option<usize> {
    let row = Row { line: 0, fields };
    let column = row.fen_column().or_else(|| row.game_column())?;
    let first = fields[0];
    let Some(second) = fields.get(1) else { return (line.starts_with("\"[") && separator == b'\t').then_some(0) };
    let is_row = if first.is_fen() {
        // After a FEN, a semicolon or a tab is more likely EPD's, and an EPD operation may hold a comma. But where
        // spaces part the FEN's own fields, a number after a tab is another column and not its clock.
        let is_listed =
            link::without_link(line).is_ok_and(|fen| epd::read(&fen.text).is_ok_and(|epd| epd.moves.is_empty()));
        let is_tabbed = separator == b'\t' && second.text.parse::<f64>().is_ok();
        is_whole_fen(first.text) && (!is_listed || is_tabbed || is_puzzle_line(second.text))
    } else {
        let is_in_comment = first.text.rfind('{') > first.text.rfind('}');
        let starts_again =
            has_first_number(second.text.as_bytes()) || pgn::moves(first.text).next() == pgn::moves(second.text).next();
        let goes_on = move_list::starts(second.text) && !starts_again;
        !(is_in_comment || move_list::starts(first.text) && goes_on)
    };
    is_row.then_some(column)
}

fn is_whole_fen(text: &str) -> bool {
    link::without_link(text).is_ok_and(|link| fen::read(&link.text).is_ok_and(|(_, rest)| rest.is_empty()))
}

/// A Lichess puzzle starts with its id, its FEN and its moves.
fn without_header(separator: u8, fields: &[Field], column: usize) -> Table {
    let mut table = Table::new(separator, "");
    if fields[column].is_fen() {
        table.columns = Columns { fen: Some(column), game: None };
        table.headings = vec![Heading::Other; column + 1];
        table.headings.push(Heading::AfterFen);
        if column == 1 && fields.get(2).is_some_and(|moves| is_puzzle_line(moves.text)) {
            table.headings[0] = Heading::Id;
        }
    }
    table
}
