//! The files of a set of tables. Each is used only once it has passed its checksum, and is mapped on first use.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread::Thread;
use std::time::SystemTime;

use memmap2::Mmap;

use super::error::SyzygyError;
use super::material::Material;
use super::table::{Metric, Table};

/// A file with the name of a table.
pub struct TableFile {
    pub path: PathBuf,
    pub material: Material,
    pub metric: Metric,
    pub bytes: u64,
    modified: Option<SystemTime>,
    /// Unset until the file has been checked.
    pub is_sound: OnceLock<bool>,
    /// How much searches have missed it until then.
    pub demand: AtomicU64,
    /// Holds `None` if the file could not be mapped.
    table: OnceLock<Option<Table>>,
}

#[derive(Default)]
pub struct Files {
    /// By material and metric. The copies of one table are in the order of their folders.
    pub all: Vec<TableFile>,
    /// The thread that checks files, which sleeps until one is in demand.
    pub checker: OnceLock<Thread>,
    errors: Mutex<Vec<SyzygyError>>,
}

impl TableFile {
    fn new(path: &Path, material: Material, metric: Metric) -> io::Result<Self> {
        let metadata = path.metadata()?;
        // Opening a pipe would wait for a writer.
        if !metadata.is_file() {
            return Err(ErrorKind::InvalidData.into());
        }
        Ok(Self {
            path: path::absolute(path)?,
            material,
            metric,
            bytes: metadata.len(),
            modified: metadata.modified().ok(),
            is_sound: OnceLock::new(),
            demand: AtomicU64::new(0),
            table: OnceLock::new(),
        })
    }

    /// Opens the file, unless it has changed since it was found.
    pub fn open(&self) -> io::Result<File> {
        let file = File::open(&self.path)?;
        let metadata = file.metadata()?;
        if metadata.len() != self.bytes || metadata.modified().ok() != self.modified {
            return Err(io::Error::other("it has changed since the tables were opened"));
        }
        Ok(file)
    }

    /// Maps the file, and reads its header.
    pub fn map(&self) -> Result<Table, SyzygyError> {
        let file = self.open().map_err(|error| SyzygyError::in_file(&self.path, error))?;
        // SAFETY: `Syzygy` and the manual demand that the files do not change while they are open.
        let map = unsafe { Mmap::map(&file) }.map_err(|error| SyzygyError::Unusable(self.path.clone(), error))?;
        // Reading ahead of a probe would only crowd out pages that are needed.
        #[cfg(unix)]
        let _ = map.advise(memmap2::Advice::Random);
        Table::new(map, self.material, self.metric).map_err(|error| SyzygyError::in_file(&self.path, error))
    }

    fn key(&self) -> (Material, Metric) {
        (self.material, self.metric)
    }
}

impl Files {
    pub fn find(folders: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        let mut files = Self::default();
        for folder in folders {
            if let Err(error) = files.add_folder(folder.as_ref()) {
                files.report(error);
            }
        }
        files.all.sort_by_key(TableFile::key);
        files
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), SyzygyError> {
        let entries = fs::read_dir(folder).and_then(|entries| entries.collect::<io::Result<Vec<_>>>());
        let entries = entries.map_err(|error| SyzygyError::Unreadable(folder.into(), error))?;
        let paths = entries.iter().map(fs::DirEntry::path);
        let mut named: Vec<_> = paths.filter_map(|path| Some((table_named(&path)?, path))).collect();
        if named.is_empty() {
            return Err(SyzygyError::NoTables(folder.into()));
        }
        named.sort();
        for ((material, metric), path) in named {
            match TableFile::new(&path, material, metric) {
                Ok(file) => self.all.push(file),
                Err(error) => self.report(SyzygyError::in_file(&path, error)),
            }
        }
        Ok(())
    }

    /// The materials that have a file which is sound, or yet to be checked.
    pub fn materials(&self, metric: Metric) -> Vec<Material> {
        let files = self.all.iter().filter(|file| file.metric == metric && file.is_sound.get() != Some(&false));
        let mut materials: Vec<_> = files.map(|file| file.material).collect();
        materials.dedup();
        materials
    }

    /// The first sound copy of a table.
    pub fn table(&self, material: Material, metric: Metric) -> Option<&Table> {
        self.demand(material, metric, 1);
        let mut sound = self.copies(material, metric).filter(|file| file.is_sound.get() == Some(&true));
        sound.find_map(|file| file.table.get_or_init(|| file.map().map_err(|error| self.report(error)).ok()).as_ref())
    }

    /// Asks for a table to be checked, if it has not been. The file with the most demand goes first.
    pub fn demand(&self, material: Material, metric: Metric, amount: u64) {
        if let Some(file) = self.copies(material, metric).find(|file| file.is_sound.get() != Some(&false))
            && file.is_sound.get().is_none()
        {
            file.demand.fetch_add(amount, Relaxed);
            self.checker.get().inspect(|checker| checker.unpark());
        }
    }

    fn copies(&self, material: Material, metric: Metric) -> impl Iterator<Item = &TableFile> {
        let first = self.all.partition_point(|file| file.key() < (material, metric));
        self.all[first..].iter().take_while(move |file| file.key() == (material, metric))
    }

    pub fn report(&self, error: SyzygyError) {
        self.errors.lock().unwrap_or_else(PoisonError::into_inner).push(error);
    }

    pub fn take_errors(&self) -> Vec<SyzygyError> {
        std::mem::take(&mut self.errors.lock().unwrap_or_else(PoisonError::into_inner))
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
