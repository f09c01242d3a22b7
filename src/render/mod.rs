//! Everything that is drawn: chess diagrams, grids of step numbers, and tours as SVG documents.

pub mod diagram;
mod size;
mod step_grid;
mod tour_svg;

pub use size::{SCREEN_COLUMNS, TooLargeToDraw, check_size};
pub use step_grid::StepGrid;
pub use tour_svg::{SvgStyle, tour_svg};
