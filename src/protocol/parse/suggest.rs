//! Guessing the word that a slip was meant to be.

use crate::notation::Quoted;

/// No longer word is a slip for a keyword.
const LONGEST_SLIP: usize = 40;

/// "'x' is not `what`", with a [`suggestion`] or else all of `names`.
pub fn unknown(found: &str, names: &[&str], what: &str) -> String {
    match suggestion(found, names) {
        Some(name) => format!("{} is not {what}; did you mean {name}?", Quoted(found)),
        None => format!("{} is not {what}; use {}", Quoted(found), names.join(", ")),
    }
}

/// The name to offer in place of `typed`, if one is plainly meant.
pub fn suggestion<'a>(typed: &str, names: &[&'a str]) -> Option<&'a str> {
    let close: Vec<_> = names.iter().copied().filter(|name| is_plain_slip(typed, name)).collect();
    nearest(typed, &close)
}

/// Whether at most a third of the letters differ, or one word is the other cut short. A flag's dashes do not count.
fn is_plain_slip(typed: &str, name: &str) -> bool {
    if typed.len() >= LONGEST_SLIP {
        return false;
    }
    let typed = typed.trim_start_matches('-').to_ascii_lowercase();
    let name = name.trim_start_matches('-').to_ascii_lowercase();
    let few_edits = 3 * strsim::osa_distance(&typed, &name) <= typed.len().max(name.len());
    let swapped_pair = name.len() == 2 && typed.chars().rev().eq(name.chars());
    let cut_short = typed.len() >= 3 && name.starts_with(&typed);
    let run_on = typed.strip_prefix(&name).is_some_and(|rest| name.len() >= 4 || !rest.contains(char::is_alphabetic));
    few_edits || swapped_pair || cut_short || run_on
}

/// The name that `typed` is most likely a slip for. It is generous, for decisions where a missed slip does harm.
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

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 9] = ["to", "go", "d", "from", "tour", "nodes", "depth", "position", "--json"];

    #[test]
    fn a_slip_gets_its_word() {
        let slips =
            [("form", "from"), ("og", "go"), ("POSTION", "position"), ("pos", "position"), ("--jsno", "--json")];
        for (typed, name) in slips.into_iter().chain([("depth12", "depth"), ("tours", "tour")]) {
            assert_eq!(suggestion(typed, &NAMES), Some(name), "{typed}");
        }
    }

    #[test]
    fn another_word_gets_none() {
        for typed in ["torus", "total", "good", "no", "nope", "x", "frog-leap", "--join-us", "--san", ""] {
            assert_eq!(suggestion(typed, &NAMES), None, "{typed}");
        }
    }
}
