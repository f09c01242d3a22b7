//! Chess diagrams, with White at the bottom: plain text, colours for a terminal, and SVG.

mod marks;
pub(super) mod shapes;
mod svg;
mod text;

pub use text::{colored_lines, plain_lines};
