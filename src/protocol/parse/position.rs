//! The grammar of a position, and the game that it means.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::opt;

use super::grammar::{Parsed, fail, keyword, word};
use super::suggest::{nearest, unknown};
use crate::board::{Color, Dropped, Game};
use crate::notation::fen::{self, epd, link};
use crate::notation::moves::move_list;
use crate::notation::pgn::pasted;
use crate::notation::{FenError, Quoted};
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

fn start_word(text: &str) -> Parsed<'_, &str> {
    let two_words = (keyword("start"), alt((keyword("pos"), keyword("position")))).map(|(first, _)| first);
    alt((keyword("startpos"), keyword("startposition"), two_words, keyword("start"))).parse(text)
}

fn moves_word(text: &str) -> Parsed<'_, &str> {
    alt((keyword("moves"), keyword("move"), keyword("moves:"))).parse(text)
}

/// `startpos` or `fen FEN`, and moves. It takes the rest of the line.
pub fn position(text: &str) -> Parsed<'_, PositionText<'_>> {
    const WORDS: [&str; 3] = ["startpos", "fen", "moves"];
    let rest = fen::without_label(opt(keyword("pgn")).parse(text)?.0);
    let labelled = rest.len() < text.len();
    if let Ok((moves, _)) = start_word(rest) {
        if word(moves).is_ok_and(|(_, next)| next.eq_ignore_ascii_case("fen") || next.matches('/').count() == 7) {
            return fail("startpos and a FEN are two positions: write one");
        }
        return Ok(("", PositionText::Start(opt(moves_word).parse(moves)?.0)));
    }
    if let Ok((moves, _)) = moves_word(rest) {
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
                let (game, dropped) = from_fen(fen, chess960 || tagged_960, starter)?;
                Ok((play(game, moves)?, dropped))
            }
            (_, Some(tagged)) => Ok((play(Game::default(), tagged.moves)?, Dropped::default())),
            (Self::Fen(_), None) => {
                let unlinked = link::without_link(text)?;
                from_fen(&unlinked.text, chess960 || unlinked.chess960, starter)
            }
            (Self::Moves(_), None) if !at_start => Err(Code::Syntax.because(format!(
                "{} may start from the start or from the last position: put startpos or fen FEN first",
                Quoted(text.trim())
            ))),
            (_, None) => Ok((play(Game::default(), text)?, Dropped::default())),
        }
    }
}

fn from_fen(text: &str, chess960: bool, starter: Option<Color>) -> Result<(Game, Dropped), Refusal> {
    let record = epd::read_diagram(text, starter)?;
    let (game, dropped) = record.start(chess960).map_err(|cause| FenError::new(text, cause))?;
    Ok((play(game, record.moves)?, dropped))
}

fn play(mut game: Game, moves: &str) -> Result<Game, Refusal> {
    move_list::play(&mut game, moves)?;
    Ok(game)
}
