//! `ui`: the web page, of the cluster or of saved files.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
};

use tokio::net::TcpListener;

use super::{Error, connection::Flags, output};
use crate::{
    config::Config,
    query::{diagnose::Rules, files, input::Input, presence::LeaseName},
    web::{Site, Source},
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Saved objects, reports or logs, as `diagnose` takes them [default: the cluster's reports]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Where to serve; port 0 is any that is free
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:0", value_parser = super::listen_address)]
    listen: SocketAddr,
    /// The operator's configuration file, for the rules, thresholds and redaction that apply to PATH
    #[arg(long, value_name = "FILE", requires = "paths")]
    config: Option<PathBuf>,
    /// Use no credentials but the bearer token that each request brings, for running behind a sign-in proxy
    #[arg(long, conflicts_with = "paths")]
    visitor_tokens: bool,
    /// The operator's Lease, which shows whether it runs [default: found by its label]
    #[arg(long, value_name = "NAMESPACE/NAME", conflicts_with = "paths")]
    lease: Option<LeaseName>,
}

pub async fn run(arguments: &Arguments, flags: &Flags) -> Result<(), Error> {
    let source = source(arguments, flags).await?;
    let wanted = arguments.listen;
    let listener = TcpListener::bind(wanted).await.map_err(|error| {
        Error::Refused(format!("cannot listen on {wanted}: {error}. Choose another address with --listen."))
    })?;
    let cannot_serve = |error: io::Error| Error::Refused(format!("cannot serve: {error}"));
    let mut address = listener.local_addr().map_err(cannot_serve)?;
    if !address.ip().is_loopback() && !arguments.visitor_tokens {
        output::note("warning: other machines can connect, and the link's key and the logs travel unencrypted.");
    }
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    // A container's first process is not ended by a signal that it does not handle.
    #[cfg(unix)]
    let terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate());
    #[cfg(windows)]
    let terminate = tokio::signal::windows::ctrl_close();
    let mut terminate = terminate.map_err(cannot_serve)?;
    let site = Site::new(source, super::context(flags), address).map_err(cannot_serve)?;
    output::print(&format!("{}\n", site.url()))?;
    tokio::select! {
        served = site.serve(listener) => served.map_err(cannot_serve),
        _ = terminate.recv() => Ok(()),
    }
}

async fn source(arguments: &Arguments, flags: &Flags) -> Result<Source, Error> {
    let namespace = flags.namespace.as_deref().filter(|name| !flags.all_namespaces && !name.is_empty());
    if !arguments.paths.is_empty() {
        let rules = Rules::new(Config::load(arguments.config.as_deref())?)?;
        let findings = files::examine(&rules, Input::read(&arguments.paths)?, None, namespace, &output::Stderr)?;
        findings.errors.iter().for_each(|error| output::note(format_args!("error: {error}")));
        return Ok(Source::files(findings));
    }
    let cluster = if arguments.visitor_tokens { flags.open_anonymously().await? } else { flags.open().await? };
    if arguments.visitor_tokens && !cluster.server().starts_with("https://") {
        let server = cluster.server();
        return Err(Error::Refused(format!("visitors' tokens are sent only over HTTPS, which {server} is not")));
    }
    Ok(Source::cluster(cluster, namespace, arguments.visitor_tokens, arguments.lease.clone()))
}
