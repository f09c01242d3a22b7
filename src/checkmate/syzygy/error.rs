//! Why tables are left out.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use thiserror::Error;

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
    /// The file fails its checksum, or is not the table that its name says.
    #[error("{0:?} is damaged")]
    Damaged(PathBuf),
    /// The system cannot map the file into memory, or has no thread to check it.
    #[error("cannot use {0:?}: {1}")]
    Unusable(PathBuf, #[source] io::Error),
}

impl SyzygyError {
    /// What an `error` in reading a file means.
    pub(super) fn in_file(path: &Path, error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::UnexpectedEof => Self::CutShort(path.into()),
            ErrorKind::InvalidData => Self::Damaged(path.into()),
            _ => Self::Unreadable(path.into(), error),
        }
    }
}
