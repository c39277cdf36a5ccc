//! `coroner generate`: the files that `make generate` writes.

use std::io;

use kube::CustomResourceExt;
use serde_json::Value;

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
        Artifact::RuleCrd => crd::<FailureRule>(),
        Artifact::ReportCrd => crd::<FailureReport>(),
        Artifact::Causes => Ok(diagnose::reference()),
        Artifact::Configuration => Ok(config::reference()),
    }
}

fn crd<T: CustomResourceExt>() -> io::Result<String> {
    let mut crd = serde_json::to_value(T::crd())?;
    use_known_formats(&mut crd);
    serde_saphyr::to_string(&crd).map_err(io::Error::other)
}

/// The API server warns of any format of integer but `int32` and `int64`. The schema's `minimum` keeps the sign.
fn use_known_formats(schema: &mut Value) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(use_known_formats),
        Value::Object(fields) => {
            if fields.get("type").is_some_and(|kind| kind == "integer")
                && let Some(format) = fields.get_mut("format").filter(|format| *format != "int32")
            {
                *format = "int64".into();
            }
            fields.values_mut().for_each(use_known_formats);
        }
        _ => {}
    }
}
