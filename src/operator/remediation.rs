//! Connects remediation to the rest of the operator, and shows each of its steps in reports, Events and metrics.

use std::{sync::Arc, time::Duration};

use kube::runtime::events::EventType;
use prometheus::IntCounterVec;
use tracing::{info, warn};

use super::reports::{Reports, index::Mirror};
use crate::{
    api::{Action, Dropped, Mode, RemediationState, ReportId},
    engine::detect::{
        Workload,
        nodes::{JobSighting, NodeView},
    },
    metrics::Registry,
    remediate::{Announcement, Host, Remediator},
};

const PASS_EVERY: Duration = Duration::from_secs(1);
const ORPHANS_PER_PASS: usize = 5;

pub struct Context {
    pub reports: Arc<Reports>,
    pub registry: Registry,
}

impl Host for Reports {
    fn is_leader(&self) -> bool {
        self.leadership.is_leader()
    }

    fn is_stored(&self, report: &ReportId) -> bool {
        self.index.contains(report)
    }

    fn nodes(&self) -> Vec<NodeView> {
        self.detector.lock().fleet()
    }

    fn jobs(&self, wanted: &dyn Fn(&Workload) -> bool) -> Vec<JobSighting> {
        self.detector.lock().sightings(wanted)
    }
}

/// Started once the watches have synced. It never returns.
pub async fn run(Context { reports, registry }: Context) {
    let help = "Proposals, refusals, actions and outcomes of remediation.";
    let steps = registry.counters("remediation_steps_total", help, &["action", "state", "guard"]);
    for action in [Action::Cordon, Action::JobReset] {
        for state in [RemediationState::InProgress, RemediationState::Succeeded, RemediationState::Failed] {
            steps.with_label_values(&[&format!("{action:?}"), &format!("{state:?}"), ""]);
        }
    }
    let cordoned = registry.gauge("cordoned_nodes", "The nodes that carry Coroner's cordon, on the leader.");
    let own_pod = std::env::var("POD_NAME").ok();
    let cordon = &reports.config.remediation.cordon;
    if cordon.mode != Mode::Suggest && cordon.probe.image.is_none() && own_pod.is_none() {
        warn!("no node will be cordoned: outside a Pod, remediation.cordon.probe.image must be set");
    }
    loop {
        let term = reports.leadership.term();
        let client = reports.server.client_with("remediation", Arc::new(reports.leadership.clone()));
        let config = reports.config.clone();
        let mut remediator = Remediator::new(client, config, reports.home.clone(), own_pod.clone(), reports.clone());
        while reports.leadership.term() == term {
            if term.is_some() {
                for change in remediator.pass().await {
                    announce(change, &reports, &steps).await;
                }
                close_orphans(&remediator, &reports).await;
            }
            cordoned.set(remediator.cordoned_nodes() as i64);
            tokio::time::sleep(PASS_EVERY).await;
        }
    }
}

/// Only the report changes. There is no Event, as anyone who may edit a report could have one sent.
async fn close_orphans(remediator: &Remediator, reports: &Reports) {
    let Some(in_hand) = remediator.reports_in_hand() else { return };
    let orphans: Vec<ReportId> = {
        let entries = reports.index.lock();
        let is_being_written = |id| entries.mirrors.get(id).is_some_and(|(_, is_written)| !is_written);
        (entries.reports.iter())
            .filter(|(_, entry)| entry.summary.remediation.is_some_and(|state| !state.is_final()))
            .map(|(id, _)| id)
            .filter(|id| !in_hand.contains(id) && !is_being_written(*id))
            .take(ORPHANS_PER_PASS)
            .cloned()
            .collect()
    };
    for id in orphans {
        // A failure is counted with the other API errors, and the next pass tries again.
        let Ok(Some(stored)) = reports.store.get(&id).await else { continue };
        let left = stored.report.status.and_then(|status| status.remediation);
        let Some(left) = left.filter(|left| !left.state.is_final()) else { continue };
        let remediation = remediator.abandon(&stored.report.spec.subject, left);
        if !reports.index.mirror(id, Mirror { remediation, related: Vec::new() }) {
            reports.metrics.count_drop(Dropped::RemediationMirrors);
        }
    }
}

async fn announce(change: Announcement, reports: &Reports, steps: &IntCounterVec) {
    let Announcement { subject, namespace, reports: mirrors, mut remediation, is_news, is_step } = change;
    // A refusal can quote whatever an admission webhook cares to say about the Job.
    for message in remediation.history.iter_mut().map(|step| &mut step.message).chain([&mut remediation.message]) {
        *message = reports.redactor.text(message);
    }
    let (action, state) = (format!("{:?}", remediation.action), format!("{:?}", remediation.state));
    let guard = remediation.guard.as_str();
    for (report, related) in mirrors {
        if !reports.index.mirror(report, Mirror { remediation: remediation.clone(), related }) {
            reports.metrics.count_drop(Dropped::RemediationMirrors);
        }
    }
    if is_step {
        steps.with_label_values(&[&action, &state, guard]).inc();
        info!(namespace, subject = subject.kubectl_name(), action, state, guard, "remediation");
    }
    if is_news && reports.leadership.is_leader() {
        use RemediationState::{AwaitingApproval, Blocked, Exhausted, Failed};
        let needs_person = matches!(remediation.state, AwaitingApproval | Blocked | Failed | Exhausted);
        let kind = if needs_person { EventType::Warning } else { EventType::Normal };
        let guard = if guard.is_empty() { String::new() } else { format!("{guard}: ") };
        let note = format!("{guard}{} {}", remediation.message, remediation.command);
        reports.events.publish(&namespace, &subject, kind, &action, &format!("{action}{state}"), note.trim_end()).await;
    }
}
