//! A position as an SVG document.

use super::marks::{Mark, is_light, marks};
use super::{Diagram, shapes};
use crate::board::{Game, Move, Piece, Square};
use crate::checkmate::Verdict;

const FRAME: &str = "#3b2f28";
const LIGHT: &str = "#f0d9b5";
const DARK: &str = "#b98d66";
const LAST_MOVE_LIGHT: &str = "#f3e37c";
const LAST_MOVE_DARK: &str = "#d4bb4a";
const CHECK: &str = "#d32222";
const FLIGHT: &str = "#14803c";
const CAPTURE: &str = "#8e2bb0";
const BLOCK: &str = "#1565c0";
const INK: &str = "#17130f";
const WHITE_PIECE: &str = "#fffdf7";
const BLACK_PIECE: &str = "#332e2b";

/// The side of a square, as the shapes assume.
const SQUARE: i32 = 100;
const BOARD: i32 = 8 * SQUARE;
/// The width of the frame, which holds the coordinates.
const MARGIN: i32 = 44;
/// How far from a piece's centre an arrow starts or ends.
const CLEARANCE: f64 = 30.0;
/// How far from the centre of an empty square an arrow ends, so that several do not pile up.
const GAP: f64 = 12.0;

impl Game {
    /// Draws the present position as an SVG document that needs no font, with White at the bottom.
    ///
    /// The last move is yellow and a check is red. Arrows show the ways out: green for the king's moves, purple for
    /// captures and blue for blocks. The details of the picture may change between releases.
    ///
    /// ```
    /// let mut game = destrier::Game::default();
    /// game.play_text("e4")?;
    /// assert!(game.to_svg().starts_with("<svg"));
    /// # Ok::<(), destrier::MoveError>(())
    /// ```
    pub fn to_svg(&self) -> String {
        Diagram::new(self.clone()).to_svg()
    }
}

impl Diagram {
    /// Draws it as [`Game::to_svg`] does.
    pub fn to_svg(&self) -> String {
        let side = BOARD + 2 * MARGIN;
        let mut lines = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}" viewBox="-{MARGIN} -{MARGIN} {side} {side}">"#,
                side / 2
            ),
            format!("<title>{}</title>", self.fen()),
            format!(r#"<rect x="-{MARGIN}" y="-{MARGIN}" width="{side}" height="{side}" rx="12" fill="{FRAME}"/>"#),
            r#"<g stroke-linecap="round" stroke-linejoin="round">"#.to_owned(),
        ];
        lines.extend(board());
        lines.extend(self.coordinates());
        lines.push(self.side_to_move());
        if let Some(game) = &self.game {
            let verdict = game.status().verdict();
            lines.extend(marks(game).into_iter().map(|(square, mark)| self.highlight(square, mark, verdict)));
        }
        lines.extend(self.board.pieces().map(|(square, piece)| self.piece(square, piece)));
        lines.extend(self.game.iter().flat_map(|game| self.checks_and_ways_out(game)));
        lines.push("</g>\n</svg>\n".to_owned());
        lines.join("\n")
    }

    /// A square's top left corner.
    fn corner(&self, square: Square) -> (i32, i32) {
        let (x, y) = corner(square);
        if self.flip { (BOARD - SQUARE - x, BOARD - SQUARE - y) } else { (x, y) }
    }

    fn coordinates(&self) -> Vec<String> {
        let glyph = |x: i32, y: i32, path| format!(r#"<path transform="translate({} {})" d="{path}"/>"#, x - 6, y - 10);
        let diagonal = || (0..8).map(|line| self.corner(Square::at(line, line)));
        let mut lines = vec![format!(r#"<g fill="none" stroke="{LIGHT}" stroke-width="2.6">"#)];
        let files = diagonal().zip(shapes::FILES);
        lines.extend(files.map(|((x, _), path)| glyph(x + SQUARE / 2, BOARD + MARGIN / 2 - 2, path)));
        lines.extend(diagonal().zip(shapes::RANKS).map(|((_, y), path)| glyph(-MARGIN / 2, y + SQUARE / 2, path)));
        lines.push("</g>".to_owned());
        lines
    }

    /// A disc in the frame, beside the back rank of the side to move.
    fn side_to_move(&self) -> String {
        let x = BOARD + MARGIN / 2;
        let y = self.corner(Square::E1.seen_by(self.side)).1 + SQUARE / 2;
        let fill = self.side.pick(WHITE_PIECE, INK);
        format!(r#"<circle class="turn" cx="{x}" cy="{y}" r="11" fill="{fill}" stroke="{LIGHT}" stroke-width="2"/>"#)
    }

    fn highlight(&self, square: Square, mark: Mark, verdict: Verdict) -> String {
        let (x, y) = self.corner(square);
        let whole = format!(r#"x="{x}" y="{y}" width="{SQUARE}" height="{SQUARE}""#);
        let disc = format!(r#"cx="{}" cy="{}" r="47""#, x + SQUARE / 2, y + SQUARE / 2);
        match mark {
            Mark::LastMove => {
                let fill = if is_light(square) { LAST_MOVE_LIGHT } else { LAST_MOVE_DARK };
                format!(r#"<rect class="last-move" {whole} fill="{fill}"/>"#)
            }
            Mark::Checker => {
                format!(r#"<circle class="checker" {disc} fill="none" stroke="{CHECK}" stroke-width="5"/>"#)
            }
            Mark::CheckedKing if verdict == Verdict::Checkmate => {
                format!(r#"<rect class="mated" {whole} fill="{CHECK}"/>"#)
            }
            Mark::CheckedKing => format!(r#"<circle class="checked" {disc} fill="{CHECK}" fill-opacity=".7"/>"#),
        }
    }

    fn piece(&self, square: Square, piece: Piece) -> String {
        let (x, y) = self.corner(square);
        let shape = shapes::piece(piece.role);
        let fill = piece.color.pick(WHITE_PIECE, BLACK_PIECE);
        let contrast = piece.color.pick(INK, WHITE_PIECE);
        let parts: String = shape.parts.iter().map(|path| format!(r#"<path d="{path}"/>"#)).collect();
        let details = format!(r#"<path fill="none" stroke="{contrast}" d="{}"/>"#, shape.details);
        let place = format!(r#"class="{} {}" transform="translate({x} {y})""#, piece.color, piece.role);
        format!(r#"<g {place} fill="{fill}" stroke="{INK}" stroke-width="3">{parts}{details}</g>"#)
    }

    fn checks_and_ways_out(&self, game: &Game) -> Vec<String> {
        let status = game.status();
        let king = game.position().king(self.side);
        let draw = |class, color, mv: Move| {
            let clearance = if game.position().piece_at(mv.to()).is_some() { CLEARANCE } else { GAP };
            self.arrow(class, color, mv.from(), mv.to(), clearance)
        };
        let mut arrows: Vec<_> =
            status.checkers().map(|checker| self.arrow("check", CHECK, checker, king, CLEARANCE)).collect();
        arrows.extend(status.blocks().map(|mv| draw("block", BLOCK, mv)));
        arrows.extend(status.captures().map(|mv| draw("capture", CAPTURE, mv)));
        arrows.extend(status.flights().map(|mv| draw("flight", FLIGHT, mv)));
        // The four promotions of a pawn are one arrow.
        arrows.dedup();
        arrows
    }

    /// An arrow whose tip is `clearance` short of the centre of `to`. It points right, and is then turned into place.
    fn arrow(&self, class: &str, color: &str, from: Square, to: Square, clearance: f64) -> String {
        let (x, y) = self.corner(from);
        let (to_x, to_y) = self.corner(to);
        let across = f64::from(to_x - x);
        let down = f64::from(to_y - y);
        let degrees = down.atan2(across).to_degrees();
        let tip = across.hypot(down) - clearance;
        let neck = tip - 26.0;
        let place = format!("translate({} {}) rotate({degrees:.1})", x + SQUARE / 2, y + SQUARE / 2);
        let outline = format!("M{CLEARANCE} -5H{neck:.0}v-10L{tip:.0} 0L{neck:.0} 15V5H{CLEARANCE}z");
        let paint = format!(r#"fill="{color}" stroke="{WHITE_PIECE}" stroke-width="1.5" opacity=".9""#);
        format!(r#"<path class="{class}" transform="{place}" {paint} d="{outline}"/>"#)
    }
}

/// A square's top left corner, with White at the bottom.
fn corner(square: Square) -> (i32, i32) {
    (i32::from(square.file()) * SQUARE, i32::from(7 - square.rank()) * SQUARE)
}

fn board() -> [String; 2] {
    let outline = |(x, y)| format!("M{x} {y}h{SQUARE}v{SQUARE}H{x}z");
    let dark: String = Square::all().filter(|&square| !is_light(square)).map(corner).map(outline).collect();
    [
        format!(r#"<rect width="{BOARD}" height="{BOARD}" fill="{LIGHT}"/>"#),
        format!(r#"<path fill="{DARK}" d="{dark}"/>"#),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many elements of each class the diagram has.
    fn counts<const N: usize>(fen: &str, classes: [&str; N]) -> [usize; N] {
        let svg = Game::new(fen.parse().unwrap()).to_svg();
        classes.map(|class| svg.matches(&format!(r#"class="{class}""#)).count())
    }

    #[test]
    fn each_check_and_each_way_out_is_one_arrow() {
        let arrows = ["check", "flight", "capture", "block", "mated"];
        assert_eq!(counts("r6K/1P6/6k1/8/8/8/8/8 w", arrows), [1, 0, 1, 1, 0]);
        assert_eq!(counts("4k3/8/5N2/8/8/8/8/K3R3 b", arrows), [2, 3, 0, 0, 0]);
        assert_eq!(counts("6rk/5Npp/8/8/8/8/8/6K1 b", arrows), [1, 0, 0, 0, 1]);
        assert_eq!(counts("7k/5Q2/8/8/8/8/8/K7 b", arrows), [0; 5]);
    }
}
