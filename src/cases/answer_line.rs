//! A line of a file of answers: a FEN, and what a program has said of it.

use super::answer::{Answer, AnswerError};
use crate::board::{Dropped, Position};
use crate::notation::fen::{self, GameError};

/// A position and a program's answers, such as `FEN; check; moves Kf1 Kd1` or `FEN ;D1 20 ;D2 400`.
///
/// ```
/// use destrier::cases::{Answer, AnswerLine};
///
/// let line: AnswerLine = "7k/8/8/8/8/8/8/K7 w - - 0 1; 0; D1 3".parse()?;
/// assert_eq!(line.answers, [Answer::Code(0), Answer::Perft { depth: 1, nodes: 3 }]);
/// # Ok::<(), destrier::cases::AnswerError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnswerLine {
    /// The position.
    pub position: Position,
    /// Its FEN, with the en passant square that the line has, whether or not a pawn may take there.
    pub fen: String,
    /// One at least.
    pub answers: Vec<Answer>,
}

impl std::str::FromStr for AnswerLine {
    type Err = AnswerError;

    fn from_str(text: &str) -> Result<Self, AnswerError> {
        Self::read_with(text, false).map(|(line, _)| line)
    }
}

impl AnswerLine {
    /// The line, and the claims of its FEN that were dropped.
    pub(crate) fn read_with(text: &str, chess960: bool) -> Result<(Self, Dropped), AnswerError> {
        let (fields, rest) = split_fen(text);
        let fen = fields.join(" ");
        let read = match fen::read_game(&fen, None, |_| chess960) {
            // Suites mix in Chess960 positions, whose KQkq mean the outermost rooks.
            Ok(standard) if standard.1.any() => {
                Ok(fen::read_game(&fen, None, |_| true).ok().filter(|(_, dropped)| !dropped.any()).unwrap_or(standard))
            }
            read => read,
        };
        let (game, dropped) = read.map_err(|error| match error {
            GameError::Fen(error) => AnswerError::Position(error),
            GameError::Moves(_) => AnswerError::Unknown(text.into()),
        })?;
        let position = *game.position();
        let answers = match rest.trim().strip_prefix(',') {
            // Some suites give the counts from depth 1 on, after commas.
            Some(counts) => (1..)
                .zip(counts.split(','))
                .map(|(depth, count)| Answer::read(&position, &format!("D{depth} {count}")))
                .collect(),
            None => rest
                .split(';')
                .filter(|part| !is_remark(part))
                .map(|part| Answer::read(&position, part))
                .collect::<Result<Vec<_>, _>>(),
        }?;
        if answers.is_empty() {
            return Err(AnswerError::Missing);
        }
        let fen = super::fen_with_en_passant(&position, fields.get(3).and_then(|field| field.parse().ok()));
        Ok((Self { position, fen, answers }, dropped))
    }
}

/// The four fields of a FEN and any clocks, and the text after them.
fn split_fen(text: &str) -> (Vec<&str>, &str) {
    let mut fields = Vec::new();
    let mut rest = text.trim_start();
    while fields.len() < 6 {
        let (field, after) = rest.split_at(rest.find([' ', '\t', ';', ',']).unwrap_or(rest.len()));
        if field.is_empty() || fields.len() >= 4 && field.parse::<u32>().is_err() {
            break;
        }
        fields.push(field);
        rest = after.trim_start();
    }
    (fields, rest)
}

/// Whether it is empty, or an EPD's name or comment.
fn is_remark(part: &str) -> bool {
    part.split_whitespace()
        .next()
        .is_none_or(|opcode| matches!(opcode.as_bytes(), b"id" | [b'c', b'0'..=b'9'] | [b'#', ..]))
}
