//! Files of positions and games: FEN and EPD lists, tables, JSON lines, PGN, Popeye's input and Olive's YAML, told
//! apart by their first record.
//!
//! A [`Reader`] only finds where each [`Record`] begins and ends, so that a bad one never costs its neighbours. The
//! work of reading a record is left to [`Record::game`], which any thread can do.
//!
//! ```
//! use destrier::{Verdict, records::Reader};
//!
//! let pgn = "[Black \"Ann\"]\n1. f3 e5 2. g4 Qh4# 0-1\n\n[Black \"Bob\"]\n1. e4 e5 *\n";
//! let mut winners = Vec::new();
//! for record in Reader::new(pgn.as_bytes()) {
//!     let record = record?;
//!     if record.game()?.status().verdict() == Verdict::Checkmate {
//!         winners.extend(record.tag("Black").map(String::from));
//!     }
//! }
//! assert_eq!(winners, ["Ann"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod detect;
mod diagram;
mod error;
mod exercise;
pub(crate) mod export;
mod fields;
mod json;
mod lines;
mod list;
mod main_line;
mod pgn;
mod popeye;
mod problem;
mod puzzle_line;
mod reader;
mod record;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use error::Cause;
pub use error::{ErrorKind, RecordError};
pub use exercise::Exercise;
pub use reader::Reader;
pub use record::Record;
