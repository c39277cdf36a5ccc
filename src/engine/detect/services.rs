//! Services that do not fit their Pods. They are checked elsewhere, and only those found wanting are remembered.

use std::{collections::HashMap, sync::Arc};

use jiff::Timestamp;

use super::{Detector, Failure, Signal};
use crate::{
    api::{Class, Mismatch, Symptom},
    engine::{owners::Workload, state::key::Key},
    model::service::Service,
};

/// What the last check of a Service found.
pub enum Checked<'a> {
    Gone,
    Fits,
    Misconfigured(&'a Service, Mismatch),
}

enum Record {
    Gone,
    Fits,
    Misconfigured { mismatch: Key, since: Timestamp, emitted_at: Timestamp },
}

#[derive(Default)]
pub struct Services(HashMap<Key, Record>);

impl Services {
    /// Nothing if it is gone. One that has not been checked since start-up is taken to be as its report says.
    pub fn has_recovered(&self, namespace: &str, name: &str) -> Option<bool> {
        match self.0.get(&Key::of((namespace, name))) {
            Some(Record::Gone) => None,
            Some(Record::Fits) => Some(true),
            Some(Record::Misconfigured { .. }) | None => Some(false),
        }
    }

    pub fn is_misconfigured(&self, namespace: &str, name: &str) -> bool {
        matches!(self.0.get(&Key::of((namespace, name))), Some(Record::Misconfigured { .. }))
    }

    /// Forgets all but these, by namespace and name.
    pub fn keep_only<'a>(&mut self, wanted: impl Iterator<Item = (&'a str, &'a str)>) {
        let mut known = std::mem::take(&mut self.0);
        self.0.extend(wanted.map(Key::of).filter_map(|key| known.remove_entry(&key)));
    }
}

impl Detector {
    pub fn take_service(&mut self, namespace: &str, name: &str, checked: Checked, now: Timestamp) -> Vec<Signal> {
        let key = Key::of((namespace, name));
        let record = match checked {
            Checked::Gone => Record::Gone,
            Checked::Fits => Record::Fits,
            Checked::Misconfigured(service, found) => {
                let mismatch = Key::of(&found);
                let (since, last_said) = match self.services.0.get(&key) {
                    Some(&Record::Misconfigured { mismatch: known, since, emitted_at }) => {
                        (since, (known == mismatch).then_some(emitted_at))
                    }
                    _ => (now, None),
                };
                if last_said.is_some_and(|at| now.duration_since(at) < self.config.reports.refresh_interval()) {
                    return Vec::new();
                }
                let workload = Arc::new(Workload::of_service(service, &self.config));
                let failure = Failure::new(workload, Class::Service, Symptom::Misconfigured, since, false);
                let (is_repeat, mismatch_found) = (last_said.is_some(), Some(Box::new(found)));
                self.emit(Failure { seen: now, is_repeat, mismatch: mismatch_found, ..failure }, now);
                Record::Misconfigured { mismatch, since, emitted_at: now }
            }
        };
        self.services.0.insert(key, record);
        self.take_signals()
    }
}
