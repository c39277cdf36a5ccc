//! What is said of a Service that does not fit its Pods, and of the other end of a failed connection.

use super::{
    candidate::{Candidate, Weight},
    command::Command,
    input::DiagnosisInput,
    quote::quote,
};
use crate::{
    api::{Cause, Confidence, Dependency, DependencyState, Finding, Mismatch, ServiceField, Suggestion},
    engine::services::{USUAL_DOMAIN, may_be_meant, unusual_domain},
    text::counted,
};

pub fn misconfigured(input: &DiagnosisInput) -> Option<Candidate> {
    let mismatch = input.occurrence.mismatch.as_deref()?;
    let name = input.spec.map_or("", |spec| &spec.subject.name);
    let confidence = if may_be_meant(mismatch) { Confidence::Medium } else { Confidence::High };
    let field = match mismatch.field {
        ServiceField::Selector => "selector",
        ServiceField::Protocol => "protocol",
        _ => "targetPort",
    };
    let of_pods = if mismatch.field == ServiceField::Selector { "labels" } else { "ports" };
    let pods = format!("{of_pods} of the Pods of {}", mismatch.workload.kubectl_name());
    let summary = sentence(name, mismatch);
    Some(
        Candidate::new("service-mismatch", Cause::ServiceMisconfigured, confidence, Weight::Stated, summary)
            .citing([quote("spec of the Service", &format!("{field}: {}", mismatch.service_has))])
            .citing([quote(pods, &mismatch.pods_have)])
            .running(mend(input.namespace, name, mismatch)),
    )
}

fn sentence(service: &str, mismatch: &Mismatch) -> String {
    let Mismatch { field, port, service_has, pods_have, workload, .. } = mismatch;
    let pods = format!("the Pods of {}", workload.kubectl_name());
    match (field, pods_have.as_str()) {
        (ServiceField::Selector, _) if mismatch.is_cut_off => format!(
            "Service {service} lost all its endpoints to an edit: it asks for {service_has}, where {pods_have} selected {pods}."
        ),
        (ServiceField::Selector, "") => {
            format!("Service {service} selects no Pod: it asks for {service_has}, which {pods} lack.")
        }
        (ServiceField::Selector, _) => {
            format!("Service {service} selects no Pod: it asks for {service_has}, and {pods} have {pods_have}.")
        }
        (ServiceField::Protocol, _) => {
            format!("Service {service} offers port {port} as {service_has}, and {pods} use {pods_have}.")
        }
        (_, "") => format!("Service {service} sends port {port} to {service_has}, and {pods} declare no port."),
        _ => format!("Service {service} sends port {port} to {service_has}, and {pods} declare only {pods_have}."),
    }
}

fn kubectl(namespace: &str, words: &'static str) -> Command {
    Command::new("kubectl").option("-n", namespace).words(words)
}

fn mend(namespace: &str, service: &str, mismatch: &Mismatch) -> Option<Suggestion> {
    kubectl(namespace, "edit service").value(service).to(match mismatch.field {
        ServiceField::Selector => "Correct the Service's selector, or the labels in the Pods' template.",
        ServiceField::Protocol => "Give the Service's port the protocol that the Pods use.",
        _ => "Set targetPort to a port that the Pods listen on.",
    })
}

/// Adds what was found at the finding's address, and puts advice that fits in place of the rule's.
pub fn add_other_end(finding: &mut Finding, namespace: &str, found: &Dependency) {
    if finding.address.is_empty() || finding.address != found.address {
        return;
    }
    let Some((sentence, steps)) = other_end(namespace, found) else { return };
    // What another namespace's Service has wrong is not kept, so it may be inferred too.
    if found.state == DependencyState::Misconfigured && found.mismatch.as_ref().is_none_or(|it| it.is_inferred) {
        finding.confidence = finding.confidence.min(Confidence::Medium);
    }
    let since = if found.is_over { " That is over, so the next try may work." } else { "" };
    finding.summary = format!("{} {sentence}{since}", finding.summary);
    // The rule's own advice stays where it is a user's, or where the fault may yet lie elsewhere.
    let keeps_own = !finding.runbook.is_empty() || (found.state == DependencyState::DnsFailing && found.ready > 0);
    let own = std::mem::replace(&mut finding.suggestions, steps.into_iter().flatten().collect());
    finding.suggestions.extend(own.into_iter().filter(|step| keeps_own || !step.command.is_empty()));
}

fn other_end(own_namespace: &str, found: &Dependency) -> Option<(String, Vec<Option<Suggestion>>)> {
    let Dependency { namespace, service, ready, pods, .. } = found;
    let advice = |text: &str| Some(Suggestion { text: text.into(), command: String::new() });
    let place = if namespace == own_namespace { String::new() } else { format!(" in {namespace}") };
    let workload = found.workload.as_ref().map(|it| it.kubectl_name()).unwrap_or_default();
    let it =
        if service.is_empty() { format!("That Pod of {workload}{place}") } else { format!("Service {service}{place}") };
    let describe = |purpose| kubectl(namespace, "describe service").value(service).to(purpose);
    let look = |purpose| kubectl(namespace, "describe").value(&workload).to(purpose);
    let (has, is) = if found.is_over { ("had", "was") } else { ("has", "is") };
    let policies = found.network_policies.join(", ");
    let policy_steps = found.network_policies.iter().filter_map(|policy| policy.split_once('/')).take(2);
    let policy_steps = policy_steps.map(|(namespace, name)| {
        kubectl(namespace, "describe networkpolicy").value(name).to("Check that this policy allows the connection.")
    });
    Some(match found.state {
        DependencyState::NoSuchService => {
            let own = format!(".{own_namespace}");
            let similar: Vec<_> = found.similar.iter().map(|name| name.strip_suffix(&own).unwrap_or(name)).collect();
            let hint =
                if similar.is_empty() { String::new() } else { format!(", but there is {}", similar.join(" and ")) };
            let list = kubectl(namespace, "get services").to("Correct the address, or create the Service.");
            (format!("There {is} no Service {service} in {namespace}{hint}."), vec![list])
        }
        DependencyState::NoSuchPort => {
            let ports: Vec<_> = found.ports.iter().map(u16::to_string).collect();
            let only = if ports.is_empty() { String::new() } else { format!(", only {}", ports.join(", ")) };
            (
                format!("{it} {has} no such port{only}."),
                vec![describe("Use the Service's port, not its targetPort, or add the port.")],
            )
        }
        DependencyState::Misconfigured => match &found.mismatch {
            Some(mismatch) => (sentence(service, mismatch), vec![mend(namespace, service, mismatch)]),
            None => (
                format!("{it} does not fit the Pods of {workload}."),
                vec![describe("Have its owners compare it with those Pods.")],
            ),
        },
        DependencyState::ScaledToZero => (
            format!("{it} leads to {workload}, which {is} scaled to zero."),
            vec![look("See why it was scaled down, and scale it up.")],
        ),
        DependencyState::NoReadyEndpoints if workload.is_empty() => {
            (format!("{it} {has} no endpoint."), vec![describe("Find what should stand behind it.")])
        }
        DependencyState::NoReadyEndpoints => {
            let state = match (service.is_empty(), pods) {
                (true, _) => format!("{it} {is} not Ready."),
                (_, 0) => format!("{it} {has} no Ready endpoint: {workload} {has} no Pod."),
                _ => format!("{it} {has} no Ready endpoint: {workload} {has} 0 of {pods} Ready."),
            };
            (state, vec![look("The fault lies with that workload, so begin there.")])
        }
        DependencyState::Healthy => {
            let state = if service.is_empty() {
                "is Ready".into()
            } else {
                format!("has {}", counted(*ready as usize, "Ready endpoint"))
            };
            let limited = if policies.is_empty() { policies } else { format!(": see NetworkPolicy {policies}") };
            let rest = advice(
                "Check that those Pods answer on that port and not only on localhost, then kube-proxy, the network plugin and any mesh.",
            );
            (format!("{it} {state}, which points to the network{limited}."), policy_steps.chain([rest]).collect())
        }
        DependencyState::ShouldResolve => {
            if let Some(domain) = unusual_domain(&found.address) {
                let sentence =
                    format!("{it} exists, but the name ends in {domain}, and most clusters use {USUAL_DOMAIN}.");
                let check = advice(
                    "Compare that ending with the search line of the Pod's /etc/resolv.conf, or end the name at .svc.",
                );
                return Some((sentence, [check].into_iter().chain(policy_steps).collect()));
            }
            let limited = if policies.is_empty() { policies } else { format!(": see NetworkPolicy {policies}") };
            let rest = advice(
                "Check the Pod's dnsPolicy and the cluster's domain, and that it can reach the cluster's DNS on port 53.",
            );
            (
                format!("{it} exists, which points to the Pod's way to DNS{limited}."),
                policy_steps.chain([rest]).collect(),
            )
        }
        DependencyState::DnsFailing => {
            let state = if *pods == 0 { "no Pod".into() } else { format!("{ready} of {pods} Ready") };
            (
                format!("The cluster's DNS, {workload}{place}, {has} {state}."),
                vec![look("See why the cluster's DNS is failing.")],
            )
        }
        DependencyState::Other(_) => return None,
    })
}
