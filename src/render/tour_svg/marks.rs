//! The step numbers, and the marks on the path's ends.

use super::layout::Numbered;
use super::palette::{INK, PAPER};
use super::{Canvas, Layout, baseline, digits, round_up};

/// A long path has at most this many numbers between its ends.
const MILESTONES: i64 = 20;

impl Canvas<'_> {
    pub(super) fn marks(&mut self) {
        match self.layout.numbered {
            Numbered::All => self.every_number(),
            Numbered::Milestones => self.milestones(),
            Numbered::None => self.ends(),
        }
    }

    /// A disc on each square. Those of the ends are filled.
    fn every_number(&mut self) {
        let last = self.path.len() - 1;
        let digits = digits(last + 1);
        let radius = self.layout.square * if digits < 3 { 23 } else { 28 } / 100;
        let font = radius * 11 / (3 * digits).max(10);
        self.put(format!(r#"<g font-size="{font}" text-anchor="middle">"#));
        for (index, &cell) in self.path.iter().enumerate() {
            let color = self.color_at(index);
            let (disc, ink) = if index == 0 || index == last { (color.as_str(), PAPER) } else { (PAPER, INK) };
            let (x, y) = self.centre(cell);
            let circle = format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{disc}" stroke="{color}"/>"#);
            self.put(format!(r#"{circle}<text x="{x}" y="{}" fill="{ink}">{}</text>"#, baseline(y, font), index + 1));
        }
        self.put("</g>");
    }

    /// A tag on each end and on round steps, but for those that would cover another.
    fn milestones(&mut self) {
        let Layout { font, .. } = self.layout;
        let last = self.path.len() - 1;
        let spacing = round_up(self.path.len() as i64 / MILESTONES) as usize;
        let height = font * 3 / 2;
        let mut placed: Vec<(i64, i64, i64)> = Vec::new();
        self.ends();
        self.put(format!(r#"<g font-size="{font}" text-anchor="middle">"#));
        for index in [0, last].into_iter().chain((spacing - 1..last).step_by(spacing)) {
            let (x, y) = self.centre(self.path[index]);
            let width = (font * (digits(index + 1) + 1) * 2 / 3).max(height);
            let is_covered = |&(other_x, other_y, other_width): &(i64, i64, i64)| {
                2 * (x - other_x).abs() < width + other_width && (y - other_y).abs() < height
            };
            if placed.iter().any(is_covered) {
                continue;
            }
            placed.push((x, y, width));
            let color = self.color_at(index);
            let (fill, rim, ink) =
                if index == 0 || index == last { (color.as_str(), PAPER, PAPER) } else { (PAPER, color.as_str(), INK) };
            let place = format!(r#"x="{}" y="{}" width="{width}" height="{height}""#, x - width / 2, y - height / 2);
            let paint = format!(r#"fill="{fill}" stroke="{rim}" stroke-width="{}""#, font / 8);
            self.put(format!(r#"<rect {place} rx="{}" {paint}/>"#, height / 2));
            self.put(format!(r#"<text x="{x}" y="{}" fill="{ink}">{}</text>"#, baseline(y, font), index + 1));
        }
        self.put("</g>");
    }

    /// The end's disc is the larger, so that it shows even if the start's lies on it.
    fn ends(&mut self) {
        let font = self.layout.font;
        for (index, radius) in [(self.path.len() - 1, font * 3 / 4), (0, font * 2 / 3)] {
            let (x, y) = self.centre(self.path[index]);
            let color = self.color_at(index);
            self.put(format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{color}" stroke="{PAPER}"/>"#));
        }
    }
}
