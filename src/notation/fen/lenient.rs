//! The reader for a FEN as people paste it, and the reasons why one is refused.

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, take_till1, take_while};
use nom::character::complete::{digit1, one_of, satisfy};
use nom::combinator::{cond, eof, opt, peek, recognize, value};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::error::FenError;
use super::link::is_among;
use super::operations::starts_operation;
use super::placement::{self, Placement};
use super::standard::claim_castling;
use crate::board::{CastlingClaims, Color, Piece, Portable, Setup};
use crate::notation::Quoted;
use crate::notation::diagram::{Given, castling_at_home};
use crate::notation::moves::move_list;
use crate::notation::text::strip_prefix_ignoring_case;

/// `text` without labels such as `FEN:`. No FEN starts with an F.
pub fn without_label(mut text: &str) -> &str {
    while let Some(rest) = strip_prefix_ignoring_case(text.trim_start(), "fen") {
        text = rest.trim_start_matches([':', '=', ' ', '\t']);
    }
    text
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == '_'
}

fn is_edge(character: char) -> bool {
    is_gap(character) || "\"'`];,".contains(character)
}

/// `word` in any ASCII case. nom's own parser for this panics on a Kelvin sign, which it takes for a `k` of one byte.
fn any_case<'a>(word: &'static str) -> impl Parser<&'a str, Output = (), Error = ()> {
    move |text: &'a str| strip_prefix_ignoring_case(text, word).map(|rest| (rest, ())).ok_or(nom::Err::Error(()))
}

/// One whole field after the gap before it.
fn field<'a, T>(content: impl Parser<&'a str, Output = T, Error = ()>) -> impl Parser<&'a str, Output = T, Error = ()> {
    let edge = alt((eof, recognize(satisfy(is_edge))));
    delimited(take_while(is_gap), content, peek(edge))
}

/// The fields after the placement, as they are written. Any may be missing but the side to move.
struct Fields<'a> {
    side: Color,
    castling: Option<&'a str>,
    en_passant: Option<&'a str>,
    halfmoves: Option<&'a str>,
    fullmoves: Option<&'a str>,
}

/// `white` or `w`, or the same for Black.
fn side<'a>(color: Color) -> impl Parser<&'a str, Output = Color, Error = ()> {
    value(color, alt((any_case(color.name()), any_case(&color.name()[..1]))))
}

fn clock(text: &str) -> IResult<&str, Option<&str>, ()> {
    opt(field(alt((digit1, tag("-"))))).parse(text)
}

fn fields(text: &str) -> IResult<&str, Fields<'_>, ()> {
    let square = recognize((one_of("abcdefghABCDEFGH"), one_of("12345678")));

    let (rest, side) = field(alt((side(Color::White), side(Color::Black)))).parse(text)?;
    let (rest, castling) = opt(field(is_a("KQkqABCDEFGHabcdefgh-"))).parse(rest)?;
    let (rest, en_passant) = cond(castling.is_some(), opt(field(alt((is_a("-"), square))))).parse(rest)?;
    let (rest, halfmoves) = clock(rest)?;
    let (rest, fullmoves) = clock(rest)?;
    Ok((rest, Fields { side, castling, en_passant: en_passant.flatten(), halfmoves, fullmoves }))
}

/// Reads the FEN that starts `text`, as people paste it: two to six fields, in quotes or a PGN tag, or with
/// underscores for spaces. Returns it and the text after it.
pub fn read(text: &str) -> Result<(Setup, &str), FenError> {
    read_diagram(text, None).map(|(setup, _, rest)| (setup, rest))
}

/// As [`read`], and also tells which fields are given. With a `starter`, the text is a problem's diagram: `S` is a
/// knight, and the placement may stand alone.
pub fn read_diagram(text: &str, starter: Option<Color>) -> Result<(Setup, Given, &str), FenError> {
    let opening = (opt((tag("["), take_while(is_gap), any_case("fen"))), take_while(is_edge));
    let (rest, rows) = preceded(opening, take_till1::<_, _, ()>(is_edge))
        .parse(without_label(text).trim_start())
        .map_err(|_| FenError::new(text, "a FEN is missing"))?;
    let rows = rows.strip_suffix('/').unwrap_or(rows);
    let with_knights = starter.map(|_| rows.replace('S', "N").replace('s', "n"));
    let rows = with_knights.as_deref().unwrap_or(rows);
    let (Placement { by_role, white }, _) = placement::read(Portable, format!("{rows} ").as_bytes())
        .ok_or_else(|| FenError::new(text, placement_error(rows)))?;
    if let Some((side, rest)) = starter.zip(after_bare_placement(rest)) {
        let castling =
            castling_at_home(|color, role, square| (by_role[role as usize] & color.pick(white, !white)).has(square));
        let setup = Setup { by_role, white, side, castling, en_passant: None, halfmoves: 0, fullmoves: 1 };
        return Ok((setup, Given::Pieces, rest));
    }
    let (rest, fields) = fields(rest).map_err(|_| {
        let found = rest.split(is_edge).find(|word| !word.is_empty());
        if matches!(found, Some("w" | "b" | "W" | "B")) {
            return FenError::new(text, "put a space, and nothing else, between the pieces and the side to move");
        }
        let found = found.map_or(String::new(), |word| format!(", not {}", Quoted(word)));
        FenError::new(text, format!("no side to move: put w or b after the pieces{found}"))
    })?;

    let rest = rest.trim_start_matches(|character| is_edge(character) && character != ';');
    if let Some(cause) = unclear_end(&fields, rest) {
        return Err(FenError::new(text, cause));
    }

    let mut castling = [CastlingClaims::default(); 2];
    fields.castling.unwrap_or("-").bytes().for_each(|letter| _ = claim_castling(&mut castling, letter));
    let en_passant = fields.en_passant.and_then(|name| name.parse().ok());
    let halfmoves = fields.halfmoves.filter(|text| *text != "-");
    let fullmoves = fields.fullmoves.filter(|text| *text != "-");
    let setup = Setup {
        by_role,
        white,
        side: fields.side,
        castling,
        en_passant,
        halfmoves: halfmoves.map_or(0, |digits| digits.parse().unwrap_or(u16::MAX)),
        fullmoves: fullmoves.map_or(1, |digits| digits.parse().unwrap_or(u32::MAX)),
    };
    Ok((setup, if fields.castling.is_some() { Given::Castling } else { Given::Side }, rest))
}

/// The operations, comment or moves in `text`, which follows a placement, if it plainly holds no field of a FEN.
fn after_bare_placement(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|character| is_edge(character) && character != ';');
    let next = rest.split(is_edge).find(|word| !word.is_empty()).unwrap_or_default();
    let is_end = is_among(next, &["", "moves"]) || rest.starts_with([';', '#']) || starts_operation(rest);
    (is_end && !is_among(next, &["w", "b", "white", "black"])).then_some(rest)
}

/// Why the end of a short FEN cannot be told from the start of `rest`, if it cannot. A field that is damaged or out of
/// place would otherwise pass for a move or an operation.
fn unclear_end(fields: &Fields, rest: &str) -> Option<String> {
    let next = rest.split(is_edge).next().filter(|word| !word.is_empty())?;
    let starts_moves = move_list::starts(rest);
    let is_keyword = is_among(next, &["moves", "move"]);
    if is_keyword || next.starts_with(['#', '{']) || next.starts_with("//") || starts_operation(rest) {
        return None;
    }
    match (fields.en_passant, [fields.halfmoves, fields.fullmoves]) {
        (_, [Some(clock), None]) if starts_moves => Some(field_or_move(clock, "the halfmove clock")),
        (Some(square), [None, _]) if starts_moves && square != "-" => {
            Some(field_or_move(square, "the en passant square"))
        }
        (None, [None, _]) if matches!(next.as_bytes(), [b'a'..=b'h' | b'A'..=b'H', b'3' | b'6']) => {
            Some(field_or_move(next, "the en passant square"))
        }
        (None, [None, _]) if !starts_moves && fields.castling.is_none() => {
            Some(format!("{} is not a castling field: write letters of KQkq, or -", Quoted(next)))
        }
        (None, [None, _]) if !starts_moves => {
            Some(format!("{} is not an en passant field: write a square such as e3, or -", Quoted(next)))
        }
        _ => None,
    }
}

fn field_or_move(word: &str, field: &str) -> String {
    format!("{} may be {field} or belong to the moves: put the word moves before the moves", Quoted(word))
}

/// How many squares a character of a placement stands for.
fn width(character: char) -> Option<usize> {
    match u8::try_from(character).ok()? {
        digit @ b'1'..=b'8' => Some(usize::from(digit - b'0')),
        letter => Piece::from_letter(letter).map(|_| 1),
    }
}

/// What is wrong with a placement that was refused.
fn placement_error(rows: &str) -> String {
    let count = rows.split('/').count();
    if count == 1 {
        return "this is not a FEN, which starts with 8 ranks split by /".into();
    }
    if let Some(unknown) = rows.chars().find(|&character| character != '/' && width(character).is_none()) {
        return format!("{} is neither a piece (KQRBNP) nor a count from 1 to 8", Quoted(&unknown.to_string()));
    }
    let lengths = rows.split('/').map(|row| (row, row.chars().filter_map(width).sum::<usize>()));
    match (1..=8).rev().zip(lengths).find(|(_, (_, length))| *length != 8) {
        Some((rank, (row, length))) if count == 8 => {
            format!("rank {rank}, {}, has {length} squares, not 8", Quoted(row))
        }
        _ => format!("the board has {count} ranks, not 8"),
    }
}
