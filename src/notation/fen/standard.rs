//! The one-pass reader for a FEN in the standard form.

use super::placement::{self, Placement};
use crate::board::{CastlingClaims, Color, Cpu, Setup, Square};

/// Adds one letter of the castling field. `None` if it is no such letter.
#[inline(always)]
pub(super) fn claim_castling(castling: &mut [CastlingClaims; 2], letter: u8) -> Option<()> {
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
/// that follow. This is the hot path of a `status` stream; `None` only means that the lenient reader has to look.
#[inline(always)]
pub fn read_standard<C: Cpu>(cpu: C, text: &[u8]) -> Option<(Setup, &[u8])> {
    #[inline(always)]
    fn number(text: &[u8]) -> Option<(u16, &[u8])> {
        let mut value = 0;
        let mut rest = text;
        while let [digit @ b'0'..=b'9', more @ ..] = rest
            && value < 1000
        {
            value = value * 10 + u16::from(digit - b'0');
            rest = more;
        }
        (rest.len() < text.len()).then_some((value, rest))
    }

    let (Placement { by_role, white }, length) = placement::read(cpu, text)?;
    let [_, side @ (b'w' | b'b'), b' ', rest @ ..] = &text[length..] else { return None };
    let side = if *side == b'w' { Color::White } else { Color::Black };
    let mut castling = [CastlingClaims::default(); 2];
    let mut rest = rest;
    loop {
        claim_castling(&mut castling, *rest.split_off_first()?)?;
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
    let mut halfmoves = 0;
    let mut fullmoves = 1;
    if let [b' ', clocks @ ..] = rest {
        let (first, clocks) = number(clocks)?;
        let (second, clocks) = number(clocks.strip_prefix(b" ")?)?;
        halfmoves = first;
        fullmoves = u32::from(second);
        rest = clocks;
    }
    Some((Setup { by_role, white, side, castling, en_passant, halfmoves, fullmoves }, rest.strip_prefix(b"\n")?))
}
