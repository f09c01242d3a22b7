//! The static proof: no mate can be set up with each man inside its region.

use super::answer::Unwinnable;
use super::regions::{Region, Regions, step};
use crate::board::{Bitboard, Color, Position, Role, Square, attacks};
use crate::budget::{Budget, Stopped};
use crate::checkmate::help::pictures::{Confinement, MateSampler};

/// The drafts after which the search for a mating picture gives up, and proves nothing.
const MOST_DRAFTS: u64 = 3000;

/// Why neither side can mate, if the material or a quick look at the regions shows that. The game must not be over.
pub fn plainly_dead(position: &Position) -> Option<Unwinnable> {
    if Color::ALL.iter().all(|&side| lacks_material(position, side)) {
        return Some(Unwinnable::Material);
    }
    let regions = Regions::of(position);
    let is_locked = Color::ALL.iter().all(|&side| mating_squares(&regions, side).is_empty());
    is_locked.then_some(Unwinnable::Locked)
}

/// The squares of the men that can never move or be taken.
pub fn fixed_men(position: &Position) -> Bitboard {
    Regions::of(position).fixed
}

/// Whether `winner` has no mate with these men, wherever they stand.
///
/// - A lone knight needs a man beside the king to block a flight, and a queen there can always take the knight.
/// - Bishops of one colour need two flights of the other colour covered. The king guards one; a rook or a queen on the
///   other can always take the bishop or step in its way.
pub fn lacks_material(position: &Position, winner: Color) -> bool {
    let men = position.by_color(winner) & !position.by_role(Role::King);
    let knights = position.by_role(Role::Knight);
    let bishops = position.by_role(Role::Bishop);
    if men.is_empty() {
        true
    } else if (men & !knights).is_empty() {
        !men.many()
            && (position.by_color(!winner) & !position.by_role(Role::King) & !position.by_role(Role::Queen)).is_empty()
    } else {
        let has_one_colour = (bishops & Bitboard::DARK).is_empty() || (bishops & !Bitboard::DARK).is_empty();
        (men & !bishops).is_empty() && has_one_colour && (knights | position.by_role(Role::Pawn)).is_empty()
    }
}

/// The squares where the other king might be mated: it can be checked there, and each flight can be guarded, or blocked
/// by a man of its own. This takes each of the winner's men but the king to be everywhere in its region at once.
pub fn mating_squares(regions: &Regions, winner: Color) -> Bitboard {
    let mut checks = Bitboard::EMPTY;
    let mut guards = Bitboard::EMPTY;
    let mut kings = [Bitboard::EMPTY; 2];
    for man in &regions.men {
        if man.role == Role::King {
            kings[man.color as usize] = man.squares;
        } else if man.color == winner {
            // A man that never moves cannot begin to give check, since nothing on its lines moves either.
            checks |= man.attacks.when(!regions.fixed.has(man.start));
            guards |= man.attacks;
        }
    }
    let blockers = || regions.men.iter().filter(|man| man.color != winner && man.role != Role::King);
    let may_be_mated = |&king: &Square| {
        let flights = attacks::king(king) & !guards;
        let helpers = kings[winner as usize] & !attacks::king(king) & !king.bit();
        let near = helpers & step(Role::King, flights);
        helpers.any() && may_block(flights, blockers(), 0)
            || near.into_iter().any(|helper| may_block(flights & !attacks::king(helper), blockers(), 0))
    };
    (kings[!winner as usize] & checks)
        .into_iter()
        .filter(may_be_mated)
        .fold(Bitboard::EMPTY, |all, king| all | king.bit())
}

/// Whether each of `flights` can have a man of its own among `men`, leaving out those whose bits are set in `used`.
/// Only `false` is certain.
fn may_block<'a>(flights: Bitboard, men: impl Iterator<Item = &'a Region> + Clone, used: u64) -> bool {
    let Some(flight) = flights.first() else { return true };
    let unused = men.clone().enumerate().filter(|&(index, _)| used >> index & 1 == 0);
    let mut covered = Bitboard::EMPTY;
    let mut count = 0;
    for (_, man) in unused.clone().filter(|(_, man)| (man.anywhere() & flights).any()) {
        covered |= man.anywhere();
        count += 1;
    }
    // With many men the choices are too many to try, and saying yes is always safe.
    if count < flights.len() || (flights & !covered).any() || count > 10 {
        return count >= flights.len() && (flights & !covered).is_empty();
    }
    let mut able = unused.filter(|(_, man)| man.anywhere().has(flight));
    able.any(|(index, _)| may_block(flights ^ flight.bit(), men.clone(), used | 1 << index))
}

/// A sampler of the mates on `kings` that keep each man inside its region. `None` if the men are too many.
pub fn sampler(position: &Position, regions: &Regions, winner: Color, kings: Bitboard) -> Option<MateSampler> {
    let squares = |start, role| {
        let man = regions.men.iter().find(|man| man.start == start);
        man.map_or(Bitboard::EMPTY, |man| regions.squares_as(man, role))
    };
    MateSampler::new(position, winner, &Confinement { squares: &squares, fixed: regions.fixed, kings })
}

/// The finer test, which puts each man on one square and sees whether the check can be answered.
pub fn has_no_picture(sampler: &mut MateSampler, budget: &Budget) -> Result<bool, Stopped> {
    // With room for no picture, the listing is complete only if there is none.
    let samples = sampler.sample(u32::MAX, 0, MOST_DRAFTS, budget)?;
    Ok(samples.is_complete)
}
