//! Diagnostics, for the `log` crate and for UCI's `debug on`.
//!
//! A logger belongs to the whole process, but `debug on` to one engine. So a thread can also keep its messages, for
//! the engine to send as `info string` lines. With both off, a message costs two loads and is never formatted.

use std::cell::RefCell;
use std::fmt;

thread_local! {
    /// The messages that wait to be sent, if this thread keeps them.
    static KEPT: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Logs at the `debug` level, and keeps the message if this thread does.
macro_rules! debug {
    ($($message:tt)*) => {
        if log::log_enabled!(log::Level::Debug) || $crate::logging::is_keeping() {
            $crate::logging::record(module_path!(), format_args!($($message)*));
        }
    };
}
pub(crate) use debug;

#[cold]
pub fn record(module: &str, message: fmt::Arguments) {
    log::debug!(target: module, "{message}");
    if is_keeping() {
        keep(vec![message.to_string()]);
    }
}

pub fn is_keeping() -> bool {
    KEPT.with_borrow(Option::is_some)
}

/// Starts or stops keeping this thread's messages.
pub fn set_keeping(on: bool) {
    KEPT.set(on.then(Vec::new));
}

/// The messages kept since the last call.
pub fn take() -> Vec<String> {
    KEPT.with_borrow_mut(|kept| kept.as_mut().map(std::mem::take).unwrap_or_default())
}

/// Adds `messages`, which may be another thread's, to those kept.
pub fn keep(messages: Vec<String>) {
    KEPT.with_borrow_mut(|kept| kept.as_mut().map(|kept| kept.extend(messages)));
}

/// Logs each line of `bytes` at the `trace` level, after `direction`.
pub fn trace_lines(direction: &str, bytes: &[u8]) {
    if log::log_enabled!(log::Level::Trace) {
        for line in String::from_utf8_lossy(bytes).lines() {
            log::trace!("{direction} {}", line.replace(char::is_control, "\u{fffd}"));
        }
    }
}
