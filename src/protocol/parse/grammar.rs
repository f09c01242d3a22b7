//! The `nom` pieces that every command's grammar is made of.

use std::time::Duration;

use nom::bytes::complete::take_till1;
use nom::character::complete::multispace0;
use nom::combinator::verify;
use nom::error::{ErrorKind, ParseError};
use nom::sequence::preceded;
use nom::{IResult, Parser};

use crate::budget::Limits;
use crate::notation::Quoted;
use crate::protocol::{Code, Refusal};

/// A parser's result. Its error is the refusal that the user will read.
pub type Parsed<'a, T> = IResult<&'a str, T, Refusal>;

impl ParseError<&str> for Refusal {
    /// A parser that merely did not match says nothing; [`finish`] words the ones that reach the user.
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self { code: Code::Syntax, message: String::new() }
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// Ends the parse: no other branch is tried.
pub fn fail<T>(refusal: Refusal) -> Parsed<'static, T> {
    Err(nom::Err::Failure(refusal))
}

/// The value that a parser made of `text`, all of which it must have used.
pub fn finish<T>(text: &str, parsed: Parsed<T>) -> Result<T, Refusal> {
    match parsed {
        Ok((rest, value)) if rest.trim().is_empty() => Ok(value),
        Ok((rest, _)) => Err(Code::Syntax.because(format!("{} is not expected here", Quoted(rest.trim())))),
        Err(nom::Err::Error(refusal) | nom::Err::Failure(refusal)) if !refusal.message.is_empty() => Err(refusal),
        Err(_) => Err(Code::Syntax.because(format!("{} cannot be read; see help", Quoted(text.trim())))),
    }
}

/// The next word.
pub fn word(text: &str) -> Parsed<'_, &str> {
    preceded(multispace0, take_till1(|character: char| character.is_ascii_whitespace())).parse(text)
}

/// The next word, if it is `name` in any case.
pub fn keyword<'a>(name: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Refusal> {
    verify(word, move |found: &str| found.eq_ignore_ascii_case(name))
}

/// The rest of the line as a file's path, in quotes or not.
pub fn path(text: &str) -> Parsed<'_, &str> {
    let text = text.trim();
    let quotes = [('"', '"'), ('\'', '\''), ('\u{201c}', '\u{201d}'), ('\u{2018}', '\u{2019}')];
    match quotes.iter().find_map(|&(open, close)| text.strip_prefix(open)?.strip_suffix(close)).unwrap_or(text) {
        "" => fail(Code::Syntax.because("file needs a path after it")),
        path => Ok(("", path)),
    }
}

/// The next word as one of `names`, or a failure that suggests the nearest. `what` is like "an option of go".
pub fn one_of_names<'a>(text: &'a str, names: &[&'static str], what: &str) -> Parsed<'a, &'static str> {
    let (rest, found) = word(text)?;
    match names.iter().find(|name| name.eq_ignore_ascii_case(found)) {
        Some(name) => Ok((rest, name)),
        None => fail(Code::Syntax.because(unknown(found, names, what))),
    }
}

/// "'x' is not `what`", with the nearest of `names` or else all of them.
pub fn unknown(found: &str, names: &[&str], what: &str) -> String {
    let advice = nearest(found, names)
        .map_or_else(|| format!("use {}", names.join(", ")), |name| format!("did you mean {name}?"));
    format!("{} is not {what}; {advice}", Quoted(found))
}

/// The name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, names: &[&'a str]) -> Option<&'a str> {
    let typed = Some(typed).filter(|typed| typed.len() < 40)?.to_ascii_lowercase();
    let distance = |name: &str| {
        let name = name.to_ascii_lowercase();
        let shared_start =
            typed.len() >= 3 && (name.starts_with(&typed) || name.len() >= 2 && typed.starts_with(&name));
        let edits = edit_distance(typed.as_bytes(), name.as_bytes());
        (edits <= name.len().div_ceil(3).min(name.len() - 1) || shared_start).then_some(edits)
    };
    names.iter().filter_map(|&name| Some((distance(name)?, name))).min_by_key(|pair| pair.0).map(|pair| pair.1)
}

/// Insertions, deletions, replacements and swaps of neighbours.
fn edit_distance(a: &[u8], b: &[u8]) -> usize {
    let mut rows = vec![(0..=b.len()).collect::<Vec<_>>()];
    for i in 1..=a.len() {
        let mut row = vec![i];
        for j in 1..=b.len() {
            let swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
            let replace = rows[i - 1][j - 1] + usize::from(a[i - 1] != b[j - 1]);
            let swap = if swapped { rows[i - 2][j - 2] + 1 } else { replace };
            row.push((rows[i - 1][j].min(row[j - 1]) + 1).min(replace).min(swap));
        }
        rows.push(row);
    }
    rows[a.len()][b.len()]
}

/// The next word as a whole number, which `name` needs. One too large to hold becomes the largest.
pub fn integer<'a>(text: &'a str, name: &str) -> Parsed<'a, i64> {
    let Ok((rest, found)) = word(text) else {
        return fail(Code::Syntax.because(format!("{name} needs a whole number after it")));
    };
    let sign = if found.starts_with('-') { -1 } else { 1 };
    match magnitude(found.strip_prefix(['+', '-']).unwrap_or(found)) {
        Some(number) => Ok((rest, sign * number)),
        None => fail(Code::Syntax.because(format!("{name} needs a whole number, not {}", Quoted(found)))),
    }
}

/// Reads `1500000`, `1,500,000`, `1_500_000` or `1.5e6`. `1,5` and `1.500` mean different things in different countries.
fn magnitude(text: &str) -> Option<i64> {
    let digits = |text: &str| {
        (!text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())).then(|| text.parse().unwrap_or(i64::MAX))
    };
    if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent))?;
        let zeros = u32::try_from((exponent - fraction.len() as i64).min(19)).ok()?;
        return Some(digits(&[whole, fraction].concat())?.saturating_mul(10_i64.saturating_pow(zeros)));
    }
    let Some((first, groups)) = text.split_once([',', '_']) else { return digits(text) };
    let in_threes = (1..=3).contains(&first.len()) && groups.split([',', '_']).all(|group| group.len() == 3);
    digits(&text.replace([',', '_'], "")).filter(|_| in_threes && !first.starts_with('0'))
}

/// The next word as a number from `least` to `most`. Above that is past a limit.
pub fn bounded<'a>(text: &'a str, name: &str, least: u64, most: u64) -> Parsed<'a, u64> {
    let (rest, number) = integer(text, name)?;
    let found = Quoted(text[..text.len() - rest.len()].trim());
    match u64::try_from(number) {
        Ok(number) if number > most => fail(Code::Limit.because(format!("{name} {found} is past the limit of {most}"))),
        Ok(number) if number >= least => Ok((rest, number)),
        _ => fail(Code::Syntax.because(format!("{name} must be at least {least}, not {found}"))),
    }
}

/// The value after `movetime` or `nodes`, whichever `name` is, stored in `limits`.
pub fn limit<'a>(text: &'a str, name: &str, limits: &mut Limits) -> Parsed<'a, ()> {
    let (rest, number) = bounded(text, name, 0, u64::MAX)?;
    if name == "nodes" {
        limits.nodes = Some(number);
    } else {
        limits.time = Some(Duration::from_millis(number));
    }
    Ok((rest, ()))
}
