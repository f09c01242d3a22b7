//! From bytes to lines of plain text, and back into a message.

pub mod archive;
mod encoding;
pub mod lines;
mod peek;
pub mod quote;
pub mod typography;

/// What follows `prefix` at the start of `text`, in any ASCII case.
pub fn strip_prefix_ignoring_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}
