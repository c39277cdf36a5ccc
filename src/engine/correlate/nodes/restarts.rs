//! Nodes that restarted: known from the boot ID, from the kubelet's event, or from many containers ending together.
//!
//! All but the first also work from a cold start, looking back 24 hours for containers, and for as long as the cluster
//! keeps events.

use jiff::{SignedDuration, Timestamp};

use super::{
    NodeWatch,
    ends::{End, Ending, Restart, TOGETHER, WINDOW},
    health::list_affected,
    record::NodeRecord,
    waiting_pods::{PodIdentity, families},
};
use crate::{
    api::{AffectedPod, Class, ContainerRole, NodeComparison},
    engine::{
        detect::{Amendment, LOOK_BACK, Signal},
        state::key::Key,
    },
    model::Pod,
};

/// How long to wait for a new boot ID, which can arrive after the Pods that show the restart.
pub(super) const SETTLE: SignedDuration = SignedDuration::from_secs(5);
const MAX_ENDS: usize = 300;

impl NodeRecord {
    pub fn note_ends(&mut self, pod: &Pod, identity: impl Fn() -> PodIdentity, now: Timestamp) {
        if pod.metadata.deletion_timestamp.is_some() || pod.status.phase == "Succeeded" || !pod.status.reason.is_empty()
        {
            return;
        }
        for (role, status) in pod.containers() {
            for ended in status.last_state.terminated.iter().chain(&status.state.terminated) {
                let has_finished = ended.exit_code == 0 && (role == ContainerRole::Init || pod.runs_to_completion());
                let Some(ending) = Ending::of(ended, pod.found_gone_at(status)).filter(|_| !has_finished) else {
                    continue;
                };
                let container = Key::of((&pod.metadata.uid, &status.name));
                // The estimate of an untraced end's time moves as its Pod starts again.
                let is_same_loss = |end: &End| {
                    ended.is_untraced() && end.ending.is_lost && end.ending.at.duration_since(ending.at).abs() <= WINDOW
                };
                let is_known = |end: &End| end.container == container && (end.ending == ending || is_same_loss(end));
                if now.duration_since(ending.at) > LOOK_BACK || self.ends.iter().any(is_known) {
                    continue;
                }
                // A container that keeps crashing would otherwise crowd out the rest.
                if self.ends.iter().filter(|end| end.container == container).count() >= 3 || self.ends.len() >= MAX_ENDS
                {
                    let own = self.ends.iter().rposition(|end| end.container == container);
                    self.ends.remove(own.unwrap_or(0));
                }
                self.changed_at.get_or_insert(now);
                self.ends.push(End {
                    container,
                    ending,
                    noted_at: now,
                    identity: identity(),
                    name: status.name.as_str().into(),
                    reason: ended.reason.as_str().into(),
                    exit_code: ended.exit_code,
                });
            }
        }
    }

    /// The start of the moment in which the most workloads ended, among the ends that `wanted` picks, and those ends.
    fn together(&self, wanted: impl Fn(&Ending) -> bool) -> Option<(Timestamp, Vec<&End>)> {
        let ends: Vec<&End> = self.ends.iter().filter(|end| wanted(&end.ending)).collect();
        let from = |start: Timestamp| {
            let is_with = |end: &&End| end.ending.at >= start && end.ending.at.duration_since(start) <= TOGETHER;
            (
                start,
                ends.iter().copied().filter(is_with).filter(|end| end.ending.started < Some(start)).collect::<Vec<_>>(),
            )
        };
        let groups = ends.iter().map(|end| from(end.ending.at));
        groups.max_by_key(|(start, group)| (families(group.iter().map(|end| &end.identity)), group.len(), *start))
    }

    /// When the ends alone show that the node, or its runtime, restarted.
    fn inferred_restart(&self) -> Option<Timestamp> {
        let is_new =
            |ending: &Ending| self.restart.as_ref().is_none_or(|known| ending.at.duration_since(known.at) > TOGETHER);
        let kubelet_started =
            self.events.iter().filter(|event| event.reason == "Starting").filter_map(|event| event.last_seen);
        let comebacks: Vec<Timestamp> = kubelet_started.chain(self.ready_since).collect();
        let came_back_after =
            |at: Timestamp| comebacks.iter().any(|back| *back >= at && back.duration_since(at) <= WINDOW / 3);

        let lost = self.together(|ending| ending.is_lost && is_new(ending));
        let lost =
            lost.filter(|(at, ends)| families(ends.iter().map(|end| &end.identity)) >= 2 || came_back_after(*at));
        // A dependency that fails also ends many containers at once, but not by signal, and not every one on the node.
        let stopped = || {
            self.together(is_new).filter(|(at, ends)| {
                families(ends.iter().map(|end| &end.identity)) >= 3
                    && self.oldest_running.is_none_or(|started| started >= *at)
                    && (came_back_after(*at) || ends.iter().any(|end| end.ending.by_signal))
                    && ends.iter().filter(|end| end.has_lasted()).count() >= 3
            })
        };
        lost.or_else(stopped).map(|(at, _)| at)
    }

    /// Replaces the known restart if there has been a later one.
    fn find_restart(&mut self, now: Timestamp, signals: &mut Vec<Signal>) {
        let is_new_boot = self.restart.as_ref().is_none_or(|known| known.boot_id != self.boot_id);
        let Some(at) = self.booted_at.filter(|_| is_new_boot).or_else(|| self.inferred_restart()) else { return };
        let down_at =
            self.down_since.filter(|down| *down <= at && self.ready_since.is_none_or(|up| up < *down || up >= at));
        let is_orderly = self.shut_down_at.is_some_and(|shut| shut <= at) && self.shut_down_near(down_at.unwrap_or(at));
        let plan = self.plan(now).or(self.profile.claim).or(is_orderly.then_some("shutdown"));
        let report = plan.is_none().then(|| self.report_name(Class::NodeRestarted));
        // A node that was seen to go down as planned has been counted.
        signals.extend(plan.filter(|_| self.expected.is_none()).map(Signal::Expected));
        if let Some((name, report)) = self.outage_report.take().zip(report.clone()) {
            signals.push(Signal::AmendNode(name, Amendment::Superseded(report)));
        }
        self.restart = Some(Box::new(Restart {
            report,
            at,
            stopped_at: None,
            boot_id: self.boot_id.clone(),
            noticed_at: now,
            listed: usize::MAX,
        }));
        self.shut_down_at = None;
    }

    /// The containers that the known restart took down, if that list has changed.
    fn newly_taken_down(&mut self, now: Timestamp) -> Option<Vec<AffectedPod>> {
        let at = self.restart.as_ref().filter(|known| now.duration_since(known.noticed_at) < WINDOW)?.at;
        let earliest = self.down_since.unwrap_or(at).min(at);
        let stopped = self.together(|ending| {
            let is_near = |time: Timestamp| time.duration_since(ending.at).abs() <= WINDOW;
            ending.started < Some(at) && ending.at.duration_since(at) <= TOGETHER && (is_near(at) || is_near(earliest))
        });
        let is_telling = |ends: &[&End]| {
            families(ends.iter().map(|end| &end.identity)) >= 2 || ends.iter().any(|end| end.ending.by_signal)
        };
        let stopped_at = stopped.filter(|(_, ends)| is_telling(ends)).map(|(start, _)| start);
        let restart = self.restart.as_mut()?;
        restart.stopped_at = stopped_at.or(restart.stopped_at);
        let taken_down: Vec<&End> = self.ends.iter().filter(|end| restart.took_down(&end.ending)).collect();
        let has_grown = restart.listed == usize::MAX || taken_down.len() > restart.listed;
        has_grown.then(|| {
            restart.listed = taken_down.len();
            taken_down.into_iter().map(End::affected).collect()
        })
    }
}

impl NodeWatch {
    /// Looks at the nodes that have shown something new, and says whether a report was emitted.
    pub(super) fn check_restarts(&mut self, now: Timestamp) -> bool {
        let mut troubles = Vec::new();
        for node in self.nodes.values_mut().filter(|node| node.changed_at.is_some() || !node.ends.is_empty()) {
            let is_certain = node.booted_at.is_some_and(|at| now.duration_since(at) < WINDOW);
            if node.changed_at.take_if(|at| !self.synced || is_certain || now.duration_since(*at) >= SETTLE).is_none() {
                node.ends.retain(|end| now.duration_since(end.noted_at) < WINDOW);
                node.ends.shrink_to_fit();
                continue;
            }
            node.find_restart(now, &mut self.outbox);
            let Some(pods) = node.newly_taken_down(now) else { continue };
            let Some(restart) = node.restart.as_ref().filter(|restart| restart.report.is_some()) else { continue };
            if now.duration_since(restart.at) < self.config.reports.retention.signed() {
                let began = restart.stopped_at.unwrap_or(restart.at).min(restart.at);
                let mut trouble = node.trouble(Class::NodeRestarted, began, restart.at);
                list_affected(&mut trouble.incident, pods);
                troubles.push(trouble);
            }
        }
        let emitted = !troubles.is_empty();
        for mut trouble in troubles {
            let is_spared = |node: &&NodeRecord| {
                node.profile.is_ready
                    && node.restart.as_ref().is_none_or(|own| own.at.duration_since(trouble.last_seen).abs() > WINDOW)
            };
            let working = self.nodes.values().filter(is_spared).count() as u32;
            trouble.incident.comparison =
                Some(NodeComparison { other_nodes: self.nodes.len() as u32 - 1, working, pods_started: 0 });
            self.outbox.push(Signal::Node(Box::new(trouble)));
        }
        emitted
    }
}
