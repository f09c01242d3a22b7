//! The commands that cannot wait their turn, which the reading thread picks out.

use std::io::Read;

use super::fault;
use super::inbox::{Inbox, Ping, Scanned};
use crate::notation::text::lines;
use crate::protocol::{RequestId, Verb, normalize, skip_unknown};

/// What the reading thread knows of the lines so far.
pub struct Lookahead {
    /// The number of the last line.
    line: u64,
    quit: bool,
    uci: bool,
    timing: bool,
    /// Whether an `isready` has come since the last search, and waits for its end.
    ready_is_pending: bool,
}

impl Lookahead {
    /// The reading thread's work: fills `inbox` from `input`.
    pub fn run(input: &mut dyn Read, inbox: &Inbox, timing: bool) {
        let mut lookahead = Self { line: 0, quit: false, uci: false, timing, ready_is_pending: false };
        inbox.fill_from(input, |block| {
            lookahead.read(block, inbox);
            Scanned { line: lookahead.line, quit: lookahead.quit, uci: lookahead.uci }
        });
    }

    /// Acts on the lines of `block`, up to a `quit`.
    fn read(&mut self, block: &[u8], inbox: &Inbox) {
        // After `uci`, any word may come before a command.
        if !self.uci && cannot_be_urgent(block) {
            self.line += memchr::memchr_iter(b'\n', block).count() as u64;
            return;
        }
        for line in lines::split(block) {
            self.line += 1;
            if !is_status(line)
                && let Ok(Some((request, verb))) = fault::catch(|| self.verb_of(line))
            {
                self.act(request, verb, inbox);
            }
            if self.quit {
                return;
            }
        }
    }

    fn verb_of(&self, mut line: &[u8]) -> Option<(RequestId, Verb)> {
        let request = RequestId::take(&mut line).ok()?;
        let text = normalize(line).ok()?;
        let command = if self.uci { skip_unknown(&text).1 } else { &text };
        Verb::split(command).map(|(verb, _)| (request, verb))
    }

    fn act(&mut self, request: RequestId, verb: Verb, inbox: &Inbox) {
        let line = self.line;
        match verb {
            Verb::Uci => self.uci = true,
            Verb::Stop => inbox.stop.raise_before(line),
            Verb::PonderHit => {
                inbox.ponder_hit.raise_before(line);
                if request.is_given() {
                    inbox.ping(Ping { line, request, ready: false });
                }
            }
            Verb::Go if self.uci => {
                inbox.release.raise_before(line);
                self.ready_is_pending = false;
            }
            Verb::Solve | Verb::Scan | Verb::Winnable | Verb::Tour | Verb::Bench => self.ready_is_pending = false,
            Verb::IsReady if self.uci => {
                inbox.ping(Ping { line, request, ready: true });
                self.ready_is_pending = !self.timing;
            }
            Verb::Quit => {
                // Without timing, `isready` waits for a search, so a piped `quit` after it must not cut that short.
                let trigger = if self.uci && !self.ready_is_pending { &inbox.stop } else { &inbox.release };
                trigger.raise_before(line);
                self.quit = true;
            }
            _ => {}
        }
    }
}

/// Whether every line starts as `status` does, with `s?a`. No urgent command does, and none has an `a` before that
/// place, so characters that normalising drops or maps cannot shift one there. The loop vectorises, so a batch of
/// positions is not split into lines twice.
fn cannot_be_urgent(block: &[u8]) -> bool {
    let [b's', _, b'a', ..] = block else { return false };
    let starts = block.iter().zip(&block[1..]).zip(&block[3..]);
    let is_other = |((&byte, &first), &third): ((&u8, &u8), &u8)| (byte == b'\n') & ((first != b's') | (third != b'a'));
    !starts.fold(false, |found, start| found | is_other(start))
}

/// Whether `line` is plainly a `status`, with an id or without.
fn is_status(line: &[u8]) -> bool {
    let command = match line {
        [b'@', ..] => line.iter().position(|&byte| byte <= b' ').map_or(line, |end| &line[end + 1..]),
        _ => line,
    };
    command.starts_with(b"status ")
}
