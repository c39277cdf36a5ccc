//! The facts of a Pod.

use std::collections::BTreeMap;

use k8s_openapi::{api::core::v1 as core, apimachinery::pkg::api::resource::Quantity};

use crate::{
    api::{ContainerRole, OtherContainer, PodCondition, PodFacts, Volume, quantity},
    engine::state::nodes::required_terms,
    model::{Condition, ContainerStatus, Pod},
};

/// The most entries of any one list in a Pod's spec that a report holds.
pub const MAX_LISTED: usize = 40;

pub fn facts(pod: &Pod, spec: &core::PodSpec, container: &str, requests: &BTreeMap<String, f64>) -> PodFacts {
    let shows_a_problem = |condition: &&Condition| {
        condition.is_true()
            == matches!(
                &*condition.kind,
                "DisruptionTarget" | "PodResizePending" | "PodResizeInProgress" | "AllContainersRestarting"
            )
    };
    let others = pod.containers().filter(|(_, status)| status.name != container).take(MAX_LISTED);
    PodFacts {
        name: pod.metadata.name.clone(),
        uid: pod.metadata.uid.clone(),
        phase: pod.status.phase.clone(),
        reason: pod.status.reason.clone(),
        message: pod.status.message.clone(),
        created_at: pod.metadata.creation_timestamp,
        deletion_started_at: pod.metadata.deletion_started_at(),
        finalizers: pod
            .metadata
            .finalizers
            .iter()
            .filter(|_| pod.metadata.deletion_timestamp.is_some())
            .cloned()
            .collect(),
        conditions: pod.status.conditions.iter().filter(shows_a_problem).take(MAX_LISTED).map(condition).collect(),
        completion_index: pod.completion_index(),
        restart_policy: pod.spec.restart_policy.clone(),
        grace_period_seconds: spec.termination_grace_period_seconds,
        active_deadline_seconds: spec.active_deadline_seconds,
        service_account: spec.service_account_name.clone().unwrap_or_default(),
        service_links_disabled: spec.enable_service_links == Some(false),
        host_network: spec.host_network == Some(true),
        scheduler: spec.scheduler_name.clone().filter(|name| name != "default-scheduler").unwrap_or_default(),
        priority_class: spec.priority_class_name.clone().unwrap_or_default(),
        image_pull_secrets: spec
            .image_pull_secrets
            .iter()
            .flatten()
            .take(MAX_LISTED)
            .map(|secret| secret.name.clone())
            .collect(),
        scheduling_gates: spec
            .scheduling_gates
            .iter()
            .flatten()
            .take(MAX_LISTED)
            .map(|gate| gate.name.clone())
            .collect(),
        resource_claims: (spec.resource_claims.iter().flatten().take(MAX_LISTED))
            .filter_map(|claim| claim.resource_claim_name.clone().or(claim.resource_claim_template_name.clone()))
            .collect(),
        node_selector: spec.node_selector.clone().into_iter().flatten().take(MAX_LISTED).collect(),
        node_affinity: required_terms(spec).iter().take(MAX_LISTED).map(selector_syntax).collect(),
        requests: requests
            .iter()
            .map(|(resource, amount)| (resource.clone(), quantity::format(resource, *amount)))
            .collect(),
        limits: amounts(spec.resources.clone().and_then(|resources| resources.limits)),
        volumes: spec.volumes.iter().flatten().take(MAX_LISTED).map(volume).collect(),
        other_containers: others.map(|(role, status)| other_container(spec, role, status)).collect(),
        ..PodFacts::default()
    }
}

/// What the scheduler must find room for. A limit stands in for a missing request, as it does in the API server.
pub fn requests(spec: &core::PodSpec) -> BTreeMap<String, f64> {
    let own = |resources: &Option<core::ResourceRequirements>| -> BTreeMap<String, f64> {
        let amounts =
            resources.iter().flat_map(|resources| resources.limits.iter().chain(&resources.requests)).flatten();
        amounts.filter_map(|(resource, amount)| Some((resource.clone(), quantity::parse(&amount.0)?))).collect()
    };
    let (sidecars, inits): (Vec<_>, Vec<_>) = spec
        .init_containers
        .iter()
        .flatten()
        .partition(|container| container.restart_policy.as_deref() == Some("Always"));
    let mut total: BTreeMap<String, f64> = BTreeMap::new();
    for (resource, amount) in spec.containers.iter().chain(sidecars).flat_map(|container| own(&container.resources)) {
        *total.entry(resource).or_default() += amount;
    }
    for (resource, amount) in inits.into_iter().flat_map(|container| own(&container.resources)) {
        let largest = total.entry(resource).or_default();
        *largest = largest.max(amount);
    }
    total.extend(own(&spec.resources));
    total
}

pub fn amounts(amounts: Option<BTreeMap<String, Quantity>>) -> BTreeMap<String, String> {
    amounts.into_iter().flatten().take(MAX_LISTED).map(|(resource, amount)| (resource, amount.0)).collect()
}

fn condition(condition: &Condition) -> PodCondition {
    let Condition { kind, status, reason, message, last_transition_time } = condition.clone();
    PodCondition { kind, status, reason, message, last_transition_time }
}

fn selector_syntax(term: &core::NodeSelectorTerm) -> String {
    let requirement = |requirement: &core::NodeSelectorRequirement| {
        let (key, values) = (&requirement.key, requirement.values.as_deref().unwrap_or_default().join(","));
        match requirement.operator.as_str() {
            "Exists" => key.clone(),
            "DoesNotExist" => format!("!{key}"),
            "Gt" => format!("{key}>{values}"),
            "Lt" => format!("{key}<{values}"),
            operator => format!("{key} {} ({values})", operator.to_lowercase()),
        }
    };
    term.match_expressions.iter().chain(&term.match_fields).flatten().map(requirement).collect::<Vec<_>>().join(",")
}

fn volume(volume: &core::Volume) -> Volume {
    // A volume has its name and one other field, which is named for its kind.
    let fields = serde_json::to_value(volume).unwrap_or_default();
    let (kind, settings) = fields.as_object().into_iter().flatten().find(|(field, _)| *field != "name").unzip();
    let setting =
        |names: &[&str]| names.iter().find_map(|name| settings?.get(name)?.as_str()).unwrap_or_default().to_owned();
    Volume {
        name: volume.name.clone(),
        kind: kind.cloned().unwrap_or_default(),
        source: setting(&["claimName", "name", "path", "medium", "driver", "secretName"]),
        size_limit: setting(&["sizeLimit"]),
    }
}

pub fn container_spec<'a>(spec: &'a core::PodSpec, name: &str) -> Option<&'a core::Container> {
    spec.containers.iter().chain(spec.init_containers.iter().flatten()).find(|container| container.name == name)
}

fn other_container(spec: &core::PodSpec, role: ContainerRole, status: &ContainerStatus) -> OtherContainer {
    let (running, ended) = (status.state.running.as_ref(), status.state.terminated.as_ref());
    OtherContainer {
        name: status.name.clone(),
        role,
        image: container_spec(spec, &status.name).and_then(|container| container.image.clone()).unwrap_or_default(),
        state: if ended.is_some() {
            "Terminated"
        } else if running.is_some() {
            "Running"
        } else {
            "Waiting"
        }
        .into(),
        ready: status.ready,
        started_at: running.and_then(|running| running.started_at).or(ended.and_then(|ended| ended.started_at)),
        finished_at: ended.and_then(|ended| ended.finished_at),
        exit_code: ended.map(|ended| ended.exit_code),
    }
}
