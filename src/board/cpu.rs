//! The choice, at run time, between portable code and code for a CPU with POPCNT, BMI2 and AVX2.
//!
//! A hot loop is generic over [`Cpu`] and wraps its body in [`Cpu::run`], which compiles that body, and everything
//! inlined into it, for the chosen instructions. [`with_cpu`] makes the choice at the top.
//!
//! Each call of such inlined code is another copy to compile. Where there is a pair, such as `validate` and
//! `validate_with`, code that is not hot calls the first: it takes no `Cpu`, and is compiled once.

use std::ffi::OsStr;
use std::sync::OnceLock;

use super::{Bitboard, Role, Square, attacks};
use crate::logging::debug;

mod sealed {
    /// Only this file can implement [`Cpu`](super::Cpu), since unsafe code trusts what it says.
    pub trait Sealed {}
}

/// A proof that the CPU has some set of instructions.
pub trait Cpu: sealed::Sealed + Copy + Send + Sync + 'static {
    /// Whether the set is POPCNT, LZCNT, BMI1, BMI2 and AVX2. Unsafe code relies on this.
    #[cfg(target_arch = "x86_64")]
    const AVX2: bool = false;

    /// Calls `work`, compiled for this CPU. Mark the closure `#[inline(always)]`, or it stays portable and slow.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;

    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard;

    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard;

    /// The attacks of any piece but a pawn, which has none here.
    #[inline(always)]
    fn attacks(self, role: Role, square: Square, occupied: Bitboard) -> Bitboard {
        match role {
            Role::Pawn => Bitboard::EMPTY,
            Role::Knight => attacks::knight(square),
            Role::Bishop => self.bishop(square, occupied),
            Role::Rook => self.rook(square, occupied),
            Role::Queen => self.bishop(square, occupied) | self.rook(square, occupied),
            Role::King => attacks::king(square),
        }
    }
}

/// Any CPU.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl sealed::Sealed for Portable {}

impl Cpu for Portable {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }

    #[inline(always)]
    fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
        let [rising, falling] = attacks::diagonals(square);
        attacks::across_ranks(square, rising, occupied) | attacks::across_ranks(square, falling, occupied)
    }

    #[inline(always)]
    fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
        let file = Bitboard::file(square.file()) ^ square.bit();
        attacks::along_rank(square, occupied) | attacks::across_ranks(square, file, occupied)
    }
}

/// Logs which path [`with_cpu`] takes.
pub fn log_choice() {
    debug!("board code: {} on {}", if best().is_some() { "BMI2" } else { "portable" }, std::env::consts::ARCH);
}

/// Evaluates `$body` with `$cpu` bound to the best [`Cpu`] that this machine has.
macro_rules! with_cpu {
    (|$cpu:ident| $body:expr) => {
        match $crate::board::cpu::best() {
            Some($cpu) => $body,
            None => {
                let $cpu = $crate::board::Portable;
                $body
            }
        }
    };
}
pub(crate) use with_cpu;

#[cfg(target_arch = "x86_64")]
use bmi2::{Bmi2 as Fast, detect};

#[cfg(not(target_arch = "x86_64"))]
use Portable as Fast;

/// No path but the portable one exists for this architecture.
#[cfg(not(target_arch = "x86_64"))]
fn detect() -> Option<Fast> {
    None
}

/// The fast path, unless the CPU lacks it or `DESTRIER_PORTABLE` is on.
#[inline]
pub fn best() -> Option<Fast> {
    static BEST: OnceLock<Option<Fast>> = OnceLock::new();
    *BEST.get_or_init(|| {
        detect().filter(|_| std::env::var_os("DESTRIER_PORTABLE").is_none_or(|value| means_off(&value)))
    })
}

fn means_off(value: &OsStr) -> bool {
    ["", "0", "false", "no", "off"].iter().any(|word| value.eq_ignore_ascii_case(word))
}

#[cfg(target_arch = "x86_64")]
mod bmi2 {
    use std::arch::x86_64::{__cpuid, _pext_u64};

    use super::{Bitboard, Cpu, Square};
    use crate::board::attacks::{ANTIDIAGONAL, DIAGONAL, FILE, along_rank, both_ways, table};

    /// A CPU with a fast PEXT. Only [`detect`] makes one.
    #[derive(Clone, Copy, Debug)]
    pub struct Bmi2(());

    pub fn detect() -> Option<Bmi2> {
        let supported = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2");
        (supported && !pext_is_microcoded()).then_some(Bmi2(()))
    }

    /// AMD and Hygon before Zen 3 (family 0x19) take hundreds of cycles over a PEXT.
    fn pext_is_microcoded() -> bool {
        let vendor = __cpuid(0).ebx.to_le_bytes();
        let signature = __cpuid(1).eax;
        matches!(&vendor, b"Auth" | b"Hygo") && (signature >> 8 & 0xf) + (signature >> 20 & 0xff) < 0x19
    }

    /// Spreads the low bits of `bits` over the squares of `mask`: the inverse of PEXT.
    const fn deposit(mut bits: usize, mut mask: u64) -> u64 {
        let mut spread = 0;
        while bits != 0 {
            spread |= (mask & mask.wrapping_neg()) * (bits as u64 & 1);
            bits >>= 1;
            mask &= mask.wrapping_sub(1);
        }
        spread
    }

    const fn bishop(square: usize, blockers: u64) -> u64 {
        both_ways(square, DIAGONAL, blockers) | both_ways(square, ANTIDIAGONAL, blockers)
    }

    const fn bishop_table(square: usize) -> [u64; 512] {
        let mask = BISHOP_MASK[square];
        let mut table = [0; 512];
        let mut index = 0;
        while index < 1 << mask.count_ones() {
            table[index] = bishop(square, deposit(index, mask));
            index += 1;
        }
        table
    }

    // A rook's rank and file are looked up apart: 64 KiB stay in cache where one table of 800 KiB would not.
    static FILE_MASK: [u64; 64] = table!(64, 0, |square| Bitboard::file(square as u8 & 7).0 & !Bitboard::BACK_RANKS.0);
    static ALONG_FILE: [[u64; 64]; 64] =
        table!(64, [0; 64], |square| table!(64, 0, |index| both_ways(square, FILE, deposit(index, FILE_MASK[square]))));
    static BISHOP_MASK: [u64; 64] = table!(64, 0, |square| bishop(square, 0) & 0x007e_7e7e_7e7e_7e00);
    static BISHOP: [[u64; 512]; 64] = table!(64, [0; 512], |square| bishop_table(square));

    impl Bmi2 {
        #[inline(always)]
        fn pext(self, occupied: Bitboard, mask: u64) -> usize {
            // SAFETY: a `Bmi2` exists only once BMI2 has been detected. For the gain, see `run`.
            unsafe { _pext_u64(occupied.0, mask) as usize }
        }
    }

    impl super::sealed::Sealed for Bmi2 {}

    impl Cpu for Bmi2 {
        const AVX2: bool = true;

        #[inline(always)]
        fn run<R>(self, work: impl FnOnce() -> R) -> R {
            #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
            fn compiled<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: a `Bmi2` exists only once all these features have been detected.
            // Perft runs about twice as fast this way as on the portable path.
            unsafe { compiled(work) }
        }

        #[inline(always)]
        fn bishop(self, square: Square, occupied: Bitboard) -> Bitboard {
            Bitboard(BISHOP[square.index()][self.pext(occupied, BISHOP_MASK[square.index()]) & 511])
        }

        #[inline(always)]
        fn rook(self, square: Square, occupied: Bitboard) -> Bitboard {
            let file = ALONG_FILE[square.index()][self.pext(occupied, FILE_MASK[square.index()]) & 63];
            Bitboard(file) | along_rank(square, occupied)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_paths_slide_as_cozy_chess_does() {
        let mut random = fastrand::Rng::with_seed(1);
        for index in 0..64 * 200 {
            let square = Square::new(index);
            let theirs = cozy_chess::Square::index(index as usize % 64);
            let occupied = Bitboard(random.u64(..) & random.u64(..));
            let wanted = [cozy_chess::get_bishop_moves, cozy_chess::get_rook_moves]
                .map(|slide| Bitboard(slide(theirs, cozy_chess::BitBoard(occupied.0)).0));
            assert_eq!([Portable.bishop(square, occupied), Portable.rook(square, occupied)], wanted);
            assert_eq!(with_cpu!(|cpu| [cpu.bishop(square, occupied), cpu.rook(square, occupied)]), wanted);
        }
    }
}

#[test]
fn only_a_word_for_no_turns_a_switch_off() {
    assert!(["", "0", "False", "no", "OFF"].iter().all(|value| means_off(value.as_ref())));
    assert!(!["1", "true", "on"].iter().any(|value| means_off(value.as_ref())));
}
