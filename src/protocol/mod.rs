//! The text that crosses the pipe: [`Command`]s in, and replies out as text or JSON.

pub mod parse;
mod printer;
mod refusal;
pub mod reply;

pub use parse::command::{Command, PositionText, Verb};
pub use parse::go::Go;
pub use parse::solve::{SolveCommand, read_stipulation};
pub use parse::tour::{Census, FindTour, Format, TourCommand, VerifyTour, asks_for_svg};
pub use printer::{Line, Printer, Reply, Sink, Style};
pub use refusal::{Code, Refusal};
