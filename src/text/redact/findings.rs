//! Masks generated-looking tokens in a finding's own sentences, which travel further than the log that they quote.

use std::{cell::LazyCell, collections::HashSet};

use super::{
    Span,
    generated::{UNANNOUNCED, is_generated_run, is_mixed_and_generated, is_word, runs, starts_with_uuid},
    known,
    scan::{before, from, leading},
};
use crate::api::{FailureReportSpec, Finding, Occurrence};

/// Leaves the quotations alone: they are read by those who may read the log beside them.
pub fn mask_findings<'a>(findings: impl Iterator<Item = &'a mut Finding>, namespace: &str, spec: &FailureReportSpec) {
    let identifiers = LazyCell::new(|| identifiers(spec).into_iter().chain([namespace]).flat_map(runs).collect());
    let evidence = LazyCell::new(|| serde_json::to_string(spec).unwrap_or_default());
    let is_known = |run: &str| {
        let identifiers: &HashSet<&str> = &identifiers;
        identifiers.contains(run) || (run.len() >= UNANNOUNCED && identifiers.iter().any(|it| it.starts_with(run)))
    };
    // What is nowhere in the evidence was written by a rule's author, such as a link to a document.
    let is_secret = |token: &str| {
        !runs(token).all(is_known) && runs(token).max_by_key(|run| run.len()).is_some_and(|run| evidence.contains(run))
    };
    for finding in findings {
        let steps = finding.suggestions.iter_mut().flat_map(|step| [&mut step.text, &mut step.command]);
        for sentence in steps.chain([&mut finding.summary, &mut finding.address]).chain(&mut finding.advisories) {
            let mut tokens = generated_tokens(sentence);
            tokens.retain(|token| sentence.get(token.clone()).is_some_and(is_secret));
            known::replace(sentence, tokens);
        }
    }
}

/// For quotations that are about to leave the cluster.
pub fn mask_quotations(finding: &mut Finding, namespace: &str, spec: &FailureReportSpec) {
    let advisories = finding.evidence.iter().map(|item| item.quote.clone()).collect();
    let mut as_sentences = Finding { advisories, ..Finding::default() };
    mask_findings([&mut as_sentences].into_iter(), namespace, spec);
    finding.evidence.iter_mut().zip(as_sentences.advisories).for_each(|(item, masked)| item.quote = masked);
}

fn generated_tokens(text: &str) -> Vec<Span> {
    let mut tokens = Vec::new();
    // Runs that only punctuation parts, as in base64, are also judged together.
    let mut group: Option<Span> = None;
    let mut at = 0;
    while at < text.len() {
        let run = leading(from(text, at), |character| character.is_ascii_alphanumeric());
        let is_uuid = starts_with_uuid(from(text, at));
        let end = at + if is_uuid { 36 } else { run.len() };
        let is_digest = ["sha256:", "sha512:", "sha256-"].iter().any(|kind| before(text, at).ends_with(kind));
        let is_plain = is_uuid || is_digest || is_plain_word(run);
        if !is_plain && is_generated_run(run, UNANNOUNCED) {
            tokens.push(at..end);
        }
        if !is_plain && !run.is_empty() {
            group = Some(group.map_or(at, |group| group.start)..end);
        }
        let next = from(text, end).chars().next();
        if is_plain || !next.is_some_and(|next| "+/_-!#$%^&*~".contains(next)) {
            let is_generated =
                |it: &Span| text.get(it.clone()).is_some_and(|it| is_mixed_and_generated(it, UNANNOUNCED));
            tokens.extend(group.take().filter(is_generated));
        }
        at = end + next.map_or(1, char::len_utf8);
    }
    tokens
}

/// Such as the `var` and `Settings` around a token in a path.
fn is_plain_word(run: &str) -> bool {
    match run.len() {
        ..3 => false,
        3 => run.bytes().all(|byte| byte.is_ascii_lowercase()),
        _ => is_word(run) && !is_generated_run(run, 4),
    }
}

fn identifiers(spec: &FailureReportSpec) -> Vec<&str> {
    let mut names = vec![&spec.subject.name];
    names.extend(spec.owner.iter().map(|owner| &owner.name));
    names.extend(spec.explained_by.iter().map(|related| &related.name));
    for found in spec.dependency.iter() {
        names.extend([&found.namespace].into_iter().chain(found.workload.iter().map(|workload| &workload.name)));
        names.extend(found.similar.iter().chain(&found.network_policies));
        // The name of a Service that does not exist is only a word from a log.
        names.extend((found.state != crate::api::DependencyState::NoSuchService).then_some(&found.service));
    }
    if let Some(node) = &spec.node {
        names.extend([&node.facts.name, &node.boot_id, &node.facts.kubelet_version, &node.facts.runtime]);
        names.extend(node.affected.iter().flat_map(|pod| [&pod.namespace, &pod.name, &pod.workload, &pod.container]));
    }
    for change in spec.change.iter() {
        names.extend(change.managed_by.iter().map(|manager| &manager.name).chain([&change.last_good_run]));
        names.extend(change.differences.iter().map(|it| if it.is_a_moved_tag() { &it.from } else { &it.field }));
    }
    for claim in &spec.claims {
        names.extend(claim.held_by.iter().flat_map(|it| [&it.pod, &it.node]).chain([&claim.name, &claim.volume_name]));
        names.extend(claim.volumes.iter().flatten().map(|volume| &volume.name).chain(&claim.storage_class));
    }
    spec.occurrences.iter().for_each(|occurrence| add_identifiers(occurrence, &mut names));
    let mut names: Vec<&str> = names.into_iter().map(String::as_str).collect();
    names.extend(spec.occurrences.iter().flat_map(objects_in_messages));
    names
}

fn add_identifiers<'a>(occurrence: &'a Occurrence, names: &mut Vec<&'a String>) {
    names.extend(occurrence.node.iter().map(|node| &node.name));
    names.extend(occurrence.mismatch.iter().flat_map(|it| [&it.service_has, &it.pods_have, &it.workload.name]));
    for group in &occurrence.candidates {
        names.extend(group.untolerated_taints.iter().chain([&group.example]));
    }
    if let Some(pod) = &occurrence.pod {
        names.extend([&pod.name, &pod.uid, &pod.service_account, &pod.priority_class]);
        names.extend(pod.image_pull_secrets.iter().chain(&pod.finalizers).chain(&pod.scheduling_gates));
        names.extend(pod.node_selector.iter().flat_map(|(label, value)| [label, value]).chain(&pod.node_affinity));
        names.extend(pod.volumes.iter().flat_map(|volume| [&volume.name, &volume.source]));
        names.extend(pod.other_containers.iter().flat_map(|other| [&other.name, &other.image]));
    }
    if let Some(container) = &occurrence.container {
        names.extend([&container.name, &container.id, &container.image, &container.image_id, &container.working_dir]);
        names.extend(container.env_names.iter().chain(&container.env_from));
        names.extend(container.mounts.iter().map(|mount| &mount.path));
    }
}

/// The Secrets and ConfigMaps that single variables refer to are named only by the kubelet.
fn objects_in_messages(occurrence: &Occurrence) -> impl Iterator<Item = &str> {
    let waiting = occurrence.waiting.iter().filter(|waiting| waiting.reason == "CreateContainerConfigError");
    waiting.map(|waiting| waiting.message.as_str())
}
