//! What each tool takes, and how it is answered. A doc comment on a field is what the assistant reads about it.

use std::{cell::RefCell, cmp::Reverse};

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Access, answer};
use crate::{
    api::FailureReport,
    config::Period,
    query::{
        Notes,
        cluster::{self, Cluster},
        current,
        diagnose::Rules,
        incident::Incident,
        list::Filter,
        live,
        target::{self, Search, Target},
        withheld,
    },
    view::{self, AttemptRow, Detail, Page},
};

const MAX_NOTES: usize = 5;
/// More than fit in an answer.
const MAX_ROWS: usize = 100;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct List {
    /// The namespace, or `*` for all. By default, the kubeconfig's.
    namespace: Option<String>,
    /// Only this cause, such as OutOfMemory.
    cause: Option<String>,
    /// Only failures seen within this time, such as 15m or 2d.
    since: Option<String>,
    /// Only what is not resolved.
    active: bool,
    /// A label selector, such as app.kubernetes.io/instance=shop.
    selector: String,
    /// How many to skip, to see the next ones.
    offset: usize,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Explain {
    /// A report's name, KIND/NAME such as deploy/api or node/n1, or a Pod's name, even if the Pod is gone.
    target: String,
    /// The namespace, or `*` for all. By default, the kubeconfig's.
    namespace: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadLog {
    /// A report's name, KIND/NAME such as job/train, or a Pod's name, even if the Pod is gone.
    target: String,
    /// The namespace, or `*` for all. By default, the kubeconfig's.
    namespace: Option<String>,
    /// Which kept attempt, from 1 for the oldest. By default, the latest that has a log.
    attempt: Option<usize>,
    /// 1, the default, is the end of the log. Higher pages are earlier.
    page: Option<usize>,
}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Diagnose {
    /// The namespace, or `*` for all. By default, the kubeconfig's.
    namespace: Option<String>,
    /// Only the Pods and Jobs with these labels.
    selector: String,
    /// The failure to explain in full, as KIND/NAME. By default, the most pressing.
    target: Option<String>,
}

/// One call of a tool. An error is text for the assistant.
pub struct Call<'a> {
    access: &'a dyn Access,
    rules: &'a Rules,
    notes: RefCell<Vec<String>>,
}

impl Notes for Call<'_> {
    fn note(&self, message: &str) {
        let (mut notes, line) = (self.notes.borrow_mut(), format!("{message}\n"));
        if notes.len() < MAX_NOTES && !notes.contains(&line) {
            notes.push(line);
        }
    }

    fn progress(&self, _: &str) {}
}

impl<'a> Call<'a> {
    pub fn new(access: &'a dyn Access, rules: &'a Rules) -> Self {
        Self { access, rules, notes: RefCell::default() }
    }

    pub async fn list(&self, asked: List) -> Result<String, String> {
        let since =
            asked.since.as_deref().map(str::parse::<Period>).transpose().map_err(|error| format!("since: {error}"))?;
        let filter = Filter { causes: asked.cause.as_slice(), since, only_active: asked.active, ..Filter::default() };
        let (cluster, now) = (self.open(asked.namespace.as_deref()).await?, self.access.context().now);
        let keep = |mut report: FailureReport| {
            report.spec.occurrences.iter_mut().for_each(|occurrence| occurrence.log = None);
            filter.admits(&report, now).then_some(report)
        };
        let scope = cluster.scope.as_deref();
        let mut reports = cluster.reports(scope, &asked.selector, self, keep).await.map_err(|it| self.in_words(&it))?;
        reports.sort_by_key(|report| Reverse(view::last_seen(report)));
        let total = reports.len();
        let mut page: Vec<_> = reports.into_iter().skip(asked.offset).take(MAX_ROWS).collect();
        withheld::withhold_from_outlines(&cluster, self.rules, &mut page).await;
        let page = page.into_iter().map(|report| self.redacted(report));
        let (rows, shown) = answer::rows(page, now, answer::ROWS_BYTES);
        let next = asked.offset.saturating_add(shown);
        let more = if next < total { format!(" For the next ones, pass offset {next}.") } else { String::new() };
        let found = format!("{} {}", view::counted(total, "failure report"), view::place(scope));
        Ok(self.answer(&format!("{found}, newest first, of which {shown} listed.{more}"), &rows))
    }

    pub async fn explain(&self, asked: Explain) -> Result<String, String> {
        let cluster = self.open(asked.namespace.as_deref()).await?;
        let (report, others) = self.find(&cluster, &asked.target, asked.namespace.as_deref(), |_| true).await?;
        let context = self.access.context();
        let notice = current::newer_run(&cluster, &report, context.program).await;
        let page = Page::new(&report, Detail::Stored { others: &others }, &context).with_notice(notice);
        let mut incident = Incident::of(&cluster, &report, self).await;
        self.withhold_logs(&cluster, incident.root.as_mut_slice()).await;
        withheld::withhold_from_outlines(&cluster, self.rules, &mut incident.victims).await;
        incident.root.iter_mut().chain(&mut incident.victims).for_each(|it| answer::redact(it, &self.rules.redactor));
        Ok(self.answer("read_log gives the logs that were kept.", &view::markdown(&incident.around(page, &context))))
    }

    pub async fn read_log(&self, asked: ReadLog) -> Result<String, String> {
        let cluster = self.open(asked.namespace.as_deref()).await?;
        let has_run = |report: &FailureReport| view::attempts(report).next().is_some();
        let (report, _) = self.find(&cluster, &asked.target, asked.namespace.as_deref(), has_run).await?;
        let context = self.access.context();
        current::newer_run(&cluster, &report, context.program).await.iter().for_each(|notice| self.note(notice));

        let (name, kept) = (Target::new(&[asked.target]).name, AttemptRow::all(&report, context.now));
        let attempts =
            view::attempts(&report).filter(|(number, ..)| asked.attempt.is_none_or(|wanted| wanted == *number));
        let best = attempts.max_by_key(|(number, occurrence, log)| {
            (occurrence.pod.as_ref().is_some_and(|pod| pod.name == name), !log.text.is_empty(), *number)
        });
        let Some((number, _, log)) = best else {
            return Err(format!("There is no such log: the report keeps {}.", view::counted(kept.len(), "attempt")));
        };
        for AttemptRow { number, age, pod, container, log, .. } in &kept {
            self.notes.borrow_mut().push(format!("Attempt {number}: {pod}/{container}, {age} ago, {log}\n"));
        }
        if let Some(why) = view::why_missing(log) {
            self.notes.borrow_mut().push(format!("The log of attempt {number} is missing or partial: {why}.\n"));
        }
        let (pages, wanted) = (answer::log_pages(&log.text), asked.page.unwrap_or(1).max(1));
        let count = pages.len().max(1);
        if wanted > count {
            return Err(format!("This log has {}.", view::counted(count, "page")));
        }
        let more = match () {
            () if wanted < count => format!(" For what came before, pass page {}.", wanted + 1),
            () if log.truncated => " What came before was not kept.".into(),
            () => String::new(),
        };
        let text = format!("\n{}", pages.get(wanted - 1).copied().unwrap_or_default());
        Ok(self.answer(&format!("The log of attempt {number}, page {wanted} of {count} from its end.{more}"), &text))
    }

    pub async fn diagnose(&self, asked: Diagnose) -> Result<String, String> {
        let cluster = self.open(asked.namespace.as_deref()).await?;
        let rules = self.rules.with_those_of(&cluster, self).await;
        let examined = live::examine(&cluster, &rules, &asked.selector, None, self).await;
        let mut found = examined.map_err(|error| self.in_words(&error))?;
        if found.reports.is_empty() {
            return Ok(self.answer(&found.nothing_found(), ""));
        }
        withheld::withhold_logs(&cluster, &rules, &mut found.reports).await;
        let target = Target::new(asked.target.as_slice());
        let (context, all) = (self.access.context(), &found.reports);
        let incidents = view::incidents(all);
        let mut roots_first = incidents.iter().flat_map(|it| it.report.into_iter().chain(it.victims.iter().copied()));
        let page = roots_first.find(|report| target.names(report)).map(|report| {
            let root = incidents.iter().find(|it| it.victims.contains(&report)).and_then(|it| it.report);
            let page = Page::new(report, Detail::Brief, &context).with_victims(&view::victims(report, all));
            view::markdown(&page.with_root(root, &context))
        });
        let total = view::counted(found.reports.len(), "failure");
        let (rows, shown) = answer::rows(found.reports.into_iter(), found.at, answer::MAX_BYTES / 3);
        let detail = if page.is_some() { "One is explained; pass target for another." } else { "None is that target." };
        let ours = format!("{total} {}, of which {shown} listed. {detail} Nothing was stored.", found.looked_at);
        Ok(self.answer(&ours, &format!("{rows}\n{}", page.unwrap_or_default())))
    }

    async fn open(&self, namespace: Option<&str>) -> Result<Cluster, String> {
        self.access.open(namespace).await.map_err(|error| self.in_words(&error))
    }

    /// The first report that suits, or else the first, and the others that answer to the name.
    async fn find(
        &self,
        cluster: &Cluster,
        target: &str,
        namespace: Option<&str>,
        suits: impl Fn(&FailureReport) -> bool,
    ) -> Result<(FailureReport, Vec<FailureReport>), String> {
        let named_namespace = namespace.and(cluster.scope.as_deref());
        let search = Search { cluster, named_namespace, may_stray: true, context: self.access.context(), notes: self };
        let mut reports = Target::new(&[target.to_owned()]).find(&search).await.map_err(|error| match error {
            target::Error::Cluster(error) => self.in_words(&error),
            target::Error::Unmatched(why) => why,
        })?;
        let position = reports.iter().position(suits).unwrap_or_default();
        let mut report =
            reports.drain(position..reports.len().min(position + 1)).next().ok_or("There is no such report.")?;
        self.withhold_logs(cluster, std::slice::from_mut(&mut report)).await;
        Ok((self.redacted(report), reports))
    }

    fn in_words(&self, error: &cluster::Error) -> String {
        match error {
            cluster::Error::NotInstalled => {
                "Coroner is not installed in this cluster, so there are no reports. The diagnose tool needs none."
                    .into()
            }
            error => self.access.in_words(error),
        }
    }

    /// A stored report may be older than its namespace's choice to withhold logs.
    async fn withhold_logs(&self, cluster: &Cluster, reports: &mut [FailureReport]) {
        let affected = withheld::affected(cluster, self.rules, reports).await;
        if !affected.is_empty() {
            let rules = self.rules.with_those_of(cluster, self).await;
            affected.into_iter().for_each(|report| withheld::withhold_from(report, &rules));
        }
    }

    fn redacted(&self, mut report: FailureReport) -> FailureReport {
        answer::redact(&mut report, &self.rules.redactor);
        report
    }

    fn answer(&self, ours: &str, theirs: &str) -> String {
        let theirs = self.notes.take().concat() + theirs;
        if theirs.is_empty() { ours.to_owned() } else { answer::fenced(ours, &theirs) }
    }
}
