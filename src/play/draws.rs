//! The draw rules, which depend on the path to a position.

use super::score::MAX_PLY;
use crate::board::{Cpu, Game, Position};

/// The plies without a capture or pawn move that draw a game.
pub const FIFTY_MOVES: u16 = 100;

#[derive(Clone, Copy, Default)]
struct Step {
    key: u64,
    /// How many plies back the same position could have stood.
    reach: usize,
}

/// The positions of the game, followed by those of the line being searched.
pub struct Path {
    steps: Vec<Step>,
    root: usize,
    salt: u64,
}

impl Path {
    pub fn new(game: &Game) -> Self {
        // Where an older position could recur, the fifty-move rule has already drawn the game.
        let earlier = &game.earlier()[game.earlier().len().saturating_sub(FIFTY_MOVES.into())..];
        let keys: Vec<_> = earlier.iter().chain([game.position()]).map(Position::key).collect();
        let second_time =
            |&(index, key): &(usize, &u64)| keys[..index].iter().filter(|&other| other == key).count() == 1;
        let salt = keys.iter().enumerate().filter(second_time).fold(0, |salt, (_, key)| salt ^ key.rotate_left(1));
        let mut steps: Vec<_> = keys.iter().enumerate().map(|(reach, &key)| Step { key, reach }).collect();
        steps.resize(keys.len() + MAX_PLY, Step::default());
        Self { steps, root: earlier.len(), salt }
    }

    /// Notes that `position` is reached at `ply`, which is at least 1. No repetition counts across a null move.
    #[inline(always)]
    pub fn enter(&mut self, position: &Position, ply: usize, by_null_move: bool) {
        let index = self.root + ply;
        let reach = if by_null_move || position.halfmoves() == 0 { 0 } else { self.steps[index - 1].reach + 1 };
        self.steps[index] = Step { key: position.key(), reach };
    }

    /// The table's key for the position at `ply`. It also depends on which positions the game has seen twice: a mate
    /// that was found before they were may now run into a draw.
    #[inline(always)]
    pub fn table_key(&self, ply: usize) -> u64 {
        self.steps[self.root + ply].key ^ self.salt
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
        let Step { key, reach } = self.steps[index];
        let mut recurrences = (4..reach + 1).step_by(2).filter(|back| self.steps[index - back].key == key);
        recurrences.next().is_some_and(|back| back < ply || recurrences.next().is_some())
    }
}
