//! A cluster, read with a person's own credentials, and what can go wrong in terms of what they asked for.

use std::{fmt, sync::Arc, time::Duration};

use kube::{Api, Client, api::ListParams, client::Body};

use super::{Notes, progress::Progress};
use crate::{
    api::FailureReport,
    config::Period,
    k8s::{
        list::{self, Decoded},
        paging::for_each_page,
        server::{self, Deadline},
    },
    model::{
        Decode, Whole,
        kinds::{self, Kind},
    },
};

const PAGE_SIZE: u32 = 500;
/// A report holds logs, and is many times the size of a Pod.
const REPORT_PAGE_SIZE: u32 = 100;
const LONGEST_CONNECT: Duration = Duration::from_secs(10);

/// It has no words of its own: what a person should do about it depends on the front.
#[derive(Debug)]
pub enum Error {
    Kubeconfig(String),
    Name(String),
    NotInstalled,
    Forbidden { action: Action, said: String },
    Unauthorised { server: String },
    Unreachable { server: String, reason: String },
    Timeout { action: Action, server: String, timeout: Period },
    Failed { action: Action, source: Box<server::Error> },
}

/// What a request is for. Written out, it completes "cannot …".
#[derive(Clone, Debug)]
pub struct Action {
    verb: &'static str,
    kind: &'static Kind,
    namespace: Option<String>,
}

impl Action {
    pub fn new(verb: &'static str, kind: &'static Kind, namespace: Option<&str>) -> Self {
        Self { verb, kind, namespace: namespace.map(str::to_owned) }
    }

    pub fn is_on_reports(&self) -> bool {
        *self.kind == kinds::REPORTS
    }

    pub fn only_reads(&self) -> bool {
        self.verb != "patch"
    }

    pub fn is_in_all_namespaces(&self) -> bool {
        self.kind.is_namespaced && self.namespace.is_none()
    }
}

impl fmt::Display for Action {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.verb, self.kind.plural)?;
        match &self.namespace {
            Some(namespace) => write!(formatter, " in namespace {namespace}"),
            None if self.is_in_all_namespaces() => write!(formatter, " in all namespaces"),
            None => Ok(()),
        }
    }
}

pub struct Options {
    pub config: kube::Config,
    /// By default, the context's.
    pub namespace: Option<String>,
    pub all_namespaces: bool,
    /// For each request.
    pub timeout: Period,
}

#[derive(Clone)]
pub struct Cluster {
    pub client: Client,
    /// The namespace to look in, or none for all.
    pub scope: Option<String>,
    server: String,
    timeout: Period,
}

impl Cluster {
    pub fn open(Options { mut config, namespace, all_namespaces, timeout }: Options) -> Result<Self, Error> {
        config.connect_timeout = Some(timeout.unsigned().min(LONGEST_CONNECT));
        let namespace = namespace.filter(|name| !name.is_empty()).unwrap_or_else(|| config.default_namespace.clone());
        valid_name(&namespace)?;
        let mut server = config.cluster_url.to_string().trim_end_matches('/').to_owned();
        // Without the password that it may have.
        let proxy = config.proxy_url.as_ref().and_then(|url| url.authority()?.as_str().rsplit('@').next());
        server.extend(proxy.map(|proxy| format!(" (through the proxy {proxy})")));
        let client = Client::try_from(config).map_err(|error| Error::Kubeconfig(error.to_string()))?;
        Ok(Self { client, scope: (!all_namespaces).then_some(namespace), server, timeout })
    }

    #[cfg(test)]
    pub fn of_client(client: Client) -> Self {
        Self { client, scope: None, server: String::new(), timeout: Period::minutes(1) }
    }

    pub fn server(&self) -> &str {
        &self.server
    }

    /// The same connections, with this `Authorization` header on each request.
    pub fn authorised_by(&self, mut header: http::HeaderValue) -> Self {
        header.set_sensitive(true);
        let plain = self.client.clone();
        let send = move |mut request: http::Request<Body>| {
            request.headers_mut().insert(http::header::AUTHORIZATION, header.clone());
            let plain = plain.clone();
            async move { plain.send(request).await }
        };
        Self { client: Client::new(tower::service_fn(send), self.client.default_namespace()), ..self.clone() }
    }

    /// Where to make the action's requests, with replies decoded as `T`.
    pub fn api<T: Decode>(&self, action: &Action) -> Result<Api<Decoded<T>>, Error> {
        let namespace = action.namespace.as_deref().map(valid_name).transpose()?;
        Ok(list::api_of(&self.client, action.kind, namespace))
    }

    /// Gives the request a deadline.
    pub async fn call<T>(&self, action: &Action, request: impl Future<Output = kube::Result<T>>) -> Result<T, Error> {
        self.deadline().call(request).await.map_err(|error| self.classify(action, error))
    }

    pub fn classify(&self, action: &Action, error: server::Error) -> Error {
        let (action, server) = (action.clone(), self.server.clone());
        match error {
            server::Error::Refused { code: 401, .. } => Error::Unauthorised { server },
            server::Error::Refused { code: 403, message, .. } => Error::Forbidden { action, said: message },
            server::Error::Refused { code: 404, .. } if action.is_on_reports() => Error::NotInstalled,
            server::Error::Unreachable(reason) => Error::Unreachable { server, reason },
            server::Error::TimedOut => Error::Timeout { action, server, timeout: self.timeout },
            source => Error::Failed { action, source: Box::new(source) },
        }
    }

    /// Hands over each object, a page at a time, and says how many could not be decoded.
    pub async fn for_each<T: Decode>(
        &self,
        kind: &'static Kind,
        namespace: Option<&str>,
        parameters: ListParams,
        notes: &dyn Notes,
        mut take: impl FnMut(Arc<T>),
    ) -> Result<usize, Error> {
        let action = Action::new("list", kind, namespace);
        let api = self.api(&action)?;
        let page_size = if action.is_on_reports() { REPORT_PAGE_SIZE } else { PAGE_SIZE };
        let reading = |count: usize| format!("Reading {} ({count} so far)", kind.plural);
        let progress = Progress::new(notes, reading(0));
        let (mut count, mut undecodable) = (0, 0);
        let take_page = |page: Vec<Decoded<T>>| {
            count += page.len();
            for item in page {
                match item.object {
                    Some(object) => take(object),
                    None => undecodable += 1,
                }
            }
            progress.update(reading(count));
        };
        let listed = progress.during(for_each_page(&api, parameters, page_size, self.deadline(), take_page)).await;
        listed.map_err(|error| self.classify(&action, error))?;
        Ok(undecodable)
    }

    /// The reports that `keep` gives back.
    pub async fn reports(
        &self,
        namespace: Option<&str>,
        labels: &str,
        notes: &dyn Notes,
        keep: impl Fn(FailureReport) -> Option<FailureReport>,
    ) -> Result<Vec<FailureReport>, Error> {
        let mut reports = Vec::new();
        let take = |report: Arc<Whole<FailureReport>>| reports.extend(keep(Arc::unwrap_or_clone(report).object));
        let undecodable = self.for_each(&kinds::REPORTS, namespace, selecting(labels), notes, take).await?;
        if undecodable > 0 {
            notes.note(&format!("warning: {undecodable} of the reports cannot be read; a newer plugin may help"));
        }
        Ok(reports)
    }

    pub fn deadline(&self) -> Deadline {
        Deadline(self.timeout.unsigned())
    }
}

pub fn warn_of_undecodable(count: usize, kind: &Kind, notes: &dyn Notes) {
    if count > 0 {
        notes.note(&format!("warning: {count} of the {} cannot be read, and are left out", kind.plural));
    }
}

/// Why a request failed, in the API server's own words if it gave any.
pub fn reason(failure: &server::Error) -> String {
    match failure {
        server::Error::Refused { message: reason, .. } | server::Error::Client { detail: reason, .. } => reason.clone(),
        other => other.to_string(),
    }
}

/// Names come from people and from reports, and go into URLs.
pub fn valid_name(name: &str) -> Result<&str, Error> {
    let is_valid = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-.".contains(c));
    if is_valid { Ok(name) } else { Err(Error::Name(name.to_owned())) }
}

pub fn selecting(labels: &str) -> ListParams {
    if labels.is_empty() { ListParams::default() } else { ListParams::default().labels(labels) }
}
