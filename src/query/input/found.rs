//! Searches folders and bundles, where anything unrelated is passed over.

use std::{
    fs::File,
    io::{self, Read},
    ops::ControlFlow,
    path::Path,
    sync::Arc,
};

use super::{
    Error, Input, MAX_BYTES, MAX_FILES, MAX_FOLDER_DEPTH, Problem,
    bundle::{Bundle, Source},
    extension, has_object_extension, is_named_as_archive,
    logs::{self, Content},
    paste,
    sniff::{self, Form},
    text::{self, Opened},
};
use crate::query::progress::Progress;

type Open<'a> = Box<dyn FnOnce() -> io::Result<Box<dyn Read + 'a>> + 'a>;

/// A file in a folder or a bundle.
struct Found<'a> {
    origin: String,
    path: &'a Path,
    size: u64,
    /// Where to find it again.
    content: Content,
    open: Open<'a>,
}

fn is_hidden(name: &std::ffi::OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

/// The folder that was packed may itself be a hidden one.
fn is_clutter(member: &Path) -> bool {
    member.file_name().is_some_and(is_hidden) || member.iter().any(|name| name == ".git")
}

/// Whether a `.txt` file says that it is a log, or lies where `logs/NAMESPACE/POD/CONTAINER` would.
fn is_named_as_log(path: &Path) -> bool {
    let mut names = path.iter().rev().map(|name| name.to_string_lossy().to_lowercase());
    names.next().is_some_and(|name| name.contains("log")) || names.take(3).any(|folder| folder == "logs")
}

impl Input {
    pub(super) fn add_folder(&mut self, folder: &Path, depth: usize, progress: &Progress) -> Result<(), Error> {
        let unreadable = |error| Problem::Read(error).at(folder.display());
        let listing = folder.read_dir().map_err(unreadable)?.take(MAX_FILES + 1);
        let mut entries = listing.collect::<Result<Vec<_>, _>>().map_err(unreadable)?;
        self.files_seen += entries.len();
        if self.files_seen > MAX_FILES || depth > MAX_FOLDER_DEPTH {
            return Err(Problem::TooManyFiles.at(folder.display()));
        }
        entries.sort_by_key(std::fs::DirEntry::file_name);
        for entry in entries.iter().filter(|entry| !is_hidden(&entry.file_name())) {
            let path = entry.path();
            // A link to a folder is not followed, since it may lead back here.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.add_folder(&path, depth + 1, progress)?;
            } else if path.is_file() {
                self.add_from_folder(&path, progress).map_err(|problem| problem.at(path.display()))?;
            }
        }
        Ok(())
    }

    fn add_from_folder(&mut self, path: &Path, progress: &Progress) -> Result<(), Problem> {
        let (origin, source) = (path.display().to_string(), Source::File(path.into()));
        let size = source.size()?;
        self.bytes_given += size;
        if is_named_as_archive(path)
            && let Ok(Some(format)) = source.format()
        {
            return self.add_bundle(Bundle { origin: origin.into(), source, format }, progress);
        }
        let open = Box::new(|| text::unpacked(File::open(path)?));
        self.add_found(Found { origin, path, size, content: Content::File(path.into()), open }, progress)
    }

    /// What comes before the damage in a damaged bundle is kept.
    pub(super) fn add_bundle(&mut self, bundle: Bundle, progress: &Progress) -> Result<(), Problem> {
        let bundle = Arc::new(bundle);
        let outcome = bundle.walk(&mut |member| {
            self.files_seen += 1;
            if self.files_seen > MAX_FILES {
                return Err(Problem::TooManyFiles);
            }
            if !is_clutter(member.path) {
                let (path, size, reader) = (member.path, member.size, member.content);
                let origin = format!("{}/{}", bundle.origin, path.display());
                let content = Content::Member { bundle: bundle.clone(), index: member.index, size };
                self.add_found(Found { origin, path, size, content, open: Box::new(|| reader) }, progress)?;
            }
            Ok(ControlFlow::Continue(()))
        });
        match outcome {
            Err(problem @ Problem::Damaged(_)) => self.omissions.error(problem.at(&bundle.origin)),
            outcome => outcome?,
        }
        Ok(())
    }

    /// One file that cannot be read does not stop the rest. A limit on them all does.
    fn add_found(&mut self, found: Found, progress: &Progress) -> Result<(), Problem> {
        self.files_read += 1;
        progress.count(self.files_read, found.size, || format!("Reading files ({} so far)", self.files_read));
        let origin = found.origin.clone();
        match self.sort_found(found) {
            Ok(()) | Err(Problem::Binary | Problem::Empty | Problem::Table) => {}
            Err(problem) => self.omissions.error(problem.at(origin)),
        }
        self.check_room()
    }

    fn sort_found(&mut self, Found { origin, path, size, content, open }: Found) -> Result<(), Problem> {
        let extension = extension(path);
        let may_be_text = matches!(extension.as_str(), "log" | "txt" | "out" | "jsonl" | "ndjson" | "describe" | "");
        if is_named_as_archive(path) {
            self.omissions.leave_unopened(&origin);
            return Ok(());
        } else if extension == "log" && logs::is_of_must_gather(path) {
            self.logs.add_found(&origin, path, content);
            return Ok(());
        } else if !may_be_text && !has_object_extension(path) {
            return Ok(());
        }
        let opened = open().map_err(Problem::from).and_then(Opened::new);
        let start = opened.as_ref().map_or("", |opened| &opened.start);
        if logs::is_prefixed(start) {
            self.logs.add_text(&origin, Some(path), false, opened?.end()?);
            return Ok(());
        } else if path.ends_with("logs.txt") && logs::has_dumped_logs(start) {
            self.logs.add_dump_file(&origin, path, content);
            return Ok(());
        }
        // A container's own log may hold what kubectl printed.
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let may_be_printed = extension != "log" || name.contains("describe") || name.contains("event");
        let is_printed = may_be_printed && paste::is_printed(start);
        if !is_printed && (extension == "log" || (extension == "txt" && is_named_as_log(path) && !is_objects(start))) {
            self.logs.add_found(&origin, path, content);
            return Ok(());
        }
        let opened = match opened {
            Err(_) if extension.is_empty() => return Ok(()),
            opened => opened?,
        };
        let start = &opened.start;
        if !(is_printed || is_objects(start) || (has_object_extension(path) && sniff::mentions_objects(start))) {
            return Ok(());
        }
        if size > MAX_BYTES {
            return Err(Problem::TooLarge);
        }
        let text = opened.whole()?;
        self.earn_room(&text);
        if is_printed || sniff::mentions_wanted_kind(&text) {
            return self.add_text(&origin, Some(path), text);
        }
        // A chart's template, say, which need not parse.
        if let Err(problem) = self.add_objects(&origin, &text, 0) {
            self.omissions.warn(problem.at(origin));
        }
        Ok(())
    }
}

fn is_objects(start: &str) -> bool {
    let opens_json = || start.trim_start().starts_with(['{', '[']) && start.contains("\"apiVersion\"");
    sniff::mentions_objects(start) && (matches!(sniff::form(start), Form::Objects) || opens_json())
}
