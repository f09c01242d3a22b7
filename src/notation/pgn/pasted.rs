//! A PGN game pasted on one line, with its tags.

use crate::notation::text::strip_prefix_ignoring_case;
use crate::notation::{FenError, Quoted};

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
    let mut game = Tagged { moves: text, ..Tagged::default() };
    let mut set_up = false;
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
    game.moves = strip_prefix_ignoring_case(game.moves.trim_start(), "moves ").unwrap_or(game.moves);
    Ok(found.then_some(game))
}
