//! Finds the last good run of a CronJob.

use super::{Comparison, manager};
use crate::{
    api::{ChangeFacts, Previous},
    engine::enrich::{Context, Pending},
    model::{
        kinds,
        lookup::Selection,
        revision::{Managed, PastRun, Replica, Templated},
    },
};

pub fn compare(context: &Context, cron_job: &str) -> Result<Option<Comparison>, Pending> {
    let Context { lookups, namespace, .. } = *context;
    let failed = lookups.get::<Templated>(&kinds::JOBS, namespace, &context.report.spec.subject.name);
    let jobs = lookups.list::<PastRun>(&kinds::JOBS, Selection::within(namespace));
    let (Some(failed), Some(jobs)) = (failed?.found(), jobs?) else { return Ok(None) };
    let started = failed.metadata.creation_timestamp;
    let good = jobs.iter().filter(|job| {
        job.metadata.owner_references.iter().any(|owner| owner.kind == "CronJob" && owner.name == cron_job)
            && job.status.completion_time.is_some()
            && job.metadata.creation_timestamp <= started
    });
    let Some(good) = good.map(|job| &job.metadata).max_by_key(|job| job.creation_timestamp) else { return Ok(None) };

    let old = lookups.get::<Templated>(&kinds::JOBS, namespace, &good.name);
    let pods = lookups.list::<Replica>(&kinds::PODS, Selection::within(namespace).label("job-name", &good.name));
    let owner = lookups.get::<Managed>(&kinds::CRON_JOBS, namespace, cron_job);
    let (Some(old), pods, owner) = (old?.found(), pods?, owner?.found()) else { return Ok(None) };
    let writes = owner.iter().flat_map(|owner| &owner.metadata.writes).filter(|write| write.owns_template());
    let is_between = |at: &_| (good.creation_timestamp..=started).contains(&Some(*at));
    let earlier = context.report.spec.change.as_ref().and_then(|earlier| earlier.at);
    let facts = ChangeFacts {
        at: earlier.or(writes.filter_map(|write| write.time).filter(is_between).max()),
        last_good_run: good.name.clone(),
        previous: Some(Previous::Succeeded),
        managed_by: owner.as_deref().and_then(manager::of),
        ..ChangeFacts::default()
    };
    let witnesses = pods.into_iter().flatten().filter(|pod| pod.status.phase == "Succeeded").collect();
    // What was written before a run that went well is not to blame.
    let born_at = good.creation_timestamp;
    Ok(Some(Comparison { facts, old: old.template(), new: failed.template(), witnesses, born_at }))
}
