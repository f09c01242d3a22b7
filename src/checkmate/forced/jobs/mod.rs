//! The entry points, which share a question out among the searches and the threads.
//!
//! | Module | Job |
//! |---|---|
//! | `keys` | The keys of a composed problem |
//! | `game` | A mate in N in a game |
//! | `open` | A mate of any length |
//! | `oracle` | The questions that the maker of a proof asks |

pub mod game;
pub mod keys;
pub mod open;
pub mod oracle;
