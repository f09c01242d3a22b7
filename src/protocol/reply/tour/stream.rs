//! Writes a path at the end of a line. One that may be long is never held.

use crate::budget::Signal;
use crate::protocol::Line;
use crate::tour::{Cell, Tour};

/// Square names are gathered into this many bytes at a time.
const BATCH: usize = 1 << 14;

/// The rest of the path is not wanted: the job was stopped, or the reader has gone away.
struct Cut;

fn stream(line: &mut Line, bytes: &[u8], stop: &Signal) -> Result<(), Cut> {
    if !stop.raised() && line.stream(bytes) { Ok(()) } else { Err(Cut) }
}

/// The sign goes in the line itself, since a reply has only one closing line.
fn mark_if_cut(line: &mut Line, walked: Result<(), Cut>) {
    if walked.is_err() {
        line.either(&[" ..."], &[",\"cut\":true"]);
    }
}

pub fn letters(line: &mut Line, tour: &Tour, stop: &Signal) {
    line.name("letters");
    line.either(&[if tour.length() == 1 { "-" } else { "" }], &["\""]);
    let walked = tour.walk_letters(|letters| stream(line, letters, stop));
    line.either(&[], &["\""]);
    mark_if_cut(line, walked);
}

pub fn squares(line: &mut Line, tour: &Tour, json: bool, stop: &Signal) {
    line.name("squares");
    line.either(&[], &["[\""]);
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

/// Unnamed squares, in a line that is sent whole: during a job, another thread may have a line to send too.
pub fn whole(line: &mut Line, cells: &[Cell], json: bool) {
    line.either(&[" "], &[",\"squares\":[\""]);
    let (separator, gap) = separator(json);
    for (index, &cell) in cells.iter().enumerate() {
        let (name, length) = name(cell);
        if index == 0 { line.packed(name, length) } else { line.packed(name << (8 * gap) | separator, gap + length) }
    }
    line.either(&[], &["\"]"]);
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
