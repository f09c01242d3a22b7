//! From a line to a [`Command`](command::Command).
//!
//! A line goes one way. `normalize` makes plain text of its bytes, and `command` parses that with one `nom` grammar.
//! `grammar` and `numbers` read single words, and `arguments` fills a command's struct from them. The longer commands
//! have a file each.

pub mod arguments;
pub mod command;
#[cfg(feature = "cli")]
pub mod complete;
pub mod file;
pub mod go;
pub mod grammar;
pub mod normalize;
pub mod numbers;
pub mod position;
pub mod prove;
pub mod scan;
pub mod solve;
pub mod suggest;
pub mod testing;
pub mod tour;
pub mod verb;
pub mod winnable;
