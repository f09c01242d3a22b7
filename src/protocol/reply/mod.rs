//! From typed results to lines. One struct describes each line, and its text, JSON and schema all come from that.
//!
//! To add a line:
//! 1. Write a struct that derives `Serialize` and `JsonSchema`. Its doc comments become the schema's descriptions.
//! 2. Add it to [`Line`](line::Line), whose variant gives the line's first word.
//! 3. Send it with `out.line(Line::Moves(...))`.
//!
//! [`text`](super::printer::text) says how fields look in the text form.

pub mod board;
pub mod explain;
pub mod export;
pub mod go;
pub mod help;
pub mod line;
mod message;
pub mod perft;
pub mod process;
pub mod proof;
pub mod puzzle;
pub mod record;
pub mod scan;
pub mod schema;
pub mod search;
pub mod solve;
pub mod status;
pub mod testing;
pub mod tour;
mod value;
pub mod winnable;
