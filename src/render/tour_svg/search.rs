//! A search in motion: each step shows from when the knight makes it until it goes back over it.

use super::palette::{INK, PAPER};
use super::{Canvas, Layout, SvgStyle, baseline, digits, palette};
use crate::tour::{Cell, Grid};

/// Draws a search whose knight stands on the squares of `route` in turn. A move back is an undoing.
pub fn search_svg(grid: &Grid, route: &[Cell], line: &mut dyn FnMut(&str)) {
    let (Some(&start), Some(&end)) = (route.first(), route.last()) else { return };
    let squares = grid.cell_count() as usize;
    let style = SvgStyle { animate: true, numbers: Some(true) };
    let mut canvas = Canvas { grid, path: route, start, end, style, layout: Layout::new(grid, squares, style), line };
    canvas.header(format!("A search of a {grid} board from {start}, in {} steps", route.len()), squares);
    canvas.squares();
    canvas.labels();
    canvas.legend(squares);
    canvas.steps(squares);
    if route.len() > 1 {
        canvas.knight();
    }
    canvas.put("</svg>");
}

impl Canvas<'_> {
    fn steps(&mut self, squares: usize) {
        // The places in the route of the squares that the knight has not been taken off.
        let mut placed: Vec<usize> = Vec::new();
        for (now, cell) in self.path.iter().enumerate() {
            if matches!(placed[..], [.., before, _] if self.path[before] == *cell) {
                self.step(&placed, Some(now), squares);
                placed.pop();
            } else {
                placed.push(now);
            }
        }
        // Later steps are drawn over earlier ones.
        (1..=placed.len()).for_each(|length| self.step(&placed[..length], None, squares));
    }

    /// The last of the squares `placed`, and the move to it. A viewer that does not animate shows those never `undone`.
    fn step(&mut self, placed: &[usize], undone: Option<usize>, squares: usize) {
        let number = placed.len();
        let made = placed[number - 1];
        let color = palette::along((number - 1) as f64 / (squares - 1).max(1) as f64);
        let radius = self.layout.square * 3 / 10;
        let (x, y) = self.centre(self.path[made]);
        self.put(format!(
            r#"<g stroke="{color}" visibility="{}">"#,
            if undone.is_some() { "hidden" } else { "visible" }
        ));
        if let [.., before, _] = *placed {
            let until = undone.map_or(1.0, |undone| self.arrival(undone - 1).midpoint(self.arrival(undone)));
            let times =
                format!(r#"keyTimes="0;{:.6};{until:.6}""#, self.arrival(made - 1).midpoint(self.arrival(made)));
            let values = r#"attributeName="visibility" values="hidden;visible;hidden" calcMode="discrete""#;
            self.put(format!("<animate {values} {times} {}/>", self.repeat()));
            // The move starts at the rim of the disc before, which lies under it.
            let (from_x, from_y) = self.centre(self.path[before]);
            let dash = format!(r#"stroke-dasharray="0 {radius} 1e6" stroke-width="{:.1}""#, self.layout.stroke);
            self.put(format!(r#"<path d="M{from_x} {from_y}L{x} {y}" {dash}/>"#));
        }
        let font = radius * 11 / (4 * digits(squares) + 1).max(10);
        let pen = format!(r#"font-size="{font}" text-anchor="middle" fill="{INK}" stroke="none""#);
        self.put(format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{PAPER}"/>"#));
        self.put(format!(r#"<text x="{x}" y="{}" {pen}>{number}</text></g>"#, baseline(y, font)));
    }
}
