//! The `nom` combinators that every command's grammar is made of.
//!
//! A command's arguments are one `alt` of [`flag`] and [`named`] parsers. Each that does not match adds its name to
//! the error, so a keyword is written once, and still turns up in "did you mean".

use nom::bytes::complete::take_till1;
use nom::character::complete::{char, multispace0};
use nom::combinator::{eof, not, opt, recognize, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::many0_count;
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};

use super::suggest::unknown;
use crate::notation::Quoted;
use crate::protocol::{Code, Refusal};

pub type Parsed<'a, T> = IResult<&'a str, T, Mismatch>;

/// Why a parser gave no value.
#[derive(Clone, Debug)]
pub enum Mismatch {
    /// The text is not for this parser, which would have taken these keywords. Other branches are tried.
    Expected(Vec<&'static str>),
    /// The text is for this parser, and is wrong. No other branch is tried.
    Refused(Refusal),
}

impl ParseError<&str> for Mismatch {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self::Expected(Vec::new())
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }

    fn or(self, other: Self) -> Self {
        match (self, other) {
            (Self::Expected(mut names), Self::Expected(more)) => {
                names.extend(more);
                Self::Expected(names)
            }
            (_, other) => other,
        }
    }
}

impl From<Refusal> for nom::Err<Mismatch> {
    fn from(refusal: Refusal) -> Self {
        Self::Failure(Mismatch::Refused(refusal))
    }
}

impl From<nom::Err<Mismatch>> for Mismatch {
    fn from(error: nom::Err<Mismatch>) -> Self {
        match error {
            nom::Err::Error(mismatch) | nom::Err::Failure(mismatch) => mismatch,
            nom::Err::Incomplete(_) => Self::Expected(Vec::new()),
        }
    }
}

impl Mismatch {
    /// The refusal of `text`, where this arose. `what` is like "an option of go".
    pub fn refusal(self, text: &str, what: &str) -> Refusal {
        match self {
            Self::Refused(refusal) => refusal,
            Self::Expected(names) if any_label(&names).parse(text).is_ok() => {
                Code::Syntax.because(format!("{} takes no value", Quoted(first_name(text))))
            }
            Self::Expected(names) => Code::Syntax.because(unknown(first_name(text), &names, what)),
        }
    }
}

/// Ends the parse with a syntax error.
pub fn fail<T>(message: impl std::fmt::Display) -> Parsed<'static, T> {
    Err(Code::Syntax.because(message).into())
}

/// The value that a parser made of `text`, all of which it must have used.
pub fn finish<T>(text: &str, parsed: Parsed<T>) -> Result<T, Refusal> {
    match parsed.map_err(Mismatch::from) {
        Ok((rest, value)) if rest.trim().is_empty() => Ok(value),
        Ok((rest, _)) => Err(Code::Syntax.because(format!("{} is not expected here", Quoted(rest.trim())))),
        Err(Mismatch::Refused(refusal)) => Err(refusal),
        Err(Mismatch::Expected(_)) => {
            Err(Code::Syntax.because(format!("{} cannot be read; see help", Quoted(text.trim()))))
        }
    }
}

/// The part of `text` that a parser used, given the `rest` that it left.
pub fn used<'a>(text: &'a str, rest: &str) -> &'a str {
    text[..text.len() - rest.len()].trim()
}

/// Nothing but spaces.
pub fn end(text: &str) -> Parsed<'_, &str> {
    preceded(multispace0, eof).parse(text)
}

/// The next word.
pub fn word(text: &str) -> Parsed<'_, &str> {
    preceded(multispace0, take_till1(|character: char| character.is_ascii_whitespace())).parse(text)
}

/// The next word up to an equals sign, which is skipped: the `depth` of `depth 5`, `depth=5` or `depth = 5`.
pub fn label(text: &str) -> Parsed<'_, &str> {
    let letters = take_till1(|character: char| character.is_ascii_whitespace() || character == '=');
    preceded(multispace0, terminated(letters, opt((multispace0, char('='))))).parse(text)
}

/// The first word of `text`, without a value that an equals sign joins to it.
pub fn first_name(text: &str) -> &str {
    label(text).or_else(|_| word(text)).map_or("", |(_, found)| found)
}

/// The next word, if it is `name` in any case.
pub fn keyword<'a>(name: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Mismatch> {
    verify(word, move |found: &str| found.eq_ignore_ascii_case(name))
}

/// The next [`label`], if it is one of `names` in any case.
pub fn any_label<'a>(names: &[&str]) -> impl Parser<&'a str, Output = &'a str, Error = Mismatch> {
    verify(label, |found: &str| names.iter().any(|name| name.eq_ignore_ascii_case(found)))
}

/// Matches nothing, and adds `names` to those that were expected.
pub fn expecting<T>(names: &[&'static str]) -> Parsed<'static, T> {
    Err(nom::Err::Error(Mismatch::Expected(names.to_vec())))
}

/// An argument that is one word.
pub fn flag<'a, T: Clone>(name: &'static str, value: T) -> impl Parser<&'a str, Output = T, Error = Mismatch> {
    move |text| match keyword(name).parse(text) {
        Ok((rest, _)) => Ok((rest, value.clone())),
        Err(_) => expecting(&[name]),
    }
}

/// An argument with a value. `value` is given the name, for its errors.
pub fn named<'a, T>(
    name: &'static str,
    value: fn(&'a str, &'static str) -> Parsed<'a, T>,
) -> impl Parser<&'a str, Output = T, Error = Mismatch> {
    move |text| match any_label(&[name]).parse(text) {
        Ok((rest, _)) => value(rest, name),
        Err(_) => expecting(&[name]),
    }
}

/// The words up to the first at which `stop` matches, or else all of them.
pub fn words_until<'a>(
    stop: impl Parser<&'a str, Error = Mismatch>,
) -> impl Parser<&'a str, Output = &'a str, Error = Mismatch> {
    recognize(many0_count(preceded(not(stop), word)))
}

/// The one of `choices` that follows `name`.
pub fn choice<'a, T: Copy>(text: &'a str, name: &str, choices: &[(&'static str, T)]) -> Parsed<'a, T> {
    let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
    let Ok((rest, found)) = word(text) else {
        return fail(format!("{name} needs one of {} after it", names.join(", ")));
    };
    match choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(found)) {
        Some(&(_, value)) => Ok((rest, value)),
        None => fail(unknown(found, &names, &format!("a {name}"))),
    }
}
