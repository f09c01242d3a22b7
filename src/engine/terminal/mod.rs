//! The terminal: its size, what it can show, and the keyboard of a person who types at it.

#[cfg(feature = "cli")]
mod completer;
#[cfg(feature = "cli")]
mod editor;
#[cfg(feature = "cli")]
mod keyboard;
pub mod saving;
#[cfg(feature = "cli")]
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::env;
use std::io::{self, Read};
use std::sync::Arc;

use super::inbox::Inbox;
use crate::render::SCREEN_COLUMNS;

pub const PROMPT: &str = "> ";

/// A size in characters.
pub struct Size {
    pub columns: usize,
    pub rows: usize,
}

/// The size of the terminal now, or the traditional one if that is unknown.
pub fn size() -> Size {
    #[cfg(feature = "cli")]
    if let Some((columns, rows)) = terminal_size::terminal_size() {
        return Size { columns: columns.0.into(), rows: rows.0.into() };
    }
    Size { columns: SCREEN_COLUMNS, rows: 24 }
}

/// Whether the terminal is of a kind that obeys escape codes. A Windows console is first told to.
pub fn takes_escape_codes() -> bool {
    anstyle_query::windows::enable_ansi_colors() != Some(false)
        && env::var_os("TERM").is_none_or(|name| name != "dumb" && name != "emacs" && name != "cons25")
}

/// Whether the user has not turned colours off.
pub fn wants_color() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// Whether the [`keyboard`](fn@keyboard) edits lines. It then shows the prompt too.
pub fn edits_lines() -> bool {
    cfg!(feature = "cli") && takes_escape_codes()
}

/// The lines that a person types. From now on, Ctrl-C stops the jobs of `inbox`.
#[cfg(feature = "cli")]
pub fn keyboard(inbox: &Arc<Inbox>) -> io::Result<Box<dyn Read + Send>> {
    system::watch_signals(Arc::clone(inbox))?;
    Ok(if edits_lines() { Box::new(keyboard::Keyboard::new(Arc::clone(inbox))?) } else { Box::new(io::stdin()) })
}

/// The lines that a person types, as the system edits them.
#[cfg(not(feature = "cli"))]
pub fn keyboard(_: &Arc<Inbox>) -> io::Result<Box<dyn Read + Send>> {
    Ok(Box::new(io::stdin()))
}
