//! A page of puzzles to print, as HTML.

use std::io::{self, Read, Seek, Write};

use tempfile::SpooledTempFile;

use super::diagram::Diagram;
use crate::board::Color;
use crate::memory::MIB;
use crate::notation::records::Exercise;
use crate::notation::records::export::harmless;

/// A page to print, which needs no other file: six diagrams to a sheet of A4 or Letter, and then the solutions.
/// Those wait in a temporary file, so a long page takes no more memory than a short one.
///
/// ```
/// use destrier::records::{Exercise, Reader};
/// use destrier::scan::{MateQuery, Query, Scanner, Sheet};
///
/// let mut scanner = Scanner::new(Query::Mate(MateQuery::puzzles(2)?));
/// let mut sheet = Sheet::new();
/// let mut page = String::from(Sheet::HEAD);
/// for record in Reader::new("1. f3 e5 2. g4 d5 *".as_bytes()) {
///     let record = record?;
///     for hit in scanner.scan(&record.game()?, None, &destrier::Budget::unlimited())?.hits {
///         let exercise = Exercise::of_hit(&record, &hit);
///         assert!(exercise.to_pgn().contains("2... Qh4# {The game went 2... d5.}"));
///         page += &sheet.add(&exercise)?;
///     }
/// }
/// page += &std::io::read_to_string(sheet.finish()?)?;
/// assert!(page.contains("Black mates in 1") && page.contains("2... Qh4#"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Sheet {
    count: u64,
    solutions: SpooledTempFile,
}

/// The HTML of one exercise, which any thread can make before its number is known.
pub struct Entry {
    svg: String,
    caption: String,
    solution: String,
}

impl Entry {
    pub fn new(exercise: &Exercise) -> Self {
        let svg = Diagram::bare(exercise.position()).with_flip(exercise.viewer() == Color::Black).to_svg();
        let [people, place] = exercise.credits().map(|credit| escape(&credit));
        let caption = format!("{}<small>{people}</small><small>{place}</small>", escape(&exercise.task()));
        Self { svg, caption, solution: escape(&exercise.answer()) }
    }

    pub fn bytes(&self) -> usize {
        self.svg.len() + self.caption.len() + self.solution.len()
    }
}

impl Sheet {
    /// The start of the page.
    pub const HEAD: &str = concat!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n<title>Puzzles</title>\n<style>\n",
        include_str!("sheet.css"),
        "</style>\n</head>\n<body>\n"
    );

    /// A page with no puzzle yet.
    pub fn new() -> Self {
        Self { count: 0, solutions: SpooledTempFile::new(MIB) }
    }

    /// The next part of the page: the numbered diagram of `exercise`.
    ///
    /// # Errors
    /// If the temporary file cannot be written.
    pub fn add(&mut self, exercise: &Exercise) -> io::Result<String> {
        self.add_entry(&Entry::new(exercise))
    }

    pub(crate) fn add_entry(&mut self, Entry { svg, caption, solution }: &Entry) -> io::Result<String> {
        self.count += 1;
        let number = self.count;
        self.solutions.write_all(format!("<p><b>{number}.</b>{solution}</p>\n").as_bytes())?;
        Ok(format!("<figure>\n{svg}<figcaption><b>{number}.</b> {caption}</figcaption>\n</figure>\n"))
    }

    /// The rest of the page: the solutions.
    ///
    /// # Errors
    /// If the temporary file cannot be read.
    pub fn finish(mut self) -> io::Result<impl Read> {
        let heading = if self.count == 0 { "<p>No puzzle was found.</p>\n" } else { "<section>\n<h2>Solutions</h2>\n" };
        let end = if self.count == 0 { "</body>\n</html>\n" } else { "</section>\n</body>\n</html>\n" };
        self.solutions.rewind()?;
        Ok(heading.as_bytes().chain(self.solutions).chain(end.as_bytes()))
    }
}

impl Default for Sheet {
    fn default() -> Self {
        Self::new()
    }
}

/// `text` as the content of an element.
fn escape(text: &str) -> String {
    harmless(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
