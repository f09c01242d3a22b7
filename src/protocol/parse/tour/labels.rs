//! The file and rank labels round a pasted grid.
//!
//! Letters can only be labels, of the files or of the rows. Numbers are labels where they count along an edge and, unless letters give the width,
//! the grid has each of them again as a step.

use super::entry::Entry;

const MOST_JOINED_FILES: usize = 100;

/// The rows without their labels, from the top rank down; `None` if there are no labels.
pub fn without_labels<'a>(rows: &[&'a [Entry]]) -> Option<Vec<&'a [Entry]>> {
    let mut rows = rows.to_vec();
    let files = take_letters(&mut rows);
    let has_lettered_rows = take_row_letters(&mut rows);
    match (files, &rows[..]) {
        (Some(files), &[all]) => rows = split_rows(all, files),
        (None, &[all]) => rows = split_numbered(all)?,
        _ => {}
    }
    let has_header = take_numbered_header(&mut rows);

    let left: Vec<_> = rows.iter().filter_map(|row| row.first().copied()).collect();
    let has_left = are_rank_labels(&left, &rows, files);
    if has_left {
        rows.iter_mut().for_each(|row| *row = &row[1..]);
    }
    let right: Vec<_> = rows.iter().filter_map(|row| row.last().copied()).collect();
    let has_right = are_rank_labels(&right, &rows, files);
    if has_right {
        rows.iter_mut().for_each(|row| *row = &row[..row.len() - 1]);
    }
    // Letters and ranks name the squares, so rank 1 is the bottom one wherever it was drawn.
    if files.is_some() && has_left && left.first() == Some(&Entry::Number(1)) {
        rows.reverse();
    }
    (files.is_some() || has_lettered_rows || has_header || has_left || has_right).then_some(rows)
}

/// Whether a column of `rows` holds rank labels. `files` is the width, if letters gave it.
fn are_rank_labels(column: &[Entry], rows: &[&[Entry]], files: Option<usize>) -> bool {
    if column.len() != rows.len() || !is_numbering(column) {
        return false;
    }
    match files {
        Some(files) => rows.iter().any(|row| row.len() > files),
        None => all_recur(column, rows),
    }
}

/// Takes `a b c …` off the start and the end, and returns how many files it names.
fn take_letters(rows: &mut Vec<&[Entry]>) -> Option<usize> {
    let mut files = None;
    for row in rows.iter_mut() {
        while let Some(start) = row.iter().position(|&entry| entry == Entry::Letter(0)) {
            let run = row[start..].iter().zip(0..).take_while(|&(entry, file)| entry.names_file(file)).count();
            // A lone `a` labels a row.
            if run == 1 {
                break;
            }
            let before = &row[..start];
            let after = &row[start + run..];
            *row = match (is_blank(before), is_blank(after)) {
                (true, true) => &[],
                (true, false) => after,
                (false, true) => before,
                (false, false) => break,
            };
            files = Some(run);
        }
    }
    rows.retain(|row| !row.is_empty());
    files
}

/// Takes letters that label the rows, at either end or at both, and returns whether there were any. They also part the
/// rows of a grid whose lines were joined.
fn take_row_letters(rows: &mut Vec<&[Entry]>) -> bool {
    let is_letter = |entry: &Entry| matches!(entry, Entry::Letter(_));
    let mut letters: Vec<_> = rows.iter().copied().flatten().copied().filter(is_letter).collect();
    letters.dedup();
    let alphabet = (0..26).map(Entry::Letter).take(letters.len());
    if letters.len() < 2 || !(alphabet.clone().eq(letters.iter().copied()) || alphabet.eq(letters.into_iter().rev())) {
        return false;
    }
    *rows = rows.iter().flat_map(|row| row.split(is_letter)).filter(|row| !is_blank(row)).collect();
    // Where lines were joined, a row may have the blank of a seam after it, and the last row the columns' numbers.
    let width = rows.iter().map(|row| row.len()).min().unwrap_or(0);
    for row in rows.iter_mut() {
        let extra: Vec<_> = row[width..].iter().copied().filter(|&entry| entry != Entry::Blank).collect();
        if extra.is_empty() || extra.len() == width && is_numbering(&extra) {
            *row = &row[..width];
        }
    }
    true
}

fn is_blank(entries: &[Entry]) -> bool {
    entries.iter().all(|&entry| entry == Entry::Blank)
}

/// The rows of a grid whose lines were joined, with a rank label on one side, on both, or on neither.
fn split_rows(entries: &[Entry], files: usize) -> Vec<&[Entry]> {
    let labelled_width = [files + 1, files + 2].into_iter().find(|&width| {
        entries.len().is_multiple_of(width) && is_numbering(&entries.iter().step_by(width).copied().collect::<Vec<_>>())
    });
    entries.chunks(labelled_width.unwrap_or(files)).collect()
}

/// The rows of a grid whose lines were joined, if it has numbers for its columns, for its rows, or for both.
fn split_numbered(entries: &[Entry]) -> Option<Vec<&[Entry]>> {
    (2..=entries.len().min(MOST_JOINED_FILES)).find_map(|files| {
        let (header, below) = entries.split_at(files);
        let (above, footer) = entries.split_at(entries.len() - files);
        let layouts = [(header, below), (footer, above), (&[][..], entries)];
        layouts.into_iter().find_map(|(numbers, body)| {
            let has_numbers = is_numbering(numbers) && all_recur(numbers, &[entries]);
            let rows = split_rows(body, files);
            let has_ranks = rows.len() > 2 && rows[0].len() > files;
            let fits = if numbers.is_empty() { has_ranks } else { has_numbers && rows.last()?.len() >= files };
            fits.then(|| std::iter::once(numbers).filter(|numbers| !numbers.is_empty()).chain(rows).collect())
        })
    })
}

/// Takes a first or last row that numbers the columns, and returns whether there was one.
fn take_numbered_header(rows: &mut Vec<&[Entry]>) -> bool {
    let count = rows.len();
    for index in [count.saturating_sub(1), 0] {
        let Some(row) = rows.get(index).filter(|_| rows.len() > 1) else { break };
        let labels: Vec<_> = row.iter().copied().filter(|&entry| entry != Entry::Blank).collect();
        if is_numbering(&labels) && all_recur(&labels, rows) {
            rows.remove(index);
        }
    }
    rows.len() < count
}

/// Whether `entries` are two or more numbers that count up from 0 or 1, or down to it.
fn is_numbering(entries: &[Entry]) -> bool {
    let count = entries.len() as u32;
    let mut runs = [0, 1].into_iter().map(|first| (first..first + count).map(Entry::Number));
    count > 1 && runs.any(|run| run.clone().eq(entries.iter().copied()) || run.rev().eq(entries.iter().copied()))
}

/// Whether each of `labels`, which count, stands twice in `rows`. A 0 need not, as steps may start at 1.
fn all_recur(labels: &[Entry], rows: &[&[Entry]]) -> bool {
    let mut times = vec![0_u8; labels.len() + 1];
    for entry in rows.iter().copied().flatten() {
        if let Some(times) = entry.number().and_then(|number| times.get_mut(number as usize)) {
            *times = times.saturating_add(1);
        }
    }
    labels.iter().filter_map(Entry::number).all(|number| number == 0 || times[number as usize] > 1)
}
