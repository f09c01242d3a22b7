//! The tags of a PGN game.

use nom::bytes::complete::{tag, take_while, take_while1};
use nom::sequence::delimited;
use nom::{IResult, Parser};

/// A tag's bracket and name, and the space after it.
fn tag_name(text: &[u8]) -> IResult<&[u8], &[u8], ()> {
    let space = || take_while(|byte: u8| byte.is_ascii_whitespace());
    delimited((tag("["), space()), take_while1(|byte: u8| byte.is_ascii_alphanumeric() || byte == b'_'), space())
        .parse(text)
}

pub fn is_tag(text: &[u8]) -> bool {
    tag_name(text).is_ok_and(|(rest, name)| name[0].is_ascii_alphabetic() && matches!(rest, [b'"' | b'\'', ..]))
}

pub struct Tag<'a> {
    pub name: &'a [u8],
    pub value: &'a [u8],
    /// Whether the line ends before either the bracket or the quote is closed.
    pub cut: bool,
}

/// Takes a tag off `text`. A value may hold quotes and brackets, escaped or not.
pub fn take_tag<'a>(text: &mut &'a [u8]) -> Option<Tag<'a>> {
    let (rest, name) = tag_name(text).ok()?;
    let closes = |&at: &usize| {
        let value = rest[..at].trim_ascii_end();
        value.len() > 1 && value.ends_with(b"\"") && !value.ends_with(b"\\\"")
    };
    let end = memchr::memchr_iter(b']', rest).find(closes).or(memchr::memchr(b']', rest)).unwrap_or(rest.len());
    *text = rest.get(end + 1..).unwrap_or_default().trim_ascii_start();
    let mut value = rest[..end].trim_ascii();
    while let [b'"' | b'\'', inner @ ..] | [inner @ .., b'"' | b'\''] = value {
        value = inner;
    }
    Some(Tag { name, value: value.trim_ascii(), cut: end == rest.len() && !closes(&end) })
}
