//! The state that commands share, and the loop that runs them in order.

use std::io;

use super::inbox::{Inbox, Job};
use super::options::{DECLARED, Options, Setting};
use super::tables::Tables;
use super::terminal::saving::{self, SavedFile};
use super::{Engine, fault, terminal};
use crate::board::cpu::{self, with_cpu};
use crate::board::{Cpu, Game};
use crate::checkmate::{Status, Syzygy};
use crate::logging::{self, debug};
use crate::notation::Quoted;
use crate::notation::text::lines;
use crate::protocol::reply::go::BestMove;
use crate::protocol::reply::help::Help;
use crate::protocol::reply::process::{Identity, Refused};
use crate::protocol::{
    Code, Command, Intent, Line, Printer, Refusal, RequestId, Statement, Verb, normalize, skip_unknown,
};

/// There is no position, since the line with this number was refused.
#[derive(Clone, Copy)]
pub struct LostPosition(u64);

impl From<LostPosition> for Refusal {
    fn from(LostPosition(line): LostPosition) -> Self {
        Code::NoPosition.because(format!("there is no position, since line {line} was refused; send position again"))
    }
}

pub struct Session<'a> {
    pub(super) engine: &'a Engine,
    pub(super) inbox: &'a Inbox,
    pub(super) out: Printer<'a>,
    pub(super) saved: &'a SavedFile,
    pub(super) options: Options,
    pub(super) tables: Tables,
    /// Unset until `SyzygyPath` has been opened.
    pub(super) syzygy: Option<Syzygy>,
    /// The number of the line being run.
    pub(super) line: u64,
    /// Whether `uci` has been run.
    pub(super) uci: bool,
    /// Whether the command being run goes on until another ends it, as `go infinite` does.
    pub(super) held: bool,
    pub(super) game: Result<Game, LostPosition>,
    refused: u64,
    /// The checks that have failed. They count as refusals do, but their replies are no errors.
    failed: u64,
    quit: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(engine: &'a Engine, inbox: &'a Inbox, mut out: Printer<'a>, saved: &'a SavedFile) -> Self {
        engine.options.apply_to(&mut out.style);
        Self {
            engine,
            inbox,
            out,
            saved,
            options: engine.options.clone(),
            tables: Tables::new(engine.options.hash_bytes(false)),
            syzygy: None,
            line: 0,
            uci: false,
            held: false,
            game: Ok(Game::default()),
            refused: 0,
            failed: 0,
            quit: false,
        }
    }

    /// Runs every command, and returns how many were refused.
    pub(super) fn serve(mut self) -> io::Result<u64> {
        cpu::log_choice();
        if self.engine.interactive {
            self.out.picture(concat!("Destrier ", env!("CARGO_PKG_VERSION"), ". Type help, or quit."));
        }
        let inbox = self.inbox;
        let mut block = Vec::new();
        let mut more = Ok(true);
        while !self.quit && !self.out.closed() && matches!(more, Ok(true)) {
            more = inbox.take(&mut block, || self.idle());
            self.run_guarded(&block);
        }
        self.out.flush();
        more.map(|_| if self.uci { 0 } else { self.refused + self.failed })
    }

    fn idle(&mut self) {
        if self.is_typed() && !terminal::edits_lines() {
            self.out.raw(terminal::PROMPT.as_bytes());
        }
        self.out.flush();
    }

    /// Runs the lines of `block`, and goes on after one that panics.
    fn run_guarded(&mut self, mut block: &[u8]) {
        let mut before = self.line;
        while let Err(refusal) = fault::catch(|| with_cpu!(|cpu| self.run_block(cpu, block))) {
            let mut line: &[u8] = &[];
            for _ in before..self.line {
                line = lines::take(&mut block);
            }
            before = self.line;
            self.recover();
            // The line was not understood, and it may have been a `position`.
            self.lose_position();
            self.refuse(&refusal, true);
            if self.uci && line.split(u8::is_ascii_whitespace).any(|word| word.eq_ignore_ascii_case(b"go")) {
                self.out.send(&BestMove::default());
            }
            self.out.end_request(true);
        }
    }

    /// Puts right what a panic may have left half done.
    fn recover(&mut self) {
        self.out.set_erasing(false);
        self.out.end_broken_line();
        self.inbox.set_job(Job::None);
        self.tables.drop_hash_table();
    }

    fn run_block<C: Cpu>(&mut self, cpu: C, mut block: &[u8]) {
        let mut status = Status::empty();
        cpu.run(
            #[inline(always)]
            || {
                while !block.is_empty() && !self.quit && !self.out.closed() {
                    self.line += 1;
                    if let Some(rest) = self.standard_status(cpu, block, &mut status) {
                        block = rest;
                    } else {
                        self.run_line(lines::take(&mut block));
                    }
                }
            },
        );
    }

    #[inline(never)]
    fn run_line(&mut self, mut line: &[u8]) {
        let refused = self.refused;
        self.held = false;
        self.out.style.request.clear();
        match RequestId::take(&mut line) {
            Ok(request) => {
                self.out.style.request = request;
                self.run_text(line);
            }
            Err(refusal) => {
                let intent = normalize(line).map(|text| Statement::parse(&text).intent.changes_position());
                if intent.unwrap_or(true) {
                    self.lose_position();
                }
                self.refuse(&refusal, true);
            }
        }
        self.out.end_request(self.refused > refused);
    }

    fn run_text(&mut self, line: &[u8]) {
        #[cfg(test)]
        fault::planted::trip(fault::planted::IN_PARSER, self.line);
        if self.is_typed()
            && let Some((command, path)) = saving::split_path(line)
        {
            return self.run_saving(command, path).unwrap_or_else(|refusal| self.refuse(&refusal, false));
        }
        match normalize(line) {
            Ok(text) => {
                let (skipped, command) = if self.uci { skip_unknown(&text) } else { ("", &*text) };
                let statement =
                    if self.is_typed() { Statement::parse_typed(command) } else { Statement::parse(command) };
                // A ping may have had its whole reply already.
                if !skipped.is_empty() && !matches!(statement.verb, Some(Verb::IsReady | Verb::PonderHit)) {
                    self.out.note(format_args!("skipped {} on line {}: it is no command", Quoted(skipped), self.line));
                }
                self.run_statement(statement);
            }
            Err(refusal) => {
                // What it said is unknown, and it may have been a `position`.
                self.lose_position();
                self.refuse(&refusal, true);
            }
        }
    }

    fn run_statement(&mut self, Statement { verb, command, intent }: Statement) {
        let tagged = self.out.style.request.is_given();
        // The one command of this process may have stdout to itself.
        if matches!(intent, Intent::Document) && self.engine.from_arguments && !self.out.style.json && !tagged {
            self.out.set_aside(true);
        }
        let Err(refusal) = self.run_caught(command) else { return };
        self.refuse(&refusal, verb.is_none_or(Verb::is_uci));
        match intent {
            Intent::SetPosition => self.lose_position(),
            // A program that gives ids sees the refusal before it goes on.
            Intent::ChangeGame if !tagged && refusal.code != Code::NoPosition => self.lose_position(),
            Intent::Search { fallback, mate } if self.uci || refusal.code == Code::NoPosition => {
                let fallback = fallback.filter(|_| refusal.code == Code::Syntax);
                if fallback.is_none_or(|go| self.go(go).is_err()) {
                    self.out.send(&BestMove::refused(mate));
                }
            }
            _ => {}
        }
    }

    /// Runs a command, and makes a refusal of a panic.
    pub(super) fn run_caught(&mut self, command: Result<Command, Refusal>) -> Result<(), Refusal> {
        fault::catch(|| command.and_then(|command| self.run(command))).inspect_err(|_| self.recover()).flatten()
    }

    /// Whether a person is typing the commands.
    pub(super) fn is_typed(&self) -> bool {
        self.engine.interactive && !self.uci
    }

    /// Keeps a script from getting answers about the wrong board. A person has seen the error, and keeps the game.
    fn lose_position(&mut self) {
        if !self.is_typed() {
            self.game = Err(LostPosition(self.line));
        }
    }

    pub(super) fn refuse(&mut self, refusal: &Refusal, uci_command: bool) {
        debug!("line {} was refused: {}", self.line, refusal.message);
        self.out.send_log();
        self.refused += 1;
        self.out.send(&Refused { refusal, line: self.line, as_info: self.uci && uci_command });
    }

    /// Makes the exit status 1.
    pub(super) fn fail(&mut self) {
        self.failed += 1;
    }

    fn set_debug(&mut self, on: bool) {
        logging::set_keeping(on);
        cpu::log_choice();
        self.out.send_log();
    }

    fn run(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Status { explain, position } => self.status(explain, position)?,
            Command::StatusFile { explain, format, path } => self.status_file(path, explain, format)?,
            Command::Position(text) => self.game = Ok(self.read_position(text)?),
            Command::Go(go) => self.go(go)?,
            Command::Solve(solve) => self.solve(&solve)?,
            Command::Scan(scan) => self.scan(&scan)?,
            Command::Winnable(winnable) => self.winnable(&winnable)?,
            Command::Tour(tour) => self.tour(&tour)?,
            Command::Prove(prove) => self.prove(&prove)?,
            Command::Verify(verify) => self.verify(&verify)?,
            Command::Cases(cases) => self.cases(&cases)?,
            Command::Compare(compare) => self.compare(&compare)?,
            Command::Perft(perft) => self.perft(&perft)?,
            Command::MovesFile { format, path } => self.moves_file(path, format)?,
            Command::Bench(depth) => self.bench(depth)?,
            Command::Play(moves) => self.play(moves)?,
            Command::Undo(plies) => self.undo(plies)?,
            Command::Moves(position) => self.legal_moves(position)?,
            Command::Diagram { format, flip, position } => self.diagram(format, flip, position)?,
            Command::Help(topic) => self.out.send(&Help::on(topic)?),
            // Another thread may have answered these two.
            Command::IsReady if self.uci && !self.inbox.claim_ping(self.line) => self.out.style.request.clear(),
            Command::PonderHit if !self.inbox.claim_ping(self.line) => self.out.style.request.clear(),
            Command::IsReady => {
                if self.uci {
                    self.syzygy();
                    self.tables.prepare_play();
                }
                self.out.line(Line::ReadyOk);
            }
            Command::SetOption { name, value } => {
                match self.options.set(name, value, || self.tables.drop_hash_table())? {
                    Setting::Hash => self.tables.set_hash(self.options.hash_bytes(self.uci)),
                    Setting::SyzygyPath => self.reopen_syzygy(),
                    Setting::ClearHash => self.tables.forget(),
                    _ => self.options.apply_to(&mut self.out.style),
                }
            }
            Command::Debug(on) => self.set_debug(on),
            Command::Uci => {
                self.uci = true;
                self.tables.set_hash(self.options.hash_bytes(true));
                self.out.style.color = false;
                self.out.style.redraw = false;
                self.out.send(&Identity { options: &DECLARED });
            }
            Command::UciNewGame => self.tables.forget(),
            Command::Quit => self.quit = true,
            Command::PonderHit | Command::Nothing => {}
        }
        Ok(())
    }

    pub(super) fn game(&self) -> Result<&Game, Refusal> {
        Ok(self.game.as_ref().map_err(|&lost| lost)?)
    }
}
