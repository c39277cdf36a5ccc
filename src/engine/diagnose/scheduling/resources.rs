//! Says how far a Pod's requests are from fitting, and what would fit.

use std::collections::BTreeMap;

use crate::{
    api::{Cause, Confidence, NodeGroup, quantity},
    engine::diagnose::{
        candidate::{Candidate, Weight},
        input::{DiagnosisInput, amount, event_quote},
        quote::quote,
    },
};

/// A Pod that asks for this share of a node is kept off it by the node's own system Pods.
const NEARLY_ALL: f64 = 0.85;

/// The nodes that the Pod could use if they had room.
fn eligible<'a>(input: &DiagnosisInput<'a>) -> impl Iterator<Item = &'a NodeGroup> {
    let groups = input.occurrence.candidates.iter();
    groups.filter(|group| !group.unschedulable && !group.selector_mismatch && group.untolerated_taints.is_empty())
}

/// `resources` holds what is lacking, with the scarcest first; `nodes` is how many nodes lack that one.
pub fn insufficient(input: &DiagnosisInput, resources: &[&str], nodes: u32) -> Candidate {
    let found = |summary: String| {
        Candidate::new("scheduling", Cause::InsufficientResources, Confidence::High, Weight::Stated, summary)
    };
    let resource = resources.first().copied().unwrap_or_default();
    let those =
        if nodes == 1 { "the one node that it may use".into() } else { format!("the {nodes} nodes that it may use") };
    let request =
        |resource| amount(&input.pod.requests, resource).or_else(|| amount(&input.container.requests, resource));
    let autoscaler = input.events(&["NotTriggerScaleUp", "FailedScaleUp"]).next();
    if resource == "devices" {
        return found(format!("No free device fits the Pod's ResourceClaims on {those}."))
            .at_most(Confidence::Medium)
            .citing(autoscaler.map(event_quote))
            .running(input.kubectl("get resourceslices,resourceclaims").to(
                "See whether the driver publishes devices that the claim's selectors match, and whether other claims hold them.",
            ));
    }
    let Some((written, wanted)) = request(resource) else {
        let lack = match resource {
            "pods" => "room for more Pods".into(),
            "volume attachments" => "room for more volumes".into(),
            _ => resources.join(" or "),
        };
        return found(format!("The Pod cannot be scheduled: there is not enough {lack} on {those}."))
            .citing(autoscaler.map(event_quote))
            .suggesting("Add nodes, or remove Pods that are not needed.");
    };
    let most = |pick: fn(&NodeGroup) -> &BTreeMap<String, String>, resource| {
        eligible(input).filter_map(|group| Some(amount(pick(group), resource)?.1)).max_by(f64::total_cmp)
    };
    let sizes = |resource| (most(|group| &group.allocatable, resource), most(|group| &group.free, resource));
    let (allocatable, free) = sizes(resource);
    let show = |value| quantity::format(resource, value);
    let asked: Vec<_> =
        resources.iter().filter_map(|resource| Some(format!("{resource}: {}", request(resource)?.0))).collect();
    let asked = asked.join(" and ");
    let is_device = resource.contains('/');
    let none_offered =
        is_device && eligible(input).next().is_some() && allocatable.is_none_or(|offered| offered == 0.0);

    let whole = if resource == "cpu" && wanted == 1.0 { "a whole core" } else { "that much" };
    let summary = match allocatable {
        _ if none_offered => format!("The Pod requests {asked}, but no node that it may use offers that resource."),
        Some(offered) if wanted > offered => format!(
            "The Pod requests {asked}, but the largest node that it may use offers {resource}: {}.",
            show(offered)
        ),
        Some(offered) if wanted >= offered * NEARLY_ALL && !is_device => {
            format!(
                "The Pod requests {asked}, but no node has {whole} free: each offers at most {}, and system Pods hold part of it.",
                show(offered)
            )
        }
        _ => {
            let left = free.map(|free| format!(" (at most {resource}: {} is free)", show(free))).unwrap_or_default();
            format!(
                "The Pod requests {asked}, but no node that it may use has {whole} free{left}: system Pods and other workloads hold part of each."
            )
        }
    };
    let room = allocatable.map(|offered| {
        let left = free.map(|free| format!(", free: {}", show(free))).unwrap_or_default();
        quote("the roomiest eligible node", &format!("{resource} allocatable: {}{left}", show(offered)))
    });
    let mut candidate = found(summary)
        .citing([input.spec_quote(&format!("requests {asked}"))])
        .citing(room)
        .citing(autoscaler.map(event_quote));
    if is_device {
        return candidate.suggesting(format!("Check that the device plugin for {resource} runs on the nodes that have the hardware; otherwise wait for a Pod to release one, or add such nodes."));
    }
    if resource == "cpu" && wanted >= 100.0 && allocatable.is_none_or(|offered| wanted > offered) {
        return candidate
            .suggesting(format!("{written} means whole cores. For thousandths of a core, write {written}m."));
    }
    let lower: Vec<_> = resources
        .iter()
        .filter(|resource| !resource.contains('/'))
        .filter_map(|resource| {
            let (allocatable, free) = sizes(resource);
            Some(format!(
                "{resource}: {}",
                quantity::format(resource, fitting(resource, request(resource)?.1, allocatable, free)?)
            ))
        })
        .collect();
    if !lower.is_empty() {
        let fit = if free.is_some() { "which would fit" } else { "if the program can do with that" };
        candidate = candidate
            .suggesting(format!("Set a lower request, such as {} in resources.requests, {fit}.", lower.join(" and ")));
    }
    if input.container.limits.get(resource).is_some_and(|limit| limit == written) {
        candidate = candidate.suggesting(format!("The {resource} request equals the limit, which is its default when resources.requests is left out or misspelt."));
    }
    let at_maximum = autoscaler.is_some_and(|event| event.message.contains("max node group size"));
    candidate.suggesting(if at_maximum {
        "Or raise the node group's maximum size, which the autoscaler has reached."
    } else {
        "Or add nodes, or larger ones."
    })
}

/// A round request that fits: the wanted one, halved until it does.
fn fitting(resource: &str, wanted: f64, allocatable: Option<f64>, free: Option<f64>) -> Option<f64> {
    let room = free.or(allocatable.map(|offered| offered * 0.75)).unwrap_or(wanted);
    let least = if resource == "cpu" { 0.01 } else { 16.0 * 1_048_576.0 };
    let halves = std::iter::successors(Some(wanted / 2.0), |value| Some(value / 2.0));
    halves.take_while(|value| *value >= least).find(|value| *value <= room)
}
