//! Why a CronJob's runs do not start.

use super::{
    candidate::{Candidate, Weight},
    command::Command,
    input::{DiagnosisInput, event_quote},
    quote::{clip, quote},
    setup,
};
use crate::{
    api::{Cause, Confidence, CronJobFacts, Evidence},
    text::duration,
};

/// Kubernetes warns that a run may never start within a shorter deadline than this.
const SAFE_DEADLINE_SECONDS: i64 = 10;

pub fn missed(input: &DiagnosisInput) -> Candidate {
    let facts = input.occurrence.cron_job.as_deref().cloned().unwrap_or_default();
    let describe = input.spec.map(|spec| input.kubectl("describe cronjob").value(&spec.subject.name));
    (unreadable(input, &facts).or_else(|| refused(input)).unwrap_or_else(|| late(input, &facts)))
        .citing(settings(&facts))
        .running(describe.and_then(|command| command.to("See its schedule and its events.")))
}

fn found(rule: &str, confidence: Confidence, summary: String) -> Candidate {
    Candidate::new(rule, Cause::ScheduleMissed, confidence, Weight::Stated, summary)
}

fn unreadable(input: &DiagnosisInput, facts: &CronJobFacts) -> Option<Candidate> {
    let event = input.events(&["UnknownTimeZone", "UnparseableSchedule"]).next()?;
    let candidate = if event.reason == "UnknownTimeZone" {
        let zone = clip(&facts.time_zone, 60);
        let summary = format!("No run starts, because the controller manager does not know the time zone {zone}.");
        found("unknown-time-zone", Confidence::High, summary)
            .suggesting("Set timeZone to a name from the tz database that it knows, such as Etc/UTC.")
    } else {
        let schedule = clip(&facts.schedule, 80);
        let summary = format!("No run starts, because the controller manager cannot read the schedule {schedule}.");
        found("unreadable-schedule", Confidence::High, summary)
            .suggesting("Correct the schedule, and give any zone in timeZone.")
    };
    Some(candidate.citing([event_quote(event)]))
}

/// The signatures are those for refused Pods, since the same quotas and policies refuse Jobs.
fn refused(input: &DiagnosisInput) -> Option<Candidate> {
    let event = input.events(&["FailedCreate"]).next()?;
    let Some(mut candidate) = setup::candidate(input).filter(|it| it.finding.cause != Cause::Unknown) else {
        let summary = format!("No run starts, because its Job cannot be created: {}", clip(&event.message, 240));
        let candidate = found("job-refused", Confidence::High, summary).citing([event_quote(event)]);
        return Some(candidate.suggesting("Mend what the message names. The controller keeps trying."));
    };
    let about_jobs = |text: &str| text.replacen("No Pod ", "No Job ", 1).replacen("the Pod", "the Job", 1);
    let finding = &mut candidate.finding;
    finding.summary = about_jobs(&finding.summary);
    finding.suggestions.iter_mut().for_each(|step| step.text = about_jobs(&step.text));
    if finding.rule != "quota-exceeded" {
        return Some(candidate);
    }
    finding.suggestions.retain(|step| !step.command.is_empty());
    let advice = "Finished Jobs count too: delete some, lower the history limits, or have the quota raised.";
    Some(candidate.first_suggesting(advice.into()))
}

fn late(input: &DiagnosisInput, facts: &CronJobFacts) -> Candidate {
    let missed = format!("A run that was due by {:.0} did not start", input.occurrence.at);
    let check_controller = Command::new("kubectl -n kube-system get lease kube-controller-manager -o yaml")
        .to("Check that the controller manager, which starts the runs, is up and renews its Lease.");
    let candidate = match facts.starting_deadline_seconds {
        Some(seconds) if seconds < SAFE_DEADLINE_SECONDS => {
            let summary = format!("{missed}: startingDeadlineSeconds is {seconds}, which leaves too little time.");
            found("starting-deadline", if seconds == 0 { Confidence::High } else { Confidence::Medium }, summary)
                .suggesting("Raise startingDeadlineSeconds to a minute or more, or remove it.")
        }
        Some(seconds) if facts.schedule.contains("@every") => {
            let summary =
                format!("{missed}. Kubernetes counts @every from the starting deadline, {} ago.", duration(seconds));
            found("starting-deadline", Confidence::Medium, summary).suggesting(
                "Make startingDeadlineSeconds longer than the interval, or write the schedule as five fields.",
            )
        }
        Some(seconds) => {
            let summary = format!("{missed}, and is skipped once it is {} late.", duration(seconds));
            found("schedule-missed", Confidence::Medium, summary)
                .running(check_controller)
                .suggesting("If a late run is better than none, raise startingDeadlineSeconds.")
        }
        None => found("schedule-missed", Confidence::Medium, format!("{missed}, and no event says why."))
            .running(check_controller),
    };
    candidate.citing(input.events(&["MissSchedule", "FailedGet", "FailedDelete"]).take(1).map(event_quote))
}

pub fn settings(facts: &CronJobFacts) -> [Evidence; 2] {
    let mut spec = vec![format!("schedule: {}", facts.schedule)];
    spec.extend((!facts.time_zone.is_empty()).then(|| format!("timeZone: {}", facts.time_zone)));
    spec.extend(facts.starting_deadline_seconds.map(|seconds| format!("startingDeadlineSeconds: {seconds}")));
    spec.extend(facts.suspended.then(|| "suspend: true".to_owned()));
    let status = facts.last_schedule_time.map_or("it has never run".into(), |at| format!("lastScheduleTime: {at}"));
    [quote("spec of the CronJob", &spec.join(", ")), quote("status of the CronJob", &status)]
}
