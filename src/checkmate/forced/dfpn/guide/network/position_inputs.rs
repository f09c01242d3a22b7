//! The inputs that describe a position. Nearly all are relative to the defender's king, so they hold on any wing.

use super::attack_map::{AttackMap, Side};
use super::inputs::{Context, Inputs, POSITION_INPUTS, Writer, coarse, flag, how_many, material, offset};
use crate::board::{Bitboard, Color, Position, Role, Square, attacks};

/// A knight, a bishop, a rook and a queen, each with a number for its worth.
const PIECES: [(Role, u32); 4] = [(Role::Knight, 1), (Role::Bishop, 1), (Role::Rook, 2), (Role::Queen, 3)];

#[inline(always)]
pub fn position_inputs(position: &Position, map: &AttackMap, context: &Context, inputs: &mut impl Inputs) {
    let mut writer = Writer::new(inputs, 0);
    let (attacker, defender) = if context.attacking { (&map.us, &map.them) } else { (&map.them, &map.us) };
    for (side, other) in [(attacker, defender), (defender, attacker)] {
        pieces(&mut writer, position, map, side, other, defender.king);
        pawns(&mut writer, side, other, defender.king);
    }
    kings(&mut writer, attacker, defender);

    let ours = material(position, attacker.color);
    let theirs = material(position, defender.color);
    let change = |now: u32, at_root: u32| ((now + 12).saturating_sub(at_root) / 2, 12);
    writer.one_of([(ours.div_ceil(2), 24)]);
    writer.one_of([(theirs.div_ceil(2), 24)]);
    writer.one_of([((ours + 16).saturating_sub(theirs), 33)]);
    writer.one_of([change(ours, context.root_material[0]), change(theirs, context.root_material[1])]);

    let left = u32::from(context.left);
    writer.one_of([(if left < 8 { left } else { 2 + coarse(left) }, 12)]);
    writer.one_of([(coarse(context.ply / 2), 8)]);
    writer.one_of([(coarse(position.halfmoves().into()), 12)]);
    writer.one_of([flag(map.them.cover.has(map.us.king)), (position.threats().pinned.len(), 3)]);
    writer.finish(POSITION_INPUTS);
}

/// Where each piece of `side` stands, how free and safe it is, and what it aims at. `target` is the defender's king.
#[inline(always)]
fn pieces<I: Inputs>(
    writer: &mut Writer<I>,
    position: &Position,
    map: &AttackMap,
    side: &Side,
    other: &Side,
    target: Square,
) {
    let places = writer.group(4 * 64);
    let states = writer.group(4 * 8 * 2 * 2);
    let aims = writer.group(4 * 3 * 4 * 4);
    let field = attacks::king(target);
    let ring = field.grown() & !field;
    // A square that only the king attacks is safe with support.
    let losing = other.guard() | other.cover & !side.double_cover;
    let mut safe_moves = 0;
    let mut checks = 0;
    let mut safe_checks = 0;
    let mut worst_hanging = 0;
    let mut worst_attacked = 0;
    for square in side.pieces {
        let kind = u32::from(position.diagonal().has(square)) + 2 * u32::from(position.straight().has(square));
        let (role, worth) = PIECES[kind as usize];
        let reach = map.reach(square);
        let moves = reach & !side.men;
        let safe = moves & !losing;
        let checking = moves & side.checks.of(role);
        let is_attacked = other.cover.has(square);
        let is_defended = side.cover.has(square);

        let freedom = u32::from(moves.any()) + coarse(safe.len());
        let check = how_many(checking.any(), (checking & safe).any());
        writer.add(places, [(kind, 4), offset(square, target)]);
        writer.add(states, [(kind, 4), (freedom, 8), flag(is_attacked), flag(is_defended)]);
        writer.add(aims, [(kind, 4), check, ((reach & field).len(), 4), ((reach & ring).len().div_ceil(2), 4)]);

        safe_moves += safe.len();
        checks += checking.len();
        safe_checks += (checking & safe).len();
        worst_hanging = worst_hanging.max(worth * u32::from(is_attacked & !is_defended));
        worst_attacked = worst_attacked.max(worth * u32::from(other.guard().has(square)));
    }
    let pawn_targets = side.pawns.forward(side.color) & !position.occupied() | side.pawn_cover & other.men;
    let promotions = pawn_targets & Bitboard::BACK_RANKS;
    checks += (pawn_targets & side.checks.of(Role::Pawn)).len();
    checks += (promotions & (side.checks.of(Role::Queen) | side.checks.of(Role::Knight))).len();
    writer.one_of([(coarse(side.piece_moves), 15), (side.pawn_moves, 4)]);
    writer.one_of([(coarse(safe_moves), 15), how_many(promotions.any(), (promotions & !other.cover).any())]);
    writer.one_of([(checks, 6), (safe_checks, 5)]);
    writer.one_of([(worst_hanging, 4), (worst_attacked, 4), ((side.pawns & other.cover & !side.cover).len(), 3)]);
}

/// How far each pawn of `side` has come, and what is in its way.
#[inline(always)]
fn pawns<I: Inputs>(writer: &mut Writer<I>, side: &Side, other: &Side, target: Square) {
    let states = writer.group(6 * 3 * 2 * 2 * 3);
    let field = attacks::king(target);
    let zone = field.grown();
    let blocked = (side.men | other.men).forward(other.color);
    let rammed = other.pawns.forward(other.color);
    let capturing = attacks::pawns(other.color, other.men);
    // The squares from which a pawn has another pawn to get past.
    let mut held = (side.pawns | other.pawns).forward(other.color) | other.pawn_cover;
    for shift in [8, 16, 32] {
        held |= Bitboard(if side.color == Color::White { held.0 >> shift } else { held.0 << shift });
    }
    for square in side.pawns {
        let rank = (u32::from(square.seen_by(side.color).rank()) - 1, 6);
        let block = how_many(blocked.has(square), rammed.has(square));
        let nearness = how_many(zone.has(square), field.has(square));
        writer.add(states, [rank, block, flag(held.has(square)), flag(capturing.has(square)), nearness]);
    }
}

/// Where the kings stand, and how much room each has.
#[inline(always)]
fn kings<I: Inputs>(writer: &mut Writer<I>, attacker: &Side, defender: &Side) {
    let king = defender.king.seen_by(attacker.color);
    writer.one_of([(king.rank().into(), 8), (king.file().min(7 - king.file()).into(), 4)]);
    writer.one_of([offset(attacker.king, defender.king)]);

    let field = attacks::king(defender.king);
    let open = !defender.men & !attacker.cover;
    let flights = field & open;
    let two_steps = flights.grown() & open;
    let four_steps = (two_steps.grown() & open).grown() & open;
    writer.one_of([(flights.len(), 7), ((field & defender.men & !attacker.cover).len(), 5)]);
    writer.one_of([(coarse(two_steps.len()), 10), (coarse((four_steps & !two_steps).len()), 10)]);

    let own_flights = attacks::king(attacker.king) & !attacker.men & !defender.cover;
    let weak_squares = field & attacker.double_cover & !defender.double_cover;
    writer.one_of([(own_flights.len(), 6), (weak_squares.len(), 4)]);
}
