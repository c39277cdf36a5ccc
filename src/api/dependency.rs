//! What lies behind an address that a workload could not reach, and where a chain of failures ends.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Subject, is_default, open_enum::open_enum};

/// What the address leads to. Of another namespace it holds only names and health.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Dependency {
    /// The address, as the finding has it.
    pub address: String,
    /// NoSuchService, NoSuchPort, Misconfigured, ScaledToZero, NoReadyEndpoints, Healthy, ShouldResolve or DnsFailing.
    pub state: DependencyState,
    /// True when that held at the latest failure, and holds no more.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_over: bool,
    /// The namespace of the Service and the workload.
    #[serde(default, skip_serializing_if = "is_default")]
    pub namespace: String,
    /// The Service. Absent for a Pod's own address, and for the cluster's DNS.
    #[serde(default, skip_serializing_if = "is_default")]
    pub service: String,
    /// The workload that is meant to answer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub workload: Option<Subject>,
    /// How many of the Pods behind the address are Ready.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ready: u32,
    /// How many there are.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pods: u32,
    /// The node, if none of them is Ready and those that have a node all have this one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub node: String,
    /// For NoSuchPort: the ports that the Service has.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ports: Vec<u16>,
    /// For NoSuchService: the Services that may be meant, as `NAME.NAMESPACE`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub similar: Vec<String>,
    /// The NetworkPolicies that limit the client's egress or the server's ingress, as `NAMESPACE/NAME`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub network_policies: Vec<String>,
    /// For Misconfigured: what does not fit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mismatch: Option<Mismatch>,
}

open_enum! {
    /// How the other end stands.
    #[derive(Default)]
    pub enum DependencyState {
        /// No Service has that name. `similar` names near misses.
        NoSuchService,
        /// The Service lacks that port.
        NoSuchPort,
        /// The Service does not fit the Pods meant for it, and is the root.
        Misconfigured,
        /// The workload behind the address wants no Pod, and is the root.
        ScaledToZero,
        /// No Pod behind the address is Ready. The root is their workload, its own root, or a failing node that has
        /// them all.
        NoReadyEndpoints,
        /// A Pod was Ready when the connection failed, which points to the network. See `networkPolicies`.
        #[default]
        Healthy,
        /// A name did not resolve, though its Service exists and the cluster's DNS shows no fault.
        ShouldResolve,
        /// A name did not resolve, and some or all of the cluster's DNS Pods are not Ready.
        DnsFailing,
    }
}

impl DependencyState {
    /// As opposed to the address's, or the network's.
    pub fn is_the_other_ends_fault(self) -> bool {
        matches!(self, Self::Misconfigured | Self::ScaledToZero | Self::NoReadyEndpoints | Self::DnsFailing)
    }
}

/// Where a Service and the Pods meant for it differ.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Mismatch {
    /// Selector, TargetPort or Protocol.
    pub field: ServiceField,
    /// The Service's port, unless the selector is at fault.
    #[serde(default, skip_serializing_if = "is_default")]
    pub port: u16,
    /// What the Service has.
    pub service_has: String,
    /// What the Pods have.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pods_have: String,
    /// The Pods' workload.
    pub workload: Subject,
    /// True when it rests on the ports that the Pods declare, which need not be all that they listen on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_inferred: bool,
    /// True when an edit of the selector left the Service with no Pod. `podsHave` is then the selector before that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_cut_off: bool,
}

open_enum! {
    /// A part of a Service's spec.
    #[derive(Default)]
    pub enum ServiceField {
        #[default]
        Selector,
        TargetPort,
        Protocol,
    }
}

/// The workload, Service, scheduler or node at the bottom of a chain of failures.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Root {
    /// Its namespace. For a node, that of its report.
    pub namespace: String,
    /// Its kind, as alerts give it.
    pub kind: String,
    /// Its name.
    pub name: String,
    /// The name of its report in that namespace. What is scaled to zero, for one, has none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub report: String,
}

impl Root {
    /// `NAMESPACE/NAME`, which the alerts of one incident share.
    pub fn label(&self) -> String {
        format!("{}/{}", self.namespace, self.name)
    }

    /// The same for all the reports on one workload.
    pub fn identity(&self) -> [&str; 3] {
        [&self.namespace, &self.kind, &self.name]
    }
}
