//! What is kept of each node, and which of its states are normal.

use std::{collections::HashSet, sync::Arc};

use jiff::{SignedDuration, Timestamp};

use super::{
    ends::{End, Restart},
    faults::{Fault, MESSAGE_BYTES},
    profile::NodeProfile,
};
use crate::{
    api::{Class, EventRecord, NodeFacts, NodeIncident, Subject, naming::report_name},
    config::Config,
    engine::{
        detect::NodeFailure,
        state::{key::Key, relist::Presence},
    },
    model::{Condition, Node, Pod},
    text::shorten,
};

/// How long a new node may take to become Ready, and a reclaimed one to be deleted.
const TRANSIT: SignedDuration = SignedDuration::from_mins(20);
/// A node whose Ready condition has stood since this soon after it registered has never been Ready.
const REGISTRATION: SignedDuration = SignedDuration::from_secs(120);
const MAX_EVENTS: usize = 8;

/// Something that is wrong with a node, and goes on.
pub(super) struct Incident {
    pub class: Class,
    pub fault: Option<Fault>,
    pub since: Timestamp,
    /// The Pods whose state it explains.
    pub pods: HashSet<Key>,
    pub emitted: Option<(Timestamp, Key)>,
}

pub(super) struct NodeRecord {
    pub presence: Presence,
    pub profile: Arc<NodeProfile>,
    pub facts: NodeFacts,
    pub boot_id: String,
    pub ready: Condition,
    created: Option<Timestamp>,
    is_spot: bool,
    /// Whether it is known to have been Ready at some time.
    has_joined: bool,
    pub ready_since: Option<Timestamp>,
    /// When it last stopped being Ready.
    pub down_since: Option<Timestamp>,
    /// Why it would be no surprise if it went down now, and until when that holds.
    plan: Option<(&'static str, Timestamp)>,
    /// The normal thing that it is going through, as a metric label.
    pub expected: Option<&'static str>,
    pub events: Vec<EventRecord>,
    /// When the kubelet last took on a Pod.
    pub acknowledged_at: Option<Timestamp>,
    /// When the kubelet last did anything to a Pod.
    pub progressed_at: Option<Timestamp>,
    /// When its latest Pods got going, in seconds, for the comparison with other nodes.
    pub starts: [u32; 8],
    /// The earliest start of a container seen running. It may have ended since.
    pub oldest_running: Option<Timestamp>,
    pub has_overdue_pods: bool,
    pub incidents: Vec<Incident>,
    pub cleared_at: Option<Timestamp>,
    /// When this boot began, if it is known to follow another.
    pub booted_at: Option<Timestamp>,
    /// When it was last seen to shut down in good order.
    pub shut_down_at: Option<Timestamp>,
    pub ends: Vec<End>,
    /// When something that bears on a restart was first seen and not yet judged.
    pub changed_at: Option<Timestamp>,
    pub restart: Option<Box<Restart>>,
    /// The report on the spell of not being Ready that this boot ended.
    pub outage_report: Option<String>,
}

impl Default for NodeRecord {
    fn default() -> Self {
        Self {
            presence: Presence::new(""),
            profile: Arc::default(),
            facts: NodeFacts::default(),
            boot_id: String::new(),
            ready: Condition::default(),
            created: None,
            is_spot: false,
            has_joined: false,
            ready_since: None,
            down_since: None,
            plan: None,
            expected: None,
            events: Vec::new(),
            acknowledged_at: None,
            progressed_at: None,
            starts: [0; 8],
            oldest_running: None,
            has_overdue_pods: false,
            incidents: Vec::new(),
            cleared_at: None,
            booted_at: None,
            shut_down_at: None,
            ends: Vec::new(),
            changed_at: None,
            restart: None,
            outage_report: None,
        }
    }
}

impl NodeRecord {
    pub fn update(&mut self, node: &Node, config: &Config, synced: bool, now: Timestamp) {
        let (before, profile) = (self.profile.clone(), NodeProfile::of(node, config));
        let is_new = before.name.is_empty();
        self.ready = node.ready().cloned().unwrap_or_default();
        shorten(&mut self.ready.message, MESSAGE_BYTES);
        self.created = node.metadata.creation_timestamp;
        let changed_at = self.ready.last_transition_time.or(self.created).unwrap_or(now).min(now);
        if profile.is_ready {
            self.ready_since = Some(changed_at);
        } else if is_new || before.is_ready {
            self.down_since = Some(changed_at);
        }
        let is_registering = self.created.is_some_and(|created| changed_at.duration_since(created) <= REGISTRATION);
        self.has_joined |= profile.is_ready || (is_new && !is_registering);

        let boot_id = &node.status.node_info.boot_id;
        if !boot_id.is_empty() && *boot_id != self.boot_id {
            if !self.boot_id.is_empty() {
                (self.booted_at, self.changed_at, self.oldest_running) = (Some(now), Some(now), None);
                self.outage_report = self.incident(Class::NodeNotReady).map(|outage| self.report_name(outage.class));
                self.incidents.clear();
                self.down_since = self.down_since.filter(|_| !before.is_ready || !profile.is_ready);
            }
            self.boot_id.clone_from(boot_id);
        }
        // Only a cordon that came first shows that somebody meant the node to go down.
        let was_just_cordoned = synced && !is_new && profile.is_ready && !before.is_cordoned && profile.is_cordoned;
        if profile.claim == Some("maintenance") || (was_just_cordoned && profile.mark.is_none()) {
            self.plan = Some(("maintenance", Timestamp::MAX));
        } else if !profile.is_cordoned {
            self.plan = self.plan.filter(|(_, until)| *until != Timestamp::MAX);
        }
        if profile.claim == Some("shutdown") {
            self.shut_down_at = Some(now);
        }
        self.presence = Presence::new("");
        self.facts = node.facts();
        self.is_spot = is_spot(node);
        self.profile = Arc::new(profile);
    }

    pub fn observe_event(&mut self, mut event: EventRecord, now: Timestamp) {
        let at = event.first_seen.unwrap_or(now).min(now);
        // A node may have the name of an earlier one.
        if self.created.is_some_and(|created| event.last_seen.unwrap_or(now) < created) {
            return;
        }
        match event.reason.as_str() {
            "Rebooted" if event.message.contains(&self.boot_id) => {
                self.booted_at = Some(self.booted_at.map_or(at, |known| known.min(at)));
                self.changed_at.get_or_insert(now);
            }
            "Shutdown" if !event.message.contains("cancel") => {
                self.shut_down_at = self.shut_down_at.max(event.last_seen);
            }
            "SpotInterrupted" | "SpotInterruption" | "PreemptScheduled" => {
                self.plan = Some(("spot_reclaim", at.checked_add(TRANSIT).unwrap_or(at)));
            }
            "Starting" | "NodeNotReady" | "NodeReady" => {}
            _ if event.kind == "Warning" => {}
            _ => return,
        }
        shorten(&mut event.message, MESSAGE_BYTES);
        self.events.retain(|kept| kept.reason != event.reason || kept.last_seen > event.last_seen);
        if self.events.iter().all(|kept| kept.reason != event.reason) {
            self.events.reserve_exact(1);
            self.events.push(event);
            self.events.sort_by_key(|event| event.last_seen);
        }
        if self.events.len() > MAX_EVENTS {
            self.events.remove(0);
        }
    }

    pub fn note_progress(&mut self, pod: &Pod, now: Timestamp) {
        let mut latest = pod.status.start_time;
        let mut has_run = false;
        for status in pod.status.init_container_statuses.iter().chain(&pod.status.container_statuses) {
            let started = status.state.running.as_ref().and_then(|running| running.started_at);
            let ended = status.state.terminated.as_ref();
            latest = latest.max(started).max(ended.and_then(|ended| ended.finished_at));
            has_run |= started.is_some() || ended.is_some_and(|ended| ended.exit_code == 0);
            // A deleted Pod's status may never be brought up to date.
            let surviving = started.filter(|_| pod.metadata.deletion_timestamp.is_none());
            self.oldest_running = self.oldest_running.into_iter().chain(surviving).min();
        }
        self.acknowledged_at = self.acknowledged_at.max(pod.status.start_time.min(Some(now)));
        self.progressed_at = self.progressed_at.max(latest.min(Some(now)));
        let start = pod.status.start_time.and_then(|start| u32::try_from(start.as_second()).ok());
        if let Some(start) = start.filter(|start| has_run && !self.starts.contains(start))
            && let Some(oldest) = self.starts.iter_mut().min()
        {
            *oldest = start.max(*oldest);
        }
        if matches!(pod.status.reason.as_str(), "Terminated" | "NodeShutdown" | "Shutdown") {
            let disrupted = pod.condition("DisruptionTarget").and_then(|target| target.last_transition_time);
            self.shut_down_at = self.shut_down_at.max(disrupted.or(latest));
        }
    }

    /// The normal thing that the node is going through, if any.
    pub fn transit(&self, now: Timestamp) -> Option<&'static str> {
        let is_recent = |time: Option<Timestamp>| time.is_some_and(|time| now.duration_since(time) < TRANSIT);
        let claim = self.profile.claim.filter(|claim| *claim != "maintenance");
        let plan = self.plan(now).filter(|plan| *plan != "maintenance" || !self.profile.is_ready);
        match claim.or(plan) {
            None if self.profile.is_ready => None,
            None if !self.has_joined && is_recent(self.created.or(self.down_since)) => Some("joining"),
            None if self.down_since.is_some_and(|down| self.shut_down_near(down)) => Some("shutdown"),
            None if self.is_spot && self.ready.status == "Unknown" && is_recent(self.down_since) => {
                Some("spot_reclaim")
            }
            reason => reason,
        }
    }

    pub fn plan(&self, now: Timestamp) -> Option<&'static str> {
        self.plan.filter(|(_, until)| now < *until).map(|(reason, _)| reason)
    }

    /// Whether an orderly shutdown was seen at about this time.
    pub fn shut_down_near(&self, time: Timestamp) -> bool {
        self.shut_down_at.is_some_and(|at| time.duration_since(at).abs() < TRANSIT / 2)
    }

    pub fn incident(&self, class: Class) -> Option<&Incident> {
        self.incidents.iter().find(|incident| incident.class == class)
    }

    pub fn report_name(&self, class: Class) -> String {
        report_name("Node", &self.profile.name, &format!("{}/{}", class.as_str(), self.boot_id))
    }

    /// The node's report, still without its Pods and the comparison.
    pub fn trouble(&self, class: Class, since: Timestamp, last_seen: Timestamp) -> NodeFailure {
        NodeFailure {
            report: self.report_name(class),
            subject: Subject {
                api_version: "v1".into(),
                kind: "Node".into(),
                name: self.profile.name.clone(),
                uid: Some(self.profile.uid.clone()).filter(|uid| !uid.is_empty()),
            },
            class,
            first_seen: since,
            last_seen,
            incident: NodeIncident {
                facts: self.facts.clone(),
                boot_id: self.boot_id.clone(),
                ready: self.ready.status.clone(),
                reason: self.ready.reason.clone(),
                message: self.ready.message.clone(),
                since: Some(since),
                events: self.events.clone(),
                ..NodeIncident::default()
            },
        }
    }
}

fn is_spot(node: &Node) -> bool {
    const LABELS: [(&str, &str); 6] = [
        ("karpenter.sh/capacity-type", "spot"),
        ("eks.amazonaws.com/capacityType", "SPOT"),
        ("cloud.google.com/gke-spot", "true"),
        ("cloud.google.com/gke-preemptible", "true"),
        ("kubernetes.azure.com/scalesetpriority", "spot"),
        ("node.kubernetes.io/lifecycle", "spot"),
    ];
    LABELS.iter().any(|(key, value)| node.metadata.label(key) == Some(value))
}
