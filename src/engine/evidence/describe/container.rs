//! The facts of a container. The values of its environment never leave this module.

use k8s_openapi::{api::core::v1 as core, apimachinery::pkg::util::intstr::IntOrString};

use super::{
    heap,
    pod::{MAX_LISTED, amounts, container_spec},
};
use crate::{
    api::{ContainerFacts, Handler, Mount, Probe, Security},
    engine::detect::ContainerRef,
    model::Pod,
};

const MAX_ENV_NAMES: usize = 200;

pub fn facts(pod: &Pod, spec: &core::PodSpec, name: &str, failed: Option<&ContainerRef>) -> ContainerFacts {
    let container = container_spec(spec, name).cloned().unwrap_or_default();
    let (role, status) = pod.container(name).map(|(role, status)| (role, status.clone())).unwrap_or_default();
    let ended = failed.and_then(|failed| failed.terminated.as_ref());
    let resources = container.resources.clone().unwrap_or_default();
    let mut limits = amounts(resources.limits);
    limits.extend(amounts(pod.resources_in_force(name).and_then(|given| given.limits)));
    let hooks = container.lifecycle.clone().unwrap_or_default();
    let mount = |mount: &core::VolumeMount| Mount {
        path: mount.mount_path.clone(),
        volume: mount.name.clone(),
        read_only: mount.read_only == Some(true),
    };
    ContainerFacts {
        name: name.to_owned(),
        role,
        id: ended.map_or(status.container_id, |ended| ended.container_id.clone()),
        restart_count: status.restart_count.saturating_sub(failed.is_some_and(|failed| failed.superseded).into()),
        image_id: status.image_id,
        env_names: container.env.iter().flatten().take(MAX_ENV_NAMES).map(|variable| variable.name.clone()).collect(),
        env_from: container.env_from.iter().flatten().take(MAX_LISTED).filter_map(env_source).collect(),
        heap: heap::largest(&container),
        requests: amounts(resources.requests),
        limits,
        ports: container.ports.iter().flatten().take(MAX_LISTED).map(|port| port.container_port).collect(),
        mounts: container.volume_mounts.iter().flatten().take(MAX_LISTED).map(mount).collect(),
        liveness_probe: container.liveness_probe.as_ref().map(probe),
        readiness_probe: container.readiness_probe.as_ref().map(probe),
        startup_probe: container.startup_probe.as_ref().map(probe),
        post_start: hooks.post_start.as_ref().map(hook),
        pre_stop: hooks.pre_stop.as_ref().map(hook),
        security: security(
            container.security_context.unwrap_or_default(),
            spec.security_context.clone().unwrap_or_default(),
        ),
        image: container.image.unwrap_or_default(),
        command: container.command.unwrap_or_default(),
        args: container.args.unwrap_or_default(),
        working_dir: container.working_dir.unwrap_or_default(),
    }
}

fn env_source(source: &core::EnvFromSource) -> Option<String> {
    let config_map = source.config_map_ref.as_ref().map(|config_map| format!("configmap/{}", config_map.name));
    config_map.or_else(|| source.secret_ref.as_ref().map(|secret| format!("secret/{}", secret.name)))
}

fn probe(probe: &core::Probe) -> Probe {
    let grpc = probe.grpc.as_ref().map(|grpc| format!("gRPC :{}", grpc.port));
    Probe {
        handler: handler(&probe.exec, &probe.http_get, &probe.tcp_socket, grpc),
        initial_delay_seconds: probe.initial_delay_seconds.unwrap_or(0),
        period_seconds: probe.period_seconds.unwrap_or(10),
        timeout_seconds: probe.timeout_seconds.unwrap_or(1),
        failure_threshold: probe.failure_threshold.unwrap_or(3),
    }
}

fn hook(hook: &core::LifecycleHandler) -> Handler {
    let sleep = hook.sleep.as_ref().map(|sleep| format!("sleep {}s", sleep.seconds));
    handler(&hook.exec, &hook.http_get, &hook.tcp_socket, sleep)
}

fn handler(
    exec: &Option<core::ExecAction>,
    http: &Option<core::HTTPGetAction>,
    tcp: &Option<core::TCPSocketAction>,
    other: Option<String>,
) -> Handler {
    let port = |port: &IntOrString| match port {
        IntOrString::Int(number) => number.to_string(),
        IntOrString::String(name) => name.clone(),
    };
    let http = http.as_ref().map(|get| {
        format!(
            "{} GET :{}{}",
            get.scheme.as_deref().unwrap_or("HTTP"),
            port(&get.port),
            get.path.as_deref().unwrap_or("/")
        )
    });
    let tcp = tcp.as_ref().map(|socket| format!("TCP :{}", port(&socket.port)));
    Handler {
        command: exec.as_ref().and_then(|exec| exec.command.clone()).unwrap_or_default(),
        target: http.or(tcp).or(other).unwrap_or_default(),
    }
}

fn security(own: core::SecurityContext, pod: core::PodSecurityContext) -> Security {
    let capabilities = own.capabilities.unwrap_or_default();
    Security {
        run_as_user: own.run_as_user.or(pod.run_as_user),
        run_as_group: own.run_as_group.or(pod.run_as_group),
        fs_group: pod.fs_group,
        run_as_non_root: own.run_as_non_root.or(pod.run_as_non_root) == Some(true),
        read_only_root_filesystem: own.read_only_root_filesystem == Some(true),
        privileged: own.privileged == Some(true),
        added_capabilities: capabilities.add.into_iter().flatten().take(MAX_LISTED).collect(),
        dropped_capabilities: capabilities.drop.into_iter().flatten().take(MAX_LISTED).collect(),
    }
}
