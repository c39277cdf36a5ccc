//! A selector that selects nothing, and just misses a workload or has been edited away from one.

use crate::{
    api::{Mismatch, ServiceField},
    engine::owners::subject_of_pod,
    model::{Labels, Meta, service::Service},
};

/// Words of the labels that a controller moves from Pod to Pod, so that at times no Pod has them.
const MOVING: [&str; 10] =
    ["role", "leader", "active", "primary", "master", "hash", "pod-name", "index", "serving", "ready"];
/// Values that take a Service out of use.
const PARKED: [&str; 9] =
    ["none", "nothing", "disabled", "off", "maintenance", "parked", "dummy", "placeholder", "paused"];

/// For a Service that selects no Pod and no workload's template. `pods` and `services` are those of its namespace.
pub fn selector_mismatch<'a>(
    service: &Service,
    pods: impl Iterator<Item = &'a Meta>,
    services: &[&Service],
) -> Option<Mismatch> {
    let misses = pods.filter_map(|pod| near_miss(service, pod, services));
    // The workload of its own name comes first.
    misses.min_by_key(|it| (it.workload.name != stem(&service.metadata.name), it.workload.name.clone()))
}

fn near_miss(service: &Service, pod: &Meta, services: &[&Service]) -> Option<Mismatch> {
    let mut unmet = service.spec.selector.iter().filter(|(key, value)| pod.label(key) != Some(value));
    let ((key, wanted), None) = (unmet.next()?, unmet.next()) else { return None };
    if is_moving(key) || is_parked(wanted) || is_parked(key) {
        return None;
    }
    let (workload, name) = (subject_of_pod(pod), stem(&service.metadata.name));
    let is_same_key = |other: &str| is_near(key, other) || (names_the_app(key) && names_the_app(other));
    let under_other_key = pod.labels.iter().find(|(other, value)| *value == wanted && is_same_key(other));
    let has = pod.labels.get_key_value(key).or(under_other_key);
    let is_slip = has.is_some_and(|(other, value)| {
        // A Service and a workload that each go by their own name are two things, however alike.
        let are_two = wanted == name && *value == workload.name && value != wanted;
        other != key || (is_near(wanted, value) && !are_two)
    });
    let is_served = || services.iter().any(|other| other.selects(|key| pod.label(key)));
    let is_namesake = workload.name == name || has.is_some_and(|(key, value)| names_the_app(key) && value == name);
    let is_meant = match (is_namesake, is_slip) {
        (true, true) => true,
        (true, false) => workload.name == name || !is_served(),
        (false, true) => name.starts_with(&workload.name) || !is_served(),
        (false, false) => false,
    };
    (is_meant && workload.kind != "Job").then(|| Mismatch {
        field: ServiceField::Selector,
        service_has: format!("{key}={wanted}"),
        pods_have: has.map(|(key, value)| format!("{key}={value}")).unwrap_or_default(),
        workload,
        ..Mismatch::default()
    })
}

/// For such a Service whose selector was `earlier` until an edit. The Pods that it had then are the ones meant for it.
pub fn cut_off<'a>(service: &Service, earlier: &Labels, pods: impl Iterator<Item = &'a Meta>) -> Option<Mismatch> {
    let new = || service.spec.selector.iter().filter(|(key, value)| earlier.get(*key) != Some(value));
    let is_on_purpose =
        new().all(|(key, _)| is_moving(key)) || new().any(|(key, value)| is_parked(key) || is_parked(value));
    if earlier.is_empty() || is_on_purpose {
        return None;
    }
    let had = pods.filter(|pod| earlier.iter().all(|(key, value)| pod.label(key) == Some(value)));
    let workload =
        had.map(subject_of_pod).filter(|it| it.kind != "Job").min_by(|one, other| one.name.cmp(&other.name))?;
    let written =
        |labels: &Labels| labels.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(",");
    Some(Mismatch {
        field: ServiceField::Selector,
        service_has: written(&service.spec.selector),
        pods_have: written(earlier),
        workload,
        is_cut_off: true,
        ..Mismatch::default()
    })
}

/// The selector that [`cut_off`] was given.
pub fn earlier_selector(mismatch: &Mismatch) -> Option<Labels> {
    let labels = mismatch.pods_have.split(',').filter_map(|label| label.split_once('='));
    mismatch.is_cut_off.then(|| labels.map(|(key, value)| (key.into(), value.into())).collect())
}

fn is_parked(text: &str) -> bool {
    text.to_lowercase().split(['-', '_', '.', '/']).any(|word| PARKED.contains(&word))
}

fn is_moving(key: &str) -> bool {
    MOVING.iter().any(|word| key.to_lowercase().contains(word))
}

/// What a selector asks of the Pods among which a role moves, if it asks for such a role and for more.
pub fn without_moving_labels(selector: &Labels) -> Option<Labels> {
    let mut rest = selector.clone();
    rest.retain(|key, _| !is_moving(key));
    (!rest.is_empty() && rest.len() < selector.len()).then_some(rest)
}

fn names_the_app(key: &str) -> bool {
    matches!(key, "app" | "name" | "run" | "k8s-app" | "application" | "app.kubernetes.io/name")
}

fn stem(name: &str) -> &str {
    ["-svc", "-service", "-headless"].iter().find_map(|suffix| name.strip_suffix(suffix)).unwrap_or(name)
}

/// Whether one could be a slip of the hand for the other. Names that differ by a number or by a letter of their own,
/// as `shard-1` and `shard-2` or `zone-a` and `zone-b` do, are siblings.
pub fn is_near(one: &str, other: &str) -> bool {
    let letters = |text: &str| text.to_lowercase().replace(['-', '_', '.'], "");
    let family = |text: &str| {
        let words = text.split(['-', '_', '.']).filter(|word| word.len() > 1);
        words.flat_map(str::chars).filter(|c| !c.is_ascii_digit()).collect::<String>()
    };
    if letters(one) == letters(other) {
        return true;
    }
    let allowed = match one.len().max(other.len()) {
        ..3 => 0,
        3..9 => 1,
        _ => 2,
    };
    one.len().abs_diff(other.len()) <= allowed
        && family(one) != family(other)
        && strsim::osa_distance(&letters(one), &letters(other)) <= allowed
}
