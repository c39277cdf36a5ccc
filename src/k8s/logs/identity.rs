//! Decides whether a response is the log of the instance that was meant.
//!
//! Line timestamps and the times in a Pod's status come from the same node's clock, but the status drops fractions of
//! a second. Where the timestamps cannot decide, the Pod as it stands after the read does.

use jiff::{SignedDuration, Timestamp};

use crate::model::{ContainerInstance, Pod};

const SECOND: SignedDuration = SignedDuration::from_secs(1);
/// How far outside its recorded life a busy runtime may stamp an instance's output.
const SLACK: SignedDuration = SignedDuration::from_secs(3);
/// The kubelet forgets its back-off only after a run that is longer than this.
const BRIEF_RUN: SignedDuration = SignedDuration::from_mins(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Ours,
    /// The status says so, but the kubelet may have moved on to an instance that the status does not show yet.
    Likely,
    Other,
}

/// What a request by name resolves to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogTarget {
    PodGone,
    /// Another Pod has the name.
    Namesake {
        created_at: Option<Timestamp>,
        has_run: bool,
    },
    /// It is the latest instance. `restarts` is whether there can be a later one.
    Current {
        running: bool,
        restarts: bool,
    },
    /// It has ended and none has followed yet, so both requests give its log.
    Waiting,
    /// One later instance has started.
    Previous {
        next_started_at: Option<Timestamp>,
    },
    /// The status no longer shows it.
    Forgotten {
        next_started_at: Option<Timestamp>,
    },
}

impl LogTarget {
    pub fn of(instance: &ContainerInstance, pod: &Pod) -> Self {
        let container = pod.container(&instance.container);
        if pod.metadata.uid != instance.pod_uid {
            let has_run = container.is_some_and(|(_, status)| !status.container_id.is_empty());
            return Self::Namesake { created_at: pod.metadata.creation_timestamp, has_run };
        }
        let Some((_, status)) = container else { return Self::Forgotten { next_started_at: None } };
        let (state, last) = (&status.state, status.last_state.terminated.as_ref());
        let started_at = state.running.as_ref().and_then(|running| running.started_at);
        let started_at = started_at.or(state.terminated.as_ref().and_then(|ended| ended.started_at));
        let is_last = last.is_some_and(|last| last.container_id == instance.container_id);
        let restarts = pod.restarts(&status.name);
        match () {
            () if is_last && started_at.is_none() => Self::Waiting,
            () if status.container_id == instance.container_id || (!restarts && status.restart_count == 0) => {
                Self::Current { running: state.running.is_some(), restarts }
            }
            () if is_last => Self::Previous { next_started_at: started_at },
            () => Self::Forgotten { next_started_at: last.and_then(|last| last.started_at).or(started_at) },
        }
    }
}

/// A response, as far as it bears on whose log it is.
#[derive(Clone, Copy, Debug)]
pub struct Answer {
    pub previous: bool,
    /// When its first and last lines were printed. `None` when it is empty.
    pub span: Option<(Timestamp, Timestamp)>,
}

impl Answer {
    /// The verdict, if the timestamps alone give one.
    pub fn by_time(self, instance: &ContainerInstance) -> Option<Verdict> {
        let (first, last) = self.span?;
        // A busy runtime may record an instant exit before the start.
        let started = instance.started_at.into_iter().chain(instance.started_at.and(instance.finished_at)).min();
        let since_start = started.map(|started| last.duration_since(started));
        let may_be_earlier = self.is_guess(instance) || instance.container_id.is_empty();
        if may_be_earlier && since_start.is_some_and(|since| since <= -SLACK) {
            return Some(Verdict::Other);
        }
        let not_earlier = !may_be_earlier || since_start.is_some_and(|since| since >= SECOND);
        (not_earlier && instance.finished_at.is_some_and(|finished| first < finished)).then_some(Verdict::Ours)
    }

    /// Whether it can be kept when the Pod cannot be read: it began by the end of a container that never restarts.
    pub fn is_beyond_doubt(self, instance: &ContainerInstance) -> bool {
        instance.is_only_run && !self.is_guess(instance) && self.began_in_time(instance)
    }

    /// Whether it began by the end of the second in which the instance ended.
    fn began_in_time(self, instance: &ContainerInstance) -> bool {
        self.span.zip(instance.finished_at).is_some_and(|((first, _), end)| first.duration_since(end) < SECOND)
    }

    /// Whether the next run could have printed it: it begins no earlier than the second in which the instance ended.
    pub fn may_be_next_run(self, instance: &ContainerInstance, target: Option<LogTarget>) -> bool {
        let (Some((first, _)), Some(finished)) = (self.span, instance.finished_at) else { return false };
        // The first restart is immediate. Later ones wait for at least a second.
        let was_brief = instance.started_at.is_some_and(|started| finished.duration_since(started) < BRIEF_RUN);
        let pause = if instance.is_restart && was_brief { SECOND } else { SignedDuration::ZERO };
        let next_started_at = match target {
            Some(LogTarget::Current { restarts: false, .. }) => return false,
            Some(LogTarget::Previous { next_started_at } | LogTarget::Forgotten { next_started_at }) => next_started_at,
            _ => None,
        };
        let may_be_namesakes = target == Some(LogTarget::PodGone) && !self.began_in_time(instance);
        (!instance.is_only_run || may_be_namesakes)
            && first.duration_since(finished) >= pause
            && next_started_at.is_none_or(|next| first >= next)
    }

    /// Whether `other`, the later answer for the other value of `previous`, shows that this one is not the next run's.
    pub fn is_confirmed_by(self, other: Self, instance: &ContainerInstance) -> bool {
        let last = |answer: Self| answer.span.map(|(_, last)| last);
        if self.previous {
            // The run after the next cannot have begun so soon.
            last(other).is_none() || last(other) > last(self)
        } else {
            last(other).zip(instance.started_at).is_some_and(|(last, started)| last < started)
        }
    }

    /// The kubelet is never behind the status, so only a guess at `previous` can reach an earlier instance.
    fn is_guess(self, instance: &ContainerInstance) -> bool {
        self.previous && !instance.superseded
    }

    /// The verdict, given how the instance stood just after the response was opened.
    pub fn by_target(self, instance: &ContainerInstance, target: LogTarget) -> Verdict {
        let first = self.span.map(|(first, _)| first);
        let began_before = |limit: Option<Timestamp>| first.zip(limit).is_some_and(|(first, limit)| first < limit);
        let began_in_time = self.began_in_time(instance);
        let is_guess = self.is_guess(instance);
        let (is_ours, could_be_later) = match target {
            // A starved runtime stamps lines late. One that is late is kept, and marked as perhaps the next run's.
            LogTarget::PodGone => (!is_guess && (first.is_some() || instance.finished_at.is_none()), false),
            LogTarget::Namesake { created_at, has_run } => {
                (!is_guess && (began_before(created_at) || (began_in_time && !has_run)), false)
            }
            LogTarget::Current { restarts, .. } => (!self.previous, restarts),
            LogTarget::Waiting => (!is_guess || first.is_some(), !self.previous),
            LogTarget::Previous { next_started_at } => (self.previous || began_before(next_started_at), false),
            LogTarget::Forgotten { next_started_at } => {
                (!is_guess && began_in_time && began_before(next_started_at), false)
            }
        };
        let is_in_doubt = could_be_later && !began_in_time && instance.finished_at.is_some();
        let is_far_too_late =
            first.zip(instance.finished_at).is_some_and(|(first, end)| first.duration_since(end) >= SLACK);
        let is_the_only_one = matches!(target, LogTarget::Current { restarts: false, .. });
        match (is_ours && (is_the_only_one || !is_far_too_late), is_in_doubt) {
            (false, _) => Verdict::Other,
            (true, true) => Verdict::Likely,
            (true, false) => Verdict::Ours,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{LogTarget::*, Verdict::*, *};

    fn at(seconds: f64) -> Timestamp {
        Timestamp::from_millisecond((seconds * 1000.0) as i64).unwrap()
    }

    impl Answer {
        fn verdict(self, instance: &ContainerInstance, target: LogTarget) -> Verdict {
            self.by_time(instance).unwrap_or_else(|| self.by_target(instance, target))
        }
    }

    fn started() -> ContainerInstance {
        ContainerInstance { container_id: "ours".into(), started_at: Some(at(10.0)), ..Default::default() }
    }

    #[test]
    fn accepts_only_the_log_of_an_instance_that_ran_from_10_to_20() {
        let instance = ContainerInstance { finished_at: Some(at(20.0)), ..started() };
        let current = Current { running: false, restarts: true };
        let restarted = Previous { next_started_at: Some(at(20.0)) };
        let namesake = |has_run| Namesake { created_at: Some(at(20.0)), has_run };
        for (previous, span, target, expected) in [
            (false, Some((10.2, 20.4)), namesake(true), Ours),
            (false, Some((20.1, 20.1)), current, Ours),
            (false, Some((20.1, 20.1)), PodGone, Ours),
            (false, Some((20.1, 20.1)), namesake(false), Ours),
            (false, Some((20.9, 21.0)), namesake(true), Other),
            (false, Some((20.9, 21.0)), restarted, Other),
            (true, Some((20.1, 20.1)), restarted, Ours),
            (false, Some((21.2, 21.2)), current, Likely),
            (false, Some((21.2, 21.2)), PodGone, Ours),
            (false, Some((23.2, 23.2)), PodGone, Other),
            (false, Some((25.0, 26.0)), current, Other),
            (false, Some((25.0, 26.0)), Current { running: false, restarts: false }, Ours),
            (false, Some((2.0, 5.0)), current, Ours),
            (true, Some((2.0, 5.0)), Waiting, Other),
            (true, Some((9.0, 10.1)), current, Other),
            (false, None, current, Likely),
            (false, None, Current { running: false, restarts: false }, Ours),
            (false, None, restarted, Other),
            (false, None, namesake(false), Other),
        ] {
            let answer = Answer { previous, span: span.map(|(first, last)| (at(first), at(last))) };
            assert_eq!(answer.verdict(&instance, target), expected, "{previous} {span:?} {target:?}");
        }
    }

    #[test]
    fn doubts_a_log_only_if_the_next_run_had_time_to_print_it() {
        let first_run = ContainerInstance { finished_at: Some(at(20.0)), ..started() };
        let backed_off = ContainerInstance { is_restart: true, ..first_run.clone() };
        let long_run = ContainerInstance { started_at: Some(at(-900.0)), ..backed_off.clone() };
        let only_run = ContainerInstance { is_only_run: true, ..first_run.clone() };
        let current = Current { running: false, restarts: true };
        for (instance, first, target, expected) in [
            (&first_run, 19.9, current, false),
            (&first_run, 20.1, current, true),
            (&first_run, 20.1, PodGone, true),
            (&first_run, 21.2, PodGone, true),
            (&first_run, 20.1, Previous { next_started_at: Some(at(20.0)) }, true),
            (&first_run, 20.1, Previous { next_started_at: Some(at(21.0)) }, false),
            (&backed_off, 20.1, current, false),
            (&backed_off, 21.1, current, true),
            (&long_run, 20.1, current, true),
            (&only_run, 20.9, PodGone, false),
            (&only_run, 21.1, PodGone, true),
        ] {
            let answer = Answer { previous: false, span: Some((at(first), at(first))) };
            assert_eq!(answer.may_be_next_run(instance, Some(target)), expected, "{instance:?} {first} {target:?}");
        }
    }

    #[test]
    fn a_pod_that_vanished_is_not_given_its_namesakes_log() {
        let instance = started();
        let namesake = Namesake { created_at: Some(at(30.0)), has_run: true };
        let answer = |first| Answer { previous: false, span: Some((at(first), at(33.0))) };
        assert_eq!(answer(31.0).verdict(&instance, namesake), Other);
        assert_eq!(answer(11.0).verdict(&instance, namesake), Ours);
    }
}
