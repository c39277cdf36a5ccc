//! What "the same workload" means to caps, recovery, alerts and totals.

use crate::api::{Owner, Subject, naming::run_name_stem};

/// What counts as one workload within a namespace: a long-running one, or all the runs of the same work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Series<'a> {
    pub kind: &'a str,
    pub name: &'a str,
}

impl<'a> Series<'a> {
    pub fn of(subject: &'a Subject, owner: Option<&'a Owner>, is_run: bool) -> Self {
        if let Some(Owner { kind, name }) = owner {
            return Self { kind, name };
        }
        match run_name_stem(&subject.name) {
            Some(stem) if is_run && subject.kind != "Pod" => Self { kind: "NamePrefix", name: stem },
            _ => Self { kind: &subject.kind, name: &subject.name },
        }
    }
}
