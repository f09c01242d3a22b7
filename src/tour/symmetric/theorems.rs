//! Proofs that no tour has a symmetry, which take no search.

use crate::tour::{Cell, Grid, Reason, Request, Symmetry, obstacles};

/// Why no tour with `symmetry` meets the request, if that is plain to see.
pub fn obstacle(request: &Request, symmetry: Symmetry) -> Option<Reason> {
    obstacles::theorems::obstacle(request, request.start).or_else(|| turn_obstacle(&request.grid, symmetry))
}

/// The proofs that depend on the turn.
pub fn turn_obstacle(grid: &Grid, symmetry: Symmetry) -> Option<Reason> {
    if symmetry == Symmetry::QuarterTurn && grid.files() != grid.ranks() {
        return Some(Reason::NotSquare);
    }
    let mut images = grid.holes().map(|hole| (hole, symmetry.turn(grid, hole, 1)));
    if let Some((hole, image)) = images.find(|&(_, image)| grid.contains(image)) {
        return Some(Reason::AsymmetricHole(hole, image));
    }
    // The other squares come in pairs, and every cycle of a leaper has an even length.
    let centre = Cell::new(grid.files() / 2, grid.ranks() / 2);
    if grid.area() % 2 == 1 && grid.contains(centre) {
        return Some(Reason::CentreSquare(centre));
    }
    let is_barred = symmetry == Symmetry::QuarterTurn && !colors_allow_shift(grid, symmetry);
    is_barred.then_some(Reason::QuarterTurnColor(grid.cell_count() / 4))
}

/// Whether the turn can shift a tour along itself. It would take each square to the one a half or a quarter of the
/// tour away, so it must change the colour exactly when that is an odd number of moves.
pub fn colors_allow_shift(grid: &Grid, symmetry: Symmetry) -> bool {
    let corner = Cell::new(0, 0);
    let changes_color = symmetry.turn(grid, corner, 1).color() != corner.color();
    let moves = grid.cell_count() / u64::from(symmetry.order());
    !grid.leaper().changes_color() || changes_color == (moves % 2 == 1)
}
