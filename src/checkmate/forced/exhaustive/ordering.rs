//! The order in which the exhaustive search tries moves. No answer depends on it.

use arrayvec::ArrayVec;

use crate::board::{Bitboard, Cpu, Move, MoveList, Position, Role, Square, attacks};
use crate::checkmate::forced::rules::MAX_MOVES;

/// In pawns, by role.
pub const PIECE_VALUES: [i32; 6] = [1, 3, 3, 5, 9, 0];

/// How far each win moves a move's history score toward 1.
const HISTORY_RATE: f32 = 0.065;

/// The material, in pawns, that a move wins by capturing and promoting.
#[inline(always)]
pub fn material_gain(position: &Position, mv: Move) -> i32 {
    let victim = position.role_at(mv.to()).filter(|_| position.them().has(mv.to()));
    victim.map_or(0, |role| PIECE_VALUES[role as usize])
        + mv.promotion().map_or(0, |role| PIECE_VALUES[role as usize] - 1)
}

/// Where the side to move gives check. It overlooks castling, en passant and some promotions, so it only orders moves.
pub struct CheckSquares {
    by_role: [Bitboard; 6],
    uncovering: Bitboard,
}

impl CheckSquares {
    #[inline(always)]
    pub fn new<C: Cpu>(cpu: C, position: &Position) -> Self {
        let king = position.king(!position.side());
        let diagonal = cpu.bishop(king, position.occupied());
        let straight = cpu.rook(king, position.occupied());
        let pawn = attacks::pawn(!position.side(), king);
        Self {
            by_role: [pawn, attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY],
            uncovering: position.lines_to(king, position.us()).1 & position.us(),
        }
    }

    #[inline(always)]
    pub fn of(&self, role: Role) -> Bitboard {
        self.by_role[role as usize]
    }

    /// Whether a move of the man on `square` may uncover a check.
    #[inline(always)]
    pub fn may_uncover(&self, square: Square) -> bool {
        self.uncovering.has(square)
    }

    /// Every square that a check may move to.
    #[inline(always)]
    pub fn targets(&self) -> Bitboard {
        self.of(Role::Queen) | self.of(Role::Knight) | Bitboard::FULL.when(self.uncovering.any())
    }

    #[inline(always)]
    pub fn is_likely(&self, mv: Move) -> bool {
        self.of(mv.kind().arriving()).has(mv.to()) | self.may_uncover(mv.from())
    }
}

/// One thread's killer moves and history scores.
pub struct MoveOrdering {
    /// By the attacker's moves left, the last two attacks that won.
    pub attack_killers: [[Move; 2]; MAX_MOVES as usize + 1],
    /// By the attacker's moves left, the last two defences that held.
    pub defence_killers: [[Move; 2]; MAX_MOVES as usize + 1],
    /// The last defence that refuted a pass.
    pub pass_killer: Move,
    /// By piece and target square, a measure of how often an attack has won.
    pub history: [[f32; 64]; 6],
}

impl Default for MoveOrdering {
    fn default() -> Self {
        Self {
            attack_killers: [[Move::NONE; 2]; _],
            defence_killers: [[Move::NONE; 2]; _],
            pass_killer: Move::NONE,
            history: [[0.0; 64]; 6],
        }
    }
}

impl MoveOrdering {
    #[inline(always)]
    fn add_killer(pair: &mut [Move; 2], mv: Move) {
        if pair[0] != mv {
            *pair = [mv, pair[0]];
        }
    }

    #[inline(always)]
    pub fn note_attack(&mut self, mv: Move, moves: u8) {
        Self::add_killer(&mut self.attack_killers[usize::from(moves)], mv);
        let score = &mut self.history[mv.role() as usize][mv.to().index()];
        *score += (1.0 - *score) * HISTORY_RATE;
    }

    #[inline(always)]
    pub fn note_defence(&mut self, mv: Move, moves: u8) {
        Self::add_killer(&mut self.defence_killers[usize::from(moves)], mv);
    }
}

/// Puts the moves with the highest `score` first.
#[inline(always)]
fn sort_by_score(list: &mut MoveList, mut score: impl FnMut(Move) -> i32) {
    let mut scored = ArrayVec::<i32, { crate::board::MAX_MOVES }>::new();
    for &mv in &*list {
        scored.push(-score(mv) << 16 | i32::from(mv.bits()));
    }
    scored.sort_unstable();
    list.iter_mut().zip(&scored).for_each(|(mv, &scored)| *mv = Move::from_bits(scored as u16));
}

impl MoveOrdering {
    /// Killers first, then checks.
    pub fn sort_attacks<C: Cpu>(&self, cpu: C, position: &Position, list: &mut MoveList, moves: u8, thread: usize) {
        let killers = self.attack_killers[usize::from(moves)];
        if moves > 2 {
            cpu.run(
                #[inline(always)]
                || {
                    let squares = CheckSquares::new(cpu, position);
                    sort_by_score(
                        list,
                        #[inline(always)]
                        |mv| 20 * i32::from(squares.is_likely(mv)) + material_gain(position, mv),
                    )
                },
            );
        }
        if moves > 2 && thread > 0 && !list.is_empty() {
            // Every move of a failing attack has to be tried, so threads that start at different ones share the work.
            let start = (thread / 2 * 11) % list.len();
            list.rotate_left(start);
            if thread % 2 == 1 {
                list.reverse();
            }
        }
        bring_forward(list, &killers);
    }

    pub fn killer_defences_first(&self, list: &mut MoveList, moves: u8) {
        bring_forward(list, &self.defence_killers[usize::from(moves)]);
    }
}

/// Moves those of `killers` that are in the list to its front, in their order.
#[inline(always)]
fn bring_forward(list: &mut MoveList, killers: &[Move]) {
    for killer in killers.iter().rev() {
        if let Some(index) = list.iter().position(|mv| mv == killer) {
            list[..=index].rotate_right(1);
        }
    }
}
