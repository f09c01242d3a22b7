//! One side of the board, cut into parts of 6 to 11 lines.

/// Neighbouring parts of one size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub(super) size: i8,
    pub(super) count: u32,
}

/// The parts of a side, from line 0 on.
pub(super) struct Axis(Vec<Run>);

/// Where a line lies.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) part: u32,
    pub(super) offset: i8,
}

impl Axis {
    /// Cuts `side` into even parts. An odd side also gets one odd part, which holds `start` and begins on an even line.
    pub(super) fn cut(side: u32, start: u32) -> Option<Self> {
        if side.is_multiple_of(2) {
            return Some(Self(even_parts(side)?));
        }
        let mut choices = [7, 9, 11]
            .into_iter()
            .flat_map(|size| (start.saturating_sub(size - 1)..=start).map(move |before| (before, size)));
        choices.find_map(|(before, size)| {
            let odd = vec![Run { size: size as i8, count: 1 }];
            Some(Self([even_parts(before)?, odd, even_parts(side.checked_sub(before + size)?)?].concat()))
        })
    }

    pub(super) fn place(&self, mut line: u32) -> Option<Place> {
        let mut part = 0;
        for run in &self.0 {
            let size = run.size as u32;
            if line < size * run.count {
                return Some(Place { part: part + line / size, offset: (line % size) as i8 });
            }
            line -= size * run.count;
            part += run.count;
        }
        None
    }

    /// The part and those after it, or before it, nearest first.
    pub(super) fn onward(&self, part: u32, forward: bool) -> Vec<Run> {
        if forward { self.span(part, u32::MAX, true) } else { self.span(0, part + 1, false) }
    }

    /// As [`Self::onward`], without the part itself.
    pub(super) fn beyond(&self, part: u32, forward: bool) -> Vec<Run> {
        if forward { self.span(part + 1, u32::MAX, true) } else { self.span(0, part, false) }
    }

    fn span(&self, low: u32, high: u32, forward: bool) -> Vec<Run> {
        let mut runs = Vec::new();
        let mut first = 0;
        for run in &self.0 {
            let count = high.min(first + run.count).saturating_sub(low.max(first));
            runs.extend((count > 0).then_some(Run { count, ..*run }));
            first += run.count;
        }
        if !forward {
            runs.reverse();
        }
        runs
    }
}

/// Sixes, and a last part that takes up the remainder.
fn even_parts(lines: u32) -> Option<Vec<Run>> {
    match lines {
        0 => Some(Vec::new()),
        6.. if lines.is_multiple_of(2) => {
            Some(vec![Run { size: 6, count: lines / 6 - 1 }, Run { size: 6 + (lines % 6) as i8, count: 1 }])
        }
        _ => None,
    }
}
