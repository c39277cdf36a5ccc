//! Failed connections: whether the other end is the API server or the Pod's own proxy, and who holds a port.

use crate::{
    api::{Cause, Confidence, ContainerRole},
    engine::diagnose::{
        candidate::Candidate,
        command::Command,
        input::{DiagnosisInput, seconds_between},
        stuck,
        values::Values,
    },
    text::pattern::Fixed,
};

/// A proxy that started this long before the program has had time to come up.
const PROXY_START_SECONDS: i64 = 15;

static API_SERVER: Fixed = Fixed::new(
    r"/api/v1/(?:namespaces|nodes|pods|services|endpoints|configmaps|secrets)\b|/apis/[a-z0-9.-]+/v\d|/(?:version|api|apis|healthz)\?timeout=|:6443\b|\b(?:10\.\d+\.\d+|172\.\d+\.\d+|100\.64\.0|192\.168\.0)\.1(?::|', port=)443\b|kubernetes\.default|kube-?apiserver|(?:kubernetes|k8s) (?:api|client|cluster|server|version)|KubernetesClientException|server API group list|\bapiserver\b",
);
static API_CLIENT: Fixed = Fixed::new(
    r"kubernetes(?:_asyncio)?/client/|io\.fabric8\.kubernetes|io\.kubernetes\.client|@kubernetes/client|/kubeclient",
);
static LOOPBACK: Fixed = Fixed::new(r"127\.0\.0\.1|localhost|::1\b");
static PORT: Fixed = Fixed::new(r"(?::|port |', )(?P<it>\d{2,3})\b(?:[^:.\d]|: |$)");

pub fn api_server(values: &Values, candidate: Candidate) -> Candidate {
    let names_it = values.mention(&API_SERVER) || values.pass_through(&API_CLIENT);
    if candidate.finding.cause == Cause::ApiServerUnreachable || !names_it {
        return candidate;
    }
    let how = values.found.span.clone();
    let how =
        values.line.get(how).filter(|how| !values.withheld && how.len() < 60).map(|how| format!(" ({})", how.trim()));
    let summary = format!(
        "The Kubernetes API server cannot be reached{}{}.",
        values.phrase("at", "address"),
        how.unwrap_or_default()
    );
    candidate
        .restated(Cause::ApiServerUnreachable, summary)
        .suggesting("Check that the API server was up, that kube-proxy and the network plugin work on this node, and that no NetworkPolicy or proxy setting is in the way.")
        .running(Command::new("kubectl -n default get endpointslices kubernetes").to("See where the API server's Service leads."))
}

/// A connection that failed because the Pod's own proxy was not up yet.
pub fn before_proxy(input: &DiagnosisInput, values: &Values, candidate: Candidate) -> Candidate {
    let started = input.termination.and_then(|ended| ended.started_at);
    let is_local = values.mention(&LOOPBACK);
    let in_init = input.container.role == ContainerRole::Init;
    let proxy = input.pod.other_containers.iter().find(|other| {
        let carries_it = stuck::is_mesh_proxy(other) || (is_local && stuck::is_local_proxy(other));
        let just_started = other.started_at.zip(started).is_some_and(|(proxy, program)| {
            seconds_between(proxy, program) < PROXY_START_SECONDS && input.run_seconds().is_some_and(|run| run < 60)
        });
        let late = match other.role {
            ContainerRole::Regular => in_init || just_started || (!other.ready && other.state != "Terminated"),
            ContainerRole::Sidecar => other.state == "Waiting" || (just_started && !stuck::is_mesh_proxy(other)),
            ContainerRole::Init | ContainerRole::Other(_) => false,
        };
        carries_it && late
    });
    let Some(proxy) = proxy else { return candidate };
    let summary = format!(
        "{} tried to connect{} before its proxy, {}, was ready.",
        input.who(),
        values.phrase("to", "address"),
        proxy.name
    );
    let state = match (proxy.started_at, started) {
        (Some(proxy_start), Some(start)) => {
            format!("{} started at {proxy_start}, and this container at {start}", proxy.name)
        }
        _ => format!("{} was {}, ready: {}", proxy.name, proxy.state, proxy.ready),
    };
    let mut candidate = candidate
        .restated(Cause::SidecarNotReady, summary)
        .at_most(Confidence::Medium)
        .citing([input.status_quote(&state)])
        .suggesting(format!("Run {} as a native sidecar: an init container with restartPolicy: Always and a startupProbe, listed before the containers that need it.", proxy.name));
    if proxy.name.contains("istio") && !in_init {
        candidate = candidate.suggesting(
            r#"Or annotate the Pod with proxy.istio.io/config: '{"holdApplicationUntilProxyStarts": true}'."#,
        );
    }
    candidate
}

pub fn low_port(input: &DiagnosisInput, values: &Values, mut candidate: Candidate) -> Candidate {
    let declared = input.container.ports.iter().find(|port| **port < 1024).map(i32::to_string);
    let printed = values.get("address").and_then(|address| PORT.group(&address, "it").map(str::to_owned));
    if let Some(port) = printed.or(declared) {
        candidate.finding.summary =
            format!("{} may not listen on port {port}: ports below 1024 need root or NET_BIND_SERVICE.", input.who());
    }
    candidate.citing(input.container.security.run_as_user.map(|user| input.spec_quote(&format!("runAsUser: {user}"))))
}

pub fn port_holder(input: &DiagnosisInput, candidate: Candidate) -> Candidate {
    if input.pod.host_network {
        let advice =
            "The Pod shares the node's ports: find what listens there on the node, such as another copy of this Pod.";
        return candidate.citing([input.spec_quote("hostNetwork: true")]).first_suggesting(advice.into());
    }
    let running = input.pod.other_containers.iter().filter(|other| other.state == "Running");
    match running.map(|other| other.name.as_str()).collect::<Vec<_>>().join(", ") {
        names if names.is_empty() => candidate,
        names => candidate.first_suggesting(format!("Containers of one Pod share their ports: check {names}.")),
    }
}

pub fn permission_check(values: &Values, candidate: Candidate) -> Candidate {
    let [Some(user), Some(verb), Some(resource)] = ["user", "verb", "resource"].map(|name| values.get(name)) else {
        return candidate;
    };
    let resource = values.get("group").map_or(resource.clone(), |group| format!("{resource}.{group}"));
    let check = Command::new("kubectl auth can-i").value(&verb).value(&resource);
    let check = match values.get("namespace") {
        Some(namespace) => check.joined("--namespace=", &namespace),
        None => check.words("--all-namespaces"),
    };
    candidate.running(check.joined("--as=", &user).to("Check the permission once it is granted."))
}

/// No Service stands behind `localhost`, and a Pod on the host's network may not use the cluster's DNS at all.
pub fn unresolved(input: &DiagnosisInput, values: &Values, mut candidate: Candidate) -> Candidate {
    let on_host = input.pod.host_network.then(|| input.spec_quote("hostNetwork: true"));
    if values.read("address").is_some_and(|host| host == "localhost") {
        candidate.finding.suggestions.clear();
        let whose = if on_host.is_some() {
            "The Pod uses the node's /etc/hosts"
        } else {
            "Look at /etc/hosts in the container"
        };
        return candidate.citing(on_host).suggesting(format!(
            "{whose}: it must list localhost, and /etc/nsswitch.conf must put files before dns. Or have the program use 127.0.0.1."
        ));
    }
    if on_host.is_none() {
        return candidate;
    }
    let advice = "On the host's network a Pod uses the node's DNS, unless it sets dnsPolicy: ClusterFirstWithHostNet.";
    candidate.citing(on_host).first_suggesting(advice.into())
}
