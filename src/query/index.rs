//! The reports of a namespace, or of all, without their evidence, kept current by a watch. Readers share a list, since
//! the API server allows all of it or none: each is handed it only after making that same request with their own
//! credentials. The watch has the credentials of the reader who last found it stopped.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
    time::{Duration, Instant},
};

use futures::{StreamExt, stream::BoxStream};
use kube::{
    Api, ResourceExt,
    api::{ListParams, ObjectMeta},
    core::DeserializeGuard,
    runtime::watcher::{self, Event, watcher},
};
use parking_lot::Mutex;
use tokio::{sync::Semaphore, task::JoinHandle};

use super::cluster::{Action, Cluster, Error, valid_name};
use crate::{
    api::{FailureReport, Finding, keys},
    k8s::server,
    model::{MetaOnly, kinds},
};

/// For one list, and for all together. The list that has gone unread longest makes room.
const MAX_REPORTS: usize = 10_000;
const MAX_LISTS: usize = 100;
const FORGET_AFTER: Duration = Duration::from_secs(600);
/// Pages of whole reports are most of the memory at its peak.
const LOADS_AT_ONCE: usize = 3;
const PAGE_SIZE: u32 = 40;
const WATCH_SECONDS: u32 = 60;
/// Of the Pods that a report has counted, so that a search finds them.
const POD_NAMES: usize = 5;

type Events = BoxStream<'static, watcher::Result<Event<DeserializeGuard<FailureReport>>>>;
/// A namespace, or none for all.
type Key = Option<String>;

#[derive(Default)]
pub struct Listing {
    pub reports: Vec<Arc<FailureReport>>,
    /// How many could not be decoded, or were beyond the bound.
    pub left_out: usize,
}

pub struct Index {
    slots: Mutex<HashMap<Key, (Instant, Arc<Slot>)>>,
    loads: Semaphore,
}

#[derive(Default)]
struct Slot {
    store: Arc<Mutex<Store>>,
    follower: tokio::sync::Mutex<Option<Follower>>,
}

#[derive(Default)]
struct Store {
    /// By namespace and name. One that cannot be decoded is empty.
    reports: BTreeMap<(String, String), Option<Arc<FailureReport>>>,
    beyond_the_bound: usize,
}

/// The task that applies a watch's events. It ends at the first error, and the next request lists afresh.
struct Follower(JoinHandle<()>);

impl Drop for Follower {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Index {
    pub fn new() -> Arc<Self> {
        Arc::new(Self { slots: Mutex::default(), loads: Semaphore::new(LOADS_AT_ONCE) })
    }

    /// The reports in one namespace or all, if these credentials may list them at this moment.
    pub async fn list(self: &Arc<Self>, cluster: &Cluster, namespace: Option<&str>) -> Result<Listing, Error> {
        let action = Action::new("list", &kinds::REPORTS, namespace);
        cluster.call(&action, cluster.api::<MetaOnly>(&action)?.list(&ListParams::default().limit(1))).await?;
        let namespace = namespace.map(str::to_owned);
        let (index, own, slot) = (self.clone(), cluster.clone(), self.slot(namespace.clone()));
        // In a task, so that a reader who gives up waiting does not start it all again.
        let listed = tokio::spawn(async move {
            let mut follower = slot.follower.lock().await;
            if follower.as_ref().is_none_or(|follower| follower.0.is_finished()) {
                let _turn = index.loads.acquire().await;
                *follower = Some(follow(&own, namespace.as_deref(), slot.store.clone()).await?);
                index.prune();
            }
            Ok(slot.store.lock().listing())
        });
        listed.await.unwrap_or_else(|_| Err(cluster.classify(&action, server::Error::Undecodable)))
    }

    fn slot(&self, key: Key) -> Arc<Slot> {
        let mut slots = self.slots.lock();
        let (used_at, slot) = slots.entry(key).or_insert_with(|| (Instant::now(), Arc::default()));
        *used_at = Instant::now();
        slot.clone()
    }

    /// Ends the watches that nobody reads, and then of as many as the bounds call for.
    pub fn prune(&self) {
        let mut slots = self.slots.lock();
        let mut kept: Vec<_> = slots.drain().filter(|(_, (used_at, _))| used_at.elapsed() < FORGET_AFTER).collect();
        kept.sort_by_key(|(_, (used_at, _))| std::cmp::Reverse(*used_at));
        let mut total = 0;
        slots.extend(kept.into_iter().take(MAX_LISTS).take_while(|(_, (_, slot))| {
            total += slot.store.lock().reports.len();
            total <= MAX_REPORTS
        }));
    }
}

/// One whole report, which is never kept.
pub async fn get(cluster: &Cluster, namespace: &str, name: &str) -> Result<Option<FailureReport>, Error> {
    let action = Action::new("get", &kinds::REPORTS, Some(namespace));
    let api: Api<FailureReport> = Api::namespaced(cluster.client.clone(), valid_name(namespace)?);
    let name = valid_name(name)?;
    let request = async {
        match api.get(name).await {
            // Only a missing object is named in the answer; a missing resource is not.
            Err(kube::Error::Api(status))
                if status.code == 404 && status.details.as_ref().is_some_and(|details| details.name == name) =>
            {
                Ok(None)
            }
            answer => answer.map(Some),
        }
    };
    cluster.call(&action, request).await
}

/// The namespace of the service account that the credentials belong to, if they belong to one.
pub async fn home_of_service_account(cluster: &Cluster) -> Option<String> {
    let body = br#"{"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"}"#;
    let request = http::Request::post("/apis/authentication.k8s.io/v1/selfsubjectreviews");
    let request = request.header(http::header::CONTENT_TYPE, "application/json").body(body.to_vec()).ok()?;
    let action = Action::new("list", &kinds::REPORTS, None);
    let review = cluster.call(&action, cluster.client.request_text(request)).await.ok()?;
    let review: serde_json::Value = serde_json::from_str(&review).ok()?;
    let user = review.pointer("/status/userInfo/username")?.as_str()?;
    Some(user.strip_prefix("system:serviceaccount:")?.split_once(':')?.0.to_owned())
}

/// Fills the store, and leaves a task to keep it current.
async fn follow(cluster: &Cluster, namespace: Option<&str>, store: Arc<Mutex<Store>>) -> Result<Follower, Error> {
    let api: Api<DeserializeGuard<FailureReport>> = match namespace {
        Some(namespace) => Api::namespaced(cluster.client.clone(), namespace),
        None => Api::all(cluster.client.clone()),
    };
    let config = watcher::Config::default().page_size(PAGE_SIZE).timeout(WATCH_SECONDS);
    let mut events: Events = watcher(api, config).boxed();
    let action = Action::new("list", &kinds::REPORTS, namespace);
    loop {
        let event = match cluster.call(&action, async { Ok(events.next().await) }).await? {
            Some(Ok(Event::InitDone)) => break,
            Some(Ok(event)) => event,
            Some(Err(watcher::Error::InitialListFailed(error))) => return Err(cluster.classify(&action, error.into())),
            _ => return Err(cluster.classify(&action, server::Error::Undecodable)),
        };
        store.lock().apply(event);
    }
    Ok(Follower(tokio::spawn(async move {
        while let Some(Ok(event @ (Event::Apply(_) | Event::Delete(_)))) = events.next().await {
            store.lock().apply(event);
        }
    })))
}

impl Store {
    fn apply(&mut self, event: Event<DeserializeGuard<FailureReport>>) {
        let key =
            |report: &DeserializeGuard<FailureReport>| (report.namespace().unwrap_or_default(), report.name_any());
        match event {
            Event::Init => *self = Self::default(),
            Event::Apply(report) | Event::InitApply(report) => {
                let key = key(&report);
                if self.reports.len() < MAX_REPORTS || self.reports.contains_key(&key) {
                    self.reports.insert(key, report.0.ok().map(|report| Arc::new(outline(report))));
                } else {
                    self.beyond_the_bound += 1;
                }
            }
            Event::Delete(report) => drop(self.reports.remove(&key(&report))),
            Event::InitDone => {}
        }
    }

    fn listing(&self) -> Listing {
        let reports: Vec<_> = self.reports.values().flatten().cloned().collect();
        Listing { left_out: self.reports.len() - reports.len() + self.beyond_the_bound, reports }
    }
}

/// The report without what only its own page shows.
fn outline(FailureReport { metadata, mut spec, mut status }: FailureReport) -> FailureReport {
    let ObjectMeta { name, namespace, creation_timestamp, mut labels, .. } = metadata;
    labels.iter_mut().for_each(|labels| labels.retain(|key, _| key == keys::NODE_LABEL));
    spec.occurrences = Vec::new();
    spec.job = None;
    spec.node = None;
    spec.change = None;
    spec.dependency = None;
    spec.claims = Vec::new();
    spec.ledger.entries = spec.ledger.entries.iter().rev().take(POD_NAMES).cloned().collect();
    spec.earlier_episodes.iter_mut().for_each(|episode| episode.summary = String::new());
    if let Some(status) = &mut status {
        for finding in status.diagnosis.iter_mut().chain(&mut status.findings) {
            let Finding { cause, confidence, summary, .. } = std::mem::take(finding);
            *finding = Finding { cause, confidence, summary, ..Finding::default() };
        }
        status.conditions = Vec::new();
        status.remediation.iter_mut().for_each(|plan| plan.history = Vec::new());
    }
    let metadata = ObjectMeta { name, namespace, creation_timestamp, labels, ..ObjectMeta::default() };
    FailureReport { metadata, spec, status }
}

#[cfg(test)]
mod tests {
    use serde_json::{json, to_value};

    use super::*;
    use crate::view::{
        ReportRow,
        tests::{INCIDENTS, incident},
    };

    #[test]
    fn an_outline_gives_the_same_row_and_holds_no_evidence() {
        for report in INCIDENTS.map(incident) {
            let row = |report: &FailureReport| {
                to_value(ReportRow { node: None, ..ReportRow::new(report, jiff::Timestamp::MAX) })
            };
            let outline = outline(report.clone());
            assert_eq!(row(&outline).unwrap(), row(&report).unwrap());
            let text = serde_json::to_string(&outline).unwrap();
            assert!(!text.contains("\"quote\"") && !text.contains("\"log\"") && text.len() < 2500, "{text}");
        }
    }

    #[test]
    fn what_cannot_be_decoded_is_counted_until_it_is_deleted() {
        let broken = || serde_json::from_value(json!({"metadata": {"name": "x"}, "spec": {"count": "many"}})).unwrap();
        let mut store = Store::default();
        store.apply(Event::InitApply(DeserializeGuard(Ok(incident("missing-file")))));
        store.apply(Event::Apply(broken()));
        assert_eq!((store.listing().reports.len(), store.listing().left_out), (1, 1));
        store.apply(Event::Delete(broken()));
        assert_eq!((store.listing().reports.len(), store.listing().left_out), (1, 0));
    }

    #[test]
    fn lists_and_their_reports_are_bounded() {
        let index = Index::new();
        let visit = |team: usize| index.slot(Some(format!("team-{team}")));
        (0..MAX_LISTS + 5).for_each(|team| drop(visit(team)));
        index.prune();
        assert_eq!(index.slots.lock().len(), MAX_LISTS);
        for team in 0..3 {
            let reports = (0..MAX_REPORTS / 2).map(|name| ((String::new(), name.to_string()), None));
            visit(team).store.lock().reports.extend(reports);
        }
        index.prune();
        let total: usize = index.slots.lock().values().map(|(_, slot)| slot.store.lock().reports.len()).sum();
        assert_eq!(total, MAX_REPORTS);
    }

    #[tokio::test]
    async fn readers_share_one_list_and_each_is_authorised_every_time() {
        let (loads, revoked) = (Arc::new(Mutex::new(0)), Arc::new(Mutex::new("Bearer stranger")));
        let state = (loads.clone(), revoked.clone());
        let server = move |request: http::Request<kube::client::Body>| {
            let query = request.uri().query().unwrap_or_default();
            let is_watch = query.contains("watch=true");
            *state.0.lock() += usize::from(query.contains(&format!("limit={PAGE_SIZE}")));
            let (code, body) = if request.headers()["authorization"] == *state.1.lock() {
                (403, json!({"status": "Failure", "reason": "Forbidden", "message": "no", "code": 403}))
            } else {
                let (metadata, items) = (json!({"resourceVersion": "1"}), [incident("missing-file")]);
                (200, json!({"apiVersion": "v1", "kind": "List", "metadata": metadata, "items": items}))
            };
            async move {
                if is_watch {
                    std::future::pending::<()>().await;
                }
                http::Response::builder().status(code).body(kube::client::Body::from(body.to_string().into_bytes()))
            }
        };
        let cluster = Cluster::of_client(kube::Client::new(tower::service_fn(server), "default"));
        let index = Index::new();
        let list = async |name: &str| {
            let own = cluster.authorised_by(format!("Bearer {name}").parse().unwrap());
            index.list(&own, None).await.map(|listing| listing.reports.len())
        };
        for reader in 0..10 {
            assert_eq!(list(&format!("reader-{reader}")).await.unwrap(), 1);
        }
        assert!(matches!(list("stranger").await, Err(Error::Forbidden { .. })));
        *revoked.lock() = "Bearer reader-0";
        assert!(matches!(list("reader-0").await, Err(Error::Forbidden { .. })), "though the watch is theirs");
        assert_eq!(list("reader-1").await.unwrap(), 1);
        assert_eq!(*loads.lock(), 1);
    }
}
