//! Two small neural networks, for attacks and for defences, that give the odds against df-pn proving a move's node.
//!
//! As in NNUE, each input is on or off, few are on, and the hidden layer is the sum of their rows of weights. The
//! position's rows are summed once, and each move adds its own. `scripts/README.md` says how the weights are trained,
//! which has to be done again after any change to the inputs.

mod attack_map;
mod inputs;
mod layers;
mod move_facts;
mod move_inputs;
mod position_inputs;
#[cfg(test)]
mod tests;

pub use attack_map::AttackMap;
pub use inputs::{Clues, Context, material};
pub use layers::{Hidden, WEIGHTS, Weights};
pub use move_facts::MoveFacts;
pub use move_inputs::move_inputs;
pub use position_inputs::position_inputs;
#[cfg(feature = "tuning")]
pub use {
    inputs::INPUTS,
    layers::{HIDDEN, INPUT_SCALE, OUTPUT_SCALE},
};
