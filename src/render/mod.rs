//! Everything that is drawn: chess diagrams, sheets of puzzles, grids of step numbers, and tours as SVG documents.

mod diagram;
pub mod sheet;
mod size;
mod step_grid;
mod tour_svg;

pub use diagram::Diagram;
pub use size::{SCREEN_COLUMNS, TooLargeToDraw, check_size};
pub use step_grid::{StepGrid, ruled_grid};
pub use tour_svg::{SvgStyle, search_svg, tour_svg};
