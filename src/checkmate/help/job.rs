//! Solving one problem: iterative deepening, the threads, and sharing time between the search and the listing of
//! pictures.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::counter::{Counter, LineMove, Listing, Stored};
use super::pictures::{Drafts, Pictures};
use super::rules::Rules;
use crate::board::cpu::with_cpu;
use crate::board::{Move, Position};
use crate::budget::{Budget, Crew, SMALL_THREAD_BYTES, Stage, Stopped, share_work};
use crate::checkmate::ending::Ending;
use crate::checkmate::error::SolveError;
use crate::checkmate::forced::{Pause, Table};
use crate::checkmate::keys::Keys;
use crate::logging::debug;
use crate::memory::MIB;

/// The nodes of the search's first turn. An easy problem is over by then, with no picture and no second thread.
const FIRST_TURN: u64 = 10_000;

/// The positions that half fill 1 MiB of the table at most, and 16 MiB.
const FEW_POSITIONS: u64 = 10_000;
const MANY_POSITIONS: u64 = 500_000;

/// Where the listing of the pictures stands.
enum PictureState {
    NotStarted,
    Drafting(Drafts),
    Ready(Pictures),
    /// They are too many, or are switched off.
    None,
}

/// The work on one first move.
struct RootMove {
    mv: Move,
    lines: OnceLock<u128>,
    answered: AtomicBool,
}

/// The search for the lines of one problem.
pub struct Job<'a> {
    position: Position,
    first_moves: &'a [Move],
    rules: Rules,
    /// Whether one line is enough.
    first: bool,
    table: &'a Table,
    budget: &'a Budget<'a>,
    guide: PictureState,
    /// The plies of the longest lines that are looked for: the problem's, or with `first` those of the present try.
    horizon: u32,
    /// The nodes of the search's next turn.
    turn: u64,
    /// What the search has stored without the pictures, and with them.
    plain: Stored,
    guided: Stored,
    /// Whether there are lines with fewer plies than are being counted.
    has_shorter_lines: bool,
}

impl<'a> Job<'a> {
    /// The job of finding the lines of at most `plies` that start with one of `first_moves`; with `first`, one of them.
    pub fn new(
        position: &Position,
        first_moves: &'a [Move],
        rules: Rules,
        plies: u32,
        first: bool,
        table: &'a Table,
        budget: &'a Budget<'a>,
    ) -> Self {
        let guide = PictureState::NotStarted;
        Self {
            position: *position,
            first_moves,
            rules,
            first,
            table,
            budget,
            guide,
            horizon: plies,
            turn: FIRST_TURN,
            plain: Stored::default(),
            guided: Stored::default(),
            has_shorter_lines: false,
        }
    }

    /// Lists all the pictures before any search, or none at all.
    #[cfg(test)]
    pub(super) fn use_pictures(&mut self, wanted: bool) {
        self.guide = if wanted { PictureState::NotStarted } else { PictureState::None };
        // One turn is then enough, so the listing is never suspended.
        self.turn = u64::MAX;
        while wanted && matches!(self.guide, PictureState::NotStarted | PictureState::Drafting(_)) {
            self.draft(1000).unwrap();
        }
    }

    /// Counts the lines, after a search for the shortest.
    pub fn solve(&mut self) -> Result<Keys, SolveError> {
        let most = self.horizon;
        let step = self.rules.plies_a_move();
        let mut plies = if self.rules.exact { most } else { (most - 1) % step + 1 };
        let mut counts = vec![0; self.first_moves.len()];
        let mut shortest = None;
        let complete = loop {
            if self.rules.ending == Ending::Mate && self.position.insufficient_material() {
                break true;
            }
            if self.first && self.horizon != plies {
                self.horizon = plies;
                self.guide = PictureState::NotStarted;
            }
            self.budget.reach(Stage::Depth(plies));
            let complete = self.count(plies, &mut counts).is_ok();
            if counts.iter().any(|&lines| lines > 0) {
                shortest = shortest.or(Some(self.rules.moves_in(plies)));
            }
            if !complete || plies == most || self.first && shortest.is_some() {
                break complete;
            }
            plies = if shortest.is_some() { most } else { plies + step };
        };
        let solutions = counts.iter().fold(0_u128, |sum, &lines| sum.saturating_add(lines));
        let moves: Vec<_> = self.first_moves.iter().zip(counts).filter(|key| key.1 > 0).map(|key| *key.0).collect();
        if self.first {
            Ok(Keys { complete, solutions: moves.len() as u128, moves, shortest: None })
        } else if solutions == u128::MAX {
            Err(SolveError::TooManyLines)
        } else {
            Ok(Keys { complete, moves, solutions, shortest })
        }
    }

    /// The lines that [`solve`](Self::solve) has found for `keys`. It ends once it has more than `limit` moves.
    pub fn list(&self, keys: &[Move], limit: usize) -> Result<Vec<LineMove>, Stopped> {
        let mut listing = Listing { moves: Vec::new(), first: self.first, limit };
        let listed = with_cpu!(|cpu| {
            let mut counter = Counter::new(cpu, self.rules, self.pictures(), self.table, self.budget);
            counter.any = true;
            counter.has_key_per_length |= self.has_shorter_lines;
            let reachable = counter.start(self.horizon);
            keys.iter().try_for_each(|&mv| {
                let key = LineMove { mv, depth: 0, ends_line: false };
                counter.list(&self.position, key, self.horizon - 1, reachable.as_ref(), &mut listing)
            })
        });
        listed.map(|()| listing.moves).map_err(|_| Stopped)
    }

    fn pictures(&self) -> Option<&Pictures> {
        if let PictureState::Ready(pictures) = &self.guide { Some(pictures) } else { None }
    }

    /// Puts in `counts` the lines of at most `plies` for each first move, as far as it gets.
    fn count(&mut self, plies: u32, counts: &mut [u128]) -> Result<(), Stopped> {
        let undecided = |&mv| RootMove { mv, lines: OnceLock::new(), answered: AtomicBool::new(false) };
        let root_moves: Vec<_> = self.first_moves.iter().map(undecided).collect();
        self.has_shorter_lines = counts.iter().any(|&lines| lines > 0);
        if self.has_shorter_lines {
            self.plain = Stored::default();
        }
        let result = loop {
            match self.take_turn(&root_moves, plies) {
                Ok(true) => break Ok(()),
                Ok(false) => self.turn = self.turn.saturating_add(self.turn / 2),
                Err(stopped) => break Err(stopped),
            }
        };
        for (count, root_move) in counts.iter_mut().zip(&root_moves) {
            *count = root_move.lines.get().copied().unwrap_or(*count);
        }
        result
    }

    /// Gives the listing of pictures and the search one turn each. Returns whether the count is complete.
    ///
    /// It is not known beforehand whether the pictures are worth listing, so the listing and the unpruned search
    /// alternate until one finishes. The listing is suspended while so many positions have a solution that little could
    /// be pruned. Shorter solutions suggest such a problem, so the unpruned search then always keeps a small share.
    fn take_turn(&mut self, root_moves: &[RootMove], plies: u32) -> Result<bool, Stopped> {
        self.table.limit_to(self.table_bytes());
        let is_guided = self.pictures().is_some() && !self.plain.lines_abound();
        if is_guided {
            self.guided.add(self.search(root_moves, plies, self.turn, self.pictures())?);
        }
        if !self.is_counted(root_moves) && (!is_guided || self.has_shorter_lines) {
            self.plain.add(self.search(root_moves, plies, if is_guided { self.turn / 8 } else { self.turn }, None)?);
        }
        let is_counted = self.is_counted(root_moves);
        if !is_counted && matches!(self.guide, PictureState::NotStarted | PictureState::Drafting(_)) {
            self.draft(self.drafting_nodes())?;
        }
        Ok(is_counted)
    }

    fn is_counted(&self, root_moves: &[RootMove]) -> bool {
        let mut counts = root_moves.iter().map(|root_move| root_move.lines.get());
        counts.clone().all(|lines| lines.is_some()) || self.first && counts.any(|lines| lines > Some(&0))
    }

    /// The part of the table to use. Most problems are solved in less time than it takes to touch all of it.
    fn table_bytes(&self) -> usize {
        let stored = self.plain.positions + self.guided.positions;
        if stored < FEW_POSITIONS && self.turn < 8 * FIRST_TURN {
            MIB
        } else if stored < MANY_POSITIONS
            && self.drafting_nodes() > self.turn
            && !matches!(self.guide, PictureState::None)
        {
            16 * MIB
        } else if stored < 8 * MANY_POSITIONS {
            128 * MIB
        } else {
            usize::MAX
        }
    }

    /// The nodes that the pictures get for a turn of the search. A short helpmate seldom needs them.
    fn drafting_nodes(&self) -> u64 {
        match self.horizon {
            _ if self.plain.lines_abound() => 0,
            ..=4 => 0,
            5..=6 if self.rules.ending == Ending::Mate => self.turn / 64,
            _ => self.turn.saturating_mul(2),
        }
    }

    fn crew(&self) -> Crew {
        let threads = if self.first || self.turn == FIRST_TURN { 1 } else { self.budget.threads() };
        Crew::new(threads, SMALL_THREAD_BYTES, self.budget.memory())
    }

    /// Goes on listing the pictures for about `nodes` on each thread.
    fn draft(&mut self, nodes: u64) -> Result<(), Stopped> {
        if nodes == 0 {
            return Ok(());
        }
        let crew = self.crew();
        let mut drafts = match std::mem::replace(&mut self.guide, PictureState::None) {
            PictureState::Drafting(drafts) => drafts,
            _ => match Drafts::new(&self.position, &self.rules, self.horizon, self.budget.memory()) {
                Some(drafts) => drafts,
                None => return Ok(()),
            },
        };
        drafts.go_on(nodes, crew.threads, self.budget)?;
        if drafts.are_too_many() {
            debug!("the final pictures for {} plies are too many to keep", self.horizon);
        } else if drafts.are_complete() {
            let pictures = drafts.into_pictures();
            debug!("{} final pictures for {} plies, after {} nodes", pictures.len(), self.horizon, self.budget.nodes());
            self.guide = PictureState::Ready(pictures);
        } else {
            self.guide = PictureState::Drafting(drafts);
        }
        Ok(())
    }

    /// Counts the undecided root moves, for at most `nodes` on each thread.
    fn search(
        &self,
        root_moves: &[RootMove],
        plies: u32,
        nodes: u64,
        pictures: Option<&Pictures>,
    ) -> Result<Stored, Stopped> {
        let crew = self.crew();
        let results = share_work(crew.threads, root_moves.iter(), |thread, unclaimed| {
            with_cpu!(|cpu| {
                let mut counter = Counter::new(cpu, self.rules, pictures, self.table, self.budget);
                counter.thread = thread;
                counter.any = self.first;
                counter.turn_ends = nodes;
                counter.has_key_per_length |= self.has_shorter_lines;
                let reachable = counter.start(plies);
                // When every move is taken, a thread helps with those that are not finished.
                for root_move in unclaimed.chain(root_moves).filter(|root_move| root_move.lines.get().is_none()) {
                    counter.answered = Some(&root_move.answered);
                    match counter.count(&self.position, root_move.mv, plies - 1, reachable.as_ref()) {
                        Ok(lines) => {
                            let _ = root_move.lines.set(lines);
                            root_move.answered.store(true, Relaxed);
                            if self.first && lines > 0 {
                                break;
                            }
                        }
                        Err(Pause::TurnOver) if root_move.answered.load(Relaxed) => {}
                        Err(Pause::TurnOver) => break,
                        Err(Pause::Stopped) => return Err(Stopped),
                    }
                }
                Ok(counter.stored)
            })
        });
        results.into_iter().try_fold(Stored::default(), |mut sum, stored| {
            sum.add(stored?);
            Ok(sum)
        })
    }
}
