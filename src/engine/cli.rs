//! The command line.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use super::Engine;
use crate::protocol::parse::grammar::unknown;

const FLAGS: &[&str] = &["--json", "--no-timing", "--help", "--version"];
const USAGE: &str = "\
Destrier, a chess engine that proves its answers.

Usage: destrier [FLAGS]            read commands from stdin
       destrier [FLAGS] COMMAND    run one command, such as: destrier tour 8

Flags:
  --json         write each line as a JSON object
  --no-timing    leave out times and progress lines, for output that repeats
  -h, --help     show this text
  -V, --version  show the version

`destrier help` lists the commands. RUST_LOG=debug logs to stderr.
The exit status is 0, 1 if a command was refused, or 2 for a bad flag.";

/// Runs the `destrier` program with `arguments`, which do not include its name, on this process's standard streams.
pub fn run_program(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let _ = env_logger::try_init();
    let (mut engine, mut command) = (Engine::new(), Vec::new());
    for argument in arguments {
        match &*argument.to_string_lossy() {
            "--json" => engine.style.json = true,
            "--no-timing" => engine.style.timing = false,
            "--help" | "-h" => return say(USAGE),
            "--version" | "-V" => return say(concat!("destrier ", env!("CARGO_PKG_VERSION"))),
            "--" if command.is_empty() => {}
            // Once the command has begun, a dash may be a FEN's empty field, a null move or a negative number.
            flag if flag.starts_with('-') && (command.is_empty() || flag.starts_with("--") && flag.len() > 2) => {
                return complain(unknown(flag, FLAGS, "a flag"), 2);
            }
            word => command.push(word.replace(['\n', '\r'], " ")),
        }
    }

    engine.style.terminal = io::stdout().is_terminal();
    engine.from_arguments = !command.is_empty();
    engine.interactive =
        engine.style.terminal && io::stdin().is_terminal() && !engine.from_arguments && !engine.style.json;
    let outcome = if engine.from_arguments {
        engine.run(io::Cursor::new(command.join(" ")), raw_stdout())
    } else {
        engine.run(io::stdin(), raw_stdout())
    };
    match outcome {
        Ok(refused) => ExitCode::from(u8::from(refused > 0)),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => complain(error, 1),
    }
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
    let _ = writeln!(io::stdout(), "{text}");
    ExitCode::SUCCESS
}

fn complain(message: impl std::fmt::Display, status: u8) -> ExitCode {
    let _ = writeln!(io::stderr(), "destrier: {message}");
    ExitCode::from(status)
}
