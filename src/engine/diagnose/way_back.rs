//! Suggests undoing a change, where that is likely to help and cannot do harm.

use super::{
    bearing::{self, Bearing},
    command::Command,
};
use crate::{
    api::{Cause, ChangeFacts, ContainerRole, Difference, FailureReportSpec, Finding, Manager, Previous, Suggestion},
    text::pattern::Fixed,
};

/// A failure this soon after a rollout is put down to it, though no difference fits the cause.
const SOON_SECONDS: i64 = 600;
/// The same, for a cause that usually lies elsewhere.
const AT_ONCE_SECONDS: i64 = 15;

/// How Flyway, Django, Alembic, Rails, Liquibase, golang-migrate, goose, Prisma, Knex and their like say that they ran.
static MIGRATED: Fixed = Fixed::new(concat!(
    r"appl(?:ied|ying) (?:[1-9]\d* )?migrations?\b|migrations? (?:have been|were|was) (?:successfully )?applied",
    r"|Migrating (?:schema \S+ )?to |Applying \w+\.\d{4}_|Running upgrade |: migrated \(|Running Changeset",
    r"|ChangeSet \S+ ran successfully|\b\d+/u \w+ \(|successfully migrated|Batch \d+ run: |Migration \S+ has been executed",
));
static NOT_MIGRATED: Fixed = Fixed::new(r"\b(?:no|not|skip\w*) (?:\w+ ){0,2}(?:migrat|appl)");

/// Puts the way back before the finding's other steps.
pub fn suggest(namespace: &str, spec: &FailureReportSpec, main: &mut Finding) {
    let Some(change) = spec.change.as_deref() else { return };
    if change.from_revision.is_some() || change.replaced_by_revision.is_some() {
        main.suggestions.retain(|step| !step.command.contains(" rollout history "));
    }
    let step = WayBack { namespace, spec, change, cause: &main.cause }.step();
    main.suggestions.splice(..0, step);
}

struct WayBack<'a> {
    namespace: &'a str,
    spec: &'a FailureReportSpec,
    change: &'a ChangeFacts,
    cause: &'a Cause,
}

fn advice(text: String) -> Option<Suggestion> {
    Some(Suggestion { text, command: String::new() })
}

fn tells_of_a_migration(line: &str) -> bool {
    MIGRATED.is_match(line) && !NOT_MIGRATED.is_match(line)
}

impl WayBack<'_> {
    fn step(&self) -> Option<Suggestion> {
        let change = self.change;
        if change.replaced_by_revision.is_some() || self.spec.explained_by.is_some() {
            return None;
        }
        let container = self.spec.occurrences.last().and_then(|it| it.container.as_ref()).map_or("", |it| &it.name);
        let bearing = |difference| bearing::of(difference, self.cause, container);
        let first = change.differences.iter().find(|it| !matches!(bearing(it), Bearing::Slight | Bearing::Relief))?;
        let is_the_other_ends_fault =
            self.spec.dependency.as_ref().is_some_and(|it| it.state.is_the_other_ends_fault());
        // Old replicas often serve on only because they connected before it failed.
        if is_the_other_ends_fault && bearing(first) < Bearing::Named {
            return None;
        }
        let is_external = bearing::is_external(self.cause);
        let fits = bearing(first) >= Bearing::Fitting;
        if first.is_of_an_object() {
            return self.put_back(first).filter(|_| fits || self.is_at_once(first));
        }
        if change.previous == Some(Previous::Failing) {
            return None;
        }
        let is_proven = matches!(change.previous, Some(Previous::Serving | Previous::Succeeded) | None);
        let takes_relief_back = change.differences.iter().any(|it| bearing(it) == Bearing::Relief);
        if takes_relief_back
            && change.previous != Some(Previous::Serving)
            && (!fits || bearing::is_of_memory(self.cause))
        {
            return None;
        }
        let is_late = change.failed_after_seconds.is_some_and(|seconds| seconds > ChangeFacts::RECENT_SECONDS);
        if is_late && !is_proven && bearing(first) < Bearing::Named {
            return None;
        }
        let soon = if is_external { AT_ONCE_SECONDS } else { SOON_SECONDS };
        let follows = match change.previous {
            _ if self.spec.dependency.as_ref().is_some_and(|found| found.state.is_the_other_ends_fault()) => false,
            Some(Previous::Serving) => true,
            Some(Previous::Succeeded) | None => !is_external,
            _ => change.failed_after_seconds.is_some_and(|seconds| seconds <= soon),
        };
        match () {
            () if !fits && !follows => None,
            () if self.data_has_moved_on() => advice(
                "Do not roll back before you know that the old version can read the stored data as it is now.".into(),
            ),
            () if first.is_a_moved_tag() => self.pin(first),
            () => self.undo(),
        }
    }

    /// Whether the failure came with the first Pod, or the first reload, after the write.
    fn is_at_once(&self, write: &Difference) -> bool {
        let began = self.spec.episode_start().zip(write.at).map(|(began, at)| began.duration_since(at).as_secs());
        match self.change.previous {
            Some(Previous::Serving) => true,
            Some(Previous::Succeeded) if !bearing::is_external(self.cause) => true,
            _ => began.is_some_and(|seconds| (0..=120).contains(&seconds)),
        }
    }

    fn data_has_moved_on(&self) -> bool {
        let others =
            self.spec.occurrences.iter().filter_map(|it| it.pod.as_ref()).flat_map(|pod| &pod.other_containers);
        let logs = self.spec.occurrences.iter().filter_map(|it| it.log.as_ref());
        let has_migrated = logs.flat_map(|log| log.text.lines()).any(tells_of_a_migration)
            || others
                .into_iter()
                .any(|it| it.role == ContainerRole::Init && it.name.contains("migrat") && it.exit_code == Some(0));
        // Old replicas that still serve show that the old version can live with it.
        matches!(self.cause, Cause::SchemaMismatch | Cause::StoredDataUnusable)
            || (has_migrated && self.has_new_image() && self.change.previous != Some(Previous::Serving))
    }

    fn has_new_image(&self) -> bool {
        self.change.differences.iter().any(|it| it.field.ends_with("].image") || it.is_a_moved_tag())
    }

    /// Kubernetes keeps no earlier contents, and going back to another revision would leave the new ones in place.
    fn put_back(&self, write: &Difference) -> Option<Suggestion> {
        let (kind, name) = write.field.split_once(']')?.0.split_once('[')?;
        let kind = if kind == "secret" { "Secret" } else { "ConfigMap" };
        let managed = self.change.managed_by.as_ref().filter(|_| !write.manager.starts_with("kubectl"));
        let is_its_tool = |tool: &&Manager| match tool.kind.as_str() {
            Manager::HELM => write.manager == "helm",
            Manager::ARGO_CD => write.manager.starts_with("argocd"),
            Manager::FLUX => matches!(&*write.manager, "helm-controller" | "kustomize-controller"),
            _ => false,
        };
        match managed.filter(is_its_tool) {
            Some(manager) => self.through(manager, &format!("Undo the change to {kind} {name}")),
            None => advice(format!("Undo the change to {kind} {name}, then restart the Pods that have read it.")),
        }
    }

    /// Every revision names the same tag.
    fn pin(&self, moved: &Difference) -> Option<Suggestion> {
        let text = "The tag stands for another image than before. Name the image that worked by its digest.";
        let (_, container) = moved.field.strip_suffix("].imageID")?.split_once('[')?;
        let subject = &self.spec.subject;
        if !moved.from.contains('@') || self.change.managed_by.is_some() || self.change.to_revision.is_none() {
            return advice(text.into());
        }
        let set = self.kubectl("set image").value(&subject.kubectl_name());
        set.value(&format!("{container}={}", moved.from)).to(text)
    }

    fn undo(&self) -> Option<Suggestion> {
        let change = self.change;
        let what = match (change.from_revision, change.previous) {
            (Some(old), Some(Previous::Serving)) => format!("Go back to revision {old}, which still serves"),
            (Some(old), _) => format!("Go back to revision {old}"),
            (None, _) => format!("Go back to the settings of run {}", change.last_good_run),
        };
        let mut step = match (&change.managed_by, change.from_revision) {
            (Some(manager), _) => self.through(manager, &what),
            (None, Some(old)) => {
                let subject = &self.spec.subject;
                let undo = match subject.kind.as_str() {
                    "Rollout" => {
                        Command::new("kubectl argo rollouts undo").value(&subject.name).option("-n", self.namespace)
                    }
                    _ => self.kubectl("rollout undo").value(&subject.kubectl_name()),
                };
                undo.joined("--to-revision=", &old.to_string()).to(&format!("{what}."))
            }
            (None, None) => advice(format!("{what}.")),
        }?;
        if self.spec.subject.kind == "StatefulSet" {
            step.text += " Then delete the failing Pod, which a StatefulSet waits for and does not replace.";
        }
        if self.has_new_image() && self.may_have_written_data() {
            step.text += " First check that the new version has not converted the data on its volume.";
        }
        Some(step)
    }

    fn may_have_written_data(&self) -> bool {
        self.spec.occurrences.iter().any(|it| {
            it.log.as_ref().is_some_and(|log| !log.text.is_empty() || log.finding.is_some())
                && it.pod.iter().flat_map(|pod| &pod.volumes).any(|volume| volume.kind == "persistentVolumeClaim")
        })
    }

    fn through(&self, manager: &Manager, what: &str) -> Option<Suggestion> {
        let Manager { kind, name, namespace } = manager;
        let from = if name.is_empty() { String::new() } else { format!(" ({name})") };
        match kind.as_str() {
            Manager::HELM => {
                let namespace = if namespace.is_empty() { self.namespace } else { namespace };
                let rollback = Command::new("helm").option("-n", namespace).words("rollback").value(name);
                rollback
                    .to(&format!("{what}. This undoes the release's last upgrade; `helm history` lists the others."))
            }
            Manager::ARGO_CD => {
                advice(format!("{what}: revert the commit in Git, or Argo CD{from} will apply it again."))
            }
            Manager::FLUX => advice(format!("{what}: revert the commit in Git, or Flux{from} will apply it again.")),
            _ => advice(format!("{what}: undo the change in {kind} {name}, which owns the workload.")),
        }
    }

    fn kubectl(&self, words: &'static str) -> Command {
        Command::new("kubectl").option("-n", self.namespace).words(words)
    }
}
