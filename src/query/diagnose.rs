//! What a one-off diagnosis starts from and ends with, whether it reads files or a cluster.

use std::{collections::BTreeSet, sync::Arc};

use jiff::Timestamp;

use super::input;
use crate::{
    api::{Dropped, FailureReport},
    config::Config,
    engine::{
        diagnose::{self, Catalogue},
        pipeline::one_shot::OneShot,
    },
    model::FailureRule,
    text::redact::{self, Redactor},
};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Rules(#[from] diagnose::Error),
    #[error(transparent)]
    Redaction(#[from] redact::Error),
}

/// The configuration, compiled.
#[derive(Clone)]
pub struct Rules {
    pub config: Arc<Config>,
    pub redactor: Arc<Redactor>,
    pub catalogue: Arc<Catalogue>,
    /// The catalogue without any FailureRule.
    pub(super) central: Arc<Catalogue>,
    /// The FailureRules that were given in files.
    pub(super) tried: Vec<FailureRule>,
}

impl Rules {
    pub fn new(config: Config) -> Result<Self, Error> {
        let central = Arc::new(Catalogue::new(&config.rules)?);
        Ok(Self {
            redactor: Arc::new(Redactor::new(&config.redaction)?),
            catalogue: central.clone(),
            central,
            tried: Vec::new(),
            config: Arc::new(config),
        })
    }

    /// Every Event is in memory already, so none is dropped to make room.
    pub fn survey(&self, sees_all_pods: bool, at: Timestamp) -> OneShot {
        OneShot::new(self.config.clone(), self.redactor.clone(), self.catalogue.clone(), sees_all_pods, at)
            .keeping_all_events()
    }
}

/// A warning for each of the operator's bounds that has left out something which a diagnosis goes by.
pub fn warnings(survey: &mut OneShot) -> Vec<String> {
    let warning = |reason: &Dropped| {
        let what = match reason {
            Dropped::Refusals => "controllers whose Pods are refused",
            Dropped::WaitingPods | Dropped::NodeClues | Dropped::NodeVictims => {
                "Pods and Events that may show a node's fault"
            }
            Dropped::DeletedJobPods => "Pods of Jobs that are being deleted",
            Dropped::OldAttempts | Dropped::OldSuccesses => "finished runs",
            Dropped::OngoingFailures => "failures whose course is followed",
            // It is about Events that are still to come.
            Dropped::LateEvents => return None,
            _ => "objects",
        };
        Some(format!("warning: there are too many {what}, so some are left out; look at one namespace at a time"))
    };
    survey.dropped().iter().filter_map(warning).collect::<BTreeSet<_>>().into_iter().collect()
}

#[derive(Default)]
pub struct Findings {
    pub reports: Vec<FailureReport>,
    pub at: Timestamp,
    /// What was looked at, to follow "No failures found".
    pub looked_at: String,
    /// The objects that could not be read. They do not stop the rest.
    pub errors: Vec<input::Error>,
    /// How many Pods have not started, and are not yet taken for stuck.
    pub starting: usize,
}

impl Findings {
    /// What to say when there are no reports.
    pub fn nothing_found(&self) -> String {
        let caveat = match self.starting {
            0 => String::new(),
            1 => " 1 Pod has not started yet, but it is too soon to call that a failure.".into(),
            pods => format!(" {pods} Pods have not started yet, but it is too soon to call that a failure."),
        };
        format!("No failures found {}.{caveat}", self.looked_at)
    }
}
