//! A line as it was typed, made into one that the grammar reads.

use std::borrow::Cow;

use super::verb::Verb;
use crate::memory;
use crate::notation::text::lines::{MAX_LINE, is_overlong};
use crate::notation::text::typography;
use crate::protocol::{Code, Refusal};

const LONG_LINE: usize = 1 << 16;
/// The most that parsing allocates for a byte of a line, which may be a list of one-letter items.
const BYTES_A_BYTE: usize = 32;

/// The text of a command: in plain ASCII, and without a trailing comment. A path stays as it is.
pub fn normalize(line: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    if is_overlong(line) {
        return Err(Code::Limit.because(format!("the line is longer than {} MiB", MAX_LINE >> 20)));
    }
    if line.len() > LONG_LINE {
        let refuse = |error| Code::Limit.because(format!("{error} to read a line this long"));
        memory::admit(line.len() * BYTES_A_BYTE).map_err(refuse)?;
    }
    let text = String::from_utf8_lossy(line);
    if text.is_ascii() && memchr::memchr(b'#', line).is_none() {
        return Ok(text);
    }
    let (command, path) = text.split_at(path_start(&text).or_else(|| option_path_start(&text)).unwrap_or(text.len()));
    // As a letter, a knight before a square would be part of the name of a file on a wide board.
    let command =
        if starts_with_word(command, "tour") { command.replace(['♘', '♞'], "").into() } else { Cow::from(command) };
    let plain = typography::plain(&command);
    Ok(Cow::Owned(match comment_start(&plain) {
        Some(comment) => plain[..comment].to_owned(),
        None => [&plain, path].concat(),
    }))
}

/// Where the path of a command starts: after its word `file`, unless a position has begun by then.
fn path_start(text: &str) -> Option<usize> {
    let mut end = 0;
    let mut takes_file = false;
    for piece in text.split_inclusive(char::is_whitespace) {
        end += piece.len();
        match typography::plain(piece).trim().to_ascii_lowercase().as_str() {
            "" => {}
            verb if !takes_file && Verb::split(verb).is_some_and(|(verb, _)| verb.takes_file()) => takes_file = true,
            word if !takes_file || word.contains(['/', '[', '{']) => return None,
            "file" => return Some(end),
            _ => {}
        }
    }
    None
}

/// Where the folders of `setoption name SyzygyPath value` start.
fn option_path_start(text: &str) -> Option<usize> {
    let mut end = 0;
    for piece in text.split_inclusive(char::is_whitespace) {
        end += piece.len();
        if piece.trim().eq_ignore_ascii_case("value") {
            let words = typography::plain(&text[..end]).to_ascii_lowercase();
            return (words.contains("setoption") && words.contains("syzygy")).then_some(end);
        }
    }
    None
}

/// Where a `#` starts a word outside quotes and braces, unless it is a mate or a hole in a board.
fn comment_start(text: &str) -> Option<usize> {
    if starts_with_word(text, "tour") && (has_word(text, "verify") || has_word(text, "shape")) {
        return None;
    }
    let mut closer = None;
    let mut after_space = false;
    for (at, byte) in text.bytes().enumerate() {
        match (closer, byte) {
            (Some(end), _) if byte == end => closer = None,
            (None, b'"') => closer = Some(b'"'),
            (None, b'{') => closer = Some(b'}'),
            (None, b'#') if after_space && !is_mate(&text[..at], &text[at + 1..]) => return Some(at),
            _ => {}
        }
        after_space = byte.is_ascii_whitespace();
    }
    None
}

/// Whether the `#` between `before` and `after` is a mate's: `#3`, or `# 3` in `solve` and `prove` or after `bm`.
fn is_mate(before: &str, after: &str) -> bool {
    let expects_mate = starts_with_word(before, "solve")
        || starts_with_word(before, "prove")
        || before.split_whitespace().next_back() == Some("bm");
    let length = if expects_mate { after.trim_start() } else { after };
    length.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit())
}

fn starts_with_word(text: &str, name: &str) -> bool {
    text.split_whitespace().next().is_some_and(|first| first.eq_ignore_ascii_case(name))
}

fn has_word(text: &str, name: &str) -> bool {
    text.split_whitespace().any(|word| word.eq_ignore_ascii_case(name))
}
