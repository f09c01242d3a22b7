//! Guessing the word that a slip was meant to be.

use crate::notation::Quoted;

/// No longer word is a slip for a keyword.
const LONGEST_SLIP: usize = 40;

/// "'x' is not `what`", with the nearest of `names` or else all of them.
pub fn unknown(found: &str, names: &[&str], what: &str) -> String {
    match nearest(found, names) {
        Some(name) => format!("{} is not {what}; did you mean {name}?", Quoted(found)),
        None => format!("{} is not {what}; use {}", Quoted(found), names.join(", ")),
    }
}

/// The name that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, names: &[&'a str]) -> Option<&'a str> {
    if typed.len() >= LONGEST_SLIP {
        return None;
    }
    let typed = typed.to_ascii_lowercase();
    let close = names.iter().filter_map(|&name| Some((edits_if_close(&typed, &name.to_ascii_lowercase())?, name)));
    close.min_by_key(|&(edits, _)| edits).map(|(_, name)| name)
}

/// Insertions, deletions, replacements and swaps of neighbours, if `typed` is close enough to be a slip for `name`.
fn edits_if_close(typed: &str, name: &str) -> Option<usize> {
    let edits = strsim::osa_distance(typed, name);
    let shared_start = typed.len() >= 3 && (name.starts_with(typed) || name.len() >= 2 && typed.starts_with(name));
    (edits <= name.len().div_ceil(3).min(name.len() - 1) || shared_start).then_some(edits)
}
