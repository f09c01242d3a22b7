//! Greedy playouts, which find a helpmate in nearly every position of a real game within microseconds.
//!
//! The kings meet at an edge, the winner makes a queen and brings it near, and the loser gives its men away. Before each
//! of the loser's moves, all of them are tried for a mate in one.

use fastrand::Rng;

use super::estimate::{edge_distance, squares_ahead};
use super::proof::lacks_material;
use crate::board::{Bitboard, Color, Cpu, Move, MoveList, Position, Role, Square};
use crate::budget::{Meter, Stopped};

const LONGEST: usize = 90;

/// Plays one game out. The higher the `noise`, the more often a worse move is chosen.
pub fn play_out<C: Cpu>(
    cpu: C,
    start: &Position,
    winner: Color,
    noise: u32,
    random: &mut Rng,
    meter: &mut Meter,
) -> Result<Option<Vec<Move>>, Stopped> {
    cpu.run(
        #[inline(always)]
        || {
            let mut line = Vec::with_capacity(LONGEST + 2);
            let mut position = *start;
            if position.side() == winner
                && let Some(mate) = position.mate_in_one(cpu)
            {
                return Ok(Some(vec![mate]));
            }
            while line.len() < LONGEST && !lacks_material(&position, winner) {
                meter.tick()?;
                let mut moves = MoveList::new();
                position.list_moves(cpu, Bitboard::FULL, &mut moves);
                let plan = Plan::new(cpu, &position, winner);
                if position.side() != winner && plan.has_pieces {
                    for &mv in &moves {
                        if let Some(mate) = position.play(cpu, mv).mate_in_one(cpu) {
                            line.extend([mv, mate]);
                            return Ok(Some(line));
                        }
                    }
                }
                let mut best = None;
                let mut best_score = i32::MIN;
                let mut bits = random.u64(..);
                for &mv in &moves {
                    bits = bits.rotate_left(7).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                    let score = plan.score(&position, mv) + (((bits >> 32) * u64::from(noise)) >> 32) as i32;
                    if score > best_score {
                        best_score = score;
                        best = Some(mv);
                    }
                }
                let Some(mv) = best else {
                    return Ok((position.side() != winner && position.checkers(cpu).any()).then_some(line));
                };
                line.push(mv);
                position = position.play(cpu, mv);
            }
            Ok(None)
        },
    )
}

/// What the moves of one position are judged by.
struct Plan {
    winner: Color,
    /// The other king, to the side to move.
    other_king: Square,
    /// What the winner attacks, when the loser is to move.
    attacked: Bitboard,
    has_pieces: bool,
    /// Whether the winner has a queen or a rook.
    has_major: bool,
    /// Without one, the pawn that is to promote, and the squares before it.
    runner: Bitboard,
    path: Bitboard,
}

impl Plan {
    #[inline(always)]
    fn new<C: Cpu>(cpu: C, position: &Position, winner: Color) -> Self {
        let men = position.by_color(winner);
        let has_major = (men & position.straight()).any();
        let steps = |&pawn: &Square| {
            let path = squares_ahead(winner, pawn);
            path.len() + 4 * (path & position.by_role(Role::Pawn)).len()
        };
        let runner = position.pieces(winner, Role::Pawn).when(!has_major).into_iter().min_by_key(steps);
        Self {
            winner,
            other_king: position.king(!position.side()),
            attacked: if position.side() == winner { Bitboard::EMPTY } else { position.danger(cpu) },
            has_pieces: (men & !position.by_role(Role::Pawn)).many(),
            has_major,
            runner: runner.map_or(Bitboard::EMPTY, Square::bit),
            path: runner.map_or(Bitboard::EMPTY, |pawn| squares_ahead(winner, pawn)),
        }
    }

    #[inline(always)]
    fn score(&self, position: &Position, mv: Move) -> i32 {
        let takes = position.them().has(mv.to());
        let clears_path = i32::from(self.path.has(mv.from())) - i32::from(self.path.has(mv.to()));
        let nearer = gap(mv.from(), self.other_king) - gap(mv.to(), self.other_king);
        if position.side() != self.winner {
            let purpose = match mv.role() {
                Role::King => 4 * nearer + 9 * (edge_distance(mv.from()) as i32 - edge_distance(mv.to()) as i32),
                _ => 8 * i32::from(self.attacked.has(mv.to())),
            };
            return purpose + 20 * clears_path - 60 * i32::from(takes);
        }
        let blocker = (self.path & position.pieces(!self.winner, Role::Pawn)).first();
        let purpose = match (mv.role(), mv.promotion()) {
            (_, Some(role)) => {
                if role == Role::Queen {
                    60
                } else {
                    -60
                }
            }
            (Role::Pawn, _) if self.runner.has(mv.from()) && blocker.is_none() => {
                40 + 5 * mv.from().distance(mv.to()) as i32
            }
            (Role::Pawn, _) => {
                if self.has_major {
                    -2
                } else {
                    2
                }
            }
            (Role::King, _) => {
                20 * clears_path + 5 * blocker.map_or(nearer, |pawn| gap(mv.from(), pawn) - gap(mv.to(), pawn))
            }
            _ => 20 * clears_path + 2 * nearer - 8 * i32::from(mv.to().distance(self.other_king) < 2),
        };
        purpose + if self.path.has(mv.to()) { 50 } else { 16 } * i32::from(takes)
    }
}

/// The files and the ranks between two squares, added up.
#[inline(always)]
fn gap(one: Square, other: Square) -> i32 {
    i32::from(one.file().abs_diff(other.file()) + one.rank().abs_diff(other.rank()))
}
