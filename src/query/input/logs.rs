//! Finds the saved log of a container instance.

use std::{
    collections::HashMap,
    fs::File,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Error, Problem, text};
use crate::model::ContainerInstance;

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
    pod: String,
    is_previous: bool,
    content: Content,
}

#[derive(Clone)]
enum Content {
    File(PathBuf),
    Text(Arc<str>),
}

impl SavedLog {
    pub fn text(&self) -> Result<Arc<str>, Error> {
        match &self.content {
            Content::Text(text) => Ok(text.clone()),
            Content::File(path) => {
                let text = File::open(path).map_err(Problem::from).and_then(text::read_end);
                text.map(Arc::from).map_err(|problem| problem.at(&self.origin))
            }
        }
    }

    pub fn unreadable(&self, error: std::io::Error) -> Error {
        Problem::Read(error).at(&self.origin)
    }

    /// Whether the file's name holds the name as whole words, as `web-0_app.log` holds `web-0`.
    fn mentions(&self, name: &str) -> bool {
        let words = |text: &str| format!("-{}-", text.replace(['_', '.', ' '], "-"));
        words(&self.stem).contains(&words(name))
    }
}

#[derive(Default)]
pub struct SavedLogs {
    logs: Vec<SavedLog>,
    /// The `logs.txt` files of a `cluster-info dump`, which are read only for the Pods that failed.
    dump_files: Vec<PathBuf>,
}

pub(super) fn has_dumped_logs(text: &str) -> bool {
    text.starts_with(DUMP_START) || text.contains(&format!("\n{DUMP_START}"))
}

impl SavedLogs {
    pub fn is_empty(&self) -> bool {
        self.logs.is_empty() && self.dump_files.is_empty()
    }

    pub(super) fn add_file(&mut self, path: &Path, is_named: bool) {
        self.add(&path.display().to_string(), Some(path), is_named, Content::File(path.into()));
    }

    pub(super) fn add_text(&mut self, origin: &str, path: Option<&Path>, text: String) {
        self.add(origin, path, true, Content::Text(text.into()));
    }

    pub(super) fn add_dump_file(&mut self, path: &Path) {
        self.dump_files.push(path.into());
    }

    fn add(&mut self, origin: &str, path: Option<&Path>, is_named: bool, content: Content) {
        let mut names = path.into_iter().flat_map(Path::iter).rev().map(|name| name.to_string_lossy().into_owned());
        let mut stem = names.next().unwrap_or_else(|| "stdin".into());
        let mut strip = |suffix: &str| stem.strip_suffix(suffix).map(str::len).map(|end| stem.truncate(end)).is_some();
        for extension in [".gz", ".txt", ".log"] {
            strip(extension);
        }
        let is_previous = [".previous", "-previous", "_previous"].into_iter().any(strip) || stem == "previous";
        let (pod, namespace) = (names.next().unwrap_or_default(), names.next().unwrap_or_default());
        self.logs.push(SavedLog { origin: origin.into(), stem, is_named, namespace, pod, is_previous, content });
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
            self.add(&format!("{origin} ({pod}/{container})"), Some(&path), false, Content::Text(log.into()));
        }
    }

    /// Pairs each instance with its log, by container ID, and gives the logs that are left over.
    pub fn assign(mut self, wanted: &[ContainerInstance]) -> Result<(HashMap<String, SavedLog>, Vec<SavedLog>), Error> {
        for path in std::mem::take(&mut self.dump_files) {
            let is_wanted =
                |instance: &ContainerInstance| path.parent().is_some_and(|pod| pod.ends_with(&instance.pod));
            if wanted.is_empty() || wanted.iter().any(is_wanted) {
                let text = File::open(&path).map_err(Problem::from).and_then(text::read_end);
                self.take_dumped(&path.display().to_string(), &text.map_err(|problem| problem.at(path.display()))?);
            }
        }
        let mut by_container: HashMap<_, Vec<_>> = HashMap::new();
        self.logs.iter().for_each(|log| by_container.entry((&log.pod, &log.stem)).or_default().push(log));
        let is_only_container = |instance: &ContainerInstance| {
            wanted.iter().all(|other| other.pod == instance.pod && other.container == instance.container)
        };
        let mut assigned = HashMap::new();
        for instance in wanted {
            let laid_out = by_container.get(&(&instance.pod, &instance.container)).cloned().unwrap_or_default();
            let is_elsewhere = |log: &SavedLog| {
                log.namespace != instance.namespace
                    && (laid_out.iter().any(|other| other.namespace == instance.namespace)
                        || wanted.iter().any(|other| other.namespace == log.namespace && other.pod == log.pod))
            };
            let mut candidates: Vec<_> = laid_out.iter().copied().filter(|log| !is_elsewhere(log)).collect();
            if candidates.is_empty() {
                candidates = self.loose(instance, is_only_container(instance));
            }
            let has_earlier = wanted.iter().any(|other| {
                other.superseded && other.pod_uid == instance.pod_uid && other.container == instance.container
            });
            let previous = candidates.iter().find(|log| log.is_previous);
            let current = candidates.iter().find(|log| !log.is_previous);
            let chosen = match (instance.superseded, instance.finished_at) {
                (true, _) => previous,
                // A waiting container's last instance answers to both; a running one only to its own.
                (false, Some(_)) if !has_earlier => {
                    let has_text = |log: &&&SavedLog| log.text().is_ok_and(|text| !text.trim().is_empty());
                    current.filter(has_text).or(previous).or(current)
                }
                (false, _) => current,
            };
            assigned.extend(chosen.map(|log| (instance.container_id.clone(), (*log).clone())));
        }
        let is_used = |log: &SavedLog| {
            assigned
                .values()
                .any(|used| (&used.namespace, &used.pod, &used.stem) == (&log.namespace, &log.pod, &log.stem))
        };
        let left_over = self.logs.iter().filter(|log| !is_used(log)).cloned().collect();
        Ok((assigned, left_over))
    }

    /// The logs outside the layout that can only be this container's.
    fn loose(&self, instance: &ContainerInstance, is_only_container: bool) -> Vec<&SavedLog> {
        let tests: [&dyn Fn(&SavedLog) -> bool; 4] = [
            &|log| log.stem.replace(['_', '.'], "-").ends_with(&format!("{}-{}", instance.pod, instance.container)),
            &|log| log.stem == instance.pod,
            &|log| {
                is_only_container && log.is_named && (log.mentions(&instance.container) || log.mentions(&instance.pod))
            },
            &|log| is_only_container && log.is_named && self.logs.iter().all(|other| other.stem == log.stem),
        ];
        let matches = tests.iter().map(|test| self.logs.iter().filter(|log| test(log)).collect::<Vec<_>>());
        matches.into_iter().find(|logs| !logs.is_empty()).unwrap_or_default()
    }
}
