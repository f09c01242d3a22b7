//! A chess engine that proves its answers: checks and checkmates, forced mates, and knight's tours.
//!
//! [`Engine`] runs the whole protocol on any reader and writer. [`Position`], [`Game`] and [`Status`] give the rules
//! of chess and the checkmate scan without it. [`mate`] solves problems, proves mates and decides whether a side can
//! still mate at all. [`play`] searches for the best move, [`tour`] finds, counts and verifies tours, [`records`] reads
//! files of positions and games, and [`scan`] looks through their positions. Every long job takes a [`Budget`], which
//! holds its limits, its threads, its [`Memory`] and its stop signal.
//!
//! ```
//! let mut game = destrier::Game::new("6rk/6pp/8/6N1/8/8/8/6K1 w - - 0 1".parse()?);
//! game.play_text("Nf7")?;
//! assert_eq!(game.status().verdict(), destrier::Verdict::Checkmate);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Architecture
//!
//! Each module imports only from those above it.
//!
//! | Module | Job |
//! |---|---|
//! | `logging` | Diagnostics, for `RUST_LOG` and `debug on` |
//! | `memory` | What the system can give: large tables whose allocation may fail, and its limits |
//! | `budget` | The stop signal, node and time limits, progress, threads and memory of a long job |
//! | `board` | Bitboards and legal moves. An unchecked `Setup` becomes a valid `Position`; a `Game` adds history |
//! | `checkmate` | Status and its explanation; the solver and the arbiter, exported as [`mate`]; the scan of games, as [`scan`] |
//! | `notation` | Positions and moves as text, and the files that hold them |
//! | `proof` | The proof file, and its checker |
//! | `cases` | Positions that test another program's rules, and the comparison of its answers |
//! | `play` | The search for the best move, its evaluation and its clock |
//! | `tour` | Finding, counting and listing knight's tours, and a verifier that shares no logic with the solvers |
//! | `render` | Everything that is drawn: diagrams, sheets of puzzles, grids and SVG |
//! | `protocol` | Commands, parsed with `nom`; replies, as text or JSON |
//! | `engine` | The queue of commands, the options, and the jobs |
//!
//! The cores return typed results and report progress through callbacks; they never print. One thread reads commands
//! and acts on those that cannot wait, such as `stop`; another runs them in order. Hot loops are compiled twice, for
//! any CPU and for one with BMI2, and the choice is made at run time.

// The fuzzers leave out the engine: they never run it, and instrumenting its searches takes minutes.
#![cfg_attr(fuzzing, allow(dead_code, unused_imports))]

mod board;
mod budget;
pub mod cases;
mod checkmate;
mod engine;
#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
mod logging;
pub mod mate;
mod memory;
mod notation;
pub mod play;
pub mod proof;
mod protocol;
mod render;
pub mod scan;
pub mod tour;

pub use board::{Breakdown, Color, Draws, Game, IllegalMove, Move, Piece, Ply, Position, Role, Square, SquareError};
pub use budget::{Budget, Memory, Progress, Stage, Stop, Stopped};
pub use checkmate::{Pattern, PatternError, Status, Step, StepKind, Verdict};
#[cfg(not(fuzzing))]
pub use engine::{Engine, OptionError, cli::run_program};
pub use memory::OutOfMemory;
pub use notation::{FenError, MoveError, records};
pub use render::Diagram;
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use {checkmate::tuning as mate_tuning, play::tuning};

/// Runs the README's Rust examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
