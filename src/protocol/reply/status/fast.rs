//! The bytes of [`StatusFields`], written by hand, since a batch has five million of them a second.

use arrayvec::ArrayVec;
use serde::Serialize;

use super::{StatusFields, draw_rules};
use crate::board::{Draws, MAX_MOVES, Move, Position, Square};
use crate::checkmate::{Status, Verdict};
use crate::notation::records::Record;
use crate::protocol::printer::RawLine;
use crate::protocol::reply::record::RecordLine;
use crate::protocol::{Line, Printer};

/// Writes [`Line::Status`], and ends the request.
#[inline(always)]
pub fn write_status(out: &mut Printer, status: &Status, position: &Position) {
    if out.style.san {
        write_struct(out, status, position, None);
    } else {
        let chess960 = out.style.chess960;
        end_with_fields(out.raw_line("status"), status, chess960);
    }
    if out.style.request.is_given() {
        let mut line = out.raw_line("done");
        line.either(&[" ok"], &[",\"result\":\"ok\""]);
        line.end();
        out.style.request.clear();
    }
}

/// Writes [`Line::StatusRecord`].
#[inline(always)]
pub fn write_record(out: &mut Printer, status: &Status, position: &Position, record: &Record) {
    if out.style.san {
        return write_struct(out, status, position, Some(record));
    }
    let chess960 = out.style.chess960;
    let line = if out.style.json {
        start_json_record(out, position, record)
    } else {
        let mut line = out.raw_line("record ");
        line.digits(record.number());
        line
    };
    end_with_fields(line, status, chess960);
}

#[cold]
fn write_struct(out: &mut Printer, status: &Status, position: &Position, record: Option<&Record>) {
    let fields = StatusFields::new(status, position, &out.style);
    out.line(match record {
        Some(record) => Line::StatusRecord(RecordLine::new(record, position, fields)),
        None => Line::Status(fields),
    });
}

/// These keys hold the user's text, so `serde` writes them.
#[inline(never)]
fn start_json_record<'p, 'a>(out: &'p mut Printer<'a>, position: &Position, record: &Record) -> RawLine<'p, 'a> {
    #[derive(Serialize)]
    #[serde(tag = "type", rename = "record")]
    struct Start<'r> {
        #[serde(flatten)]
        keys: RecordLine<'r, ()>,
    }
    out.start_line(&Start { keys: RecordLine::new(record, position, ()) }, false)
}

#[inline(always)]
fn end_with_fields(mut line: RawLine, status: &Status, chess960: bool) {
    // A call for each verdict makes the length of what it writes a constant.
    match status.verdict() {
        Verdict::Normal => verdict(&mut line, "normal", "0"),
        Verdict::Check => verdict(&mut line, "check", "1"),
        Verdict::Checkmate => verdict(&mut line, "checkmate", "2"),
        Verdict::Stalemate => verdict(&mut line, "stalemate", "0"),
    }
    let side = status.side().name();
    line.either(&[" side ", side, " moves "], &[",\"side\":\"", side, "\",\"moves\":"]);
    line.digits(status.move_count().into());
    if status.checkers().next().is_none() {
        line.either(
            &[" checkers - flee - capture - block -"],
            &[r#","checkers":[],"flee":[],"capture":[],"block":[]"#],
        );
    } else {
        let mut checkers = ArrayVec::<_, 64>::new();
        checkers.extend(status.checkers().map(Square::name));
        checkers.sort_unstable();
        list(&mut line, "checkers", &checkers);
        moves(&mut line, "flee", status.flights(), chess960);
        moves(&mut line, "capture", status.captures(), chess960);
        moves(&mut line, "block", status.blocks(), chess960);
    }
    let draws = status.draws();
    if draws == Draws::default() {
        line.either(&[" draw -"], &[",\"draw\":[]"]);
    } else {
        list(&mut line, "draw", draw_rules(draws));
    }
    line.end();
}

#[inline(always)]
fn verdict(line: &mut RawLine, word: &str, code: &str) {
    line.either(&[" ", word, " code ", code], &[",\"result\":\"", word, "\",\"code\":", code]);
}

#[inline(always)]
fn moves(line: &mut RawLine, name: &str, moves: impl Iterator<Item = Move>, chess960: bool) {
    // Numbers sort faster than strings, and in the same order.
    let mut names = ArrayVec::<_, MAX_MOVES>::new();
    for [a, b, c, d, e] in moves.map(|mv| mv.uci(chess960)) {
        names.push(u64::from_be_bytes([a, b, c, d, e, 0, 0, 0]));
    }
    names.sort_unstable();
    list(line, name, names.iter().map(|name| name.to_be_bytes()).map(|[a, b, c, d, e, ..]| [a, b, c, d, e]));
}

#[inline(always)]
fn list(line: &mut RawLine, name: &str, words: impl IntoIterator<Item = impl AsRef<[u8]>>) {
    line.either(&[" ", name, " "], &[",\"", name, "\":"]);
    let mut is_empty = true;
    for word in words {
        if is_empty {
            line.either(&[], &["[\""])
        } else {
            line.either(&[","], &["\",\""])
        }
        line.put_padded(word.as_ref());
        is_empty = false;
    }
    if is_empty { line.either(&["-"], &["[]"]) } else { line.either(&[], &["\"]"]) }
}

#[test]
fn the_bytes_are_those_of_the_struct() {
    use crate::board::Game;
    use crate::protocol::printer::{printed, test_styles};

    let fens = [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "R6k/6rp/8/8/8/8/1B6/7K b - - 0 1",
        "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1",
        "r6K/1P6/8/8/8/8/8/k7 w - - 0 1",
        "4k3/8/3N4/8/8/8/8/4R2K b - - 0 1",
        "4k3/8/8/8/8/8/8/7K w - - 150 200",
    ];
    let [record, _] = &Record::duplex_of_command(123);
    for fen in fens {
        let game = Game::new(fen.parse().unwrap());
        let status = &game.status();
        let position = game.position();
        for style in test_styles() {
            let by_hand = printed(style, |out| {
                write_record(out, status, position, record);
                write_status(out, status, position);
            });
            let by_struct = printed(style, |out| {
                write_struct(out, status, position, Some(record));
                write_struct(out, status, position, None);
                out.end_request(false);
            });
            assert_eq!(by_hand, by_struct);
        }
    }
}
