//! A Pod's spec, from the description of a Pod or of a template.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use super::fields::{Field, indent};
use crate::query::input::sniff::pattern;

pub fn pod_spec(pod: Field) -> Value {
    let list = |key, convert: fn(Field) -> Value| pod.child(key).children().map(convert).collect::<Value>();
    json!({
        "serviceAccountName": pod.text("Service Account"),
        "priorityClassName": pod.text("Priority Class Name").or(pod.text("PriorityClassName")),
        "runtimeClassName": pod.text("Runtime Class Name"),
        "resources": pod.find("Resources").map(resources),
        "initContainers": list("Init Containers", container),
        "containers": list("Containers", container),
        "volumes": list("Volumes", volume),
        "nodeSelector": pod.child("Node-Selectors").labels(),
        "tolerations": pod.child("Tolerations").entries().map(toleration).collect::<Value>(),
    })
}

pub fn template(owner: Field) -> Value {
    let template = owner.child("Pod Template");
    let metadata = json!({"labels": template.child("Labels").labels(), "annotations": template.child("Annotations").annotations()});
    json!({"metadata": metadata, "spec": pod_spec(template)})
}

fn resources(holder: Field) -> Value {
    json!({"limits": holder.child("Limits").mapping(), "requests": holder.child("Requests").mapping()})
}

fn container(container: Field) -> Value {
    let command = words(container.child("Command"), false);
    let runs_a_script = command.last().is_some_and(|last| introduces_a_script(last));
    let args = words(container.child("Args"), runs_a_script);
    let ports = container.text("Port").or(container.text("Ports")).into_iter().flat_map(|ports| ports.split(','));
    let described = |key| container.text(key).and_then(probe);
    json!({
        "name": container.key,
        "image": container.text("Image"),
        "command": (!command.is_empty()).then_some(command),
        "args": (!args.is_empty()).then_some(args),
        "ports": ports.filter_map(port).collect::<Value>(),
        "resources": resources(container),
        "livenessProbe": described("Liveness"),
        "readinessProbe": described("Readiness"),
        "startupProbe": described("Startup"),
        "envFrom": container.child("Environment Variables from").entries().filter_map(env_source).collect::<Value>(),
        "env": container.child("Environment").children().map(variable).collect::<Value>(),
        "volumeMounts": container.child("Mounts").entries().filter_map(mount).collect::<Value>(),
    })
}

fn introduces_a_script(word: &str) -> bool {
    word.strip_prefix('-').is_some_and(|flags| flags.len() <= 4 && flags.ends_with('c') && !flags.starts_with('-'))
}

/// Each word has a line, and so has each line of a word. What follows `sh -c` is taken to be one.
fn words(list: Field, is_script: bool) -> Vec<String> {
    let margin = list.body.lines().find(|line| !line.trim().is_empty()).map_or(0, indent);
    let lines =
        list.body.trim_end().lines().map(|line| line.get(margin.min(indent(line))..).unwrap_or(line).trim_end());
    let (mut words, mut script) = (Vec::<String>::new(), is_script.then(Vec::new));
    for line in lines {
        match &mut script {
            Some(script) => script.push(line),
            None => {
                let follows_a_shell = words.last().is_some_and(|last| last.ends_with("sh") || last.contains("python"));
                script = (follows_a_shell && introduces_a_script(line)).then(Vec::new);
                words.push(line.into());
            }
        }
    }
    words.extend(script.filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n")));
    words
}

/// `8080/TCP`, or `8080/TCP (http)`.
fn port(text: &str) -> Option<Value> {
    let (number, rest) = text.trim().split_once('/')?;
    let (protocol, name) =
        rest.split_once(" (").map_or((rest, None), |(protocol, name)| (protocol, name.strip_suffix(')')));
    Some(json!({"containerPort": number.parse::<u16>().ok()?, "protocol": protocol, "name": name}))
}

pub fn number_or_name(port: &str) -> Value {
    port.parse::<u16>().map_or_else(|_| port.into(), Value::from)
}

/// `http-get http://:8080/healthz delay=0s timeout=1s period=10s #success=1 #failure=3`
fn probe(text: &str) -> Option<Value> {
    let (handler, settings) = text.rsplit_once(" delay=")?;
    let (kind, target) = handler.split_once(' ')?;
    let mut probe = match kind {
        "exec" => {
            json!({"exec": {"command": target.strip_prefix('[')?.strip_suffix(']')?.split(' ').take(100).collect::<Value>()}})
        }
        "tcp-socket" => json!({"tcpSocket": {"port": number_or_name(target.rsplit_once(':')?.1)}}),
        "grpc" => json!({"grpc": {"port": target.split_once(':')?.1.split(' ').next()?.parse::<u16>().ok()?}}),
        "http-get" => {
            let (scheme, rest) = target.split_once("://")?;
            let (address, path) = rest.split_at_checked(rest.find('/').unwrap_or(rest.len()))?;
            let (port, path) = (number_or_name(address.rsplit_once(':')?.1), path.replace("%3F", "?"));
            json!({"httpGet": {"scheme": scheme.to_uppercase(), "port": port, "path": if path.is_empty() { "/" } else { &path }}})
        }
        _ => json!({}),
    };
    for setting in settings.split_whitespace() {
        let (name, value) = setting.split_once('=').unwrap_or(("delay", setting));
        let key = match name {
            "delay" => "initialDelaySeconds",
            "timeout" => "timeoutSeconds",
            "period" => "periodSeconds",
            "#success" | "successThreshold" => "successThreshold",
            "#failure" | "failureThreshold" => "failureThreshold",
            _ => continue,
        };
        probe[key] = value.trim_end_matches('s').parse::<i32>().ok().into();
    }
    Some(probe)
}

/// `settings  ConfigMap  Optional: false`
fn env_source(entry: &str) -> Option<Value> {
    let mut words = entry.split_whitespace();
    let reference = json!({"name": words.next()?, "optional": entry.ends_with("true")});
    Some(if words.next()? == "Secret" { json!({"secretRef": reference}) } else { json!({"configMapRef": reference}) })
}

fn variable(variable: Field) -> Value {
    static KEY: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"^<set to the key '([^']*)' (?:in|of) (secret|config map) '([^']*)'>"));
    let field = variable.value.rsplit_once("(v1:").and_then(|(_, path)| path.strip_suffix(')'));
    let source = match (KEY.captures(variable.value).map(|found| found.extract().1), field) {
        (Some([key, kind, name]), _) => {
            let reference = json!({"key": key, "name": name, "optional": variable.value.ends_with("true")});
            if kind == "secret" { json!({"secretKeyRef": reference}) } else { json!({"configMapKeyRef": reference}) }
        }
        (None, Some(path)) => json!({"fieldRef": {"fieldPath": path}}),
        (None, None) => {
            let lines = [variable.value].into_iter().chain(variable.body.lines().map(str::trim));
            return json!({"name": variable.key, "value": lines.collect::<Vec<_>>().join("\n").trim_end()});
        }
    };
    json!({"name": variable.key, "valueFrom": source})
}

/// `/etc/app from settings (ro,path="app.yaml")`
fn mount(entry: &str) -> Option<Value> {
    let (path, rest) = entry.rsplit_once(" from ")?;
    let (name, flags) = rest.split_once(" (")?;
    Some(
        json!({"mountPath": path, "name": name, "readOnly": flags.starts_with("ro"), "subPath": flags.split('"').nth(1)}),
    )
}

fn volume(volume: Field) -> Value {
    let text = |key| volume.text(key).unwrap_or_default();
    let is_optional = text("Optional") == "true";
    let (kind, source) = match text("Type").split(' ').next().unwrap_or_default() {
        "ConfigMap" => ("configMap", json!({"name": text("Name"), "optional": is_optional})),
        "Secret" => ("secret", json!({"secretName": text("SecretName"), "optional": is_optional})),
        "EmptyDir" => ("emptyDir", json!({"medium": volume.text("Medium"), "sizeLimit": volume.text("SizeLimit")})),
        "HostPath" => ("hostPath", json!({"path": text("Path"), "type": volume.text("HostPathType")})),
        "PersistentVolumeClaim" => ("persistentVolumeClaim", json!({"claimName": text("ClaimName")})),
        "NFS" => ("nfs", json!({"server": text("Server"), "path": text("Path")})),
        "CSI" => ("csi", json!({"driver": text("Driver")})),
        "Projected" => ("projected", json!({})),
        "DownwardAPI" => ("downwardAPI", json!({})),
        "EphemeralVolume" => ("ephemeral", json!({})),
        _ => return json!({"name": volume.key}),
    };
    json!({"name": volume.key, kind: source})
}

/// The key, value and effect of `dedicated=gpu:NoSchedule`.
pub fn taint(text: &str) -> Value {
    let (pair, effect) = text.split_once(':').unwrap_or((text, ""));
    let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
    json!({"key": key, "value": value, "effect": effect})
}

/// `node.kubernetes.io/not-ready:NoExecute op=Exists for 300s`
fn toleration(entry: &str) -> Value {
    let mut toleration = taint(entry.split(' ').next().filter(|first| *first != "op=Exists").unwrap_or_default());
    toleration["operator"] = if toleration["value"] == "" { "Exists" } else { "Equal" }.into();
    toleration
}
