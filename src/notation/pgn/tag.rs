//! The tags of a PGN game.

use std::borrow::Cow;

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
    /// The value without any quotes or spaces at its ends.
    pub value: &'a [u8],
    /// The value as it is written, with its quotes and escapes.
    pub literal: &'a [u8],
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
    let literal = rest[..end].trim_ascii();
    let mut value = literal;
    while let [b'"' | b'\'', inner @ ..] | [inner @ .., b'"' | b'\''] = value {
        value = inner;
    }
    Some(Tag { name, value: value.trim_ascii(), literal, cut: end == rest.len() && !closes(&end) })
}

/// The most that is kept of one game's tags, so that memory stays bounded in a file of nothing but tags.
const MAX_TAG_BYTES: usize = 1 << 20;

/// The tags of a game, in order. One buffer holds a line for each name and a line for each literal.
#[derive(Clone, Debug, Default)]
pub struct Tags(Vec<u8>);

impl Tags {
    /// Adds a tag that was taken from one line of UTF-8.
    pub fn push(&mut self, tag: &Tag) {
        if self.0.len() + tag.name.len() + tag.literal.len() > MAX_TAG_BYTES {
            return;
        }
        if self.0.is_empty() {
            self.0.reserve(512);
        }
        for part in [tag.name, tag.literal] {
            self.0.extend_from_slice(part);
            self.0.push(b'\n');
        }
    }

    /// Each name and its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let mut lines = str::from_utf8(&self.0).unwrap_or_default().split_terminator('\n');
        std::iter::from_fn(move || Some((lines.next()?, unquoted(lines.next()?))))
    }
}

/// The text that a literal stands for. PGN escapes only a quote and a backslash.
fn unquoted(literal: &str) -> Cow<'_, str> {
    let inside = |quote| literal.strip_prefix(quote).map(|rest| rest.strip_suffix(quote).unwrap_or(rest));
    let text = inside('"').or_else(|| inside('\'')).unwrap_or(literal);
    if !text.contains('\\') {
        return Cow::Borrowed(text);
    }
    let pieces: Vec<_> = text.split(r"\\").map(|piece| piece.replace(r#"\""#, "\"")).collect();
    Cow::Owned(pieces.join(r"\"))
}
