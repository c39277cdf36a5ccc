//! `mcp`: gives the server its way to the cluster.

use std::path::PathBuf;

use futures::{FutureExt, future::LocalBoxFuture};

use super::{
    Error,
    connection::{self, Flags},
};
use crate::{
    config::Config,
    mcp::{self, Access},
    query::{
        cluster::{self, Cluster},
        diagnose::Rules,
    },
    view,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The operator's configuration file, for its rules, thresholds and redaction
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
}

pub async fn run(arguments: &Arguments, flags: &Flags) -> Result<(), Error> {
    let rules = Rules::new(Config::load(arguments.config.as_deref())?)?;
    mcp::serve(flags.clone(), rules).await.map_err(Error::Refused)
}

impl Access for Flags {
    fn open<'a>(&'a self, namespace: Option<&'a str>) -> LocalBoxFuture<'a, Result<Cluster, cluster::Error>> {
        let mut flags = self.clone();
        if let Some(namespace) = namespace.filter(|name| !name.is_empty()) {
            flags.all_namespaces = namespace == "*";
            flags.namespace = (!flags.all_namespaces).then(|| namespace.to_owned());
        }
        flags.is_unattended = true;
        async move { Self::open(&flags).await }.boxed_local()
    }

    fn in_words(&self, error: &cluster::Error) -> String {
        connection::in_words(error)
    }

    fn context(&self) -> view::Context {
        super::context(self)
    }
}
