//! Runs the real binary, and compares what it prints.

// Each test crate compiles this module and uses a part of it.
#![allow(dead_code)]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

/// The binary under test.
pub const BINARY: &str = env!("CARGO_BIN_EXE_destrier");

/// The top of the repository.
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Tells a hang from a busy machine. No test measures speed.
const TIMEOUT: Duration = Duration::from_secs(120);

/// Whether expected output is to be rewritten instead of checked.
pub fn updating() -> bool {
    std::env::var_os("UPDATE_GOLDEN").is_some_and(|value| value == "1")
}

/// The binary with these arguments, and logging off.
pub fn destrier(arguments: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments).env_remove("RUST_LOG");
    command
}

/// What a finished process left behind.
#[derive(Debug)]
pub struct Outcome {
    pub stdout: String,
    pub stderr: String,
    pub status: i32,
}

/// Pipes `input` to `command` and waits for it to end.
pub fn run(command: &mut Command, input: impl Into<Vec<u8>>) -> Outcome {
    let mut process = Process::spawn(command);
    let mut stdin = process.stdin();
    let input = input.into();
    // The write fails if the process ends before reading everything, which it may.
    thread::spawn(move || stdin.write_all(&input));
    let stdout = read_in_background(process.0.stdout.take().unwrap());
    let stderr = read_in_background(process.0.stderr.take().unwrap());
    let status = process.wait();
    Outcome { stdout: stdout.join().unwrap(), stderr: stderr.join().unwrap(), status }
}

/// The `.in` files of the golden transcripts.
pub fn golden_inputs() -> Vec<PathBuf> {
    let folder = fs::read_dir(Path::new(ROOT).join("tests/golden")).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    paths.sort();
    assert!(!paths.is_empty(), "no transcripts found");
    paths
}

/// Runs the transcript at `path` in its own folder, with `flags` and those of its first line.
pub fn run_golden(path: &Path, flags: &[&str]) -> Outcome {
    let input = fs::read(path).unwrap();
    let text = String::from_utf8_lossy(&input).into_owned();
    let own_flags = text.lines().next().and_then(|line| line.strip_prefix("# flags:")).unwrap_or_default();
    run(destrier(flags).args(own_flags.split_whitespace()).current_dir(path.parent().unwrap()), input)
}

fn read_in_background(mut pipe: impl Read + Send + 'static) -> JoinHandle<String> {
    thread::spawn(move || {
        let mut text = String::new();
        pipe.read_to_string(&mut text).expect("output is UTF-8");
        text
    })
}

/// A child with all three streams piped, killed if a test fails before it ends.
pub struct Process(pub Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(command.spawn().expect("the process starts"))
    }

    pub fn stdin(&mut self) -> ChildStdin {
        self.0.stdin.take().unwrap()
    }

    /// The exit status. Panics on a hang, or on death by a signal.
    pub fn wait(&mut self) -> i32 {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status.code().unwrap_or_else(|| panic!("the process died: {status}"));
            }
            assert!(Instant::now() < deadline, "the process is still running after {TIMEOUT:?}");
            thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Both fail harmlessly when the process has already ended.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A running engine, driven line by line with its input held open, as a GUI does it.
pub struct Live {
    process: Process,
    stdin: ChildStdin,
    lines: Receiver<String>,
}

impl Live {
    pub fn start() -> Self {
        let mut process = Process::spawn(&mut destrier(&[]));
        let stdout = BufReader::new(process.0.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || stdout.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        Self { stdin: process.stdin(), process, lines }
    }

    /// Sends one or more lines.
    pub fn send(&mut self, commands: &str) {
        self.stdin.write_all(format!("{commands}\n").as_bytes()).expect("the engine is reading");
    }

    /// The next lines, up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let deadline = Instant::now() + TIMEOUT;
        let mut seen: Vec<String> = Vec::new();
        while !seen.last().is_some_and(|line| line.starts_with(prefix)) {
            match self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(line) => seen.push(line),
                Err(RecvTimeoutError::Timeout) => panic!("no `{prefix}` in time, after {seen:#?}"),
                Err(RecvTimeoutError::Disconnected) => panic!("output ended before `{prefix}`, after {seen:#?}"),
            }
        }
        seen
    }

    /// The most memory that the process has held, on Linux.
    pub fn peak_mib(&self) -> usize {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.0.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
        peak.trim_end_matches("kB").trim().parse::<usize>().unwrap() >> 10
    }

    /// Waits for the engine to end by itself. Gives its exit status and the lines not yet read.
    pub fn finish(mut self) -> (i32, Vec<String>) {
        (self.process.wait(), self.lines.iter().collect())
    }
}

/// A unified diff, for a failure message.
pub fn diff(expected: &str, actual: &str) -> String {
    similar::TextDiff::from_lines(expected, actual).unified_diff().header("expected", "actual").to_string()
}

/// The legal moves, by cozy-chess.
pub fn legal(board: &cozy_chess::Board) -> Vec<cozy_chess::Move> {
    let mut moves = Vec::new();
    board.generate_moves(|batch| {
        moves.extend(batch);
        false
    });
    moves
}
