//! Fills in a report that a person created with only `spec.subject`, from its own namespace and nowhere else.

use std::{collections::HashMap, sync::Arc};

use futures::{StreamExt, stream};
use jiff::Timestamp;
use k8s_openapi::api::{apps::v1 as apps, batch::v1 as batch, core::v1 as core};
use kube::{Client, api::ListParams};

use crate::{
    api::{FailureReport, FailureReportSpec, Log, MissingLog, Occurrence, ReportId, Resolution, Subject, Symptom},
    config::{Config, Period},
    engine::{pipeline::one_shot::OneShot, report::ledger::MergeContext},
    k8s::{list, runs::RunReader},
    logs::Logs,
    model::{Change, ContainerInstance, Controller, CronJob, Event, Job, MetaOnly, Observation, Pod},
    operator::{ingest::Snapshots, sanitiser::Sanitiser, store::Error},
};

const MAX_PODS: usize = 20;
const READS_AT_ONCE: usize = 8;

/// Such a report is a snapshot: it stays as it was found. Gives its resolution, and explains one that is empty.
pub fn resolve(report: &mut FailureReport) -> Option<Resolution> {
    let spec = &report.spec;
    if spec.occurrences.is_empty() && spec.job.is_none() {
        let finding = report.status.get_or_insert_default().diagnosis.insert(Default::default());
        let subject = crate::text::plain(&spec.subject.kubectl_name()).chars().take(300).collect::<String>();
        finding.summary = match spec.subject.kind.as_str() {
            "Node" => {
                "A report that a person creates covers only its own namespace, so it cannot be about a Node.".into()
            }
            _ => format!("This namespace has no Pod of {subject} that Coroner may examine."),
        };
        return Some(Resolution::Removed);
    }
    let is_well = spec.job.as_ref().is_none_or(|job| job.reason.is_empty())
        && spec.occurrences.iter().all(|it| it.symptom == Symptom::Requested && !is_unready(it));
    is_well.then_some(Resolution::Recovered)
}

fn is_unready(occurrence: &Occurrence) -> bool {
    let running = occurrence.pod.as_ref().filter(|pod| pod.phase == "Running" && pod.deletion_started_at.is_none());
    running.is_some_and(|pod| pod.conditions.iter().any(|condition| condition.kind == "Ready"))
}

pub struct Requests {
    pub client: Client,
    pub runs: Arc<RunReader>,
    pub cluster: Snapshots,
    pub logs: Arc<Logs>,
    pub sanitiser: Arc<Sanitiser>,
}

impl Requests {
    pub(super) async fn answer(&self, id: &ReportId, report: &mut FailureReport) -> Result<(), Error> {
        let (subject, now) = (report.spec.subject.clone(), Timestamp::now());
        // Whoever asks is not prepared to wait for a threshold.
        let mut config = Config::clone(&self.sanitiser.config);
        (config.thresholds.stuck_after, config.thresholds.waiting_after) = (Period::seconds(1), Period::seconds(1));
        config.thresholds.never_ready_after = None;
        let mut one_shot = OneShot::new(
            Arc::new(config),
            self.sanitiser.redactor.clone(),
            self.sanitiser.catalogue.whole(),
            false,
            now,
        );
        if subject.kind != "Node" {
            self.observe_subject(&id.namespace, &subject, &mut one_shot).await?;
        }
        for wanted in one_shot.wanted_runs() {
            let complain = |complaint: &str| tracing::warn!("{complaint}");
            if let Some(run) = self.runs.read(&wanted.namespace, &wanted.run, complain).await? {
                one_shot.take_run(&run);
            }
        }

        let read = |instance: ContainerInstance| async move {
            let log = self.logs.read(&instance).await;
            (instance.container_id, log)
        };
        let reads = stream::iter(one_shot.wanted_logs()).map(read).buffer_unordered(READS_AT_ONCE);
        let mut logs: HashMap<String, Log> = reads.collect().await;
        let drafts = one_shot
            .drafts(|instance| logs.remove(&instance.container_id).unwrap_or(Log::missing(MissingLog::Gone, "")));
        let mut merged = FailureReport::default();
        for (_, draft) in
            drafts.iter().filter(|(found, draft)| found.namespace == id.namespace && !draft.is_about_a_node())
        {
            draft.merge_into(
                &mut merged,
                MergeContext::default(),
                &id.namespace,
                &self.sanitiser.catalogue.of(&id.namespace),
            );
        }
        let spec = merged.spec;
        let is_same = spec.subject.kind.eq_ignore_ascii_case(&subject.kind) && spec.subject.name == subject.name;
        report.spec = FailureReportSpec {
            subject: if is_same { spec.subject } else { subject },
            class: None,
            // Its retention counts from now, however old the failure.
            last_seen: Timestamp::from_second(now.as_second()).ok(),
            count: if spec.occurrences.iter().any(|it| it.symptom == Symptom::Requested) { 0 } else { spec.count },
            ..spec
        };
        let withholds_logs = self.sanitiser.withholds_logs(&id.namespace).await?;
        self.sanitiser.prepare(
            &id.namespace,
            &mut report.spec,
            withholds_logs,
            self.sanitiser.config.reports.max_bytes.0,
        );
        Ok(())
    }

    async fn observe_subject(&self, namespace: &str, subject: &Subject, one_shot: &mut OneShot) -> Result<(), Error> {
        let is_subject = |kind: &str, name: &str| subject.kind.eq_ignore_ascii_case(kind) && subject.name == name;
        let selected = || ListParams::default().labels(&self.sanitiser.config.watch.label_selector);

        // Its annotations may limit a Job's run time. The report can do without them.
        if let Ok(Some(own)) = list::get(&list::api::<core::Namespace, MetaOnly>(&self.client, None), namespace).await {
            one_shot.observe(Observation::Namespace(Change::Applied(Arc::unwrap_or_clone(own))));
        }
        let mut pods: Vec<Arc<Pod>> = Vec::new();
        list::for_each(&list::api::<core::Pod, Pod>(&self.client, Some(namespace)), selected(), |pod| {
            if self.cluster.belongs_to(&pod, is_subject) {
                pods.push(pod);
                pods.sort_by_key(|pod| {
                    let is_well =
                        pod.status.phase == "Succeeded" || pod.condition("Ready").is_some_and(|ready| ready.is_true());
                    (is_well, std::cmp::Reverse(pod.metadata.creation_timestamp))
                });
                pods.truncate(MAX_PODS);
            }
        })
        .await?;

        let is_controller =
            |name: &str| pods.iter().filter_map(|pod| pod.metadata.controller()).any(|owner| owner.name == name);
        let mut unfinished_run_of = None;
        list::for_each(&list::api::<batch::Job, Job>(&self.client, Some(namespace)), selected(), |job| {
            let cron_job = job.metadata.controller().filter(|owner| owner.kind == "CronJob").map(|owner| &owner.name);
            let is_wanted = is_subject("Job", &job.metadata.name)
                || is_controller(&job.metadata.name)
                || cron_job.is_some_and(|name| is_subject("CronJob", name));
            if is_wanted && job.failure().or(job.success()).is_none() {
                unfinished_run_of = cron_job.cloned();
            }
            // A run that succeeded makes no report, and shows how long such a run takes.
            if is_wanted || (cron_job.is_some() && job.success().is_some()) {
                one_shot.observe(Observation::Job(Change::Applied(Arc::unwrap_or_clone(job))));
            }
        })
        .await?;
        let is_cron_job = is_subject("CronJob", &subject.name);
        if let Some(name) = is_cron_job.then(|| subject.name.clone()).or(unfinished_run_of) {
            self.observe_cron_job(namespace, &name, is_cron_job, one_shot).await?;
        }
        list::for_each(
            &list::api::<core::Event, Event>(&self.client, Some(namespace)),
            ListParams::default(),
            |event| {
                let object = &event.involved_object;
                if is_subject(&object.kind, &object.name)
                    || is_controller(&object.name)
                    || pods.iter().any(|pod| pod.metadata.uid == object.uid)
                {
                    one_shot.observe(Observation::Event(Change::Applied(Arc::unwrap_or_clone(event))));
                }
            },
        )
        .await?;

        // The permission is optional, and only a Deployment's status shows at one look that its rollout has stalled.
        if is_subject("Deployment", &subject.name) {
            let named = ListParams::default().fields(&format!("metadata.name={}", subject.name));
            let deployments = list::api::<apps::Deployment, Controller>(&self.client, Some(namespace));
            let observe = |found| {
                one_shot.observe(Observation::Controller("Deployment", Change::Applied(Arc::unwrap_or_clone(found))))
            };
            list::for_each(&deployments, named, observe).await.ok();
        }

        pods.iter().for_each(|pod| one_shot.observe(Observation::Pod(Change::Applied(pod.clone()))));
        if let Some(pod) = pods.first() {
            one_shot.add_snapshot_if_all_is_well(pod);
        }
        if is_cron_job {
            one_shot.add_cron_job_if_all_is_well(namespace, &subject.name);
        }
        Ok(())
    }

    async fn observe_cron_job(
        &self,
        namespace: &str,
        name: &str,
        is_subject: bool,
        one_shot: &mut OneShot,
    ) -> Result<(), Error> {
        let selected = ListParams::default().labels(&self.sanitiser.config.watch.label_selector);
        let api = list::api::<batch::CronJob, CronJob>(&self.client, Some(namespace));
        let listed = list::for_each(&api, selected, |cron_job| {
            if cron_job.metadata.name == name {
                let mut cron_job = Arc::unwrap_or_clone(cron_job);
                // A report on one run is not about the later ones, unless it is what holds them up.
                cron_job.spec.suspend = cron_job.spec.suspend.max(Some(!is_subject && !cron_job.forbids_overlap()));
                one_shot.observe(Observation::CronJob(Change::Applied(cron_job)));
            }
        });
        match listed.await {
            // The permission is optional.
            Err(error) if error.code() == Some(403) => Ok(()),
            listed => Ok(listed?),
        }
    }
}
