//! The depth-first listing of the pictures. It can pause and go on, and each square of the loser's king is a task.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::distance::Target;
use super::draft::{Draft, Repair};
use super::flaws::Flaw;
use super::piece_list::{MAX_MEN, PieceList};
use super::{LOSER, MovesNeeded, PictureTable, Pictures, WINNER};
use crate::board::cpu::with_cpu;
use crate::board::{Bitboard, Cpu, Position, Role, Square, attacks};
use crate::budget::{Budget, Memory, Meter, Reservation, Stopped, share_work};
use crate::checkmate::forced::Pause;
use crate::checkmate::help::rules::Rules;
use crate::memory::MIB;

/// The first reservation, which doubles whenever it is full.
const FIRST_BYTES: usize = 2 * MIB;
/// While they are listed, pictures take this many times their size, since the tasks' lists are joined at the end.
const COPIES: usize = 2;

/// The listing of every picture of a problem.
pub struct Drafts {
    piece_list: PieceList,
    tasks: Vec<Task>,
    /// The number of pictures so far. It exceeds [`room`](Self::room) if one could not be stored and was left for
    /// later.
    count: AtomicUsize,
    reserved: Reservation,
}

/// The pictures with the loser's king on one square.
struct Task {
    king: Square,
    table: PictureTable,
    /// The repair in hand at each level when it paused, the deepest first.
    path: Vec<usize>,
    is_done: bool,
}

impl Drafts {
    /// `None` if the men are too many.
    pub fn new(position: &Position, rules: &Rules, plies: u32, memory: &Memory) -> Option<Self> {
        let piece_list = PieceList::new(position, rules.winner, rules.ending, rules.moves_left(plies))?;
        let kings = piece_list.men[piece_list.kings[LOSER]].within(Role::King, piece_list.moves[LOSER]);
        let task = |king| Task { king, table: PictureTable::new(&piece_list), path: Vec::new(), is_done: false };
        let tasks = kings.into_iter().map(task).collect();
        Some(Self { piece_list, tasks, count: AtomicUsize::new(0), reserved: memory.reserve_up_to(FIRST_BYTES) })
    }

    fn bytes_each(&self) -> usize {
        self.piece_list.men.len() * size_of::<Target>() + size_of::<Bitboard>() + size_of::<MovesNeeded>()
    }

    /// The most pictures that there is memory for.
    fn room(&self) -> usize {
        (self.reserved.bytes() / (COPIES * self.bytes_each())).min(u32::MAX as usize)
    }

    /// Goes on for about `nodes` on each thread.
    pub fn go_on(&mut self, nodes: u64, threads: usize, budget: &Budget) -> Result<(), Stopped> {
        let room = self.room();
        let Self { piece_list, count, .. } = self;
        let unfinished = self.tasks.iter_mut().filter(|task| !task.is_done);
        let results = share_work(threads, unfinished, |_, tasks| {
            with_cpu!(|cpu| {
                let mut drafter = Drafter::new(cpu, piece_list, count, room, nodes, budget);
                for task in tasks {
                    drafter.explore(&Draft::new(piece_list, task.king), task)?;
                    task.is_done = true;
                }
                Ok(())
            })
        });
        if *self.count.get_mut() > room && self.reserved.grow_toward(2 * self.reserved.bytes()) {
            *self.count.get_mut() = room;
        }
        if results.contains(&Err(Pause::Stopped)) { Err(Stopped) } else { Ok(()) }
    }

    pub fn are_too_many(&self) -> bool {
        self.count.load(Relaxed) > self.room()
    }

    pub fn are_complete(&self) -> bool {
        self.tasks.iter().all(|task| task.is_done)
    }

    pub fn into_pictures(mut self) -> Pictures {
        let bytes_each = self.bytes_each();
        let mut table = PictureTable::new(&self.piece_list);
        for task in self.tasks {
            table.append(task.table);
        }
        self.reserved.shrink_to(table.needs.len() * bytes_each);
        Pictures { piece_list: self.piece_list, table, _reserved: self.reserved }
    }
}

/// Up to `room` pictures that can be made of `starts` within `nodes`, and whether those are all.
pub(super) fn draft_some(
    piece_list: &PieceList,
    mut starts: impl Iterator<Item = Draft>,
    room: usize,
    nodes: u64,
    budget: &Budget,
) -> Result<(PictureTable, bool), Stopped> {
    let count = AtomicUsize::new(0);
    let mut task = Task { king: Square::A1, table: PictureTable::new(piece_list), path: Vec::new(), is_done: false };
    let result = with_cpu!(|cpu| {
        let mut drafter = Drafter::new(cpu, piece_list, &count, room, nodes, budget);
        starts.try_for_each(|draft| drafter.explore(&draft, &mut task))
    });
    if result == Err(Pause::Stopped) { Err(Stopped) } else { Ok((task.table, result.is_ok())) }
}

impl PictureTable {
    fn new(piece_list: &PieceList) -> Self {
        Self { targets: vec![Vec::new(); piece_list.men.len()], ..Self::default() }
    }

    fn append(&mut self, other: Self) {
        let before = self.needs.len() as u32;
        self.needs.extend(other.needs.into_iter().map(|need| MovesNeeded { picture: need.picture + before, ..need }));
        self.capture_squares.extend(other.capture_squares);
        for (targets, more) in self.targets.iter_mut().zip(other.targets) {
            targets.extend(more);
        }
    }
}

/// One thread's state while it lists pictures.
struct Drafter<'a, C> {
    cpu: C,
    piece_list: &'a PieceList,
    count: &'a AtomicUsize,
    room: usize,
    meter: Meter<'a>,
    nodes_left: u64,
    /// The repairs of every draft on the path.
    repairs: Vec<Repair>,
    /// Once a repair has been fully explored, later repairs of the same flaw skip the pictures that contain it, to
    /// avoid duplicates. These are the places, by man and role, and the squares of the loser's men, that are so ruled
    /// out.
    tried_places: [[Bitboard; 6]; MAX_MEN],
    tried_blocks: Bitboard,
}

impl<'a, C: Cpu> Drafter<'a, C> {
    fn new(
        cpu: C,
        piece_list: &'a PieceList,
        count: &'a AtomicUsize,
        room: usize,
        nodes: u64,
        budget: &'a Budget<'a>,
    ) -> Self {
        Self {
            cpu,
            piece_list,
            count,
            room,
            meter: budget.meter(),
            nodes_left: nodes,
            repairs: Vec::new(),
            tried_places: [[Bitboard::EMPTY; 6]; MAX_MEN],
            tried_blocks: Bitboard::EMPTY,
        }
    }

    /// Adds the pictures that `draft` can be made into.
    fn explore(&mut self, draft: &Draft, task: &mut Task) -> Result<(), Pause> {
        self.cpu.run(
            #[inline(always)]
            || {
                let resumed = task.path.pop();
                if resumed.is_none() {
                    self.meter.tick().map_err(|Stopped| Pause::Stopped)?;
                    self.nodes_left = self.nodes_left.checked_sub(1).ok_or(Pause::TurnOver)?;
                }
                let piece_list = self.piece_list;
                if draft.spent[WINNER] > piece_list.moves[WINNER] || !draft.has_time_to_check(piece_list) {
                    return Ok(());
                }
                let capture_squares =
                    if draft.taken.any() { draft.capture_squares(piece_list) } else { Bitboard::EMPTY };
                let Some(loser_spare) = draft.loser_spare(piece_list, capture_squares) else { return Ok(()) };
                let Some(flaw) = draft.flaw(self.cpu, piece_list) else { return self.keep(draft, &mut task.table) };

                let first = self.repairs.len();
                self.list_repairs(draft, flaw, loser_spare);
                let end = self.repairs.len();
                for index in 0..end - first {
                    let repair = self.repairs[first + index];
                    if index >= resumed.unwrap_or(0) {
                        self.explore(&draft.with(piece_list, repair), task).inspect_err(|_| task.path.push(index))?;
                    }
                    self.toggle_tried(repair);
                }
                for index in first..end {
                    self.toggle_tried(self.repairs[index]);
                }
                self.repairs.truncate(first);
                Ok(())
            },
        )
    }

    #[inline(always)]
    fn toggle_tried(&mut self, repair: Repair) {
        match repair {
            Repair::Place { man, role, square } => self.tried_places[usize::from(man)][role as usize] ^= square.bit(),
            Repair::Block(square) => self.tried_blocks ^= square.bit(),
            // A man that is not the one to check may still stand there.
            Repair::Check { .. } | Repair::Take { .. } => {}
        }
    }

    /// Pushes the repairs of `flaw` that there may be time for.
    #[inline(always)]
    fn list_repairs(&mut self, draft: &Draft, flaw: Flaw, loser_spare: u32) {
        let piece_list = self.piece_list;
        let open = !draft.occupied() & !draft.empty;
        let winners = draft.free & piece_list.sides[WINNER];
        let losers = draft.free & piece_list.sides[LOSER];
        let winner_moves = piece_list.moves[WINNER] - draft.spent[WINNER];
        let place = |man, role, square| Repair::Place { man, role, square };
        let apart = |squares: [Bitboard; 6]| {
            move |role| squares[role as usize] & open & !attacks::king(draft.king).when(role == Role::King)
        };
        match flaw {
            Flaw::NoCheck(squares) => {
                self.list_places(winners, winner_moves, apart(squares), |man, role, square| Repair::Check {
                    man,
                    role,
                    square,
                });
            }
            Flaw::Needs(repair_squares) => {
                self.list_places(winners, winner_moves, apart(repair_squares.winner), place);
                if draft.unnamed.len() < losers.len() {
                    self.repairs
                        .extend((repair_squares.loser & open & !self.tried_blocks).into_iter().map(Repair::Block));
                }
            }
            Flaw::Unnamed(square) => {
                self.list_places(losers, piece_list.moves[LOSER] - draft.spent[LOSER], |_| square.bit(), place);
            }
            Flaw::Undecided(man) => {
                if draft.taken.len() < piece_list.moves[WINNER] {
                    self.repairs.push(Repair::Take { man: man as u8 });
                }
                let open = open & !self.tried_blocks;
                let cpu = self.cpu;
                let squares = |role| {
                    may_be_stuck(cpu, draft, piece_list, role, open & piece_list.men[man].within(role, loser_spare))
                };
                self.list_places(Bitboard(1 << man), loser_spare, squares, place);
            }
        }
    }

    /// Pushes a `repair` for each of `men` on each of the `squares` for a role that it can reach in `moves`.
    #[inline(always)]
    fn list_places(
        &mut self,
        men: Bitboard,
        moves: u32,
        squares: impl Fn(Role) -> Bitboard,
        repair: impl Fn(u8, Role, Square) -> Repair,
    ) {
        for number in men {
            let man = &self.piece_list.men[number.index()];
            for &role in man.roles() {
                let untried = man.within(role, moves) & !self.tried_places[number.index()][role as usize];
                for square in squares(role) & untried {
                    self.repairs.push(repair(number as u8, role, square));
                }
            }
        }
    }

    /// Keeps a draft with no flaw, if there is time for it.
    #[inline(always)]
    fn keep(&mut self, draft: &Draft, table: &mut PictureTable) -> Result<(), Pause> {
        let piece_list = self.piece_list;
        let draft = draft.recounted(piece_list);
        if draft.spent[WINNER] > piece_list.moves[WINNER] {
            return Ok(());
        }
        let capture_squares = if draft.taken.any() { draft.capture_squares(piece_list) } else { Bitboard::EMPTY };
        if draft.loser_spare(piece_list, capture_squares).is_none() {
            return Ok(());
        }
        if self.count.fetch_add(1, Relaxed) >= self.room {
            return Err(Pause::TurnOver);
        }
        let moves = draft.plain_moves(piece_list, capture_squares);
        table.needs.push(MovesNeeded { picture: table.needs.len() as u32, moves, captures: draft.taken.len() as u8 });
        table.capture_squares.push(capture_squares);
        for (targets, target) in table.targets.iter_mut().zip(draft.targets) {
            targets.push(target);
        }
        Ok(())
    }
}

/// Those of `squares` where a free man of the loser's might have no move as `role`. A piece that cannot be pinned needs
/// its own men on every square that it could step to.
#[inline(always)]
fn may_be_stuck<C: Cpu>(cpu: C, draft: &Draft, piece_list: &PieceList, role: Role, squares: Bitboard) -> Bitboard {
    if role == Role::Pawn {
        return squares;
    }
    let others = (draft.free & piece_list.sides[LOSER]).len() - 1;
    let may_pin = (draft.sides[WINNER] & !draft.roles[Role::King as usize]).any() || {
        (draft.free & piece_list.sides[WINNER] & !Bitboard(1 << piece_list.kings[WINNER])).any()
    };
    let mut kept = squares & cpu.attacks(Role::Queen, draft.king, draft.occupied()).when(may_pin);
    for square in squares & !kept {
        let steps = cpu.attacks(role, square, Bitboard::FULL) & !draft.sides[LOSER];
        kept |= square.bit().when(steps.len() <= others && (steps & draft.sides[WINNER]).is_empty());
    }
    kept
}
