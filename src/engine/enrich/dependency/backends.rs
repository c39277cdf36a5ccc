//! The Pods behind an address, and how they stood when the connection failed.

use std::{collections::BTreeMap, sync::Arc};

use jiff::SignedDuration;

use super::{Attempt, MAX_NAMED, RECENT, about};
use crate::{
    api::{Dependency, DependencyState, Mismatch, Subject},
    engine::{
        enrich::{Lookups, Pending},
        owners::subject_of_pod,
        services::{cut_off, may_be_meant, port_mismatch, selector_mismatch, without_moving_labels},
    },
    model::{
        Controller, Labels, kinds,
        lookup::{self, Selection},
        service::{Backend, EndpointSlice, NetworkPolicy, Service},
    },
};

/// A Pod without a readiness probe is Ready for a moment in each turn of a crash loop.
const STEADY_AFTER: SignedDuration = SignedDuration::from_secs(20);

type Pods = Vec<Arc<Backend>>;

/// What a Service's selector finds.
enum Selected {
    Unknown,
    /// At least one is not being deleted.
    Pods(Pods),
    /// No Pod but those being deleted, and the workload that would make some.
    Template(Subject, Arc<Controller>, Pods),
    Nothing(Option<Mismatch>),
}

fn select(lookups: &Lookups, service: &Service) -> Result<Selected, Pending> {
    let within = || Selection::within(&service.metadata.namespace);
    let Some(mut pods) = lookups.list::<Backend>(&kinds::PODS, within().labels(&service.spec.selector))? else {
        return Ok(Selected::Unknown);
    };
    pods.retain(|pod| !pod.is_finished());
    if pods.iter().any(|pod| pod.is_live()) {
        return Ok(Selected::Pods(pods));
    }
    if let Some((subject, controller)) = template(lookups, &service.metadata.namespace, &service.spec.selector)? {
        return Ok(Selected::Template(subject, controller, pods));
    }
    let (all, services) = (lookups.list(&kinds::PODS, within()), lookups.list(&lookup::SERVICES, within()));
    let (all, services): (Pods, Vec<Arc<Service>>) = (all?.unwrap_or_default(), services?.unwrap_or_default());
    let live = all.iter().filter(|pod| pod.is_live()).map(|pod| &pod.metadata);
    Ok(Selected::Nothing(selector_mismatch(service, live, &services.iter().map(|it| &**it).collect::<Vec<_>>())))
}

/// The workload whose Pods would have these labels, and of several the one that wants the most.
pub(super) fn template(
    lookups: &Lookups,
    namespace: &str,
    labels: &Labels,
) -> Result<Option<(Subject, Arc<Controller>)>, Pending> {
    let lists = [&kinds::DEPLOYMENTS, &kinds::STATEFUL_SETS, &kinds::DAEMON_SETS]
        .map(|kind| (kind, lookups.list::<Controller>(kind, Selection::within(namespace))));
    let mut found = Vec::new();
    for (kind, list) in lists {
        let fits = |it: &Arc<Controller>| labels.iter().all(|(key, value)| it.spec.template.label(key) == Some(value));
        found.extend(list?.into_iter().flatten().filter(fits).map(|it| (named(kind.name, &it.metadata.name), it)));
    }
    Ok(found.into_iter().max_by_key(|(_, controller)| controller.wanted()))
}

fn named(kind: &str, name: &str) -> Subject {
    Subject { kind: kind.into(), name: name.into(), ..Subject::default() }
}

/// Whether a Service fits its Pods, or nothing if they cannot be read. `failed` is a port at which a client has failed,
/// and `earlier` has the selectors that it is known to have had, the latest first.
pub fn mismatch_of(
    lookups: &Lookups,
    service: &Service,
    failed: Option<u16>,
    earlier: &[Labels],
) -> Result<Option<Option<Mismatch>>, Pending> {
    if !service.has_selector() || service.metadata.is_ignored() {
        return Ok(Some(None));
    }
    Ok(match select(lookups, service)? {
        Selected::Unknown => None,
        Selected::Pods(pods) => Some(ports_against(service, &pods, failed)),
        Selected::Template(..) => Some(None),
        Selected::Nothing(Some(slip)) if !may_be_meant(&slip) => Some(Some(slip)),
        Selected::Nothing(near_miss) => {
            let pods = lookups.list::<Backend>(&kinds::PODS, Selection::within(&service.metadata.namespace))?;
            let live = || pods.iter().flatten().filter(|pod| pod.is_live()).map(|pod| &pod.metadata);
            Some(earlier.iter().find_map(|earlier| cut_off(service, earlier, live())).or(near_miss))
        }
    })
}

fn ports_against(service: &Service, pods: &Pods, failed: Option<u16>) -> Option<Mismatch> {
    let live: Vec<_> = pods.iter().filter(|pod| pod.is_live()).map(|pod| &**pod).collect();
    port_mismatch(service, &live, failed)
}

/// How many Pods there are and are Ready, whose most of them are, and the node that has them all.
pub(super) fn count(found: Dependency, pods: &[Arc<Backend>]) -> Dependency {
    let mut workloads: BTreeMap<_, usize> = BTreeMap::new();
    for Subject { kind, name, .. } in pods.iter().map(|pod| subject_of_pod(&pod.metadata)) {
        *workloads.entry((kind, name)).or_default() += 1;
    }
    let workload = workloads.iter().max_by_key(|(_, count)| **count).map(|((kind, name), _)| named(kind, name));
    let ready = pods.iter().filter(|pod| pod.is_ready()).count() as u32;
    let mut nodes = pods.iter().map(|pod| &pod.spec.node_name).filter(|node| !node.is_empty() && ready == 0);
    let node = nodes.next().filter(|first| nodes.all(|other| other == *first)).cloned().unwrap_or_default();
    let live = pods.iter().filter(|pod| pod.is_live()).count() as u32;
    Dependency { workload: workload.or(found.workload), ready, pods: live, node, ..found }
}

impl Attempt<'_> {
    /// `pod` is the one Pod of a headless Service that the address names.
    pub(super) fn behind_service(
        &self,
        service: &Service,
        pod: Option<&str>,
        port: Option<u16>,
    ) -> Result<Option<Dependency>, Pending> {
        let is_own = service.metadata.namespace == self.namespace;
        let is_as_it_was = service.spec_written_at <= Some(self.at);
        let fault = |found: Dependency| {
            let held_then = self.earlier.is_some() || (is_as_it_was && self.is_recent());
            Ok(if held_then { Some(found) } else { self.found_well.cloned() })
        };
        let misconfigured = |mismatch: Mismatch| {
            let workload = Some(named(&mismatch.workload.kind, &mismatch.workload.name));
            fault(Dependency {
                workload,
                mismatch: is_own.then_some(mismatch),
                ..about(service, DependencyState::Misconfigured)
            })
        };
        if !service.spec.external_name.is_empty() {
            return Ok(None);
        }
        let ports = || service.spec.ports.iter().map(|port| port.port);
        if !service.is_headless() && port.is_some_and(|port| ports().all(|other| other != port)) {
            let ports = ports().filter(|_| is_own).take(MAX_NAMED).collect();
            return fault(Dependency { ports, ..about(service, DependencyState::NoSuchPort) });
        }
        if !service.has_selector() {
            return self.without_selector(service);
        }
        let empty = about(service, DependencyState::NoReadyEndpoints);
        match select(self.lookups, service)? {
            Selected::Unknown => Ok(None),
            Selected::Nothing(Some(mismatch)) => misconfigured(mismatch),
            Selected::Nothing(None) => match self.down_without_role(service)? {
                Some(pods) => self.judge(empty, &pods, false),
                // Files may leave its Pods out.
                None if self.lookups.is_from_files => Ok(None),
                None => fault(empty),
            },
            Selected::Template(_, controller, _) if controller.wanted() > 0 && controller.status.ready_replicas > 0 => {
                Ok(self.earlier.cloned())
            }
            Selected::Template(workload, controller, deleting) => {
                let state = if controller.wanted() == 0 { DependencyState::ScaledToZero } else { empty.state };
                fault(Dependency { state, workload: Some(workload), ..count(empty, &deleting) })
            }
            Selected::Pods(mut pods) => {
                pods.retain(|it| pod.is_none_or(|name| it.metadata.name == name || it.spec.hostname == name));
                let is_up = pods.iter().any(|pod| pod.is_ready());
                // A Ready Pod refuses a port on which it does not listen. Silence has another cause.
                let fits_the_error = |it: &Mismatch| !it.is_inferred || (is_up && self.is_refused);
                if let Some(mismatch) = ports_against(service, &pods, port).filter(fits_the_error) {
                    return misconfigured(mismatch);
                }
                if pods.is_empty() || (!is_up && pod.is_none() && self.files_leave_out_ready_pods(service)?) {
                    return Ok(None);
                }
                let found = self.judge(empty, &pods, is_up && !is_as_it_was)?;
                // Such a Service's name resolves whatever its Pods' state.
                Ok(found.filter(|_| is_up || !(self.is_unresolved && service.spec.publish_not_ready_addresses)))
            }
        }
    }

    /// The Pods of the one workload that could hold the role that a Service selects, if none of them is Ready.
    fn down_without_role(&self, service: &Service) -> Result<Option<Pods>, Pending> {
        let Some(rest) = without_moving_labels(&service.spec.selector) else { return Ok(None) };
        let all = Selection::within(&service.metadata.namespace);
        let mut pods = self.lookups.list::<Backend>(&kinds::PODS, all)?.unwrap_or_default();
        pods.retain(|pod| pod.is_live() && rest.iter().all(|(key, value)| pod.metadata.label(key) == Some(value)));
        let mut workloads = pods.iter().map(|pod| subject_of_pod(&pod.metadata)).map(|it| (it.kind, it.name));
        let is_one = workloads.next().is_some_and(|first| workloads.all(|other| other == first));
        Ok((is_one && !pods.iter().any(|pod| pod.is_ready())).then_some(pods))
    }

    fn files_leave_out_ready_pods(&self, service: &Service) -> Result<bool, Pending> {
        let controller = || template(self.lookups, &service.metadata.namespace, &service.spec.selector);
        Ok(self.lookups.is_from_files && controller()?.is_some_and(|(_, it)| it.status.ready_replicas > 0))
    }

    /// Someone else keeps its endpoints, as Patroni does.
    fn without_selector(&self, service: &Service) -> Result<Option<Dependency>, Pending> {
        let own =
            Selection::within(&service.metadata.namespace).label("kubernetes.io/service-name", &service.metadata.name);
        let Some(slices) = self.lookups.list::<EndpointSlice>(&lookup::ENDPOINT_SLICES, own)? else { return Ok(None) };
        let is_empty = !slices.iter().flat_map(|slice| &slice.endpoints).any(|endpoint| endpoint.is_ready());
        Ok((is_empty && self.is_recent()).then(|| about(service, DependencyState::NoReadyEndpoints)))
    }

    /// `was_edited` says that the Service has changed since the failure.
    pub(super) fn judge(
        &self,
        found: Dependency,
        pods: &[Arc<Backend>],
        was_edited: bool,
    ) -> Result<Option<Dependency>, Pending> {
        let found = Dependency { state: DependencyState::NoReadyEndpoints, ..count(found, pods) };
        let after_failure = |pod: &Backend| pod.since().map_or(SignedDuration::ZERO, |it| it.duration_since(self.at));
        if found.ready == 0 {
            let was_so_then = pods.iter().all(|pod| self.was_down(pod));
            return Ok(if was_so_then { Some(found) } else { self.as_before() });
        }
        let was_serving = |pod: &&Arc<Backend>| {
            let is_shaky = pod.has_restarted() || self.earlier.is_some();
            pod.is_ready() && after_failure(pod) <= if is_shaky { -STEADY_AFTER } else { SignedDuration::ZERO }
        };
        if let Some(serving) = pods.iter().find(was_serving).filter(|_| !was_edited) {
            let network_policies = self.policies(Some(serving))?;
            return Ok(Some(Dependency { state: DependencyState::Healthy, network_policies, ..found }));
        }
        // A Pod that has replaced another says nothing of how that one stood.
        let has_turned = |pod: &Arc<Backend>| {
            let existed = pod.metadata.creation_timestamp <= Some(self.at);
            existed && !was_serving(&pod) && after_failure(pod) < RECENT
        };
        if was_edited && self.found_well.is_some() {
            return Ok(self.found_well.cloned());
        }
        let has_come_back = !was_edited && pods.iter().all(has_turned);
        Ok(self.as_before().or(has_come_back.then_some(Dependency { is_over: true, ready: 0, ..found })))
    }

    /// The policies on the client's egress, and on the server's ingress.
    pub(super) fn policies(&self, server: Option<&Backend>) -> Result<Vec<String>, Pending> {
        let within =
            |namespace| self.lookups.list::<NetworkPolicy>(&lookup::NETWORK_POLICIES, Selection::within(namespace));
        let servers = server.map(|server| within(&server.metadata.namespace)).transpose();
        let mut clients = within(self.namespace)?.unwrap_or_default();
        clients.retain(|policy| policy.limits("Egress"));
        if !clients.is_empty() {
            let client = self.lookups.get::<Backend>(&kinds::PODS, self.namespace, self.pod)?.found();
            clients.retain(|policy| policy.selects(client.as_ref().map(|pod| &pod.metadata.labels)));
        }
        let mut servers = servers?.flatten().unwrap_or_default();
        servers.retain(|policy| policy.limits("Ingress") && policy.selects(server.map(|pod| &pod.metadata.labels)));
        let name = |it: &Arc<NetworkPolicy>| format!("{}/{}", it.metadata.namespace, it.metadata.name);
        let mut names: Vec<_> = clients.iter().chain(&servers).map(name).collect();
        names.sort();
        names.dedup();
        names.truncate(MAX_NAMED);
        Ok(names)
    }
}
