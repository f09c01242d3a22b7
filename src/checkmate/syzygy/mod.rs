//! Syzygy tables: files with the result of every position of up to seven men, under the fifty-move rule.
//!
//! `folder` finds the files of each `material`, `check` keeps out the damaged ones, and `prober` reads an `outcome`.

mod check;
mod folder;
mod material;
mod outcome;
// The condition is that of `pyrrhic-rs` in Cargo.toml.
#[cfg_attr(not(any(target_arch = "x86_64", target_vendor = "apple")), path = "no_prober.rs")]
mod prober;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use check::Metric;
use folder::Folder;
pub use folder::SyzygyError;
use material::Material;
pub use outcome::{MoveDistance, Wdl};

use crate::board::Position;

/// Syzygy tables on disk, for [`play::Options::with_syzygy`](crate::play::Options::with_syzygy).
///
/// Clones share the tables, and any number of sets can be open at once. The files are mapped into memory, so they
/// must not change while they are open. The default has no tables.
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
pub struct Syzygy(Arc<Tables>);

#[derive(Default)]
struct Tables {
    folders: Vec<Folder>,
    /// The WDL tables, each with whether there is one for all that captures can leave.
    wdl: BTreeMap<Material, bool>,
    dtz: BTreeSet<Material>,
    max_men: u32,
    errors: Vec<SyzygyError>,
}

impl Syzygy {
    /// Opens the `.rtbw` and `.rtbz` files in `folders`. What cannot be used is left out, and listed in
    /// [`errors`](Self::errors).
    pub fn open(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut tables = Tables::default();
        for path in folders {
            if let Err(error) = tables.add(path.as_ref()) {
                tables.errors.push(error);
            }
        }
        let mut materials: Vec<_> = tables.wdl.keys().copied().collect();
        materials.sort_by_key(|material| material.men());
        for material in materials {
            let is_complete = |left: &Material| left.men() == 2 || tables.wdl.get(left) == Some(&true);
            let complete = material.after_captures().iter().all(is_complete);
            tables.wdl.insert(material, complete);
            tables.max_men = material.men() as u32;
        }
        Self(Arc::new(tables))
    }

    /// The folders and files that were left out.
    pub fn errors(&self) -> &[SyzygyError] {
        &self.0.errors
    }

    /// The men of the largest WDL table, kings included, or 0 if there is none.
    pub fn max_men(&self) -> u32 {
        self.0.max_men
    }

    /// How many WDL tables and how many DTZ tables there are.
    pub(crate) fn counts(&self) -> (usize, usize) {
        (self.0.wdl.len(), self.0.dtz.len())
    }

    /// The result of `position` if its clock were zero. The tables know no castling.
    pub(crate) fn wdl(&self, position: &Position) -> Option<Wdl> {
        if position.castling().any() {
            return None;
        }
        prober::wdl(position, *self.0.wdl.get(&Material::of(position))?)
    }

    /// The distance of each legal move of `position`.
    pub(crate) fn distances(&self, position: &Position) -> Option<Vec<MoveDistance>> {
        let material = Material::of(position);
        let has_files = self.0.wdl.contains_key(&material) && self.0.dtz.contains(&material);
        if has_files && position.castling().is_empty() { prober::distances(position) } else { None }
    }
}

impl fmt::Debug for Syzygy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Syzygy").field("max_men", &self.max_men()).finish_non_exhaustive()
    }
}

impl Tables {
    fn add(&mut self, path: &Path) -> Result<(), SyzygyError> {
        let folder = Folder::open(path, &mut self.errors)?;
        if !prober::open(&folder.path) {
            prober::close(&folder.path);
            return Err(SyzygyError::Unusable(path.into(), io::ErrorKind::Unsupported.into()));
        }
        for &(material, metric) in &folder.tables {
            match metric {
                Metric::Wdl => self.wdl.extend([(material, false)]),
                Metric::Dtz => self.dtz.extend([material]),
            }
        }
        self.folders.push(folder);
        Ok(())
    }
}

impl Drop for Tables {
    fn drop(&mut self) {
        for folder in &self.folders {
            prober::close(&folder.path);
        }
    }
}
