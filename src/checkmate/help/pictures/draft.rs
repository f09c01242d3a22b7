//! A picture under construction: the men placed so far, and the moves that they need to get there.

use super::distance::Target;
use super::piece_list::{MAX_MEN, Man, PieceList};
use super::{LOSER, WINNER};
use crate::board::{Bitboard, Cpu, Role, Square, attacks};

/// One more fact about the final position.
#[derive(Clone, Copy, Debug)]
pub enum Repair {
    /// This man stands there.
    Place { man: u8, role: Role, square: Square },
    /// This man of the winner's stands there and gives check.
    Check { man: u8, role: Role, square: Square },
    /// Some man of the loser's stands there.
    Block(Square),
    /// This man of the loser's has been taken.
    Take { man: u8 },
}

#[derive(Clone, Copy)]
pub struct Draft {
    /// The loser's king.
    pub king: Square,
    pub targets: [Target; MAX_MEN],
    /// The numbers of the men that are neither placed nor taken.
    pub free: Bitboard,
    pub taken: Bitboard,
    /// The squares of the winner's men, and of the loser's.
    pub sides: [Bitboard; 2],
    pub roles: [Bitboard; 6],
    /// The loser's squares whose men are not chosen yet.
    pub unnamed: Bitboard,
    /// The piece that mates.
    pub checker: Option<Square>,
    /// The squares between it and the king.
    pub empty: Bitboard,
    /// The moves that each side's placed men need.
    pub spent: [u32; 2],
}

impl Draft {
    /// The loser's king alone, on `king`.
    pub fn new(piece_list: &PieceList, king: Square) -> Self {
        let none = Bitboard::EMPTY;
        let draft = Self {
            king,
            targets: [Target::FREE; MAX_MEN],
            free: piece_list.sides[WINNER] | piece_list.sides[LOSER],
            taken: none,
            sides: [none; 2],
            roles: [none; 6],
            unnamed: none,
            checker: None,
            empty: none,
            spent: [0; 2],
        };
        draft.with(piece_list, Repair::Place { man: piece_list.kings[LOSER] as u8, role: Role::King, square: king })
    }

    #[inline(always)]
    pub fn with(mut self, piece_list: &PieceList, repair: Repair) -> Self {
        match repair {
            Repair::Place { man, role, square } => self.place(piece_list, man.into(), role, square),
            Repair::Check { man, role, square } => {
                self.place(piece_list, man.into(), role, square);
                self.checker = Some(square);
                self.empty = attacks::between(square, self.king);
            }
            Repair::Block(square) => {
                self.sides[LOSER] |= square.bit();
                self.unnamed |= square.bit();
            }
            Repair::Take { man } => {
                self.targets[usize::from(man)] = Target::TAKEN;
                self.free ^= Bitboard(1 << man);
                self.taken |= Bitboard(1 << man);
            }
        }
        self
    }

    #[inline(always)]
    fn place(&mut self, piece_list: &PieceList, man: usize, role: Role, square: Square) {
        let side = piece_list.side_of(man);
        let target = Target::new(role, square, self.victims(piece_list, side));
        self.targets[man] = target;
        self.free ^= Bitboard(1 << man);
        self.sides[side] |= square.bit();
        self.roles[role as usize] |= square.bit();
        self.unnamed &= !square.bit();
        self.spent[side] += piece_list.men[man].distances.to(target);
    }

    /// The men that `side` may take: those that the picture does not need on the board.
    #[inline(always)]
    pub fn victims(&self, piece_list: &PieceList, side: usize) -> usize {
        let other = 1 - side;
        let spare = (self.free | self.taken) & piece_list.sides[other] & !Bitboard(1 << piece_list.kings[other]);
        spare.len().saturating_sub(if side == WINNER { self.unnamed.len() } else { 0 }) as usize
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.sides[WINNER] | self.sides[LOSER]
    }

    #[inline(always)]
    pub fn role_at(&self, square: Square) -> Role {
        Role::ALL.into_iter().find(|&role| self.roles[role as usize].has(square)).unwrap_or(Role::King)
    }

    /// The placed men of `side` that attack `square`.
    #[inline(always)]
    pub fn attackers<C: Cpu>(&self, cpu: C, piece_list: &PieceList, side: usize, square: Square) -> Bitboard {
        let [pawns, knights, bishops, rooks, queens, kings] = self.roles;
        let occupied = self.occupied() ^ self.king.bit().when(side == WINNER);
        self.sides[side]
            & (attacks::pawn(!piece_list.colors[side], square) & pawns
                | attacks::knight(square) & knights
                | cpu.bishop(square, occupied) & (bishops | queens)
                | cpu.rook(square, occupied) & (rooks | queens)
                | attacks::king(square) & kings)
    }

    /// The squares where the winner has the time to take a man.
    pub fn capture_squares(&self, piece_list: &PieceList) -> Bitboard {
        let spare = piece_list.moves[WINNER] - self.spent[WINNER];
        piece_list.sides[WINNER].into_iter().fold(Bitboard::EMPTY, |squares, number| {
            let man = &piece_list.men[number.index()];
            let target = self.targets[number.index()];
            squares | piece_list.capture_squares(man, target, man.distances.to(target) + spare)
        })
    }

    /// The loser's moves that are left when its taken men have come to `capture_squares`, and the nearest men to the
    /// unnamed squares. `None` if that is too many, or if the men are too few.
    #[inline(always)]
    pub fn loser_spare(&self, piece_list: &PieceList, capture_squares: Bitboard) -> Option<u32> {
        let free = self.free & piece_list.sides[LOSER];
        if self.unnamed.len() > free.len() {
            return None;
        }
        let mut moves = self.spent[LOSER];
        for square in self.unnamed {
            let nearest = free.into_iter().map(|man| piece_list.men[man.index()].nearest[square.index()]).min();
            moves += u32::from(nearest.unwrap_or(0));
        }
        for man in self.taken {
            moves += piece_list.men[man.index()].distances.to_any_of(capture_squares);
        }
        piece_list.moves[LOSER].checked_sub(moves)
    }

    /// Whether the winner's last move can give the check. A checker that is in place from the start has to leave and
    /// come back, unless a man steps off its line or is taken there en passant.
    #[inline(always)]
    pub fn has_time_to_check(&self, piece_list: &PieceList) -> bool {
        let needed = |number: Square| piece_list.men[number.index()].distances.to(self.targets[number.index()]);
        let is_checker = |&number: &Square| {
            let Man { role, square, .. } = piece_list.men[number.index()];
            let target = self.targets[number.index()];
            Some(square) == self.checker && !self.free.has(number) && (target.role(), target.square()) == (role, square)
        };
        let Some(checker) = piece_list.sides[WINNER].into_iter().find(is_checker) else { return true };
        let spare = piece_list.moves[WINNER] - self.spent[WINNER];
        let uncovers = |number: Square| {
            let man = &piece_list.men[number.index()];
            let fifth_rank = Bitboard::rank(piece_list.colors[WINNER].pick(4, 3));
            man.distances.to_any_of(self.empty) < needed(number) + spare
                || man.role == Role::Pawn && (self.empty & fifth_rank).any()
        };
        let Man { role, round_trip, .. } = piece_list.men[checker.index()];
        spare >= round_trip && role != Role::Pawn
            || (piece_list.sides[WINNER] ^ checker.bit()).into_iter().any(uncovers)
    }

    /// The moves that each side's men need without castling, which is what the search keeps track of.
    pub fn plain_moves(&self, piece_list: &PieceList, capture_squares: Bitboard) -> [u8; 2] {
        [WINNER, LOSER].map(|side| {
            let needed = |number: Square| {
                let man = &piece_list.men[number.index()];
                let distances = piece_list.distance_table.from(piece_list.colors[side], man.role, man.square);
                match self.targets[number.index()] {
                    Target::TAKEN => distances.to_any_of(capture_squares),
                    target => distances.to(target),
                }
            };
            piece_list.sides[side].into_iter().map(needed).sum::<u32>() as u8
        })
    }

    /// Counts the pawns' moves again, now that it is known how many men they may take.
    pub fn recounted(mut self, piece_list: &PieceList) -> Self {
        for side in [WINNER, LOSER] {
            let victims = self.victims(piece_list, side);
            for number in piece_list.sides[side] & !self.free & !self.taken {
                let man = &piece_list.men[number.index()];
                let old = self.targets[number.index()];
                let new = Target::new(old.role(), old.square(), if man.role == Role::Pawn { victims } else { 0 });
                self.spent[side] += man.distances.to(new) - man.distances.to(old);
                self.targets[number.index()] = new;
            }
        }
        self
    }
}
