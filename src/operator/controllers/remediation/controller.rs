//! Connects remediation to the rest of the operator, and shows each of its steps in reports, Events and metrics.

use std::{sync::Arc, time::Duration};

use kube::runtime::events::EventType;
use prometheus::IntCounterVec;
use tracing::{info, warn};

use super::{Host, Remediator};
use crate::{
    api::{Action, Dropped, Mode, RemediationState, ReportId},
    config::Config,
    engine::{
        correlate::nodes::NodeView, detect::JobView, remediate::announcer::Announcement,
        report::status::RemediationStatus,
    },
    k8s::{events::EventPublisher, lease::Leadership, server::ApiServer},
    metrics::{Registry, pipeline::PipelineMetrics},
    operator::{
        controllers::remediation_statuses::RemediationStatuses, ingest::Snapshots, store::Store, summaries::Summaries,
    },
    text::redact::Redactor,
};

const PASS_EVERY: Duration = Duration::from_secs(1);
const ORPHANS_PER_PASS: usize = 5;

/// What remediation may look at.
pub struct Sources {
    pub cluster: Snapshots,
    pub summaries: Arc<Summaries>,
    pub leadership: Leadership,
}

impl Host for Sources {
    fn is_stored(&self, report: &ReportId) -> bool {
        self.summaries.contains(report)
    }

    fn nodes(&self) -> Vec<NodeView> {
        self.cluster.nodes()
    }

    fn jobs(&self, wanted: &dyn Fn(&str, &str) -> bool) -> Vec<JobView> {
        self.cluster.jobs(wanted)
    }
}

/// Where remediation's steps are shown.
pub struct Outputs {
    pub store: Arc<Store>,
    pub statuses: Arc<RemediationStatuses>,
    pub redactor: Arc<Redactor>,
    pub events: EventPublisher,
    pub metrics: PipelineMetrics,
}

impl Outputs {
    fn set_status(&self, report: ReportId, status: RemediationStatus) {
        if !self.statuses.set(report, status) {
            self.metrics.count_drop(Dropped::RemediationMirrors);
        }
    }
}

/// Started once the watches have synced. It never returns.
pub async fn run(config: Arc<Config>, server: ApiServer, sources: Arc<Sources>, to: Outputs, registry: Registry) {
    let help = "Proposals, refusals, actions and outcomes of remediation.";
    let steps = registry.counters("remediation_steps_total", help, &["action", "state", "guard"]);
    for action in [Action::Cordon, Action::JobReset] {
        for state in [RemediationState::InProgress, RemediationState::Succeeded, RemediationState::Failed] {
            steps.with_label_values(&[action.as_str(), state.as_str(), ""]);
        }
    }
    let cordoned = registry.gauge("cordoned_nodes", "The nodes that carry Coroner's cordon, on the leader.");
    let own_pod = std::env::var("POD_NAME").ok();
    let cordon = &config.remediation.cordon;
    if cordon.mode != Mode::Suggest && cordon.probe.image.is_none() && own_pod.is_none() {
        warn!("no node will be cordoned: outside a Pod, remediation.cordon.probe.image must be set");
    }
    loop {
        let term = sources.leadership.term();
        let client = server.client_with("remediation", Arc::new(sources.leadership.clone()));
        let namespace = client.default_namespace().to_owned();
        let mut remediator = Remediator::new(client, config.clone(), namespace, own_pod.clone(), sources.clone());
        while sources.leadership.term() == term {
            if term.is_some() {
                for change in remediator.pass().await {
                    announce(change, &sources, &to, &steps).await;
                }
                close_orphans(&remediator, &sources, &to).await;
            }
            cordoned.set(remediator.cordoned_nodes() as i64);
            tokio::time::sleep(PASS_EVERY).await;
        }
    }
}

/// Only the report changes. There is no Event, as anyone who may edit a report could have one sent.
async fn close_orphans(remediator: &Remediator, sources: &Sources, to: &Outputs) {
    let Some(in_hand) = remediator.reports_in_hand() else { return };
    let under_way =
        sources.summaries.reader.state_filter(|entry| entry.summary.remediation.is_some_and(|state| !state.is_final()));
    let orphans = under_way.into_iter().map(|entry| entry.summary.id());
    let orphans: Vec<_> =
        orphans.filter(|id| !in_hand.contains(id) && !to.statuses.is_unwritten(id)).take(ORPHANS_PER_PASS).collect();
    for id in orphans {
        // A failure is counted with the other API errors, and the next pass tries again.
        let Ok(Some(stored)) = to.store.get(&id).await else { continue };
        let left = stored.report.status.and_then(|status| status.remediation);
        let Some(left) = left.filter(|left| !left.state.is_final()) else { continue };
        let remediation = remediator.abandon(&stored.report.spec.subject, left);
        to.set_status(id, RemediationStatus { remediation, related: Vec::new() });
    }
}

async fn announce(change: Announcement, sources: &Sources, to: &Outputs, steps: &IntCounterVec) {
    let Announcement { subject, namespace, reports, mut remediation, is_news, is_step } = change;
    // A refusal can quote whatever an admission webhook cares to say about the Job.
    for message in remediation.history.iter_mut().map(|step| &mut step.message).chain([&mut remediation.message]) {
        *message = to.redactor.text(message);
    }
    let (action, state) = (remediation.action.as_str(), remediation.state.as_str());
    let guard = remediation.guard.as_str();
    for (report, related) in reports {
        to.set_status(report, RemediationStatus { remediation: remediation.clone(), related });
    }
    if is_step {
        steps.with_label_values(&[action, state, guard]).inc();
        info!(namespace, subject = subject.kubectl_name(), action, state, guard, "remediation");
    }
    if is_news && sources.leadership.is_leader() {
        use RemediationState::{AwaitingApproval, Blocked, Exhausted, Failed};
        let needs_person = matches!(remediation.state, AwaitingApproval | Blocked | Failed | Exhausted);
        let kind = if needs_person { EventType::Warning } else { EventType::Normal };
        let guard = if guard.is_empty() { String::new() } else { format!("{guard}: ") };
        let note = format!("{guard}{} {}", remediation.message, remediation.command);
        to.events.publish(&namespace, &subject, kind, action, &format!("{action}{state}"), note.trim_end()).await;
    }
}
