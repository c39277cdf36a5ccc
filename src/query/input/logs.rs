//! The logs among the files, and whose each one says that it is.

mod assign;

use std::{
    collections::{BTreeMap, HashMap},
    fs::File,
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use regex::Regex;

use super::{MAX_FILES, Omissions, Problem, bundle::Bundle, paste::Label, sniff, text};

const DUMP_START: &str = "==== START logs for container ";
const DUMP_END: &str = "==== END logs for container ";

#[derive(Clone)]
pub struct SavedLog {
    /// The path, or what stands for one.
    pub origin: String,
    /// The file's name without `.previous.log` or the like. In the layout, it is the container's.
    pub stem: String,
    /// Whether a person named it, as opposed to its being found in a folder.
    pub is_named: bool,
    namespace: String,
    /// As opposed to guessed from a folder's name.
    is_namespace_stated: bool,
    pod: String,
    is_previous: bool,
    owner: Owner,
    content: Content,
}

/// How it is known whose log it is.
#[derive(Clone, Copy, PartialEq)]
enum Owner {
    /// Only its path may tell.
    ByPath,
    /// It names its Pod, and is no other's.
    Pod,
    /// It names its Pod's controller, in `pod`.
    Controller,
    /// It is what was left of a paste, and may be no log at all.
    Guess,
}

#[derive(Clone)]
pub(super) enum Content {
    File(PathBuf),
    Member { bundle: Arc<Bundle>, index: usize, size: u64 },
    Text(Arc<String>),
}

impl SavedLog {
    fn new(origin: &str, path: Option<&Path>, is_named: bool, content: Content) -> Self {
        let mut names = path.into_iter().flat_map(Path::iter).rev().map(|name| name.to_string_lossy().into_owned());
        let mut stem = names.next().unwrap_or_else(|| "stdin".into());
        let mut strip = |suffix: &str| {
            let end = stem.to_ascii_lowercase().strip_suffix(suffix).map(str::len);
            end.map(|end| stem.truncate(end)).is_some()
        };
        for extension in [".gz", ".txt", ".log", ".insecure"] {
            strip(extension);
        }
        let is_previous = [".previous", "-previous", "_previous"].into_iter().any(strip) || stem == "previous";
        let mut next = |skipped| names.nth(skipped).unwrap_or_default();
        let (stem, pod, namespace, owner) = if path.is_some_and(is_of_must_gather) {
            (next(1), next(1), next(1), Owner::Pod)
        } else {
            (stem, next(0), next(0), Owner::ByPath)
        };
        let is_namespace_stated = owner == Owner::Pod;
        Self { origin: origin.into(), stem, is_named, namespace, is_namespace_stated, pod, is_previous, owner, content }
    }

    /// Hands over the end of each log with its place in `logs`. A bundle is read once for all of its own.
    pub fn read_each(logs: &[Self], omissions: &mut Omissions, visit: &mut dyn FnMut(usize, &str)) {
        let mut bundled: BTreeMap<&str, (&Bundle, HashMap<usize, Vec<usize>>)> = BTreeMap::new();
        let mut hand_over = |places: &[usize], origin: &str, text: Result<&str, Problem>| match text {
            Ok(text) => {
                let text = &*text::straightened(text);
                let untimed = without_timestamps(text);
                places.iter().for_each(|place| visit(*place, untimed.as_deref().unwrap_or(text)));
            }
            Err(problem) => omissions.error(problem.at(origin)),
        };
        for (place, log) in logs.iter().enumerate() {
            match &log.content {
                Content::Text(text) => hand_over(&[place], &log.origin, Ok(text)),
                Content::File(path) => match File::open(path).map_err(Problem::from).and_then(text::end_of_file) {
                    Ok(text) => hand_over(&[place], &log.origin, Ok(&text)),
                    Err(problem) => hand_over(&[], &log.origin, Err(problem)),
                },
                Content::Member { bundle, index, .. } => {
                    let (_, wanted) = bundled.entry(&bundle.origin).or_insert_with(|| (bundle, HashMap::new()));
                    wanted.entry(*index).or_default().push(place);
                }
            }
        }
        for (bundle, mut wanted) in bundled.into_values() {
            let outcome = bundle.walk(&mut |member| {
                if let Some(places) = wanted.remove(&member.index) {
                    let origin = format!("{}/{}", bundle.origin, member.path.display());
                    match member.content.map_err(Problem::from).and_then(text::end_of_stream) {
                        Ok(text) => hand_over(&places, &origin, Ok(&text)),
                        Err(problem) => hand_over(&[], &origin, Err(problem)),
                    }
                }
                Ok(if wanted.is_empty() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
            });
            if let Err(problem) = outcome {
                hand_over(&[], &bundle.origin, Err(problem));
            }
        }
    }

    pub fn is_pasted(&self) -> bool {
        self.owner == Owner::Guess
    }

    /// An object that states no namespace is taken to be in `default`, so that one rules nothing out.
    pub fn may_be_in(&self, namespace: &str) -> bool {
        !self.is_namespace_stated || self.namespace == namespace || namespace == "default"
    }

    /// The name of the controller that it says it is of, or whose name its Pod's begins with.
    pub fn controller(&self) -> Option<&str> {
        match self.owner {
            Owner::Controller => Some(&self.pod),
            Owner::Pod => self.pod.rsplit_once('-').filter(|(_, suffix)| suffix.len() == 5).map(|(name, _)| name),
            Owner::ByPath | Owner::Guess => None,
        }
    }

    fn has_text(&self) -> bool {
        match &self.content {
            Content::Text(text) => !text.trim().is_empty(),
            // An empty file may still have a byte-order mark.
            Content::Member { size, .. } => *size > 4,
            Content::File(path) => {
                let text = File::open(path).map_err(Problem::from).and_then(text::end_of_file);
                text.is_ok_and(|text| !text.trim().is_empty())
            }
        }
    }
}

/// Takes off what `kubectl logs --timestamps` and must-gather put before every line.
fn without_timestamps(text: &str) -> Option<String> {
    static STAMP: LazyLock<Regex> =
        LazyLock::new(|| sniff::pattern(r"^[0-9-]{10}T[0-9:]{8}\.[0-9]{9}(?:Z|[+-][0-9:]{5})(?: |$)"));
    let mut untimed = String::new();
    for (number, line) in text.lines().enumerate() {
        match STAMP.find(line) {
            Some(stamp) => untimed.extend([line.get(stamp.end()..)?, "\n"]),
            // The end of a long log begins in the middle of a line.
            None if line.is_empty() || (number == 0 && text.len() > 1 << 20) => {}
            None => return None,
        }
    }
    Some(untimed)
}

/// `NAMESPACE/pods/POD/CONTAINER/CONTAINER/logs/current.log`, as `oc adm must-gather` and `inspect` write it.
pub(super) fn is_of_must_gather(path: &Path) -> bool {
    let names: Vec<_> = path.iter().rev().take(5).map(|name| name.to_string_lossy()).collect();
    let [file, logs, container, again, _pod] = names.as_slice() else { return false };
    logs == "logs" && container == again && (file.starts_with("current.") || file.starts_with("previous."))
}

pub(super) fn has_dumped_logs(text: &str) -> bool {
    text.starts_with(DUMP_START) || text.contains(&format!("\n{DUMP_START}"))
}

/// The Pod, the container and the rest of a line from `kubectl logs --prefix`.
fn prefix(line: &str) -> Option<(&str, &str, &str)> {
    let (names, rest) = line.strip_prefix("[pod/")?.split_once(']')?;
    let (pod, container) = names.split_once('/').filter(|_| names.len() < 320 && !names.contains(' '))?;
    Some((pod, container, rest.strip_prefix(' ').unwrap_or(rest)))
}

pub(super) fn is_prefixed(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    lines.take(sniff::MAX_PREAMBLE_LINES + 1).any(|line| prefix(line).is_some())
}

#[derive(Default)]
pub struct SavedLogs {
    logs: Vec<SavedLog>,
    /// The `logs.txt` files of a `cluster-info dump`, which are read only for the Pods that failed.
    dump_files: Vec<SavedLog>,
    bytes: usize,
}

impl SavedLogs {
    pub fn is_empty(&self) -> bool {
        self.logs.is_empty() && self.dump_files.is_empty()
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn is_overfull(&self) -> bool {
        self.logs.len() > MAX_FILES
    }

    fn push(&mut self, log: SavedLog) {
        if !self.is_overfull() {
            self.bytes += if let Content::Text(text) = &log.content { text.len() } else { 0 };
            self.logs.push(log);
        }
    }

    pub(super) fn add_file(&mut self, origin: &str, path: Option<&Path>, is_named: bool, content: Content) {
        self.push(SavedLog::new(origin, path, is_named, content));
    }

    pub(super) fn add_found(&mut self, origin: &str, path: &Path, content: Content) {
        self.add_file(origin, Some(path), false, content);
    }

    pub(super) fn add_dump_file(&mut self, origin: &str, path: &Path, content: Content) {
        self.dump_files.push(SavedLog::new(origin, Some(path), false, content));
    }

    pub(super) fn add_text(&mut self, origin: &str, path: Option<&Path>, is_named: bool, text: String) {
        self.add_or_split(SavedLog::new(origin, path, is_named, Content::Text(text.into())));
    }

    /// Takes the output of a `kubectl logs` command that was pasted with it.
    pub(super) fn add_labelled(&mut self, origin: &str, path: Option<&Path>, label: Label, text: &str) {
        let mut log = SavedLog::new(origin, path, true, Content::Text(text.to_owned().into()));
        log.is_previous |= label.is_previous;
        if !label.name.is_empty() {
            log.is_namespace_stated = !label.namespace.is_empty();
            log.owner = if label.is_of_controller { Owner::Controller } else { Owner::Pod };
            (log.namespace, log.pod, log.stem) = (label.namespace.into(), label.name.into(), label.container.into());
        }
        self.add_or_split(log);
    }

    pub(super) fn add_guess(&mut self, origin: &str, text: String) {
        self.push(SavedLog { owner: Owner::Guess, ..SavedLog::new(origin, None, false, Content::Text(text.into())) });
    }

    /// Drops what was left of a paste unless it reads like a log.
    pub fn check_guesses(&mut self, is_log: impl Fn(&str) -> bool) {
        self.logs
            .retain(|log| !matches!(&log.content, Content::Text(text) if log.owner == Owner::Guess && !is_log(text)));
    }

    fn add_or_split(&mut self, whole: SavedLog) {
        let text = match &whole.content {
            Content::Text(text) if is_prefixed(text) => text,
            _ => return self.push(whole),
        };
        let (mut by_container, mut last) = (BTreeMap::<_, String>::new(), None);
        for line in text.split_inclusive('\n') {
            let (container, rest) = match (prefix(line), last) {
                (Some((pod, container, rest)), _) => ((pod, container), rest),
                // A terminal has wrapped it.
                (None, Some(container)) if !sniff::is_terminal_noise(line) => (container, line),
                (None, _) => continue,
            };
            by_container.entry(container).or_default().push_str(rest);
            last = Some(container);
            if by_container.len() > MAX_FILES {
                break;
            }
        }
        // Of many containers, most have not failed.
        let is_named = whole.is_named && by_container.len() == 1;
        for ((pod, container), text) in by_container {
            self.push(SavedLog {
                origin: format!("{} ({pod}/{container})", whole.origin),
                stem: container.into(),
                is_named,
                namespace: whole.namespace.clone(),
                is_namespace_stated: whole.is_namespace_stated,
                pod: pod.into(),
                is_previous: whole.is_previous,
                owner: Owner::Pod,
                content: Content::Text(text.into()),
            });
        }
    }

    /// Takes the logs out of `kubectl cluster-info dump` text, and gives the rest with its lines where they were.
    pub(super) fn take_dumped(&mut self, origin: &str, text: &str) -> String {
        let mut rest = String::new();
        let mut open: Option<(&str, String)> = None;
        // The last section of a dump that was cut short has no end of its own.
        for line in text.split_inclusive('\n').chain([DUMP_END]) {
            match (&mut open, line.strip_prefix(DUMP_START)) {
                (None, None) if line == DUMP_END => {}
                (None, None) => rest.push_str(line.trim_end_matches('\n')),
                (None, Some(title)) => open = Some((title, String::new())),
                (Some((title, log)), _) => match line.split_once(DUMP_END) {
                    None => log.push_str(line),
                    Some((last, _)) => {
                        log.push_str(last);
                        self.add_dumped(origin, title, log);
                        open = None;
                    }
                },
            }
            rest.push('\n');
        }
        rest
    }

    /// `title` reads `app of pod shop/web-0 ====`.
    fn add_dumped(&mut self, origin: &str, title: &str, log: &str) {
        let mut words = title.split_whitespace();
        let (Some(container), Some((namespace, pod))) =
            (words.next(), words.nth(2).and_then(|pod| pod.split_once('/')))
        else {
            return;
        };
        if !log.starts_with("Request log error: ") {
            let path = Path::new(namespace).join(pod).join(format!("{container}.log"));
            let (origin, content) = (format!("{origin} ({pod}/{container})"), Content::Text(log.to_owned().into()));
            let log = SavedLog::new(&origin, Some(&path), false, content);
            self.push(SavedLog { owner: Owner::Pod, is_namespace_stated: true, ..log });
        }
    }
}
