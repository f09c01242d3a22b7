//! The files in which Linux publishes its numbers.

use std::path::Path;

/// The number on the first line that starts with `label`.
pub fn read_number(path: impl AsRef<Path>, label: &str) -> Option<usize> {
    let text = std::fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}
