//! A sample of mate pictures for `winnable`, where each man is confined to given squares.
//!
//! A sample that is empty and complete proves that there is no mate, so no heuristic pruning is allowed here.

use super::distance::{NEVER, Target};
use super::draft::{Draft, Repair};
use super::drafts::draft_some;
use super::piece_list::PieceList;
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
pub struct Placement {
    pub piece: Piece,
    pub square: Square,
    /// Whether it is a pawn now.
    pub is_pawn: bool,
}

pub struct MateSamples {
    /// Those that need the fewest moves come first. The fixed men are left out.
    pub pictures: Vec<Vec<Placement>>,
    /// Whether there are no more.
    pub is_complete: bool,
}

pub struct MateSampler {
    piece_list: PieceList,
    fixed: Bitboard,
    kings: Bitboard,
}

impl MateSampler {
    /// `None` if the men are too many.
    pub fn new(position: &Position, winner: Color, confinement: &Confinement) -> Option<Self> {
        let mut piece_list = PieceList::new(position, winner, Ending::Mate, [0; 2])?;
        for man in &mut piece_list.men {
            let start = man.square;
            man.confine(|role| (confinement.squares)(start, role));
        }
        Some(Self { piece_list, fixed: confinement.fixed, kings: confinement.kings })
    }

    /// About `count` pictures that each side can make in `moves`, or those found within `drafts`.
    pub fn sample(&mut self, moves: u32, count: usize, drafts: u64, budget: &Budget) -> Result<MateSamples, Stopped> {
        // No side's men need so many moves together, unless one of them can never arrive.
        self.piece_list.moves = [moves.min(u32::from(NEVER) - 1); 2];
        let piece_list = &self.piece_list;
        let king = &piece_list.men[piece_list.kings[LOSER]];
        let mut kings: Vec<_> = (self.kings & king.within(Role::King, moves)).into_iter().collect();
        kings.sort_by_key(|&square| attacks::king(square).len() + u32::from(square.distance(king.square)));
        let (table, is_complete) =
            draft_some(piece_list, kings.into_iter().map(|king| self.first_draft(king)), count, drafts, budget)?;

        let mut needs = table.needs.clone();
        needs.sort_by_key(|need| u32::from(need.moves[WINNER]) + u32::from(need.moves[LOSER]));
        let placements = |picture: usize| {
            let men = piece_list.men.iter().zip(&table.targets).enumerate();
            men.filter_map(|(number, (man, targets))| {
                let target = targets[picture];
                let color = piece_list.colors[piece_list.side_of(number)];
                let piece = Piece { color, role: target.role() };
                let placement = Placement { piece, square: target.square(), is_pawn: man.role == Role::Pawn };
                (target != Target::FREE && !self.fixed.has(man.square)).then_some(placement)
            })
            .collect()
        };
        Ok(MateSamples { pictures: needs.iter().map(|need| placements(need.picture as usize)).collect(), is_complete })
    }

    /// The loser's king on `king`, and the fixed men.
    fn first_draft(&self, king: Square) -> Draft {
        let men = self.piece_list.men.iter().enumerate();
        let fixed = men.filter(|&(number, man)| self.fixed.has(man.square) && number != self.piece_list.kings[LOSER]);
        fixed.fold(Draft::new(&self.piece_list, king), |draft, (number, man)| {
            draft.with(&self.piece_list, Repair::Place { man: number as u8, role: man.role, square: man.square })
        })
    }
}
