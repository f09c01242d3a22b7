//! `go`: counting moves, proving a mate, or searching for a move.

use std::time::Duration;

use crate::board::{Color, Game, Move, Portable, Position};
use crate::budget::{Limits, Signal};
use crate::checkmate::{MateSearch, MateVerdict};
use crate::engine::session::Session;
use crate::notation::moves::san;
use crate::play::Report;
use crate::protocol::reply::go::{BestMove, GameOver, MatingLine};
use crate::protocol::reply::search::SearchLine;
use crate::protocol::reply::solve::failure;
use crate::protocol::{Code, Go, Line, Refusal};

/// The moves that the words after `searchmoves` name.
pub(super) fn search_moves(position: &Position, words: &[&str]) -> impl Iterator<Item = Result<Move, Refusal>> {
    let names = words.iter().flat_map(|word| word.split(',')).filter(|name| !["", "0000"].contains(name));
    names.map(|name| {
        san::read(position, name.as_bytes())
            .map_err(|cause| Code::IllegalMove.because(format!("in searchmoves, {cause}")))
    })
}

impl Session<'_> {
    pub(in crate::engine) fn go(&mut self, mut go: Go) -> Result<(), Refusal> {
        let game = self.game()?.clone();
        if let Some(depth) = go.perft {
            return self.go_perft(game.position(), depth, &go);
        }
        if go.has_no_limit() && !go.infinite && !go.ponder {
            if self.uci { go.infinite = true } else { go.limits.nodes = Some(Go::BRIEF_NODES) }
        }

        self.held = go.infinite || go.ponder;
        let root_moves = self.root_moves(&game, &go.search_moves)?;
        let best = match go.mate {
            _ if root_moves.is_empty() => {
                let checkmate = game.position().checkers(Portable).any();
                self.out.line(Line::GameOver(GameOver::new(checkmate)));
                let verdict = if checkmate { MateVerdict::Mated } else { MateVerdict::NoMate };
                BestMove { verdict: go.mate.and(Some(verdict)), ..BestMove::default() }
            }
            Some(moves) => self.mate(&game, moves, &root_moves, &go)?,
            None => self.search(&game, &root_moves, &go)?,
        };
        self.hold(&go);
        self.out.send(&best);
        Ok(())
    }

    /// The signal that ends `go`. A search that only a command can end also ends when no such command can come.
    pub(super) fn go_signal(&self, go: &Go) -> Signal {
        let release = self.inbox.release.signal(self.line);
        match (go.infinite, go.ponder) {
            (true, _) => self.stop_signal().or(release),
            (_, true) if go.has_no_limit() => self.stop_signal().or(release),
            (_, true) => self.stop_signal().or(release.unless(self.inbox.ponder_hit.signal(self.line))),
            _ => self.stop_signal(),
        }
    }

    /// Keeps back the move of a search that ended by itself, for as long as UCI asks.
    fn hold(&mut self, go: &Go) {
        let stop = self.go_signal(go);
        let hit = self.inbox.ponder_hit.signal(self.line);
        let held = || !stop.raised() && (go.infinite || go.ponder && !hit.raised());
        if held() {
            self.job(Limits::default(), Signal::default(), |_, _| {
                while held() {
                    std::thread::sleep(Duration::from_millis(1));
                }
            });
        }
    }

    /// The moves that `searchmoves` allows. A GUI's illegal ones are reported and skipped; if none is left, all count.
    fn root_moves(&mut self, game: &Game, named: &[&str]) -> Result<Vec<Move>, Refusal> {
        let mut moves = Vec::new();
        for named in search_moves(game.position(), named) {
            match named {
                Ok(mv) => moves.extend((!moves.contains(&mv)).then_some(mv)),
                Err(refusal) => {
                    if self.uci {
                        self.refuse(&refusal, true)
                    } else {
                        return Err(refusal);
                    }
                }
            }
        }
        Ok(if moves.is_empty() { game.position().legal_moves().collect() } else { moves })
    }

    fn mate(&mut self, game: &Game, moves: u32, root_moves: &[Move], go: &Go) -> Result<BestMove, Refusal> {
        let mut solver = self.tables.take_solver()?;
        // A mate in N takes 2N - 1 plies.
        let reach = go.depth.map_or(moves, |plies| plies.div_ceil(2).clamp(1, moves));
        let search = MateSearch::new(game, reach).with_root_moves(root_moves.iter().copied());
        let mut limits = Limits { time: self.time_for_mate(go, game.position().side()), ..go.limits };
        let mut stop = self.go_signal(go);
        // While it ponders, the other side's clock runs.
        if let Some(time) = limits.time.take_if(|_| go.ponder) {
            stop = stop.or(self.inbox.ponder_hit.signal(self.line).delayed(time));
        }
        let (result, nodes, elapsed) = self.job_on(self.options.threads(), limits, stop, |session, budget| {
            let result = solver.prove(&search, budget);
            if let Ok(answer) = &result
                && !answer.line().is_empty()
            {
                session.out.line(Line::Mate(MatingLine::new(answer.line(), budget, &session.out.style)));
            }
            (result, budget.nodes(), budget.elapsed())
        });
        self.tables.keep_solver(solver);
        let mut verdict = MateVerdict::Unknown;
        let note = match result {
            Ok(answer) => match answer.verdict() {
                proved @ (MateVerdict::Mate | MateVerdict::Mated) => {
                    return Ok(BestMove { verdict: Some(proved), ..BestMove::of(answer.line()) });
                }
                MateVerdict::NoMate if reach < moves => {
                    format!("unknown: depth allows a mate in {reach} at most, and there is none")
                }
                MateVerdict::NoMate => {
                    verdict = MateVerdict::NoMate;
                    format!("no mate in {moves}")
                }
                MateVerdict::Unknown => format!("unknown: stopped before a mate in {moves} was decided"),
            },
            Err(error) => failure(error),
        };
        let quick = Self::quick_search(game, root_moves)?;
        let best = BestMove { verdict: Some(verdict), ..BestMove::of(&quick.line) };
        // UCI clients expect a score and a line before every `bestmove`.
        if self.uci {
            let report = Report { nodes: nodes + quick.nodes, elapsed: elapsed + quick.elapsed, ..quick };
            self.out.line(Line::Search(SearchLine::new(&report, &self.out.style)));
        }
        self.out.note(note);
        Ok(best)
    }

    /// `movetime`, or a share of the mover's clock: whichever is less.
    fn time_for_mate(&self, go: &Go, side: Color) -> Option<Duration> {
        go.clocks[side as usize].map(|left| left / 4).into_iter().chain(go.limits.time).min()
    }
}
