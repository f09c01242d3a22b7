//! The wrappings that a position is pasted in: a link, a label, or the tags of a PGN.

use std::borrow::Cow;

use super::{FenError, Quoted};

/// Parts of a link that leave the position alone.
const HARMLESS_PARAMETERS: [&str; 5] = ["color", "flip", "tab", "orientation", "theme"];
const HARMLESS_FOLDERS: [&str; 5] = ["analysis", "editor", "standard", "fromposition", "chess960"];

/// What follows `name` at the start of `text`, in any case.
fn after<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.split_at_checked(name.len()).filter(|(head, _)| head.eq_ignore_ascii_case(name)).map(|(_, rest)| rest)
}

/// `text` without labels such as `FEN:`. No FEN starts with an F.
pub fn without_label(mut text: &str) -> &str {
    while let Some(rest) = after(text.trim_start(), "fen").or_else(|| after(text.trim_start(), "epd")) {
        text = rest.trim_start_matches([':', '=', ' ', '\t']);
    }
    text
}

/// `text` with the link or percent-encoded FEN at its start, if it has one, written out.
pub fn without_link(text: &str) -> Result<Cow<'_, str>, FenError> {
    let start = text.trim_start_matches([' ', '\t', '"', '\'', '<']);
    let (first, rest) = start.split_at(start.find([' ', '\t']).unwrap_or(start.len()));
    let is_link = first.contains("://") || first.split_once('/').is_some_and(|(host, _)| is_host(host));
    if !is_link && !first.contains('%') {
        return Ok(Cow::Borrowed(text));
    }
    let link = first.trim_end_matches(['"', '\'', '>']);
    let fen = if is_link { fen_in(link).map_err(|cause| FenError::new(text, cause))? } else { link };
    Ok(Cow::Owned(percent_decoded(fen) + rest))
}

fn is_host(word: &str) -> bool {
    [".org", ".com", ".net"].iter().any(|ending| word.ends_with(ending))
}

/// The FEN in a link's `fen` parameter, or at the end of its path.
fn fen_in(link: &str) -> Result<&str, String> {
    let link = link.split_once('#').map_or(link, |(link, _)| link);
    let link = link.split_once("://").map_or(link, |(_, link)| link);
    let (path, query) = link.split_once('?').unwrap_or((link, ""));
    let (mut fen, mut stranger) = (None, None);
    for parameter in query.split('&').filter(|parameter| !parameter.is_empty()) {
        match parameter.split_once('=').unwrap_or((parameter, "")) {
            ("fen", value) => fen = Some(value),
            ("variant", value) if is_among(value, &HARMLESS_FOLDERS) => {}
            (name, _) if is_among(name, &HARMLESS_PARAMETERS) => {}
            _ => stranger = Some(parameter),
        }
    }
    let mut path = path.split_once('/').map_or("", |(_, path)| path);
    while let Some((folder, rest)) = path.split_once('/') {
        if is_among(folder, &HARMLESS_FOLDERS) {
            path = rest;
        } else {
            let is_rank = folder.chars().all(|character| "12345678KQRBNPkqrbnp".contains(character));
            stranger = stranger.or((!is_rank).then_some(folder));
            break;
        }
    }
    let is_fen = |text: &&str| percent_decoded(text).matches('/').count() > 3;
    match (fen.or(Some(path).filter(is_fen)), stranger) {
        (None, _) => Err("this link holds no FEN, and no link is fetched: paste the FEN or the moves".into()),
        (_, Some(part)) => Err(format!("{} in the link may change the position: paste the FEN alone", Quoted(part))),
        (Some(fen), None) => Ok(fen),
    }
}

fn is_among(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

fn percent_decoded(text: &str) -> String {
    let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
    let digit = |byte: Option<&u8>| char::from(*byte?).to_digit(16);
    while let Some(&byte) = rest.split_off_first() {
        match (byte, digit(rest.first()), digit(rest.get(1))) {
            (b'%', Some(high), Some(low)) => {
                bytes.push((high * 16 + low) as u8);
                rest = &rest[2..];
            }
            (b'+', ..) => bytes.push(b' '),
            _ => bytes.push(byte),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// A PGN game on one line.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tagged<'a> {
    pub fen: Option<&'a str>,
    pub chess960: bool,
    pub moves: &'a str,
}

/// The name and value of the tag that starts `text`, and what follows it.
fn tag(text: &str) -> Option<(&str, &str, &str)> {
    let (name, rest) = text.trim_start().strip_prefix('[')?.split_once('"')?;
    // A value may hold quotes, escaped or not, so it ends at the first one that a bracket follows.
    let end = rest.match_indices('"').map(|(at, _)| at).find(|&at| rest[at + 1..].trim_start().starts_with(']'))?;
    let is_name = name.trim().bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    is_name.then_some((name.trim(), &rest[..end], &rest[end + 1..].trim_start()[1..]))
}

/// Reads the tags that `text` starts with, if it starts with any.
pub fn tagged(text: &str) -> Result<Option<Tagged<'_>>, FenError> {
    let (mut game, mut set_up) = (Tagged { moves: text, ..Tagged::default() }, false);
    while let Some((name, value, rest)) = tag(game.moves) {
        game.moves = rest;
        match name.to_ascii_lowercase().as_str() {
            _ if value.contains("\" [") || value.contains("\"[") => {
                return Err(FenError::new(text, format!("the tag {} needs its closing ]", Quoted(name))));
            }
            "fen" if game.fen.replace(value).is_some() => return Err(FenError::new(text, "there are two FEN tags")),
            "setup" => set_up = value == "1",
            "variant" => match value.to_ascii_lowercase().replace([' ', '-'], "").as_str() {
                "" | "standard" | "chess" | "normal" | "fromposition" => {}
                "chess960" | "fischerandom" | "fischerrandom" => game.chess960 = true,
                _ => return Err(FenError::new(text, format!("the variant {} is not chess", Quoted(value)))),
            },
            _ => {}
        }
    }
    if (set_up || game.chess960) && game.fen.is_none() {
        return Err(FenError::new(text, "the game has its own start position, so it needs a FEN tag"));
    }
    let found = game.moves.len() < text.len();
    game.moves = after(game.moves.trim_start(), "moves ").unwrap_or(game.moves);
    Ok(found.then_some(game))
}
