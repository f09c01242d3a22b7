//! A FEN inside a link, or percent-encoded.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::error::FenError;
use crate::notation::Quoted;

/// Parts of a link that leave the position alone.
const HARMLESS_PARAMETERS: [&str; 5] = ["color", "flip", "tab", "orientation", "theme"];
const HARMLESS_FOLDERS: [&str; 5] = ["analysis", "editor", "standard", "fromposition", "chess960"];

/// A FEN and what follows it, out of its link.
pub struct Unlinked<'a> {
    pub text: Cow<'a, str>,
    /// Whether the link says that the game is Chess960.
    pub chess960: bool,
}

/// `text` with the link or percent-encoded FEN at its start, if it has one, written out.
pub fn without_link(text: &str) -> Result<Unlinked<'_>, FenError> {
    let start = text.trim_start_matches([' ', '\t', '"', '\'', '<']);
    let (first, rest) = start.split_at(start.find([' ', '\t']).unwrap_or(start.len()));
    let is_link =
        first.split_once('/').is_some_and(|(head, rest)| is_host(head) || head.ends_with(':') && rest.starts_with('/'));
    if !is_link && !first.contains('%') {
        return Ok(Unlinked { text: text.into(), chess960: false });
    }
    let link = first.trim_end_matches(['"', '\'', '>']);
    let fen = if is_link { fen_in(link).map_err(|cause| FenError::new(text, cause))? } else { link };
    let chess960 = link.split(['/', '?', '&', '#']).any(|part| is_among(part, &["chess960", "variant=chess960"]));
    Ok(Unlinked { text: (percent_decoded(fen) + rest).into(), chess960 })
}

fn is_host(word: &str) -> bool {
    [".org", ".com", ".net"].iter().any(|ending| word.ends_with(ending))
}

/// The FEN in a link's `fen` parameter, or at the end of its path.
fn fen_in(link: &str) -> Result<&str, String> {
    let link = link.split_once('#').map_or(link, |(link, _)| link);
    let link = link.split_once("://").map_or(link, |(_, link)| link);
    let (path, query) = link.split_once('?').unwrap_or((link, ""));
    let mut fen = None;
    let mut unknown_part = None;
    for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
        match parameter.split_once('=').unwrap_or((parameter, "")) {
            ("fen", value) => fen = Some(value),
            // Lichess's editor adds the number of the Chess960 start position that was last chosen.
            ("position", value) if value.parse::<u16>().is_ok() => {}
            ("variant", value) if is_among(value, &HARMLESS_FOLDERS) => {}
            (name, _) if is_among(name, &HARMLESS_PARAMETERS) => {}
            _ => unknown_part = Some(parameter),
        }
    }
    let mut path = path.split_once('/').map_or("", |(_, path)| path);
    while let Some((folder, rest)) = path.split_once('/') {
        if is_among(folder, &HARMLESS_FOLDERS) {
            path = rest;
        } else {
            let is_rank = folder.chars().all(|character| "12345678KQRBNPkqrbnp".contains(character));
            unknown_part = unknown_part.or((!is_rank).then_some(folder));
            break;
        }
    }
    let path_is_fen = percent_decoded(path).matches('/').count() > 3;
    match (fen.or(path_is_fen.then_some(path)), unknown_part) {
        (None, _) => Err("this link holds no FEN, and no link is fetched: paste the FEN or the moves".into()),
        (_, Some(part)) => Err(format!("{} in the link may change the position: paste the FEN alone", Quoted(part))),
        (Some(fen), None) => Ok(fen),
    }
}

pub fn is_among(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// Decodes `%2F` and the like, and `+` as a space.
fn percent_decoded(text: &str) -> String {
    percent_decode_str(&text.replace('+', " ")).decode_utf8_lossy().into_owned()
}
