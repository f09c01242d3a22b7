//! The hash tables that commands share.

use crate::memory::OutOfMemory;
use crate::{checkmate, play};

/// The table of the last search. It is allocated on first use, and only one kind is held at a time, so that all of
/// them together stay within `Hash`.
#[derive(Default)]
pub enum Tables {
    #[default]
    None,
    Play(play::Searcher),
    Proofs(checkmate::Table),
}

impl Tables {
    pub fn take_play(&mut self, bytes: usize) -> Result<play::Searcher, OutOfMemory> {
        if let Self::Play(table) = std::mem::take(self) {
            return Ok(table);
        }
        play::Searcher::new(bytes)
    }

    pub fn take_proofs(&mut self, bytes: usize) -> Result<checkmate::Table, OutOfMemory> {
        if let Self::Proofs(table) = std::mem::take(self) {
            return Ok(table);
        }
        checkmate::Table::new(bytes)
    }

    pub fn keep_play(&mut self, table: play::Searcher) {
        *self = Self::Play(table);
    }

    pub fn keep_proofs(&mut self, table: checkmate::Table) {
        *self = Self::Proofs(table);
    }

    /// Forgets what searches have learnt. The table of proofs does so for each problem, and can keep its pages.
    pub fn forget(&mut self) {
        *self = match std::mem::take(self) {
            Self::Play(table) => table.cleared().map_or(Self::None, Self::Play),
            other => other,
        };
    }

    /// Gets the table for play ready while no clock runs. If its memory cannot be had, the search will say so.
    pub fn prepare_play(&mut self, bytes: usize) {
        if !matches!(self, Self::Proofs(_))
            && let Ok(mut table) = self.take_play(bytes)
        {
            table.make_resident();
            self.keep_play(table);
        }
    }
}
