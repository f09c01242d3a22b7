//! The state that commands share, and the loop that runs them in order.

use std::io;

use super::Engine;
use super::inbox::Inbox;
use super::options::{DECLARED, Options, Setting};
use super::tables::Tables;
use crate::board::cpu::with_cpu;
use crate::board::{Cpu, Game};
use crate::checkmate::Status;
use crate::notation::text::lines;
use crate::protocol::parse::normalize;
use crate::protocol::reply::board::{BestMove, Diagram, Identity, LegalMoves, Refused, Word};
use crate::protocol::reply::help::Help;
use crate::protocol::{Code, Command, Go, Printer, Refusal, Verb};

pub struct Session<'a> {
    pub(super) engine: &'a Engine,
    pub(super) inbox: &'a Inbox,
    pub(super) out: Printer<'a>,
    pub(super) options: Options,
    pub(super) tables: Tables,
    /// The number of the line being run.
    pub(super) line: u64,
    /// Whether `uci` has been run.
    pub(super) uci: bool,
    /// The current game, or the line whose `position` was refused.
    game: Result<Game, u64>,
    refused: u64,
    quit: bool,
}

impl<'a> Session<'a> {
    pub(super) fn new(engine: &'a Engine, inbox: &'a Inbox, out: Printer<'a>) -> Self {
        let (options, tables, game) = (Options::default(), Tables::default(), Ok(Game::default()));
        Self { engine, inbox, out, options, tables, line: 0, uci: false, game, refused: 0, quit: false }
    }

    /// Runs every command, and returns how many were refused.
    pub(super) fn serve(mut self) -> io::Result<u64> {
        if self.engine.interactive {
            self.out.picture(concat!("Destrier ", env!("CARGO_PKG_VERSION"), ". Type help, or quit."));
        }
        let (inbox, mut block) = (self.inbox, Vec::new());
        let mut more = Ok(true);
        while !self.quit && !self.out.closed() && matches!(more, Ok(true)) {
            more = inbox.take(&mut block, || self.idle());
            with_cpu!(|cpu| self.run_block(cpu, &block));
        }
        self.out.flush();
        more.map(|_| if self.uci { 0 } else { self.refused })
    }

    fn idle(&mut self) {
        if self.engine.interactive && !self.uci {
            self.out.raw(b"> ");
        }
        self.out.flush();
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
    fn run_line(&mut self, line: &[u8]) {
        let text = match normalize::command_line(line) {
            Ok(text) => text,
            Err(refusal) => {
                // What it said is unknown, and it may have been a `position`.
                self.game = Err(self.line);
                return self.refuse(&refusal, true);
            }
        };
        let (verb, rest) = match Verb::split(&text) {
            Ok(Some(split)) => split,
            Ok(None) => return,
            Err(refusal) => {
                self.forget_position_if_meant(&text);
                return self.refuse(&refusal, true);
            }
        };
        log::debug!("line {}: {}", self.line, crate::notation::Quoted(&text));
        if verb == Verb::Tour {
            self.reserve_output_for_svg(rest);
        }
        if let Err(refusal) = Command::parse(verb, rest).and_then(|command| self.run(command)) {
            self.refuse(&refusal, verb.is_uci());
            self.forget_position_if_meant(&text);
            if verb == Verb::Go && (self.uci || refusal.code == Code::NoPosition) {
                let salvaged = Go::salvage(rest).filter(|_| refusal.code == Code::Syntax);
                if salvaged.is_none_or(|go| self.go(go).is_err()) {
                    self.out.send(&BestMove::default());
                }
            }
        }
    }

    fn forget_position_if_meant(&mut self, refused_line: &str) {
        if normalize::meant_as_position(refused_line) {
            self.game = Err(self.line);
        }
    }

    pub(super) fn refuse(&mut self, refusal: &Refusal, uci_command: bool) {
        log::info!("line {} refused: {}", self.line, refusal.message);
        self.refused += 1;
        self.out.send(&Refused { refusal, line: self.line, as_info: self.uci && uci_command });
    }

    fn run(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Status { explain, position } => self.status(explain, position)?,
            Command::StatusFile { explain, path } => self.status_file(path, explain)?,
            Command::Position(text) => self.game = Ok(self.read_position(text)?),
            Command::Go(go) => self.go(go)?,
            Command::Solve(solve) => self.solve(&solve)?,
            Command::Tour(tour) => self.tour(&tour)?,
            Command::Bench(depth) => self.bench(depth)?,
            Command::Moves => self.out.send(&LegalMoves(&self.game()?.position().clone())),
            Command::Draw => self.out.send(&Diagram(&self.game()?.position().clone())),
            Command::Help(topic) => self.out.send(&Help::on(topic)?),
            Command::IsReady if self.uci && !self.inbox.claim_ping(self.line) => {}
            Command::IsReady => {
                if self.uci {
                    self.tables.prepare_play(self.options.hash_bytes());
                }
                self.out.send(&Word("readyok"));
            }
            Command::SetOption { name, value } => match self.options.set(name, value)? {
                Setting::Hash => self.tables = Tables::default(),
                Setting::ClearHash => self.tables.forget(),
                Setting::Chess960 => self.out.style.chess960 = self.options.get(Setting::Chess960) == 1,
                _ => {}
            },
            Command::Uci => {
                self.uci = true;
                self.out.send(&Identity { options: &DECLARED });
            }
            Command::UciNewGame => self.tables.forget(),
            Command::Quit => self.quit = true,
            Command::Nothing => {}
        }
        Ok(())
    }

    pub(super) fn game(&self) -> Result<&Game, Refusal> {
        self.game.as_ref().map_err(|line| {
            Code::NoPosition
                .because(format!("there is no position, since line {line} was refused; send position again"))
        })
    }
}
