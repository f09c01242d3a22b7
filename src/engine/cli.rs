//! The command line.

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use lexopt::{Arg, Parser};

use super::{Engine, terminal};
use crate::memory;
use crate::notation::Quoted;
use crate::protocol::SCHEMA;
use crate::protocol::parse::suggest::unknown;
use crate::protocol::reply::help::Help;

const FLAGS: &[&str] =
    &["--json", "--no-timing", "--san", "--threads", "--hash", "--set", "--schema", "--help", "--version"];
const VERSION: &str = concat!("destrier ", env!("CARGO_PKG_VERSION"));
const USAGE: &str = "\
Destrier, a chess engine that proves its answers.

Usage: destrier [FLAGS]            read commands from stdin
       destrier [FLAGS] COMMAND    run one command, such as: destrier tour 8

Flags:
  --json            write each line as a JSON object
  --schema          show the JSON Schema of those objects
  --no-timing       leave out times and progress, for output that repeats
  --san             write moves in SAN, as Nf3
  --threads N       work on N threads (default: every core; one for go)
  --hash MIB        use at most this much memory (default: 1024)
  --set NAME=VALUE  set any option; `destrier uci` lists them
  -h, --help        show this text, or after a command, its page
  -V, --version     show the version

`destrier help` lists the commands. RUST_LOG=debug logs to stderr.
The exit status is 1 if a command was refused or a check failed, and 2 for a
bad flag.";

/// Runs the `destrier` program with `arguments`, which do not include its name, on this process's standard streams.
pub fn run_program(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    memory::tune_allocator();
    #[cfg(feature = "cli")]
    let _ = env_logger::Builder::from_default_env().filter_module("rustyline", log::LevelFilter::Off).try_init();
    let mut engine = Engine::new();
    let command = match read_arguments(Parser::from_args(arguments), &mut engine) {
        Ok(Task::Run(command)) => command,
        Ok(Task::Print(text)) => return say(text),
        Err(message) => return complain(message, 2),
    };
    engine.style.terminal = io::stdout().is_terminal();
    engine.style.redraw = engine.style.terminal && !engine.style.json && terminal::takes_escape_codes();
    engine.style.color = engine.style.redraw && terminal::wants_color();
    engine.from_arguments = !command.is_empty();
    engine.interactive =
        engine.style.terminal && io::stdin().is_terminal() && !engine.from_arguments && !engine.style.json;
    let outcome = if engine.from_arguments {
        let line = command.join(OsStr::new(" ")).to_string_lossy().replace(['\n', '\r'], " ");
        engine.path_arguments = command.into_iter().skip_while(|word| !ends_with_file(word)).skip(1).collect();
        engine.run(line.as_bytes(), raw_stdout())
    } else {
        engine.run_on_stdin(&mut raw_stdout())
    };
    exit_status(outcome.map(|refused| ExitCode::from(u8::from(refused > 0))))
}

/// Whether the last word of an argument, which may hold several, is `file`.
fn ends_with_file(argument: &OsStr) -> bool {
    let last = argument.to_str().and_then(|words| words.split_whitespace().next_back());
    last.is_some_and(|word| word.eq_ignore_ascii_case("file"))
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
    Run(Vec<OsString>),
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
                command.push(word);
            }
            continue;
        }
        match parser.next().map_err(|error| error.to_string())? {
            None => return Ok(Task::Run(command)),
            Some(Arg::Long("json")) => engine.style.json = true,
            Some(Arg::Long("no-timing")) => engine.style.timing = false,
            Some(Arg::Long("schema")) => return Ok(Task::Print(&SCHEMA)),
            Some(Arg::Long("san")) => set_option(engine, "--san", "SAN", "true")?,
            Some(Arg::Long("threads")) => set_option(engine, "--threads", "Threads", &value(&mut parser)?)?,
            Some(Arg::Long("hash")) => set_option(engine, "--hash", "Hash", &value(&mut parser)?)?,
            Some(Arg::Long("set")) => {
                let setting = value(&mut parser)?;
                let Some((name, value)) = setting.split_once('=') else {
                    return Err(format!("--set takes NAME=VALUE, such as MultiPV=3, not {}", Quoted(&setting)));
                };
                set_option(engine, "--set", name, value)?;
            }
            Some(Arg::Long("help") | Arg::Short('h')) => {
                return Ok(help(command.into_iter().next().or_else(|| parser.value().ok())));
            }
            Some(Arg::Long("version") | Arg::Short('V')) => return Ok(Task::Print(VERSION)),
            Some(Arg::Long(name)) => return Err(unknown(&format!("--{name}"), FLAGS, "a flag")),
            Some(Arg::Short(letter)) => return Err(unknown(&format!("-{letter}"), FLAGS, "a flag")),
            Some(Arg::Value(word)) if word == "-" => return Err(unknown("-", FLAGS, "a flag")),
            Some(Arg::Value(word)) => command.push(word),
        }
    }
}

/// The value of the flag that has just been read.
fn value(parser: &mut Parser) -> Result<String, String> {
    parser.value().map(|value| value.to_string_lossy().into_owned()).map_err(|error| error.to_string())
}

fn set_option(engine: &mut Engine, flag: &str, name: &str, value: &str) -> Result<(), String> {
    engine.set_option(name, value).map_err(|error| format!("{flag}: {error}"))
}

/// The page of the command that `argument` starts, or else the usage.
fn help(argument: Option<OsString>) -> Task {
    match argument.as_deref().and_then(|words| words.to_str()?.split_whitespace().next()) {
        Some(topic) if Help::on(Some(topic)).is_ok() => Task::Run(vec!["help".into(), topic.into()]),
        _ => Task::Print(USAGE),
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
