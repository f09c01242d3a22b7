//! Writes a path at the end of a line, by hand: 10^8 squares take a tenth of a second, and are never held.

use serde::{Serialize, Serializer};

use crate::budget::Signal;
use crate::protocol::Printer;
use crate::protocol::printer::RawLine;
use crate::protocol::reply::value::Text;
use crate::tour::{Cell, Tour};

/// Square names are gathered into this many bytes at a time.
const BATCH: usize = 1 << 14;

/// The rest of the path is not wanted: the job was stopped, or the reader has gone away.
struct Cut;

fn stream(line: &mut RawLine, bytes: &[u8], stop: &Signal) -> Result<(), Cut> {
    if !stop.raised() && line.stream(bytes) { Ok(()) } else { Err(Cut) }
}

/// The sign goes in the line itself, since a reply has only one closing line.
fn mark_if_cut(line: &mut RawLine, walked: Result<(), Cut>) {
    if walked.is_err() {
        line.either(&[" ..."], &[",\"cut\":true"]);
    }
}

pub fn letters(line: &mut RawLine, tour: &Tour, stop: &Signal) {
    line.either(&[" letters ", if tour.length() == 1 { "-" } else { "" }], &[",\"letters\":\""]);
    let walked = tour.walk_letters(|letters| stream(line, letters, stop));
    line.either(&[], &["\""]);
    mark_if_cut(line, walked);
}

pub fn squares(line: &mut RawLine, tour: &Tour, json: bool, stop: &Signal) {
    line.either(&[" squares "], &[",\"squares\":[\""]);
    let (separator, gap) = separator(json);
    // Every name is written with a separator before it, and the first one's is skipped.
    let mut batch = [0; BATCH + size_of::<u128>()];
    let mut start = gap;
    let mut end = 0;
    let never = Signal::default();
    let walked = tour.walk_cells(|cell| {
        if end >= BATCH {
            // The first batch is always written, so that a cut path has a square.
            stream(line, &batch[start..end], if start == 0 { stop } else { &never })?;
            start = 0;
            end = 0;
        }
        let (name, length) = name(cell);
        batch[end..end + size_of::<u128>()].copy_from_slice(&(name << (8 * gap) | separator).to_le_bytes());
        end += gap + length;
        Ok(())
    });
    let walked = walked.and_then(|()| stream(line, &batch[start..end], &never));
    line.either(&[], &["\"]"]);
    mark_if_cut(line, walked);
}

/// A `path` line with its squares alone. It is sent whole: during a job, another thread may have a line to send too.
pub fn path_line(out: &mut Printer, cells: &[Cell]) {
    let json = out.style.json;
    let mut line = out.raw_line("path");
    line.either(&[" "], &[",\"squares\":[\""]);
    let (separator, gap) = separator(json);
    for (index, &cell) in cells.iter().enumerate() {
        let (name, length) = name(cell);
        if index == 0 { line.packed(name, length) } else { line.packed(name << (8 * gap) | separator, gap + length) }
    }
    line.either(&[], &["\"]"]);
    line.end();
}

/// The names of squares, for a `path` line with further fields.
pub struct Squares<'a>(pub &'a [Cell]);

impl Serialize for Squares<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|cell| Text(cell)))
    }
}

/// The bytes between two names, the first lowest, and their count.
fn separator(json: bool) -> (u128, usize) {
    if json { (u32::from_le_bytes(*b"\",\"\0").into(), 3) } else { (b' '.into(), 1) }
}

/// The bytes of a square's name, the first lowest, and their count: on a board, at most 5 letters and 7 digits.
#[inline(always)]
fn name(cell: Cell) -> (u128, usize) {
    let mut digits = 0;
    let mut digit_count = 0;
    let mut rank = cell.rank + 1;
    while rank > 0 {
        digits = digits << 8 | u64::from(b'0' + (rank % 10) as u8);
        digit_count += 1;
        rank /= 10;
    }
    let mut letters = 0;
    let mut letter_count = 0;
    let mut file = cell.file + 1;
    while file > 0 {
        file -= 1;
        letters = letters << 8 | u64::from(b'a' + (file % 26) as u8);
        letter_count += 1;
        file /= 26;
    }
    (u128::from(digits) << (8 * letter_count) | u128::from(letters), letter_count + digit_count)
}

#[test]
fn names_agree_with_display() {
    let lines = [0, 8, 9, 25, 26, 99, 701, 702, 18_277, 18_278, 475_253, 475_254, crate::tour::Grid::MAX_SIDE - 1];
    for cell in lines.into_iter().flat_map(|file| lines.map(|rank| Cell { file, rank })) {
        let (bytes, length) = name(cell);
        assert_eq!(&bytes.to_le_bytes()[..length], cell.to_string().as_bytes());
    }
}

#[test]
fn the_bytes_are_those_of_the_structs() {
    use super::count::PathLine;
    use super::line::{PathFields, TourLine};
    use crate::protocol::printer::{printed, test_styles};
    use crate::protocol::reply::value::SquareName;
    use crate::protocol::{Format, Line};
    use crate::tour::{Grid, Outcome, Request};

    fn closing<'a>(grid: &Grid, path: PathFields<'a>) -> TourLine<'a> {
        TourLine::Shortest { board: grid.into(), moves: 1, path }
    }

    // Its names fill more than one batch.
    let grid = &Grid::new(70, 70).unwrap();
    let outcome = crate::tour::solve(&Request::new(grid.clone()), &crate::budget::Budget::unlimited());
    let Ok(Outcome::Found(tour)) = &outcome else { panic!("no tour") };
    let cells = tour.cells();
    let letters =
        String::from_iter(cells.windows(2).map(|leap| grid.leaper().letter(leap[0], leap[1]).unwrap() as char));
    for style in test_styles() {
        let squares =
            PathFields { squares: Some(cells.iter().map(SquareName::new).collect()), ..PathFields::default() };
        let letters = PathFields { letters: Some(letters.clone()), ..PathFields::default() };
        for (format, path) in [(Format::Squares, squares), (Format::Letters, letters)] {
            let writer = super::PathWriter::new(grid, tour, format, &Signal::default());
            let by_hand = printed(style, |out| writer.write(out, |path| closing(grid, path)));
            assert_eq!(by_hand, printed(style, |out| out.line(Line::Tour(closing(grid, path)))));
        }
        let by_struct = printed(style, |out| out.line(Line::Path(PathLine::new(&cells[..2]))));
        let in_text = format!("path {} {}\n", cells[0], cells[1]);
        assert_eq!(printed(style, |out| path_line(out, &cells[..2])), by_struct.replace("path\n", &in_text));
    }
}
