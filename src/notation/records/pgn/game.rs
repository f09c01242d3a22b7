//! The game being read, and what its tags say.

use crate::checkmate::GameResult;
use crate::notation::moves::movetext::FORFEIT;
use crate::notation::pgn::variant::Variant;
use crate::notation::records::error::{Cause, RecordError};
use crate::notation::records::main_line::MainLine;
use crate::notation::records::record::{Body, FenTag, Record};
use crate::notation::tag::{Known, Tag, Tags};

#[derive(Default)]
pub struct PartialGame {
    pub line: u64,
    pub last_line: u64,
    /// The result that follows its moves.
    pub ending: Option<GameResult>,
    /// A bit for each [`Known`] tag that it has.
    known_tags: u16,
    pub tags: Tags,
    /// Whether blank lines stand between its tags.
    pub has_spaced_tags: bool,
    has_cut_tag: bool,
    /// Whether its first move had a number.
    pub numbered: bool,
    /// Whether a line of it was too long to read.
    pub has_overlong_line: bool,
    /// Whether it says that it has a `FEN` tag.
    set_up: bool,
    start: Option<FenTag>,
    variant: Variant,
    stipulation: Option<Box<str>>,
    /// Whether a last `0-0` would be its result, as its `Result` tag says so and no other result has come.
    pub awaits_forfeit: bool,
    pub moves: MainLine,
    /// The first thing that was wrong with it.
    pub error: Option<RecordError>,
}

impl PartialGame {
    pub fn new(line: u64) -> Self {
        Self { line, last_line: line, ..Self::default() }
    }

    pub fn is_tagged(&self) -> bool {
        self.known_tags != 0
    }

    /// Whether it has tags, and its moves are still to come.
    pub fn awaits_moves(&self) -> bool {
        self.is_tagged() && !self.has_overlong_line && !self.moves.starts_with_move()
    }

    pub fn has(&self, known: Known) -> bool {
        self.known_tags & 1 << known as u16 != 0
    }

    /// Whether a tag that follows at once must be another game's.
    pub fn excludes(&self, known: Option<Known>) -> bool {
        self.moves.plies > 0
            || known.is_some_and(|known| match known {
                Known::Event => self.has(known) || self.has_cut_tag,
                Known::Fen | Known::Stipulation => self.has(known),
                Known::Variant if self.has(Known::Fen) => self.has(known),
                _ => self.has_cut_tag && self.has(known),
            })
    }

    /// Whether a tag that follows a blank line must be another game's.
    pub fn excludes_after_blank(&self, known: Known) -> bool {
        self.has(known) || known == Known::Event && !self.has_spaced_tags
    }

    /// Acts on a tag of this line.
    pub fn obey(&mut self, line: u64, known: Option<Known>, tag: &Tag) {
        let text = || String::from_utf8_lossy(tag.value).into_owned();
        self.known_tags |= known.map_or(0, |known| 1 << known as u16);
        if tag.is_cut() {
            self.has_cut_tag = true;
            self.error.get_or_insert(RecordError { line, cause: Cause::Syntax("a '[' is never closed".into()) });
            return;
        }
        match known {
            Some(Known::SetUp) => self.set_up = tag.value == b"1",
            Some(Known::Result) => self.awaits_forfeit = tag.value == FORFEIT,
            Some(Known::Fen) if !tag.value.is_empty() => self.start = Some(FenTag { line, text: text() }),
            Some(Known::Stipulation) => self.stipulation = Some(text().into()),
            Some(Known::Variant) => match Variant::read(tag.value) {
                Ok(variant) => self.variant = variant,
                Err(cause) => _ = self.error.get_or_insert(RecordError { line, cause: Cause::Position(cause) }),
            },
            _ => {}
        }
    }

    pub fn into_record(self) -> Record {
        let Self { line, last_line, ending, tags, start, variant, stipulation, mut moves, .. } = self;
        if self.awaits_forfeit && moves.ends_with(FORFEIT) {
            moves.take_back(1);
        }
        let record = if let Some(error) = self.error {
            Record::new(line, Body::Invalid(error))
        } else if let Err(cause) = variant.check_start(start.as_ref().map(|tag| tag.text.as_str())) {
            Record::invalid(line, Cause::Position(cause))
        } else if self.set_up && start.is_none() && moves.plies == 0 {
            Record::invalid(line, Cause::Position("the game has a SetUp tag, but no FEN tag and no moves".into()))
        } else {
            Record::new(line, Body::Game { start, moves })
        };
        Record { tags, chess960: variant == Variant::Chess960, stipulation, ending, last_line, ..record }
    }
}
