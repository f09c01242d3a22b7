//! A line as it was typed, made into one that the grammar reads.

use std::borrow::Cow;

use super::grammar::nearest;
use crate::memory;
use crate::notation::moves::move_list;
use crate::notation::text::lines::{MAX_LINE, OVERLONG};
use crate::notation::text::typography;
use crate::protocol::{Code, Refusal, Verb};

const LONG_LINE: usize = 1 << 16;
/// The most that parsing allocates for a byte of a line, which may be a list of one-letter items.
const BYTES_A_BYTE: usize = 32;

/// The text of a command: decoded, in plain ASCII, without a trailing comment, and with `depth=5` as `depth 5`.
/// A path after `file` is only decoded.
pub fn command_line(line: &[u8]) -> Result<Cow<'_, str>, Refusal> {
    if line == OVERLONG {
        return Err(Code::Limit.because(format!("the line is longer than {} MiB", MAX_LINE >> 20)));
    } else if line.len() > LONG_LINE {
        let refuse = |error| Code::Limit.because(format!("{error} to read a line this long"));
        memory::admit(line.len() * BYTES_A_BYTE).map_err(refuse)?;
    }
    let text = typography::decode(line);
    if text.is_ascii() && memchr::memchr2(b'#', b'=', line).is_none() {
        return Ok(text);
    }
    Ok(Cow::Owned(match split_path(&text) {
        Some((command, path)) => format!("{} {path}", tidy(command)),
        None => tidy(&text),
    }))
}

/// Splits a `status` or `solve` after its word `file`, unless a position or a comment has begun by then.
fn split_path(text: &str) -> Option<(&str, &str)> {
    let (mut end, mut begun) = (0, false);
    for piece in text.split_inclusive(char::is_whitespace) {
        end += piece.len();
        match typography::plain(piece).trim().to_ascii_lowercase().as_str() {
            "" => {}
            "status" | "solve" if !begun => begun = true,
            word if !begun || word.contains(['/', '[', '{']) => return None,
            "file" => {
                let command = typography::plain(&text[..end]);
                return (without_comment(&command).len() == command.len()).then(|| text.split_at(end));
            }
            _ => {}
        }
    }
    None
}

fn tidy(text: &str) -> String {
    let text = typography::plain(text);
    let Ok(Some((verb, _))) = Verb::split(&text) else { return text.into_owned() };
    let draws_holes = |word: &str| ["verify", "shape"].iter().any(|name| name.eq_ignore_ascii_case(word));
    if verb == Verb::Tour && text.split_whitespace().any(draws_holes) {
        return text.into_owned();
    }
    let takes_value = |name: &str| match verb {
        Verb::Go | Verb::SetOption | Verb::Tour => true,
        // Elsewhere in `solve`, the sign is the stipulation of a stalemate, or a promotion.
        Verb::Solve => ["nodes", "movetime", "mate"].iter().any(|end| name.to_ascii_lowercase().ends_with(end)),
        _ => false,
    };
    let mut tidied = String::with_capacity(text.len());
    for piece in without_comment(&text).split_inclusive('=') {
        let name = piece.strip_suffix('=').filter(|before| {
            let name = before.split_whitespace().next_back().unwrap_or("");
            let is_promotion = verb == Verb::Go && name.ends_with(['1', '8']);
            name.starts_with(|first: char| first.is_ascii_alphabetic()) && !is_promotion && takes_value(name)
        });
        tidied.extend(name.map_or([piece, ""], |name| [name, " "]));
    }
    tidied
}

/// `text` up to a `#` that starts a word outside quotes and braces. Before a number it is a mate, as in `#3`.
fn without_comment(text: &str) -> &str {
    let (mut closer, mut previous) = (None, b'#');
    for (at, byte) in text.bytes().enumerate() {
        match (closer, byte) {
            (Some(end), _) if byte == end => closer = None,
            (None, b'"') => closer = Some(b'"'),
            (None, b'{') => closer = Some(b'}'),
            (None, b'#') if previous.is_ascii_whitespace() && !is_mate(&text[..at], &text[at + 1..]) => {
                return &text[..at];
            }
            _ => {}
        }
        previous = byte;
    }
    text
}

fn is_mate(before: &str, after: &str) -> bool {
    let is_number = |text: &str| text.trim_start_matches('-').starts_with(|first: char| first.is_ascii_digit());
    let wants_one = || {
        let (first, last) = (before.split_whitespace().next(), before.split_whitespace().next_back());
        first.is_some_and(|verb| verb.eq_ignore_ascii_case("solve")) || last == Some("bm")
    };
    is_number(after) || is_number(after.trim_start()) && wants_one()
}

/// Whether a line that was refused was evidently meant to change the position. The old one must not outlive it.
pub fn meant_as_position(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or("");
    match Verb::split(line) {
        Ok(Some((Verb::Moves, rest))) => move_list::starts(rest),
        Ok(verb) => matches!(verb, Some((Verb::Position, _))),
        Err(_) => {
            let (setting, asking) = (["position", "startpos", "setboard"], ["status", "solve", "tour"]);
            if let Some(name) =
                nearest(first, &[&setting[..], &["moves"], &asking].concat()).filter(|&name| name != "moves")
            {
                return setting.contains(&name);
            }
            let names_one = |word: &str| {
                word.matches('/').count() >= 5
                    || ["position", "startpos", "fen"].iter().any(|name| name.eq_ignore_ascii_case(word))
            };
            let after_first = &line.trim_start()[first.len()..];
            first.starts_with('[')
                || line.split_whitespace().any(names_one)
                || move_list::starts(line)
                || move_list::starts(after_first)
        }
    }
}
