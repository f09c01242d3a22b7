//! Testing another program's checkmate function or move generator.
//!
//! [`Cases`] makes small positions in which one [`Rule`] decides the answer. [`compare`] holds a program's [`Answer`]
//! against the rules, and names the one that it has missed.
//!
//! ```
//! use destrier::cases::{Answer, Rule, compare};
//!
//! let position = "8/8/8/1Pp5/1K6/8/8/7k w - c6".parse()?;
//! let answer = Answer::read(&position, "moves Ka3 Ka4 Ka5 Kb3 Kc3 Kc4 Kxc5")?;
//! let difference = compare(&position, &answer, &destrier::Budget::unlimited())?;
//! assert_eq!(difference.and_then(|difference| difference.rule()), Some(Rule::EnPassantTakesChecker));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `legal` and `illegal` give the ruling on any move. A `goal` asks for one ruling, and the `generator` changes a
//! `draft` until that ruling decides the answer. `coverage` chooses among such drafts.

mod answer;
mod answer_line;
mod attempt;
mod compare;
mod coverage;
mod draft;
mod generator;
mod goal;
mod illegal;
mod legal;
mod rule;

pub use answer::{Answer, AnswerError};
pub use answer_line::AnswerLine;
pub use attempt::Attempt;
pub use compare::{Difference, compare};
pub use generator::{Case, Cases};
pub use rule::{Rule, Ruling};

use crate::board::{Position, Square};

/// The FEN of `position`, with `en_passant` as its square even if no pawn may take there.
pub(crate) fn fen_with_en_passant(position: &Position, en_passant: Option<Square>) -> String {
    let fen = position.to_string();
    match (en_passant, position.en_passant(), fen.rsplit_once(" - ")) {
        (Some(square), None, Some((before, clocks))) => format!("{before} {square} {clocks}"),
        _ => fen,
    }
}
