//! Pairs each container instance with its saved log, in time that is linear in both.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use super::{Owner, SavedLog, SavedLogs};
use crate::{
    model::ContainerInstance,
    query::input::{MAX_GAIN, Objects, Omissions, Problem},
};

/// The words of a file's name that say it is a log, and not whose.
const PLAIN_NAMES: [&str; 9] = ["log", "logs", "output", "pod", "container", "crash", "current", "previous", "kubectl"];

type Shelf<'a, K> = HashMap<K, Vec<&'a SavedLog>>;

/// The logs by what they may be asked for, and what is being asked for.
struct Index<'a> {
    logs: &'a [SavedLog],
    /// By Pod and container. A log that names no container is under an empty one.
    laid_out: Shelf<'a, (&'a str, &'a str)>,
    /// By the end of a file's name, where that is a wanted `POD-CONTAINER`.
    by_ending: Shelf<'a, String>,
    by_stem: Shelf<'a, &'a str>,
    /// The wanted containers of each Pod.
    containers: HashMap<&'a str, HashSet<&'a str>>,
    pods: HashSet<(&'a str, &'a str)>,
    /// The folder of the Pod's file, if there is only one Pod.
    folder: Option<&'a Path>,
}

fn dashed(name: &str) -> String {
    name.replace(['_', '.', ' '], "-")
}

fn ending(instance: &ContainerInstance) -> String {
    dashed(&format!("{}-{}", instance.pod, instance.container))
}

impl SavedLogs {
    /// Gives the logs by container ID, and those that are left over.
    pub fn assign(
        mut self,
        wanted: &[ContainerInstance],
        objects: &Objects,
        omissions: &mut Omissions,
    ) -> (HashMap<String, SavedLog>, Vec<SavedLog>) {
        let pods: HashSet<_> = wanted.iter().map(|instance| &instance.pod).collect();
        let mut dumps = std::mem::take(&mut self.dump_files);
        let takes_all = !objects.has_workloads();
        dumps.retain(|dump| takes_all || pods.contains(&dump.pod));
        let (room, mut first_left_out) = (self.bytes + MAX_GAIN as usize, None);
        SavedLog::read_each(&dumps, omissions, &mut |place, text| match dumps.get(place) {
            Some(dump) if self.bytes < room => drop(self.take_dumped(&dump.origin, text)),
            dump => first_left_out = first_left_out.or(dump),
        });
        if let Some(dump) = first_left_out {
            omissions.error(Problem::TooManyLogs.at(&dump.origin));
        }

        let index = Index::new(&self.logs, wanted, objects.origin_of_only_pod());
        let superseded: HashSet<_> =
            wanted.iter().filter(|it| it.superseded).map(|it| (&it.pod_uid, &it.container)).collect();
        let mut assigned = HashMap::new();
        for instance in wanted {
            let candidates = index.candidates(instance);
            let previous = candidates.iter().find(|log| log.is_previous);
            let current = candidates.iter().find(|log| !log.is_previous);
            let chosen = match (instance.superseded, instance.finished_at) {
                (true, _) => previous,
                // A waiting container's last instance answers to both; a running one only to its own.
                (false, Some(_)) if !superseded.contains(&(&instance.pod_uid, &instance.container)) => {
                    current.filter(|log| previous.is_none() || log.has_text()).or(previous)
                }
                (false, _) => current,
            };
            assigned.extend(chosen.map(|log| (instance.container_id.clone(), (*log).clone())));
        }
        let used: HashSet<_> = assigned.values().map(|log| (&log.namespace, &log.pod, &log.stem)).collect();
        self.logs.retain(|log| !used.contains(&(&log.namespace, &log.pod, &log.stem)));
        drop(used);
        (assigned, self.logs)
    }
}

impl<'a> Index<'a> {
    fn new(logs: &'a [SavedLog], wanted: &'a [ContainerInstance], only_pod: Option<&'a str>) -> Self {
        let mut index = Self {
            logs,
            folder: only_pod.and_then(|origin| Path::new(origin).parent()),
            laid_out: Shelf::new(),
            by_ending: wanted.iter().map(|instance| (ending(instance), Vec::new())).collect(),
            by_stem: Shelf::new(),
            containers: HashMap::new(),
            pods: wanted.iter().map(|instance| (&*instance.namespace, &*instance.pod)).collect(),
        };
        for instance in wanted {
            index.containers.entry(&instance.pod).or_default().insert(&instance.container);
        }
        for log in logs {
            if matches!(log.owner, Owner::ByPath | Owner::Pod) {
                index.laid_out.entry((&log.pod, &log.stem)).or_default().push(log);
            }
            if log.owner == Owner::ByPath {
                index.by_stem.entry(&log.stem).or_default().push(log);
                let stem = dashed(&log.stem);
                for end in std::iter::successors(Some(stem.as_str()), |end| Some(end.split_once('-')?.1)) {
                    index.by_ending.get_mut(end).into_iter().for_each(|logs| logs.push(log));
                }
            }
        }
        index
    }

    fn candidates(&self, instance: &'a ContainerInstance) -> Vec<&'a SavedLog> {
        let is_alone_in_pod = self.containers.get(&*instance.pod).is_some_and(|names| names.len() == 1);
        let ways: [&dyn Fn() -> Vec<&'a SavedLog>; 5] = [
            &|| self.of_pod(instance, &instance.container),
            &|| if is_alone_in_pod { self.of_pod(instance, "") } else { Vec::new() },
            &|| self.by_ending.get(&ending(instance)).cloned().unwrap_or_default(),
            &|| self.by_stem.get(&*instance.pod).cloned().unwrap_or_default(),
            &|| if is_alone_in_pod && self.containers.len() == 1 { self.given_beside(instance) } else { Vec::new() },
        ];
        ways.iter().map(|way| way()).find(|logs| !logs.is_empty()).unwrap_or_default()
    }

    fn of_pod(&self, instance: &'a ContainerInstance, container: &'a str) -> Vec<&'a SavedLog> {
        let mut logs = self.laid_out.get(&(&*instance.pod, container)).cloned().unwrap_or_default();
        logs.retain(|log| log.may_be_in(&instance.namespace));
        let has_own = logs.iter().any(|log| log.namespace == instance.namespace);
        logs.retain(|log| {
            log.namespace == instance.namespace || !(has_own || self.pods.contains(&(&*log.namespace, &*log.pod)))
        });
        logs
    }

    /// When only one container has failed: the logs that a person gave, and that say nothing against being its.
    fn given_beside(&self, instance: &ContainerInstance) -> Vec<&'a SavedLog> {
        let is_its_container =
            |log: &SavedLog| log.stem.is_empty() || instance.container.is_empty() || log.stem == instance.container;
        // As whole words, as `web-0_app.log` holds `web-0`.
        let mentions =
            |log: &SavedLog, name: &str| format!("-{}-", dashed(&log.stem)).contains(&format!("-{}-", dashed(name)));
        let is_its = |log: &&SavedLog| mentions(log, &instance.container) || mentions(log, &instance.pod);
        let is_neighbour = |log: &&SavedLog| {
            let is_plain = || dashed(&log.stem).split('-').all(|word| PLAIN_NAMES.contains(&word));
            self.folder.is_some() && Path::new(&log.origin).parent() == self.folder && (is_its(log) || is_plain())
        };
        let is_given = |log: &&SavedLog| log.is_named || log.owner == Owner::Guess || is_neighbour(log);
        let mut given: Vec<_> =
            self.logs.iter().filter(is_given).filter(|log| log.may_be_in(&instance.namespace)).collect();
        given.retain(|log| match log.owner {
            Owner::Pod => log.pod == instance.pod && is_its_container(log),
            Owner::Controller => instance.pod.starts_with(&format!("{}-", log.pod)) && is_its_container(log),
            Owner::ByPath | Owner::Guess => true,
        });
        if given.iter().any(|log| log.owner != Owner::Guess) {
            given.retain(|log| log.owner != Owner::Guess);
        }
        if given.iter().any(is_its) {
            given.retain(is_its);
        } else if given.iter().any(|log| given.first().is_some_and(|first| first.stem != log.stem)) {
            given.clear();
        }
        given
    }
}
