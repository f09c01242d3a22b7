//! Choosing the defence to try first. One that holds ends the node, so this decides the size of a refutation.

use std::ops::ControlFlow::Continue;

use arrayvec::ArrayVec;

use super::ordering::{CheckSquares, MoveOrdering, PIECE_VALUES, material_gain};
use crate::board::movegen::Each;
use crate::board::{Bitboard, Cpu, Move, MoveList, Position, Role, attacks};

impl MoveOrdering {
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
                    // Nearer the end, the look ahead costs more time than the nodes that it saves.
                    if moves > 3 {
                        score += outlook_score(cpu, &position.play(cpu, mv));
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

/// Scores each defence in self play. The fewer attacks it leaves, the cheaper it refutes, and the more moves the
/// defender keeps, the more surely. The weights are round numbers, chosen by trial.
pub fn score_self_defences<C: Cpu>(
    cpu: C,
    position: &Position,
    list: &[Move],
    tt_move: Move,
    scored: &mut ScoredMoves,
) {
    cpu.run(
        #[inline(always)]
        || {
            let checks = CheckSquares::new(cpu, position);
            for &mv in list {
                let next = position.play(cpu, mv);
                let threats = next.threats();
                let attacks = next.count_moves(cpu, threats) as i32;
                let role = mv.kind().arriving();
                let reach = cpu.attacks(role, mv.to(), position.occupied()) & !position.us();
                let mut score = 15 * i32::from(mv == tt_move) + 40 * i32::from((reach & checks.of(role)).any());
                // A move that ends play most often gives the attacker what it wants.
                score -= if attacks == 0 { 1000 } else { 12 * attacks };
                if threats.checkers.any() {
                    score += 200;
                } else {
                    let passed = next.pass();
                    score += 4 * passed.count_moves(cpu, passed.threats()) as i32;
                }
                scored.0.push(score << 16 | i32::from(mv.bits()));
            }
        },
    );
}

/// The worth of the checks that the defender will have in hand, now that it has moved to `next`. Each check cuts the
/// attacks down to a few, so a series of them is the cheapest refutation. The weights were chosen by trial.
#[inline(never)]
fn outlook_score<C: Cpu>(cpu: C, next: &Position) -> i32 {
    cpu.run(
        #[inline(always)]
        || {
            let threats = next.threats();
            if threats.checkers.is_empty() {
                return 44 * count_checks(cpu, &next.pass()).min(5) - 10 * next.count_moves(cpu, threats) as i32;
            }
            let mut evasions = MoveList::new();
            next.list_moves(cpu, Bitboard::FULL, &mut evasions);
            let mut score = 20;
            for evasion in evasions {
                let checks = count_checks(cpu, &next.play(cpu, evasion));
                score -= 50 * i32::from(checks == 0) + 18 * i32::from(checks == 1) + 11 * material_gain(next, evasion);
            }
            score
        },
    )
}

/// About how many checks the side to move has.
#[inline(always)]
fn count_checks<C: Cpu>(cpu: C, position: &Position) -> i32 {
    let squares = CheckSquares::new(cpu, position);
    let mut count = 0;
    let mut counter = Each(
        #[inline(always)]
        |mv| {
            count += i32::from(squares.is_likely(mv));
            Continue(())
        },
    );
    let _ = position.generate_men(cpu, position.threats(), squares.targets(), &mut counter);
    count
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
