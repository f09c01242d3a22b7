//! The text that crosses the pipe: [`Command`]s in, and replies out as text or JSON.

pub mod parse;
mod printer;
mod refusal;
pub mod reply;
mod request;

pub use parse::command::{Command, DiagramFormat, Intent, Statement};
pub use parse::file::{FileFormat, PuzzleFormat};
pub use parse::go::Go;
pub use parse::normalize::normalize;
pub use parse::position::PositionText;
pub use parse::prove::ProveCommand;
pub use parse::scan::ScanCommand;
pub use parse::solve::{SolveCommand, read_stipulation};
pub use parse::testing::{CasesCommand, FileCommand, PerftCommand};
pub use parse::tour::{CountRequest, FindRoute, FindTour, Format, TourCommand, VerifyTour};
pub use parse::verb::{Verb, skip_unknown};
pub use parse::winnable::WinnableCommand;
pub use printer::{Deliver, Printer, Reply, Sink, Style};
pub use refusal::{Code, Refusal};
pub use reply::line::Line;
pub use reply::schema::SCHEMA;
pub use request::RequestId;
