//! The page of one report: which sections it has, and in what order.

use jiff::Timestamp;

use super::{
    change,
    context::Context,
    details,
    page::{Block, Page},
    plain::{Inline, Verbatim},
    proof,
    silence::silence,
    timeline, words,
};
use crate::api::{Class, FailureReport, Finding, Impact, Outcome, Relation, Remediation, RemediationState, Resolution};

const MAX_OTHER_REPORTS: usize = 5;

#[derive(Clone, Copy)]
pub enum Detail<'a> {
    /// Cause, proof and next steps.
    Brief,
    /// Everything about a report that is in no cluster.
    Unstored,
    /// Everything, with the commands that lead on and the other reports that the name could mean.
    Stored { others: &'a [FailureReport] },
    /// What a person needs in order to approve a remediation.
    Approval,
}

impl Page {
    pub fn new(report: &FailureReport, detail: Detail, context: &Context) -> Self {
        let status = report.status.as_ref();
        let main = report.diagnosis();
        let place = words::subject_namespace(report).map(|name| format!(" in {name}")).unwrap_or_default();
        let mut page = Self {
            notice: Inline::default(),
            cause: Inline::new(words::cause(report)),
            subject: Inline::new(words::subject(report) + &place),
            summary: Inline::new(main.map_or("Coroner has not diagnosed this report yet.", |main| &main.summary)),
            status_line: Inline::new(status_line(report, context.now)),
            is_over: words::is_over(report),
            sections: Vec::new(),
        };
        let remediation = status.and_then(|status| status.remediation.as_ref());
        page.add("Proof", proof::blocks(report, main, true));
        if matches!(detail, Detail::Approval) {
            page.add("Proposal", remediation.map(describe).unwrap_or_default());
            return page;
        }
        page.add("What changed", change::blocks(report, context.now));
        page.add("Affected", details::affected(report));
        page.add("Next steps", main.map(steps).unwrap_or_default());
        for finding in status.iter().flat_map(|status| &status.findings) {
            let mut blocks = vec![Block::text(&finding.summary)];
            blocks.extend(proof::blocks(report, Some(finding), false).into_iter().chain(steps(finding)));
            page.add(&format!("Also found: {} ({})", finding.cause, confidence(finding).to_lowercase()), blocks);
        }
        let findings = status.into_iter().flat_map(|status| status.diagnosis.iter().chain(&status.findings));
        let mut advisories: Vec<_> = findings.flat_map(|finding| &finding.advisories).collect();
        advisories.sort();
        advisories.dedup();
        page.add("Worth knowing, but not the cause", advisories.into_iter().map(Block::text).collect());
        page.add("Remediation", remediation.map(|plan| remedy(report, plan, detail, context)).unwrap_or_default());
        if !matches!(detail, Detail::Brief) && report.spec.subject.kind != words::BARE_LOG {
            let (title, entries) = timeline::section(report);
            page.add(&title, vec![entries]);
            page.add("Earlier episodes", vec![timeline::earlier_episodes(report, context.now)]);
            page.add("Details", details::blocks(report, matches!(detail, Detail::Stored { .. })));
        }
        if let Detail::Stored { others } = detail {
            page.add("More", more(report, others, context));
        }
        page
    }
}

fn confidence(finding: &Finding) -> String {
    format!("{} confidence", finding.confidence.as_str())
}

fn status_line(report: &FailureReport, now: Timestamp) -> String {
    let spec = &report.spec;
    let mut parts: Vec<String> = report.diagnosis().map(confidence).into_iter().collect();
    if spec.subject.kind == words::BARE_LOG {
        parts.push("from the log alone".into());
        return parts.join(" · ");
    }
    let verdict = spec.job.as_ref().filter(|job| !job.reason.is_empty()).map(|job| format!(" ({})", job.reason));
    let failed = format!("failed{}", verdict.unwrap_or_default());
    parts.push(match (words::resolution(report), spec.outcome) {
        (None, _) if let Some(phase) = words::newer_phase(report) => phase.into(),
        (Some(Resolution::Other(name)), _) => format!("resolved ({name})"),
        (None, Some(Outcome::Other(name))) => name.to_string(),
        (Some(Resolution::Recovered), Some(Outcome::Other(name))) => format!("{name}; a later run succeeded"),
        (Some(Resolution::Superseded), _) => "explained by its node's failure".into(),
        (_, Some(Outcome::Succeeded)) => "succeeded in the end".into(),
        (Some(Resolution::Recovered), Some(_)) => format!("{failed}; a later run succeeded"),
        (Some(Resolution::Recovered), None) => "recovered".into(),
        (Some(Resolution::Removed), Some(Outcome::Failed)) => format!("{failed}, since deleted"),
        (Some(Resolution::Removed), _) => "since deleted".into(),
        (None, Some(Outcome::Failed)) => failed,
        (None, Some(Outcome::Retrying)) => "still trying".into(),
        (None, None) => "not recovered".into(),
    });
    parts.extend(words::impact(report).filter(|_| !words::is_over(report)).map(|impact| {
        let impact = if impact == Impact::None.as_str() { "no impact" } else { impact };
        words::extent(report).map_or(impact.to_owned(), |extent| format!("{impact}, {extent}"))
    }));
    let [first, last] = [spec.episode_start(), spec.last_seen].map(|at| words::age(at, now));
    parts.extend(spec.last_seen.map(|_| match spec.episode_count() {
        2.. => format!("{} times, last {last} ago", words::count(report)),
        _ if spec.first_seen.is_some() && words::state(report) != "Failed" && first != last => {
            format!("began {first} ago")
        }
        _ => format!("{last} ago"),
    }));
    parts.extend(super::root_of(report).map(|root| format!("root: {}", super::root_in_words(root))));
    parts.extend(silence(report, now));
    parts.join(" · ")
}

fn steps(finding: &Finding) -> Vec<Block> {
    let runbook = Some(&finding.runbook).filter(|link| !link.is_empty());
    let runbook = runbook.map(|link| (format!("Follow the runbook: {link}"), String::new()));
    let suggestions = finding.suggestions.iter().map(|step| (step.text.clone(), step.command.clone()));
    runbook
        .into_iter()
        .chain(suggestions)
        .zip(1..)
        .map(|((text, command), number)| Block::Step {
            number,
            text: Inline::new(text),
            command: Verbatim::new(command),
        })
        .collect()
}

fn describe(plan: &Remediation) -> Vec<Block> {
    let done = match plan.attempts {
        0 => String::new(),
        attempts => format!(", after {}", words::counted(attempts as usize, "attempt")),
    };
    let mut blocks = vec![Block::text(format!("{}{done}. {}", words::remediation_state(plan), plan.message))];
    if !plan.waiting_for.iter().all(|name| plan.message.contains(name)) {
        blocks.push(Block::text(format!("Waiting for: {}", plan.waiting_for.join(", "))));
    }
    blocks
}

fn remedy(report: &FailureReport, plan: &Remediation, detail: Detail, context: &Context) -> Vec<Block> {
    let mut blocks = describe(plan);
    let is_suggested_above =
        report.diagnosis().is_some_and(|main| main.suggestions.iter().any(|step| step.command == plan.command));
    if plan.state == RemediationState::AwaitingApproval && matches!(detail, Detail::Stored { .. }) {
        blocks.push(Block::command(context.command("approve", report)));
    } else if !plan.command.is_empty() && !is_suggested_above {
        blocks.push(Block::command(&plan.command));
    }
    blocks
}

fn more(report: &FailureReport, others: &[FailureReport], context: &Context) -> Vec<Block> {
    let mut leads = Vec::new();
    let mut related: Vec<_> =
        report.status.iter().flat_map(|status| &status.related).chain(&report.spec.explained_by).collect();
    related.sort_by_key(|related| (related.relation, &related.name));
    related.dedup();
    for related in related {
        let label = match &related.relation {
            Relation::Node => "Its node",
            Relation::PreviousRun => "Run before",
            Relation::Dependency => "Dependency",
            Relation::Other(name) => name.as_str(),
        };
        leads.push((label, context.command_on("explain", &related.namespace, &related.name)));
    }
    let is_listed = |name: &String| report.status.iter().flat_map(|status| &status.related).any(|it| it.name == *name);
    let root = super::root_of(report).filter(|root| !root.report.is_empty() && !is_listed(&root.report));
    leads.extend(root.map(|root| ("Root", context.command_on("explain", &root.namespace, &root.report))));
    // The subject is easier to read and to remember than the report's name, where it can mean no other report.
    let subject = report.spec.subject.kubectl_name();
    let name = report.metadata.name.as_ref().filter(|_| !others.is_empty() || report.spec.class != Some(Class::Run));
    let logs = |flag: &str| context.command_on("logs", words::namespace(report), name.unwrap_or(&subject)) + flag;
    let with_text = words::attempts(report).filter(|(_, _, log)| !log.text.is_empty()).count();
    if with_text > 0 {
        leads.push(("Log", logs("")));
    }
    if with_text > 1 {
        leads.push(("Attempts", logs(" --list")));
    }
    if words::attempts(report).any(|(_, _, log)| log.archive.is_some()) {
        leads.push(("Whole log", logs(" --full")));
    }
    let mut blocks = vec![Block::leads(leads)];
    if !others.is_empty() {
        let row = |other: &FailureReport| {
            let age = words::age(words::last_seen(other), context.now);
            (
                other.metadata.name.clone().unwrap_or_default(),
                format!("{}, {}, {age} ago", words::cause(other), words::state(other)),
            )
        };
        let shown =
            if others.len() > MAX_OTHER_REPORTS { format!("; the first {MAX_OTHER_REPORTS}") } else { String::new() };
        blocks
            .push(Block::text(format!("{} to explain by name{shown}:", words::counted(others.len(), "other report"))));
        blocks.push(Block::rows(others.iter().take(MAX_OTHER_REPORTS).map(row).collect()));
    }
    blocks
}
