//! Reads the files in a tar or zip archive as streams. Nothing is written to disk, so a member's path is only a name.

use std::{
    cell::Cell,
    fs::File,
    io::{self, BufReader, Cursor, Read, Seek},
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{MAX_FILES, Problem, is_gzipped, text};

/// A bundle may unpack to this much, and to [`MAX_RATIO`] times its size more. Logs pack at about twenty to one.
pub const FREE_BYTES: u64 = 256 << 20;
pub const MAX_RATIO: u64 = 200;
/// The library holds a member's long name and other headers in memory, whatever size they claim.
const MAX_HEADER_BYTES: u64 = 64 << 10;
const MAX_PATH_BYTES: usize = 1024;

pub enum Source {
    File(PathBuf),
    /// What came through a pipe.
    Bytes(Vec<u8>),
}

pub trait Seekable: Read + Seek {}

impl<T: Read + Seek> Seekable for T {}

impl Source {
    pub fn open(&self) -> io::Result<Box<dyn Seekable + '_>> {
        Ok(match self {
            Self::File(path) => Box::new(BufReader::new(File::open(path)?)),
            Self::Bytes(bytes) => Box::new(Cursor::new(bytes)),
        })
    }

    pub fn size(&self) -> io::Result<u64> {
        match self {
            Self::File(path) => Ok(path.metadata()?.len()),
            Self::Bytes(bytes) => Ok(bytes.len() as u64),
        }
    }

    pub fn format(&self) -> io::Result<Option<Format>> {
        let start = text::first_bytes(self.open()?, 4)?;
        if matches!(&*start, b"PK\x03\x04" | b"PK\x05\x06") {
            return Ok(Some(Format::Zip));
        }
        let header = text::first_bytes(text::unpacked(self.open()?)?, 512)?;
        Ok(matches!(header.get(257..263), Some(b"ustar\0" | b"ustar ") if header.contains(&0)).then_some(Format::Tar))
    }
}

#[derive(Clone, Copy)]
pub enum Format {
    Tar,
    Zip,
}

pub struct Bundle {
    pub origin: Arc<str>,
    pub source: Source,
    pub format: Format,
}

pub struct Member<'a> {
    /// Its place in the bundle.
    pub index: usize,
    pub path: &'a Path,
    pub size: u64,
    /// Its bytes, with one layer of gzip taken off.
    pub content: io::Result<Box<dyn Read + 'a>>,
}

pub type Visit<'v> = &'v mut dyn FnMut(Member) -> Result<ControlFlow<()>, Problem>;

impl Bundle {
    /// Visits each regular file, in the same order every time.
    pub fn walk(&self, visit: Visit) -> Result<(), Problem> {
        let budget = Cell::new(FREE_BYTES.saturating_add(self.source.size()?.saturating_mul(MAX_RATIO)));
        let outcome = match self.format {
            Format::Tar => self.walk_tar(&budget, visit),
            Format::Zip => self.walk_zip(&budget, visit),
        };
        if budget.get() == 0 { Err(Problem::Bomb) } else { outcome }
    }

    fn walk_tar(&self, budget: &Cell<u64>, visit: Visit) -> Result<(), Problem> {
        let headroom = Cell::new(MAX_HEADER_BYTES);
        let stream = Metered(text::unpacked(self.source.open()?)?, budget);
        let mut archive = tar::Archive::new(Metered(stream, &headroom));
        for (index, entry) in archive.entries()?.enumerate() {
            let mut entry = entry.map_err(Problem::Damaged)?;
            if index >= MAX_FILES {
                return Err(Problem::TooManyFiles);
            }
            headroom.set(u64::MAX);
            let (kind, size) = (entry.header().entry_type(), entry.size());
            if kind.is_file() {
                let path = named(&String::from_utf8_lossy(&entry.path_bytes()));
                if visit(Member { index, path: &path, size, content: content(&mut entry, &path, budget) })?.is_break() {
                    return Ok(());
                }
            }
            // The holes of a sparse file are made up as it is read.
            let rest: &mut dyn Read = if kind.is_gnu_sparse() { &mut Metered(&mut entry, budget) } else { &mut entry };
            io::copy(rest, &mut io::sink()).map_err(Problem::Damaged)?;
            headroom.set(MAX_HEADER_BYTES);
        }
        // A gzip stream's checksum comes last.
        headroom.set(u64::MAX);
        match io::copy(&mut archive.into_inner(), &mut io::sink()) {
            // What follows the checksum is no part of it. The tar of macOS pads what it writes to a pipe.
            Err(error) if error.to_string() != "invalid gzip header" => Err(Problem::Damaged(error)),
            _ => Ok(()),
        }
    }

    fn walk_zip(&self, budget: &Cell<u64>, visit: Visit) -> Result<(), Problem> {
        let damaged = |error| Problem::Damaged(io::Error::other(error));
        let mut archive = zip::ZipArchive::new(self.source.open()?).map_err(damaged)?;
        if archive.len() > MAX_FILES {
            return Err(Problem::TooManyFiles);
        }
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(damaged)?;
            let (path, size, is_file) = (named(&entry.name().map_err(damaged)?), entry.size(), entry.is_file());
            drop(entry);
            if !is_file {
                continue;
            }
            let opened = archive.by_index(index).map_err(io::Error::other);
            let content = opened.and_then(|entry| content(Metered(entry, budget), &path, budget));
            if visit(Member { index, path: &path, size, content })?.is_break() || budget.get() == 0 {
                break;
            }
        }
        Ok(())
    }
}

fn content<'a>(bytes: impl Read + 'a, path: &Path, budget: &'a Cell<u64>) -> io::Result<Box<dyn Read + 'a>> {
    if is_gzipped(path) { Ok(Box::new(Metered(text::unpacked(bytes)?, budget))) } else { Ok(Box::new(bytes)) }
}

/// Windows writes its own separator into a zip. Of a very long path, the end says what the file is.
fn named(path: &str) -> PathBuf {
    let end = path.get(path.ceil_char_boundary(path.len().saturating_sub(MAX_PATH_BYTES))..).unwrap_or_default();
    end.split(['/', '\\']).filter(|name| !matches!(*name, "" | "." | "..")).collect()
}

/// Fails once it has given as many bytes as the cell held.
struct Metered<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.get() == 0 {
            return Err(io::Error::other("it unpacks to more than the limit"));
        }
        let count = self.0.read(buffer)?;
        self.1.set(self.1.get().saturating_sub(count as u64));
        Ok(count)
    }
}
