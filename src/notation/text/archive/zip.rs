//! The files in a zip archive.

use std::fs::File;
use std::io::{self, BufReader, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{Kind, explain};

pub(super) const OFFICE_FILE: &str = "a workbook or a document; save it as CSV or as plain text";
/// The parts by which the files of Microsoft Office, LibreOffice and Apple's Numbers, all zip archives, are known.
const OFFICE_PARTS: [&str; 3] = ["[Content_Types].xml", "META-INF/manifest.xml", "Index/Document.iwa"];

pub struct Zip(ZipArchive<BufReader<File>>);

impl Zip {
    pub fn open(file: File) -> io::Result<Self> {
        let archive = ZipArchive::new(BufReader::new(file)).map_err(zip_error)?;
        if OFFICE_PARTS.iter().any(|part| archive.index_for_name(part).is_some()) {
            Kind::Other(OFFICE_FILE).check()?;
        }
        Ok(Self(archive))
    }

    /// A zip archive lists its files at its end, so one from a pipe is first copied to a temporary file.
    pub fn from_pipe(mut source: impl Read) -> io::Result<Self> {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut source, &mut file)?;
        Self::open(file)
    }

    /// The index and the name of each file, without folders and what macOS adds.
    pub fn files(&self) -> Vec<(usize, String)> {
        let names = self.0.file_names().map(|name| name.unwrap_or_default().replace('\\', "/"));
        names.enumerate().filter(|(_, name)| !is_clutter(name)).collect()
    }

    pub fn read(&mut self, index: usize) -> io::Result<impl Read + Send> {
        self.0.by_index(index).map(Member).map_err(zip_error)
    }
}

fn is_clutter(name: &str) -> bool {
    name.ends_with('/') || name.split('/').any(|part| matches!(part, "__MACOSX" | ".DS_Store"))
}

fn zip_error(error: ZipError) -> io::Error {
    match error {
        ZipError::Io(error) => explain("zip", error),
        ZipError::InvalidArchive(_) => io::Error::other("the zip archive is cut short or damaged"),
        _ => io::Error::other(format!("{error}; unpack it first")),
    }
}

/// One file of an archive.
struct Member<R>(R);

impl<R: Read> Read for Member<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| explain("zip", error))
    }
}
