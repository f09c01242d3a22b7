//! What counts as a win, and what as a draw.
//!
//! The draw rules seem to make a result depend on the path to a position, which a table cannot allow. They need not:
//!
//! - A quickest mate never repeats a position, so repetition only bars the positions that the game has already seen
//!   twice. That set is fixed for the whole search.
//! - The fifty-move clock becomes part of a position's key wherever it could run out in the moves that are left.

use super::table::{Key, Table};
use crate::board::{Color, Game, Move, Portable, Position};
use crate::checkmate::ending::Ending;

/// The longest stipulation, in moves.
pub const MAX_MOVES: u32 = 150;

/// What the attacker forces. The searches know an aim by three things: its [`ending`](Self::ending), which side
/// [is left in it](Self::is_self), and who is [bound](Rules::must_mate) to take a mate in one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Mate,
    Stalemate,
    /// That the defender mates the attacker.
    Selfmate,
    /// That the defender stalemates the attacker.
    Selfstalemate,
    /// A selfmate in which the defender must mate in one whenever it can.
    SemiReflexmate,
    /// A selfmate in which both sides must.
    Reflexmate,
}

impl Aim {
    #[inline(always)]
    pub fn ending(self) -> Ending {
        if matches!(self, Self::Stalemate | Self::Selfstalemate) { Ending::Stalemate } else { Ending::Mate }
    }

    /// Whether it is the attacker that is left in the ending, so that the defender moves last.
    #[inline(always)]
    pub fn is_self(self) -> bool {
        !matches!(self, Self::Mate | Self::Stalemate)
    }

    /// Whether the defender must mate in one whenever it can.
    #[inline(always)]
    pub fn is_reflex(self) -> bool {
        matches!(self, Self::SemiReflexmate | Self::Reflexmate)
    }
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub aim: Aim,
    pub attacker: Color,
    /// Whether the aim must come on the last move. Only the search in `exhaustive::exact` can tell.
    pub exact: bool,
    /// Whether the fifty-move rule holds.
    game: bool,
    /// The positions whose next appearance is their third.
    seen_twice: Vec<([u64; 4], Color)>,
    /// The same in full, for the endgame tables.
    pub repeated: Vec<Position>,
}

impl Rules {
    /// The rules of composed problems, which know no draw but stalemate.
    pub fn composed(aim: Aim, attacker: Color) -> Self {
        Self { aim, attacker, exact: false, game: false, seen_twice: Vec::new(), repeated: Vec::new() }
    }

    pub fn with_exact(self, exact: bool) -> Self {
        Self { exact, ..self }
    }

    /// The rules for mating in `game`.
    pub fn of_game(game: &Game, attacker: Color) -> Self {
        // Further back than a hundred plies, the fifty-move rule ends every line that could repeat.
        let recent = game.earlier().iter().chain([game.position()]).rev().take(101);
        let seen: Vec<_> = recent.clone().map(Position::identity).collect();
        let again = recent.enumerate().filter(|(index, position)| seen[..*index].contains(&position.identity()));
        let repeated: Vec<_> = again.map(|(_, position)| *position).collect();
        let seen_twice = repeated.iter().map(Position::identity).collect();
        Self { aim: Aim::Mate, attacker, exact: false, game: true, seen_twice, repeated }
    }

    /// Whether the fifty-move rule could draw the game before a mate that is `plies` from `position`.
    pub fn clock_may_run_out(&self, position: &Position, plies: u32) -> bool {
        self.game && u32::from(position.halfmoves()) + plies > 100
    }

    /// Whether the move to `position` has drawn the game, unless it has mated.
    #[inline(always)]
    pub fn drawn(&self, position: &Position) -> bool {
        let clock = position.halfmoves();
        self.game && clock >= 100
            || clock > 0 && !self.seen_twice.is_empty() && self.seen_twice.contains(&position.identity())
    }

    /// Whether the side that has to give mate has nothing left but its king.
    #[inline(always)]
    pub fn lacks_material(&self, position: &Position) -> bool {
        let mating_side = if self.aim.is_self() { !self.attacker } else { self.attacker };
        !position.by_color(mating_side).many() && self.aim.ending() == Ending::Mate
    }

    /// Whether the attacker has won when the side to move has no move.
    #[inline(always)]
    pub fn won_at_end(&self, position: &Position, in_check: bool) -> bool {
        let attacking = position.side() == self.attacker;
        attacking == self.aim.is_self() && in_check == (self.aim.ending() == Ending::Mate)
    }

    /// Whether the side to move is bound to mate in one if it can.
    #[inline(always)]
    pub fn must_mate(&self, position: &Position) -> bool {
        self.aim.is_reflex() && (self.aim == Aim::Reflexmate || position.side() != self.attacker)
    }

    /// Whether play may be over although the side to move has a move.
    #[inline(always)]
    pub fn may_have_ended(&self, position: &Position) -> bool {
        self.drawn(position) || self.lacks_material(position) || self.must_mate(position)
    }

    /// The mates in one that the side to move has and is bound to choose from.
    pub fn compulsory_mates(&self, position: &Position) -> Vec<Move> {
        if !self.must_mate(position) {
            return Vec::new();
        }
        position.legal_moves().filter(|&mv| position.play(Portable, mv).is_checkmate(Portable)).collect()
    }

    /// The moves that the defender, who is to move, may choose from.
    pub fn defences(&self, position: &Position) -> Vec<Move> {
        let mates = self.compulsory_mates(position);
        if mates.is_empty() { position.move_list().to_vec() } else { mates }
    }

    /// The key of `position` when the attacker has `moves` moves left.
    #[inline(always)]
    pub fn key(&self, table: &Table, position: &Position, moves: u8) -> Key {
        let clock = u32::from(position.halfmoves());
        let clock_matters = self.game && clock + 2 * u32::from(moves) > 100;
        let clock_term = if clock_matters { clock.min(100) + 1 } else { 0 };
        table.key(position, self.terms() | clock_term << 1)
    }

    /// Its key wherever the fifty-move clock cannot run out.
    #[inline(always)]
    pub fn key_without_clock(&self, table: &Table, position: &Position) -> Key {
        table.key(position, self.terms())
    }

    /// Its key for a win on the last of `moves`, which are one at least.
    pub fn exact_key(&self, table: &Table, position: &Position, moves: u8) -> Key {
        table.key(position, self.terms() | u32::from(moves) << 16)
    }

    #[inline(always)]
    fn terms(&self) -> u32 {
        self.attacker as u32 | (self.aim as u32) << 8
    }
}
