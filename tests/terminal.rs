//! The program as a person meets it: its flags, and its prompt on a pseudo-terminal.
#![cfg(unix)]

mod common;

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use common::{Process, ROOT, destrier, run};
use rustix::fs::{Mode, OFlags};
use rustix::process::{Pid, Signal};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

/// Tells a hang from a busy machine.
const TIMEOUT: Duration = Duration::from_secs(120);
const ERASE_LINE: &str = "\r\x1b[K";

/// The program on a pseudo-terminal of its own.
struct Terminal {
    process: Process,
    keys: File,
    screen: Receiver<Vec<u8>>,
    unread: String,
}

impl Terminal {
    fn start(columns: u16) -> Self {
        let master = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        pty::grantpt(&master).and_then(|()| pty::unlockpt(&master)).unwrap();
        let name = pty::ptsname(&master, Vec::new()).unwrap();
        let slave = rustix::fs::open(name, OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty()).unwrap();
        termios::tcsetwinsize(&slave, Winsize { ws_row: 24, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let stream = || slave.try_clone().unwrap();
        let mut command = destrier(&[]);
        command.env("TERM", "xterm").current_dir(ROOT).stdin(stream()).stdout(stream()).stderr(stream());
        let take_terminal =
            || Ok(rustix::process::setsid().and_then(|_| rustix::process::ioctl_tiocsctty(rustix::stdio::stdin()))?);
        // SAFETY: the child only makes two system calls, which neither allocate nor lock.
        let process = Process(unsafe { command.pre_exec(take_terminal) }.spawn().unwrap());
        let keys = File::from(master);
        let mut output = keys.try_clone().unwrap();
        let (sender, screen) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = output.read(&mut bytes)
                && sender.send(bytes[..length].to_vec()).is_ok()
            {}
        });
        let mut terminal = Self { process, keys, screen, unread: String::new() };
        terminal.until("> ");
        terminal
    }

    /// What is shown up to the end of the next `text`.
    fn until(&mut self, text: &str) -> String {
        loop {
            if let Some(at) = self.unread.find(text) {
                return self.unread.drain(..at + text.len()).collect();
            }
            let bytes =
                self.screen.recv_timeout(TIMEOUT).unwrap_or_else(|_| panic!("no {text:?} in {:?}", self.unread));
            self.unread += &String::from_utf8_lossy(&bytes);
        }
    }

    /// Types `keys`, and waits for `text`.
    fn press(&mut self, keys: &str, text: &str) -> String {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self.until(text)
    }

    /// Types `keys`, and waits for `text` and the prompt after it.
    fn ask(&mut self, keys: &str, text: &str) -> String {
        self.press(keys, text) + &self.until("> ")
    }

    fn is_in_ordinary_mode(&self) -> bool {
        termios::tcgetattr(&self.keys).unwrap().local_modes.contains(LocalModes::ICANON | LocalModes::ECHO)
    }
}

#[test]
fn lines_are_edited_recalled_and_completed() {
    let mut terminal = Terminal::start(80);
    terminal.ask("oves\x01m\r", "moves count 20");
    terminal.ask("\x1b[A\r", "moves count 20");
    terminal.ask("tou\tcou\t5\r", "count 1728");
    terminal.press("status file Cargo.to\t", "ml");
    terminal.ask("\x03", "\n");
    terminal.ask("moves\r", "moves count 20");
}

#[test]
fn a_job_is_ended_by_ctrl_c_or_stop_or_quit() {
    let mut terminal = Terminal::start(80);
    for keys in ["\x03", "stop\r"] {
        terminal.press("go infinite\r", "info depth 1 ");
        terminal.ask(keys, "bestmove");
    }
    terminal.ask("go depth 3\r", "info depth 3 ");
    terminal.press("go infinite\r", "info depth 1 ");
    terminal.press("quit\r", "bestmove");
    assert_eq!(terminal.process.wait(), 0);
    assert!(terminal.is_in_ordinary_mode());
}

#[test]
fn nothing_that_is_typed_ahead_or_pasted_is_lost() {
    let mut terminal = Terminal::start(80);
    terminal.ask("go infinite\rstop\risready\rmov", "readyok");
    terminal.ask("es\r", "moves count 20");
    terminal.ask("\x1b[200~play e4 e5\rmoves\x1b[201~\r", "moves count 29");
    terminal.ask(&format!("{}moves\r", "isready\r".repeat(200)), "moves count 29");
}

#[test]
fn the_terminal_is_put_back_after_ctrl_d_and_after_a_signal() {
    let mut terminal = Terminal::start(80);
    assert!(!terminal.is_in_ordinary_mode());
    terminal.press("\x04", "\n");
    assert_eq!(terminal.process.wait(), 0);
    assert!(terminal.is_in_ordinary_mode());

    let mut terminal = Terminal::start(80);
    rustix::process::kill_process(Pid::from_child(&terminal.process.0), Signal::TERM).unwrap();
    terminal.until("\x1b[?2004l");
    assert!(terminal.is_in_ordinary_mode());
}

#[test]
fn a_gui_gets_no_prompt_and_no_escape_code() {
    let mut terminal = Terminal::start(80);
    terminal.press("uci\nisready\n", "id name");
    let shown = terminal.until("readyok") + &terminal.press("d\ngo depth 2\n", "bestmove");
    assert!(!shown.replace("default <empty>", "").contains(['\x1b', '>']), "{shown:?}");
    assert!(terminal.is_in_ordinary_mode());
}

#[test]
fn progress_stays_on_one_line_and_is_erased() {
    let mut terminal = Terminal::start(30);
    terminal.press("go perft 12\r", "info ");
    let first = terminal.until(ERASE_LINE);
    assert!(!first.contains('\n') && "info ".len() + first.len() - ERASE_LINE.len() < 30, "{first:?}");
    terminal.press("\x03", &format!("{ERASE_LINE}error limit"));
}

#[test]
fn a_reply_is_saved_in_a_new_file_and_never_over_an_old_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let saved = |name: &str| std::fs::read_to_string(path(name));
    let mut terminal = Terminal::start(200);
    terminal.ask(&format!("d format svg > {}\r", path("my board.svg")), "string saved");
    terminal.ask(&format!("tour 5 > \"{}\"\r", path("tour")), "string saved");
    terminal.ask(&format!("d > {}\r", path("tour")), "error file");
    terminal.ask(&format!("d startpos moves e5 > {}\r", path("refused")), "error illegal-move");
    assert_eq!(saved("my board.svg").unwrap(), destrier::Game::default().to_svg());
    assert!(saved("tour").unwrap().starts_with("+--+"));
    assert!(saved("refused").is_err());

    let piped = run(&mut destrier(&[]), format!("d > {}\n", path("piped")));
    assert!(piped.stdout.starts_with("error syntax") && saved("piped").is_err());
}

#[test]
fn a_tour_is_a_grid_where_that_fits_the_width() {
    for (columns, is_grid) in [(60, false), (200, true)] {
        let shown = Terminal::start(columns).ask("tour 30x6\r", "board 30x6");
        assert_eq!(shown.contains(" squares a"), !is_grid, "{shown}");
    }
}

#[test]
fn flags_set_options_on_either_side_of_the_command() {
    let outcome = run(&mut destrier(&["--threads=2", "go", "depth", "2", "--set", "MultiPV=2", "--hash", "8"]), "");
    assert!(outcome.stdout.contains("multipv 2"), "{outcome:?}");
    let outcome = run(&mut destrier(&["--san"]), "moves\nnope\n");
    assert!(outcome.stdout.contains("Na3,") && outcome.stdout.contains("unknown-command line 2 "), "{outcome:?}");
}

#[test]
fn a_bad_flag_is_named() {
    for (flag, cause) in [
        ("--threads=0", "--threads: Threads takes a whole number"),
        ("--hash", "'--hash'"),
        ("--set=Hash", "NAME=VALUE"),
        ("--set=Hsah=1", "did you mean Hash?"),
        ("--san=1", "'--san'"),
    ] {
        let outcome = run(&mut destrier(&["moves", flag]), "");
        assert!(outcome.status == 2 && outcome.stdout.is_empty() && outcome.stderr.contains(cause), "{outcome:?}");
    }
}

#[test]
fn help_after_a_command_is_its_page() {
    let shown = |arguments: &[&str]| run(&mut destrier(arguments), "").stdout;
    assert_eq!(shown(&["tour", "8", "--help"]), shown(&["help", "tour"]));
    assert_eq!(shown(&["-h", "go"]), shown(&["help", "go"]));
    assert!(shown(&["--help"]).contains("Usage") && shown(&["--help"]).lines().all(|line| line.len() <= 80));
}
