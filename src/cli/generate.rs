//! `coroner generate`: the files that `make generate` writes.

use std::io;

use kube::CustomResourceExt;

use crate::{api::FailureReport, config, engine::diagnose};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Artifact {
    Crd,
    Causes,
    Configuration,
}

pub fn text(what: Artifact) -> io::Result<String> {
    match what {
        Artifact::Crd => serde_saphyr::to_string(&FailureReport::crd()).map_err(io::Error::other),
        Artifact::Causes => Ok(diagnose::reference()),
        Artifact::Configuration => Ok(config::reference()),
    }
}
