//! From typed results to words, as text or JSON.

pub mod board;
pub mod explain;
pub mod export;
pub mod go;
pub mod help;
pub mod process;
pub mod puzzle;
pub mod record;
pub mod scan;
pub mod search;
pub mod solve;
pub mod tour;
pub mod trap;
pub mod winnable;
