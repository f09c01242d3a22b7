//! The grammar of a position, and the game that it means.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{not, opt, recognize, verify};
use nom::multi::{many0_count, many1_count};
use nom::sequence::preceded;

use super::arguments::Grammar;
use super::grammar::{Mismatch, Parsed, end, expecting, fail, keyword, word};
use super::suggest::{nearest, unknown};
use crate::board::{Color, Dropped, Game};
use crate::notation::Quoted;
use crate::notation::fen::{self, GameError};
use crate::notation::moves::move_list;
use crate::notation::pgn::pasted;
use crate::protocol::{Code, Refusal};

/// A position as it was typed. What it means depends on `UCI_Chess960`, so the engine reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PositionText<'a> {
    /// The start position, and the moves from it.
    Start(&'a str),
    /// A FEN, a link, the tags of a PGN or the list of pieces of `solve`, and whatever follows.
    Fen(&'a str),
    /// Moves, with no word of where they start.
    Moves(&'a str),
}

/// `startpos` or `fen FEN`, and moves. It takes the rest of the line.
pub fn position(text: &str) -> Parsed<'_, PositionText<'_>> {
    const WORDS: [&str; 3] = ["startpos", "fen", "moves"];
    let rest = fen::without_label(text);
    let labelled = rest.len() < text.len();
    if let Ok((moves, _)) = keyword("startpos").parse(rest) {
        if word(moves).is_ok_and(|(_, next)| next.eq_ignore_ascii_case("fen") || next.matches('/').count() == 7) {
            return fail("startpos and a FEN are two positions: write one");
        }
        return Ok(("", PositionText::Start(opt(keyword("moves")).parse(moves)?.0)));
    }
    if let Ok((moves, _)) = keyword("moves").parse(rest) {
        return Ok(("", PositionText::Moves(moves)));
    }
    match word(rest) {
        Ok((_, first)) if first.contains(['/', '%']) || first.starts_with('[') => Ok(("", PositionText::Fen(rest))),
        _ if move_list::starts(rest) => Ok(("", PositionText::Moves(rest))),
        _ if labelled => Ok(("", PositionText::Fen(rest))),
        Ok((_, first)) if nearest(first, &WORDS).is_some() => fail(unknown(first, &WORDS, "a position")),
        Ok(_) => fail(format!("put startpos or fen FEN before {}", Quoted(rest.trim()))),
        Err(_) => fail("a position is missing: write startpos or fen FEN"),
    }
}

/// A position among other arguments. It runs to the next `option`.
pub fn position_before<'a, C: Default>(text: &'a str, option: Grammar<'a, C>) -> Parsed<'a, PositionText<'a>> {
    let split = annotated(text, &[';', '{', '['], |text| option(&mut C::default(), text));
    let (after, own) = split.map_or_else(|| position_words(text, option), Ok)?;
    match position(own) {
        Ok((_, position)) => Ok((after, position)),
        Err(error) if keyword("startpos").parse(own).is_ok() => Err(error),
        Err(_) => expecting(&["fen", "startpos"]),
    }
}

/// The words up to the next `option`. A FEN's side to move and the operand of `bm` are never options.
pub fn position_words<'a, C: Default>(text: &'a str, option: Grammar<'a, C>) -> Parsed<'a, &'a str> {
    let with_side = (verify(word, |found: &str| found.contains('/')), alt((keyword("white"), keyword("black"))));
    let words = alt((recognize(with_side), recognize((keyword("bm"), word)), word));
    recognize(many0_count(preceded(not(|text| option(&mut C::default(), text)), words))).parse(text)
}

/// The rest of the line and the position, if that has one of the `marks` of EPD operations or comments. Those may hold
/// any word, so the position takes the whole line, unless only options follow its last semicolon.
pub fn annotated<'a>(
    text: &'a str,
    marks: &[char],
    option: impl Parser<&'a str, Error = Mismatch>,
) -> Option<(&'a str, &'a str)> {
    let (own, after) = text.split_at(text.rfind(';').map_or(text.len(), |at| at + 1));
    let has_options = (many1_count(option), end).parse(after).is_ok();
    text.contains(marks).then_some(if has_options { (after, own) } else { ("", text) })
}

impl PositionText<'_> {
    /// The game, and the claims of its FEN that were dropped. Bare moves may be meant from the start or from the
    /// current position, so they are read only `at_start`, where those are the same.
    ///
    /// With a `starter` it is a problem's diagram, in which that side moves first unless the text says otherwise.
    pub fn read(self, chess960: bool, at_start: bool, starter: Option<Color>) -> Result<(Game, Dropped), Refusal> {
        let (Self::Start(text) | Self::Fen(text) | Self::Moves(text)) = self;
        match (self, pasted::tagged(text)?) {
            (Self::Start(_), Some(pasted::Tagged { fen: Some(_), .. })) => {
                Err(Code::Syntax.because("startpos and a FEN tag are two positions: write one"))
            }
            (_, Some(pasted::Tagged { fen: Some(fen), chess960: tagged_960, moves, is_pgn })) => {
                // The moves of a problem's PGN are its solution.
                let moves = if is_pgn && starter.is_some() { "" } else { moves };
                let (game, dropped) = fen::read_game(fen, starter, |_| chess960 || tagged_960)?;
                Ok((play(game, moves)?, dropped))
            }
            (_, Some(tagged)) => Ok((play(Game::default(), tagged.moves)?, Dropped::default())),
            (Self::Fen(_), None) => Ok(fen::read_game(text, starter, |_| chess960)?),
            (Self::Moves(_), None) if !at_start => Err(Code::Syntax.because(format!(
                "{} may start from the start or from the last position: put startpos or fen FEN first",
                Quoted(text.trim())
            ))),
            (_, None) => Ok((play(Game::default(), text)?, Dropped::default())),
        }
    }
}

impl From<GameError> for Refusal {
    fn from(error: GameError) -> Self {
        match error {
            GameError::Fen(error) => error.into(),
            GameError::Moves(error) => error.into(),
        }
    }
}

fn play(mut game: Game, moves: &str) -> Result<Game, Refusal> {
    move_list::play_in_any_language(&mut game, moves)?;
    Ok(game)
}
