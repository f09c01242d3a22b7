//! Distance-to-mate tables for up to five men, made in memory by retrograde analysis.
//!
//! A table is one-sided: it holds the mates of one side, the attacker, which is always White inside this folder. It
//! knows no draw but stalemate, and no castling. Everything works on 64 positions at once: a *word* is one placement
//! of all the men but the defender's king, and has a bit for each square of that king.
//!
//! | File | Job |
//! |---|---|
//! | `men` | The men of a word, and which of its positions are legal |
//! | `scores` | The distances of a word, in bit planes |
//! | `symmetry` | The reflections of the board |
//! | `slice` | What one table covers, its index, and the tables that it leads to |
//! | `tables` | Finished tables, and probing them |
//! | `exits` | Captures and pawn moves, which lead to other tables |
//! | `generator` | The retrograde analysis of one table |
//! | `store` | The shared set: what is worth building, and what fits |
//! | `access` | One solver's use of that set |

mod access;
mod exits;
mod generator;
mod men;
mod scores;
mod slice;
mod store;
mod symmetry;
mod tables;
#[cfg(test)]
mod tests;

pub use access::Access;
pub use men::MAX_MEN;
pub use store::Endgames;
pub use tables::Distance;
