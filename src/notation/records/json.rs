//! JSON with an object on each line, as Lichess and chess.com export games.

use serde_json::Value;

use super::error::Cause;
use super::fields::{Columns, Field, Heading, Row};
use super::lines::{Line, MAX_AHEAD_BYTES};
use super::list::is_blank;
use super::record::Record;

pub const ADVICE: &str = "put one game or position on each line, as `jq -c '.games[]'` does";

/// Whether `text` starts as an object does, unlike a comment of PGN.
pub fn is_object(text: &str) -> bool {
    text.trim_start_matches(['[', ' ', '\t']).strip_prefix('{').is_some_and(is_member)
}

/// Whether `text` starts with a name in quotes and a colon.
pub fn is_member(text: &str) -> bool {
    let name = text.trim_start().strip_prefix('"').and_then(|rest| rest.split_once('"'));
    name.is_some_and(|(_, rest)| rest.trim_start().starts_with(':'))
}

/// Whether `line` has a game or a FEN, or is too broken to tell.
pub fn holds_chess(line: Line) -> bool {
    parse(line).map_or(true, |value| has_chess(&value))
}

pub fn record(line: Line) -> Option<Record> {
    if line.overlong().is_none() && (is_blank(line.text) || matches!(line.text.trim(), "[" | "]")) {
        return None;
    }
    Some(match parse(line) {
        Ok(value) if has_many_games(&value) => {
            Record::invalid(line.number, Cause::Syntax(format!("the line holds more than one game; {ADVICE}")))
        }
        Ok(value) => {
            let mut record = Row { line: line.number, fields: &fields(&value) }.record(&mut Columns::default());
            record.id = record.id.or_else(|| Some(value.get("id")?.as_number()?.to_string().into()));
            record
        }
        Err(cause) => Record::invalid(line.number, cause),
    })
}

/// The comma that ends an item of a list is passed over.
fn parse(line: Line) -> Result<Value, Cause> {
    if line.text.len() > MAX_AHEAD_BYTES || line.overlong().is_some() {
        return Err(Cause::Limit(format!("the line of JSON is longer than {} MiB; {ADVICE}", MAX_AHEAD_BYTES >> 20)));
    }
    let mut value = serde_json::from_str(line.text.trim().trim_end_matches(',')).map_err(|error| {
        Cause::Syntax(format!("the line is no whole JSON object: it breaks at column {}", error.column()))
    })?;
    join_moves(&mut value);
    Ok(value)
}

/// Makes one string of each list such as `"moves": ["e4", "e5"]`.
fn join_moves(value: &mut Value) {
    let Value::Object(members) = value else { return };
    for (name, member) in members {
        let items = member.as_array().filter(|_| Heading::new(name).names_game());
        let words: Option<Vec<_>> = items.and_then(|items| items.iter().map(Value::as_str).collect());
        match words.filter(|words| words.iter().all(|word| !word.contains(' '))) {
            Some(words) => *member = words.join(" ").into(),
            None => join_moves(member),
        }
    }
}

fn has_chess(value: &Value) -> bool {
    fields(value).iter().any(|field| field.is_fen() || field.is_game())
}

/// Whether some list has several items that would each be a record, and nothing outside the lists is one.
fn has_many_games(value: &Value) -> bool {
    match value {
        Value::Array(items) => {
            items.iter().filter(|item| has_chess(item)).nth(1).is_some() || items.iter().any(has_many_games)
        }
        Value::Object(members) => {
            let is_own = |(name, value): (&String, &Value)| {
                let field = value.as_str().map(|text| Field { heading: Heading::new(name), text });
                field.is_some_and(|field| field.is_fen() || field.is_game())
            };
            !members.iter().any(is_own) && members.values().any(has_many_games)
        }
        _ => false,
    }
}

/// The strings at any depth, the outermost first.
fn fields(value: &Value) -> Vec<Field<'_>> {
    let mut found = Vec::new();
    let mut queue = std::collections::VecDeque::from([(Heading::Other, None, value)]);
    while let Some((heading, player, value)) = queue.pop_front() {
        match value {
            Value::String(text) => found.push(Field { heading, text: text.trim() }),
            Value::Array(items) => queue.extend(items.iter().map(|item| (Heading::Other, player, item))),
            Value::Object(members) => {
                let player =
                    player.or(Some(heading).filter(|heading| matches!(heading, Heading::Tag("White" | "Black"))));
                queue.extend(members.iter().map(|(name, value)| (member(name, value, heading, player), player, value)));
            }
            _ => {}
        }
    }
    found
}

/// The heading of a member of the object `parent`, which may be a part of a `player`.
fn member(name: &str, value: &Value, parent: Heading, player: Option<Heading>) -> Heading {
    match (name, player) {
        ("name" | "username", Some(player)) => player,
        (_, Some(_)) => Heading::Other,
        ("key", _) if parent == Heading::Variant => parent,
        ("status", _) if value == "draw" || value == "stalemate" => Heading::Winner,
        _ => Heading::new(name),
    }
}
