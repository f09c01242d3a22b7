//! The list of all lines.

use schemars::JsonSchema;
use serde::Serialize;

use super::board::{DiagramEnd, GameChanged, LegalMoves};
use super::go::{BestMoveLine, GameOver, MatingLine};
use super::message::{Note, Picture, RequestDone};
use super::perft::{PerftDone, PerftMove, PerftTotal};
use super::process::{Author, EngineName, ErrorLine, HelpDone, OptionLine, ProgressLine};
use super::proof::{ProveDone, VerifyDone};
use super::puzzle::PuzzleFields;
use super::record::{BadRecord, FileDone, RecordLine};
use super::scan::{HitLine, ScanDone};
use super::search::{BenchDone, SearchLine};
use super::solve::SolveFields;
use super::status::StatusFields;
use super::testing::{CaseLine, CasesDone, CompareDone, DiffersLine};
use super::tour::count::PathLine;
use super::tour::line::{TourCost, TourLine};
use super::tour::trace::StepLine;
use super::winnable::{WinnableLine, WinnableRecord};
use crate::protocol::Printer;

/// Each line has one of the shapes under oneOf. Later releases may add shapes, keys, and words where examples lists them.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Line<'a> {
    Done(RequestDone),
    Error(ErrorLine<'a>),
    Picture(Picture<'a>),
    #[serde(rename = "info")]
    Note(Note<'a>),
    #[serde(rename = "info")]
    Progress(ProgressLine),
    #[serde(rename = "info")]
    Search(SearchLine),
    #[serde(rename = "info")]
    Mate(MatingLine),
    #[serde(rename = "info")]
    GameOver(GameOver),
    BestMove(BestMoveLine),
    Perft(PerftMove),
    #[serde(rename = "Nodes")]
    PerftTotal(PerftTotal),
    #[serde(rename = "perft")]
    PerftDone(PerftDone),
    Case(CaseLine),
    #[serde(rename = "cases")]
    CasesDone(CasesDone),
    Differs(DiffersLine<'a>),
    Compare(CompareDone),
    Bench(BenchDone),
    Status(StatusFields),
    /// One record of status file.
    #[serde(rename = "record")]
    StatusRecord(RecordLine<'a, StatusFields>),
    #[serde(rename = "status")]
    StatusDone(FileDone),
    Play(GameChanged),
    Undo(GameChanged),
    Moves(LegalMoves),
    /// One record of moves file.
    #[serde(rename = "record")]
    MovesRecord(RecordLine<'a, LegalMoves>),
    #[serde(rename = "moves")]
    MovesDone(FileDone),
    #[serde(rename = "d")]
    Diagram(DiagramEnd),
    Solve(SolveFields<'a>),
    /// One record of solve file.
    #[serde(rename = "record")]
    SolveRecord(RecordLine<'a, SolveFields<'a>>),
    /// One record of solve puzzles.
    #[serde(rename = "record")]
    Puzzle(RecordLine<'a, PuzzleFields>),
    #[serde(rename = "solve")]
    SolveDone(FileDone),
    Prove(ProveDone),
    Verify(VerifyDone),
    Winnable(WinnableLine),
    /// One record of winnable file.
    #[serde(rename = "record")]
    WinnableRecord(RecordLine<'a, WinnableRecord>),
    #[serde(rename = "winnable")]
    WinnableDone(FileDone),
    #[serde(rename = "record")]
    BadRecord(BadRecord<'a>),
    Hit(HitLine<'a>),
    Scan(ScanDone),
    Tour(TourLine<'a>),
    #[serde(rename = "info")]
    TourCost(TourCost),
    Step(StepLine),
    Path(PathLine<'a>),
    Help(HelpDone),
    #[serde(rename = "id")]
    EngineName(EngineName),
    #[serde(rename = "id")]
    Author(Author),
    Option(OptionLine),
    /// Ends uci.
    UciOk,
    /// Ends isready.
    ReadyOk,
}

impl Printer<'_> {
    /// Writes a line, which is sent whole.
    pub fn line(&mut self, line: Line) {
        self.start_line(&line, false).end();
    }

    /// Writes a line that may be too long to hold, in parts. During a job, only a file's record may use this.
    pub fn long_line(&mut self, line: Line) {
        self.start_line(&line, true).end();
    }
}
