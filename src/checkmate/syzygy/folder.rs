//! Finding the sound tables in a folder.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, fs};

use thiserror::Error;

use super::check::{Metric, check};
use super::material::Material;

/// Why a folder or a file of Syzygy tables is left out.
///
/// ```
/// use destrier::play::{Syzygy, SyzygyError};
///
/// let tables = Syzygy::open(["no such folder"]);
/// assert!(matches!(tables.errors(), [SyzygyError::Unreadable(..)]));
/// ```
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum SyzygyError {
    /// The folder or file cannot be read.
    #[error("cannot read {0:?}: {1}")]
    Unreadable(PathBuf, #[source] io::Error),
    /// The folder has no file with the name of a table.
    #[error("{0:?} has no tables")]
    NoTables(PathBuf),
    /// The file ends too soon.
    #[error("{0:?} is cut short")]
    CutShort(PathBuf),
    /// The file is not the table that its name says.
    #[error("{0:?} is damaged")]
    Damaged(PathBuf),
    /// The folder's sound tables cannot be given to the prober.
    #[error("cannot use the tables in {0:?}: {1}")]
    Unusable(PathBuf, #[source] io::Error),
}

/// A folder in which every table is sound.
#[derive(Debug)]
pub struct Folder {
    pub path: String,
    pub tables: Vec<(Material, Metric)>,
    _links: Option<Links>,
}

impl Folder {
    /// Checks each table in `path`, and adds those that fail to `errors`.
    pub fn open(path: &Path, errors: &mut Vec<SyzygyError>) -> Result<Self, SyzygyError> {
        let unreadable = |error| SyzygyError::Unreadable(path.into(), error);
        let absolute = std::path::absolute(path).map_err(unreadable)?;
        let entries = fs::read_dir(path).and_then(|entries| entries.collect::<io::Result<Vec<_>>>());
        let mut files: Vec<_> = entries.map_err(unreadable)?.iter().map(fs::DirEntry::path).collect();
        files.sort();
        let named: Vec<_> = files.iter().filter_map(|file| Some((file, table_named(file)?))).collect();
        if named.is_empty() {
            return Err(SyzygyError::NoTables(path.into()));
        }

        let mut sound = Vec::new();
        let mut tables = Vec::new();
        for &(file, (material, metric)) in &named {
            match check(file, material, metric) {
                Ok(()) => {
                    sound.push(file.as_path());
                    tables.push((material, metric));
                }
                Err(error) => errors.push(match error.kind() {
                    ErrorKind::UnexpectedEof => SyzygyError::CutShort(file.clone()),
                    ErrorKind::InvalidData => SyzygyError::Damaged(file.clone()),
                    _ => SyzygyError::Unreadable(file.clone(), error),
                }),
            }
        }
        // The prober takes folders, not files, and as text that it splits at colons.
        match absolute.to_str().filter(|text| sound.len() == named.len() && (cfg!(windows) || !text.contains(':'))) {
            Some(text) => Ok(Self { path: text.into(), tables, _links: None }),
            None => {
                let links = Links::to(&sound).map_err(|error| SyzygyError::Unusable(path.into(), error))?;
                Ok(Self { path: links.0.to_string_lossy().into(), tables, _links: Some(links) })
            }
        }
    }
}

fn table_named(file: &Path) -> Option<(Material, Metric)> {
    let metric = match file.extension()?.to_str()? {
        "rtbw" => Metric::Wdl,
        "rtbz" => Metric::Dtz,
        _ => return None,
    };
    Some((Material::named(file.file_stem()?.to_str()?)?, metric))
}

/// A temporary folder of links to files.
#[derive(Debug)]
struct Links(PathBuf);

impl Links {
    fn to(files: &[&Path]) -> io::Result<Self> {
        let folder = env::temp_dir().join(format!("destrier-syzygy-{:016x}", RandomState::new().hash_one(())));
        fs::create_dir(&folder)?;
        let links = Self(folder);
        for file in files {
            let link = links.0.join(file.file_name().unwrap_or_default());
            #[cfg(unix)]
            std::os::unix::fs::symlink(std::path::absolute(file)?, link)?;
            #[cfg(not(unix))]
            fs::hard_link(file, link)?;
        }
        Ok(links)
    }
}

impl Drop for Links {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
