//! A few mating pictures for men that are confined to given squares, with no limit on the moves but that asked for.
//!
//! An empty list that is complete proves that there is no mate, so nothing here may be pruned on a guess.

use super::cast::Cast;
use super::distance::{NEVER, Target};
use super::draft::{Draft, Repair};
use super::drafts::draft_some;
use super::{LOSER, WINNER};
use crate::board::{Bitboard, Color, Piece, Position, Role, Square, attacks};
use crate::budget::{Budget, Stopped};
use crate::checkmate::ending::Ending;

/// Where the men can ever be.
pub struct Confinement<'a> {
    /// The squares, in a role, of the man that starts on a square.
    pub squares: &'a dyn Fn(Square, Role) -> Bitboard,
    /// The men that stay where they are.
    pub fixed: Bitboard,
    /// The squares to try for the king that is mated.
    pub kings: Bitboard,
}

/// A man that a mate needs.
#[derive(Clone, Copy, PartialEq)]
pub struct Post {
    pub piece: Piece,
    pub square: Square,
    /// Whether it is a pawn now.
    pub is_pawn: bool,
}

pub struct Sketches {
    /// Those that need the fewest moves come first. The fixed men are left out.
    pub pictures: Vec<Vec<Post>>,
    /// Whether there are no more.
    pub is_complete: bool,
}

pub struct Sketcher {
    cast: Cast,
    fixed: Bitboard,
    kings: Bitboard,
}

impl Sketcher {
    /// `None` if the men are too many.
    pub fn new(position: &Position, winner: Color, confinement: &Confinement) -> Option<Self> {
        let mut cast = Cast::new(position, winner, Ending::Mate, [0; 2])?;
        for man in &mut cast.men {
            let start = man.square;
            man.confine(|role| (confinement.squares)(start, role));
        }
        Some(Self { cast, fixed: confinement.fixed, kings: confinement.kings })
    }

    /// About `count` pictures that each side can make in `moves`, or those found within `drafts`.
    pub fn sketch(&mut self, moves: u32, count: usize, drafts: u64, budget: &Budget) -> Result<Sketches, Stopped> {
        // No side's men need so many moves together, unless one of them can never arrive.
        self.cast.moves = [moves.min(u32::from(NEVER) - 1); 2];
        let cast = &self.cast;
        let king = &cast.men[cast.kings[LOSER]];
        let mut kings: Vec<_> = (self.kings & king.within(Role::King, moves)).into_iter().collect();
        kings.sort_by_key(|&square| attacks::king(square).len() + u32::from(square.distance(king.square)));
        let (gallery, is_complete) =
            draft_some(cast, kings.into_iter().map(|king| self.first_draft(king)), count, drafts, budget)?;

        let mut needs = gallery.needs.clone();
        needs.sort_by_key(|need| u32::from(need.moves[WINNER]) + u32::from(need.moves[LOSER]));
        let posts = |picture: usize| {
            let men = cast.men.iter().zip(&gallery.targets).enumerate();
            men.filter_map(|(number, (man, targets))| {
                let target = targets[picture];
                let color = cast.colors[cast.side_of(number)];
                let piece = Piece { color, role: target.role() };
                let post = Post { piece, square: target.square(), is_pawn: man.role == Role::Pawn };
                (target != Target::FREE && !self.fixed.has(man.square)).then_some(post)
            })
            .collect()
        };
        Ok(Sketches { pictures: needs.iter().map(|need| posts(need.picture as usize)).collect(), is_complete })
    }

    /// The loser's king on `king`, and the fixed men.
    fn first_draft(&self, king: Square) -> Draft {
        let men = self.cast.men.iter().enumerate();
        let fixed = men.filter(|&(number, man)| self.fixed.has(man.square) && number != self.cast.kings[LOSER]);
        fixed.fold(Draft::new(&self.cast, king), |draft, (number, man)| {
            draft.with(&self.cast, Repair::Place { man: number as u8, role: man.role, square: man.square })
        })
    }
}
