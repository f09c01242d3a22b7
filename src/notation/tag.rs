//! The tags of a PGN game.

use std::borrow::Cow;
use std::sync::Arc;

use nom::bytes::complete::{tag, take_while, take_while1};
use nom::sequence::delimited;
use nom::{IResult, Parser};

/// A tag's bracket and name, and the space after it.
fn tag_name(text: &[u8]) -> IResult<&[u8], &[u8], ()> {
    let space = || take_while(|byte: u8| byte.is_ascii_whitespace());
    delimited((tag("["), space()), take_while1(|byte: u8| byte.is_ascii_alphanumeric() || byte == b'_'), space())
        .parse(text)
}

/// The tags that a game has once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    Event,
    Site,
    Date,
    Round,
    White,
    Black,
    Result,
    Fen,
    SetUp,
    Variant,
    Stipulation,
}

impl Known {
    pub fn from_name(name: &[u8]) -> Option<Self> {
        let is = |wanted: &str| name.eq_ignore_ascii_case(wanted.as_bytes());
        Some(match name.len() {
            3 if is("FEN") => Self::Fen,
            4 if is("Site") => Self::Site,
            4 if is("Date") => Self::Date,
            5 if is("Event") => Self::Event,
            5 if is("Round") => Self::Round,
            5 if is("White") => Self::White,
            5 if is("Black") => Self::Black,
            5 if is("SetUp") => Self::SetUp,
            6 if is("Result") => Self::Result,
            7 if is("Variant") => Self::Variant,
            11 if is("Stipulation") => Self::Stipulation,
            _ => return None,
        })
    }
}

/// Whether `text` starts with a tag: a name and a quote, or a known name and any value.
pub fn is_tag(text: &[u8]) -> bool {
    tag_name(text).is_ok_and(|(rest, name)| {
        name[0].is_ascii_alphabetic() && matches!(rest, [b'"' | b'\'', ..])
            || Known::from_name(name).is_some() && !rest.starts_with(b"]")
    })
}

/// Whether `text` starts with a tag so plainly that it is one even in the middle of other text.
pub fn is_quoted_tag(text: &[u8]) -> bool {
    tag_name(text)
        .is_ok_and(|(rest, name)| name[0].is_ascii_alphabetic() && rest.starts_with(b"\"") && !rest.starts_with(b"\"]"))
}

/// Where the first quoted tag of `text` starts.
#[inline]
pub fn find_tag(text: &[u8]) -> Option<usize> {
    memchr::memchr(b'"', text)?;
    memchr::memchr_iter(b'[', text).find(|&at| is_quoted_tag(&text[at..]))
}

pub struct Tag<'a> {
    pub name: &'a [u8],
    /// The value without any quotes or spaces at its ends.
    pub value: &'a [u8],
    /// The value as it is written, with its quotes and escapes.
    pub literal: &'a [u8],
    /// Whether it has its closing bracket.
    pub closed: bool,
}

impl<'a> Tag<'a> {
    pub fn new(name: &'a [u8], literal: &'a [u8], closed: bool) -> Self {
        let mut value = literal;
        while let [b'"' | b'\'', inner @ ..] | [inner @ .., b'"' | b'\''] = value {
            value = inner;
        }
        Self { name, value: value.trim_ascii(), literal, closed }
    }

    /// Whether it has neither its closing bracket nor its closing quote.
    pub fn is_cut(&self) -> bool {
        !self.closed && !ends_quote(self.literal)
    }
}

/// Whether `literal` ends with a closing quote that no backslash escapes.
fn ends_quote(literal: &[u8]) -> bool {
    match literal {
        [b'\'', .., b'\''] => true,
        [_, inner @ .., b'"'] => inner.iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0,
        _ => false,
    }
}

/// Takes a tag off `text`. A quoted value may hold quotes and brackets, escaped or not, but never another tag.
pub fn take_tag<'a>(text: &mut &'a [u8]) -> Option<Tag<'a>> {
    let (rest, name) = tag_name(text).ok()?;
    let is_quoted = matches!(rest, [b'"' | b'\'', ..]);
    let mut bracket = None;
    let mut limit = rest.len();
    for at in memchr::memchr2_iter(b'[', b']', rest) {
        if rest[at] == b'[' {
            if is_quoted_tag(&rest[at..]) || bracket.is_some() && is_tag(&rest[at..]) {
                limit = at;
                break;
            }
        } else if !is_quoted || ends_quote(rest[..at].trim_ascii_end()) {
            bracket = Some(at);
            break;
        } else if bracket.is_none() || rest[..at].ends_with(b"\"") {
            // This one ends the tag if no better one follows, as in `[Site "C:\"]`.
            bracket = Some(at);
        }
    }
    *text = rest[bracket.map_or(limit, |at| at + 1)..].trim_ascii_start();
    Some(Tag::new(name, rest[..bracket.unwrap_or(limit)].trim_ascii(), bracket.is_some()))
}

/// The most that is kept of one game's tags, so that memory stays bounded in a file of nothing but tags.
pub const MAX_TAG_BYTES: usize = 1 << 20;

/// The tags of a game, in order. A buffer holds a line for each name and a line for each literal.
#[derive(Clone, Debug, Default)]
pub struct Tags {
    /// The first ones, if many records have them.
    shared: Option<Arc<[u8]>>,
    own: Vec<u8>,
}

impl Tags {
    /// Adds a tag that was taken from one line of UTF-8.
    pub fn push(&mut self, tag: &Tag) {
        if self.own.len() + tag.name.len() + tag.literal.len() > MAX_TAG_BYTES {
            return;
        }
        if self.own.is_empty() {
            self.own.reserve(512);
        }
        for part in [tag.name, tag.literal] {
            self.own.extend_from_slice(part);
            self.own.push(b'\n');
        }
    }

    /// Adds a tag whose value is one line of plain text.
    pub fn push_text(&mut self, name: &str, value: &str) {
        let literal = format!("\"{}\"", value.replace('\\', r"\\").replace('"', "\\\""));
        self.push(&Tag::new(name.as_bytes(), literal.as_bytes(), true));
    }

    /// The same tags, in a form whose clones do not copy them. None may be shared yet.
    pub fn into_shared(self) -> Self {
        Self { shared: Some(self.own.into()), own: Vec::new() }
    }

    fn shared(&self) -> &[u8] {
        self.shared.as_deref().unwrap_or_default()
    }

    pub fn bytes(&self) -> usize {
        self.shared().len() + self.own.len()
    }

    /// Each name and its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
        let buffers = [self.shared(), &self.own].into_iter();
        let mut lines = buffers.flat_map(|buffer| str::from_utf8(buffer).unwrap_or_default().split_terminator('\n'));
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
