//! The command line.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use lexopt::{Arg, Parser};

use super::Engine;
use crate::memory;
use crate::protocol::SCHEMA;
use crate::protocol::parse::suggest::unknown;

const FLAGS: &[&str] = &["--json", "--no-timing", "--schema", "--help", "--version"];
const VERSION: &str = concat!("destrier ", env!("CARGO_PKG_VERSION"));
const USAGE: &str = "\
Destrier, a chess engine that proves its answers.

Usage: destrier [FLAGS]            read commands from stdin
       destrier [FLAGS] COMMAND    run one command, such as: destrier tour 8

Flags:
  --json         write each line as a JSON object
  --schema       show the JSON Schema of those objects
  --no-timing    leave out times and progress lines, for output that repeats
  -h, --help     show this text
  -V, --version  show the version

`destrier help` lists the commands. RUST_LOG=debug logs to stderr.
The exit status is 0, 1 if a command was refused, or 2 for a bad flag.";

/// Runs the `destrier` program with `arguments`, which do not include its name, on this process's standard streams.
pub fn run_program(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    memory::limit_arenas();
    #[cfg(feature = "cli")]
    let _ = env_logger::try_init();
    let mut engine = Engine::new();
    let command = match read_arguments(Parser::from_args(arguments), &mut engine) {
        Ok(Task::Run(command)) => command,
        Ok(Task::Print(text)) => return say(text),
        Err(message) => return complain(message, 2),
    };
    engine.style.terminal = io::stdout().is_terminal();
    engine.style.color = engine.style.terminal
        && !engine.style.json
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    engine.from_arguments = !command.is_empty();
    engine.interactive =
        engine.style.terminal && io::stdin().is_terminal() && !engine.from_arguments && !engine.style.json;
    let outcome = if engine.from_arguments {
        engine.run(command.join(" ").replace(['\n', '\r'], " ").as_bytes(), raw_stdout())
    } else {
        engine.run_on_stdin(&mut raw_stdout())
    };
    exit_status(outcome.map(|refused| ExitCode::from(u8::from(refused > 0))))
}

/// A failure of input or output is reported, unless the reader of the output has just gone away.
fn exit_status(outcome: io::Result<ExitCode>) -> ExitCode {
    match outcome {
        Ok(status) => status,
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => complain(error, 1),
    }
}

/// What the arguments ask for.
enum Task {
    /// The words of one command, or none to read commands from stdin.
    Run(Vec<String>),
    Print(&'static str),
}

/// Sets the flags in `engine`.
fn read_arguments(mut parser: Parser, engine: &mut Engine) -> Result<Task, String> {
    let mut command = Vec::new();
    loop {
        // Flags count on either side of a `--`, which `cargo run` users often double.
        let is_word = |word: &OsStr| word == "--" || !command.is_empty() && !is_late_flag(word);
        if let Some(word) = parser.try_raw_args().and_then(|mut words| words.next_if(is_word)) {
            if word != "--" || !command.is_empty() {
                command.push(word.to_string_lossy().into_owned());
            }
            continue;
        }
        match parser.next().map_err(|error| error.to_string())? {
            None => return Ok(Task::Run(command)),
            Some(Arg::Long("json")) => engine.style.json = true,
            Some(Arg::Long("no-timing")) => engine.style.timing = false,
            Some(Arg::Long("schema")) => return Ok(Task::Print(SCHEMA)),
            Some(Arg::Long("help") | Arg::Short('h')) => return Ok(Task::Print(USAGE)),
            Some(Arg::Long("version") | Arg::Short('V')) => return Ok(Task::Print(VERSION)),
            Some(Arg::Long(name)) => return Err(unknown(&format!("--{name}"), FLAGS, "a flag")),
            Some(Arg::Short(letter)) => return Err(unknown(&format!("-{letter}"), FLAGS, "a flag")),
            Some(Arg::Value(word)) if word == "-" => return Err(unknown("-", FLAGS, "a flag")),
            Some(Arg::Value(word)) => command.push(word.to_string_lossy().into_owned()),
        }
    }
}

/// Whether a word is a flag although the command has begun. There, a dash may be a FEN's empty field, a null move or
/// a negative number.
fn is_late_flag(word: &OsStr) -> bool {
    word == "-h" || word == "-V" || word.as_encoded_bytes().starts_with(b"--")
}

/// Replies are buffered already, and `Stdout` would scan each byte again for line ends.
fn raw_stdout() -> Box<dyn Write + Send> {
    #[cfg(unix)]
    if let Ok(descriptor) = std::os::fd::AsFd::as_fd(&io::stdout()).try_clone_to_owned() {
        return Box::new(std::fs::File::from(descriptor));
    }
    Box::new(io::stdout())
}

fn say(text: &str) -> ExitCode {
    let mut output = raw_stdout();
    let written = output.write_all(format!("{text}\n").as_bytes()).and_then(|()| output.flush());
    exit_status(written.map(|()| ExitCode::SUCCESS))
}

fn complain(message: impl std::fmt::Display, status: u8) -> ExitCode {
    let _ = writeln!(io::stderr(), "destrier: {message}");
    ExitCode::from(status)
}
