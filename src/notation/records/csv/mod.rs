//! Tables with a column of FENs or of moves, as spreadsheets and the Lichess databases save them.

mod cells;
mod layout;
mod rows;

pub use cells::closing_quote;
pub use layout::{Content, Layout};
pub use rows::{Rows, is_blank};
