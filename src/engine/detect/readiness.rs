//! When to report a running Pod that is not Ready.
//!
//! A Pod is not reported while it is being stopped, while its node is down, or while it stands by for a peer.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};

use super::{
    Detector,
    peers::Peers,
    pods::Visit,
    probe_answers::{self, Answer, ProbeFailure},
    stuck::Wait,
    unready::{Unready, unready_after},
};
use crate::{
    api::{EventRecord, Symptom},
    engine::state::key::Key,
};

/// How long a readiness probe may get a wrong answer, such as 404. Application servers give that while they deploy.
const WRONG_ANSWER: SignedDuration = SignedDuration::from_secs(75);
/// The same for a start-up probe, whose presence says that the program is slow to start.
const WRONG_START_UP_ANSWER: SignedDuration = SignedDuration::from_mins(3);
const STEADY_ANSWERS: u32 = 3;
/// How long after one Pod gives up the lead another may take it.
const ELECTION: SignedDuration = SignedDuration::from_mins(1);
/// The time between two looks at the peers of Pods that have been judged before.
pub(super) const REVIEW: SignedDuration = SignedDuration::from_secs(5);

/// The short spells of a Pod that has not stayed Ready for `recoveredAfter` between them.
struct Spells {
    since: Timestamp,
    total: SignedDuration,
    ended: Timestamp,
}

#[derive(Default)]
pub(super) struct Readiness {
    spells: HashMap<Key, Spells>,
    reviewed_at: Timestamp,
}

impl Detector {
    /// Remembers how long a Pod that is Ready again was not.
    pub(super) fn note_spell(&mut self, visit: &Visit, previous: Option<&Wait>) {
        let has_ended = |wait: &&Wait| wait.symptom == Symptom::NoLongerReady && visit.record.is_ready();
        let Some(wait) = previous.filter(has_ended) else { return };
        if wait.unready.is_some_and(|unready| unready.excused_at.is_none()) {
            let (since, ended) = (wait.deadline.since, visit.now);
            let none = Spells { since, total: SignedDuration::ZERO, ended };
            let spells = self.readiness.spells.entry(visit.key).or_insert(none);
            (spells.total, spells.ended) = (spells.total.saturating_add(ended.duration_since(since)), ended);
        }
    }

    pub(super) fn is_standby(&self, pod: &Key) -> bool {
        self.waits.get(pod).and_then(|wait| wait.unready).is_some_and(|unready| unready.is_standby)
    }

    pub(super) fn tick_readiness(&mut self, now: Timestamp) {
        let recovered_after = self.config.thresholds.recovered_after.signed();
        let waits = &self.waits;
        let goes_on = |pod: &Key, ended| waits.contains_key(pod) || now.duration_since(ended) < recovered_after;
        self.readiness.spells.retain(|pod, spells| goes_on(pod, spells.ended));

        let is_review = now.duration_since(self.readiness.reviewed_at).abs() >= REVIEW;
        if is_review {
            self.readiness.reviewed_at = now;
        }
        let is_new = |wait: &Wait| !wait.has_been_emitted() && wait.unready.is_some_and(|it| it.excused_at.is_none());
        let overdue: Vec<(Key, Key)> = (self.waits.iter())
            .filter(|(pod, wait)| (is_review || is_new(wait)) && self.is_overdue(pod, wait, now))
            .filter_map(|(pod, _)| Some((*pod, self.pods.get(pod)?.workload)))
            .collect();
        let peers = self.peers(overdue.iter().map(|(_, workload)| *workload), now);
        for (pod, workload) in overdue {
            if let Some((mut wait, peers)) = self.waits.remove(&pod).zip(peers.get(&workload)) {
                self.judge_unready(pod, &mut wait, peers, now);
                self.waits.insert(pod, wait);
            }
        }
    }

    fn is_overdue(&self, pod: &Key, wait: &Wait, now: Timestamp) -> bool {
        let Some(unready) = wait.unready else { return false };
        let lasted = now.duration_since(wait.deadline.since);
        wait.has_been_emitted()
            || unready.is_standby
            || lasted >= wait.deadline.allowance
            || self.flapping_since(pod, wait, now).is_some()
            || (lasted >= WRONG_ANSWER && self.gets_a_wrong_answer(pod, wait, now))
    }

    /// When its spells began, if together they have lasted twice as long as one may.
    fn flapping_since(&self, pod: &Key, wait: &Wait, now: Timestamp) -> Option<Timestamp> {
        let spells = self.readiness.spells.get(pod).filter(|_| wait.symptom == Symptom::NoLongerReady)?;
        let total = spells.total.saturating_add(now.duration_since(wait.deadline.since));
        (total >= unready_after(&self.config.thresholds).saturating_mul(2)).then_some(spells.since)
    }

    /// Whoever sets `neverReadyAfter` knows how their programs start, and a Pod that has crashed has its own report.
    fn gets_a_wrong_answer(&self, pod: &Key, wait: &Wait, now: Timestamp) -> bool {
        let applies = wait.symptom == Symptom::NeverReady
            && self.config.thresholds.never_ready_after.is_none()
            && self.pods.get(pod).is_some_and(|record| !record.is_failing);
        let is_steady = |failure: ProbeFailure| {
            let patience = if failure.is_start_up { WRONG_START_UP_ANSWER } else { WRONG_ANSWER };
            failure.answer == Answer::Wrong
                && failure.count >= STEADY_ANSWERS
                && now.duration_since(failure.steady_since) >= patience
        };
        applies && self.probe_failure(wait).is_some_and(is_steady)
    }

    fn judge_unready(&mut self, pod: Key, wait: &mut Wait, peers: &Peers, now: Timestamp) {
        let Some(mut unready) = wait.unready else { return };
        let stands_by = self.stands_by(&pod, wait, unready, peers);
        let excuse = match () {
            () if stands_by => Some("it stands by while a peer is Ready"),
            () if wait.has_been_emitted() || wait.symptom == Symptom::NeverReady => None,
            () if self.candidates.is_down(&wait.pod.node) => Some("its node is not Ready"),
            () => self.is_being_stopped(wait, unready, now).then_some("the kubelet is stopping it"),
        };
        if let Some(excuse) = excuse {
            if unready.excused_at.replace(now).is_none() {
                let (namespace, pod) = (&wait.workload.namespace, &wait.pod.name);
                tracing::debug!(namespace, pod, symptom = ?wait.symptom, "held: {excuse}");
            }
            wait.deadline.emitted_at = None;
        }
        let grace = unready_after(&self.config.thresholds);
        let is_excused = unready.excused_at.is_some_and(|at| now.duration_since(at) < grace) || excuse.is_some();
        unready.is_standby = stands_by || (unready.is_standby && is_excused);
        if !is_excused && (!wait.has_been_emitted() || wait.deadline.is_due(&self.config, now)) {
            unready.flapping_since = unready.flapping_since.or(self.flapping_since(&pod, wait, now));
            let mut failure = wait.fire(now);
            failure.at = unready.flapping_since.unwrap_or(failure.at);
            self.emit(failure, now);
        }
        wait.unready = Some(unready);
    }

    /// A standby declines in good order, beside the one Pod that serves, and is what that Pod would be in its place.
    fn stands_by(&self, pod: &Key, wait: &Wait, unready: Unready, peers: &Peers) -> bool {
        let (subject, Some((revision, ready_at))) = (&wait.workload.subject, peers.server) else { return false };
        match self.probe_failure(wait).map(|failure| failure.answer) {
            Some(Answer::Wrong | Answer::Broken) => return false,
            Some(Answer::Standby) => return true,
            _ if unready.is_standby => return true,
            Some(Answer::NotNow) | None => {}
        }
        let controller = self.controllers.get(&wait.workload.namespace, &subject.kind, &subject.name);
        let took_over = || {
            let ready_at = Timestamp::from_second(ready_at.into()).unwrap_or_default();
            // Replicas that start together become Ready together, and that is no election.
            ready_at.duration_since(unready.started) > unready.lag
                && (-unready.lag..=ELECTION).contains(&ready_at.duration_since(wait.deadline.since))
        };
        peers.ready == 1
            && subject.kind != "DaemonSet"
            && controller.is_none_or(|controller| peers.live >= controller.wanted)
            && self.pods.get(pod).is_some_and(|record| record.revision == revision)
            && (wait.symptom == Symptom::NeverReady || took_over())
    }

    /// As in an eviction, a node's shutdown or after a failed liveness probe, none of which deletes the Pod first.
    fn is_being_stopped(&self, wait: &Wait, unready: Unready, now: Timestamp) -> bool {
        let patience = self.config.thresholds.stuck_after.signed();
        let is_under_way = |seen: Timestamp| seen > unready.started && now.duration_since(seen) < patience;
        self.events_of(wait).any(|event| event.reason == "Killing" && event.last_seen.is_some_and(is_under_way))
    }

    fn probe_failure(&self, wait: &Wait) -> Option<ProbeFailure> {
        let lag = wait.unready.filter(|_| wait.symptom == Symptom::NoLongerReady).unwrap_or_default().lag;
        let since = wait.deadline.since.checked_sub(lag).ok()?;
        probe_answers::latest(self.events_of(wait), &wait.container.as_ref()?.name, since)
    }

    fn events_of(&self, wait: &Wait) -> impl Iterator<Item = &EventRecord> + use<'_> {
        self.events.about(&wait.workload.namespace, "Pod", &wait.pod.name, &wait.pod.uid)
    }
}
