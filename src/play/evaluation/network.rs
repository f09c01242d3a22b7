//! The neural network: one hidden layer, which is kept up to date as men come and go (NNUE).
//!
//! Each side views the board as its own: turned so that it plays up, and mirrored so that its king is on the queenside.
//! An input is a man on a square of that view. Both views go through the same weights, into an *accumulator* each. The
//! output is a weighted sum of their clipped squares, with other weights for every four men on the board.
//!
//! The arithmetic is on integers, so every CPU gives the same values. The loops are plain ones, which the compiler puts
//! in vectors: AVX2 under [`Cpu::run`](crate::board::Cpu::run), and otherwise SSE2 or NEON.

use crate::board::{Bitboard, Color, Position, Role, Square};
use crate::play::score::Value;

/// Each kind of man of either side, on each square.
pub const INPUTS: usize = 2 * 6 * 64;
/// The units of an accumulator.
pub const HIDDEN: usize = 256;
pub const BUCKETS: usize = 8;
/// The weights come in rows of [`HIDDEN`]. There is one for each input, and then these.
pub const BIAS_ROW: usize = INPUTS;
/// Two for each bucket: for the side to move, and for the other.
pub const OUTPUT_ROWS: usize = BIAS_ROW + 1;
/// It starts with the bias of each bucket.
pub const OUTPUT_BIAS_ROW: usize = OUTPUT_ROWS + 2 * BUCKETS;
/// The number of rows.
pub const ROWS: usize = OUTPUT_BIAS_ROW + 1;

/// What 1.0 is stored as in an accumulator.
pub const HIDDEN_SCALE: i16 = 255;
/// The same in the weights of the output.
pub const OUTPUT_SCALE: i16 = 64;
/// The value of an output of 1.0.
pub const CENTIPAWNS: i32 = 200;

type Row = [i16; HIDDEN];

#[repr(align(64))]
struct Aligned<T>(T);

/// Little-endian. `scripts/train.sh` writes the file.
static WEIGHTS: Aligned<[u8; ROWS * size_of::<Row>()]> = Aligned(*include_bytes!("weights.bin"));

#[inline(always)]
fn row(index: usize) -> &'static Row {
    &bytemuck::cast_slice(&WEIGHTS.0)[index]
}

/// The input of a man in the view of `viewer`.
#[inline(always)]
pub fn input(viewer: Color, is_mirrored: bool, color: Color, role: Role, square: Square) -> usize {
    let square = square.seen_by(viewer).index() ^ if is_mirrored { 7 } else { 0 };
    (usize::from(color != viewer) * 6 + role as usize) * 64 + square
}

#[inline(always)]
pub fn is_mirrored(position: &Position, viewer: Color) -> bool {
    position.king(viewer).file() >= 4
}

#[inline(always)]
pub fn bucket(position: &Position) -> usize {
    ((position.occupied().len() as usize - 1) / 4).min(BUCKETS - 1)
}

/// White's accumulator and Black's, for the position that they were last brought to.
struct Accumulators {
    sums: Aligned<[Row; 2]>,
    position: Option<Position>,
}

/// One thread's accumulators: a pair for each way to mirror the two views. A search evaluates positions that are a move
/// or two apart, so each pair is brought up to date by the men that differ, and nothing is ever taken back.
pub struct Network([Accumulators; 4]);

impl Network {
    pub fn new() -> Self {
        let bias = row(BIAS_ROW).map(i16::from_le);
        Self(std::array::from_fn(|_| Accumulators { sums: Aligned([bias; 2]), position: None }))
    }

    /// What `position` is worth to the side to move, beside the material.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> Value {
        let mirrored = [is_mirrored(position, Color::White), is_mirrored(position, Color::Black)];
        let accumulators = &mut self.0[2 * usize::from(mirrored[0]) + usize::from(mirrored[1])];
        accumulators.bring_to(position, mirrored);

        let bucket = bucket(position);
        let side = position.side();
        let ours = activate(&accumulators.sums.0[side as usize], row(OUTPUT_ROWS + 2 * bucket));
        let theirs = activate(&accumulators.sums.0[!side as usize], row(OUTPUT_ROWS + 2 * bucket + 1));
        let scale = i32::from(HIDDEN_SCALE);
        let bias = i32::from(i16::from_le(row(OUTPUT_BIAS_ROW)[bucket]));
        let output = ours / scale + theirs / scale + bias * scale;
        output * CENTIPAWNS / (i32::from(OUTPUT_SCALE) * scale)
    }
}

impl Accumulators {
    #[inline(always)]
    fn bring_to(&mut self, position: &Position, mirrored: [bool; 2]) {
        let mut changed = Bitboard::FULL;
        if let Some(old) = self.position.replace(*position) {
            changed = old.differences(position);
            self.apply(&old, changed, mirrored, i16::wrapping_sub);
        }
        self.apply(position, changed, mirrored, i16::wrapping_add);
    }

    /// Adds or subtracts the men of `position` on `squares`.
    #[inline(always)]
    fn apply(&mut self, position: &Position, squares: Bitboard, mirrored: [bool; 2], op: impl Fn(i16, i16) -> i16) {
        for square in squares & position.occupied() {
            let Some(man) = position.piece_at(square) else { continue };
            for viewer in Color::ALL {
                let weights = row(input(viewer, mirrored[viewer as usize], man.color, man.role, square));
                for (sum, &weight) in self.sums.0[viewer as usize].iter_mut().zip(weights) {
                    *sum = op(*sum, i16::from_le(weight));
                }
            }
        }
    }
}

/// The weighted sum of the clipped squares. The trainer keeps a weight so small that its product with a unit fits 16 bits.
#[inline(always)]
fn activate(sums: &Row, weights: &Row) -> i32 {
    let mut total = 0_i32;
    for (&sum, &weight) in sums.iter().zip(weights) {
        let unit = sum.clamp(0, HIDDEN_SCALE);
        total = total.wrapping_add(i32::from(unit.wrapping_mul(i16::from_le(weight))) * i32::from(unit));
    }
    total
}
