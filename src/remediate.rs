//! Plans and carries out cordons and Job resets.
//!
//! Each action has a pure planner, which holds every guard, and a runner, which reads live objects for it, saves the
//! journal, and only then takes the planned step. Nothing here reads a report: one must exist before an action, and
//! that is all.

mod announcer;
mod cordon;
mod journal;
mod notice;
mod orphan;
mod requests;
mod reset;

use std::{collections::HashSet, sync::Arc};

pub use announcer::Announcement;
use jiff::Timestamp;

use self::{announcer::Announcer, journal::Store, requests::Requests};
use crate::{
    api::{Mode, Remediation, ReportId, Subject},
    config::Config,
    engine::{correlate::nodes::NodeView, detect::JobSighting, owners::Workload},
};

/// What remediation needs of the operator.
pub trait Host: Send + Sync {
    /// Asked immediately before every write.
    fn is_leader(&self) -> bool;
    fn is_stored(&self, report: &ReportId) -> bool;
    fn nodes(&self) -> Vec<NodeView>;
    fn jobs(&self, wanted: &dyn Fn(&Workload) -> bool) -> Vec<JobSighting>;
}

/// What both runners work with.
struct Workbench {
    config: Arc<Config>,
    /// The operator's own namespace.
    namespace: String,
    host: Arc<dyn Host>,
    requests: Requests,
    journal: Store,
}

/// One term as leader. All that must outlast it is in the journal.
pub struct Remediator {
    bench: Workbench,
    cordons: cordon::Runner,
    resets: reset::Runner,
    announcer: Announcer,
}

impl Remediator {
    /// `own_pod` is the name of the operator's Pod, if it runs in one.
    pub fn new(
        client: kube::Client,
        config: Arc<Config>,
        namespace: String,
        own_pod: Option<String>,
        host: Arc<dyn Host>,
    ) -> Self {
        let journal = Store::new(&namespace, &config.leader_election.lease_name);
        let requests = Requests::new(client, host.clone());
        Self {
            bench: Workbench { config, namespace, host, requests, journal },
            cordons: cordon::Runner::new(own_pod),
            resets: reset::Runner::default(),
            announcer: Announcer::default(),
        }
    }

    /// Takes the next step of everything in hand, and says what has changed. Call it about once a second.
    pub async fn pass(&mut self) -> Vec<Announcement> {
        let bench = &mut self.bench;
        let settings = &bench.config.remediation;
        let cordons = settings.cordon.mode != Mode::Suggest && bench.config.watch.looks_after_nodes();
        let resets = settings.job_reset.mode != Mode::Suggest && !settings.job_reset.rules.is_empty();
        if cordons || resets {
            bench.journal.refresh(&bench.requests).await;
        }
        let mut notices = self.cordons.pass(bench).await;
        notices.extend(self.resets.pass(bench).await);
        self.announcer.changes(notices, &bench.config.remediation, Timestamp::now())
    }

    /// The reports on all that is in hand, once the journal and every Node and Job in question have been looked at.
    pub fn reports_in_hand(&self) -> Option<HashSet<ReportId>> {
        (self.cordons.has_planned && self.resets.has_examined_all(&self.bench))
            .then(|| self.announcer.reports().collect())
    }

    /// What a report should say of a remediation that it shows as under way, but that is not in hand.
    pub fn abandon(&self, subject: &Subject, left: Remediation) -> Remediation {
        let is_cordoned = subject.kind == "Node"
            && (self.bench.host.nodes().iter().map(|node| &node.profile))
                .any(|node| node.name == subject.name && node.is_cordoned && node.mark.is_some());
        orphan::abandon(left, is_cordoned, Timestamp::now())
    }

    /// How many nodes carry Coroner's cordon.
    pub fn cordoned_nodes(&self) -> usize {
        self.cordons.cordoned
    }
}
