//! Syzygy tables in a search: they rank the moves of the root, and end the lines that enter them.
//!
//! The search chooses only among the moves of the best rank, so it keeps the result however shallow it is.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::draws::{FIFTY_MOVES, Path};
use super::node::{SearchNode, TtMove};
use super::worker::Worker;
use crate::board::{Cpu, Game, Move, Portable, Position};
use crate::budget::Stopped;
use crate::checkmate::{MoveDistance, Syzygy, Wdl};
use crate::play::options::Options;
use crate::play::score::{DRAW, Value, is_mate, table_win_at};

/// Wins that reset the clock before it shows this are equally good. The rest of the fifty moves covers rounded tables.
const UNHURRIED_CLOCK: u16 = 80;

/// Where the tables put a move of the root. A greater rank is better, and moves that they do not know have none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TableRank {
    wdl: Wdl,
    /// Orders the moves of one result.
    merit: i32,
}

impl TableRank {
    fn new(wdl: Wdl, merit: i32) -> Self {
        Self { wdl, merit }
    }

    /// The rank of a move that leads to `wdl`, and to a reset of the clock in `plies`.
    fn by_distance(wdl: Wdl, plies: u16, clock: u16, has_repeated: bool) -> Self {
        let last_clock = clock.saturating_add(plies);
        let in_time = plies == 1 || last_clock <= FIFTY_MOVES;
        let plies = i32::from(plies);
        match wdl {
            Wdl::Win if last_clock <= UNHURRIED_CLOCK && !has_repeated => Self::new(Wdl::Win, 0),
            Wdl::Win if in_time => Self::new(Wdl::Win, -plies),
            Wdl::Win | Wdl::CursedWin => Self::new(Wdl::CursedWin, -plies),
            Wdl::Draw => Self::new(Wdl::Draw, 0),
            // All losses are searched, so that a mate against the root is one against every defence.
            Wdl::Loss if in_time => Self::new(Wdl::Loss, 0),
            Wdl::Loss | Wdl::BlessedLoss => Self::new(Wdl::BlessedLoss, plies),
        }
    }
}

/// The tables of one search.
#[derive(Default)]
pub struct Tablebase {
    syzygy: Syzygy,
    /// The search probes positions of at most this many men.
    pub max_men: u32,
    /// Every legal move of the root, or none.
    ranks: Vec<(Move, TableRank)>,
    /// Whether the clock may yet turn a win or a loss of `ranks` into a draw.
    ignores_clock: bool,
    hits: AtomicU64,
}

impl Tablebase {
    pub fn new(game: &Game, options: &Options) -> Self {
        // A weakened player is meant to make mistakes.
        let Some(syzygy) = options.syzygy.clone().filter(|_| options.skill.is_none()) else { return Self::default() };
        let distances = syzygy.distances(game.position());
        let ranks = rank_moves(game, &syzygy, distances.as_deref()).unwrap_or_default();
        // Where the distances keep the result, the search is left to look for the mate.
        let max_men = if distances.is_some() && !ranks.is_empty() { 0 } else { syzygy.max_men() };
        let ignores_clock = distances.is_none() && game.position().halfmoves() > 0;
        Self { syzygy, max_men, ignores_clock, hits: AtomicU64::new(ranks.len() as u64), ranks }
    }

    pub fn hits(&self) -> u64 {
        self.hits.load(Relaxed)
    }

    pub fn rank(&self, mv: Move) -> Option<TableRank> {
        self.ranks.iter().find(|ranked| ranked.0 == mv).map(|ranked| ranked.1)
    }

    /// The key that sorts root moves, the best first: by the tables, and then by `merit`.
    pub fn order<T>(&self, mv: Move, merit: T) -> Reverse<(Option<TableRank>, T)> {
        Reverse((self.rank(mv), merit))
    }

    /// The value to report for a root move: the tables', unless the search has found a mate.
    pub fn reported(&self, mv: Move, searched: Value) -> Value {
        let known = self.rank(mv).map(|rank| value_at(rank.wdl, 1));
        known.filter(|&known| !is_mate(searched) && (known == DRAW || !self.ignores_clock)).unwrap_or(searched)
    }
}

/// Ranks every legal move, unless a table is missing.
fn rank_moves(game: &Game, syzygy: &Syzygy, distances: Option<&[MoveDistance]>) -> Option<Vec<(Move, TableRank)>> {
    let position = game.position();
    syzygy.wdl(position)?;
    let clock = position.halfmoves();
    let has_repeated = has_repeated(game);
    let mut path = Path::new(game, 0);
    let rank = |mv: Move| {
        let next = position.play(Portable, mv);
        path.enter(&next, 1, false);
        if path.is_draw(Portable, &next, 1) {
            return Some((mv, TableRank::new(Wdl::Draw, 0)));
        }
        let is_mate = next.is_check() && next.move_list().is_empty();
        let rank = if is_mate {
            TableRank::new(Wdl::Win, 0)
        } else if next.halfmoves() == 0 {
            TableRank::by_distance(-syzygy.wdl(&next)?, 1, clock, has_repeated)
        } else if let Some(distances) = distances {
            let distance = distances.iter().find(|distance| distance.mv == mv)?;
            TableRank::by_distance(distance.wdl, distance.plies, clock, has_repeated)
        } else {
            // With no distances, only a move that resets the clock is sure to make progress.
            let wdl = -syzygy.wdl(&next)?;
            TableRank::new(wdl, if wdl == Wdl::Win { i32::MIN } else { 0 })
        };
        let is_spoilt = rank.wdl > Wdl::Draw && has_drawing_reply(&mut path, &next);
        Some((mv, if is_spoilt { TableRank::new(Wdl::Draw, 0) } else { rank }))
    };
    position.legal_moves().map(rank).collect()
}

/// Whether a move of `position`, which is at ply 1 of `path`, draws by rule.
fn has_drawing_reply(path: &mut Path, position: &Position) -> bool {
    position.legal_moves().any(|reply| {
        let next = position.play(Portable, reply);
        path.enter(&next, 2, false);
        path.is_draw(Portable, &next, 2)
    })
}

/// Whether any position has stood twice since the clock was reset.
fn has_repeated(game: &Game) -> bool {
    let plies = game.position().halfmoves().min(FIFTY_MOVES).into();
    let mut keys: Vec<_> =
        game.earlier().iter().rev().take(plies).chain([game.position()]).map(Position::key).collect();
    keys.sort_unstable();
    keys.windows(2).any(|pair| pair[0] == pair[1])
}

fn value_at(wdl: Wdl, ply: usize) -> Value {
    match wdl {
        Wdl::Win => table_win_at(ply),
        Wdl::Loss => -table_win_at(ply),
        Wdl::CursedWin | Wdl::Draw | Wdl::BlessedLoss => DRAW,
    }
}

impl<C: Cpu> Worker<'_, C> {
    /// The value of a node, if the tables have it. A win or a loss is searched only where a mate would matter.
    #[inline(never)]
    pub fn search_by_tables(&mut self, node: SearchNode) -> Result<Option<Value>, Stopped> {
        if node.position.halfmoves() > 0 {
            return Ok(None);
        }
        let Some(wdl) = self.tablebase.syzygy.wdl(node.position) else { return Ok(None) };
        self.tablebase.hits.fetch_add(1, Relaxed);
        let known = value_at(wdl, node.ply);
        let window = match wdl {
            Wdl::Win if known < node.beta => SearchNode { alpha: node.alpha.max(known), ..node },
            Wdl::Loss if known > node.alpha => SearchNode { beta: node.beta.min(known), ..node },
            _ => return Ok(Some(known)),
        };
        let (searched, _) = self.search_moves(window, TtMove::Extend(Move::NONE, 0))?;
        let value = if wdl == Wdl::Win { searched.max(known) } else { searched.min(known) };
        Ok(Some(value))
    }
}
