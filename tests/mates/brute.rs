//! The definitions of each stipulation, searched with no table and no pruning but a first success or failure.

use cozy_chess::util::display_uci_move;
use cozy_chess::{Board, Move};

pub use crate::common::legal;

pub fn after(board: &Board, mv: Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(mv);
    next
}

pub fn stuck(board: &Board) -> bool {
    !board.generate_moves(|_| true)
}

pub fn mated(board: &Board) -> bool {
    !board.checkers().is_empty() && stuck(board)
}

pub fn spell(board: &Board, mv: Move) -> String {
    display_uci_move(board, mv).to_string()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Mate,
    Stalemate,
    Selfmate,
    Helpmate,
}

impl Goal {
    pub fn sign(self) -> &'static str {
        ["#", "=", "s#", "h#"][self as usize]
    }

    /// Whether the goal has been reached on `board`. The starter is the side that moved first.
    pub fn reached(self, board: &Board, starter_to_move: bool) -> bool {
        match self {
            Self::Mate => !starter_to_move && mated(board),
            Self::Stalemate => !starter_to_move && board.checkers().is_empty() && stuck(board),
            Self::Selfmate | Self::Helpmate => starter_to_move && mated(board),
        }
    }

    /// The solutions that start with `key`: whole lines in a helpmate, and otherwise 1 or 0.
    pub fn solutions(self, board: &Board, key: Move, moves: u32) -> u64 {
        let next = after(board, key);
        if self.reached(&next, false) {
            return 1;
        } else if moves == 1 && matches!(self, Self::Mate | Self::Stalemate) {
            return 0;
        }
        let replies = legal(&next);
        let mut boards = replies.iter().map(|&reply| after(&next, reply));
        let onward = |board: &Board| if moves > 1 { legal(board) } else { Vec::new() };
        if self == Self::Helpmate {
            let longer = |board: &Board| onward(board).iter().map(|&mv| self.solutions(board, mv, moves - 1)).sum();
            boards.map(|board| if self.reached(&board, true) { 1 } else { longer(&board) }).sum()
        } else {
            let wins = |board: &Board| onward(board).iter().any(|&mv| self.solutions(board, mv, moves - 1) > 0);
            (!replies.is_empty() && boards.all(|board| self.reached(&board, true) || wins(&board))).into()
        }
    }
}

/// A game, for mates by its rules: every board so far, the present one last.
#[derive(Clone)]
pub struct Game(pub Vec<Board>);

impl Game {
    pub fn board(&self) -> &Board {
        self.0.last().unwrap()
    }

    /// Whether the last move has drawn, unless it has mated.
    pub fn drawn(&self) -> bool {
        let board = self.board();
        board.halfmove_clock() >= 100 || self.0.iter().filter(|earlier| earlier.same_position(board)).count() >= 3
    }

    pub fn trying<T>(&mut self, mv: Move, look: impl FnOnce(&mut Self) -> T) -> T {
        self.0.push(after(self.board(), mv));
        let result = look(self);
        self.0.pop();
        result
    }

    /// Whether the side to move forces mate within `moves`.
    pub fn mates(&mut self, moves: u32) -> bool {
        moves > 0 && legal(self.board()).into_iter().any(|mv| self.mates_with(mv, moves))
    }

    pub fn mates_with(&mut self, key: Move, moves: u32) -> bool {
        self.trying(key, |game| mated(game.board()) || moves > 1 && !game.drawn() && game.is_mated(moves - 1))
    }

    /// Whether the side to move has moves, and all of them allow mate within `moves`.
    pub fn is_mated(&mut self, moves: u32) -> bool {
        let replies = legal(self.board());
        !replies.is_empty() && replies.into_iter().all(|mv| self.trying(mv, |game| !game.drawn() && game.mates(moves)))
    }
}
