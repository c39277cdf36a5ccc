//! Leader election through a Lease.
//!
//! Every write is a compare-and-swap, and only local monotonic time is trusted. The leader stops two thirds of the
//! way through the lease, counted from before its last renewal was sent; a standby waits the whole lease, counted
//! from after it last saw a change. So the one has stopped before the other starts.
//!
//! It is hand-written because the crates for this trust the wall clock, and give no term to fence writes with.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use k8s_openapi::{
    api::coordination::v1::{Lease, LeaseSpec},
    apimachinery::pkg::apis::meta::v1::MicroTime,
};
use kube::{
    Api, Client, ResourceExt,
    api::{ObjectMeta, PostParams},
    client::Body,
};
use parking_lot::Mutex;
use prometheus::IntGauge;
use tokio::time::{sleep, timeout};
use tracing::{info, warn};

use super::{
    backoff::Backoff,
    server::{Error, Hooks, call, call_optional},
};
use crate::{api::keys, config::Config, metrics::Registry};

#[derive(Default)]
struct State {
    /// Rises each time the lease is taken from another holder, or from nobody.
    term: u64,
    leads_until: Option<Instant>,
    /// When another holder was last seen to renew.
    other_seen_at: Option<Instant>,
}

/// This replica's view of who leads.
#[derive(Clone, Default)]
pub struct Leadership(Arc<Mutex<State>>);

impl Leadership {
    /// Check this just before each write. It reads the clock, so it is right even in a process that was frozen.
    pub fn is_leader(&self) -> bool {
        self.term().is_some()
    }

    /// While this replica leads: a number that stays the same for as long as nobody else has led.
    pub fn term(&self) -> Option<u64> {
        let state = self.0.lock();
        state.leads_until.filter(|until| Instant::now() < *until).map(|_| state.term)
    }

    /// When another replica was last known to lead.
    pub fn other_seen_at(&self) -> Option<Instant> {
        self.0.lock().other_seen_at
    }
}

/// A client with these hooks can read at any time, and write only while this replica leads.
impl Hooks for Leadership {
    fn check(&self, request: &http::Request<Body>) -> Result<(), Error> {
        if request.method().is_safe() || self.is_leader() { Ok(()) } else { Err(Error::NotLeader) }
    }
}

pub struct Election {
    api: Api<Lease>,
    name: String,
    identity: String,
    duration: Duration,
    /// What the Lease tells its readers about the leader's work.
    annotations: [(String, String); 4],
    leadership: Leadership,
    is_leader: IntGauge,
    /// The Lease as last read or written, and since when it has been so.
    observed: Option<(Lease, Instant)>,
}

impl Election {
    /// `instance` is the Pod's name, or the like. A suffix keeps a restarted process from passing for the last one.
    pub fn new(client: Client, namespace: &str, config: &Config, instance: &str, registry: &Registry) -> Self {
        let annotations = [
            (keys::NAMESPACES_ANNOTATION.into(), config.watch.namespaces.join(",")),
            (keys::EXCLUDED_ANNOTATION.into(), config.watch.exclude_namespaces.join(",")),
            (keys::SELECTOR_ANNOTATION.into(), config.watch.label_selector.clone()),
            (keys::RETENTION_ANNOTATION.into(), config.reports.retention.to_string()),
        ];
        let config = &config.leader_election;
        Self {
            api: Api::namespaced(client, namespace),
            name: config.lease_name.clone(),
            identity: format!("{instance}_{:x}", Timestamp::now().as_microsecond()),
            duration: config.lease_duration.unsigned(),
            annotations,
            leadership: Leadership::default(),
            is_leader: registry.gauge("leader", "1 on the replica that writes reports and remediates."),
            observed: None,
        }
    }

    pub fn leadership(&self) -> Leadership {
        self.leadership.clone()
    }

    pub async fn run(&mut self) {
        let mut backoff = Backoff::default();
        loop {
            match timeout(self.duration / 3, self.step()).await.unwrap_or(Err(Error::TimedOut)) {
                Ok(()) => backoff = Backoff::default(),
                Err(error) if error.code() == Some(409) => {}
                Err(error) => {
                    backoff.fail();
                    if backoff.is_worth_logging() {
                        warn!(lease = self.name, "cannot read or renew the Lease: {error}");
                    }
                }
            }
            let is_leader = self.leadership.is_leader();
            if is_leader != (self.is_leader.get() == 1) {
                self.is_leader.set(is_leader.into());
                info!(
                    lease = self.name,
                    "{}",
                    if is_leader {
                        "this replica now leads"
                    } else {
                        "this replica no longer leads, and writes nothing"
                    }
                );
            }
            sleep(if is_leader { self.duration / 6 } else { (self.duration / 6).min(Duration::from_secs(1)) }).await;
        }
    }

    async fn step(&mut self) -> Result<(), Error> {
        // The leader need not read first: its write fails if anyone else has written.
        let held = self.observed.take_if(|(lease, _)| holder(lease) == self.identity);
        if let Some((lease, _)) = held {
            return self.claim(lease).await;
        }
        let Some(lease) = call_optional(self.api.get(&self.name)).await? else {
            // If the Lease was deleted under another holder, that holder may not know yet.
            let is_unclaimed = self
                .observed
                .as_ref()
                .is_none_or(|(last, since)| may_take(last, &self.identity, since.elapsed(), self.duration));
            let fresh =
                Lease { metadata: ObjectMeta { name: Some(self.name.clone()), ..ObjectMeta::default() }, spec: None };
            return if is_unclaimed { self.claim(fresh).await } else { Ok(()) };
        };
        let unchanged_since =
            self.observed.as_ref().filter(|(last, _)| last.spec == lease.spec).map(|(_, since)| *since);
        let since = unchanged_since.unwrap_or_else(Instant::now);
        self.observed = Some((lease.clone(), since));
        if holder(&lease) != self.identity {
            let mut state = self.leadership.0.lock();
            state.leads_until = None;
            state.other_seen_at = Some(since);
        }
        if may_take(&lease, &self.identity, since.elapsed(), self.duration) { self.claim(lease).await } else { Ok(()) }
    }

    async fn claim(&mut self, mut lease: Lease) -> Result<(), Error> {
        let is_renewal = holder(&lease) == self.identity;
        let now = Some(MicroTime(Timestamp::now()));
        lease.labels_mut().insert(keys::LEADER_LABEL.into(), "true".into());
        lease.annotations_mut().extend(self.annotations.clone());
        let old = lease.spec.take().unwrap_or_default();
        lease.spec = Some(LeaseSpec {
            holder_identity: Some(self.identity.clone()),
            lease_duration_seconds: Some(self.duration.as_secs_f64().ceil() as i32),
            acquire_time: if is_renewal { old.acquire_time } else { now.clone() },
            renew_time: now,
            lease_transitions: Some(
                old.lease_transitions.map_or(0, |count| count.saturating_add((!is_renewal).into())),
            ),
            ..LeaseSpec::default()
        });
        if !is_renewal {
            // Before the write, whose reply may be lost.
            self.leadership.0.lock().term += 1;
        }
        let (sent_at, params) = (Instant::now(), PostParams::default());
        let stored = match lease.metadata.resource_version {
            Some(_) => call(self.api.replace(&self.name, &params, &lease)).await?,
            None => call(self.api.create(&params, &lease)).await?,
        };
        self.observed = Some((stored, sent_at));
        self.leadership.0.lock().leads_until = Some(sent_at + self.duration * 2 / 3);
        Ok(())
    }

    /// Stops leading, and frees the Lease so that a standby need not wait it out.
    pub async fn resign(&mut self) -> Result<(), Error> {
        self.leadership.0.lock().leads_until = None;
        loop {
            let lease = call_optional(self.api.get(&self.name)).await?;
            let Some(mut lease) = lease.filter(|lease| holder(lease) == self.identity) else { return Ok(()) };
            lease.spec.get_or_insert_default().holder_identity = None;
            match call(self.api.replace(&self.name, &PostParams::default(), &lease)).await {
                // The last renewal was still on its way.
                Err(error) if error.code() == Some(409) => {}
                outcome => return outcome.map(drop),
            }
        }
    }
}

fn holder(lease: &Lease) -> &str {
    lease.spec.as_ref().and_then(|spec| spec.holder_identity.as_deref()).unwrap_or_default()
}

/// The holder's own duration counts, since it may be configured differently.
fn may_take(lease: &Lease, identity: &str, unchanged_for: Duration, own_duration: Duration) -> bool {
    let seconds = lease.spec.as_ref().and_then(|spec| u64::try_from(spec.lease_duration_seconds?).ok());
    ["", identity].contains(&holder(lease)) || unchanged_for >= seconds.map_or(own_duration, Duration::from_secs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn anothers_lease_is_taken_only_after_its_own_duration() {
        let held_by = |holder: Option<&str>| Lease {
            spec: Some(LeaseSpec {
                holder_identity: holder.map(Into::into),
                lease_duration_seconds: Some(30),
                ..LeaseSpec::default()
            }),
            ..Lease::default()
        };
        let takes =
            |holder, seconds| may_take(&held_by(holder), "me", Duration::from_secs(seconds), Duration::from_secs(15));
        assert!(takes(None, 0) && takes(Some("me"), 0) && takes(Some("other"), 30));
        assert!(!takes(Some("other"), 29));
    }

    #[test]
    fn leadership_lapses_without_anyone_running() {
        let leadership = Leadership::default();
        leadership.0.lock().leads_until = Some(Instant::now() + Duration::from_secs(3600));
        assert!(leadership.is_leader());
        leadership.0.lock().leads_until = Some(Instant::now());
        assert!(!leadership.is_leader());
    }
}
