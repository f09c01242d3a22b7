//! The draw rules, which depend on the path to a position.

use crate::board::{Cpu, Game, Position};
use crate::play::score::MAX_PLY;

/// The plies without a capture or pawn move that draw a game.
pub const FIFTY_MOVES: u16 = 100;

#[derive(Clone, Copy, Default)]
struct PathEntry {
    key: u64,
    /// How many plies back the same position could have stood.
    reversible_plies: usize,
}

/// The positions of the game, followed by those of the line being searched.
pub struct Path {
    entries: Vec<PathEntry>,
    root: usize,
    /// A hash of the positions that the game has seen twice, and of a weakened player.
    salt: u64,
}

impl Path {
    pub fn new(game: &Game, salt: u64) -> Self {
        // Where an older position could recur, the fifty-move rule has already drawn the game.
        let earlier = &game.earlier()[game.earlier().len().saturating_sub(FIFTY_MOVES.into())..];
        let keys: Vec<_> = earlier.iter().chain([game.position()]).map(Position::key).collect();
        let second_time =
            |&(index, key): &(usize, &u64)| keys[..index].iter().filter(|&other| other == key).count() == 1;
        let salt = keys.iter().enumerate().filter(second_time).fold(salt, |salt, (_, key)| salt ^ key.rotate_left(1));
        let mut entries: Vec<_> =
            keys.iter().enumerate().map(|(reversible_plies, &key)| PathEntry { key, reversible_plies }).collect();
        entries.resize(keys.len() + MAX_PLY, PathEntry::default());
        Self { entries, root: earlier.len(), salt }
    }

    /// Notes that `position` is reached at `ply`, which is at least 1. No repetition counts across a null move.
    #[inline(always)]
    pub fn enter(&mut self, position: &Position, ply: usize, by_null_move: bool) {
        let index = self.root + ply;
        let reversible_plies =
            if by_null_move || position.halfmoves() == 0 { 0 } else { self.entries[index - 1].reversible_plies + 1 };
        self.entries[index] = PathEntry { key: position.key(), reversible_plies };
    }

    /// The table's key for the position at `ply`. It also depends on which positions the game has seen twice: a mate
    /// that was found before they were may now run into a draw.
    #[inline(always)]
    pub fn table_key(&self, ply: usize) -> u64 {
        self.entries[self.root + ply].key ^ self.salt
    }

    /// Whether `position`, entered at `ply`, is drawn by any rule but stalemate. Mate outranks the fifty-move rule.
    #[inline(always)]
    pub fn is_draw<C: Cpu>(&self, cpu: C, position: &Position, ply: usize) -> bool {
        if position.halfmoves() >= FIFTY_MOVES {
            let threats = position.threats();
            return threats.checkers.is_empty() || position.has_moves(cpu, threats);
        }
        position.insufficient_material() || self.repeats(ply)
    }

    /// Whether the position stands for the third time, or for the second since the root: what the search can
    /// repeat once, it can repeat again.
    #[inline(always)]
    fn repeats(&self, ply: usize) -> bool {
        let index = self.root + ply;
        let PathEntry { key, reversible_plies } = self.entries[index];
        let mut recurrences = (4..reversible_plies + 1).step_by(2).filter(|back| self.entries[index - back].key == key);
        recurrences.next().is_some_and(|back| back < ply || recurrences.next().is_some())
    }
}
