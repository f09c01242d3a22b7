//! The static evaluation: a sum of weighted terms, tapered from the middlegame to the endgame.
//!
//! The code only counts what holds; a [`Tally`] turns the counts into a value, or hands them to the tuner.

mod endgame;
mod king;
mod pawns;
mod pieces;
pub mod terms;
mod weights;

use super::score::{MAX_EVALUATION, Value};
use crate::board::attacks::table;
use crate::board::{Color, Cpu, Position, Role};
pub use endgame::{FULL_SCALE, mop_up, scale};
use pieces::Reach;
use terms::COUNT;
pub use weights::WEIGHTS;

/// The phase with all the pieces on the board.
pub const OPENING: i32 = 24;
/// Pressure counts as its square over this in the middlegame, since attackers help one another.
pub const PRESSURE_SQUARED: i32 = 512;
/// And as itself over this in the endgame.
pub const PRESSURE_LINEAR: i32 = 8;

/// A piece's material value, for exchanges. The king is never taken, so it has none.
#[inline(always)]
pub const fn worth(role: Role) -> Value {
    [100, 320, 330, 500, 950, 0][role as usize]
}

/// Takes what holds for one side.
pub trait Tally {
    fn add(&mut self, term: usize, times: i32);

    /// Adds to the pressure on the enemy king.
    fn press(&mut self, term: usize, times: i32);
}

/// A middlegame and an endgame weight in one word, so that they are added together.
pub const fn pack((early, late): (i16, i16)) -> i64 {
    early as i64 + ((late as i64) << 32)
}

#[inline(always)]
fn unpack(pair: i64) -> (i32, i32) {
    (pair as i32, ((pair + (1 << 31)) >> 32) as i32)
}

#[cfg(not(feature = "tuning"))]
#[inline(always)]
fn weight(term: usize) -> i64 {
    static PACKED: [i64; COUNT] = table!(COUNT, 0, |term| pack(WEIGHTS[term]));
    PACKED[term]
}

/// The weights in use, which the tuner changes between games.
#[cfg(feature = "tuning")]
pub static PACKED: [std::sync::atomic::AtomicI64; COUNT] = {
    let packed = table!(COUNT, 0, |term| pack(WEIGHTS[term]));
    let (mut shared, mut term) = ([const { std::sync::atomic::AtomicI64::new(0) }; COUNT], 0);
    while term < COUNT {
        shared[term] = std::sync::atomic::AtomicI64::new(packed[term]);
        term += 1;
    }
    shared
};

#[cfg(feature = "tuning")]
#[inline(always)]
fn weight(term: usize) -> i64 {
    PACKED[term].load(std::sync::atomic::Ordering::Relaxed)
}

#[derive(Clone, Copy, Default)]
struct Sum {
    total: i64,
    pressure: i64,
}

impl Tally for Sum {
    #[inline(always)]
    fn add(&mut self, term: usize, times: i32) {
        self.total += weight(term) * i64::from(times);
    }

    #[inline(always)]
    fn press(&mut self, term: usize, times: i32) {
        self.pressure += weight(term) * i64::from(times);
    }
}

impl Sum {
    #[inline(always)]
    fn value(self) -> (i32, i32) {
        let ((early, late), (pressure, late_pressure)) = (unpack(self.total), unpack(self.pressure));
        (early + pressure.clamp(0, 2000).pow(2) / PRESSURE_SQUARED, late + late_pressure.max(0) / PRESSURE_LINEAR)
    }
}

/// What `position` is worth to the side to move, if nothing is hanging.
#[inline(always)]
pub fn evaluate<C: Cpu>(cpu: C, position: &Position) -> Value {
    // One copy for each CPU, however many places ask.
    #[inline(never)]
    fn compiled<C: Cpu>(cpu: C, position: &Position) -> Value {
        cpu.run(
            #[inline(always)]
            || {
                let value = mop_up(position).unwrap_or_else(
                    #[inline(always)]
                    || weigh(cpu, position),
                );
                position.side().pick(value, -value).clamp(-MAX_EVALUATION, MAX_EVALUATION)
            },
        )
    }
    compiled(cpu, position)
}

/// White's advantage.
#[inline(always)]
fn weigh<C: Cpu>(cpu: C, position: &Position) -> Value {
    let (mut white, mut black) = (Sum::default(), Sum::default());
    count(cpu, position, &mut white, &mut black);
    let (white, black, phase) = (white.value(), black.value(), phase(position));
    let (early, late) = (white.0 - black.0, white.1 - black.1);
    let ahead = if late >= 0 { Color::White } else { Color::Black };
    (early * phase + late * (OPENING - phase)) / OPENING * scale(position, ahead) / FULL_SCALE
}

/// Counts every term for both sides.
#[inline(always)]
pub fn count<C: Cpu, T: Tally>(cpu: C, position: &Position, white: &mut T, black: &mut T) {
    let white_reach = pieces::count(cpu, position, Color::White, white);
    let black_reach = pieces::count(cpu, position, Color::Black, black);
    relations(cpu, position, Color::White, [&white_reach, &black_reach], white);
    relations(cpu, position, Color::Black, [&black_reach, &white_reach], black);
}

/// The terms that need to know what both sides attack. `reach` has that of `side` first.
#[inline(always)]
fn relations<C: Cpu>(cpu: C, position: &Position, side: Color, reach: [&Reach; 2], tally: &mut impl Tally) {
    tally.add(terms::TEMPO, i32::from(position.side() == side));
    pawns::structure(position, side, tally);
    pawns::passed(cpu, position, side, reach, tally);
    pieces::threats(position, side, reach, tally);
    king::shelter(position, side, tally);
    king::pressure(cpu, position, side, reach, tally);
}

/// From 0 with only pawns to [`OPENING`].
#[inline(always)]
pub fn phase(position: &Position) -> i32 {
    let men = |role| position.by_role(role).len() as i32;
    (men(Role::Knight) + men(Role::Bishop) + 2 * men(Role::Rook) + 4 * men(Role::Queen)).min(OPENING)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Portable, cpu::with_cpu, testing};

    #[test]
    fn swapping_the_colours_changes_nothing() {
        let swap_case = |letter: char| {
            if letter.is_lowercase() { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
        };
        for position in testing::playouts(1, 10).chain(testing::scattered(2, 2000, 30)) {
            let fen = position.to_string();
            let rows: Vec<_> = fen.split(' ').next().unwrap().rsplit('/').collect();
            let rows: String = rows.join("/").chars().map(swap_case).collect();
            let mirrored: Position = format!("{rows} {}", !position.side()).parse().unwrap();
            assert_eq!(with_cpu!(|cpu| evaluate(cpu, &position)), evaluate(Portable, &mirrored), "{fen}");
        }
    }
}
