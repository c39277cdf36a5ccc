//! Turns the fatal log line into a candidate, and uses the spec to get behind its wording.

use super::{
    command::Command,
    finding::{Candidate, Weight, quote},
    log::Hit,
    memory,
    scene::{Scene, seconds_between},
    signatures::{Fixed, values::Values},
    stuck,
};
use crate::api::{Cause, Confidence, ContainerRole, Evidence, Mount, Suggestion};

/// A proxy that started this long before the program has had time to come up.
const PROXY_START_SECONDS: i64 = 15;

static API_SERVER: Fixed = Fixed::new(
    r"/api/v1/(?:namespaces|nodes|pods|services|endpoints|configmaps|secrets)\b|/apis/[a-z0-9.-]+/v\d|/(?:version|api|apis|healthz)\?timeout=|:6443\b|\b(?:10\.\d+\.\d+|172\.\d+\.\d+|100\.64\.0|192\.168\.0)\.1(?::|', port=)443\b|kubernetes\.default|kube-?apiserver|(?:kubernetes|k8s) (?:api|client|cluster|server|version)|KubernetesClientException|server API group list|\bapiserver\b",
);
static API_CLIENT: Fixed = Fixed::new(
    r"kubernetes(?:_asyncio)?/client/|io\.fabric8\.kubernetes|io\.kubernetes\.client|@kubernetes/client|/kubeclient",
);
static SHARED_MEMORY: Fixed = Fixed::new(r"SemLock|shared_memory|shm_open|_share_(?:fd|filename)|/dev/shm");
static LOOPBACK: Fixed = Fixed::new(r"127\.0\.0\.1|localhost|::1\b");
static WRITING: Fixed = Fixed::new(r"mkdir|makedirs|creat|writ|touch|mktemp|temp(?:orary)? ?(?:dir|file)");
static SCRIPT: Fixed = Fixed::new(r"\.(?:sh|bash|py|rb|pl|js)$");
static PORT: Fixed = Fixed::new(r"(?::|port |', )(?P<it>\d{2,3})\b(?:[^:.\d]|: |$)");

/// What the log says ended the program.
pub fn from_log(scene: &Scene) -> Option<Candidate> {
    if let Some(stored) = scene.occurrence.log.as_ref().and_then(|log| log.finding.clone()) {
        let weight = if stored.confidence == Confidence::Low { Weight::Hint } else { Weight::Stated };
        return Some(Candidate::of(stored, weight));
    }
    Some(from_hit(scene, scene.log.fatal()?))
}

pub fn from_hit(scene: &Scene, hit: &Hit) -> Candidate {
    let (line, printed) = scene.log.text(hit);
    let (nearby, frames, image) = (scene.log.nearby(hit), scene.log.frames(hit), &scene.container.image);
    let values = Values { found: &hit.found, line, printed, nearby, frames, image, withheld: scene.withheld };
    let certainty = scene.log.certainty(hit);
    let weight = if certainty == Confidence::Low { Weight::Hint } else { Weight::Stated };
    let mut candidate = Candidate::of(values.finding(), weight)
        .at_most(certainty)
        .citing([scene.hit_quote(hit)])
        .citing(scene.log.support(hit).into_iter().map(|line| scene.log_quote(line)));
    candidate.knock_on = hit.found.rule.knock_on;
    let mut candidate = refine(scene, &values, candidate);
    if scene.log_may_be_next_run() {
        candidate.finding.advisories.push("The container restarts at once, so this log may be its next run's.".into());
        return candidate.at_most(Confidence::Low);
    }
    candidate
}

/// Corrects or sharpens what a signature found, by what the Pod's spec says.
pub fn refine(scene: &Scene, values: &Values, candidate: Candidate) -> Candidate {
    match candidate.finding.cause {
        // A shell words these alike for a command and for a file, but has exit codes of its own for commands.
        Cause::MissingFile if scene.exit_code() == Some(127) => {
            let summary = format!("A script runs a command that is not in the image{}.", phrase(values, "at", "path"));
            candidate
                .restated(Cause::CommandNotFound, summary)
                .at_most(Confidence::Medium)
                .suggesting("Check the path against this tag of the image, and that no volume is mounted over it.")
        }
        Cause::PermissionDenied if scene.exit_code() == Some(126) => {
            let summary = format!("A command{} exists but may not be executed.", phrase(values, "at", "path"));
            candidate.restated(Cause::CommandNotExecutable, summary).suggesting(
                "Set its run bit in the image (chmod +x), or defaultMode: 0755 if it comes from a ConfigMap.",
            )
        }
        Cause::DependencyUnreachable | Cause::ApiServerUnreachable if !candidate.knock_on => {
            before_proxy(scene, values, api_server(values, candidate))
        }
        Cause::MissingFile | Cause::PermissionDenied | Cause::ReadOnlyFilesystem => files(scene, values, candidate),
        Cause::DiskFull if values.pass_through(&SHARED_MEMORY) => candidate
            .restated(
                Cause::SharedMemoryExhausted,
                "Shared memory in /dev/shm ran out, though the error speaks of a disk.".into(),
            )
            .at_most(Confidence::Medium)
            .suggesting("Mount an emptyDir with medium: Memory at /dev/shm."),
        Cause::SandboxCreationFailed | Cause::Unknown => memory::too_small_for_runtime(scene, values.line, candidate),
        Cause::DiskFull => full_volume(scene, values, candidate),
        Cause::WrongArchitecture => architecture(scene, values, candidate),
        Cause::CommandNotFound => unsplit_command(scene, candidate),
        Cause::MissingEnvVar => variable(scene, values, candidate),
        Cause::PortInUse => port_holder(scene, candidate),
        Cause::RbacDenied => permission_check(values, candidate),
        Cause::RuntimeHeapExhausted | Cause::OutOfMemory => memory::with_limits(scene, candidate),
        _ => candidate,
    }
}

impl Candidate {
    /// Says something else on the same evidence.
    pub fn restated(mut self, cause: Cause, summary: String) -> Self {
        self.finding.cause = cause;
        self.finding.summary = summary;
        self.finding.suggestions.clear();
        self
    }

    fn first_suggesting(mut self, text: String) -> Self {
        self.finding.suggestions.insert(0, Suggestion { text, command: String::new() });
        self
    }
}

/// Such as ` at db:5432`, or nothing.
fn phrase(values: &Values, preposition: &str, name: &str) -> String {
    values.get(name).map(|value| format!(" {preposition} {value}")).unwrap_or_default()
}

fn api_server(values: &Values, candidate: Candidate) -> Candidate {
    let names_it = values.mention(&API_SERVER) || values.pass_through(&API_CLIENT);
    if candidate.finding.cause == Cause::ApiServerUnreachable || !names_it {
        return candidate;
    }
    let how = values.found.span.clone();
    let how =
        values.line.get(how).filter(|how| !values.withheld && how.len() < 60).map(|how| format!(" ({})", how.trim()));
    let summary = format!(
        "The Kubernetes API server cannot be reached{}{}.",
        phrase(values, "at", "address"),
        how.unwrap_or_default()
    );
    candidate
        .restated(Cause::ApiServerUnreachable, summary)
        .suggesting("Check that the API server was up, that kube-proxy and the network plugin work on this node, and that no NetworkPolicy or proxy setting is in the way.")
        .running(Command::new("kubectl -n default get endpointslices kubernetes").to("See where the API server's Service leads."))
}

/// A connection that failed because the Pod's own proxy was not up yet.
fn before_proxy(scene: &Scene, values: &Values, candidate: Candidate) -> Candidate {
    let started = scene.termination.and_then(|ended| ended.started_at);
    let is_local = values.mention(&LOOPBACK);
    let in_init = scene.container.role == ContainerRole::Init;
    let proxy = scene.pod.other_containers.iter().find(|other| {
        let carries_it = stuck::is_mesh_proxy(other) || (is_local && stuck::is_local_proxy(other));
        let just_started = other.started_at.zip(started).is_some_and(|(proxy, program)| {
            seconds_between(proxy, program) < PROXY_START_SECONDS && scene.run_seconds().is_some_and(|run| run < 60)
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
        scene.who(),
        phrase(values, "to", "address"),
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
        .citing([scene.status_quote(&state)])
        .suggesting(format!("Run {} as a native sidecar: an init container with restartPolicy: Always and a startupProbe, listed before the containers that need it.", proxy.name));
    if proxy.name.contains("istio") && !in_init {
        candidate = candidate.suggesting(
            r#"Or annotate the Pod with proxy.istio.io/config: '{"holdApplicationUntilProxyStarts": true}'."#,
        );
    }
    candidate
}

/// The innermost mount that holds a path.
fn mount_of<'a>(scene: &Scene<'a>, path: &str) -> Option<&'a Mount> {
    let holds = |mount: &&Mount| std::path::Path::new(path).starts_with(&mount.path);
    scene.container.mounts.iter().filter(holds).max_by_key(|mount| mount.path.len())
}

fn describe_mount(scene: &Scene, mount: &Mount) -> (String, Evidence) {
    let volume = scene.pod.volumes.iter().find(|volume| volume.name == mount.volume);
    let backing = volume.map(|volume| format!(" ({})", format!("{} {}", volume.kind, volume.source).trim()));
    let name = format!("volume {}{}", mount.volume, backing.unwrap_or_default());
    let evidence = scene.spec_quote(&format!(
        "{name} is mounted at {}{}",
        mount.path,
        if mount.read_only { ", readOnly: true" } else { "" }
    ));
    (name, evidence)
}

fn files(scene: &Scene, values: &Values, candidate: Candidate) -> Candidate {
    let path = values.read("path").unwrap_or_default();
    let mount = mount_of(scene, &path);
    let security = &scene.container.security;
    let cause = candidate.finding.cause.clone();
    if candidate.finding.rule == "service-account-token" {
        let mounted = mount_of(scene, "/var/run/secrets/kubernetes.io/serviceaccount").is_some();
        let absent = (!mounted && !scene.container.name.is_empty())
            .then(|| scene.spec_quote("nothing is mounted at /var/run/secrets/kubernetes.io/serviceaccount"));
        return candidate.citing(absent);
    }
    if candidate.finding.rule == "bind-denied" {
        return low_port(scene, values, candidate);
    }

    // Libraries that try one directory after another report the last error, or none, rather than EROFS.
    let found_nowhere = matches!(candidate.finding.rule.as_str(), "no-writable-directory" | "cannot-write");
    let hides_it = found_nowhere || (cause == Cause::MissingFile && WRITING.is_match(values.line));
    if security.read_only_root_filesystem && mount.is_none() && (cause == Cause::ReadOnlyFilesystem || hides_it) {
        let summary = format!(
            "{} cannot write{}: readOnlyRootFilesystem is set, and no volume is mounted for it.",
            scene.who(),
            phrase(values, "to", "path")
        );
        let limit = if cause == Cause::MissingFile { Confidence::Medium } else { Confidence::High };
        let mut candidate = candidate
            .restated(Cause::ReadOnlyFilesystem, summary)
            .citing([scene.spec_quote("securityContext.readOnlyRootFilesystem: true")])
            .suggesting(format!("Mount an emptyDir volume on the directory that it writes to{}, and keep the root filesystem read-only.", phrase(values, "for", "path")));
        // The spec bears out what the line only suggested.
        if found_nowhere && candidate.weight == Weight::Stated {
            let was_guess = candidate.finding.confidence == Confidence::Low;
            candidate.finding.confidence = if was_guess { Confidence::Medium } else { Confidence::High };
        }
        return candidate.at_most(limit);
    }

    let mounted = mount.filter(|_| !values.withheld).map(|mount| describe_mount(scene, mount));
    let user = security.run_as_user.filter(|_| cause == Cause::PermissionDenied).map(|user| {
        let group = security.fs_group.map_or("no fsGroup".into(), |group| format!("fsGroup: {group}"));
        scene.spec_quote(&format!("runAsUser: {user}, {group}"))
    });
    let Some((volume, evidence)) = mounted else { return candidate.citing(user) };
    let advice = match cause {
        Cause::MissingFile => format!(
            "The path is inside {volume}: check that it holds that name, and that the mount does not hide the image's own files."
        ),
        Cause::ReadOnlyFilesystem => format!(
            "The path is inside {volume}. ConfigMap and Secret volumes are always read-only, so copy the files to an emptyDir; for others, drop readOnly or check the storage for errors."
        ),
        _ if security.fs_group.is_none() => format!(
            "The path is inside {volume}: set the Pod's securityContext.fsGroup to the program's group, or change the owner in an init container."
        ),
        _ => format!(
            "The path is inside {volume}. fsGroup does not apply to hostPath or most NFS volumes, so change the owner there."
        ),
    };
    candidate.citing([evidence]).citing(user).first_suggesting(advice)
}

fn low_port(scene: &Scene, values: &Values, mut candidate: Candidate) -> Candidate {
    let declared = scene.container.ports.iter().find(|port| **port < 1024).map(i32::to_string);
    let printed = values.get("address").and_then(|address| PORT.group(&address, "it").map(str::to_owned));
    if let Some(port) = printed.or(declared) {
        candidate.finding.summary =
            format!("{} may not listen on port {port}: ports below 1024 need root or NET_BIND_SERVICE.", scene.who());
    }
    candidate.citing(scene.container.security.run_as_user.map(|user| scene.spec_quote(&format!("runAsUser: {user}"))))
}

fn full_volume(scene: &Scene, values: &Values, candidate: Candidate) -> Candidate {
    let Some(mount) = values.get("path").and_then(|path| mount_of(scene, &path)) else { return candidate };
    let (volume, evidence) = describe_mount(scene, mount);
    candidate.citing([evidence]).first_suggesting(format!("Enlarge {volume}, or delete data from it."))
}

/// The kernel says "exec format error" for a foreign binary, and also for a script that lacks its `#!` line.
fn architecture(scene: &Scene, values: &Values, mut candidate: Candidate) -> Candidate {
    let node = scene.occurrence.node.as_ref().filter(|node| !node.architecture.is_empty());
    let program = values.read("program").or_else(|| scene.container.command.first().cloned()).unwrap_or_default();
    if candidate.finding.rule.ends_with("exec-format") && SCRIPT.is_match(&program) {
        let from_base_image = program.ends_with("docker-entrypoint.sh");
        if !from_base_image && node.is_none_or(|node| node.architecture == "amd64") {
            let script = if values.withheld { "The script".into() } else { format!("The script {program}") };
            return candidate
                .restated(Cause::CommandNotExecutable, format!("{script} cannot be executed, most likely because its first line is not a valid #! line."))
                .at_most(Confidence::Medium)
                .suggesting("Make #!/bin/sh, or its interpreter, the very first bytes of the script. If that is so already, the image is built for another architecture.");
        }
        candidate = candidate
            .at_most(Confidence::Medium)
            .suggesting("If the image does suit the node, check that the script begins with a #! line.");
    }
    if let Some(node) = node {
        let summary = candidate.finding.summary.trim_end_matches('.');
        candidate.finding.summary = format!("{summary}; node {} is {}.", node.name, node.architecture);
        candidate =
            candidate.citing([quote(format!("node {}", node.name), &format!("architecture: {}", node.architecture))]);
    }
    let inspect = Command::new("docker manifest inspect --verbose").value(&scene.container.image);
    candidate.running(inspect.to("List the platforms that the image is built for."))
}

/// The words of a command that was written as one string, where it should have been a list.
pub fn unsplit(command: &[String]) -> Option<String> {
    let first = command.first().filter(|first| first.trim().contains(char::is_whitespace))?;
    let needs_shell = first.contains(['|', '&', ';', '>', '<', '$', '\n']) && !first.contains(" -c ");
    let mut words = shlex::split(first)
        .filter(|_| !needs_shell)
        .unwrap_or_else(|| vec!["/bin/sh".into(), "-c".into(), first.clone()]);
    words.extend(command.iter().skip(1).cloned());
    Some(as_list(&words))
}

/// A command as it is written in a manifest.
pub fn as_list(words: &[String]) -> String {
    let quoted: Vec<_> = words.iter().map(|word| serde_json::Value::from(word.as_str()).to_string()).collect();
    format!("[{}]", quoted.join(", "))
}

fn unsplit_command(scene: &Scene, candidate: Candidate) -> Candidate {
    let container = scene.container;
    if let Some(split) = unsplit(&container.command) {
        return candidate
            .citing([scene.spec_quote(&format!("command: {}", as_list(&container.command)))])
            .first_suggesting(format!("The program and its arguments must be separate elements: command: {split}."));
    }
    match container.command.first().or(container.args.first()) {
        Some(flag) if flag.starts_with('-') && candidate.finding.summary.contains(flag.as_str()) => candidate
            .first_suggesting(format!("{flag} is a flag, but stands where the program should: name the program in command, and put flags in args.")),
        _ => candidate,
    }
}

fn variable(scene: &Scene, values: &Values, candidate: Candidate) -> Candidate {
    let Some(name) = values.get("variable").filter(|_| !scene.container.name.is_empty()) else { return candidate };
    let container = scene.container;
    let simplify = |name: &str| name.to_ascii_lowercase().replace(['_', '-', '.'], "");
    match container.env_names.iter().find(|known| simplify(known) == simplify(&name)) {
        Some(known) if *known == name => {
            candidate.first_suggesting(format!("The Pod does define {name}, so its value is probably empty."))
        }
        Some(known) => candidate.first_suggesting(format!("The Pod defines {known}; the program wants {name}.")),
        None if container.env_from.is_empty() => {
            candidate.citing([scene.spec_quote(&format!("env has no {name}, and there is no envFrom"))])
        }
        None => candidate
            .citing([scene.spec_quote(&format!("env has no {name}; envFrom reads {}", container.env_from.join(", ")))]),
    }
}

fn port_holder(scene: &Scene, candidate: Candidate) -> Candidate {
    if scene.pod.host_network {
        let advice =
            "The Pod shares the node's ports: find what listens there on the node, such as another copy of this Pod.";
        return candidate.citing([scene.spec_quote("hostNetwork: true")]).first_suggesting(advice.into());
    }
    let running = scene.pod.other_containers.iter().filter(|other| other.state == "Running");
    match running.map(|other| other.name.as_str()).collect::<Vec<_>>().join(", ") {
        names if names.is_empty() => candidate,
        names => candidate.first_suggesting(format!("Containers of one Pod share their ports: check {names}.")),
    }
}

fn permission_check(values: &Values, candidate: Candidate) -> Candidate {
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
