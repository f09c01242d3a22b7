//! Everything that is drawn: grids of step numbers, and SVG documents.

mod size;
mod step_grid;
mod tour_svg;

pub use size::{SCREEN_COLUMNS, TooLargeToDraw, check_size};
pub use step_grid::StepGrid;
pub use tour_svg::tour_svg;
