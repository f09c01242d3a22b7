//! True results and distances, from what the tables store.
//!
//! Where a move that resets the clock is best, a table stores whatever compresses well. So a probe tries those moves
//! too, and fails if they lead to a table that is missing.

use super::files::Files;
use super::material::Material;
use super::outcome::{MoveDistance, Wdl};
use super::table::Metric;
use crate::board::{Move, Portable, Position, Role};

/// The result of a position.
struct Probe {
    wdl: Wdl,
    /// Whether one of the moves that were tried is best.
    resets_clock: bool,
}

impl Files {
    /// The result with a zero clock.
    pub fn wdl(&self, position: &Position) -> Option<Wdl> {
        self.probe(position, Position::is_capture).map(|probe| probe.wdl)
    }

    /// What `mv` leads to, if the clock is zero before it.
    pub fn move_distance(&self, position: &Position, mv: Move) -> Option<MoveDistance> {
        let next = position.play(Portable, mv);
        if resets_clock(position, mv) || next.is_check() && next.move_list().is_empty() {
            let wdl = -self.wdl(&next)?;
            return Some(MoveDistance { mv, wdl, plies: wdl.fewest_plies() });
        }
        let (wdl, plies) = self.distance(&next)?;
        Some(MoveDistance { mv, wdl: -wdl, plies: plies + 1 })
    }

    /// The result, and unless that is a draw, the plies to the next capture, pawn move or mate.
    fn distance(&self, position: &Position) -> Option<(Wdl, u16)> {
        let Probe { wdl, resets_clock } = self.probe(position, resets_clock)?;
        if wdl == Wdl::Draw || resets_clock {
            return Some((wdl, wdl.fewest_plies()));
        }
        let table = self.table(Material::of(position), Metric::Dtz)?;
        if table.has_side_to_move(position) {
            return Some((wdl, table.plies(position, wdl)?));
        }
        // The table has the other side to move. The winner takes the shortest way, and the loser the longest.
        let moves: Vec<_> = position.legal_moves().map(|mv| self.move_distance(position, mv)).collect::<Option<_>>()?;
        let plies = if wdl > Wdl::Draw {
            moves.iter().filter(|mv| mv.wdl > Wdl::Draw).map(|mv| mv.plies).min()?
        } else {
            moves.iter().map(|mv| mv.plies).max()?
        };
        Some((wdl, plies))
    }

    /// The better of what the table stores, and what the moves that pass `is_tried` lead to.
    fn probe(&self, position: &Position, is_tried: fn(&Position, Move) -> bool) -> Option<Probe> {
        if position.occupied().len() == 2 {
            return Some(Probe { wdl: Wdl::Draw, resets_clock: false });
        }
        let table = self.table(Material::of(position), Metric::Wdl)?;
        let mut best = None;
        let mut has_other_moves = false;
        for mv in position.legal_moves() {
            if !is_tried(position, mv) {
                has_other_moves = true;
            } else if best < Some(Wdl::Win) {
                best = best.max(Some(-self.wdl(&position.play(Portable, mv))?));
            }
        }
        // Without its en passant capture the position may be a stalemate, and that is what the table would store.
        if let Some(wdl) = best.filter(|&best| best == Wdl::Win || !has_other_moves) {
            return Some(Probe { wdl, resets_clock: true });
        }
        let stored = table.wdl(position)?;
        let wdl = best.map_or(stored, |best| best.max(stored));
        Some(Probe { wdl, resets_clock: wdl > Wdl::Draw && best == Some(wdl) })
    }
}

fn resets_clock(position: &Position, mv: Move) -> bool {
    position.is_capture(mv) || mv.role() == Role::Pawn
}
