//! Making a record of the cells of a row, or of the strings of a JSON object. Each is known by what it holds.

use std::borrow::Cow;

use super::error::Cause;
use super::pgn::{self, playable_plies};
use super::puzzle_line::is_puzzle_line;
use super::record::{Body, Record};
use crate::board::{Game, Position};
use crate::notation::fen::holds_placement;
use crate::notation::moves::move_list;
use crate::notation::moves::movetext::play_token;
use crate::notation::pgn::variant::Variant;
use crate::notation::tag;
use crate::notation::text::typography;

/// What the name of a column says. For FENs and games it only settles what their content leaves open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Fen,
    StartFen,
    Pgn,
    Moves,
    /// What follows the FEN in a table with no header.
    AfterFen,
    Id,
    /// It is the id if nothing else is.
    GameId,
    Variant,
    Stipulation,
    MateIn,
    Winner,
    Tag(&'static str),
    Other,
}

impl Heading {
    /// Case, spaces and punctuation do not matter.
    pub fn new(name: &str) -> Self {
        let name: String = name.chars().filter(char::is_ascii_alphanumeric).take(24).collect();
        match name.to_ascii_lowercase().as_str() {
            "fen" | "epd" | "fenstring" | "fenposition" | "positionfen" => Self::Fen,
            "pgn" | "movetext" => Self::Pgn,
            "moves" | "san" | "uci" => Self::Moves,
            "id" | "puzzleid" | "problemid" | "positionid" => Self::Id,
            "gameid" | "uuid" => Self::GameId,
            "variant" | "rules" => Self::Variant,
            "stipulation" | "stip" => Self::Stipulation,
            "dm" | "mate" | "matein" | "shortest" => Self::MateIn,
            "winner" => Self::Winner,
            "white" | "whiteid" | "whiteusername" => Self::Tag("White"),
            "black" | "blackid" | "blackusername" => Self::Tag("Black"),
            "result" => Self::Tag("Result"),
            "event" => Self::Tag("Event"),
            "date" => Self::Tag("Date"),
            "site" => Self::Tag("Site"),
            name if name.starts_with("start") || name.starts_with("initial") => Self::StartFen,
            _ => Self::Other,
        }
    }

    pub fn names_game(self) -> bool {
        matches!(self, Self::Pgn | Self::Moves)
    }

    pub fn names_chess(self) -> bool {
        self == Self::Fen || self.names_game()
    }
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub heading: Heading,
    pub text: &'a str,
}

impl<'a> Field<'a> {
    /// Its text as PGN. A list such as `['e4', 'e5']`, which is how Python saves one, loses its brackets and quotes.
    fn movetext(self) -> Cow<'a, str> {
        match self.text.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(items) if items.starts_with(['\'', '"']) => items.replace(['\'', '"'], "").replace(',', " ").into(),
            _ => self.text.into(),
        }
    }

    /// Whether it is meant as a FEN, sound or not. A note that only mentions one is not.
    pub fn is_fen(self) -> bool {
        if !self.text.contains(['/', '%']) {
            return self.heading == Heading::Fen && super::list::is_position(self.text);
        }
        let text = typography::plain(self.text);
        let mut words = text.split([' ', '\t', '\n', ',', ';', '|']).filter(|word| !["position", "fen"].contains(word));
        words.next().is_some_and(holds_placement)
    }

    /// Whether it is meant as a game, sound or not. A lone word such as `e4` is not, unless its heading says so.
    pub fn is_game(self) -> bool {
        if matches!(self.heading, Heading::Id | Heading::GameId | Heading::Tag(_)) {
            return false;
        }
        let movetext = self.movetext();
        let text = typography::plain(&movetext);
        self.has_tags()
            || self.heading.names_game() && move_list::starts(&text)
            || text.contains([' ', '.', ',']) && pgn::starts_game(&text) && is_from_start(&text)
    }

    /// Whether its heading says that it is a game, and it may be one.
    fn is_named_game(self) -> bool {
        self.heading.names_game() && !self.is_fen() && self.may_be_game()
    }

    /// Whether it has a tag, a move or a result, unlike a count of moves, a link or `NULL`.
    fn may_be_game(self) -> bool {
        let movetext = self.movetext();
        let text = typography::plain(&movetext);
        self.has_tags()
            || pgn::has_first_number(text.as_bytes()) && text.parse::<f64>().is_err()
            || pgn::ends_with_result(&text)
            || pgn::moves(&text).any(pgn::is_move)
    }

    /// Whether it has the moves of `opening`, and more.
    fn continues(self, opening: Self) -> bool {
        let movetext = self.movetext();
        let mut moves = pgn::moves(&movetext);
        self.text.len() > opening.text.len()
            && pgn::moves(&opening.movetext()).all(|token| moves.next() == Some(token))
            && moves.next().is_some()
    }

    fn has_tags(self) -> bool {
        self.text.starts_with('[') && tag::is_quoted_tag(self.text.as_bytes())
    }
}

/// Whether the moves of `text` may be played from the start position.
fn is_from_start(text: &str) -> bool {
    match text.as_bytes() {
        // Most puzzles end here, which spares the work of saying why their first move is illegal.
        [b'a'..=b'h', b'3'..=b'8', b'a'..=b'h', b'1'..=b'8', ..] => false,
        [b'a'..=b'h', b'1' | b'2', b'a'..=b'h', b'1' | b'2' | b'5'..=b'8', ..] => false,
        bytes if pgn::has_first_number(bytes) => true,
        _ => pgn::moves(text).next().is_some_and(|first| play_token(&mut Game::default(), first, 1).is_ok()),
    }
}

/// The columns that earlier rows have shown to hold the FENs and the whole games, counted from 0.
#[derive(Clone, Copy, Default)]
pub struct Columns {
    pub fen: Option<usize>,
    pub game: Option<usize>,
}

/// The cells of a row, or the strings of an object.
pub struct Row<'a> {
    pub line: u64,
    pub fields: &'a [Field<'a>],
}

impl<'a> Row<'a> {
    /// The whole game if there is one, and else the FEN.
    pub fn record(&self, columns: &mut Columns) -> Record {
        columns.fen = columns.fen.or_else(|| self.lasting_fen_column());
        let fen = columns.fen.or_else(|| self.column(Heading::Fen)).and_then(|column| self.filled(column));
        let column = columns.game.map(|known| self.fuller_column(known)).or_else(|| self.game_column());
        let moves = column.and_then(|column| self.filled(column)).filter(|moves| moves.may_be_game());
        // In a table of puzzles, the moves of a row that has lost its FEN are no game.
        let lacks_fen = fen.is_none() && columns.fen.is_some() && columns.game.is_none();
        let moves = moves.filter(|moves| !(lacks_fen && is_puzzle_line(moves.text)));
        let mut record = match (moves.and_then(|moves| self.game(moves, fen)), fen) {
            (Some(game), _) => {
                columns.game = column;
                game
            }
            (None, Some(fen)) => self.position(fen),
            (None, None) => self.missing(*columns),
        };
        self.describe(&mut record);
        record
    }

    /// The column of this row's FEN, unless a heading says that the FENs belong in another.
    pub fn lasting_fen_column(&self) -> Option<usize> {
        let column = self.fen_column()?;
        let is_named = self.fields[column].heading == Heading::Fen;
        (is_named || self.column(Heading::Fen).is_none()).then_some(column)
    }

    pub fn fen_column(&self) -> Option<usize> {
        let fens = self.fields.iter().enumerate().filter(|(_, field)| field.is_fen());
        let rank = |heading| [Heading::Fen, Heading::Other].iter().position(|&best| best == heading).unwrap_or(2);
        fens.min_by_key(|(_, field)| rank(field.heading)).map(|(column, _)| column)
    }

    /// Of several columns of moves, one with tags is the whole game, then one that is named so, then the longest.
    pub fn game_column(&self) -> Option<usize> {
        self.longest(|field| field.has_tags() && field.is_game())
            .or_else(|| self.longest(Field::is_named_game))
            .or_else(|| self.longest(Field::is_game))
    }

    /// The column of games that earlier rows have shown, unless this row shows that it only holds their openings.
    fn fuller_column(&self, known: usize) -> usize {
        let is_open = |field: &Field| !field.heading.names_game() && !field.has_tags() && field.is_game();
        let Some(opening) = self.filled(known).filter(is_open) else { return known };
        self.fields.iter().position(|field| field.continues(opening) && field.is_game()).unwrap_or(known)
    }

    fn longest(&self, is_wanted: fn(Field<'a>) -> bool) -> Option<usize> {
        let wanted = self.fields.iter().enumerate().filter(|(_, field)| is_wanted(**field));
        wanted.max_by_key(|(_, field)| field.text.len()).map(|(column, _)| column)
    }

    fn column(&self, heading: Heading) -> Option<usize> {
        self.fields.iter().position(|field| field.heading == heading)
    }

    fn filled(&self, column: usize) -> Option<Field<'a>> {
        self.fields.get(column).copied().filter(|field| !field.text.is_empty())
    }

    fn text(&self, heading: Heading) -> Option<&'a str> {
        Some(self.filled(self.column(heading)?)?.text)
    }

    fn is_chess960(&self) -> bool {
        self.text(Heading::Variant).is_some_and(|name| Variant::read(name.as_bytes()) == Ok(Variant::Chess960))
    }

    /// The record of `moves`, unless they are only a solution or a remark on the row's `fen`.
    fn game(&self, moves: Field, fen: Option<Field>) -> Option<Record> {
        let named_start =
            self.fields.iter().copied().find(|field| field.heading == Heading::StartFen && field.is_fen());
        let start = match fen {
            _ if moves.has_tags() && moves.text.contains("[FEN ") => None,
            _ if named_start.is_some() && (moves.has_tags() || moves.heading.names_game()) => named_start,
            Some(fen) => match relation(moves, fen, self.is_chess960())? {
                Relation::Start => Some(fen),
                Relation::Inside => None,
            },
            None => None,
        };
        let mut text = String::new();
        let variant = self.text(Heading::Variant).filter(|_| !moves.text.contains("[Variant "));
        for (name, value) in [("Variant", variant), ("FEN", start.map(|fen| fen.text))] {
            if let Some(value) = value {
                text += &format!("[{name} \"{}\"] ", value.replace(['\n', '"', '[', ']', '\\'], " "));
            }
        }
        let mut record = pgn::game_in_cell(self.line, &(text + &moves.movetext()));
        if record.chess960 && matches!(record.body, Body::Game { start: None, .. }) {
            let cause = Cause::Position("the game is Chess960, but the row has no FEN of its start position".into());
            record.body = Record::invalid(self.line, cause).body;
        }
        Some(record)
    }

    fn position(&self, fen: Field) -> Record {
        let text = typography::plain(fen.text);
        let text = if text.contains('\n') { text.replace('\n', " ").into() } else { text };
        let body = Body::fen(text.as_bytes());
        let column = self.column(Heading::Moves).or_else(|| self.column(Heading::AfterFen));
        let puzzle_moves = column.and_then(|column| self.filled(column)).map(|moves| moves.movetext().into());
        Record { puzzle_moves, chess960: self.is_chess960(), ..Record::new(self.line, body) }
    }

    fn missing(&self, columns: Columns) -> Record {
        let cause = match columns {
            Columns { game: Some(column), .. } => format!("the row has no moves in column {}", column + 1),
            Columns { fen: Some(column), .. } => format!("the row has no FEN in column {}", column + 1),
            _ => "the record has neither a game nor a FEN".into(),
        };
        Record::invalid(self.line, Cause::Position(cause))
    }

    /// Adds the id, the stipulation, and the tags that the game itself does not have.
    fn describe(&self, record: &mut Record) {
        let id =
            self.column(Heading::Id).or_else(|| self.column(Heading::GameId)).and_then(|column| self.filled(column));
        record.id = id.map(|id| id.text.replace('\n', " ").into());
        let mate = || self.text(Heading::MateIn).map(|moves| format!("#{}", moves.trim_start_matches('#')).into());
        // An apostrophe keeps a spreadsheet from taking `=2` for a formula.
        let written = self.text(Heading::Stipulation).map(|text| text.trim_start_matches('\'').into());
        record.stipulation = written.or_else(mate).or(record.stipulation.take());
        for field in self.fields.iter().filter(|field| !field.text.is_empty()) {
            let (name, value) = match field.heading {
                Heading::Tag(name) => (name, field.text),
                Heading::Winner if field.text.eq_ignore_ascii_case("white") => ("Result", "1-0"),
                Heading::Winner if field.text.eq_ignore_ascii_case("black") => ("Result", "0-1"),
                Heading::Winner if field.text.eq_ignore_ascii_case("draw") => ("Result", "1/2-1/2"),
                _ => continue,
            };
            if record.tag(name).is_none() {
                record.tags.push_text(name, &value.replace('\n', " "));
            }
        }
    }
}

/// What a row's FEN is to its whole game.
enum Relation {
    /// The game starts from it.
    Start,
    /// The game starts from the usual position, and passes through it.
    Inside,
}

/// `None` if `moves` are no whole game, as the solution of a puzzle or an engine's line is not.
fn relation(moves: Field, fen: Field, is_chess960: bool) -> Option<Relation> {
    let written = moves.movetext();
    let text = typography::plain(&written);
    let is_whole = moves.has_tags() || moves.heading == Heading::Pgn || pgn::ends_with_result(&text);
    let may_be_whole = is_whole || is_chess960 || is_from_start(&text);
    if !may_be_whole {
        return None;
    }
    let movetext = if moves.has_tags() { text.rsplit_once("\"]").map_or("", |(_, moves)| moves) } else { &text };
    pgn::moves(movetext).next()?;
    let record = Record { chess960: is_chess960, ..Record::new(0, Body::fen(typography::plain(fen.text).as_bytes())) };
    let Ok(mut from_fen) = record.game() else { return is_whole.then_some(Relation::Inside) };
    let position = *from_fen.position();
    let mut from_start = Game::default();
    let (plies, is_sound) = playable_plies(&mut from_start, movetext);
    let (plies_from_fen, is_sound_from_fen) = playable_plies(&mut from_fen, movetext);
    let is_same = |other: &Position| {
        other.side() == position.side() && other.us() == position.us() && other.them() == position.them()
    };
    let reaches_fen =
        from_start.plies().skip(1).any(|ply| is_same(&ply.position)) || plies > 0 && is_same(from_start.position());
    let is_named = moves.heading.names_game() || pgn::has_first_number(text.as_bytes());
    // A list of legal moves may happen to start as a game does.
    let plies_by_chance = if is_named || is_whole { 1 } else { 4 };
    let is_broken_game = !is_sound && plies > plies_from_fen.max(plies_by_chance);
    if reaches_fen || is_broken_game {
        return Some(Relation::Inside);
    }
    let is_opening = position == Position::START || is_chess960 && position.fullmoves() == 1;
    if plies_from_fen > plies || is_sound_from_fen || is_opening {
        // A lone move is the one that was played, or is best, in a table of positions.
        let has_several = pgn::moves(movetext).nth(1).is_some();
        return (is_whole || is_named && is_opening && has_several).then_some(Relation::Start);
    }
    is_whole.then_some(Relation::Inside)
}
