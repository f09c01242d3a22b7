//! The static evaluation: a sum of weighted terms, tapered from the middlegame to the endgame.
//!
//! The code only counts how often each term applies; a [`Tally`] turns the counts into a value, or hands them to the tuner.

mod endgame;
mod king;
mod masks;
mod pawns;
mod pieces;
mod tally;
pub mod terms;
mod weights;

use crate::board::attacks::table;
use crate::board::{Color, Cpu, Position, Role};
use crate::play::score::{MAX_EVALUATION, Value};
pub use endgame::{FULL_SCALE, mop_up, scale};
use masks::AttackMap;
pub use tally::Tally;
use terms::COUNT;
pub use weights::WEIGHTS;

/// The phase with all the pieces on the board.
pub const OPENING: i32 = 24;
/// Pressure counts as its square over this in the middlegame, since attackers help one another.
pub const PRESSURE_SQUARED: i32 = 512;
/// And as itself over this in the endgame.
pub const PRESSURE_LINEAR: i32 = 8;

/// A middlegame and an endgame weight in one word, so that they are added together.
pub const fn pack((middlegame, endgame): (i16, i16)) -> i64 {
    middlegame as i64 + ((endgame as i64) << 32)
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
    let mut shared = [const { std::sync::atomic::AtomicI64::new(0) }; COUNT];
    let mut term = 0;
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
    fn add_pressure(&mut self, term: usize, times: i32) {
        self.pressure += weight(term) * i64::from(times);
    }
}

impl Sum {
    #[inline(always)]
    fn value(self) -> (i32, i32) {
        let (middlegame, endgame) = unpack(self.total);
        let (pressure, endgame_pressure) = unpack(self.pressure);
        (
            middlegame + pressure.clamp(0, 2000).pow(2) / PRESSURE_SQUARED,
            endgame + endgame_pressure.max(0) / PRESSURE_LINEAR,
        )
    }
}

/// What `position` is worth to the side to move, if nothing is hanging.
#[inline(always)]
pub fn evaluate<C: Cpu>(cpu: C, position: &Position) -> Value {
    // Compiled once for each CPU, instead of into every caller.
    #[inline(never)]
    fn compiled<C: Cpu>(cpu: C, position: &Position) -> Value {
        cpu.run(
            #[inline(always)]
            || {
                let value = mop_up(position).unwrap_or_else(
                    #[inline(always)]
                    || tapered_sum(cpu, position),
                );
                position.side().pick(value, -value).clamp(-MAX_EVALUATION, MAX_EVALUATION)
            },
        )
    }
    compiled(cpu, position)
}

/// White's advantage.
#[inline(always)]
fn tapered_sum<C: Cpu>(cpu: C, position: &Position) -> Value {
    let mut white = Sum::default();
    let mut black = Sum::default();
    count(cpu, position, &mut white, &mut black);
    let (white_middlegame, white_endgame) = white.value();
    let (black_middlegame, black_endgame) = black.value();
    let middlegame = white_middlegame - black_middlegame;
    let endgame = white_endgame - black_endgame;
    let phase = phase(position);
    let ahead = if endgame >= 0 { Color::White } else { Color::Black };
    (middlegame * phase + endgame * (OPENING - phase)) / OPENING * scale(position, ahead) / FULL_SCALE
}

/// Counts every term for both sides.
#[inline(always)]
pub fn count<C: Cpu, T: Tally>(cpu: C, position: &Position, white: &mut T, black: &mut T) {
    let white_attacks = pieces::count(cpu, position, Color::White, white);
    let black_attacks = pieces::count(cpu, position, Color::Black, black);
    count_interactions(cpu, position, Color::White, [&white_attacks, &black_attacks], white);
    count_interactions(cpu, position, Color::Black, [&black_attacks, &white_attacks], black);
}

/// The terms that need to know what both sides attack. `attacked` has that of `side` first.
#[inline(always)]
fn count_interactions<C: Cpu>(
    cpu: C,
    position: &Position,
    side: Color,
    attacked: [&AttackMap; 2],
    tally: &mut impl Tally,
) {
    tally.add(terms::TEMPO, i32::from(position.side() == side));
    pawns::structure(position, side, tally);
    pawns::passed(cpu, position, side, attacked, tally);
    pieces::threats(position, side, attacked, tally);
    king::shelter(position, side, tally);
    king::pressure(cpu, position, side, attacked, tally);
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
