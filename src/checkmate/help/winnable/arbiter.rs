//! The entry point, which runs the cheap tests and then shares time among the searches.

use std::fmt;
use std::sync::PoisonError;

use fastrand::Rng;

use super::answer::{Unwinnable, Winnable};
use super::estimate::{Estimate, Route};
use super::playout::play_out;
use super::proof::{has_no_picture, lacks_material, mating_squares, sampler};
use super::regions::Regions;
use super::search::{End, Search};
use crate::board::cpu::with_cpu;
use crate::board::{Color, Cpu, Move, Portable, Position, Role};
use crate::budget::{Budget, Limits, Memory, Reservation, Stopped};
use crate::checkmate::help::pictures::{MateSampler, Placement};
use crate::logging::debug;
use crate::memory::MIB;

/// The positions that each search expands in its first turn.
const FIRST_TURN: u64 = 150;
/// The searches start in this much, which is part of a thread's working memory.
const FIRST_BYTES: usize = MIB;
const PLAYOUTS: u32 = 12;
/// The moves a side that pictures are sought within, one after another until there are some.
const PICTURE_MOVES: [u32; 7] = [3, 5, 7, 10, 14, 22, u32::MAX];

/// Decides whether a side can still mate by any series of legal moves, as articles 5.2.2 and 6.9 of the Laws of Chess ask.
/// The clocks and repetition play no part. Keep one for many positions, and one for each thread.
///
/// ```
/// use destrier::mate::{Arbiter, Unwinnable, Winnable};
/// use destrier::{Budget, Color};
///
/// let mut arbiter = Arbiter::new(64 << 20);
/// let locked = "4k3/8/8/1p2p2p/1P2P2P/8/8/4K3 w".parse()?;
/// assert_eq!(arbiter.winnable(&locked, Color::White, &Budget::unlimited()), Winnable::No(Unwinnable::Locked));
/// let open = "4k3/8/8/1p2p3/1P2P2P/8/8/4K3 w".parse()?;
/// assert!(matches!(arbiter.winnable(&open, Color::White, &Budget::unlimited()), Winnable::Yes(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Arbiter {
    /// Without one of its own, it takes from that of each question's budget.
    memory: Option<Memory>,
    /// The search that can run out of positions, and the one toward a picture.
    whole: Search,
    aimed: Search,
}

impl Arbiter {
    /// An arbiter whose searches may grow to about `bytes`. The default one takes the memory of each
    /// question's [`Budget`] instead. Neither takes any until it needs it.
    pub fn new(bytes: usize) -> Self {
        Self { memory: Some(Memory::new(bytes)), ..Self::default() }
    }

    /// Whether `side` can mate from `position`. It runs on one thread, and the same budget of nodes always gives the same
    /// answer.
    pub fn winnable(&mut self, position: &Position, side: Color, budget: &Budget) -> Winnable {
        if !position.has_moves(Portable, position.threats()) {
            let has_mated = position.is_check() && position.side() != side;
            return if has_mated { Winnable::Yes(Vec::new()) } else { Winnable::No(Unwinnable::GameOver) };
        }
        if lacks_material(position, side) {
            return Winnable::No(Unwinnable::Material);
        }
        with_cpu!(|cpu| self.decide(cpu, position, side, budget)).unwrap_or(Winnable::Unknown)
    }

    fn decide<C: Cpu>(
        &mut self,
        cpu: C,
        position: &Position,
        winner: Color,
        budget: &Budget,
    ) -> Result<Winnable, Stopped> {
        let mut random = Rng::with_seed(position.key());
        if let Some(line) = playouts(cpu, position, winner, 1, &mut random, budget)? {
            return Ok(Winnable::Yes(line));
        }
        let regions = Regions::of(position);
        let kings = mating_squares(&regions, winner);
        let has_pawns = position.by_role(Role::Pawn).any();
        let reason = if has_pawns || regions.fixed.any() { Unwinnable::Locked } else { Unwinnable::Material };
        if kings.is_empty() {
            return Ok(Winnable::No(reason));
        }
        if let Some(line) = playouts(cpu, position, winner, PLAYOUTS, &mut random, budget)? {
            return Ok(Winnable::Yes(line));
        }
        let mut sampler = sampler(position, &regions, winner, kings);
        if let Some(sampler) = &mut sampler
            && has_no_picture(sampler, budget)?
        {
            return Ok(Winnable::No(reason));
        }
        let pictures = sampler.map_or(Ok(Vec::new()), |sampler| nearest_pictures(sampler, budget))?;
        let estimates = pictures.iter().cycle().map(|picture| {
            let route = |&placement: &Placement| {
                let barred =
                    regions.always_guarded(position, !placement.piece.color).when(placement.piece.role == Role::King);
                Route::new(placement, !regions.fixed & !barred)
            };
            Estimate::Picture(picture.iter().map(route).collect())
        });
        let memory = self.memory.as_ref().unwrap_or(budget.memory()).clone();
        // An answer must not depend on what other threads have taken. So a search that is short of memory while they
        // share it starts again alone.
        let sharing = memory.sharing().read().unwrap_or_else(PoisonError::into_inner);
        let attempt = budget.part(budget.within_what_is_left(Limits::default()));
        let mut reserved = memory.empty();
        let answer = self.search(cpu, position, winner, estimates.clone(), &mut reserved, &attempt);
        let was_crowded_out = answer == Ok(Winnable::Unknown) && reserved.bytes().max(FIRST_BYTES) < memory.limit();
        self.release(reserved);
        drop(sharing);
        if !was_crowded_out {
            budget.spend(attempt.nodes());
            return answer;
        }
        let _alone = memory.sharing().write().unwrap_or_else(PoisonError::into_inner);
        let mut reserved = memory.reserve_up_to(usize::MAX);
        let answer = self.search(cpu, position, winner, estimates, &mut reserved, budget);
        self.release(reserved);
        answer
    }

    /// Frees what a search has grown by.
    fn release(&mut self, reserved: Reservation) {
        if reserved.bytes() > 0 {
            self.whole = Search::default();
            self.aimed = Search::default();
        }
    }

    /// Gives the whole search ever longer turns, and before each, one to a new search by the next of `estimates`.
    fn search<C: Cpu>(
        &mut self,
        cpu: C,
        position: &Position,
        winner: Color,
        mut estimates: impl Iterator<Item = Estimate>,
        reserved: &mut Reservation,
        budget: &Budget,
    ) -> Result<Winnable, Stopped> {
        let limit = reserved.memory().limit();
        let mut bytes = FIRST_BYTES.min(limit);
        let mut turn = FIRST_TURN;
        self.whole.start(position);
        loop {
            if let Some(estimate) = estimates.next() {
                self.aimed.start(position);
                match self.aimed.go_on(cpu, winner, &estimate, turn, bytes / 4, budget)? {
                    End::Mate(line) => return Ok(Winnable::Yes(line)),
                    End::Exhausted(positions) => return Ok(Winnable::No(Unwinnable::Exhausted { positions })),
                    End::TurnOver | End::OutOfMemory => {}
                }
            }
            match self.whole.go_on(cpu, winner, &Estimate::General, 2 * turn, bytes / 4 * 3, budget)? {
                End::Mate(line) => return Ok(Winnable::Yes(line)),
                End::Exhausted(positions) => return Ok(Winnable::No(Unwinnable::Exhausted { positions })),
                End::TurnOver => turn += turn / 4,
                End::OutOfMemory if reserved.bytes() > bytes => bytes = reserved.bytes().min(4 * bytes),
                End::OutOfMemory if bytes < limit && reserved.grow_to(limit.min(4 * bytes)).is_ok() => {
                    bytes = reserved.bytes();
                }
                End::OutOfMemory => {
                    debug!("winnable: the search has filled its {bytes} bytes");
                    return Ok(Winnable::Unknown);
                }
            }
        }
    }
}

impl fmt::Debug for Arbiter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Arbiter").finish_non_exhaustive()
    }
}

/// The line of the first of `count` playouts that mates. They serve only a side that has or can make a queen or a rook.
fn playouts<C: Cpu>(
    cpu: C,
    position: &Position,
    winner: Color,
    count: u32,
    random: &mut Rng,
    budget: &Budget,
) -> Result<Option<Vec<Move>>, Stopped> {
    if (position.by_color(winner) & (position.straight() | position.by_role(Role::Pawn))).is_empty() {
        return Ok(None);
    }
    let mut meter = budget.meter();
    (0..count)
        .map(|round| play_out(cpu, position, winner, 10 + round, random, &mut meter))
        .find_map(Result::transpose)
        .transpose()
}

/// Pictures that need few moves. Those with the king on a new square come first, since like ones fail alike.
fn nearest_pictures(mut sampler: MateSampler, budget: &Budget) -> Result<Vec<Vec<Placement>>, Stopped> {
    let mut pictures = Vec::new();
    for moves in PICTURE_MOVES {
        pictures = sampler.sample(moves, 200, 2000, budget)?.pictures;
        if pictures.len() >= 8 {
            break;
        }
    }
    let mut uses = [0; 64];
    let mut ranked: Vec<_> = pictures
        .into_iter()
        .map(|picture| {
            let king = picture
                .iter()
                .rfind(|placement| placement.piece.role == Role::King)
                .map_or(0, |placement| placement.square.index());
            uses[king] += 1;
            (uses[king], picture)
        })
        .collect();
    ranked.sort_by_key(|&(uses, _)| uses);
    Ok(ranked.into_iter().map(|(_, picture)| picture).collect())
}
