//! Rollouts that have stopped, with no failing Pod to show for it.
//!
//! A Deployment says itself when it has passed its deadline. StatefulSets and DaemonSets have none, so they are timed.

use std::{collections::HashMap, sync::Arc};

use jiff::{SignedDuration, Timestamp};

use super::{Detector, Failure, peers::Peers, readiness::REVIEW, stuck::Deadline, unready::unready_after};
use crate::{
    api::{Class, RolloutFacts, Symptom},
    engine::{owners::Workload, state::key::Key},
    model::{Change, Controller, InvolvedObject},
};

struct Rollout {
    workload: Arc<Workload>,
    generation: i64,
    facts: RolloutFacts,
    deadline: Deadline,
    /// Why it is overdue and not reported.
    held: Option<&'static str>,
    released_at: Option<Timestamp>,
}

impl Rollout {
    fn is_overdue(&self, now: Timestamp) -> bool {
        self.facts.deadline_exceeded || now.duration_since(self.deadline.since) >= self.deadline.allowance
    }

    fn is_reported(&self) -> bool {
        self.deadline.emitted_at.is_some() && self.held.is_none()
    }
}

/// By workload. Only a Deployment past its deadline and a StatefulSet or DaemonSet in mid-rollout are here.
#[derive(Default)]
pub(super) struct Rollouts {
    unfinished: HashMap<Key, Rollout>,
    reviewed_at: Timestamp,
}

impl Rollouts {
    pub fn holds_for(&self, workload: &Workload) -> bool {
        self.unfinished.get(&workload.key()).is_some_and(Rollout::is_reported)
    }

    pub fn stalled(&self) -> impl Iterator<Item = Key> {
        self.unfinished.iter().filter(|(_, rollout)| rollout.is_reported()).map(|(workload, _)| *workload)
    }

    fn overdue(&self, now: Timestamp) -> impl Iterator<Item = (Key, &Rollout)> {
        let is_review = now.duration_since(self.reviewed_at).abs() >= REVIEW;
        let is_new =
            |rollout: &Rollout| rollout.deadline.emitted_at.or(rollout.released_at).is_none() && rollout.held.is_none();
        let all = self.unfinished.iter().map(|(workload, rollout)| (*workload, rollout));
        all.filter(move |(_, rollout)| (is_review || is_new(rollout)) && rollout.is_overdue(now))
    }
}

impl Detector {
    /// Call it after the table of controllers has seen the change.
    pub(super) fn observe_rollout(&mut self, kind: &str, change: &Change<Controller>, now: Timestamp) {
        match change {
            Change::Applied(controller) if is_unfinished(kind, controller) && !self.ignores(&controller.metadata) => {
                self.track_rollout(kind, controller, now);
            }
            Change::Applied(controller) | Change::Deleted(controller) => {
                if !self.rollouts.unfinished.is_empty() {
                    self.rollouts.unfinished.remove(&self.workload_of_controller(kind, controller).key());
                }
            }
            Change::Listing(_) => {}
            Change::Listed(_) => self.rollouts.unfinished.retain(|_, Rollout { workload, .. }| {
                self.controllers.get(&workload.namespace, &workload.subject.kind, &workload.subject.name).is_some()
            }),
        }
    }

    fn workload_of_controller(&self, kind: &str, controller: &Controller) -> Workload {
        let (meta, template) = (&controller.metadata, &controller.spec.template);
        let object = InvolvedObject {
            api_version: "apps/v1".into(),
            kind: kind.into(),
            namespace: meta.namespace.clone(),
            name: meta.name.clone(),
            uid: meta.uid.clone(),
            ..InvolvedObject::default()
        };
        let labelled = |key: &String| Some((key.clone(), template.label(key)?.to_owned()));
        let team_labels = self.config.metrics.team_labels.iter().filter_map(labelled).collect();
        Workload { team_labels, ..self.workloads.of_controller(&object) }
    }

    fn track_rollout(&mut self, kind: &str, controller: &Controller, now: Timestamp) {
        let workload = Arc::new(self.workload_of_controller(kind, controller));
        let (facts, generation) = (facts(controller), controller.metadata.generation);
        let has_not_moved = |earlier: &Rollout| {
            facts.deadline_exceeded || (earlier.generation, earlier.facts.updated) == (generation, facts.updated)
        };
        let earlier = self.rollouts.unfinished.remove(&workload.key()).filter(has_not_moved);
        // As long as a Deployment gets by default.
        let patience = self.config.thresholds.stuck_after.signed().saturating_mul(2);
        let new = Deadline {
            since: controller.exceeded_deadline().and_then(|condition| condition.last_transition_time).unwrap_or(now),
            allowance: patience.saturating_add(SignedDuration::from_secs(controller.spec.min_ready_seconds.into())),
            emitted_at: None,
            seen_live: self.pods_listed,
        };
        let (deadline, held, released_at) =
            earlier.map_or((new, None, None), |it| (it.deadline, it.held, it.released_at));
        self.rollouts
            .unfinished
            .insert(workload.key(), Rollout { workload, generation, facts, deadline, held, released_at });
    }

    /// The Pods that made a Deployment miss its deadline have had their time, and say more than the Deployment does.
    pub(super) fn hasten_overdue_rollouts(&mut self, now: Timestamp) {
        let exceeded = self.rollouts.overdue(now).filter(|(_, rollout)| rollout.facts.deadline_exceeded);
        let missed_at: HashMap<Key, Timestamp> = exceeded.map(|(key, rollout)| (key, rollout.deadline.since)).collect();
        if missed_at.is_empty() {
            return;
        }
        for (pod, wait) in &mut self.waits {
            let missed_at = self.pods.get(pod).and_then(|record| missed_at.get(&record.workload));
            let is_starting = matches!(wait.symptom, Symptom::Pending | Symptom::CannotStart | Symptom::NeverReady);
            if is_starting && missed_at.is_some_and(|missed_at| wait.deadline.since <= *missed_at) {
                wait.deadline.allowance = SignedDuration::ZERO;
            }
        }
    }

    /// Call it after the Pods' own failures have been emitted.
    pub(super) fn tick_rollouts(&mut self, now: Timestamp) {
        let overdue = self.peers(self.rollouts.overdue(now).map(|(workload, _)| workload), now);
        if now.duration_since(self.rollouts.reviewed_at).abs() >= REVIEW {
            self.rollouts.reviewed_at = now;
        }
        for (workload, peers) in overdue {
            let Some(mut rollout) = self.rollouts.unfinished.remove(&workload) else { continue };
            self.judge_rollout(&mut rollout, &peers, now);
            self.rollouts.unfinished.insert(workload, rollout);
        }
    }

    fn judge_rollout(&mut self, rollout: &mut Rollout, peers: &Peers, now: Timestamp) {
        let held = self.reason_to_hold_rollout(rollout, peers);
        let has_changed = std::mem::replace(&mut rollout.held, held) != held;
        let Rollout { workload, facts, deadline, released_at, .. } = rollout;
        if let Some(reason) = held {
            if has_changed {
                tracing::debug!(workload.namespace, workload.subject.name, "its stalled rollout is held: {reason}");
            }
            deadline.emitted_at = None;
            if !facts.deadline_exceeded {
                deadline.since = now;
            }
            return;
        }
        if has_changed && facts.deadline_exceeded {
            // What held it has only just gone, and the controller has yet to act on that.
            *released_at = Some(now);
        }
        let has_settled = released_at.is_none_or(|at| now.duration_since(at) >= unready_after(&self.config.thresholds));
        if has_settled && (deadline.emitted_at.is_none() || deadline.is_due(&self.config, now)) {
            let failure = deadline.fire(workload.clone(), Class::Stuck, Symptom::RolloutStalled, now);
            self.emit(Failure { rollout: Some(*facts), ..failure }, now);
        }
    }

    fn reason_to_hold_rollout(&self, rollout: &Rollout, peers: &Peers) -> Option<&'static str> {
        let RolloutFacts { wanted, updated, replicas, deadline_exceeded, .. } = rollout.facts;
        let is_rolled_out = updated >= wanted && replicas <= wanted;
        if peers.is_reported || self.failed_creates.holds_for(&rollout.workload) {
            Some("something more specific is reported")
        } else if peers.is_awaited && !deadline_exceeded {
            Some("a Pod is still within its own time to start or stop")
        } else if is_rolled_out && peers.standing_by > 0 && peers.ready + peers.standing_by >= wanted {
            Some("only standbys are not Ready")
        } else if peers.live == 0 && !self.config.watch.label_selector.is_empty() {
            Some("none of its Pods is selected")
        } else {
            None
        }
    }
}

fn is_unfinished(kind: &str, controller: &Controller) -> bool {
    let Controller { metadata, spec, status } = controller;
    let is_observed = status.observed_generation >= metadata.generation;
    let strategy = &spec.update_strategy;
    let held_back = strategy.rolling_update.as_ref().map_or(0, |rolling| rolling.partition);
    match kind {
        _ if metadata.deletion_timestamp.is_some() || spec.paused || controller.wanted() == 0 => false,
        "Deployment" => is_observed && controller.exceeded_deadline().is_some(),
        _ if strategy.kind == "OnDelete" => false,
        _ => !is_observed || status.updated_replicas < controller.wanted().saturating_sub(held_back),
    }
}

fn facts(controller: &Controller) -> RolloutFacts {
    let status = &controller.status;
    RolloutFacts {
        wanted: controller.wanted(),
        replicas: status.replicas,
        updated: status.updated_replicas,
        ready: status.ready_replicas,
        deadline_exceeded: controller.exceeded_deadline().is_some(),
        unobserved: status.observed_generation < controller.metadata.generation,
    }
}
