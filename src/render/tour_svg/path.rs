//! The path in its colours, and the knight that travels it. The animation is SMIL, so it needs no script.

use std::fmt::Write;

use super::palette::{INK, LABEL, PAPER};
use super::{Canvas, Layout};
use crate::board::Role;
use crate::render::diagram::shapes;
use crate::tour::Cell;

/// XML parsers limit the length of an attribute, so no piece of a path has more moves than this.
pub const PIECE: usize = 4096;
/// The path is drawn in about this many pieces, each of one colour.
const BANDS: usize = 128;

const SECONDS_A_MOVE: f64 = 0.4;
/// The knight hurries along a path that would take longer than this.
const MOST_SECONDS: f64 = 90.0;
/// How long it rests on the last square before it starts again.
const REST_SECONDS: f64 = 3.0;

impl Canvas<'_> {
    pub(super) fn path(&mut self) {
        let moves = self.path.len() - 1;
        let band = moves.div_ceil(BANDS).clamp(1, PIECE);
        let width = self.layout.stroke / self.layout.square as f64;
        let pen = format!(r#"stroke-width="{width:.3}" stroke-linejoin="round" stroke-linecap="round""#);
        self.put(format!(r#"<g {} fill="none" {pen}>"#, self.in_squares()));
        if moves > 1 && self.grid.leaper().letter(self.end, self.start).is_some() {
            let closing = self.moves(&[self.end, self.start]);
            self.put(format!(r#"<path d="{closing}" stroke="{LABEL}" stroke-dasharray=".05 .2"/>"#));
        }
        for first in (0..moves).step_by(band) {
            let last = moves.min(first + band);
            let color = self.color_at(first.midpoint(last));
            let piece = format!(r#"<path d="{}" stroke="{color}""#, self.moves(&self.path[first..=last]));
            self.put(piece + &if self.style.animate { self.reveal(first, last) } else { "/>".into() });
        }
        self.put("</g>");
    }

    /// The rest of a piece's element: one dash as long as the piece slides onto it while the knight goes from square
    /// `first` to square `last`. A viewer that does not animate shows the whole path.
    fn reveal(&self, first: usize, last: usize) -> String {
        let (short, long) = self.grid.leaper().reach();
        let length = (last - first) as f64 * f64::from(short).hypot(long.into());
        // The dash starts a little before the piece, or its round cap would show.
        let hidden = length + 0.02;
        let dash = format!(r#"stroke-dasharray="{:.2} {:.2}""#, length + 0.01, 2.0 * length);
        let values = format!(r#"values="{hidden:.2};{hidden:.2};0;0""#);
        let times = format!(r#"keyTimes="0;{:.6};{:.6};1""#, self.arrival(first), self.arrival(last));
        format!(r#" {dash}><animate attributeName="stroke-dashoffset" {values} {times} {}/></path>"#, self.repeat())
    }

    pub(super) fn knight(&mut self) {
        let Layout { square, font, .. } = self.layout;
        // A shape is 100 units wide.
        let scale = square.max(2 * font) as f64 / square as f64 / 100.0;
        let shape = shapes::piece(Role::Knight);
        // The motion is from the start, so that the knight stands there in a viewer that does not animate.
        let (x, y) = self.column_and_row(self.start);
        let route = format!(r#"path="M0 0l{}""#, self.leaps(self.path));
        let times = format!(r#"keyPoints="0;1;1" keyTimes="0;{:.6};1""#, self.arrival(self.path.len() - 1));
        self.put(format!("<g {}><g>", self.in_squares()));
        self.put(format!(r#"<animateMotion {route} {times} calcMode="linear" {}/>"#, self.repeat()));
        let place = format!(r#"transform="translate({x} {y}) scale({scale:.4}) translate(-50 -50)""#);
        let pen = r#"stroke-width="3" stroke-linejoin="round" stroke-linecap="round""#;
        self.put(format!(r#"<g {place} fill="{PAPER}" stroke="{INK}" {pen}>"#));
        shape.parts.iter().for_each(|part| self.put(format!(r#"<path d="{part}"/>"#)));
        self.put(format!(r#"<path d="{}" fill="none"/>"#, shape.details));
        self.put("</g></g></g>");
    }

    fn travel_seconds(&self) -> f64 {
        let moves = (self.path.len() - 1) as f64;
        // Only a search has more steps than squares, and it is there to be followed.
        let is_search = self.path.len() as u64 > self.grid.cell_count();
        (moves * SECONDS_A_MOVE).min(if is_search { MOST_SECONDS.max(moves / 10.0) } else { MOST_SECONDS })
    }

    /// When the knight reaches the square with this index, as a fraction of one round of the animation.
    pub(super) fn arrival(&self, index: usize) -> f64 {
        let travel = self.travel_seconds();
        index as f64 / (self.path.len() - 1) as f64 * travel / (travel + REST_SECONDS)
    }

    pub(super) fn repeat(&self) -> String {
        format!(r#"dur="{:.1}s" repeatCount="indefinite""#, self.travel_seconds() + REST_SECONDS)
    }

    /// The attribute under which whole numbers are the centres of squares.
    fn in_squares(&self) -> String {
        format!(r#"transform="scale({}) translate(.5 .5)""#, self.layout.square)
    }

    fn moves(&self, cells: &[Cell]) -> String {
        let (x, y) = self.column_and_row(cells[0]);
        format!("M{x} {y}l{}", self.leaps(cells))
    }

    /// Counted in squares and from the square before, a leap takes four or five bytes.
    fn leaps(&self, cells: &[Cell]) -> String {
        let mut text = String::new();
        for leap in cells.windows(2) {
            let from = self.column_and_row(leap[0]);
            let to = self.column_and_row(leap[1]);
            for distance in [to.0 - from.0, to.1 - from.1] {
                let _ = write!(text, "{}{distance}", if distance < 0 { "" } else { " " });
            }
        }
        text
    }
}
