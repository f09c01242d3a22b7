//! Writing records as CSV, EPD or PGN. Each function returns whole lines, with no control character in them.

use std::borrow::Cow;
use std::fmt::Write;

use super::error::RecordError;
use super::record::Record;
use crate::board::Position;
use crate::checkmate::{GameResult, Stipulation};
use crate::notation::fen::epd::STIPULATION_OPCODE;
use crate::notation::is_harmless;
use crate::notation::pgn::variant::Variant;
use crate::notation::pgn::writer::PgnWriter;
use crate::notation::tag::{Known, take_tag};

/// The tags that a table has a column for.
const TAG_COLUMNS: [&str; 6] = ["White", "Black", "Result", "Event", "Date", "Site"];
/// The longest string that EPD allows, in bytes.
const MAX_EPD_STRING: usize = 255;

/// `text` with a space for each control character but a line end, and without the marks that steer a terminal.
pub fn harmless(text: &str) -> Cow<'_, str> {
    if text.bytes().fold(true, |plain, byte| plain & matches!(byte, b' '..=b'~' | b'\n')) {
        return text.into();
    }
    let shown = text.chars().filter_map(|character| match character {
        _ if character == '\n' || is_harmless(character) => Some(character),
        _ => (character.is_control() || character.is_whitespace()).then_some(' '),
    });
    shown.collect::<String>().into()
}

/// The header of a table whose rows have these `columns` of their own.
pub fn csv_header(columns: &[&str]) -> String {
    csv_line([&["record", "line", "id"][..], &TAG_COLUMNS, columns, &["fen"]].concat())
}

/// A row under [`csv_header`].
pub fn csv_row(record: &Record, cells: &[String], position: &Position) -> String {
    let mut row = vec![record.number().to_string(), record.line().to_string()];
    row.push(without_formula(record.id().unwrap_or_default()));
    row.extend(TAG_COLUMNS.map(|name| without_formula(&record.tag(name).unwrap_or_default())));
    row.extend(cells.iter().map(|cell| without_formula(cell)));
    row.push(position.to_string());
    csv_line(row)
}

fn csv_line(cells: Vec<impl AsRef<[u8]>>) -> String {
    // As the comment sign, a semicolon gets its cell quoted, which spreadsheets that split at semicolons need.
    let mut writer = csv::WriterBuilder::new().comment(Some(b';')).buffer_capacity(256).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(cells);
    String::from_utf8(writer.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// The text of a cell. An apostrophe keeps a spreadsheet from taking it for a formula.
fn without_formula(text: &str) -> String {
    let mut cell = String::with_capacity(text.len());
    let mut may_start_formula = true;
    for character in harmless(text).chars() {
        if may_start_formula && matches!(character, '=' | '+' | '-' | '@') {
            cell.push('\'');
        }
        // Where the comma is a decimal sign, a spreadsheet starts a new cell at each semicolon.
        may_start_formula = character == ';' || may_start_formula && (character.is_whitespace() || character == '"');
        cell.push(character);
    }
    cell
}

/// An EPD line with `operations`, the clocks, and the record's names. `place` is the id of a record that has none.
pub fn epd_line(record: &Record, place: &str, position: &Position, mut operations: Vec<(&str, String)>) -> String {
    operations.push(("id", epd_string(record.id().unwrap_or(place))));
    operations.push(("hmvc", position.halfmoves().to_string()));
    operations.push(("fmvn", position.fullmoves().to_string()));
    let [white, black, event, site, date] =
        ["White", "Black", "Event", "Site", "Date"].map(|name| known_tag(record, name));
    let players = white.zip(black).map(|(white, black)| Cow::from(format!("{white} - {black}")));
    let names: Vec<_> = [players, event, site, date].into_iter().flatten().collect();
    if !names.is_empty() {
        operations.push(("c0", epd_string(&names.join(", "))));
    }
    operations.sort_unstable();
    let mut line = position.to_string().split(' ').take(4).collect::<Vec<_>>().join(" ");
    for (opcode, operand) in operations {
        let _ = write!(line, " {opcode} {operand};");
    }
    line + "\n"
}

/// The value of a tag, unless it says nothing.
pub fn known_tag<'r>(record: &'r Record, name: &str) -> Option<Cow<'r, str>> {
    record.tag(name).filter(|value| !value.is_empty() && !value.starts_with('?'))
}

/// A string operand. Readers disagree on whether a backslash escapes, and some end an operation at any semicolon.
pub fn epd_string(text: &str) -> String {
    let mut text = harmless(text).replace('"', "'").replace(';', ",").replace('\\', "/");
    if text.len() > MAX_EPD_STRING {
        // Half a move could pass for another move, so the cut falls between words.
        let room = text.floor_char_boundary(MAX_EPD_STRING - "...".len());
        let end = text[..room].rfind(' ').map_or(room, |space| space + 1);
        text.replace_range(end.., "...");
    }
    format!("\"{text}\"")
}

/// A game as it was written, but with a `Variant` tag if its `FEN` tag is Chess960 and no tag says so.
fn as_written(record: &Record, text: &str) -> String {
    let is_tagged = record.tag("Variant").is_some_and(|name| Variant::read(name.as_bytes()) == Ok(Variant::Chess960));
    let start = record.unsolved().filter(|_| !is_tagged).and_then(|diagram| diagram.game().ok());
    if !start.is_some_and(|game| game.start().needs_chess960()) {
        return text.into();
    }
    let mut written = String::new();
    let mut rest = text;
    while let Some(at) = rest.find('[') {
        written += &rest[..at];
        let mut after = &rest.as_bytes()[at..];
        let known = take_tag(&mut after).and_then(|tag| Known::from_name(tag.name));
        let end = (rest.len() - after.len()).max(at + 1);
        match known {
            Some(Known::Variant) => {}
            Some(Known::Fen) => written.extend(["[Variant \"Chess960\"]\n", &rest[at..end]]),
            _ => written += &rest[at..end],
        }
        rest = &rest[end..];
    }
    written + rest
}

/// The record as a PGN game, and a blank line. A game comes back as it was written; any other record is set out anew
/// from its tags and its main line, with `comment` after its moves. With a `stipulation`, it is that problem.
pub fn pgn_game(record: &Record, stipulation: Option<Stipulation>, comment: Option<&str>) -> String {
    if let Some(text) = &record.text {
        return as_written(record, &harmless(text.trim_end())) + "\n\n";
    }
    let read = stipulation.map_or_else(|| record.read(), |stipulation| record.read_problem(stipulation.starter()));
    let Ok((game, _)) = read else { return String::new() };
    let result = match record.result() {
        Some(GameResult::Win(side)) => side.pick("1-0", "0-1"),
        Some(GameResult::Draw) => "1/2-1/2",
        None => "*",
    };
    let stipulation = stipulation.map(|given| given.to_string()).or_else(|| record.stipulation());
    let own_tags: Vec<_> = record.tags().collect();
    let mut tags = vec![("Result", result)];
    tags.extend(stipulation.as_deref().map(|stipulation| ("Stipulation", stipulation)));
    let others = own_tags.iter().filter(|(name, _)| stipulation.is_none() || !name.eq_ignore_ascii_case("Stipulation"));
    tags.extend(others.map(|(name, value)| (*name, value.as_ref())));
    tags.extend(record.id().map(|id| ("Event", id)));

    let start = Some(game.start()).filter(|&start| *start != Position::START);
    let mut writer = PgnWriter::new(&tags, start, record.is_chess960() || game.start().needs_chess960());
    for ply in game.plies() {
        writer.play(&ply.position, ply.mv);
    }
    harmless(&writer.finish(comment, result)).into_owned()
}

/// Writing records out. Each text ends with a line end, so that texts can be joined into a file.
impl Record {
    /// The header of a table whose rows come from [`to_csv`](Self::to_csv).
    ///
    /// ```
    /// assert_eq!(destrier::records::Record::csv_header(), "record,line,id,White,Black,Result,Event,Date,Site,fen\n");
    /// ```
    pub fn csv_header() -> String {
        csv_header(&[])
    }

    /// A row of CSV with its place in the file, its main tags and its last position.
    ///
    /// ```
    /// let pgn = "[White \"Tal, M\"]\n\n1. e4 *\n";
    /// let record = destrier::records::Reader::new(pgn.as_bytes()).next().unwrap()?;
    /// assert!(record.to_csv()?.starts_with("1,1,,\"Tal, M\",,,,,,rnbqkbnr/pppppppp/8/8/4P3/"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it holds no sound [`game`](Self::game).
    pub fn to_csv(&self) -> Result<String, RecordError> {
        Ok(csv_row(self, &[], self.game()?.position()))
    }

    /// Its last position as a line of EPD, with the clocks, its id, its players and its stipulation. A problem gives its
    /// diagram. The other operations of an EPD record are left out.
    ///
    /// ```
    /// let record = destrier::records::Reader::new("7k/8/8/8/8/8/8/K7 w - - 3 9".as_bytes()).next().unwrap()?;
    /// assert_eq!(record.to_epd()?, "7k/8/8/8/8/8/8/K7 w - - fmvn 9; hmvc 3; id \"record 1\";\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it holds no sound [`game`](Self::game).
    pub fn to_epd(&self) -> Result<String, RecordError> {
        let stipulation = self.stipulation().map(|text| (STIPULATION_OPCODE, epd_string(&text)));
        // The stipulation is about the diagram, and not about the end of its solution.
        let diagram = self.unsolved().filter(|_| stipulation.is_some());
        let game = diagram.as_ref().unwrap_or(self).game()?;
        Ok(epd_line(self, &format!("record {}", self.number()), game.position(), Vec::from_iter(stipulation)))
    }

    /// A PGN game with its tags and its main line, and a blank line after it.
    ///
    /// ```
    /// let record = destrier::records::Reader::new("1. f2f3 e7e5 2. g2g4 d8h4 0-1".as_bytes()).next().unwrap()?;
    /// assert!(record.to_pgn()?.ends_with("[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If it holds no sound [`game`](Self::game).
    pub fn to_pgn(&self) -> Result<String, RecordError> {
        self.game()?;
        Ok(pgn_game(self, None, None))
    }
}
