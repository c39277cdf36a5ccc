//! What "the same workload" means to caps, recovery, alerts and totals.

use crate::api::{Owner, Subject, naming::run_name_stem};

/// Owners that stand for one piece of work, whatever their Jobs are called.
const OWNERS_OF_ONE_WORK: [&str; 3] = ["CronJob", "Labels", "NamePrefix"];

/// What counts as one workload within a namespace: a long-running one, or all the runs of the same work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Series<'a> {
    pub kind: &'a str,
    pub name: &'a str,
    /// Tells apart different work that alerts and totals call by one kind and name.
    pub variant: &'a str,
}

impl<'a> Series<'a> {
    pub fn of(subject: &'a Subject, owner: Option<&'a Owner>, is_run: bool) -> Self {
        match owner {
            Some(owner) if subject.kind == "Job" && !OWNERS_OF_ONE_WORK.contains(&owner.kind.as_str()) => {
                Self::of_controlled_job(subject, owner)
            }
            Some(Owner { kind, name }) => Self { kind, name, variant: "" },
            None => Self::by_name(subject, is_run),
        }
    }

    fn by_name(subject: &'a Subject, is_run: bool) -> Self {
        match run_name_stem(&subject.name) {
            Some(stem) if is_run && subject.kind != "Pod" => Self { kind: "NamePrefix", name: stem, variant: "" },
            _ => Self { kind: &subject.kind, name: &subject.name, variant: "" },
        }
    }

    /// One controller may run a backup and a vacuum, so only a Job's name says which work it does.
    fn of_controlled_job(job: &'a Subject, controller: &'a Owner) -> Self {
        let work = Self::by_name(job, true);
        let is_shard = work.name.rsplit_once('-').is_some_and(|(_, index)| index.parse::<u16>().is_ok());
        if work.name == controller.name || is_shard {
            // Shards fail together and share an alert, though none makes another good.
            return Self { kind: &controller.kind, name: &controller.name, variant: work.name };
        }
        let is_made_for_this_run = run_name_stem(&controller.name) == Some(work.name);
        Self { variant: if is_made_for_this_run { "" } else { &controller.name }, ..work }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The kind, name and variant for a Job whose owner is given as `KIND/NAME`, or is empty.
    fn series(job: &str, owner: &str) -> [String; 3] {
        let subject = Subject { kind: "Job".into(), name: job.into(), ..Subject::default() };
        let owner = owner.split_once('/').map(|(kind, name)| Owner { kind: kind.into(), name: name.into() });
        let Series { kind, name, variant } = Series::of(&subject, owner.as_ref(), true);
        [kind, name, variant].map(String::from)
    }

    #[test]
    fn runs_of_the_same_work_are_one_series() {
        for owner in ["", "CronJob/nightly", "Postgres/pg", "ScaledJob/backup"] {
            assert_eq!(series("backup-1700000000", owner), series("backup-1700000500", owner), "{owner}");
        }
        assert_eq!(series("nightly-29000000", "CronJob/nightly"), series("by-hand", "CronJob/nightly"));
        let [first, second] = ["backup-1700000000", "backup-1700000500"].map(|it| series(it, &format!("Backup/{it}")));
        assert_eq!(first, second);
    }

    #[test]
    fn different_work_is_not() {
        assert_ne!(series("pg-backup", "Postgres/pg"), series("pg-vacuum", "Postgres/pg"));
        assert_ne!(series("pg-backup-x7k2p", "Postgres/pg"), series("pg-vacuum-b4n9q", "Postgres/pg"));
        assert_ne!(series("migrate-x7k2p", "Tenant/t-10001"), series("migrate-b4n9q", "Tenant/t-10002"));
        assert_ne!(series("train-workers-0", "JobSet/train"), series("train-workers-1", "JobSet/train"));
    }

    #[test]
    fn alerts_name_the_work_or_else_its_controller() {
        assert_eq!(series("pg-backup", "Postgres/pg")[..2], ["Job", "pg-backup"]);
        assert_eq!(series("pg-vacuum-b4n9q", "Postgres/pg")[..2], ["NamePrefix", "pg-vacuum"]);
        assert_eq!(series("resize-b4n9q", "ScaledJob/resize")[..2], ["ScaledJob", "resize"]);
        assert_eq!(series("train-workers-1", "JobSet/train")[..2], ["JobSet", "train"]);
    }
}
