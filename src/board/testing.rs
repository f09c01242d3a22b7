//! Seeded positions for unit tests.

use super::{Bitboard, Color, Portable, Position, Role, Setup, Square};

/// Every position of some random games.
pub fn playouts(seed: u64, games: usize) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..games).flat_map(move |_| {
        let next = |position: &Position| random.choice(position.move_list()).map(|mv| position.play(Portable, mv));
        std::iter::successors(Some(Position::START), next).take(200).collect::<Vec<_>>()
    })
}

/// Valid positions with the kings and up to `most` other pieces on random squares.
pub fn scattered(seed: u64, count: usize, most: usize) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(seed);
    let attempt = move || {
        let mut squares: Vec<_> = (0..64).map(Square::new).collect();
        random.shuffle(&mut squares);
        let mut by_role = [Bitboard::EMPTY; 6];
        let mut white = squares[0].bit();
        by_role[Role::King as usize] = squares[0].bit() | squares[1].bit();
        for square in &squares[2..2 + random.usize(1..=most)] {
            by_role[random.usize(..5)] |= square.bit();
            white |= square.bit().when(random.bool());
        }
        let side = Color::ALL[random.usize(..2)];
        let setup =
            Setup { by_role, white, side, castling: Default::default(), en_passant: None, halfmoves: 0, fullmoves: 1 };
        setup.validate(false).ok().map(|(position, _)| position)
    };
    std::iter::repeat_with(attempt).flatten().take(count)
}
