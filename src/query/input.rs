//! Reads what people save: objects, reports and logs, from files, folders and standard input.

mod bundle;
mod documents;
mod found;
mod json;
mod logs;
mod objects;
mod omissions;
mod paste;
mod printed;
mod sniff;
#[cfg(test)]
mod tests;
mod text;

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use jiff::Timestamp;

use self::{
    bundle::{Bundle, Source},
    logs::Content,
    paste::{Part, Place},
    printed::{Printed, fields::is_piece_of_description},
    sniff::Form,
    text::Opened,
};
pub use self::{
    logs::{SavedLog, SavedLogs},
    objects::Objects,
    omissions::Omissions,
    printed::{Basis, Converted, UNKNOWN_EXIT_CODE},
};
use super::{Notes, progress::Progress};

/// The most that one file of objects, or standard input, may hold. A log file may be of any size.
const MAX_BYTES: u64 = 128 << 20;
/// How much more may be held in memory than was given, through compression.
const MAX_GAIN: u64 = 256 << 20;
/// Text that was packed more tightly than this earns no more room for its objects.
const MAX_EARNING_RATIO: u64 = 25;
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
    #[error("{fault}: {0}", fault = if .0.kind() == io::ErrorKind::UnexpectedEof { "is cut short" } else { "cannot be read" })]
    Read(#[from] io::Error),
    #[error("is larger than the limit of {} MiB; save one namespace at a time, or the end of a log", MAX_BYTES >> 20)]
    TooLarge,
    #[error("holds more than the limit of {MAX_FILES} files, or folders more than {MAX_FOLDER_DEPTH} deep")]
    TooManyFiles,
    #[error(
        "unpacks to more than the limit of {} MiB and {} times its size; unpack it yourself, and name the folder",
        bundle::FREE_BYTES >> 20,
        bundle::MAX_RATIO
    )]
    Bomb,
    #[error("unpacks to more objects than the limit of {} MiB; unpack it yourself, and name the folder", MAX_GAIN >> 20)]
    TooMuchHeld,
    #[error("is left out with the logs after it, since those before it take {} MiB", MAX_GAIN >> 20)]
    TooManyLogs,
    #[error("is damaged or cut short, so the rest of it is left out: {0}")]
    Damaged(io::Error),
    #[error("is no zip, tar or gzipped tar; if its download did not fail, unpack it yourself, and name the folder")]
    NotABundle,
    #[error("is not opened; unpack it, and name what it holds")]
    Unopened,
    #[error("{0} more failures are left out to bound memory; name one namespace with -n, or give fewer files")]
    TooManyFailures(usize),
    #[error("is not text; give YAML, JSON, kubectl's output, a log, or a .tar.gz or .zip of them")]
    Binary,
    #[error("looks like UTF-16 without a byte-order mark; save it as UTF-8")]
    UnmarkedUtf16,
    #[error("is empty")]
    Empty,
    #[error("holds no Kubernetes objects or logs; save some with: kubectl get pods,jobs,events -o yaml")]
    Nothing,
    #[error(
        "is a table from `kubectl get`, which leaves out what a diagnosis needs. Run this instead:\n  \
         coroner diagnose -n NAMESPACE\nor, to save a file that can be diagnosed elsewhere:\n  \
         kubectl get pods,jobs,events,nodes -n NAMESPACE -o yaml > objects.yaml"
    )]
    Table,
    #[error("holds a piece of a Pod's description that cannot be read alone; paste all of `kubectl describe pod`")]
    Piece,
    #[error("{reason}")]
    Syntax { line: usize, column: usize, reason: String },
    #[error("{object} is left out: {reason}")]
    Object { object: String, reason: String },
    #[error("{0} more objects or files cannot be read")]
    More(usize),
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
    pub omissions: Omissions,
    printed: Printed,
    files_seen: usize,
    files_read: usize,
    bytes_given: u64,
    /// The text that was read whole, unpacked.
    bytes_read: u64,
}

struct Silence;

impl Notes for Silence {
    fn note(&self, _: &str) {}
    fn progress(&self, _: &str) {}
}

impl Input {
    /// Reads each path; `-` is standard input.
    pub fn read(paths: &[PathBuf]) -> Result<Self, Error> {
        Self::read_with_progress(paths, &Silence)
    }

    pub fn read_with_progress(paths: &[PathBuf], notes: &dyn Notes) -> Result<Self, Error> {
        let (mut input, progress) = (Self::default(), Progress::new(notes, String::new()));
        let mut emptiness = Problem::Nothing;
        let name = |path: &PathBuf| if path == "-" { "standard input".into() } else { path.display().to_string() };
        for path in paths {
            let result = if path == "-" {
                input.add_piped(&name(path), None, io::stdin().lock(), &progress)
            } else if path.is_dir() {
                input.add_folder(path, 0, &progress)?;
                Ok(())
            } else if path.is_file() {
                input.add_named(&name(path), Some(path), Source::File(path.clone()), &progress)
            } else {
                let pipe = File::open(path).map_err(Problem::from);
                pipe.and_then(|pipe| input.add_piped(&name(path), Some(path), pipe, &progress))
            };
            match result {
                Err(problem) if paths.len() == 1 && matches!(problem, Problem::Empty | Problem::Binary) => {
                    emptiness = problem;
                }
                // A shell's `*` sweeps up such files beside the ones that were meant.
                Err(problem @ (Problem::Empty | Problem::Binary)) => input.omissions.warn(problem.at(name(path))),
                Err(problem @ Problem::NotABundle) => input.omissions.error(problem.at(name(path))),
                Err(Problem::Table) if paths.len() > 1 => {
                    input.omissions.warn(format!("{}: is a table that a diagnosis cannot use", name(path)));
                    emptiness = Problem::Table;
                }
                result => result.map_err(|problem| problem.at(name(path)))?,
            }
        }
        if input.objects.saw_none() && input.logs.is_empty() && input.printed.is_empty() {
            let nothing = || emptiness.at(paths.iter().map(name).collect::<Vec<_>>().join(", "));
            return Err(input.omissions.into_reason().unwrap_or_else(nothing));
        }
        Ok(input)
    }

    pub fn has_only_rules(&self) -> bool {
        self.objects.has_only_rules()
            && self.logs.is_empty()
            && self.printed.is_empty()
            && self.omissions.error_count() == 0
    }

    /// Turns what kubectl printed for people into objects. That waits until every file has been read, since its times
    /// are ages, and what is there as YAML is better. `at` is when it was printed, if that is known.
    pub fn convert_printed(&mut self, at: Option<Timestamp>) -> Converted {
        std::mem::take(&mut self.printed).convert(&mut self.objects, &mut self.omissions, at)
    }

    fn add_piped(
        &mut self,
        origin: &str,
        path: Option<&Path>,
        pipe: impl Read,
        progress: &Progress,
    ) -> Result<(), Problem> {
        let bytes = text::first_bytes(pipe, MAX_BYTES + 1)?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(Problem::TooLarge);
        }
        self.add_named(origin, path, Source::Bytes(bytes), progress)
    }

    fn add_named(
        &mut self,
        origin: &str,
        path: Option<&Path>,
        source: Source,
        progress: &Progress,
    ) -> Result<(), Problem> {
        let size = source.size()?;
        self.bytes_given += size;
        progress.count(1, size, || format!("Reading {}", crate::text::plain(origin).replace('\n', " ")));
        if let Some(format) = source.format()? {
            return self.add_bundle(Bundle { origin: origin.into(), source, format }, progress);
        }
        // A download that failed may have saved a sign-in page, which would be diagnosed as a log.
        if path.is_some_and(is_named_as_archive) {
            return Err(Problem::NotABundle);
        }
        if size > MAX_BYTES && path.is_some_and(has_object_extension) {
            return Err(Problem::TooLarge);
        }
        let opened = Opened::new(text::unpacked(source.open()?)?)?;
        if let Some(path) = path.filter(|_| size > MAX_BYTES) {
            if !matches!(sniff::form(&opened.start), Form::Log) {
                return Err(Problem::TooLarge);
            } else if logs::is_prefixed(&opened.start) {
                self.logs.add_text(origin, Some(path), true, opened.end()?);
            } else {
                self.logs.add_file(origin, Some(path), true, Content::File(path.into()));
            }
            return Ok(());
        }
        let text = opened.whole()?;
        drop(source);
        self.earn_room(&text);
        self.add_text(origin, path, text)?;
        self.check_room()
    }

    fn earn_room(&mut self, text: &str) {
        self.bytes_read += text.len() as u64;
        let earned = self.bytes_read.min(self.bytes_given.saturating_mul(MAX_EARNING_RATIO));
        self.objects.room.allow_for(usize::try_from(earned).unwrap_or(usize::MAX));
    }

    fn check_room(&self) -> Result<(), Problem> {
        let held = self.objects.bytes() + self.logs.bytes() + self.printed.bytes();
        match () {
            () if self.logs.is_overfull() => Err(Problem::TooManyFiles),
            () if held as u64 > self.bytes_given + MAX_GAIN => Err(Problem::TooMuchHeld),
            () => Ok(()),
        }
    }

    /// Takes text that is meant for a diagnosis, and so is never passed over for being malformed.
    fn add_text(&mut self, origin: &str, path: Option<&Path>, text: String) -> Result<(), Problem> {
        if text.trim().is_empty() {
            return Err(Problem::Empty);
        }
        let had_logs = logs::has_dumped_logs(&text);
        let text = if had_logs { self.logs.take_dumped(origin, &text) } else { text };
        let text = paste::unwrapped(&text).unwrap_or(text);
        if let Some(parts) = paste::split(&text) {
            return self.add_paste(origin, path, parts);
        }
        let is_named_as_objects = path.is_some_and(has_object_extension);
        match sniff::form(&text) {
            Form::Objects => self.add_objects(origin, &text, 0)?,
            Form::Doubtful | Form::Log if is_named_as_objects && !sniff::is_json_log(&text) => {
                self.add_objects(origin, &text, 0)?;
            }
            Form::Doubtful if self.add_if_objects(origin, &text) => {}
            // Beside a dump's logs there is nothing but its objects.
            Form::Doubtful if had_logs => self.add_objects(origin, &text, 0)?,
            Form::Doubtful if let Some(problem) = broken_objects(&text, 0) => return Err(problem),
            Form::Doubtful | Form::Log if had_logs => {}
            Form::Doubtful | Form::Log if is_piece_of_description(&text) => {
                self.omissions.error(Problem::Piece.at(origin))
            }
            Form::Doubtful | Form::Log => self.logs.add_text(origin, path, true, text),
        }
        Ok(())
    }

    fn add_paste(&mut self, origin: &str, path: Option<&Path>, parts: Vec<Part>) -> Result<(), Problem> {
        if parts.iter().all(|part| matches!(part, Part::Table)) {
            return Err(Problem::Table);
        }
        let (shared, mut unlabelled) = (origin.into(), Vec::new());
        let has_labelled_log = parts.iter().any(|part| matches!(part, Part::Log { .. }));
        for part in parts {
            match part {
                Part::Printed(section) => self.printed.add(&shared, section),
                Part::Log { label, text } => self.logs.add_labelled(origin, path, label, text),
                Part::Table => {}
                Part::NoLog => {
                    self.omissions.warn(format!("{origin}: `kubectl logs` printed an error in place of a log"))
                }
                Part::Other { lines_above, text, place } => match sniff::form(text) {
                    Form::Objects => self.add_objects(origin, text, lines_above)?,
                    Form::Doubtful if self.add_if_objects(origin, text) => {}
                    Form::Doubtful if let Some(problem) = broken_objects(text, lines_above) => return Err(problem),
                    Form::Doubtful | Form::Log if logs::is_prefixed(text) => {
                        self.logs.add_text(origin, path, true, text.into());
                    }
                    Form::Doubtful | Form::Log if is_piece_of_description(text) => {
                        self.omissions.error(Problem::Piece.at(origin))
                    }
                    Form::Doubtful | Form::Log => unlabelled.push((place, text)),
                },
            }
        }
        // The rest is what the person wrote around it.
        let likeliest = unlabelled.iter().map(|(place, _)| *place).max();
        unlabelled.retain(|(place, _)| Some(*place) == likeliest);
        let is_question = |line: &&str| likeliest != Some(Place::InAFence) && line.trim_end().ends_with('?');
        let lines = unlabelled.iter().flat_map(|(_, text)| text.split_inclusive('\n'));
        let text: String = lines.filter(|line| !is_question(line)).collect();
        if has_labelled_log || text.trim().is_empty() {
            return Ok(());
        }
        if likeliest > Some(Place::BesideFences) {
            self.logs.add_guess(origin, text);
        } else if text.trim().contains('\n') {
            self.omissions.warn(format!(
                "{origin}: text after another command or outside the code fences is not read as a log; \
                 put `$ kubectl logs POD` above a log"
            ));
        }
        Ok(())
    }

    fn add_objects(&mut self, origin: &str, text: &str, lines_above: usize) -> Result<(), Problem> {
        self.objects.add(&origin.into(), &documents::parse(text, lines_above)?, &mut self.omissions);
        Ok(())
    }

    fn add_if_objects(&mut self, origin: &str, text: &str) -> bool {
        let stream = documents::parse(text, 0).ok().filter(|stream| objects::holds_an_object(stream));
        stream.map(|stream| self.objects.add(&origin.into(), &stream, &mut self.omissions)).is_some()
    }
}

/// What is wrong with text that is plainly kubectl's YAML or JSON, and would be taken for a log without a word.
fn broken_objects(text: &str, lines_above: usize) -> Option<Problem> {
    let has_status =
        ["\nstatus:\n", "\n  status:\n", "\"status\": {", "\"status\":{"].iter().any(|key| text.contains(key));
    let is_plain = has_status && sniff::start_of_objects(text).is_some() && sniff::mentions_wanted_kind(text);
    (is_plain && !sniff::is_json_log(text)).then(|| documents::parse(text, lines_above).err()).flatten()
}

/// Reads and decodes bytes as if they were standard input, and says whether they were accepted.
#[cfg(any(test, feature = "internals"))]
pub fn read_bytes(bytes: &[u8]) -> bool {
    let mut input = Input::default();
    if input.add_piped("input", None, bytes, &Progress::new(&Silence, String::new())).is_err() {
        return false;
    }
    input.convert_printed(Some(Timestamp::UNIX_EPOCH));
    input.objects.decode(&mut input.omissions, &mut drop);
    let (_, left_over) = input.logs.assign(&[], &input.objects, &mut input.omissions);
    SavedLog::read_each(&left_over, &mut input.omissions, &mut |_, _| {});
    input.omissions.error_count() == 0
}

fn extension(path: &Path) -> String {
    let path = if is_gzipped(path) { path.with_extension("") } else { path.into() };
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn has_object_extension(path: &Path) -> bool {
    matches!(extension(path).as_str(), "yaml" | "yml" | "json")
}

fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"))
}

fn is_named_as_archive(path: &Path) -> bool {
    matches!(extension(path).as_str(), "tar" | "tgz" | "zip" | "xz" | "txz" | "bz2" | "zst" | "7z" | "rar")
}
