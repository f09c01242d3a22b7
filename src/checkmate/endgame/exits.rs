//! Exits: the captures and pawn moves, which lead out of a slice to tables that are already made.

use super::men::{ATTACKER, DEFENDER, Man, Men};
use super::scores::{MATED, NO_MATE, STALEMATED, Scores};
use super::tables::Tables;
use crate::board::{Bitboard, Color, Cpu, Square, attacks};

/// The scores that `side` gets by its best exit. Where it has none they are the worst for it: [`NO_MATE`] for the
/// attacker, and [`MATED`] for the defender. They mean nothing in an illegal position.
pub fn best_exits<C: Cpu>(cpu: C, tables: &Tables, men: &Men, side: Color) -> Scores {
    cpu.run(
        #[inline(always)]
        || {
            let occupied = men.occupied();
            let victims = men.of_side(!side).fold(Bitboard::EMPTY, |victims, man| victims | man.square.bit());
            let mut best = king_captures(cpu, tables, men, side, victims);
            for man in men.of_side(side) {
                for to in man.attacks(cpu, occupied) & victims | pushes(man, occupied) {
                    for arrival in man.arrivals(to) {
                        let after = men.after(man.square, arrival);
                        let legal = after.legal(cpu, !side) & !attacks::between(man.square, to);
                        let mut scores = tables.scores(&after, !side);
                        if man.is_pawn()
                            && let Some(passed) = attacks::between(man.square, to).first()
                        {
                            scores = with_en_passant(cpu, tables, &after, arrival, passed, scores);
                        }
                        best = if side == ATTACKER { best.raised(legal, scores) } else { best.lowered(legal, scores) };
                    }
                }
            }
            if side == ATTACKER { best.a_move_earlier() } else { best }
        },
    )
}

/// The scores just after the best capture by `side`'s king.
#[inline(always)]
fn king_captures<C: Cpu>(cpu: C, tables: &Tables, men: &Men, side: Color, victims: Bitboard) -> Scores {
    let mut best = Scores::all(side.pick(NO_MATE, MATED));
    if side == ATTACKER {
        for to in attacks::king(men.king) & victims {
            let after = Men { king: to, ..men.without(to) };
            best = best.raised(after.legal(cpu, DEFENDER), tables.scores(&after, DEFENDER));
        }
    } else {
        for to in victims {
            let after = men.without(to);
            if after.legal(cpu, ATTACKER).has(to) {
                best = best.lowered(attacks::king(to), Scores::all(tables.scores(&after, ATTACKER).at(to)));
            }
        }
    }
    best
}

#[inline(always)]
fn pushes(man: Man, occupied: Bitboard) -> Bitboard {
    let single = man.square.bit().forward(man.color).when(man.is_pawn()) & !occupied;
    let double = single.forward(man.color).when(man.square.seen_by(man.color).rank() == 1) & !occupied;
    single | double
}

/// Corrects the `scores` of `men` for the right to take `pawn`, which has just crossed `passed`.
fn with_en_passant<C: Cpu>(
    cpu: C,
    tables: &Tables,
    men: &Men,
    pawn: Man,
    passed: Square,
    mut scores: Scores,
) -> Scores {
    let takers =
        men.of_side(!pawn.color).filter(|man| man.is_pawn() && attacks::pawn(man.color, man.square).has(passed));
    for taker in takers {
        let after = men.without(pawn.square).after(taker.square, Man { square: passed, ..taker });
        let legal = after.legal(cpu, pawn.color);
        let taken = tables.scores(&after, pawn.color);
        scores = if taker.color == ATTACKER {
            scores.raised(legal, taken.a_move_earlier())
        } else {
            // A defender with no other move has to take.
            let stalemated = scores.nonzero() & scores.below(Scores::all(STALEMATED + 1));
            scores.with(legal & stalemated, taken).lowered(legal, taken)
        };
    }
    scores
}
