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
pub use inputs::{Context, SearchFeatures, material};
pub use layers::{Hidden, WEIGHTS, Weights};
pub use move_facts::MoveFacts;
pub use move_inputs::move_inputs;
pub use position_inputs::position_inputs;
#[cfg(feature = "tuning")]
pub use {
    inputs::INPUTS,
    layers::{HIDDEN, INPUT_SCALE, OUTPUT_SCALE},
};

/// The inputs that are on for `mv`.
#[cfg(any(test, feature = "tuning"))]
pub fn list_inputs(
    position: &crate::board::Position,
    context: &Context,
    mv: crate::board::Move,
    features: &SearchFeatures,
) -> Vec<u16> {
    let cpu = crate::board::Portable;
    let next = position.play(cpu, mv);
    let map = AttackMap::new(cpu, position);
    let facts = MoveFacts::new(cpu, position, &map, context, mv, &next);
    let mut inputs = Vec::new();
    position_inputs(position, &map, context, &mut inputs);
    move_inputs(cpu, &facts, context, features, &mut inputs);
    inputs
}
