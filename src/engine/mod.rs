//! The process: reading commands, queueing them, and running each in its turn.

pub mod cli;
mod fault;
mod inbox;
mod jobs;
mod lookahead;
mod options;
mod session;
mod syzygy;
mod tables;
mod terminal;

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::sync::Arc;
use std::thread;

use crate::budget::STACK_BYTES;
use crate::memory::MIB;
use crate::protocol::{Line, Printer, Sink, Style};
use inbox::Inbox;
use lookahead::Lookahead;
pub use options::OptionError;
use options::Options;
use session::Session;
use terminal::saving::SavedFile;

/// The engine, on any reader and writer. `protocol.md` describes what they carry.
///
/// ```
/// let commands = String::from("moves\n");
/// let mut replies = Vec::new();
/// let refused = destrier::Engine::new().run(commands.as_bytes(), &mut replies)?;
/// assert!(replies.starts_with(b"moves count 20 legal a2a3,a2a4,"));
/// assert_eq!(refused, 0);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Engine {
    style: Style,
    /// The options that each run starts with.
    options: Options,
    /// Whether to greet and prompt.
    interactive: bool,
    /// Whether the one command came as arguments, which leaves stdin and stderr free for it to use.
    from_arguments: bool,
    /// The arguments after `file`, as the system gave them.
    path_arguments: Vec<OsString>,
}

impl Engine {
    /// An engine that replies in text, with times.
    pub fn new() -> Self {
        Self {
            style: Style { timing: true, ..Style::default() },
            options: Options::default(),
            interactive: false,
            from_arguments: false,
            path_arguments: Vec::new(),
        }
    }

    /// Replies in JSON, as `--json` does.
    #[must_use]
    pub fn json(mut self, json: bool) -> Self {
        self.style.json = json;
        self
    }

    /// Shows times and progress lines; `false` is `--no-timing`.
    #[must_use]
    pub fn timing(mut self, timing: bool) -> Self {
        self.style.timing = timing;
        self
    }

    /// Sets an option before the first command, as `setoption` and `--set` do.
    ///
    /// ```
    /// let engine = destrier::Engine::new().option("SAN", "true")?.option("Hash", "16")?;
    /// let mut replies = Vec::new();
    /// engine.run("moves".as_bytes(), &mut replies)?;
    /// assert!(replies.starts_with(b"moves count 20 legal Na3,Nc3,"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such option, or it does not take that value.
    pub fn option(mut self, name: &str, value: &str) -> Result<Self, OptionError> {
        self.set_option(name, value).map(|()| self)
    }

    fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.options.set(name, Some(value.trim()), || ()).map(drop)
    }

    /// Runs the commands of `input` until `quit` or its end, and returns how many were refused, or found a fault in what
    /// they checked. Those after `uci` do not count.
    ///
    /// # Errors
    /// If the input cannot be read, the output cannot be written, or no thread can be started. As `input` may be
    /// borrowed, a read of it that is under way has to end before the error is returned.
    pub fn run(&self, mut input: impl Read + Send, mut output: impl Write + Send) -> io::Result<u64> {
        let inbox = Inbox::default();
        thread::scope(|scope| {
            light_thread("reader").spawn_scoped(scope, || Lookahead::run(&mut input, &inbox, self.style.timing))?;
            self.serve(&inbox, &mut output)
        })
    }

    /// As [`run`](Self::run), but leaves the reading thread behind if the output fails: stdin may stay open for ever.
    fn run_on_stdin(&self, output: &mut (dyn Write + Send)) -> io::Result<u64> {
        let inbox = Arc::new(Inbox::default());
        let reader = Arc::clone(&inbox);
        let timing = self.style.timing;
        let mut input = if self.interactive { terminal::keyboard(&inbox)? } else { Box::new(io::stdin()) };
        light_thread("reader").spawn(move || Lookahead::run(&mut input, &reader, timing))?;
        self.serve(&inbox, output)
    }

    /// Runs the commands that another thread puts in `inbox`.
    fn serve(&self, inbox: &Inbox, output: &mut (dyn Write + Send)) -> io::Result<u64> {
        let sink = Sink::new(output, inbox.stop.clone());
        let refused = thread::scope(|scope| {
            let _closing = inbox.close_on_drop();
            let answer_pings = || {
                let mut out = Printer::new(&sink, self.style);
                inbox.answer_pings(|ping| {
                    out.style.request = ping.request;
                    if ping.ready {
                        out.line(Line::ReadyOk);
                    }
                    out.end_request(false);
                    out.flush();
                });
            };
            light_thread("pings").spawn_scoped(scope, answer_pings)?;
            let work = || Session::new(self, inbox, Printer::new(&sink, self.style), &SavedFile::default()).serve();
            let worker =
                thread::Builder::new().name("jobs".into()).stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        sink.into_result().map(|()| refused)
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// A thread that does not search. Its stack is set here, so that `RUST_MIN_STACK` cannot use up a capped address space.
fn light_thread(name: &str) -> thread::Builder {
    thread::Builder::new().name(name.into()).stack_size(2 * MIB)
}
