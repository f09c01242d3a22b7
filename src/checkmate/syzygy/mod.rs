//! Syzygy tables: files with the result of every position of up to seven men, under the fifty-move rule.
//!
//! `files` finds the files of each `material`, and `check` keeps out those that fail their `checksum`. A `table` is a
//! mapped file, in which an `encoding` gives a position its index, and `blocks` give the index a value. `probe` makes
//! an `outcome` of those values. The format is Ronald de Man's.

mod blocks;
mod check;
mod checksum;
mod encoding;
mod error;
mod files;
mod material;
mod outcome;
mod probe;
mod reader;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use check::Checks;
pub use error::SyzygyError;
use files::Files;
use material::Material;
pub use outcome::{MoveDistance, Wdl};
use table::Metric;

use crate::board::Position;

/// All the tables of three and four men take a quarter of this.
const BYTES_CHECKED_AT_ONCE: u64 = 16 << 20;
/// Puts the tables of a search's root before any that its lines ask for.
const ROOT_DEMAND: u64 = 1 << 32;

/// Syzygy tables on disk, for [`play::Options::with_syzygy`](crate::play::Options::with_syzygy).
///
/// A file is used only once it has passed its checksum. Clones share the tables, and any number of sets can be open at
/// once. The files are mapped into memory, so they must not change while they are open. The default has no tables.
///
/// ```
/// use destrier::play::{Options, Syzygy};
///
/// let tables = Syzygy::open(["syzygy/3-4-5", "syzygy/6"]);
/// for error in tables.errors() {
///     eprintln!("{error}");
/// }
/// let options = Options::new().with_syzygy(&tables);
/// ```
#[derive(Clone, Default)]
pub struct Syzygy {
    files: Arc<Files>,
    errors: Arc<Vec<SyzygyError>>,
    max_men: u32,
}

impl Syzygy {
    /// Opens the `.rtbw` and `.rtbz` files in `folders`, and reads each one through to check it. What cannot be used
    /// is left out, and listed in [`errors`](Self::errors).
    pub fn open(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self::new(Files::find(folders), u64::MAX)
    }

    /// Like [`open`](Self::open), but quick for a set of any size. Only the smallest files, 16 MiB in all, are checked
    /// at once. A thread checks the others, those of six and seven men when a search first asks for them. Searches do
    /// without a file until it has passed, and one that fails is in [`take_late_errors`](Self::take_late_errors).
    ///
    /// ```
    /// use destrier::play::Syzygy;
    ///
    /// let tables = Syzygy::open_in_background(["syzygy/3-4-5", "syzygy/6"]);
    /// // After each search:
    /// for error in tables.take_late_errors() {
    ///     eprintln!("{error}");
    /// }
    /// ```
    pub fn open_in_background(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        Self::new(Files::find(folders), BYTES_CHECKED_AT_ONCE)
    }

    fn new(files: Files, bytes_at_once: u64) -> Self {
        let files = Arc::new(files);
        let mut checks = Checks::default();
        checks.run_at_once(&files, bytes_at_once);
        let errors = Arc::new(files.take_errors());
        let max_men = files.materials(Metric::Wdl).into_iter().map(Material::men).max().unwrap_or(0) as u32;
        checks.run_in_background(&files);
        Self { files, errors, max_men }
    }

    /// The folders and files that were left out when the set was opened.
    pub fn errors(&self) -> &[SyzygyError] {
        &self.errors
    }

    /// The files that were left out later, because they failed their check in the background, or could not be mapped
    /// when a search needed them. Each is returned once.
    pub fn take_late_errors(&self) -> Vec<SyzygyError> {
        self.files.take_errors()
    }

    /// The men of the largest WDL table, kings included, or 0 if there is none.
    pub fn max_men(&self) -> u32 {
        self.max_men
    }

    /// How many WDL tables and how many DTZ tables there are.
    pub(crate) fn counts(&self) -> (usize, usize) {
        (self.files.materials(Metric::Wdl).len(), self.files.materials(Metric::Dtz).len())
    }

    /// The result of `position` if its clock were zero. The tables know no castling, and have none for bare kings.
    pub(crate) fn wdl(&self, position: &Position) -> Option<Wdl> {
        if position.castling().any() || position.occupied().len() == 2 { None } else { self.files.wdl(position) }
    }

    /// The distance of each legal move of `position`, which is the root of a search.
    pub(crate) fn distances(&self, position: &Position) -> Option<Vec<MoveDistance>> {
        if position.castling().any() {
            return None;
        }
        let material = Material::of(position);
        self.files.demand(material, Metric::Wdl, ROOT_DEMAND);
        self.files.demand(material, Metric::Dtz, ROOT_DEMAND);
        self.files.table(material, Metric::Wdl)?;
        self.files.table(material, Metric::Dtz)?;
        position.legal_moves().map(|mv| self.files.move_distance(position, mv)).collect()
    }
}

impl fmt::Debug for Syzygy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Syzygy").field("max_men", &self.max_men()).finish_non_exhaustive()
    }
}
