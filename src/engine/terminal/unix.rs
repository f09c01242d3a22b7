//! What the keyboard needs of a Unix terminal.

use std::fs::File;
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::sync::Arc;
use std::thread;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::ioctl_fionbio;
use rustix::stdio::dup2_stdout;
use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::engine::inbox::Inbox;
use crate::memory::MIB;

const BRACKETED_PASTE_OFF: &[u8] = b"\x1b[?2004l";

/// Reads a line that the system has edited. `Stdin` has a buffer, where more lines would be hidden from [`line_waits`]
/// and from the editor.
pub fn read(bytes: &mut [u8]) -> io::Result<usize> {
    Ok(rustix::io::read(io::stdin(), bytes)?)
}

/// Whether stdin can be read without waiting.
pub fn line_waits() -> io::Result<bool> {
    Ok(poll(&mut [PollFd::new(&io::stdin(), PollFlags::IN)], Some(&Timespec::default()))? > 0)
}

/// Makes Ctrl-C stop the jobs, until `uci`. A signal that ends the process first puts the terminal back as it was.
pub fn watch_signals(inbox: Arc<Inbox>) -> io::Result<()> {
    let modes = tcgetattr(io::stdin())?;
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGHUP, SIGQUIT])?;
    let watch = move || {
        for signal in &mut signals {
            if signal == SIGINT && !inbox.has_seen_uci() {
                inbox.stop_all();
                continue;
            }
            if tcgetattr(io::stdin()).is_ok_and(|now| now.local_modes != modes.local_modes) {
                let _ = tcsetattr(io::stdin(), OptionalActions::Now, &modes);
                let _ = rustix::io::write(io::stdout(), BRACKETED_PASTE_OFF);
            }
            let _ = emulate_default_handler(signal);
        }
    };
    thread::Builder::new().name("signals".into()).stack_size(MIB).spawn(watch).map(drop)
}

/// Runs `read` while stdout shows nothing, and a read of stdin fails where it would wait.
pub fn read_ahead(read: impl FnOnce() -> String) -> io::Result<String> {
    let _unseen = Unseen { stdout: io::stdout().as_fd().try_clone_to_owned()? };
    dup2_stdout(File::options().write(true).open("/dev/null")?)?;
    ioctl_fionbio(io::stdin(), true)?;
    Ok(read())
}

struct Unseen {
    stdout: OwnedFd,
}

impl Drop for Unseen {
    fn drop(&mut self) {
        let _ = ioctl_fionbio(io::stdin(), false);
        let _ = dup2_stdout(&self.stdout);
    }
}
