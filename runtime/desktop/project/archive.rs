//! A zip file, read in place.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind, Read, Seek, SeekFrom};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use crate::platform::disk;

/// What may be read in finding a zip's list of files, which is room for some 300,000 of them.
const MAX_DIRECTORY_SIZE: u64 = 32 << 20;

pub struct Archive {
    zip: ZipArchive<BufReader<File>>,
    /// The place of each file, by its path.
    files: BTreeMap<String, usize>,
}

impl Archive {
    pub fn open(path: &Path) -> io::Result<Self> {
        if !fs::metadata(path)?.is_file() {
            return Err(disk::not_a_file());
        }
        // Left to itself, the reader would search the whole of a huge file that is no zip.
        let mut file = Rationed { inner: BufReader::new(File::open(path)?), allowance: MAX_DIRECTORY_SIZE };
        if let Err(error) = ZipArchive::new(&mut file) {
            return Err(if file.allowance == 0 { too_large() } else { explain(error) });
        }
        let mut zip = ZipArchive::new(file.inner).map_err(explain)?;
        let files = (0..zip.len()).filter_map(|place| Some((path_at(&mut zip, place)?, place))).collect();
        Ok(Self { zip, files })
    }

    /// In the order of their bytes, so those of one folder come together.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// It unpacks no more than the largest file that a cart may read.
    pub fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        disk::read_stream(self.reader(path)?)
    }

    pub fn reader(&mut self, path: &str) -> io::Result<impl Read> {
        let missing = || io::Error::new(ErrorKind::NotFound, "the zip holds no such file");
        self.zip.by_index(*self.files.get(path).ok_or_else(missing)?).map_err(explain)
    }
}

pub fn is_zip_name(path: impl AsRef<Path>) -> bool {
    path.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// For a path such as `games.zip/puzzles/one.p8`: the zip, and the path in it.
pub fn split(path: &Path) -> Option<(&Path, String)> {
    let zip = path.ancestors().skip(1).find(|ancestor| is_zip_name(ancestor) && ancestor.is_file())?;
    Some((zip, with_slashes(path.strip_prefix(zip).ok()?)))
}

/// A relative path as carts write it, whatever the platform.
pub fn with_slashes(path: &Path) -> String {
    Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/")
}

/// `None` for a folder, a path that leads outside, and what macOS and other programs hide in a zip.
fn path_at(zip: &mut ZipArchive<BufReader<File>>, place: usize) -> Option<String> {
    let mut name = zip.name_for_index(place)?.to_owned();
    // macOS writes UTF-8 without saying so.
    if !name.is_ascii()
        && let Ok(file) = zip.by_index_raw(place)
        && let Ok(text) = str::from_utf8(file.name_raw())
    {
        name = text.to_owned();
    }
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| *part != ".").collect();
    let is_left_out = |part: &&str| part.is_empty() || part.starts_with('.') || *part == "__MACOSX";
    (!parts.iter().any(is_left_out)).then(|| parts.join("/"))
}

fn explain(error: ZipError) -> io::Error {
    match error {
        ZipError::Io(error) => error,
        ZipError::InvalidArchive(_) => io::Error::new(ErrorKind::InvalidData, "it is no zip file, or it is cut short"),
        other => io::Error::new(ErrorKind::Unsupported, format!("{other}; unpack the zip with another program")),
    }
}

fn too_large() -> io::Error {
    let limit = MAX_DIRECTORY_SIZE >> 20;
    io::Error::new(ErrorKind::FileTooLarge, format!("it is no zip file, or its list of files is over {limit} MiB"))
}

/// A file that fails once so many bytes have been read.
struct Rationed<R> {
    inner: R,
    allowance: u64,
}

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.allowance == 0 {
            return Err(too_large());
        }
        let length = self.inner.read(buffer)?;
        self.allowance = self.allowance.saturating_sub(length as u64);
        Ok(length)
    }
}

impl<R: Seek> Seek for Rationed<R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.inner.seek(position)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.inner.stream_position()
    }
}
