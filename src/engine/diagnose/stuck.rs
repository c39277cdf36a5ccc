//! States that last: a Pod that will not go, a sidecar that will not end, a Job that will not finish.

use super::{
    candidate::{Candidate, Weight},
    command::{Command, as_list},
    input::{DiagnosisInput, event_quote},
    quote::{clip, quote},
};
use crate::{
    api::{Cause, Confidence, ContainerRole, OtherContainer},
    text::duration,
};

/// Proxies that all of a Pod's traffic goes through.
const MESH_PROXIES: [&str; 7] =
    ["istio-proxy", "proxyv2", "linkerd-proxy", "envoy", "consul-dataplane", "kuma-sidecar", "kuma-dp"];
/// Helpers that a program reaches on localhost.
const LOCAL_PROXIES: [&str; 5] = ["proxy", "daprd", "pgbouncer", "vault-agent", "tunnel"];

fn is_one_of(container: &OtherContainer, names: &[&str]) -> bool {
    names.iter().any(|name| container.name.contains(name) || container.image.contains(name))
}

pub fn is_mesh_proxy(container: &OtherContainer) -> bool {
    is_one_of(container, &MESH_PROXIES)
}

pub fn is_local_proxy(container: &OtherContainer) -> bool {
    is_one_of(container, &LOCAL_PROXIES)
}

pub fn terminating(input: &DiagnosisInput) -> Candidate {
    let pod = input.pod;
    let since = pod.deletion_started_at.map(|at| {
        input.status_quote(&format!(
            "deletion began at {at}, with a grace period of {}s",
            pod.grace_period_seconds.unwrap_or(30)
        ))
    });
    let found = |summary: String| {
        Candidate::new("stuck-terminating", Cause::StuckTerminating, Confidence::High, Weight::Stopped, summary)
    };
    let node = input.occurrence.node.as_ref().map(|node| node.name.as_str());
    let finalizers = clip(&pod.finalizers.join(", "), 200);
    let held = (!finalizers.is_empty())
        .then(|| quote(format!("metadata of {}", pod.name), &format!("finalizers: {finalizers}")));
    if let Some(event) = input.events(&["FailedKillPod"]).next() {
        return found(format!("Pod {} stays Terminating because the runtime on {} cannot stop it.", pod.name, node.unwrap_or("its node")))
            .citing([event_quote(event)])
            .citing(held.into_iter().chain(since))
            .suggesting("Check the container runtime and the network plugin on that node, and look for a process stuck on a dead mount.");
    }
    if held.is_some() {
        let patch =
            input.kubectl("patch pod").value(&pod.name).words(r#"--type=merge -p {"metadata":{"finalizers":null}}"#);
        return found(format!(
            "Pod {} stays Terminating because nothing has removed its finalizer {finalizers}.",
            pod.name
        ))
        .citing(held.into_iter().chain(since))
        .suggesting("Check the controller that owns the finalizer: it is down, or its clean-up fails.")
        .running(patch.to("If that controller is gone for good, remove the finalizers, which skips their clean-up."));
    }
    let warning = input.occurrence.events.iter().rev().find(|event| event.kind == "Warning");
    found(format!(
        "Pod {} stays Terminating because the kubelet on {} has not confirmed that it stopped.",
        pod.name,
        node.unwrap_or("its node")
    ))
    .citing(since)
    .citing(warning.map(event_quote))
    .running(
        Command::new("kubectl describe node")
            .value(node.unwrap_or_default())
            .to("Check that the node is up, and that its volumes can be unmounted."),
    )
    .running(
        input
            .kubectl("delete pod")
            .value(&pod.name)
            .words("--grace-period=0 --force")
            .to("Only once you know that its processes are gone, delete it by force."),
    )
}

pub fn sidecar_running(input: &DiagnosisInput) -> Candidate {
    let others = &input.pod.other_containers;
    let named = |state: &str| {
        others
            .iter()
            .filter(|other| other.state == state && other.role != ContainerRole::Init)
            .map(|other| other.name.as_str())
            .collect::<Vec<_>>()
            .join(", ")
    };
    // The occurrence's own container is whichever of the two the others are not.
    let or_own = |names: String| if names.is_empty() { input.container.name.clone() } else { names };
    let (running, finished) = (or_own(named("Running")), or_own(named("Terminated")));
    let known = others.iter().any(|other| other.state == "Running" && (is_mesh_proxy(other) || is_local_proxy(other)))
        || running.contains("proxy");
    let summary =
        format!("Container {finished} has finished, but sidecar {running} keeps running, so the Job never completes.");
    let mut candidate = Candidate::new("sidecar-running", Cause::SidecarBlocksCompletion, if known { Confidence::High } else { Confidence::Medium }, Weight::Stopped, summary)
        .citing([input.status_quote(&format!("terminated: {finished}; running: {running}"))])
        .citing(input.ending())
        .suggesting(format!("Run {running} as a native sidecar, an init container with restartPolicy: Always, which Kubernetes stops when the work is done."));
    for (mesh, advice) in [
        (
            "istio",
            r#"With Istio, annotate the Pod with sidecar.istio.io/nativeSidecar: "true", or end the command by posting to localhost:15020/quitquitquit."#,
        ),
        (
            "linkerd",
            r#"With Linkerd, annotate the Pod with config.alpha.linkerd.io/proxy-enable-native-sidecar: "true", or wrap the command in linkerd-await --shutdown."#,
        ),
    ] {
        if running.contains(mesh) {
            candidate = candidate.suggesting(advice);
        }
    }
    candidate
}

pub fn initialising(input: &DiagnosisInput) -> Candidate {
    let summary = format!("Init container {} is still running, so the Pod never starts.", input.container.name);
    Candidate::new("init-running", Cause::NeverReady, Confidence::Medium, Weight::Stopped, summary)
        .citing(input.last_words())
        .citing([input.spec_quote(&format!("command: {}", as_list(&input.container.command)))])
        .suggesting("See what it is waiting for. If it is meant to keep running, give it restartPolicy: Always.")
}

pub fn stalled(input: &DiagnosisInput) -> Candidate {
    let job = input.job();
    if job.is_none_or(|job| job.max_run_seconds.is_none()) {
        return unfinished(input);
    }
    let allowed =
        job.and_then(|job| job.max_run_seconds).map(|seconds| format!(" of {}", duration(seconds))).unwrap_or_default();
    let blocks = "The Job is still running, and keeps its CronJob's later runs from starting";
    let summary = match job.filter(|job| job.blocks_later_runs).map(|job| job.longest_earlier_run_seconds) {
        Some(Some(longest)) => format!("{blocks}; earlier runs took at most {}.", duration(longest)),
        Some(None) => format!("{blocks}, past the limit{allowed}."),
        None => format!("The Job is still running past its expected run time{allowed}."),
    };
    Candidate::new("job-stalled", Cause::JobStalled, Confidence::High, Weight::Stopped, summary)
        .citing(job.and_then(|job| job.started_at).map(|at| quote("status of the Job", &format!("started at {at}, and not finished"))))
        .citing(input.last_words())
        .suggesting("The end of the log shows where it is. If it is only slow, raise coroner.dev/max-run-time; to have such runs stopped, set activeDeadlineSeconds.")
}

/// It has no limit of its own, but whoever waited for it has given up.
fn unfinished(input: &DiagnosisInput) -> Candidate {
    let summary = format!("{} was still running, and had not finished.", input.who());
    Candidate::new("still-running", Cause::JobStalled, Confidence::Medium, Weight::Stopped, summary)
        .citing([input.status_quote(&format!("running since {}", input.occurrence.at))])
        .citing(input.last_words())
        .suggesting("The end of the log shows where it is. If it is only slow, wait longer, as with Helm's --timeout.")
}
