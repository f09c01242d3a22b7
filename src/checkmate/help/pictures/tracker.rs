//! Which pictures can still be reached, as the search goes down a line.

use super::distance::{Distances, Target};
use super::piece_list::castling_gain;
use super::{LOSER, MovesNeeded, Pictures, WINNER};
use crate::board::{Kind, Move, Position, Role, Square};
use crate::budget::{Memory, Reservation};

/// The pictures that can still be reached from one position.
#[derive(Clone, Copy)]
pub struct Reachable {
    /// Where they lie in the tracker's stack.
    start: usize,
    end: usize,
    /// The number of the man on each occupied square.
    men: [u8; 64],
    /// The fewest moves, of both sides, that one of them needs, less what castling may save.
    fewest: u32,
}

impl Reachable {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.end - self.start
    }

    /// Whether one of them might be reached in `moves`.
    #[inline(always)]
    pub fn is_within(&self, moves: [u32; 2]) -> bool {
        self.fewest <= moves[WINNER] + moves[LOSER]
    }
}

/// One thread's lists of pictures: those of a position lie above those of the position before it.
pub struct Tracker<'a> {
    pictures: Option<&'a Pictures>,
    stack: Vec<MovesNeeded>,
    reserved: Reservation,
}

/// A man's move, by the distances before and after it.
struct Shift<'a> {
    targets: &'a [Target],
    from: &'a Distances,
    to: &'a Distances,
}

impl<'a> Tracker<'a> {
    pub fn new(pictures: Option<&'a Pictures>, memory: &Memory) -> Self {
        Self { pictures, stack: Vec::new(), reserved: memory.empty() }
    }

    /// Whether there is room for the list of a position after that of `reachable`. If not, the search goes on with no pictures.
    #[inline(always)]
    pub fn has_room_after(&mut self, reachable: &Reachable) -> bool {
        self.has_room(reachable.end + reachable.len())
    }

    #[inline(always)]
    fn has_room(&mut self, needs: usize) -> bool {
        let bytes = needs * size_of::<MovesNeeded>();
        bytes <= self.reserved.bytes() || self.reserved.grow_to(bytes + bytes / 4).is_ok()
    }

    /// Those that can be reached from the problem's position in `moves`. `None` if there is no list of pictures, or no room.
    pub fn start(&mut self, moves: [u32; 2]) -> Option<Reachable> {
        let Pictures { piece_list, table, .. } = self.pictures.filter(|pictures| self.has_room(2 * pictures.len()))?;
        let is_in_time = |need: &&MovesNeeded| {
            [WINNER, LOSER].iter().all(|&side| u32::from(need.moves[side]) <= moves[side] + piece_list.gains[side])
        };
        self.stack = table.needs.iter().filter(is_in_time).copied().collect();
        let mut men = [0; 64];
        for (number, man) in piece_list.men.iter().enumerate() {
            men[man.square.index()] = number as u8;
        }
        Some(Reachable { start: 0, end: self.stack.len(), men, fewest: 0 })
    }

    /// Those of `reachable` that can be reached in `moves` after `mv` has led from `position` to `next`, if there are any.
    /// Their list takes the place of any that was made from `reachable` before.
    #[inline(always)]
    pub fn after(
        &mut self,
        reachable: &Reachable,
        position: &Position,
        mv: Move,
        next: &Position,
        moves: [u32; 2],
    ) -> Option<Reachable> {
        let Pictures { piece_list, table, .. } = self.pictures?;
        let color = position.side();
        let side = if color == piece_list.colors[WINNER] { WINNER } else { LOSER };
        let targets_of = |square: Square| &table.targets[usize::from(reachable.men[square.index()])][..];
        let shift = |role, from, arriving, to| Shift {
            targets: targets_of(from),
            from: piece_list.distance_table.from(color, role, from),
            to: piece_list.distance_table.from(color, arriving, to),
        };
        let castles = mv.kind() == Kind::Castle;
        let (to, rook_to) = if castles { mv.castling_squares() } else { (mv.to(), mv.to()) };
        let mover = shift(mv.role(), mv.from(), mv.kind().arriving(), to);
        let rook = castles.then(|| shift(Role::Rook, mv.to(), Role::Rook, rook_to));
        let victim = (position.them() & !next.us()).first().and_then(|square| {
            Some((targets_of(square), piece_list.distance_table.from(!color, position.role_at(square)?, square)))
        });
        let gains =
            if next.castling().any() { piece_list.colors.map(|color| castling_gain(next, color)) } else { [0; 2] };
        let limit = moves[side] + gains[side];

        if self.stack.len() < reachable.end + reachable.len() {
            self.stack.resize(reachable.end + reachable.len(), MovesNeeded::default());
        }
        let (older, newer) = self.stack.split_at_mut(reachable.end);
        let mut kept = 0;
        let mut fewest = u32::MAX;
        for &(mut need) in &older[reachable.start..] {
            let picture = need.picture as usize;
            let moved = |needed: u32, shift: &Shift| match shift.targets[picture] {
                Target::TAKEN => {
                    let squares = table.capture_squares[picture];
                    needed + shift.to.to_any_of(squares) - shift.from.to_any_of(squares)
                }
                target => needed + shift.to.to(target) - shift.from.to(target),
            };
            let mut needed = moved(need.moves[side].into(), &mover);
            if let Some(rook) = &rook {
                needed = moved(needed, rook);
            }
            if needed > limit {
                continue;
            }
            need.moves[side] = needed as u8;
            if let Some((targets, distances)) = victim {
                match targets[picture] {
                    Target::FREE => {}
                    Target::TAKEN => {
                        need.captures -= 1;
                        need.moves[LOSER] -= distances.to_any_of(table.capture_squares[picture]) as u8;
                    }
                    _ => continue,
                }
            }
            if u32::from(need.captures) <= moves[WINNER] {
                fewest = fewest.min(u32::from(need.moves[WINNER]) + u32::from(need.moves[LOSER]));
                newer[kept] = need;
                kept += 1;
            }
        }
        if kept == 0 {
            return None;
        }
        let mut men = reachable.men;
        men[rook_to.index()] = reachable.men[mv.to().index()];
        men[to.index()] = reachable.men[mv.from().index()];
        let fewest = fewest.saturating_sub(gains[WINNER] + gains[LOSER]);
        Some(Reachable { start: reachable.end, end: reachable.end + kept, men, fewest })
    }
}
