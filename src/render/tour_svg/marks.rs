//! The step numbers, and the marks on the path's ends.

use super::layout::Numbered;
use super::palette::{INK, PAPER};
use super::{Canvas, baseline, digits, round_up};

/// A long path has at most this many numbers between its ends.
const MILESTONES: usize = 20;

/// A step number in a rounded box, by its centre.
#[derive(Clone, Copy)]
struct Tag {
    x: i64,
    y: i64,
    width: i64,
    height: i64,
}

impl Tag {
    fn overlaps(&self, other: &Self) -> bool {
        2 * (self.x - other.x).abs() < self.width + other.width && (self.y - other.y).abs() < self.height
    }
}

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
        let radius = self.layout.square * if digits < 3 { 23 } else { 30 } / 100;
        let font = radius * 11 / (4 * digits + 1).max(10);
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
        let last = self.path.len() - 1;
        let start = self.tag(0);
        let mut end = self.tag(last);
        if end.overlaps(&start) {
            // The end's tag stands beside its disc, on the side that has room.
            let toward_middle = if 2 * start.x < self.layout.width { 1 } else { -1 };
            end.x += toward_middle * (end.width / 2 + start.width);
        }
        self.ends();
        self.put(format!(r#"<g font-size="{}" text-anchor="middle">"#, self.layout.font));
        self.draw_tag(0, start);
        if last > 0 {
            self.draw_tag(last, end);
        }
        let mut placed = vec![start, end];
        let spacing = round_up(self.path.len().div_ceil(MILESTONES) as i64) as usize;
        for index in (spacing - 1..last).step_by(spacing) {
            let tag = self.tag(index);
            if !placed.iter().any(|other| tag.overlaps(other)) {
                self.draw_tag(index, tag);
                placed.push(tag);
            }
        }
        self.put("</g>");
    }

    fn tag(&self, index: usize) -> Tag {
        let font = self.layout.font;
        let (x, y) = self.centre(self.path[index]);
        let height = font * 3 / 2;
        Tag { x, y, width: height.max(font * (digits(index + 1) + 1) * 2 / 3), height }
    }

    /// Those of the ends are filled.
    fn draw_tag(&mut self, index: usize, Tag { x, y, width, height }: Tag) {
        let font = self.layout.font;
        let color = self.color_at(index);
        let is_end = index == 0 || index == self.path.len() - 1;
        let (fill, rim) = if is_end { (color.as_str(), PAPER) } else { (PAPER, color.as_str()) };
        let ink = if is_end { PAPER } else { INK };
        let place = format!(r#"x="{}" y="{}" width="{width}" height="{height}""#, x - width / 2, y - height / 2);
        let paint = format!(r#"fill="{fill}" stroke="{rim}" stroke-width="{}""#, font / 8);
        self.put(format!(r#"<rect {place} rx="{}" {paint}/>"#, height / 2));
        self.put(format!(r#"<text x="{x}" y="{}" fill="{ink}">{}</text>"#, baseline(y, font), index + 1));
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
