//! A path drawn on its board, as an SVG document.

use std::fmt::Write;

use crate::tour::{Cell, Grid, Tour};

const LIGHT: &str = "#f0d9b5";
const DARK: &str = "#c9a27c";
const HOLE: &str = "#2b2b2b";
const INK: &str = "#1d3f73";
const START: &str = "#1a7f37";
const END: &str = "#c62828";

/// The longer side aims at this many pixels, as far as a square's size allows.
const SIDE_PIXELS: u32 = 1200;
const SQUARE_PIXELS: (u32, u32) = (6, 56);
/// The smallest square in which a step number can be read.
const NUMBERED_PIXELS: u32 = 30;
/// XML parsers limit the length of an attribute, so a long path is drawn in pieces.
const PIECE: usize = 4096;

/// Draws a tour on the board that it was found for, and hands the document to `line` a line at a time.
pub fn tour_svg(grid: &Grid, tour: &Tour, line: &mut dyn FnMut(&str)) {
    let path = tour.cells();
    let square = (SIDE_PIXELS / grid.files().max(grid.ranks())).clamp(SQUARE_PIXELS.0, SQUARE_PIXELS.1) & !1;
    let mut canvas = Canvas { grid, square, line };
    canvas.board(tour);
    canvas.holes();
    canvas.path(&path, tour.is_closed());
    if square >= NUMBERED_PIXELS {
        canvas.numbers(&path)
    } else {
        canvas.ends(tour)
    }
    (canvas.line)("</svg>");
}

struct Canvas<'a> {
    grid: &'a Grid,
    /// The side of a square in pixels: even, so that its centre is a whole number.
    square: u32,
    line: &'a mut dyn FnMut(&str),
}

impl Canvas<'_> {
    fn put(&mut self, text: String) {
        (self.line)(&text);
    }

    /// A square's column and row, from the top left.
    fn column_and_row(&self, cell: Cell) -> (i64, i64) {
        (cell.file.into(), i64::from(self.grid.ranks()) - 1 - i64::from(cell.rank))
    }

    fn centre(&self, cell: Cell) -> (i64, i64) {
        let (x, y) = self.column_and_row(cell);
        let square = i64::from(self.square);
        (x * square + square / 2, y * square + square / 2)
    }

    fn board(&mut self, tour: &Tour) {
        let grid = self.grid;
        let side = self.square;
        let two = 2 * self.square;
        let width = grid.files() * side;
        let height = grid.ranks() * side;
        let size = format!(r#"width="{width}" height="{height}""#);
        self.put(format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}">"#));
        let length = tour.length();
        let start = tour.start();
        let end = tour.end();
        self.put(format!("<title>{length} squares of a {grid} board, from {start} to {end}</title>"));
        // As in chess, a1 is dark.
        let (corner, other) = if grid.ranks() % 2 == 1 { (DARK, LIGHT) } else { (LIGHT, DARK) };
        self.put(format!(r#"<pattern id="board" width="{two}" height="{two}" patternUnits="userSpaceOnUse">"#));
        self.put(format!(r#"<rect width="{two}" height="{two}" fill="{other}"/>"#));
        self.put(format!(r#"<path d="M0 0H{side}V{two}H{two}V{side}H0z" fill="{corner}"/>"#));
        self.put("</pattern>".into());
        self.put(format!(r#"<rect {size} fill="url(#board)"/>"#));
    }

    fn holes(&mut self) {
        let side = self.square;
        let holes: Vec<_> = self.grid.holes().map(|hole| self.column_and_row(hole)).collect();
        for piece in holes.chunks(PIECE) {
            let outline: String = piece.iter().map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
            self.put(format!(r#"<path transform="scale({side})" fill="{HOLE}" d="{outline}"/>"#));
        }
    }

    /// Counted in squares and from the square before, a leap takes four or five bytes.
    fn path(&mut self, path: &[Cell], closed: bool) {
        let side = self.square;
        let width = if self.square >= NUMBERED_PIXELS { ".05" } else { ".13" };
        let pen = format!(r#"stroke="{INK}" stroke-width="{width}" stroke-linejoin="round" stroke-linecap="round""#);
        self.put(format!(r#"<g transform="scale({side}) translate(.5 .5)" fill="none" {pen}>"#));
        for first in (0..path.len().saturating_sub(1)).step_by(PIECE) {
            let moves = self.moves(&path[first..path.len().min(first + PIECE + 1)]);
            self.put(format!(r#"<path d="{moves}"/>"#));
        }
        if let (true, &[first, .., last]) = (closed, path) {
            let moves = self.moves(&[last, first]);
            self.put(format!(r#"<path d="{moves}" stroke="{END}" stroke-dasharray=".1 .15"/>"#));
        }
        self.put("</g>".into());
    }

    fn moves(&self, cells: &[Cell]) -> String {
        let mut points = cells.iter().map(|&cell| self.column_and_row(cell));
        let (mut x, mut y) = points.next().unwrap_or_default();
        let mut text = format!("M{x} {y}l");
        for next in points {
            for distance in [next.0 - x, next.1 - y] {
                let _ = write!(text, "{}{distance}", if distance < 0 { "" } else { " " });
            }
            (x, y) = next;
        }
        text
    }

    fn numbers(&mut self, path: &[Cell]) {
        let radius = self.square * if path.len() < 100 { 27 } else { 36 } / 100;
        let font = radius * [11, 11, 10, 8][(path.len().max(1).ilog10() as usize).min(3)] / 10;
        self.put(format!(r#"<g font-family="sans-serif" font-size="{font}" text-anchor="middle">"#));
        for (&cell, step) in path.iter().zip(1..) {
            let (disc, ink) = match step {
                1 => (START, "#fff"),
                _ if step == path.len() => (END, "#fff"),
                _ => ("#fff", INK),
            };
            // Not every renderer can centre text vertically, so the baseline is placed by hand.
            let (x, y) = self.centre(cell);
            let drop = i64::from(font) * 3 / 8;
            let text = format!(r#"<text x="{x}" y="{}" fill="{ink}">{step}</text>"#, y + drop);
            self.put(format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{disc}"/>{text}"#));
        }
        self.put("</g>".into());
    }

    /// The marks grow with the board, so that they can be found when all of it is on the screen.
    fn ends(&mut self, tour: &Tour) {
        let radius = (self.square / 2).max(self.square * self.grid.files().min(self.grid.ranks()) / 130);
        for (cell, colour) in [(tour.end(), END), (tour.start(), START)] {
            let (x, y) = self.centre(cell);
            self.put(format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}" stroke="white"/>"#));
        }
    }
}
