//! Resolves the address that a workload could not reach, and says how the other end stands.
//!
//! ```text
//! address ─▶ a Service or a Pod ─▶ its Pods, or their controller ─▶ how they stood when the connection failed
//! ```

mod address;
mod backends;
mod dns;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use backends::mismatch_of;
use jiff::{SignedDuration, Timestamp};

use self::address::{Address, Host};
use super::{Answer, Context, Enricher, Facts, Lookups, Pending};
use crate::{
    api::{Cause, Dependency, DependencyState, FailureReportSpec, Finding, Symptom},
    engine::services::is_near,
    model::{
        kinds,
        lookup::{self, Selection},
        service::{Backend, Service},
    },
};

const MAX_NAMED: usize = 5;
/// How things stand says little of a failure that is older than this. A crash loop's back-off is a third of it.
const RECENT: SignedDuration = SignedDuration::from_mins(15);
/// A Pod is marked as not Ready some time after it has stopped answering, and longest after when its node has died.
const MARKED_WITHIN: SignedDuration = SignedDuration::from_mins(2);

const REFUSED: [&str; 4] = ["refused", "refuses", "errno 111", "error 111"];
const UNANSWERED: [&str; 9] = [
    "timeout",
    "timed out",
    "refused",
    "servfail",
    "server misbehaving",
    "temporary failure",
    "try again",
    "eai_again",
    "no servers could be reached",
];

pub const ENRICHER: Enricher = Enricher { applies: |report| report.has_address || report.has_dependency, run };

/// One failure to connect.
struct Attempt<'a> {
    lookups: &'a Lookups,
    namespace: &'a str,
    pod: &'a str,
    /// The name did not even resolve.
    is_unresolved: bool,
    /// As by a host on which nothing listens at that port.
    is_refused: bool,
    /// The resolver got no answer, as opposed to the answer that there is no such name.
    is_unanswered: bool,
    is_on_host_network: bool,
    at: Timestamp,
    now: Timestamp,
    /// What was found for the same address before, if that was a fault.
    earlier: Option<&'a Dependency>,
    /// The same, if it was none.
    found_well: Option<&'a Dependency>,
}

fn run(context: &Context, spec: &mut FailureReportSpec) -> Result<Facts, Pending> {
    let main = context.report.diagnosis().filter(|main| !main.address.is_empty());
    let found = match main.and_then(|main| Some((Attempt::new(context, main)?, Address::parse(&main.address)?, main))) {
        Some((attempt, address, main)) => {
            attempt.resolve(&address)?.map(|found| Box::new(Dependency { address: main.address.clone(), ..found }))
        }
        None => None,
    };
    // The cluster's DNS Pods may be marked as failing only after a name has failed to resolve.
    let may_change = found.is_some() || main.is_some_and(|main| main.cause == Cause::DnsFailure);
    let is_a_past_run =
        spec.outcome.is_some() && spec.last_seen.is_some_and(|at| context.now.duration_since(at) > RECENT);
    if !is_a_past_run || spec.dependency.is_none() || main.is_none() {
        spec.dependency = found;
    }
    Ok(if may_change && !is_a_past_run { Facts::Changing } else { Facts::Settled })
}

impl<'a> Attempt<'a> {
    fn new(context: &Context<'a>, main: &Finding) -> Option<Self> {
        let spec = &context.report.spec;
        let occurrence = spec.occurrences.iter().rev().find(|it| main.occurrences.contains(&it.id))?;
        let happened_once = occurrence.termination.is_some() || occurrence.symptom == Symptom::NoLongerReady;
        let is_latest = spec.occurrences.last().is_some_and(|last| last.id == occurrence.id);
        // Repeats are counted without their evidence being kept.
        let repeats = occurrence.termination.is_some() && spec.outcome.is_none() && is_latest;
        let pod = occurrence.pod.as_ref()?;
        let before = spec.dependency.as_deref().filter(|it| it.address == main.address);
        let is_fault =
            |it: &&Dependency| !matches!(it.state, DependencyState::Healthy | DependencyState::ShouldResolve);
        let texts = main.evidence.iter().map(|it| &it.quote).chain([&main.summary]);
        let texts: Vec<_> = texts.map(|text| text.to_lowercase()).collect();
        let says = |words: &[&str]| texts.iter().any(|text| words.iter().any(|word| text.contains(word)));
        Some(Self {
            is_refused: says(&REFUSED),
            is_unanswered: says(&UNANSWERED),
            lookups: context.lookups,
            namespace: context.namespace,
            pod: &pod.name,
            is_unresolved: main.cause == Cause::DnsFailure,
            is_on_host_network: pod.host_network,
            at: spec.last_seen.filter(|_| repeats || !happened_once).unwrap_or(occurrence.at).max(occurrence.at),
            now: if occurrence.termination.is_some() { context.now } else { occurrence.at },
            earlier: before.filter(is_fault),
            found_well: before.filter(|it| !is_fault(it)),
        })
    }

    fn is_recent(&self) -> bool {
        self.now.duration_since(self.at) <= RECENT
    }

    /// Whether a Pod that is not Ready was down at the failure too. Each turn of a crash loop dates its state anew.
    fn was_down(&self, pod: &Backend) -> bool {
        let is_early = |time: Option<Timestamp>| time.is_none_or(|time| time.duration_since(self.at) <= MARKED_WITHIN);
        let has_looped = self.is_recent() && pod.has_restarted() && is_early(pod.metadata.creation_timestamp);
        is_early(pod.since()) || has_looped || self.earlier.is_some_and(|earlier| !earlier.is_over)
    }

    /// For when all is well, but was perhaps not yet so at the failure.
    fn as_before(&self) -> Option<Dependency> {
        self.earlier.map(|earlier| Dependency { is_over: true, ..earlier.clone() })
    }

    fn resolve(&self, address: &Address) -> Result<Option<Dependency>, Pending> {
        // What breaks after this is not why.
        if self.found_well.is_some() && self.now.duration_since(self.at) > MARKED_WITHIN {
            return Ok(self.found_well.cloned());
        }
        match &address.host {
            Host::Ip(ip) => self.by_ip(ip, address.port),
            Host::Outside => self.dns_fault(),
            Host::Name(readings) => {
                let ask = |it: &address::Reading| {
                    self.lookups.get::<Service>(
                        &lookup::SERVICES,
                        it.namespace.as_deref().unwrap_or(self.namespace),
                        &it.service,
                    )
                };
                let answers: Vec<_> = readings.iter().map(ask).collect();
                let mut is_missing = false;
                for (position, (reading, answer)) in readings.iter().zip(answers).enumerate() {
                    match answer? {
                        // Pods go by name under a headless Service, so `postgres.db` is no Pod of any other `db`.
                        Answer::Found(service)
                            if reading.pod.is_some()
                                && !service.is_headless()
                                && (self.is_unresolved || !reading.is_qualified) => {}
                        Answer::Found(service) if self.is_unresolved && address.has_misspelt_domain => {
                            return Ok(Some(about(&service, DependencyState::ShouldResolve)));
                        }
                        Answer::Found(service) => return self.by_name(&service, reading.pod.as_deref(), address.port),
                        Answer::Missing => is_missing |= position == 0,
                        Answer::Unavailable => {}
                    }
                }
                let absent = match readings.first().filter(|_| is_missing) {
                    Some(reading) => self.no_such_service(reading)?,
                    None => None,
                };
                absent.map_or_else(|| self.dns_fault(), |absent| Ok(Some(absent)))
            }
        }
    }

    fn by_name(&self, service: &Service, pod: Option<&str>, port: Option<u16>) -> Result<Option<Dependency>, Pending> {
        // A headless Service's name resolves only while it has a Ready endpoint.
        if !self.is_unresolved || service.is_headless() {
            let found = self.behind_service(service, pod, port)?;
            if !self.is_unresolved || found.as_ref().is_none_or(|it| it.state != DependencyState::Healthy) {
                return Ok(found);
            }
        }
        if service.metadata.creation_timestamp > Some(self.at) {
            return Ok(self.as_before());
        }
        if let Some(fault) = self.dns_fault()? {
            return Ok(Some(fault));
        }
        let network_policies = self.policies(None)?;
        let found = Dependency { network_policies, ..about(service, DependencyState::ShouldResolve) };
        Ok((service.spec.external_name.is_empty() && self.is_recent()).then_some(found))
    }

    fn no_such_service(&self, reading: &address::Reading) -> Result<Option<Dependency>, Pending> {
        let (name, namespace) = (&reading.service, reading.namespace.as_deref().unwrap_or(self.namespace));
        let beside = self.lookups.list::<Service>(&lookup::SERVICES, Selection::within(namespace));
        let is_in_cluster = reading.is_qualified || reading.namespace.is_none();
        // Such as `example.com`, unless there is a namespace `com`.
        if !is_in_cluster && beside.clone()?.is_none_or(|all| all.is_empty()) {
            return Ok(None);
        }
        let elsewhere = self.lookups.list(&lookup::SERVICES, Selection::everywhere().field("metadata.name", name));
        let is_alike = |other: &str| {
            let extends = |long: &str, short: &str| long.strip_prefix(short).is_some_and(|rest| rest.starts_with('-'));
            is_near(name, other) || extends(name, other) || extends(other, name) || other.ends_with(&format!("-{name}"))
        };
        let near = beside?.into_iter().flatten().filter(|it| is_alike(&it.metadata.name));
        let in_full = |it: Arc<Service>| format!("{}.{}", it.metadata.name, it.metadata.namespace);
        let mut namesakes: Vec<Arc<Service>> = elsewhere?.unwrap_or_default();
        // One of many is no hint, and may be another tenant's.
        if namesakes.len() > 1 {
            namesakes.retain(|it| it.metadata.namespace == self.namespace);
        }
        let similar: Vec<_> = near.chain(namesakes).take(MAX_NAMED).map(in_full).collect();
        // A name that did resolve may be in /etc/hosts, or under a search domain.
        let is_shown = self.is_unresolved || reading.is_qualified || !similar.is_empty();
        Ok((is_shown && self.is_recent()).then(|| Dependency {
            state: DependencyState::NoSuchService,
            namespace: namespace.into(),
            service: name.clone(),
            similar,
            ..Dependency::default()
        }))
    }

    /// The client's own namespace is tried first, since it may be all that can be read.
    fn by_ip(&self, ip: &str, port: Option<u16>) -> Result<Option<Dependency>, Pending> {
        for within in [Selection::within(self.namespace), Selection::everywhere()] {
            let pods = self.lookups.list::<Backend>(&kinds::PODS, within.clone().field("status.podIP", ip));
            // Before 1.31 there is no such field selector.
            let services = match self.lookups.list(&lookup::SERVICES, within.clone().field("spec.clusterIP", ip))? {
                None => self.lookups.list::<Service>(&lookup::SERVICES, within)?,
                found => found,
            };
            if let Some(service) = services.iter().flatten().find(|service| service.has_address(ip)) {
                return if self.is_unresolved { self.dns_fault() } else { self.behind_service(service, None, port) };
            }
            // Addresses are reused, and a Pod on its node's network shares its own with all the others there.
            let had_it = |pod: &Arc<Backend>| {
                !pod.spec.host_network && !pod.is_finished() && pod.metadata.creation_timestamp <= Some(self.at)
            };
            if let Some(pod) = pods?.into_iter().flatten().find(had_it) {
                let found = Dependency { namespace: pod.metadata.namespace.clone(), ..Dependency::default() };
                return self.judge(found, &[pod], false);
            }
        }
        Ok(None)
    }
}

fn about(service: &Service, state: DependencyState) -> Dependency {
    let (namespace, service) = (service.metadata.namespace.clone(), service.metadata.name.clone());
    Dependency { state, namespace, service, ..Dependency::default() }
}
