//! What the keyboard needs of a Windows console. It keeps what is typed during a job until the next prompt.

use std::io::{self, Read};
use std::process;
use std::sync::Arc;

use crate::engine::inbox::Inbox;

/// The exit status of a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

pub fn read(bytes: &mut [u8]) -> io::Result<usize> {
    io::stdin().read(bytes)
}

/// A console has keys, and no lines until a read waits for one.
pub fn line_waits() -> io::Result<bool> {
    Ok(false)
}

/// Makes Ctrl-C stop the jobs, until `uci`.
pub fn watch_signals(inbox: Arc<Inbox>) -> io::Result<()> {
    let interrupt = move || if inbox.has_seen_uci() { process::exit(INTERRUPTED) } else { inbox.stop_all() };
    ctrlc::set_handler(interrupt).map_err(io::Error::other)
}

/// The editor takes one key at a time from a console, so it never holds any.
pub fn read_ahead(_: impl FnOnce() -> String) -> io::Result<String> {
    Ok(String::new())
}
