//! The few questions about a PGN file that only the lines ahead can answer.

use super::game::PartialGame;
use super::signs::ends_with_result;
use crate::notation::moves::move_list;
use crate::notation::moves::movetext::Lexer;
use crate::notation::records::lines::{Line, Lines, Place, Wait};
use crate::notation::tag::{Known, is_quoted_tag, is_tag, take_tag};

/// How far the end of a comment or a variation is looked for, past what seems to be another game.
const MAX_LINES: u64 = 256;
/// The most tags of one block that are weighed together.
const MAX_TAGS: usize = 64;

/// The lines from `line` on, which is the last that `lines` gave.
fn from<'a>(line: Line, lines: &Lines<'a>) -> Lines<'a> {
    let mut ahead = lines.ahead(MAX_LINES);
    ahead.put_back(line.text.as_bytes());
    ahead
}

/// The place of the `}` that closes the comment of `game`. There is none if a `{` comes first, or another game: tags
/// that cannot be this game's and then moves, or among games without tags a line that ends in a result.
pub fn comment_end(game: Option<&PartialGame>, line: Line, lines: &Lines) -> Result<Option<Place>, Wait> {
    let mut ahead = from(line, lines);
    let mut after_other_tags = false;
    while let Some(line) = ahead.next()?.filter(|line| line.overlong().is_none()) {
        let text = line.text.trim_ascii_start();
        let mut rest = text.as_bytes();
        // A brace in a tag's value counts for nothing.
        if is_quoted_tag(rest)
            && let Some(tag) = take_tag(&mut rest).filter(|tag| tag.closed)
        {
            let known = Known::from_name(tag.name);
            after_other_tags |=
                known.is_some_and(|known| known == Known::Event || game.is_some_and(|game| game.has(known)));
            ahead.put_back(rest);
            continue;
        }
        let Some(first) = text.chars().next() else { continue };
        let stop = text.char_indices().find(|&(at, mark)| matches!(mark, '{' | '}') || mark == '[' && at > 0);
        let (words, rest) = text.split_at(stop.map_or(text.len(), |(at, _)| at));
        let starts_moves =
            first == '*' || first.is_ascii_digit() && ends_with_result(words.trim_end()) || move_list::starts(words);
        let ends_game =
            rest.is_empty() && ends_with_result(words.trim_end()) && !game.is_some_and(PartialGame::is_tagged);
        if std::mem::take(&mut after_other_tags) && starts_moves || ends_game || rest.starts_with('{') {
            break;
        }
        ahead.put_back(rest.as_bytes());
        if rest.starts_with('}') {
            return Ok(Some(ahead.place));
        }
    }
    Ok(None)
}

/// Whether the variations that `lexer` has open are closed before any tag.
pub fn closes_variation(mut lexer: Lexer, line: Line, lines: &Lines) -> Result<bool, Wait> {
    let mut ahead = from(line, lines);
    while let Some(line) = ahead.next()? {
        let mut text = line.text.as_bytes().trim_ascii();
        if !lexer.in_comment && is_tag(text) {
            break;
        }
        if lexer.next(&mut text).is_some() || lexer.variations == 0 {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the block of tags from `line` on, which follows a blank line, cannot belong to `game`.
pub fn tags_start_game(game: &PartialGame, line: Line, lines: &Lines) -> Result<bool, Wait> {
    let mut ahead = from(line, lines);
    for _ in 0..MAX_TAGS {
        let mut rest = ahead.next()?.map_or("", |line| line.text).as_bytes().trim_ascii_start();
        let Some(tag) = take_tag(&mut rest) else { break };
        if Known::from_name(tag.name).is_some_and(|known| game.excludes_after_blank(known)) {
            return Ok(true);
        }
        ahead.put_back(rest);
    }
    Ok(false)
}

/// Takes the next line if it ends a tag that was left open. Returns the tag's end, and what follows it.
pub fn tag_end<'a>(lines: &mut Lines<'a>) -> Result<Option<(&'a str, &'a str)>, Wait> {
    let mut ahead = *lines;
    let text = ahead.next()?.filter(|line| line.overlong().is_none()).map_or("", |line| line.text.trim_ascii_start());
    let end = text.find(['[', ']', '{']).filter(|&at| text[at..].starts_with(']'));
    if end.is_some() {
        *lines = ahead;
    }
    Ok(end.map(|at| text.split_at(at + 1)))
}
