//! Writing records as CSV, EPD or PGN. Each function returns whole lines, with no control character in them.

use std::borrow::Cow;
use std::fmt::Write;

use super::record::Record;
use crate::board::{Color, Game, Position};
use crate::checkmate::{GameResult, Stipulation};
use crate::notation::is_harmless;
use crate::notation::moves::san;
use crate::notation::pgn::tag::{Known, take_tag};
use crate::notation::pgn::variant::Variant;

/// The tags that a table has a column for.
const TAG_COLUMNS: [&str; 6] = ["White", "Black", "Result", "Event", "Date", "Site"];
/// The tags that PGN asks of every game before its `Result`, with the values that say nothing.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];
const PGN_COLUMNS: usize = 79;
/// The longest string that EPD allows, in bytes.
const MAX_EPD_STRING: usize = 255;

/// `text` with a space for each control character but a line end, and without the marks that steer a terminal.
fn harmless(text: &str) -> Cow<'_, str> {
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
    [&["record", "line", "id"][..], &TAG_COLUMNS, columns, &["fen"]].concat().join(",") + "\n"
}

/// A row under [`csv_header`].
pub fn csv_row(record: &Record, cells: &[String], position: &Position) -> String {
    let mut row = format!("{},{},", record.number(), record.line());
    push_cell(&mut row, record.id().unwrap_or_default());
    for name in TAG_COLUMNS {
        push_cell(&mut row, &record.tag(name).unwrap_or_default());
    }
    for cell in cells {
        push_cell(&mut row, cell);
    }
    let _ = writeln!(row, "{position}");
    row
}

/// Appends a cell and its comma. An apostrophe keeps a spreadsheet from taking text for a formula.
fn push_cell(row: &mut String, text: &str) {
    let mut cell = String::new();
    let mut may_start_formula = true;
    for character in harmless(text).chars() {
        if may_start_formula && matches!(character, '=' | '+' | '-' | '@') {
            cell.push('\'');
        }
        // Where the comma is a decimal sign, a spreadsheet starts a new cell at each semicolon.
        may_start_formula = character == ';' || may_start_formula && (character.is_whitespace() || character == '"');
        cell.push(character);
    }
    if cell.contains([',', '"', ';']) {
        cell = format!("\"{}\"", cell.replace('"', "\"\""));
    }
    row.extend([&cell, ","]);
}

/// An EPD line with `operations`, the clocks, and the record's names. `place` is the id of a record that has none.
pub fn epd_line(record: &Record, place: &str, position: &Position, mut operations: Vec<(&str, String)>) -> String {
    operations.push(("id", epd_string(record.id().unwrap_or(place))));
    operations.push(("hmvc", position.halfmoves().to_string()));
    operations.push(("fmvn", position.fullmoves().to_string()));
    let tag = |name| record.tag(name).filter(|value| !value.is_empty() && !value.starts_with('?'));
    let players = tag("White").zip(tag("Black")).map(|(white, black)| Cow::from(format!("{white} - {black}")));
    let names: Vec<_> = [players, tag("Event"), tag("Site"), tag("Date")].into_iter().flatten().collect();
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
        return as_written(record, &harmless(String::from_utf8_lossy(text).trim_end())) + "\n\n";
    }
    let read = stipulation.map_or_else(|| record.read(), |stipulation| record.read_problem(stipulation.starter()));
    let Ok((game, _)) = read else { return String::new() };
    let result = match record.result() {
        Some(GameResult::Win(side)) => side.pick("1-0", "0-1"),
        Some(GameResult::Draw) => "1/2-1/2",
        None => "*",
    };
    let mut text = String::new();
    for (name, value) in tags(record, &game, result, stipulation.as_ref().map(ToString::to_string)) {
        let _ = writeln!(text, "[{name} \"{}\"]", value.replace('\\', r"\\").replace('"', "\\\""));
    }
    let ending = comment.map(|comment| format!("{{{comment}}}")).into_iter().chain([result.to_owned()]);
    let mut column = PGN_COLUMNS;
    for word in moves(&game).chain(ending) {
        let wraps = column + 1 + word.len() > PGN_COLUMNS;
        column = if wraps { word.len() } else { column + 1 + word.len() };
        text.extend([if wraps { "\n" } else { " " }, &word]);
    }
    harmless(&text).into_owned() + "\n\n"
}

/// The roster, the tags that set up `game`, and then the record's other tags.
fn tags<'r>(record: &'r Record, game: &Game, result: &str, stipulation: Option<String>) -> Vec<(&'r str, String)> {
    let own = |name| record.tag(name).map(Cow::into_owned).or(record.id().filter(|_| name == "Event").map(Into::into));
    let mut tags = ROSTER.map(|(name, unknown)| (name, own(name).unwrap_or(unknown.into()))).to_vec();
    tags.push(("Result", result.into()));
    if record.chess960 || game.start().needs_chess960() {
        tags.push(("Variant", "Chess960".into()));
    }
    if *game.start() != Position::START {
        tags.extend([("SetUp", "1".into()), ("FEN", game.start().to_string())]);
    }
    tags.extend(stipulation.or_else(|| record.stipulation()).map(|stipulation| ("Stipulation", stipulation)));
    let written: Vec<_> = tags.iter().map(|&(name, _)| name).collect();
    let others = record.tags().filter(|(name, _)| !written.iter().any(|other| other.eq_ignore_ascii_case(name)));
    tags.extend(others.map(|(name, value)| (name, value.into_owned())));
    tags
}

/// Each move in SAN, with its number where PGN wants one.
fn moves(game: &Game) -> impl Iterator<Item = String> {
    game.plies().enumerate().map(|(index, ply)| {
        let name = ply.mv.map_or("--".into(), |mv| san::write(&ply.position, mv));
        match ply.position.side() {
            Color::White => format!("{}. {name}", ply.position.fullmoves()),
            Color::Black if index == 0 => format!("{}... {name}", ply.position.fullmoves()),
            Color::Black => name,
        }
    })
}
