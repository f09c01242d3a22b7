//! The order in which the exhaustive search tries moves. No answer depends on it.

use arrayvec::ArrayVec;

use super::rules::MAX_MOVES;
use crate::board::{Bitboard, Cpu, Move, MoveList, Position, Role, Square, attacks};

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

    #[inline(always)]
    fn is_likely(&self, mv: Move) -> bool {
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

    /// Scores each defence by how cheaply it is likely to refute. Checks come first, the fewer their evasions the
    /// better. `tt_move` held against a shorter attack.
    ///
    /// The weights were fitted by stochastic approximation (SPSA) to the logarithm of the work that `solve` needs, on
    /// matetrack problems that the published figures leave out.
    pub fn score_defences<C: Cpu>(
        &self,
        cpu: C,
        position: &Position,
        list: &[Move],
        moves: u8,
        tt_move: Move,
        scored: &mut ScoredMoves,
    ) {
        let killers = |moves: usize| self.defence_killers.get(moves).copied().unwrap_or([Move::NONE; 2]);
        let [killer, second_killer] = killers(moves.into());
        let neighbours = [killers(usize::from(moves) - 1)[0], killers(usize::from(moves) + 1)[0]];
        cpu.run(
            #[inline(always)]
            || {
                let danger = position.danger(cpu);
                let checks = CheckSquares::new(cpu, position);
                for &mv in list {
                    let mut score = 17 * material_gain(position, mv) - 14 * i32::from(danger.has(mv.to()));
                    score += 15 * i32::from(mv == tt_move);
                    if checks.is_likely(mv) {
                        let next = position.play(cpu, mv);
                        let threats = next.threats();
                        if threats.checkers.any() {
                            score += 290 - 10 * next.count_moves(cpu, threats) as i32;
                        }
                    } else if moves > 2 {
                        score += quiet_score(cpu, position, danger, &checks, mv);
                    }
                    if moves > 2 {
                        score += 21 * i32::from(mv == killer) + 12 * i32::from(mv == second_killer);
                        score += 16 * (i32::from(mv == neighbours[0]) + i32::from(mv == neighbours[1]));
                    }
                    scored.0.push(score << 16 | i32::from(mv.bits()));
                }
            },
        );
    }
}

/// The worth of a defence that gives no check: it threatens one, or a rook or queen, or makes room for the king.
#[inline(always)]
fn quiet_score<C: Cpu>(cpu: C, position: &Position, danger: Bitboard, checks: &CheckSquares, mv: Move) -> i32 {
    let from = mv.from();
    let to = mv.to();
    let king = position.king(position.side());
    let free = !position.us() & !danger;
    let their_king = position.king(!position.side());
    let approach = i32::from(from.distance(their_king)) - i32::from(to.distance(their_king));
    let capture = 20 * i32::from(position.them().has(to));
    if from == king {
        let room = (attacks::king(to) & free).len() as i32 - (attacks::king(king) & free).len() as i32;
        return capture + 4 * room + 18 * approach - 25;
    }
    let field = attacks::king(king) & !danger;
    let role = mv.kind().arriving();
    let reach = cpu.attacks(role, to, position.occupied());
    capture
        + 48 * i32::from((reach & checks.of(role) & free).any())
        + 22 * i32::from((reach & position.them() & position.straight()).any())
        + 11 * approach
        + 4 * (i32::from(field.has(from)) - i32::from(field.has(to)))
        + reach.len() as i32 / 2
        - 2 * PIECE_VALUES[role as usize] * i32::from(danger.has(to))
        - i32::from(to.seen_by(position.side()).rank().pow(2)) * i32::from(mv.role() == Role::Pawn)
}

/// Moves that come out best first. Each is the low half of a word, under its score. The first is nearly always the
/// last, so they are not sorted.
#[derive(Default)]
pub struct ScoredMoves(ArrayVec<i32, { crate::board::MAX_MOVES }>);

impl Iterator for ScoredMoves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let best = self.0.iter().copied().max()?;
        let index = self.0.iter().position(|&other| other == best)?;
        Some(Move::from_bits(self.0.swap_remove(index) as u16))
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
