//! The paths that the text after `file` stands for.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

/// The files of a command whose path reads as `text`. `words` are that path as the system gave it: the arguments after
/// `file`, if the command came as arguments. They are several paths unless together they name one.
pub fn resolve(text: &str, words: &[OsString]) -> Vec<PathBuf> {
    let joined = words.join(OsStr::new(" "));
    match find(joined.as_ref()).or_else(|| find(text.as_ref())) {
        Some(path) => vec![path],
        None if words.len() > 1 => words.iter().map(|word| find(word.as_ref()).unwrap_or(word.into())).collect(),
        None => vec![text.into()],
    }
}

/// `path` if it exists, or else the full form of one such as `~/games.pgn`, which no shell has expanded.
fn find(path: &Path) -> Option<PathBuf> {
    if path.exists() { Some(path.into()) } else { in_home(path).filter(|path| path.exists()) }
}

/// The full form of a path that starts with `~/`.
pub fn in_home(path: &Path) -> Option<PathBuf> {
    Some(std::env::home_dir()?.join(path.strip_prefix("~").ok()?))
}
