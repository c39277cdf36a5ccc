//! kubectl's flags, paged reads with a deadline, and the API server's refusals in plain words.

use std::{path::PathBuf, time::Duration};

use kube::{
    Client,
    api::ListParams,
    config::{KubeConfigOptions, Kubeconfig},
    core::Request,
};
use serde_json::value::RawValue;

use super::output::{self, Progress};
use crate::{api::FailureReport, config::Period, k8s::paging::Pages};

const DEFAULT_TIMEOUT: Period = Period::seconds(30);

#[derive(Clone, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Cluster options", next_display_order = 100)]
pub struct Flags {
    /// The namespace [default: the context's]
    #[arg(short, long, global = true)]
    pub namespace: Option<String>,
    /// Look in every namespace
    #[arg(short = 'A', long, global = true)]
    pub all_namespaces: bool,
    /// The kubeconfig file [default: $KUBECONFIG, or ~/.kube/config]
    #[arg(long, global = true, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// The kubeconfig context
    #[arg(long, global = true, value_name = "NAME")]
    context: Option<String>,
    /// The kubeconfig cluster
    #[arg(long, global = true, value_name = "NAME", hide_short_help = true)]
    cluster: Option<String>,
    /// The kubeconfig user
    #[arg(long, global = true, value_name = "NAME", hide_short_help = true)]
    user: Option<String>,
    /// The API server's address
    #[arg(short, long, global = true, value_name = "URL", hide_short_help = true)]
    server: Option<http::Uri>,
    /// A bearer token, in place of the kubeconfig's credentials
    #[arg(long, global = true, hide_short_help = true)]
    token: Option<String>,
    /// Do not check the API server's certificate
    #[arg(long, global = true, hide_short_help = true)]
    insecure_skip_tls_verify: bool,
    /// The user to impersonate
    #[arg(long = "as", global = true, value_name = "USER", hide_short_help = true)]
    impersonate: Option<String>,
    /// A group to impersonate; may be repeated
    #[arg(long, global = true, value_name = "GROUP", requires = "impersonate", hide_short_help = true)]
    as_group: Vec<String>,
    /// How long to wait for each request [default: 30s]
    #[arg(long, global = true, value_name = "DURATION", hide_short_help = true)]
    request_timeout: Option<Period>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot tell which cluster to use: {0}\nSet KUBECONFIG, or pass --kubeconfig and --context.")]
    Kubeconfig(String),
    #[error("{0:?} is not a valid name")]
    Name(String),
    #[error(
        "Coroner is not installed in this cluster: it has no FailureReport resource (failurereports.coroner.dev).\n\
         To look at what is failing now, with nothing installed, run: {} diagnose",
        super::program()
    )]
    NotInstalled,
    #[error("you do not have permission to {action}.\n{advice}\nThe API server said: {said}")]
    Forbidden { action: String, advice: &'static str, said: String },
    #[error("the cluster at {0} does not accept your credentials. Log in again, or check --context.")]
    Unauthorised(String),
    #[error("cannot reach the cluster at {server}: {reason}")]
    Unreachable { server: String, reason: String },
    #[error("cannot {action}: {server} did not answer within {timeout}. Try a longer --request-timeout.")]
    Timeout { action: String, server: String, timeout: Period },
    #[error("cannot {action}: {reason}")]
    Failed { action: String, code: u16, reason: String },
}

/// A kind of object, as the API server serves it.
#[derive(Clone, Copy, PartialEq)]
pub struct Collection {
    pub prefix: &'static str,
    pub plural: &'static str,
}

impl Collection {
    pub const REPORTS: Self = Self { prefix: "/apis/coroner.dev/v1alpha1", plural: "failurereports" };
    pub const PODS: Self = Self { prefix: "/api/v1", plural: "pods" };
    pub const EVENTS: Self = Self { prefix: "/api/v1", plural: "events" };
    pub const NODES: Self = Self { prefix: "/api/v1", plural: "nodes" };
    pub const JOBS: Self = Self { prefix: "/apis/batch/v1", plural: "jobs" };
    pub const REPLICA_SETS: Self = Self { prefix: "/apis/apps/v1", plural: "replicasets" };

    pub fn request(self, namespace: Option<&str>) -> Result<Request, Error> {
        let scope = namespace.map(valid_name).transpose()?.map(|name| format!("/namespaces/{name}"));
        Ok(Request::new(format!("{}{}/{}", self.prefix, scope.unwrap_or_default(), self.plural)))
    }

    pub fn action(self, verb: &str, namespace: Option<&str>) -> String {
        match namespace {
            Some(namespace) => format!("{verb} {} in namespace {namespace}", self.plural),
            None if self == Self::NODES => format!("{verb} nodes"),
            None => format!("{verb} {} in all namespaces", self.plural),
        }
    }
}

/// Names come from people and from reports, and go into URLs.
pub fn valid_name(name: &str) -> Result<&str, Error> {
    let is_valid = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c));
    if is_valid { Ok(name) } else { Err(Error::Name(name.to_owned())) }
}

impl Flags {
    /// The flags that choose the cluster, for commands that a person is told to run next.
    pub fn repeated(&self) -> String {
        let kubeconfig = self.kubeconfig.as_ref().map(|path| path.display().to_string());
        let flags = [("kubeconfig", &kubeconfig), ("context", &self.context), ("as", &self.impersonate)];
        let given = flags.into_iter().filter_map(|(flag, value)| Some((flag, value.as_deref()?)));
        given.map(|(flag, value)| format!(" --{flag} {}", super::view::shell_word(value))).collect()
    }

    async fn config(&self) -> Result<kube::Config, Error> {
        let options =
            KubeConfigOptions { context: self.context.clone(), cluster: self.cluster.clone(), user: self.user.clone() };
        let is_chosen =
            self.kubeconfig.is_some() || self.context.is_some() || self.cluster.is_some() || self.user.is_some();
        let file = self.kubeconfig.as_ref().map_or_else(Kubeconfig::read, Kubeconfig::read_from);
        let loaded = match file {
            Ok(file) => kube::Config::from_custom_kubeconfig(file, &options).await,
            Err(error) => Err(error),
        };
        let mut config = match (loaded, &self.server) {
            (Ok(config), _) => config,
            (Err(_), Some(server)) if !is_chosen => kube::Config::new(server.clone()),
            (Err(error), _) => {
                let may_be_in_pod = !is_chosen && std::env::var_os("KUBECONFIG").is_none();
                let own = may_be_in_pod.then(kube::Config::incluster).and_then(Result::ok);
                own.ok_or_else(|| Error::Kubeconfig(error.to_string()))?
            }
        };
        if let Some(server) = &self.server {
            config.cluster_url = server.clone();
        }
        if let Some(token) = &self.token {
            config.auth_info = kube::config::AuthInfo { token: Some(token.clone().into()), ..Default::default() };
        }
        if let Some(user) = &self.impersonate {
            config.auth_info.impersonate = Some(user.clone());
            config.auth_info.impersonate_groups = Some(self.as_group.clone());
        }
        config.accept_invalid_certs |= self.insecure_skip_tls_verify;
        Ok(config)
    }
}

pub struct Connection {
    pub client: Client,
    /// The namespace to look in, or none for all.
    pub scope: Option<String>,
    server: String,
    timeout: Period,
}

impl Connection {
    pub async fn open(flags: &Flags) -> Result<Self, Error> {
        let mut config = flags.config().await?;
        let timeout = flags.request_timeout.unwrap_or(DEFAULT_TIMEOUT);
        config.connect_timeout = Some(timeout.unsigned().min(Duration::from_secs(10)));
        let namespace = flags.namespace.clone().filter(|name| !name.is_empty());
        let namespace = namespace.unwrap_or_else(|| config.default_namespace.clone());
        valid_name(&namespace)?;
        let server = config.cluster_url.to_string().trim_end_matches('/').to_owned();
        let client = Client::try_from(config).map_err(|error| Error::Kubeconfig(error.to_string()))?;
        Ok(Self { client, scope: (!flags.all_namespaces).then_some(namespace), server, timeout })
    }

    /// Gives the request a deadline. `action` completes "cannot …".
    pub async fn call<T>(&self, action: &str, request: impl Future<Output = kube::Result<T>>) -> Result<T, Error> {
        match tokio::time::timeout(self.timeout.unsigned(), request).await {
            Ok(result) => result.map_err(|error| self.explain(action, &error)),
            Err(_) => Err(Error::Timeout { action: action.into(), server: self.server.clone(), timeout: self.timeout }),
        }
    }

    pub fn explain(&self, action: &str, error: &kube::Error) -> Error {
        let action = action.to_owned();
        let is_on_reports = action.contains(Collection::REPORTS.plural);
        match error {
            kube::Error::Api(status) => match status.code {
                401 => Error::Unauthorised(self.server.clone()),
                403 => {
                    let advice = match action.ends_with("all namespaces") {
                        true => "Name a namespace with -n, or ask an administrator for access to all of them.",
                        false if is_on_reports => {
                            "Ask an administrator for get, list and watch on failurereports.coroner.dev."
                        }
                        false => "Ask an administrator for that permission.",
                    };
                    Error::Forbidden { action, advice, said: status.message.clone() }
                }
                404 if is_on_reports => Error::NotInstalled,
                code => Error::Failed { action, code, reason: status.message.clone() },
            },
            kube::Error::Service(_) | kube::Error::HyperError(_) => {
                let causes = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
                let reason = causes.last().map(ToString::to_string).unwrap_or_default();
                Error::Unreachable { server: self.server.clone(), reason }
            }
            other => Error::Failed { action, code: 0, reason: other.to_string() },
        }
    }

    /// Hands over each object's JSON, a page at a time, so that one that cannot be decoded costs only itself.
    pub async fn each(
        &self,
        collection: Collection,
        namespace: Option<&str>,
        parameters: ListParams,
        mut take: impl FnMut(Box<RawValue>),
    ) -> Result<(), Error> {
        let action = collection.action("list", namespace);
        // A report holds logs, and is many times the size of a Pod.
        let mut pages = Pages::new(parameters, if collection == Collection::REPORTS { 100 } else { 500 });
        let (mut progress, mut count) = (Progress::new(), 0);
        while let Some(parameters) = pages.wanted() {
            let request = match collection.request(namespace)? {
                request if collection == Collection::REPLICA_SETS => request.list_metadata(parameters),
                request => request.list(parameters),
            };
            let read = async { self.client.request(request.map_err(kube::Error::BuildRequest)?).await };
            let message = format!("Reading {} ({count} so far)", collection.plural);
            let page = progress.during(message, self.call(&action, read)).await?;
            for item in pages.turn(page) {
                count += 1;
                take(item);
            }
        }
        Ok(())
    }

    /// The reports that `keep` gives back.
    pub async fn reports(
        &self,
        namespace: Option<&str>,
        labels: &str,
        keep: impl Fn(FailureReport) -> Option<FailureReport>,
    ) -> Result<Vec<FailureReport>, Error> {
        let (mut reports, mut undecodable) = (Vec::new(), 0);
        let take = |json: Box<RawValue>| match serde_json::from_str(json.get()) {
            Ok(report) => reports.extend(keep(report)),
            Err(_) => undecodable += 1,
        };
        self.each(Collection::REPORTS, namespace, selecting(labels), take).await?;
        if undecodable > 0 {
            output::note(format_args!("warning: {undecodable} of the reports cannot be read; a newer plugin may help"));
        }
        Ok(reports)
    }
}

pub fn selecting(labels: &str) -> ListParams {
    if labels.is_empty() { ListParams::default() } else { ListParams::default().labels(labels) }
}
