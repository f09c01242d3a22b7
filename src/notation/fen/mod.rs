//! FEN: a one-pass reader for the standard form, a forgiving one for the rest, and the writer.

pub mod epd;
mod placement;

use std::{fmt, str::FromStr};

use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, tag_no_case, take_till1, take_while};
use nom::character::complete::{digit1, one_of};
use nom::combinator::{eof, opt, peek, recognize, value};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use thiserror::Error;

use super::Quoted;
use super::moves::move_list;
use crate::board::{Bitboard, CastlingClaims, Color, Cpu, Piece, Portable, Position, Setup, SetupError, Square};
use placement::Placement;

/// Why a FEN was refused. It displays as a sentence that names the text and the cause.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{quoted}: {cause}")]
pub struct FenError {
    quoted: String,
    cause: String,
}

impl FenError {
    pub(crate) fn new(text: &str, cause: impl fmt::Display) -> Self {
        Self { quoted: Quoted(text.trim()).to_string(), cause: cause.to_string() }
    }
}

#[inline(always)]
fn claim(castling: &mut [CastlingClaims; 2], letter: u8) -> Option<()> {
    let claims = &mut castling[usize::from(letter.is_ascii_lowercase())];
    match letter.to_ascii_lowercase() {
        b'k' => claims.short = true,
        b'q' => claims.long = true,
        file @ b'a'..=b'h' => claims.files |= 1 << (file - b'a'),
        b'-' => {}
        _ => return None,
    }
    Some(())
}

/// Reads a FEN of exactly six or four fields, in the standard form, and the LF after it. Returns it and the lines
/// that follow. This is the hot path of a `status` stream; `None` only means that [`read`] has to look.
#[inline(always)]
pub fn read_standard<C: Cpu>(cpu: C, text: &[u8]) -> Option<(Setup, &[u8])> {
    #[inline(always)]
    fn number(text: &[u8]) -> Option<(u16, &[u8])> {
        let (mut value, mut rest) = (0, text);
        while let [digit @ b'0'..=b'9', more @ ..] = rest
            && value < 1000
        {
            (value, rest) = (value * 10 + u16::from(digit - b'0'), more);
        }
        (rest.len() < text.len()).then_some((value, rest))
    }

    let (Placement { by_role, white }, length) = placement::read(cpu, text)?;
    let [_, side @ (b'w' | b'b'), b' ', rest @ ..] = &text[length..] else { return None };
    let side = if *side == b'w' { Color::White } else { Color::Black };
    let (mut castling, mut rest) = ([CastlingClaims::default(); 2], rest);
    loop {
        claim(&mut castling, *rest.split_off_first()?)?;
        if let [b' ', more @ ..] = rest {
            rest = more;
            break;
        }
    }
    let (en_passant, mut rest) = match rest {
        [b'-', rest @ ..] => (None, rest),
        [file, rank, rest @ ..] => (Some(Square::from_name(*file, *rank)?), rest),
        _ => return None,
    };
    let (mut halfmoves, mut fullmoves) = (0, 1);
    if let [b' ', clocks @ ..] = rest {
        let (first, clocks) = number(clocks)?;
        let (second, clocks) = number(clocks.strip_prefix(b" ")?)?;
        (halfmoves, fullmoves, rest) = (first, u32::from(second), clocks);
    }
    Some((Setup { by_role, white, side, castling, en_passant, halfmoves, fullmoves }, rest.strip_prefix(b"\n")?))
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || character == '_'
}

fn is_edge(character: char) -> bool {
    is_gap(character) || "\"'`];,".contains(character)
}

/// One whole field after the gap before it.
fn field<'a, T>(content: impl Parser<&'a str, Output = T, Error = ()>) -> impl Parser<&'a str, Output = T, Error = ()> {
    let edge = alt((eof, recognize(nom::character::complete::satisfy(is_edge))));
    delimited(take_while(is_gap), content, peek(edge))
}

/// The fields after the placement. Any may be missing but the side to move.
#[allow(clippy::type_complexity)]
fn state(text: &str) -> IResult<&str, (Color, Option<&str>, Option<&str>, Option<&str>, Option<&str>), ()> {
    let side = |color: Color| value(color, alt((tag_no_case(color.name()), tag_no_case(&color.name()[..1]))));
    let (rest, side) = field(alt((side(Color::White), side(Color::Black)))).parse(text)?;
    let (rest, castling) = opt(field(is_a("KQkqABCDEFGHabcdefgh-"))).parse(rest)?;
    let square = recognize((one_of("abcdefghABCDEFGH"), one_of("12345678")));
    let (rest, passed) =
        if castling.is_some() { opt(field(alt((is_a("-"), square)))).parse(rest)? } else { (rest, None) };
    let clock = || opt(field(alt((digit1, tag("-")))));
    (clock(), clock()).map(|(halfmoves, fullmoves)| (side, castling, passed, halfmoves, fullmoves)).parse(rest)
}

/// Reads the FEN that starts `text`, as people paste it: two to six fields, in quotes or a PGN tag, or with
/// underscores for spaces. Returns it and the text after it.
pub fn read(text: &str) -> Result<(Setup, &str), FenError> {
    let opening = (opt((tag("["), take_while(is_gap), tag_no_case("fen"))), take_while(is_edge));
    let (rest, rows) = preceded(opening, take_till1::<_, _, ()>(is_edge))
        .parse(super::pasted::without_label(text).trim_start())
        .map_err(|_| FenError::new(text, "a FEN is missing"))?;
    let rows = rows.strip_suffix('/').unwrap_or(rows);
    let (Placement { by_role, white }, _) = placement::read(Portable, format!("{rows} ").as_bytes())
        .ok_or_else(|| FenError::new(text, placement_fault(rows)))?;
    let (rest, (side, letters, passed, halfmoves, fullmoves)) = state(rest).map_err(|_| {
        let found = rest.split(is_edge).find(|word| !word.is_empty());
        if matches!(found, Some("w" | "b" | "W" | "B")) {
            return FenError::new(text, "put a space, and nothing else, between the pieces and the side to move");
        }
        let found = found.map_or(String::new(), |word| format!(", not {}", Quoted(word)));
        FenError::new(text, format!("no side to move: put w or b after the pieces{found}"))
    })?;

    let rest = rest.trim_start_matches(|character| is_edge(character) && character != ';');
    if let Some(cause) = doubt(rest, letters, passed, [halfmoves, fullmoves]) {
        return Err(FenError::new(text, cause));
    }

    let mut castling = [CastlingClaims::default(); 2];
    letters.unwrap_or("-").bytes().for_each(|letter| _ = claim(&mut castling, letter));
    let en_passant = passed.and_then(|name| Square::from_name(*name.as_bytes().first()?, *name.as_bytes().get(1)?));
    let (halfmoves, fullmoves) = (halfmoves.filter(|text| *text != "-"), fullmoves.filter(|text| *text != "-"));
    let setup = Setup {
        by_role,
        white,
        side,
        castling,
        en_passant,
        halfmoves: halfmoves.map_or(0, |digits| digits.parse().unwrap_or(u16::MAX)),
        fullmoves: fullmoves.map_or(1, |digits| digits.parse().unwrap_or(u32::MAX)),
    };
    Ok((setup, rest))
}

/// Why the end of a short FEN cannot be told from the start of `rest`, if it cannot. A field that is damaged or out of
/// place would otherwise pass for a move or an operation.
fn doubt(rest: &str, castling: Option<&str>, passed: Option<&str>, clocks: [Option<&str>; 2]) -> Option<String> {
    let next = rest.split(is_edge).next().filter(|word| !word.is_empty())?;
    let moves = move_list::starts(rest) && !epd::starts_operation(rest);
    let is_keyword = ["moves", "move"].iter().any(|name| next.eq_ignore_ascii_case(name));
    let either = |word: &str, field: &str| {
        format!("{} may be {field} or belong to the moves: put the word moves before the moves", Quoted(word))
    };
    match (passed, clocks) {
        _ if is_keyword || next.starts_with(['#', '{']) || next.starts_with("//") || epd::starts_operation(rest) => {
            None
        }
        (_, [Some(clock), None]) if moves => Some(either(clock, "the halfmove clock")),
        (Some(square), [None, _]) if moves && square != "-" => Some(either(square, "the en passant square")),
        (None, [None, _]) if matches!(next.as_bytes(), [b'a'..=b'h' | b'A'..=b'H', b'3' | b'6']) => {
            Some(either(next, "the en passant square"))
        }
        (None, [None, _]) if !moves && castling.is_none() => {
            Some(format!("{} is not a castling field: write letters of KQkq, or -", Quoted(next)))
        }
        (None, [None, _]) if !moves => {
            Some(format!("{} is not an en passant field: write a square such as e3, or -", Quoted(next)))
        }
        _ => None,
    }
}

/// What is wrong with a placement that was refused.
fn placement_fault(rows: &str) -> String {
    let width = |character: char| match u8::try_from(character).ok()? {
        digit @ b'1'..=b'8' => Some(usize::from(digit - b'0')),
        letter => Piece::from_letter(letter).map(|_| 1),
    };
    let count = rows.split('/').count();
    if count == 1 {
        return "this is not a FEN, which starts with 8 ranks split by /".into();
    }
    if let Some(stranger) = rows.chars().find(|&character| character != '/' && width(character).is_none()) {
        return format!("{} is neither a piece (KQRBNP) nor a count from 1 to 8", Quoted(&stranger.to_string()));
    }
    let lengths = rows.split('/').map(|row| (row, row.chars().filter_map(width).sum::<usize>()));
    match (1..=8).rev().zip(lengths).find(|(_, (_, length))| *length != 8) {
        Some((rank, (row, length))) if count == 8 => {
            format!("rank {rank}, {}, has {length} squares, not 8", Quoted(row))
        }
        _ => format!("the board has {count} ranks, not 8"),
    }
}

impl FromStr for Position {
    type Err = FenError;

    /// Reads a FEN or an EPD line of standard chess, or of Chess960 with its rooks named by file. A castling right or
    /// an en passant square that the pieces contradict is dropped.
    fn from_str(text: &str) -> Result<Self, FenError> {
        let record = epd::read(text)?;
        if !record.moves.is_empty() {
            return Err(FenError::new(text, format!("{} follows the FEN", Quoted(record.moves))));
        }
        let refuse = |cause: SetupError| FenError::new(text, cause);
        Ok(record.setup.validate(Portable, false).map_err(refuse)?.0)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        for rank in (0..8).rev() {
            for file in 0..8 {
                match (self.piece_at(Square::at(file, rank)), text.bytes().last()) {
                    (Some(piece), _) => text.push(piece.letter().into()),
                    (None, Some(run @ b'1'..=b'7')) => {
                        text.replace_range(text.len() - 1.., &(run - b'0' + 1).to_string())
                    }
                    (None, _) => text.push('1'),
                }
            }
            text.push(if rank == 0 { ' ' } else { '/' });
        }
        text.push_str(self.side().pick("w ", "b "));
        for side in Color::ALL {
            let rooks = self.castling() & self.by_color(side);
            for file in (0..8).rev().filter(|&file| (rooks & Bitboard::file(file)).any()) {
                let letter = match (self.king(side).file(), file) {
                    (4, 7) => b'K',
                    (4, 0) => b'Q',
                    _ => b'A' + file,
                };
                text.push(side.pick(letter, letter.to_ascii_lowercase()).into());
            }
        }
        let rights = if self.castling().any() { "" } else { "-" };
        let passed = self.en_passant().map_or("-".into(), |square| square.to_string());
        write!(f, "{text}{rights} {passed} {} {}", self.halfmoves(), self.fullmoves())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{cpu::with_cpu, testing};

    #[test]
    fn a_fen_round_trips() {
        for position in testing::playouts(3, 20).chain(testing::scattered(4, 1000, 40)) {
            assert_eq!(position.to_string().parse(), Ok(position));
        }
    }

    #[test]
    fn the_two_readers_agree_on_damaged_text() {
        let (mut random, mut agreed) = (fastrand::Rng::with_seed(5), 0);
        for position in testing::playouts(6, 100) {
            let mut text = position.to_string().into_bytes();
            let (at, byte) = (random.usize(..text.len()), random.choice(*b"Kqp1890/ -wbe3").unwrap());
            match random.u8(..3) {
                0 => text[at] = byte,
                1 => text.insert(at, byte),
                _ => _ = text.remove(at),
            }
            let block = [&text, &b"\nstatus fen 8/8/8/8/8/8/8/8 w - - 0 1\n"[..]].concat();
            assert_eq!(with_cpu!(|cpu| read_standard(cpu, &block)), read_standard(Portable, &block));
            if let Some((setup, _)) = read_standard(Portable, &block) {
                assert_eq!(read(str::from_utf8(&text).unwrap()), Ok((setup, "")), "{}", text.escape_ascii());
                agreed += 1;
            }
        }
        assert!(agreed > 1000);
    }
}
