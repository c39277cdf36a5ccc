//! Turns the notices of each pass into the changes that are worth a write.

use std::collections::BTreeMap;

use jiff::Timestamp;

use super::notice::{Case, Notice};
use crate::{
    api::{Action, Mode, Related, Relation, Remediation, RemediationState, RemediationStep, ReportId, Subject},
    config,
};

const MAX_HISTORY: usize = 10;
const MAX_WAITING_FOR: usize = 10;
const MAX_MESSAGE_BYTES: usize = 400;

/// A change to where a remediation stands.
pub struct Announcement {
    pub subject: Subject,
    /// Where the subject's reports are.
    pub namespace: String,
    /// The reports that mirror it, each with the run before it.
    pub reports: Vec<(ReportId, Vec<Related>)>,
    pub remediation: Remediation,
    /// Whether it says something new, and so is worth an Event.
    pub is_news: bool,
    /// Whether the state, the guard or the attempt changed, and so is counted.
    pub is_step: bool,
}

#[derive(Default)]
pub struct Announcer {
    /// By action, namespace and first report.
    said: BTreeMap<(Action, String, String), Said>,
}

struct Said {
    case: Case,
    notice: Notice,
    history: Vec<RemediationStep>,
}

impl Announcer {
    /// `notices` covers everything in hand, so whatever it leaves out is over.
    pub fn changes(
        &mut self,
        notices: Vec<(Case, Notice)>,
        settings: &config::Remediation,
        now: Timestamp,
    ) -> Vec<Announcement> {
        let mut before = std::mem::take(&mut self.said);
        let mut changes = Vec::new();
        for (case, notice) in notices {
            let key = (case.action, case.namespace.clone(), case.reports.first().cloned().unwrap_or_default());
            let (said, change) = follow(before.remove(&key), case, notice, settings, now);
            changes.extend(change);
            self.said.insert(key, said);
        }
        for said in before.into_values().filter(|said| !said.notice.is_final()) {
            let notice = Notice {
                attempts: said.notice.attempts,
                ..Notice::new(RemediationState::Abandoned, "It is no longer called for.")
            };
            let case = said.case.clone();
            changes.extend(follow(Some(said), case, notice, settings, now).1);
        }
        changes
    }

    /// The reports that the latest notices are shown in.
    pub fn reports(&self) -> impl Iterator<Item = ReportId> {
        self.said.values().flat_map(|Said { case, .. }| {
            case.reports.iter().map(|name| ReportId { namespace: case.namespace.clone(), name: name.clone() })
        })
    }
}

fn follow(
    before: Option<Said>,
    case: Case,
    mut notice: Notice,
    settings: &config::Remediation,
    now: Timestamp,
) -> (Said, Option<Announcement>) {
    crate::text::shorten(&mut notice.message, MAX_MESSAGE_BYTES);
    if notice.waiting_for.len() > MAX_WAITING_FOR {
        let more = notice.waiting_for.drain(MAX_WAITING_FOR - 1..).count();
        notice.waiting_for.push(format!("and {more} more"));
    }
    let stage = |notice: &Notice| (notice.state, notice.guard, notice.attempts);
    let is_step = before.as_ref().is_none_or(|said| stage(&said.notice) != stage(&notice));
    let is_news = is_step || before.as_ref().is_none_or(|said| said.notice.message != notice.message);
    let has_changed = before.as_ref().is_none_or(|said| said.notice != notice || said.case != case);
    let mut history = before.map(|said| said.history).unwrap_or_default();
    if is_news {
        history.push(RemediationStep { at: now, state: notice.state, message: notice.message.clone() });
        history.drain(..history.len().saturating_sub(MAX_HISTORY));
    }
    let said = Said { case, notice, history };
    let change = has_changed.then(|| said.announce(settings, is_news, is_step));
    (said, change)
}

impl Said {
    fn announce(&self, settings: &config::Remediation, is_news: bool, is_step: bool) -> Announcement {
        let (case, notice) = (&self.case, self.notice.clone());
        let (api_version, kind, mode) = match case.action {
            Action::Cordon => ("v1", "Node", settings.cordon.mode),
            Action::JobReset => ("batch/v1", "Job", settings.job_reset.mode),
            Action::Other(_) => ("", "", Mode::Suggest),
        };
        let link = |name: &String| Related {
            relation: Relation::PreviousRun,
            namespace: case.namespace.clone(),
            name: name.clone(),
        };
        let previous = [None].into_iter().chain(case.reports.iter().map(Some));
        let reports = case.reports.iter().zip(previous).map(|(name, previous)| {
            (
                ReportId { namespace: case.namespace.clone(), name: name.clone() },
                previous.map(link).into_iter().collect(),
            )
        });
        Announcement {
            subject: Subject {
                api_version: api_version.into(),
                kind: kind.into(),
                name: case.name.clone(),
                uid: Some(case.uid.clone()),
            },
            namespace: case.namespace.clone(),
            reports: reports.collect(),
            remediation: Remediation {
                action: case.action,
                mode,
                state: notice.state,
                message: notice.message,
                guard: notice.guard.map(|guard| format!("{guard:?}")).unwrap_or_default(),
                proposal: notice.proposal,
                command: notice.command,
                waiting_for: notice.waiting_for,
                attempts: notice.attempts,
                history: self.history.clone(),
            },
            is_news,
            is_step,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_changes_are_announced_and_what_is_dropped_is_abandoned() {
        let case = Case { action: Action::JobReset, reports: vec!["first".into(), "second".into()], ..Case::default() };
        let waiting = |pods: usize| Notice {
            waiting_for: vec!["pod".into(); pods],
            ..Notice::new(RemediationState::Waiting, "")
        };
        let mut announcer = Announcer::default();
        let mut pass = |notice: Option<Notice>| {
            let notices = notice.map(|notice| (case.clone(), notice)).into_iter().collect();
            announcer.changes(notices, &config::Remediation::default(), Timestamp::UNIX_EPOCH).pop()
        };
        let first = pass(Some(waiting(1))).unwrap();
        assert!(first.is_step && first.reports[0].1.is_empty() && first.reports[1].1[0].name == "first");
        assert!(pass(Some(waiting(1))).is_none());
        let longer = pass(Some(waiting(30))).unwrap();
        assert!(!longer.is_news && longer.remediation.waiting_for.last().unwrap() == "and 21 more");
        let last = pass(None).unwrap().remediation;
        assert_eq!((last.state, last.history.len()), (RemediationState::Abandoned, 2));
        assert!(pass(None).is_none());
    }
}
