//! What lies under and around the path: squares, holes, labels and the legend.

use super::palette::{self, DARK, FAINT_DARK, HOLE, LABEL, LIGHT, PAPER, RAMP};
use super::path::PIECE;
use super::{Canvas, Layout, baseline, digits, round_up};
use crate::tour::Cell;

impl Canvas<'_> {
    /// `steps` is the last number of the legend.
    pub(super) fn header(&mut self, title: String, steps: usize) {
        let Layout { font, margin, .. } = self.layout;
        let width = self.layout.width.max(self.legend_width(steps)) + 2 * margin;
        let top = font * 3 / 2;
        let height = top + self.layout.height + 4 * font;
        let size = format!(r#"width="{width}" height="{height}""#);
        let view = format!(r#"viewBox="-{margin} -{top} {width} {height}""#);
        self.put(format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} {view} font-family="sans-serif">"#));
        self.put(format!("<title>{title}</title>"));
        self.put(format!(r#"<rect x="-{margin}" y="-{top}" {size} fill="{PAPER}"/>"#));
    }

    pub(super) fn squares(&mut self) {
        let Layout { square, width, height, .. } = self.layout;
        let two = 2 * square;
        let dark = if self.layout.has_small_squares() { FAINT_DARK } else { DARK };
        // As in chess, a1 is dark.
        let (corner, other) = if self.grid.ranks() % 2 == 1 { (dark, LIGHT) } else { (LIGHT, dark) };
        self.put(format!(r#"<pattern id="board" width="{two}" height="{two}" patternUnits="userSpaceOnUse">"#));
        self.put(format!(r#"<rect width="{two}" height="{two}" fill="{other}"/>"#));
        self.put(format!(r#"<path d="M0 0H{square}V{two}H{two}V{square}H0z" fill="{corner}"/>"#));
        self.put("</pattern>");
        self.put(format!(r#"<rect width="{width}" height="{height}" fill="url(#board)" stroke="{DARK}"/>"#));
        let holes: Vec<_> = self.grid.holes().map(|hole| self.column_and_row(hole)).collect();
        for piece in holes.chunks(PIECE) {
            let outline: String = piece.iter().map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
            self.put(format!(r#"<path transform="scale({square})" fill="{HOLE}" d="{outline}"/>"#));
        }
    }

    /// Files below the board and ranks on its left: all of them if they fit, and else evenly spaced ones.
    pub(super) fn labels(&mut self) {
        let Layout { square, font, height, .. } = self.layout;
        let letters = file_name(self.grid.files() - 1).len() as i64;
        let spacing = |pixels: i64| if pixels <= square { 1 } else { round_up(2 * pixels / square) as usize };
        self.put(format!(r#"<g font-size="{font}" fill="{LABEL}" text-anchor="middle">"#));
        for file in labelled(self.grid.files(), spacing(font * (letters + 1) * 2 / 3)) {
            let (x, _) = self.centre(Cell::new(file, 0));
            self.put(format!(r#"<text x="{x}" y="{}">{}</text>"#, height + font * 3 / 2, file_name(file)));
        }
        self.put(r#"<g text-anchor="end">"#);
        for rank in labelled(self.grid.ranks(), spacing(font * 4 / 3)) {
            let (_, y) = self.centre(Cell::new(0, rank));
            self.put(format!(r#"<text x="-{}" y="{}">{}</text>"#, font * 3 / 4, baseline(y, font), rank + 1));
        }
        self.put("</g></g>");
    }

    /// A bar of the path's colours, from its first step to its last.
    pub(super) fn legend(&mut self, steps: usize) {
        let Layout { font, width, height, .. } = self.layout;
        let left = (width - self.legend_width(steps)).clamp(0, 80 * font) / 2 + font;
        let bar = self.bar_width();
        let middle = height + font * 11 / 4;
        self.put(r#"<linearGradient id="steps">"#);
        for stop in 0..RAMP.len() {
            let offset = stop as f64 / (RAMP.len() - 1) as f64;
            self.put(format!(r#"<stop offset="{offset:.3}" stop-color="{}"/>"#, palette::along(offset)));
        }
        self.put("</linearGradient>");
        let place = format!(r#"x="{left}" y="{}" width="{bar}" height="{}""#, middle - font / 4, font / 2);
        self.put(format!(r#"<rect {place} rx="{}" fill="url(#steps)"/>"#, font / 4));
        let pen = format!(r#"y="{}" font-size="{font}" fill="{LABEL}""#, baseline(middle, font));
        self.put(format!(r#"<text x="{left}" {pen} dx="-{font}">1</text>"#));
        self.put(format!(r#"<text x="{}" {pen}>{steps}</text>"#, left + bar + font / 3));
    }

    fn bar_width(&self) -> i64 {
        (self.layout.width / 2).clamp(3 * self.layout.font, 24 * self.layout.font)
    }

    fn legend_width(&self, steps: usize) -> i64 {
        self.bar_width() + self.layout.font * (digits(steps) * 2 + 4) / 3
    }
}

/// The first of `count` lines, and each whose number from 1 is a multiple of `spacing`.
fn labelled(count: u32, spacing: usize) -> impl Iterator<Item = u32> {
    std::iter::once(0).chain((spacing as u32 - 1..count).step_by(spacing).filter(|&line| line > 0))
}

fn file_name(file: u32) -> String {
    Cell::new(file, 0).to_string().trim_end_matches('1').into()
}
