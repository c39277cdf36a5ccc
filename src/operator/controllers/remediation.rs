//! Carries out cordons and Job resets.
//!
//! Each action has a runner. It reads live objects, asks its planner in `engine::remediate`, saves the journal, and
//! only then takes the planned step. What the planners say comes back as announcements, for reports and Events.

mod context;
pub mod controller;
mod cordon;
mod drain;
mod journal;
mod limits;
mod nodes;
mod probe;
mod reset;

use std::{collections::HashSet, sync::Arc};

pub use context::Host;
use jiff::Timestamp;

use self::{context::Context, journal::Store};
use crate::{
    api::{Mode, Remediation, ReportId, Subject},
    config::Config,
    engine::remediate::{
        announcer::{Announcement, Announcer},
        orphan,
    },
};

/// One term as leader. All that must outlast it is in the journal.
pub struct Remediator {
    context: Context,
    cordons: cordon::Runner,
    resets: reset::Runner,
    announcer: Announcer,
}

impl Remediator {
    /// `client` must refuse writes unless this replica leads. `own_pod` is the name of the operator's Pod, if it runs in one.
    pub fn new(
        client: kube::Client,
        config: Arc<Config>,
        namespace: String,
        own_pod: Option<String>,
        host: Arc<dyn Host>,
    ) -> Self {
        let journal = Store::new(&namespace, &config.leader_election.lease_name);
        Self {
            context: Context { config, namespace, host, client, journal },
            cordons: cordon::Runner::new(own_pod),
            resets: reset::Runner::default(),
            announcer: Announcer::default(),
        }
    }

    /// Takes the next step of everything in hand, and says what has changed. Call it about once a second.
    pub async fn pass(&mut self) -> Vec<Announcement> {
        let context = &mut self.context;
        let settings = &context.config.remediation;
        let cordons = settings.cordon.mode != Mode::Suggest && context.config.watch.looks_after_nodes();
        let resets = settings.job_reset.mode != Mode::Suggest && !settings.job_reset.rules.is_empty();
        if cordons || resets {
            context.journal.refresh(&context.client).await;
        }
        let mut notices = self.cordons.pass(context).await;
        notices.extend(self.resets.pass(context).await);
        self.announcer.changes(notices, &context.config.remediation, Timestamp::now())
    }

    /// The reports on all that is in hand, once the journal and every Node and Job in question have been looked at.
    pub fn reports_in_hand(&self) -> Option<HashSet<ReportId>> {
        (self.cordons.has_planned && self.resets.has_examined_all(&self.context))
            .then(|| self.announcer.reports().collect())
    }

    /// What a report should say of a remediation that it shows as under way, but that is not in hand.
    pub fn abandon(&self, subject: &Subject, left: Remediation) -> Remediation {
        let is_cordoned = subject.kind == "Node"
            && (self.context.host.nodes().iter().map(|node| &node.profile))
                .any(|node| node.name == subject.name && node.is_cordoned && node.mark.is_some());
        orphan::abandon(left, is_cordoned, Timestamp::now())
    }

    /// How many nodes carry Coroner's cordon.
    pub fn cordoned_nodes(&self) -> usize {
        self.cordons.cordoned
    }
}
