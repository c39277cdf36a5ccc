//! Reads what people save: objects, reports and logs, from files, folders and standard input.

mod documents;
mod logs;
mod objects;
mod sniff;
#[cfg(test)]
mod tests;
mod text;

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

pub use logs::{SavedLog, SavedLogs};
pub use objects::Objects;
use sniff::Form;

/// The most that one file of objects, or standard input, may hold. A log file may be of any size.
const MAX_BYTES: u64 = 128 << 20;
const MAX_NESTING: usize = 64;
const MAX_FILES: usize = 200_000;
const MAX_FOLDER_DEPTH: usize = 32;

#[derive(Debug, thiserror::Error)]
#[error("{origin}{}: {problem}", .problem.position())]
pub struct Error {
    origin: String,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("cannot be read: {0}")]
    Read(#[from] io::Error),
    #[error("is larger than the limit of {} MiB; save one namespace at a time, or the end of a log", MAX_BYTES >> 20)]
    TooLarge,
    #[error("holds more than the limit of {MAX_FILES} files, or folders more than {MAX_FOLDER_DEPTH} deep")]
    TooManyFiles,
    #[error("is not text; give YAML, JSON or a log, and unpack an archive first")]
    Binary,
    #[error("looks like UTF-16 without a byte-order mark; save it as UTF-8")]
    UnmarkedUtf16,
    #[error("is empty")]
    Empty,
    #[error("holds no Kubernetes objects or logs; save some with: kubectl get pods,jobs,events -o yaml")]
    Nothing,
    #[error(
        "is the output of `kubectl {verb}`, which leaves out what a diagnosis needs. Run this instead:\n  {instead}"
    )]
    ForPeople { verb: &'static str, instead: String },
    #[error("{reason}")]
    Syntax { line: usize, column: usize, reason: String },
    #[error("{object} is left out: {reason}")]
    Object { object: String, reason: String },
}

impl Problem {
    fn position(&self) -> String {
        match self {
            Self::Syntax { line, column, .. } => format!(", line {line}, column {column}"),
            _ => String::new(),
        }
    }

    fn at(self, origin: impl ToString) -> Error {
        Error { origin: origin.to_string(), problem: self }
    }
}

/// Everything that the paths hold.
#[derive(Default)]
pub struct Input {
    pub objects: Objects,
    pub logs: SavedLogs,
    files_seen: usize,
}

impl Input {
    /// Reads each path; `-` is standard input.
    pub fn read(paths: &[PathBuf]) -> Result<Self, Error> {
        let mut input = Self::default();
        let mut emptiness = Problem::Nothing;
        let name = |path: &PathBuf| if path == "-" { "standard input".into() } else { path.display().to_string() };
        for path in paths {
            let result = if path == "-" {
                text::read(io::stdin().lock()).and_then(|text| input.add_text(&name(path), None, text))
            } else if path.is_dir() {
                input.add_folder(path, 0)?;
                Ok(())
            } else {
                input.add_named_file(path)
            };
            match result {
                // A shell's `*` sweeps up such files beside the ones that were meant.
                Err(problem @ (Problem::Empty | Problem::Binary)) => emptiness = problem,
                result => result.map_err(|problem| problem.at(name(path)))?,
            }
        }
        if input.objects.saw_none() && input.logs.is_empty() {
            let problem = if paths.len() == 1 { emptiness } else { Problem::Nothing };
            return Err(problem.at(paths.iter().map(name).collect::<Vec<_>>().join(", ")));
        }
        Ok(input)
    }

    pub fn has_only_rules(&self) -> bool {
        self.objects.has_only_rules() && self.logs.is_empty()
    }

    fn add_named_file(&mut self, path: &Path) -> Result<(), Problem> {
        let file = File::open(path)?;
        if file.metadata()?.len() <= MAX_BYTES {
            return self.add_text(&path.display().to_string(), Some(path), text::read(file)?);
        }
        if has_object_extension(path) || !matches!(sniff::form(&text::read_start(file)?), Form::Log) {
            return Err(Problem::TooLarge);
        }
        self.logs.add_file(path, true);
        Ok(())
    }

    /// Takes text that a person named, and so is never passed over for being malformed.
    fn add_text(&mut self, origin: &str, path: Option<&Path>, text: String) -> Result<(), Problem> {
        if text.trim().is_empty() {
            return Err(Problem::Empty);
        }
        let had_logs = logs::has_dumped_logs(&text);
        let text = if had_logs { self.logs.take_dumped(origin, &text) } else { text };
        let is_named_as_objects = path.is_some_and(has_object_extension);
        match sniff::form(&text) {
            Form::ForPeople(problem) => return Err(problem),
            Form::Objects => self.add_objects(origin, &text)?,
            Form::Doubtful | Form::Log if is_named_as_objects && !sniff::is_json_log(&text) => {
                self.add_objects(origin, &text)?;
            }
            Form::Doubtful if documents::parse(&text).is_ok_and(|all| all.iter().any(objects::is_object)) => {
                self.add_objects(origin, &text)?;
            }
            Form::Doubtful | Form::Log if had_logs => {}
            Form::Doubtful | Form::Log => self.logs.add_text(origin, path, text),
        }
        Ok(())
    }

    fn add_objects(&mut self, origin: &str, text: &str) -> Result<(), Problem> {
        documents::parse(text)?.into_iter().for_each(|document| self.objects.add(origin, document));
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path, depth: usize) -> Result<(), Error> {
        let unreadable = |error| Problem::Read(error).at(folder.display());
        let listing = folder.read_dir().map_err(unreadable)?.take(MAX_FILES + 1);
        let mut entries = listing.collect::<Result<Vec<_>, _>>().map_err(unreadable)?;
        self.files_seen += entries.len();
        if self.files_seen > MAX_FILES || depth > MAX_FOLDER_DEPTH {
            return Err(Problem::TooManyFiles.at(folder.display()));
        }
        entries.sort_by_key(std::fs::DirEntry::file_name);
        for entry in entries.iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let path = entry.path();
            // A link to a folder is not followed, since it may lead back here.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.add_folder(&path, depth + 1)?;
            } else if path.is_file() {
                self.add_found_file(&path).map_err(|problem| problem.at(path.display()))?;
            }
        }
        Ok(())
    }

    /// Takes a file from a folder, where anything unrelated is passed over.
    fn add_found_file(&mut self, path: &Path) -> Result<(), Problem> {
        let origin = path.display().to_string();
        if extension(path) == "log" {
            self.logs.add_file(path, false);
        } else if path.ends_with("logs.txt") {
            self.logs.add_dump_file(path);
        } else if has_object_extension(path) || extension(path) == "txt" {
            let start = match text::read_start(File::open(path)?) {
                Err(Problem::Binary) => return Ok(()),
                start => start?,
            };
            let is_objects = has_object_extension(path) || matches!(sniff::form(&start), Form::Objects);
            if is_objects && sniff::mentions_objects(&start) {
                let file = File::open(path)?;
                if file.metadata()?.len() > MAX_BYTES {
                    return Err(Problem::TooLarge);
                }
                let text = text::read(file)?;
                if sniff::mentions_wanted_kind(&text) {
                    return self.add_text(&origin, Some(path), text);
                }
                // A chart's template, say, which need not parse.
                let _ = self.add_objects(&origin, &text);
            }
        }
        Ok(())
    }
}

/// Reads and decodes bytes as if they were standard input, and says whether they were accepted.
#[cfg(feature = "internals")]
pub fn read_bytes(bytes: &[u8]) -> bool {
    let mut input = Input::default();
    text::read(bytes).and_then(|text| input.add_text("input", None, text)).is_ok()
        && input.objects.decode().errors.is_empty()
}

fn extension(path: &Path) -> String {
    let path = if path.extension().is_some_and(|last| last == "gz") { path.with_extension("") } else { path.into() };
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn has_object_extension(path: &Path) -> bool {
    matches!(extension(path).as_str(), "yaml" | "yml" | "json")
}

/// At most `limit` bytes, and whether there were more.
fn read_at_most(reader: impl Read, limit: u64) -> io::Result<(Vec<u8>, bool)> {
    let mut bytes = Vec::new();
    let read = reader.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes, read as u64 > limit))
}
