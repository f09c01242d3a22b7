//! Numbers as people type them, and the limits that they set.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;

use super::arguments::store;
use super::grammar::{Mismatch, Parsed, fail, named, used, word};
use crate::budget::Limits;
use crate::notation::Quoted;
use crate::protocol::Code;

/// The next word as a whole number, which `name` needs. One too large to hold becomes the largest.
pub fn integer<'a>(text: &'a str, name: &str) -> Parsed<'a, i64> {
    let Ok((rest, found)) = word(text) else { return fail(format!("{name} needs a whole number after it")) };
    let sign = if found.starts_with('-') { -1 } else { 1 };
    match magnitude(found.strip_prefix(['+', '-']).unwrap_or(found)) {
        Some(number) => Ok((rest, sign * number)),
        None => fail(format!("{name} needs a whole number, not {}", Quoted(found))),
    }
}

/// Reads `1500000`, `1,500,000` or `1.5e6`. `1,5` and `1.500` mean different things in different countries.
fn magnitude(text: &str) -> Option<i64> {
    if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent))?;
        let zeros = u32::try_from((exponent - fraction.len() as i64).min(19)).ok()?;
        return Some(digits(&[whole, fraction].concat())?.saturating_mul(10_i64.saturating_pow(zeros)));
    }
    let Some((first, groups)) = text.split_once(',') else { return digits(text) };
    let in_threes = (1..=3).contains(&first.len()) && groups.split(',').all(|group| group.len() == 3);
    digits(&text.replace(',', "")).filter(|_| in_threes && !first.starts_with('0'))
}

fn digits(text: &str) -> Option<i64> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().unwrap_or(i64::MAX))
}

/// The next word as a number from `least` to `most`. Above that is past a limit.
pub fn bounded<'a, T>(text: &'a str, name: &str, least: T, most: T) -> Parsed<'a, T>
where
    T: Copy + Into<u64> + TryFrom<i64>,
{
    let (rest, number) = integer(text, name)?;
    let found = Quoted(used(text, rest));
    if i128::from(number) < least.into().into() {
        return fail(format!("{name} must be at least {}, not {found}", least.into()));
    }
    match T::try_from(number) {
        Ok(number) if number.into() <= most.into() => Ok((rest, number)),
        _ => Err(Code::Limit.because(format!("{name} {found} is past the limit of {}", most.into())).into()),
    }
}

/// The next word as a number from 0 up.
pub fn natural<'a>(text: &'a str, name: &str) -> Parsed<'a, u64> {
    bounded(text, name, 0, u64::MAX)
}

/// `movetime MS` or `nodes N`.
pub fn limit<'a>(limits: &mut Limits) -> impl Parser<&'a str, Output = (), Error = Mismatch> {
    let time = named("movetime", natural).map(Duration::from_millis);
    alt((store(&mut limits.time, time), store(&mut limits.nodes, named("nodes", natural))))
}
