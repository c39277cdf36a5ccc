//! Services, and what they lead to. These are looked up when a failure needs them, and never kept.

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, de::IgnoredAny};
use serde_json::Value;

use super::{
    Condition, Decode, LabelSelector, Labels, Meta, nullable,
    selector::{labels, text},
    writes::{ManagedMeta, Write, latest},
};

#[derive(Clone, Default, Deserialize)]
#[serde(from = "WholeService")]
pub struct Service {
    /// With only Coroner's own annotations.
    pub metadata: Meta,
    pub spec: ServiceSpec,
    /// When the spec was last written, as far as `managedFields` tell.
    pub spec_written_at: Option<Timestamp>,
    /// Whether the last write was to the spec, and did not create it.
    pub is_just_edited: bool,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct WholeService {
    metadata: ManagedMeta,
    spec: ServiceSpec,
}

impl From<WholeService> for Service {
    fn from(WholeService { metadata: ManagedMeta { mut meta, writes }, spec }: WholeService) -> Self {
        meta.annotations.retain(|key, _| key.starts_with("coroner.dev/"));
        let spec_written_at = latest(&writes, Write::owns_spec).max(meta.creation_timestamp);
        let is_just_edited = spec_written_at > meta.creation_timestamp && spec_written_at == latest(&writes, |_| true);
        Self { metadata: meta, spec, spec_written_at, is_just_edited }
    }
}

impl Decode for Service {
    fn decode(json: &str) -> serde_json::Result<Self> {
        serde_json::from_str(json)
    }

    fn metadata(&self) -> &Meta {
        &self.metadata
    }
}

impl Service {
    /// Its name leads straight to its Pods, on any port.
    pub fn is_headless(&self) -> bool {
        self.spec.cluster_ip == "None"
    }

    pub fn has_address(&self, ip: &str) -> bool {
        self.spec.cluster_ip == ip || self.spec.cluster_ips.iter().any(|own| own == ip)
    }

    /// Whether Kubernetes finds its endpoints, as opposed to a person or another controller.
    pub fn has_selector(&self) -> bool {
        !self.spec.selector.is_empty() && self.spec.external_name.is_empty()
    }

    pub fn selects<'a>(&self, label: impl Fn(&str) -> Option<&'a str>) -> bool {
        self.has_selector() && self.spec.selector.iter().all(|(key, value)| label(key) == Some(value))
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ServiceSpec {
    #[serde(deserialize_with = "labels")]
    pub selector: Labels,
    #[serde(deserialize_with = "nullable")]
    pub ports: Vec<ServicePort>,
    #[serde(rename = "clusterIP")]
    cluster_ip: String,
    #[serde(rename = "clusterIPs", deserialize_with = "nullable")]
    cluster_ips: Vec<String>,
    pub external_name: String,
    pub publish_not_ready_addresses: bool,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ServicePort {
    pub name: String,
    #[serde(deserialize_with = "number")]
    pub port: u16,
    target_port: Port,
    pub protocol: Protocol,
}

impl ServicePort {
    pub fn target(&self) -> Port {
        if self.target_port == Port::default() { Port::Number(self.port) } else { self.target_port.clone() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Protocol {
    #[default]
    Tcp,
    Udp,
    #[serde(other)]
    Sctp,
}

impl Protocol {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Tcp => "TCP",
            Self::Udp => "UDP",
            Self::Sctp => "SCTP",
        }
    }
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(from = "Value")]
pub enum Port {
    Number(u16),
    Name(String),
}

impl Default for Port {
    fn default() -> Self {
        Self::Number(0)
    }
}

impl From<Value> for Port {
    fn from(value: Value) -> Self {
        let text = text(value);
        text.parse().map_or_else(|_| if text.is_empty() { Self::default() } else { Self::Name(text) }, Self::Number)
    }
}

/// A Pod, as a Service sees it.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Backend {
    pub metadata: Meta,
    pub spec: BackendSpec,
    pub status: BackendStatus,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BackendSpec {
    pub node_name: String,
    pub hostname: String,
    pub host_network: bool,
    #[serde(deserialize_with = "nullable")]
    pub containers: Vec<Listener>,
    #[serde(deserialize_with = "nullable")]
    pub init_containers: Vec<Listener>,
}

/// What a container's spec says of the ports that it may listen on.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Listener {
    pub name: String,
    #[serde(deserialize_with = "nullable")]
    pub ports: Vec<ContainerPort>,
    readiness_probe: Numbers,
    liveness_probe: Numbers,
    startup_probe: Numbers,
    command: Numbers,
    args: Numbers,
    env: Numbers,
}

impl Listener {
    pub fn probes(&self, port: u16) -> bool {
        [&self.readiness_probe, &self.liveness_probe, &self.startup_probe].iter().any(|it| it.0.contains(&port))
    }

    pub fn mentions(&self, port: u16) -> bool {
        self.probes(port) || [&self.command, &self.args, &self.env].iter().any(|it| it.0.contains(&port))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ContainerPort {
    pub name: String,
    pub container_port: u16,
    pub protocol: Protocol,
}

/// The numbers in a value that could be ports. No text of a command or an environment is kept.
#[derive(Default, Deserialize)]
#[serde(from = "Value")]
struct Numbers(Vec<u16>);

impl From<Value> for Numbers {
    fn from(value: Value) -> Self {
        Self(numbers_in(&value.to_string()).collect())
    }
}

pub fn numbers_in(text: &str) -> impl Iterator<Item = u16> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok())
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct BackendStatus {
    phase: String,
    #[serde(deserialize_with = "nullable")]
    conditions: Vec<Condition>,
    #[serde(deserialize_with = "nullable")]
    container_statuses: Vec<Restarts>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Restarts {
    restart_count: u32,
}

impl Backend {
    pub fn is_finished(&self) -> bool {
        matches!(self.status.phase.as_str(), "Succeeded" | "Failed")
    }

    pub fn is_live(&self) -> bool {
        !self.is_finished() && self.metadata.deletion_timestamp.is_none()
    }

    pub fn is_ready(&self) -> bool {
        self.is_live() && self.readiness().is_some_and(Condition::is_true)
    }

    /// Since when it has been Ready, or not.
    pub fn since(&self) -> Option<Timestamp> {
        self.readiness().and_then(|ready| ready.last_transition_time).or(self.metadata.creation_timestamp)
    }

    pub fn has_restarted(&self) -> bool {
        self.status.container_statuses.iter().any(|status| status.restart_count > 0)
    }

    fn readiness(&self) -> Option<&Condition> {
        self.status.conditions.iter().find(|condition| condition.kind == "Ready")
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct EndpointSlice {
    #[serde(deserialize_with = "nullable")]
    pub endpoints: Vec<Endpoint>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Endpoint {
    conditions: EndpointConditions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct EndpointConditions {
    ready: Option<bool>,
}

impl Endpoint {
    pub fn is_ready(&self) -> bool {
        self.conditions.ready != Some(false)
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct NetworkPolicy {
    pub metadata: Meta,
    spec: PolicySpec,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct PolicySpec {
    pod_selector: LabelSelector,
    #[serde(deserialize_with = "nullable")]
    policy_types: Vec<String>,
    #[serde(deserialize_with = "nullable")]
    egress: Vec<IgnoredAny>,
}

impl NetworkPolicy {
    /// `direction` is `Ingress` or `Egress`.
    pub fn limits(&self, direction: &str) -> bool {
        match self.spec.policy_types.as_slice() {
            [] => direction == "Ingress" || !self.spec.egress.is_empty(),
            types => types.iter().any(|it| it == direction),
        }
    }

    /// Where the labels are not known, only a policy on every Pod is sure to.
    pub fn selects(&self, labels: Option<&Labels>) -> bool {
        let selector = &self.spec.pod_selector;
        labels.map_or(selector.matches_everything(), |labels| selector.matches(labels))
    }
}

fn number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u16, D::Error> {
    text(Value::deserialize(deserializer)?).parse().map_err(serde::de::Error::custom)
}
