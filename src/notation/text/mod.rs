//! From bytes to lines of plain text, and back into a message.

pub mod encoding;
pub mod lines;
pub mod quote;
pub mod typography;
