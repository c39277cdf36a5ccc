//! Names the claims that cannot be bound and that no report covers, since only a Pod that waits is a failure.

use std::collections::BTreeMap;

use crate::{
    api::FailureReport,
    model::{Event, claim::Claim, lookup::CLAIMS},
    query::input::Objects,
    text::{cut_end, redact::Redactor},
    view,
};

const REASONS: [&str; 3] = ["ProvisioningFailed", "FailedBinding", "VolumeMismatch"];
const MAX_MESSAGE_BYTES: usize = 300;

pub fn unreported(
    objects: &Objects,
    reports: &[FailureReport],
    namespace: Option<&str>,
    redactor: &Redactor,
) -> Vec<String> {
    let is_refusal = |event: &Event| event.involved_object.kind == CLAIMS.name && REASONS.contains(&&*event.reason);
    let mut refused: BTreeMap<_, _> = objects
        .mentioning("Event", CLAIMS.name)
        .filter(is_refusal)
        .filter(|event| namespace.is_none_or(|wanted| wanted == event.metadata.namespace))
        .map(|event| ((event.metadata.namespace, event.involved_object.name), event.message))
        .collect();
    for claim in objects.mentioning::<Claim>(CLAIMS.name, "Bound").filter(|claim| claim.status.phase == "Bound") {
        refused.remove(&(claim.metadata.namespace, claim.metadata.name));
    }
    for report in reports {
        let pods = report.spec.occurrences.iter().filter_map(|occurrence| occurrence.pod.as_ref());
        for name in pods.flat_map(|pod| pod.claims()) {
            refused.remove(&(view::namespace(report).to_owned(), name));
        }
    }
    let sentence = |((namespace, name), message): (&(String, String), &String)| {
        let message = redactor.text(message);
        format!(
            "PersistentVolumeClaim {name} in {namespace} could not be bound: {}. Add a Pod that uses it for a diagnosis.",
            cut_end(message.trim_end_matches('.'), MAX_MESSAGE_BYTES)
        )
    };
    refused.iter().map(sentence).collect()
}
