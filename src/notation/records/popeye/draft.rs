//! A problem that is being read, and the records that it becomes.

use crate::board::Color;
use crate::checkmate::Stipulation;
use crate::notation::diagram::Board;
use crate::notation::records::diagram::{Diagram, Options};
use crate::notation::records::record::Body;
use crate::notation::records::{Cause, Record, RecordError};
use crate::notation::tag::Tags;

/// These keep the memory of one problem bounded.
const MAX_TWINS: usize = 1000;
const MAX_TAG_CHARACTERS: usize = 1000;

/// The diagram, or a twin of it.
#[derive(Clone, Default)]
pub struct Twin {
    pub line: u64,
    pub board: Board,
    /// The first error in its making. A condition is one, since all are fairy chess.
    pub error: Option<RecordError>,
    pub stipulation: Option<Result<Stipulation, RecordError>>,
    /// Whether a change has followed the word `Twin`.
    pub is_changed: bool,
}

#[derive(Default)]
pub struct Draft {
    pub diagram: Twin,
    twins: Vec<Twin>,
    pub options: Options,
    pub white_to_play: bool,
    /// Whether only the twins are to be solved.
    pub is_zero_position: bool,
    /// Whether `Pieces` or `Forsyth` has been seen.
    pub has_pieces: bool,
    pub has_forsyth: bool,
    /// Whether `BeginProblem` or `NextProblem` stands before it. If not, it may be mere text.
    pub is_announced: bool,
    tags: Vec<(&'static str, String)>,
}

impl Draft {
    pub fn has_twins(&self) -> bool {
        !self.twins.is_empty()
    }

    /// The last twin, or else the diagram.
    pub fn current(&mut self) -> &mut Twin {
        self.twins.last_mut().unwrap_or(&mut self.diagram)
    }

    pub fn fail(&mut self, line: u64, cause: Cause) {
        self.current().error.get_or_insert(RecordError { line, cause });
    }

    pub fn start_twin(&mut self, line: u64) {
        if self.twins.len() > MAX_TWINS {
            return;
        }
        self.twins.push(Twin { line, is_changed: false, ..self.diagram.clone() });
        if self.twins.len() > MAX_TWINS {
            self.fail(line, Cause::Limit(format!("the problem has more than {MAX_TWINS} twins")));
        }
    }

    /// Makes the last twin start from the one before it.
    pub fn continue_twin(&mut self) -> Result<(), Cause> {
        match &mut self.twins[..] {
            [.., last] if last.is_changed => return Err(Cause::Syntax("Continued must come first in its twin".into())),
            [.., before, last] => {
                last.board = before.board;
                last.stipulation = before.stipulation.clone();
                last.error = last.error.take().or(before.error.clone());
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds a line to a tag.
    pub fn add_text(&mut self, name: &'static str, text: &str) {
        match self.tags.iter_mut().find(|(known, _)| *known == name) {
            _ if text.is_empty() => {}
            Some((_, value)) => {
                *value = value.chars().chain("; ".chars()).chain(text.chars()).take(MAX_TAG_CHARACTERS).collect()
            }
            None => self.tags.push((name, text.chars().take(MAX_TAG_CHARACTERS).collect())),
        }
    }

    /// Adds a record for each twin, and for each half of a duplex.
    pub fn finish(self, records: &mut Vec<Record>) {
        let shared_tags = self.shared_tags();
        let Twin { error, stipulation, .. } = &self.diagram;
        let is_attempted = error.is_some() || stipulation.is_some() || self.has_twins();
        if !(self.has_pieces || matches!(stipulation, Some(Ok(_))) || self.is_announced && is_attempted) {
            return;
        }
        let twins = [&self.diagram].into_iter().chain(&self.twins).skip(self.is_zero_position.into());
        for (index, twin) in twins.enumerate() {
            let mut record = self.record(twin).unwrap_or_else(|error| Record::new(twin.line, Body::Invalid(error)));
            record.tags = self.tags(&shared_tags, index);
            if self.options.half_duplex {
                records.push(record.swapped());
            } else if self.options.duplex {
                records.extend([record.clone(), record.swapped()]);
            } else {
                records.push(record);
            }
        }
    }

    fn record(&self, twin: &Twin) -> Result<Record, RecordError> {
        if let Some(error) = &twin.error {
            return Err(error.clone());
        }
        let mut stipulation = twin.stipulation.clone().transpose()?;
        if self.white_to_play {
            let refuse = |cause| RecordError { line: twin.line, cause };
            stipulation = stipulation.map(with_white_to_play).transpose().map_err(refuse)?;
        }
        let starter = stipulation.map_or(Color::White, Stipulation::starter);
        let diagram = Diagram { board: twin.board, starter, options: self.options };
        let mut record = Record::new(twin.line, Body::Diagram(Box::new(diagram)));
        record.stipulation = stipulation.map(|stipulation| stipulation.to_string().into());
        Ok(record)
    }

    /// The tags that every twin has.
    fn shared_tags(&self) -> Tags {
        let mut tags = Tags::default();
        for (name, value) in &self.tags {
            tags.push_text(name, value);
        }
        tags.into_shared()
    }

    /// The tags of the twin that has this place, from 0.
    fn tags(&self, shared: &Tags, index: usize) -> Tags {
        let mut tags = shared.clone();
        if self.has_twins() {
            let letter = ('a'..='z').nth(index).map(String::from);
            tags.push_text("Twin", &letter.unwrap_or_else(|| format!("z{}", index - 25)));
        }
        tags
    }
}

/// `WhiteToPlay` leaves out the first half move of help play: `h#3` becomes `h#2.5`. It does nothing where White starts
/// forced play or a half move. What Popeye makes of a series is no stipulation of ours.
fn with_white_to_play(stipulation: Stipulation) -> Result<Stipulation, Cause> {
    let result = if stipulation.goal.play.is_forced() || stipulation.has_half_move() {
        (stipulation.starter() == Color::White).then_some(stipulation)
    } else {
        stipulation.half_move_shorter()
    };
    result.ok_or_else(|| Cause::Syntax(format!("WhiteToPlay does not apply to {stipulation}")))
}
