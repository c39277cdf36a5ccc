//! Cleans every free-text field of a report.

use super::{
    Redactor, known,
    scan::{foot, head},
};
use crate::{
    api::{ContainerFacts, EventRecord, FailureReportSpec, Handler, Occurrence, PodFacts, Secrets},
    text::plain,
};

/// The kubelet's own limit for a termination message.
const TERMINATION_MESSAGE_BYTES: usize = 4096;
const MESSAGE_BYTES: usize = 2048;
pub(super) const NAME_BYTES: usize = 512;
const ARGUMENT_BYTES: usize = 1024;
const COMMAND_BYTES: usize = 4096;
const ELLIPSIS: &str = " […] ";

impl Redactor {
    /// Makes every message, event, command and argument plain, masked and of bounded length. A log loses only what is masked there.
    pub fn clean_spec(&self, spec: &mut FailureReportSpec) {
        if let Some(found) = &mut spec.dependency {
            let labels = found.mismatch.iter_mut().flat_map(|it| [&mut it.service_has, &mut it.pods_have]);
            labels.chain([&mut found.address, &mut found.service]).for_each(|text| self.clean(text, NAME_BYTES));
        }
        if let Some(job) = &mut spec.job {
            self.clean_status(&mut job.reason, &mut job.message);
            bound(&mut job.failed_indexes, NAME_BYTES);
            self.clean_events(&mut job.events);
        }
        if let Some(node) = &mut spec.node {
            self.clean_status(&mut node.reason, &mut node.message);
            node.affected.iter_mut().for_each(|pod| self.clean(&mut pod.state, NAME_BYTES));
            self.clean_events(&mut node.events);
        }
        spec.change.iter_mut().for_each(|change| self.clean_change(change));
        spec.claims.iter_mut().for_each(|claim| self.clean_claim(claim));
        spec.occurrences.iter_mut().for_each(|occurrence| self.clean_occurrence(occurrence));
    }

    /// Does for one occurrence what [`Self::clean_spec`] does for a report. What is masked in one of its texts is masked
    /// in all of them.
    pub fn clean_occurrence(&self, occurrence: &mut Occurrence) {
        let secrets = self.mask_each(occurrence);
        for (message, max_bytes) in messages(occurrence) {
            known::mask(message, &secrets);
            bound(message, max_bytes);
        }
        for command in commands(occurrence) {
            command.iter_mut().for_each(|argument| known::mask(argument, &secrets));
            bound_command(command);
        }
        if let Some(log) = &mut occurrence.log {
            known::mask(&mut log.text, &secrets);
        }
        self.clean_names(occurrence);
    }

    /// What would be masked in the occurrence.
    pub fn secrets_in(&self, mut occurrence: Occurrence) -> Secrets {
        self.mask_each(&mut occurrence)
    }

    fn mask_each(&self, occurrence: &mut Occurrence) -> Secrets {
        let mut secrets = occurrence.log.as_mut().map(|log| std::mem::take(&mut log.secrets)).unwrap_or_default();
        if let Some(container) = &mut occurrence.container {
            self.arguments(container.command.iter_mut().chain(&mut container.args), &mut secrets);
            handlers(container).for_each(|handler| self.arguments(&mut handler.command, &mut secrets));
        }
        messages(occurrence).for_each(|(message, _)| *message = self.text_with(message, &mut secrets));
        secrets
    }

    fn clean_names(&self, occurrence: &mut Occurrence) {
        if let Some(pod) = &mut occurrence.pod {
            self.clean_pod(pod);
        }
        if let Some(container) = &mut occurrence.container {
            self.clean_container(container);
        }
        let labels = occurrence.mismatch.iter_mut().flat_map(|it| [&mut it.service_has, &mut it.pods_have]);
        labels.for_each(|text| self.clean(text, NAME_BYTES));
        if let Some(cron_job) = &mut occurrence.cron_job {
            self.clean(&mut cron_job.schedule, NAME_BYTES);
            self.clean(&mut cron_job.time_zone, NAME_BYTES);
        }
        let ended = occurrence.termination.iter_mut().map(|ended| &mut ended.reason);
        let waiting = occurrence.waiting.iter_mut().map(|waiting| &mut waiting.reason);
        let events = occurrence.events.iter_mut().flat_map(|it| [&mut it.reason, &mut it.kind, &mut it.container]);
        ended.chain(waiting).chain(events).for_each(|name| self.clean(name, NAME_BYTES));
    }

    fn clean_pod(&self, pod: &mut PodFacts) {
        let reasons = pod.conditions.iter_mut().map(|condition| &mut condition.reason).chain([&mut pod.reason]);
        let sources = pod.volumes.iter_mut().map(|volume| &mut volume.source);
        let images = pod.other_containers.iter_mut().map(|container| &mut container.image);
        reasons.chain(sources).chain(images).for_each(|text| self.clean(text, NAME_BYTES));
    }

    fn clean_container(&self, container: &mut ContainerFacts) {
        self.clean(&mut container.image, NAME_BYTES);
        self.clean(&mut container.working_dir, NAME_BYTES);
        for name in container.mounts.iter_mut().map(|mount| &mut mount.path).chain(&mut container.env_names) {
            *name = plain(name).into_owned();
            bound(name, NAME_BYTES);
        }
    }

    pub(super) fn clean_events(&self, events: &mut [EventRecord]) {
        for event in events {
            self.clean_status(&mut event.reason, &mut event.message);
            self.clean(&mut event.kind, NAME_BYTES);
            self.clean(&mut event.container, NAME_BYTES);
        }
    }

    fn clean_status(&self, reason: &mut String, message: &mut String) {
        self.clean(reason, NAME_BYTES);
        self.clean(message, MESSAGE_BYTES);
    }

    fn clean(&self, text: &mut String, max_bytes: usize) {
        *text = self.text(text);
        bound(text, max_bytes);
    }
}

/// The occurrence's free texts other than its log and commands, each with the most bytes that are kept of it.
pub fn messages(occurrence: &mut Occurrence) -> impl Iterator<Item = (&mut String, usize)> {
    let Occurrence { pod, container, termination, waiting, events, log, .. } = occurrence;
    let of_pod = pod
        .iter_mut()
        .flat_map(|pod| pod.conditions.iter_mut().map(|condition| &mut condition.message).chain([&mut pod.message]));
    let long =
        of_pod.chain(waiting.iter_mut().map(|it| &mut it.message)).chain(events.iter_mut().map(|it| &mut it.message));
    let targets = container.iter_mut().flat_map(handlers).map(|handler| &mut handler.target);
    let short = targets.chain(log.iter_mut().map(|log| &mut log.detail));
    (termination.iter_mut().map(|ended| (&mut ended.message, TERMINATION_MESSAGE_BYTES)))
        .chain(long.map(|message| (message, MESSAGE_BYTES)))
        .chain(short.map(|message| (message, NAME_BYTES)))
}

/// The container's command, its arguments, and the commands of its probes and hooks.
pub fn commands(occurrence: &mut Occurrence) -> Vec<&mut Vec<String>> {
    let Some(container) = &mut occurrence.container else { return Vec::new() };
    let ContainerFacts { command, args, liveness_probe, readiness_probe, startup_probe, post_start, pre_stop, .. } =
        container;
    let probes = [liveness_probe, readiness_probe, startup_probe].into_iter().flatten().map(|probe| &mut probe.handler);
    let handlers = probes.chain([post_start, pre_stop].into_iter().flatten());
    handlers.map(|handler| &mut handler.command).chain([command, args]).collect()
}

fn handlers(container: &mut ContainerFacts) -> impl Iterator<Item = &mut Handler> {
    let probes = [&mut container.liveness_probe, &mut container.readiness_probe, &mut container.startup_probe];
    let hooks = [&mut container.post_start, &mut container.pre_stop];
    probes.into_iter().flatten().map(|probe| &mut probe.handler).chain(hooks.into_iter().flatten())
}

/// Cuts out the middle: a message begins with what was tried, and ends with why it failed.
pub(super) fn bound(text: &mut String, max_bytes: usize) {
    if text.len() > max_bytes {
        let room = max_bytes - ELLIPSIS.len();
        *text = [head(text, room / 3), ELLIPSIS, foot(text, room - room / 3)].concat();
    }
}

fn bound_command(arguments: &mut Vec<String>) {
    let mut total = 0;
    let beyond = arguments.iter_mut().position(|argument| {
        bound(argument, ARGUMENT_BYTES);
        total += argument.len() + 3;
        total > COMMAND_BYTES
    });
    if let Some(beyond) = beyond {
        arguments.truncate(beyond);
        arguments.push(ELLIPSIS.trim().to_owned());
    }
}
