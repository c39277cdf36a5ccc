//! `coroner generate`: the files that `make generate` writes.

use std::io;

use kube::CustomResourceExt;

use crate::{
    api::{FailureReport, FailureRule},
    config,
    engine::diagnose,
};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Artifact {
    /// Both definitions
    Crd,
    ReportCrd,
    RuleCrd,
    Causes,
    Configuration,
}

pub fn text(what: Artifact) -> io::Result<String> {
    match what {
        Artifact::Crd => Ok(format!("{}---\n{}", text(Artifact::ReportCrd)?, text(Artifact::RuleCrd)?)),
        Artifact::RuleCrd => serde_saphyr::to_string(&FailureRule::crd()).map_err(io::Error::other),
        Artifact::ReportCrd => serde_saphyr::to_string(&FailureReport::crd()).map_err(io::Error::other),
        Artifact::Causes => Ok(diagnose::reference()),
        Artifact::Configuration => Ok(config::reference()),
    }
}
