//! One thread's depth-first count of the lines, and their listing.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::pictures::{Pictures, Reachable, Tracker};
use super::rules::{Finish, Rules};
use crate::board::{Bitboard, Cpu, Move, MoveList, Portable, Position};
use crate::budget::{Budget, Meter, Stopped};
use crate::checkmate::ending::Ending;
use crate::checkmate::forced::{Key, Pause, Table};

/// The marker for a count too large for one entry. It is then kept in four more entries, 32 bits in each.
const WIDE: u32 = u32::MAX;
/// Going through so few pictures is quicker than a look at the table.
const FEW_PICTURES: usize = 24;
/// Going through this many pictures takes about as long as a node, and counts as one.
const PICTURES_A_NODE: usize = 32;

/// A move of a solution. In a list of them, each follows the last one before it that is a ply less deep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineMove {
    pub mv: Move,
    /// The moves before it in its lines.
    pub depth: u16,
    /// Whether a line ends with it. In a series, longer ones may go on from there.
    pub ends_line: bool,
}

/// The lines listed so far.
pub struct Listing {
    pub moves: Vec<LineMove>,
    /// Whether one line is enough.
    pub first: bool,
    /// The listing ends once it holds more moves than this.
    pub limit: usize,
}

impl Listing {
    fn is_over(&self) -> bool {
        self.moves.len() > self.limit || self.first && self.moves.last().is_some_and(|last| last.ends_line)
    }
}

/// What a search has put in the table.
#[derive(Clone, Copy, Default)]
pub struct Stored {
    pub positions: u64,
    /// Those of them that have a line.
    pub with_lines: u64,
}

impl Stored {
    pub fn add(&mut self, more: Self) {
        self.positions += more.positions;
        self.with_lines += more.with_lines;
    }

    /// Whether so many positions have a line that there is little to prune.
    pub fn lines_abound(self) -> bool {
        self.with_lines > 200 && self.with_lines > self.positions / 5
    }
}

pub struct Counter<'a, C> {
    cpu: C,
    rules: Rules,
    table: &'a Table,
    /// Bits mixed into each key, to tell these counts from the table's other entries: bit 20, and the rules from bit
    /// 12. Below them a key may have the index of a wide count's 32-bit limb from bit 9, and the plies.
    terms: u32,
    tracker: Tracker<'a>,
    meter: Meter<'a>,
    nodes: u64,
    pub stored: Stored,
    /// The count of nodes at which the turn is over.
    pub turn_ends: u64,
    /// Whether it only needs to know if there is a line, and not how many.
    pub any: bool,
    /// A position with no line has none in fewer plies either, so as a rule its lengths share a key. That does not hold
    /// under `exact`, and where positions have lines of many lengths their counts would crowd one bucket.
    pub has_key_per_length: bool,
    /// Set once another thread has the count in hand.
    pub answered: Option<&'a AtomicBool>,
    /// Threads try moves in different orders, so that each finds work that the others left.
    pub thread: usize,
}

impl<'a, C: Cpu> Counter<'a, C> {
    pub fn new(cpu: C, rules: Rules, pictures: Option<&'a Pictures>, table: &'a Table, budget: &'a Budget<'a>) -> Self {
        Self {
            cpu,
            rules,
            table,
            terms: 1 << 20 | rules.bits() << 12,
            tracker: Tracker::new(pictures, budget.memory()),
            meter: budget.meter(),
            nodes: 0,
            stored: Stored::default(),
            turn_ends: u64::MAX,
            any: false,
            has_key_per_length: rules.exact,
            answered: None,
            thread: 0,
        }
    }

    /// The pictures that can be reached from the problem's position in `plies`.
    pub fn start(&mut self, plies: u32) -> Option<Reachable> {
        self.tracker.start(self.rules.moves_left(plies))
    }

    /// The lines that start with `mv` and have at most `plies` after it, or `u128::MAX` if they are that many or more.
    #[inline(never)]
    pub fn count(
        &mut self,
        position: &Position,
        mv: Move,
        plies: u32,
        reachable: Option<&Reachable>,
    ) -> Result<u128, Pause> {
        self.cpu.run(
            #[inline(always)]
            || self.count_after(position, mv, plies, reachable),
        )
    }

    /// The same, inlined for the sake of the last plies.
    #[inline(always)]
    fn count_after(
        &mut self,
        position: &Position,
        mv: Move,
        plies: u32,
        reachable: Option<&Reachable>,
    ) -> Result<u128, Pause> {
        self.tick()?;
        let next = position.play(self.cpu, mv);
        let Rules { series, finish, ending, .. } = self.rules;
        let is_one_move_left = match finish {
            Finish::Direct => !series && plies == 1,
            Finish::Helped => plies == 0,
            Finish::Forced => false,
        };
        if plies == 0 && (finish == Finish::Direct || reachable.is_none()) {
            Ok(self.rules.lines_ending(self.cpu, &next).into())
        } else if ending == Ending::Mate && is_one_move_left {
            // A mate in one is quicker to look for than to rule out.
            Ok(self.rules.count_last_moves(self.cpu, &next).into())
        } else if self.rules.lacks_material(&next) {
            Ok(0)
        } else if let Some(reachable) = reachable.filter(|reachable| reachable.len() <= FEW_PICTURES) {
            match self.tracker.after(reachable, position, mv, &next, self.rules.moves_left(plies)) {
                Some(reachable) => self.visit(&next, plies, PicturesToTrack::After(&reachable)),
                None => Ok(0),
            }
        } else {
            self.visit(
                &next,
                plies,
                reachable.map_or(PicturesToTrack::None, |reachable| PicturesToTrack::Before(reachable, position, mv)),
            )
        }
    }

    /// The lines that go through `position`, which a move has just led to: from the table, or else counted.
    fn visit(&mut self, position: &Position, plies: u32, to_track: PicturesToTrack) -> Result<u128, Pause> {
        self.cpu.run(
            #[inline(always)]
            || {
                if plies == 0 {
                    return Ok(self.rules.lines_ending(self.cpu, position).into());
                }
                let key = self.key(position, plies);
                if let Some(lines) = self.stored_count(key, position, plies) {
                    return Ok(lines);
                }
                self.check_turn()?;
                let before = self.nodes;
                let filtered;
                let reachable = match to_track {
                    PicturesToTrack::None => None,
                    PicturesToTrack::After(reachable) => Some(reachable),
                    PicturesToTrack::Before(reachable, earlier, mv) => {
                        for _ in 0..reachable.len() / PICTURES_A_NODE {
                            self.tick()?;
                        }
                        filtered = self.tracker.after(reachable, earlier, mv, position, self.rules.moves_left(plies));
                        if filtered.is_none() {
                            self.store_count(key, position, plies, 0, self.nodes - before);
                            return Ok(0);
                        }
                        filtered.as_ref()
                    }
                };
                let lines = self.expand(position, plies, reachable)?;
                if !self.any || lines == 0 {
                    self.store_count(key, position, plies, lines, self.nodes - before);
                }
                Ok(lines)
            },
        )
    }

    /// The lines that end at `position`, and those that go on from it.
    #[inline(always)]
    fn expand(&mut self, position: &Position, plies: u32, reachable: Option<&Reachable>) -> Result<u128, Pause> {
        let cpu = self.cpu;
        let mut lines = 0_u128;
        if self.rules.may_end(plies) && reachable.is_none_or(|reachable| reachable.is_within(self.rules.moves_left(0)))
        {
            lines = self.rules.lines_ending(cpu, position).into();
        }
        let Some(position) = self.rules.next_turn(cpu, position) else { return Ok(lines) };
        let reachable = reachable.filter(|reachable| self.tracker.has_room_after(reachable));
        let mut list = MoveList::new();
        position.list_moves(cpu, Bitboard::FULL, &mut list);
        if self.thread > 0 && !list.is_empty() {
            let start = self.thread / 2 * 7 % list.len();
            list.rotate_left(start);
            if self.thread % 2 == 1 {
                list.reverse();
            }
        }
        if plies > 2 && reachable.is_none_or(|reachable| reachable.len() > FEW_PICTURES) {
            for &mv in &list {
                self.table.prefetch(self.key(&position.play(cpu, mv), plies - 1));
            }
        }
        for &mv in &list {
            if lines == u128::MAX || self.any && lines > 0 {
                break;
            }
            lines = lines.saturating_add(self.count_after(&position, mv, plies - 1, reachable)?);
        }
        Ok(lines)
    }

    /// Adds the lines that start with `mv`, in the order of their UCI text. It needs [`any`](Self::any).
    pub fn list(
        &mut self,
        position: &Position,
        LineMove { mv, depth, .. }: LineMove,
        plies: u32,
        reachable: Option<&Reachable>,
        listing: &mut Listing,
    ) -> Result<(), Pause> {
        if listing.is_over() || self.count(position, mv, plies, reachable)? == 0 {
            return Ok(());
        }
        let cpu = self.cpu;
        let rules = self.rules;
        let next = position.play(Portable, mv);
        let ends = rules.may_end(plies) && rules.lines_ending(cpu, &next) > 0;
        listing.moves.push(LineMove { mv, depth, ends_line: ends && rules.finish != Finish::Helped });

        let turn = rules.next_turn(cpu, &next).filter(|_| plies > 0);
        let child = |mv, ends_line| LineMove { mv, depth: depth + 1, ends_line };
        let mut children: Vec<_> = turn.iter().flat_map(Position::move_list).map(|mv| child(mv, false)).collect();
        if ends && rules.finish == Finish::Helped {
            let last_moves =
                next.legal_moves().filter(|&mv| rules.ending.is_reached(Portable, &next.play(Portable, mv)));
            children.extend(last_moves.map(|mv| child(mv, true)));
        }
        children.sort_by_key(|child| child.mv.uci(false));
        let reachable =
            reachable.and_then(|reachable| self.tracker.after(reachable, position, mv, &next, rules.moves_left(plies)));
        let reachable = reachable.filter(|reachable| self.tracker.has_room_after(reachable));
        for child in children {
            match turn {
                Some(turn) if !child.ends_line => self.list(&turn, child, plies - 1, reachable.as_ref(), listing)?,
                _ if listing.is_over() => break,
                _ => listing.moves.push(child),
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn tick(&mut self) -> Result<(), Pause> {
        self.nodes += 1;
        self.meter.tick().map_err(|Stopped| Pause::Stopped)
    }

    #[inline(always)]
    fn check_turn(&self) -> Result<(), Pause> {
        if self.nodes > self.turn_ends || self.answered.is_some_and(|answered| answered.load(Relaxed)) {
            return Err(Pause::TurnOver);
        }
        Ok(())
    }

    #[inline(always)]
    fn key(&self, position: &Position, plies: u32) -> Key {
        self.table.key(position, self.terms | if self.has_key_per_length { plies } else { 0 })
    }

    fn limb_key(&self, position: &Position, plies: u32, limb: u32) -> Key {
        self.table.key(position, self.terms | (limb + 1) << 9 | plies)
    }

    #[inline(always)]
    fn stored_count(&self, key: Key, position: &Position, plies: u32) -> Option<u128> {
        let moves = self.rules.moves_in(plies) as u8;
        match self.table.count(key, moves)? {
            WIDE => (0..4).try_fold(0, |lines, limb| {
                let bits = self.table.count(self.limb_key(position, plies, limb), moves)?;
                Some(lines | u128::from(bits) << (32 * limb))
            }),
            lines => Some(lines.into()),
        }
    }

    #[inline(always)]
    fn store_count(&mut self, key: Key, position: &Position, plies: u32, lines: u128, nodes: u64) {
        self.stored.positions += 1;
        self.stored.with_lines += u64::from(lines > 0);
        let moves = self.rules.moves_in(plies) as u8;
        let narrow = u32::try_from(lines).unwrap_or(WIDE);
        self.table.store_count(key, moves, narrow, nodes);
        if narrow == WIDE {
            for limb in 0..4 {
                self.table.store_count(
                    self.limb_key(position, plies, limb),
                    moves,
                    (lines >> (32 * limb)) as u32,
                    nodes,
                );
            }
        }
    }
}

/// The pictures that prune the search below a position.
#[derive(Clone, Copy)]
enum PicturesToTrack<'a> {
    /// There is no list of pictures.
    None,
    /// Those that can be reached from the position visited.
    After(&'a Reachable),
    /// Those that could be reached from this earlier position, from which this move was made.
    Before(&'a Reachable, &'a Position, Move),
}
