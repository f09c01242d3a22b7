//! The static evaluation: the material and a neural network, but for a few endings that have rules.

pub mod endgame;
pub mod network;

use crate::board::{Color, Cpu, Position, Role};
use crate::play::score::{MAX_EVALUATION, Value, piece_value};
pub use network::Network;

/// What `position` is worth to the side to move, if nothing is hanging.
#[inline(always)]
pub fn evaluate<C: Cpu>(cpu: C, network: &mut Network, position: &Position) -> Value {
    // Compiled once for each CPU, instead of into every caller.
    #[inline(never)]
    fn compiled<C: Cpu>(cpu: C, network: &mut Network, position: &Position) -> Value {
        cpu.run(
            #[inline(always)]
            || {
                let side = position.side();
                if let Some(value) = endgame::mop_up(position) {
                    return side.pick(value, -value).clamp(-MAX_EVALUATION, MAX_EVALUATION);
                }
                let value = material_balance(position) + network.evaluate(position);
                let ahead = if value >= 0 { side } else { !side };
                (value * endgame::scale(position, ahead) / endgame::FULL_SCALE).clamp(-MAX_EVALUATION, MAX_EVALUATION)
            },
        )
    }
    compiled(cpu, network, position)
}

/// The material of the side to move, less the other's. The network only corrects it, so that a position unlike any that
/// it has learnt from still has a sane value.
#[inline(always)]
pub fn material_balance(position: &Position) -> Value {
    material(position, position.side()) - material(position, !position.side())
}

#[inline(always)]
fn material(position: &Position, side: Color) -> Value {
    let of = |role| piece_value(role) * position.pieces(side, role).len() as Value;
    of(Role::Pawn) + of(Role::Knight) + of(Role::Bishop) + of(Role::Rook) + of(Role::Queen)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Portable, cpu::with_cpu, testing};

    #[test]
    fn neither_the_colours_nor_the_cpu_nor_earlier_positions_change_a_value() {
        let swap_case = |letter: char| {
            if letter.is_lowercase() { letter.to_ascii_uppercase() } else { letter.to_ascii_lowercase() }
        };
        let mut network = Network::new();
        for position in testing::playouts(1, 10).chain(testing::scattered(2, 2000, 30)) {
            let fen = position.to_string();
            let rows: Vec<_> = fen.split(' ').next().unwrap().rsplit('/').collect();
            let rows: String = rows.join("/").chars().map(swap_case).collect();
            let mirrored: Position = format!("{rows} {}", !position.side()).parse().unwrap();
            let fresh = evaluate(Portable, &mut Network::new(), &mirrored);
            assert_eq!(with_cpu!(|cpu| evaluate(cpu, &mut network, &position)), fresh, "{fen}");
        }
    }
}
