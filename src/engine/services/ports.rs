//! A target port or a protocol that none of a Service's Pods has.
//!
//! A name must be declared, or Kubernetes gives the port no endpoint. A number need not be, so it counts as wrong only
//! where the Pods declare their ports, and nothing in their spec mentions it.

use crate::{
    api::{Mismatch, ServiceField},
    engine::owners::subject_of_pod,
    model::{
        is_helper,
        service::{Backend, ContainerPort, Listener, Port, Protocol, Service, ServicePort, numbers_in},
    },
};

/// Charts often give a Service such a port whether or not the Pods have it.
const SIDE_PORTS: [&str; 10] =
    ["metric", "prom", "monitor", "exporter", "debug", "pprof", "jmx", "admin", "health", "telemetry"];

/// `failed` is the port at which a client has failed. Without one, only what breaks the Service's main use counts.
pub fn port_mismatch(service: &Service, pods: &[&Backend], failed: Option<u16>) -> Option<Mismatch> {
    if service.is_headless() {
        return None;
    }
    let is_side = |name: &str| SIDE_PORTS.iter().any(|word| name.contains(word));
    let matters = |port: &&ServicePort| match failed {
        Some(failed) => port.port == failed,
        None => !is_side(&port.name) && !is_side(&service.metadata.name),
    };
    let of_all_pods = |port: &ServicePort| {
        let mut each = pods.iter().map(|pod| mismatch(port, pod, failed.is_some()));
        each.next()?.filter(|_| each.all(|other| other.is_some()))
    };
    let found: Vec<_> = service.spec.ports.iter().filter(matters).map(|port| (port.port, of_all_pods(port))).collect();
    let works = |number: Option<u16>| found.iter().any(|(port, it)| it.is_none() && number.is_none_or(|n| n == *port));
    // The same port may be offered under two protocols, and a port that is not declared beside one that is may work.
    let counts = |it: &&Mismatch| !(works(Some(it.port)) || (it.is_inferred && works(None)));
    found.iter().filter_map(|(_, mismatch)| mismatch.as_ref()).find(counts).cloned()
}

fn mismatch(port: &ServicePort, pod: &Backend, has_failed: bool) -> Option<Mismatch> {
    let containers = || pod.spec.containers.iter().chain(&pod.spec.init_containers);
    let declared = || containers().flat_map(|container| &container.ports);
    let target = port.target();
    let is_target = |it: &&ContainerPort| match &target {
        Port::Number(number) => it.container_port == *number,
        Port::Name(name) => it.name == *name,
    };
    if declared().filter(is_target).any(|it| it.protocol == port.protocol) {
        return None;
    }
    let found = |field, service_has: String, pods_have: String, is_inferred| {
        let workload = subject_of_pod(&pod.metadata);
        Some(Mismatch { field, port: port.port, service_has, pods_have, workload, is_inferred, is_cut_off: false })
    };
    if let Some(same) = declared().find(is_target) {
        // TCP is what a container's port says when its author left the protocol out.
        let speaks_tcp =
            ["http", "grpc", "tcp"].iter().any(|word| same.name.contains(word) || port.name.contains(word))
                || containers().any(|container| container.probes(same.container_port));
        let is_shown = matches!(target, Port::Name(_)) || same.protocol != Protocol::Tcp || speaks_tcp;
        let protocols = [port.protocol, same.protocol].map(|protocol| protocol.as_str().to_owned());
        let [service_has, pods_have] = protocols;
        return found(ServiceField::Protocol, service_has, pods_have, !is_shown).filter(|_| is_shown || has_failed);
    }
    let describe = |it: &ContainerPort| match it.name.as_str() {
        "" => it.container_port.to_string(),
        name => format!("{} ({name})", it.container_port),
    };
    let pods_have = declared().take(8).map(describe).collect::<Vec<_>>().join(", ");
    match target {
        Port::Name(name) => found(ServiceField::TargetPort, name, pods_have, false),
        Port::Number(number) => {
            let has_main_port =
                |it: &Listener| it.ports.iter().any(|it| !SIDE_PORTS.iter().any(|word| it.name.contains(word)));
            let mut own = pod.spec.containers.iter().filter(|container| !is_helper(&container.name)).peekable();
            let declares_its_ports = own.peek().is_some() && own.all(has_main_port);
            let is_mentioned = containers().any(|container| container.mentions(number))
                || pod
                    .metadata
                    .annotations
                    .iter()
                    .any(|(key, text)| key.contains("port") && numbers_in(text).any(|it| it == number));
            found(ServiceField::TargetPort, number.to_string(), pods_have, true)
                .filter(|_| declares_its_ports && !is_mentioned)
        }
    }
}
