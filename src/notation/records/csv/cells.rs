//! Splitting a row of a table into cells, without allocating.

use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quoting {
    Bare,
    Closed,
    /// The row ends inside the quotes.
    Open,
}

#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    /// Trimmed and without its outer quotes. The inner ones are still doubled.
    pub raw: &'a str,
    pub quoting: Quoting,
}

impl<'a> Cell<'a> {
    pub fn text(self) -> Cow<'a, str> {
        let has_doubled_quotes = self.quoting == Quoting::Closed && self.raw.contains('"');
        if has_doubled_quotes { self.raw.replace("\"\"", "\"").into() } else { self.raw.into() }
    }

    /// Whether it is the heading `name`, apart from case, spaces and punctuation.
    pub fn is_heading(self, name: &str) -> bool {
        self.raw.bytes().filter(u8::is_ascii_alphanumeric).map(|letter| letter.to_ascii_lowercase()).eq(name.bytes())
    }
}

pub fn cells(row: &str, separator: char) -> impl Iterator<Item = Cell<'_>> + Clone {
    let mut rest = Some(row);
    std::iter::from_fn(move || {
        let text = rest.take()?.trim_start_matches(' ');
        let mut up_to_separator = |text| {
            let (head, after) = str::split_once(text, separator).unzip();
            rest = after;
            head.unwrap_or(text).trim()
        };
        let Some(quoted) = text.strip_prefix('"').or(text.strip_prefix("=\"")) else {
            return Some(Cell { raw: up_to_separator(text), quoting: Quoting::Bare });
        };
        let Some(end) = closing_quote(quoted) else { return Some(Cell { raw: quoted, quoting: Quoting::Open }) };
        up_to_separator(&quoted[end + 1..]);
        Some(Cell { raw: quoted[..end].trim(), quoting: Quoting::Closed })
    })
}

/// Where the first quote that is not doubled stands.
pub fn closing_quote(text: &str) -> Option<usize> {
    let mut end = 0;
    loop {
        end += text[end..].find('"')?;
        if !text[end + 1..].starts_with('"') {
            return Some(end);
        }
        end += 2;
    }
}
