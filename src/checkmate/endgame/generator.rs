//! The retrograde analysis of one slice.
//!
//! Every position starts with the score of its best exit. Then the scores are settled from [`MATED`] downward, by
//! passes over the words. A defence pass finds the positions in which every move now loses, and takes back the
//! attacker's moves from them. An attack pass records the wins so reached, and takes back the defender's moves. A pass
//! visits only the words that are *due* at its score: by a move taken back, or by an exit.
//!
//! No pass reads what it writes in another word, so threads can share it, and it can be left and resumed.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, Ordering::Relaxed};

use super::exits::best_exits;
use super::men::{ATTACKER, DEFENDER};
use super::scores::{MATED, NO_MATE, STALEMATED, Scores};
use super::slice::{Layout, Slice};
use super::tables::{SliceTable, Tables};
use crate::board::cpu::with_cpu;
use crate::board::{Bitboard, Cpu, attacks};
use crate::budget::{Budget, Memory, Reservation, Stopped, share_work};
use crate::memory::{OutOfMemory, Zeroed};

/// The words that a thread takes at a time. The budget is consulted between them.
const CHUNK: usize = 2048;
/// A pass has a thread for every so many words, at most.
const WORDS_A_THREAD: usize = 16_384;

#[derive(Clone, Copy, Debug)]
enum Pass {
    Start,
    Defence(u8),
    Attack(u8),
    Finish,
}

/// A bitboard for each word.
struct Bitmap(Zeroed<AtomicU64>);

impl Bitmap {
    #[inline(always)]
    fn get(&self, index: usize) -> Bitboard {
        Bitboard(self.0[index].load(Relaxed))
    }

    #[inline(always)]
    fn set(&self, index: usize, squares: Bitboard) {
        self.0[index].store(squares.0, Relaxed);
    }
}

pub struct Generator {
    pub slice: Slice,
    layout: Layout,
    table: SliceTable,
    /// With the attacker to move: legal, and not yet won.
    open: Bitmap,
    /// Those of `open` that the last defence pass has not reached.
    unreached: Bitmap,
    /// With the defender to move: legal, not yet lost, and not saved by an exit.
    pending: Bitmap,
    /// The score at which an attack pass must next visit each word, or [`NO_MATE`].
    attack_due: Zeroed<AtomicU8>,
    /// The same for a defence pass.
    defence_due: Zeroed<AtomicU8>,
    pass: Pass,
    /// The first word that the pass has not come to.
    cursor: usize,
    /// Whether the passes at this score have seen a word that is due, now or later.
    unsettled: AtomicBool,
    _reserved: Reservation,
}

/// The squares a king's move from any of `squares`.
#[inline(always)]
fn king_steps(squares: Bitboard) -> Bitboard {
    let beside = squares.west() | squares.east();
    let row = beside | squares;
    beside | row.forward(ATTACKER) | row.forward(DEFENDER)
}

impl Generator {
    /// What it needs beside the table.
    pub const BYTES_A_WORD: usize = 3 * size_of::<u64>() + 2;

    pub fn new(slice: Slice, memory: &Memory) -> Result<Self, OutOfMemory> {
        let layout = slice.layout();
        let words = layout.words();
        Ok(Self {
            slice,
            layout,
            _reserved: memory.reserve(words * Self::BYTES_A_WORD)?,
            table: SliceTable::new(words, memory)?,
            open: Bitmap(Zeroed::new(words)?),
            unreached: Bitmap(Zeroed::new(words)?),
            pending: Bitmap(Zeroed::new(words)?),
            attack_due: Zeroed::new(words)?,
            defence_due: Zeroed::new(words)?,
            pass: Pass::Start,
            cursor: 0,
            unsettled: AtomicBool::new(false),
        })
    }

    /// Works until the table is finished. `tables` must hold the slice's successors. A word visited counts as a node.
    pub fn run(&mut self, tables: &Tables, budget: &Budget) -> Result<(), Stopped> {
        loop {
            self.run_pass(tables, budget)?;
            self.pass = match self.pass {
                Pass::Start => Pass::Defence(MATED),
                Pass::Attack(score) => Pass::Defence(score),
                Pass::Defence(score) if self.unsettled.swap(false, Relaxed) => Pass::Attack(score - 1),
                Pass::Defence(_) => Pass::Finish,
                Pass::Finish => return Ok(()),
            };
            self.cursor = 0;
        }
    }

    pub fn into_table(self) -> SliceTable {
        self.table
    }

    fn run_pass(&mut self, tables: &Tables, budget: &Budget) -> Result<(), Stopped> {
        let words = self.layout.words();
        let mut cursor = self.cursor;
        let chunks = std::iter::from_fn(|| {
            let start = cursor;
            (start < words && budget.check().is_ok()).then(|| {
                cursor = words.min(start + CHUNK);
                start..cursor
            })
        });
        share_work(budget.cores().min(words.div_ceil(WORDS_A_THREAD)), chunks, |_, chunks| {
            chunks.for_each(|chunk| budget.spend(with_cpu!(|cpu| self.run_chunk(cpu, tables, chunk))));
        });
        self.cursor = cursor;
        if cursor == words { Ok(()) } else { Err(Stopped) }
    }

    /// Returns how many words it has visited.
    fn run_chunk<C: Cpu>(&self, cpu: C, tables: &Tables, chunk: Range<usize>) -> u64 {
        let length = chunk.len() as u64;
        match self.pass {
            Pass::Start => chunk.for_each(|index| self.start(cpu, tables, index)),
            Pass::Finish => chunk.for_each(|index| self.finish(index)),
            Pass::Defence(score) => {
                return self.visit_due(&self.defence_due, chunk, score, |index| self.defend(cpu, index, score));
            }
            Pass::Attack(score) => {
                return self.visit_due(&self.attack_due, chunk, score, |index| self.attack(cpu, index, score));
            }
        }
        length
    }

    /// Visits the words that are due at `score`. `visit` returns when its word is next due.
    #[inline(always)]
    fn visit_due(&self, due: &[AtomicU8], chunk: Range<usize>, score: u8, visit: impl Fn(usize) -> u8) -> u64 {
        let mut visited = 0;
        let mut seen = NO_MATE;
        for (due, index) in due[chunk.clone()].iter().zip(chunk) {
            let at = due.load(Relaxed);
            seen |= at;
            if at == score {
                due.store(visit(index), Relaxed);
                visited += 1;
            }
        }
        if seen != NO_MATE {
            self.unsettled.store(true, Relaxed);
        }
        visited
    }

    fn start<C: Cpu>(&self, cpu: C, tables: &Tables, index: usize) {
        let men = self.layout.men(index);
        if men.occupied().len() as usize <= men.others.len() {
            return;
        }
        let open = men.legal(cpu, ATTACKER);
        let scores = best_exits(cpu, tables, &men, ATTACKER).map(|plane| plane & open);
        scores.store(&self.table.attacker_to_move[index]);
        self.open.set(index, open);
        self.unreached.set(index, open);
        self.attack_due[index].store(scores.highest(open), Relaxed);

        let legal = men.legal(cpu, DEFENDER);
        let scores = best_exits(cpu, tables, &men, DEFENDER).map(|plane| plane & legal);
        scores.store(&self.table.defender_to_move[index]);
        self.pending.set(index, scores.nonzero());
        self.defence_due[index].store(MATED, Relaxed);
    }

    /// Gives `score` to the positions of a word in which the defender can do no better.
    fn defend<C: Cpu>(&self, cpu: C, index: usize, score: u8) -> u8 {
        cpu.run(
            #[inline(always)]
            || {
                let men = self.layout.men(index);
                let occupied = men.occupied();
                let pending = self.pending.get(index);
                let mut trapped = pending & !king_steps(self.open.get(index));
                for (slot, piece) in self.layout.pieces(&men).filter(|(_, piece)| piece.color == DEFENDER) {
                    for to in (piece.attacks(cpu, occupied) & !occupied).when(trapped.any()) {
                        let open = self.open.get(Layout::with_piece(index, slot, to));
                        trapped &= !open | attacks::between(piece.square, to);
                    }
                }
                if trapped.is_empty() {
                    return NO_MATE;
                }

                let stored = &self.table.defender_to_move[index];
                let scores = Scores::load(stored);
                let delayed = trapped & scores.below(Scores::all(score));
                let settled = trapped & !delayed;
                // At first, `open` is where the defender's king is not in check.
                let stalemated = settled & self.open.get(index).when(score == MATED);
                let lost = settled & !stalemated;
                scores.with(lost, Scores::all(score)).with(stalemated, Scores::all(STALEMATED)).store(stored);
                self.pending.set(index, pending & !settled);

                for (slot, piece) in self.layout.pieces(&men).filter(|(_, piece)| piece.color == ATTACKER) {
                    for from in (piece.attacks(cpu, occupied) & !occupied).when(lost.any()) {
                        let won = lost & !attacks::between(from, piece.square);
                        self.reach(Layout::with_piece(index, slot, from), won, score - 1);
                    }
                }
                for from in (attacks::king(men.king) & !occupied).when(lost.any()) {
                    self.layout.with_king(index, from, lost, |earlier, won| self.reach(earlier, won, score - 1));
                }
                scores.highest(delayed)
            },
        )
    }

    /// Notes that the attacker has a move worth `score` in the positions `won` of a word.
    #[inline(always)]
    fn reach(&self, index: usize, won: Bitboard, score: u8) {
        if (self.unreached.get(index) & won).any() {
            self.unreached.0[index].fetch_and(!won.0, Relaxed);
            self.attack_due[index].store(score, Relaxed);
        }
    }

    /// Gives `score` to the open positions of a word in which the attacker has a move or an exit worth that.
    fn attack<C: Cpu>(&self, cpu: C, index: usize, score: u8) -> u8 {
        cpu.run(
            #[inline(always)]
            || {
                let stored = &self.table.attacker_to_move[index];
                let scores = Scores::load(stored);
                let open = self.unreached.get(index) & scores.below(Scores::all(score));
                let won = self.open.get(index) & !open;
                scores.with(won, Scores::all(score)).store(stored);
                self.open.set(index, open);
                self.unreached.set(index, open);

                let threaten = |earlier: usize, squares: Bitboard| {
                    if (self.pending.get(earlier) & squares).any() {
                        self.defence_due[earlier].store(score, Relaxed);
                    }
                };
                threaten(index, king_steps(won));
                let men = self.layout.men(index);
                let occupied = men.occupied();
                for (slot, piece) in self.layout.pieces(&men).filter(|(_, piece)| piece.color == DEFENDER) {
                    for from in piece.attacks(cpu, occupied) & !occupied {
                        threaten(Layout::with_piece(index, slot, from), won & !attacks::between(from, piece.square));
                    }
                }
                scores.highest(open)
            },
        )
    }

    /// What is still pending is not lost, whatever its exits are worth.
    fn finish(&self, index: usize) {
        let pending = self.pending.get(index);
        if pending.any() {
            let stored = &self.table.defender_to_move[index];
            Scores::load(stored).map(|plane| plane & !pending).store(stored);
        }
    }
}
