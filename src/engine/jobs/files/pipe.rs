//! Opening and reading a file that may have nothing to read yet, such as a FIFO, so that `stop` ends the wait.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use crate::budget::Signal;

/// The time between two looks at the stop signal.
const POLL_MS: i32 = 10;

/// Opens `path` without waiting for a writer. A read that has to wait fails once `stop` is raised.
pub fn open(path: &Path, stop: Signal) -> io::Result<Box<dyn Read + Send>> {
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?;
    Ok(if file.metadata()?.is_file() { Box::new(file) } else { Box::new(Pipe { file, stop }) })
}

/// It polls, because a thread left blocked in a read would take input from the pipe's next reader.
struct Pipe {
    file: File,
    stop: Signal,
}

impl Pipe {
    /// Waits briefly for input or its end. A FIFO that has had no writer yet has neither, though a read gives 0 bytes.
    fn is_ready(&self) -> io::Result<bool> {
        let mut request = libc::pollfd { fd: self.file.as_raw_fd(), events: libc::POLLIN, revents: 0 };
        // SAFETY: the pointer is to one live `pollfd`, which is all that the call writes.
        match unsafe { libc::poll(&mut request, 1, POLL_MS) } {
            -1 => Err(io::Error::last_os_error()),
            ready => Ok(ready > 0),
        }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.stop.raised() {
            match self.is_ready().and_then(|ready| ready.then(|| self.file.read(buffer)).transpose()) {
                Ok(Some(length)) => return Ok(length),
                Ok(None) => {}
                Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
                Err(error) => return Err(error),
            }
        }
        Err(io::Error::other("stopped"))
    }
}
