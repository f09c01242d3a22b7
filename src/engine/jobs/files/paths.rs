//! The paths that the text after `file` stands for.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use crate::notation::text::typography;

/// The files of a command whose path reads as `text`. `words` are that path as the system gave it: the arguments after
/// `file`, or the bytes of a line that is not UTF-8. They are several paths unless together they name one.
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
    let in_home = || Some(std::env::home_dir()?.join(path.strip_prefix("~").ok()?));
    if path.exists() { Some(path.into()) } else { in_home().filter(|path| path.exists()) }
}

/// The bytes of `line`, which is not UTF-8, that were decoded as the path `text`. Each became one character.
pub fn undecoded(text: &str, line: &[u8]) -> Option<OsString> {
    let decoded = typography::decode(line);
    let start = decoded[..decoded.rfind(text)?].chars().count();
    let bytes = line.get(start..start + text.chars().count())?;
    #[cfg(unix)]
    return Some(std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec()));
    #[cfg(not(unix))]
    return str::from_utf8(bytes).ok().map(OsString::from);
}
