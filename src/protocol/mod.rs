//! The text that crosses the pipe: [`Command`]s in, and replies out as text or JSON.

pub mod census_reply;
mod command;
mod go_command;
pub mod grammar;
pub mod help;
mod position;
mod printer;
pub mod record_reply;
mod refusal;
pub mod reply;
pub mod search_reply;
mod solve_command;
pub mod solve_reply;
mod tour_command;
mod tour_numbers;
pub mod tour_reply;
mod tour_squares;
mod tour_stream;
pub mod typing;

pub use command::{Command, PositionText, Verb};
pub use go_command::Go;
pub use printer::{Line, Printer, Reply, Sink, Style};
pub use refusal::{Code, Refusal};
pub use solve_command::{SolveCommand, read_stipulation};
pub use tour_command::{Census, FindTour, Format, TourCommand, VerifyTour, asks_for_svg};
