//! Where reports come from, and under whose credentials.

use std::sync::Arc;

use axum::{
    extract::{FromRequestParts, Path},
    http::{HeaderMap, HeaderValue, header::AUTHORIZATION, request::Parts},
};
use jiff::Timestamp;

use super::{
    links::{self, Query},
    problem::Problem,
};
use crate::{
    api::FailureReport,
    query::{
        cluster::{Cluster, Error, valid_name},
        current,
        diagnose::Findings,
        index::{self, Index, Listing},
        presence::{self, LeaseName, Presence},
    },
    view::{self, Context},
};

/// Remembers a namespace that the visitor could read, for one who may not read them all. It grants nothing.
const NAMESPACE_COOKIE: &str = "coroner-namespace";

pub struct Source {
    kind: Kind,
    context: Context,
}

enum Kind {
    Files { reports: Vec<Arc<FailureReport>>, at: Timestamp, looked_at: String, unreadable: usize },
    Cluster(Live),
}

struct Live {
    cluster: Cluster,
    /// The namespace that the command line named.
    namespace: Option<String>,
    takes_tokens: bool,
    lease: Option<LeaseName>,
    index: Arc<Index>,
}

/// The one who made a request, and all that may be read for them.
pub struct Visitor {
    source: Arc<Source>,
    /// With the visitor's token.
    own: Option<Cluster>,
    remembered: Option<String>,
    pub query: Query,
    pub context: Context,
}

/// The namespace and name in a request's path.
pub struct ReportName(pub String, pub String);

pub struct Scoped {
    pub listing: Listing,
    /// The only namespace that was read, unless all were.
    pub namespace: Option<String>,
}

impl Source {
    pub fn files(Findings { reports, at, looked_at, errors, .. }: Findings) -> Self {
        let reports: Vec<_> = reports.into_iter().map(Arc::new).collect();
        let at = reports.iter().filter_map(|report| view::last_seen(report)).fold(at, Timestamp::max);
        Self::of(Kind::Files { reports, at, looked_at, unreadable: errors.len() })
    }

    /// With `takes_tokens`, the cluster must have no credentials.
    pub fn cluster(cluster: Cluster, namespace: Option<&str>, takes_tokens: bool, lease: Option<LeaseName>) -> Self {
        let namespace = namespace.map(str::to_owned);
        Self::of(Kind::Cluster(Live { cluster, namespace, takes_tokens, lease, index: Index::new() }))
    }

    fn of(kind: Kind) -> Self {
        Self { kind, context: Context { now: Timestamp::default(), program: "kubectl coroner", flags: String::new() } }
    }

    /// Visitors to a shared server have terminals of their own.
    pub(super) fn read_with(self, context: Context) -> Self {
        if self.takes_tokens() { self } else { Self { context, ..self } }
    }

    pub(super) fn takes_tokens(&self) -> bool {
        self.live().is_some_and(|live| live.takes_tokens)
    }

    pub(super) fn prune(&self) {
        self.live().into_iter().for_each(|live| live.index.prune());
    }

    fn live(&self) -> Option<&Live> {
        if let Kind::Cluster(live) = &self.kind { Some(live) } else { None }
    }
}

impl FromRequestParts<Arc<Source>> for Visitor {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, source: &Arc<Source>) -> Result<Self, Problem> {
        let own = match source.live().filter(|live| live.takes_tokens) {
            Some(live) => {
                let header = bearer(&request.headers).ok_or_else(Problem::no_token)?;
                Some(live.cluster.authorised_by(header.clone()))
            }
            None => None,
        };
        let remembered = links::cookies(&request.headers, NAMESPACE_COOKIE).find(|name| valid_name(name).is_ok());
        let now = if let Kind::Files { at, .. } = source.kind { at } else { Timestamp::now() };
        Ok(Self {
            source: source.clone(),
            own,
            remembered: remembered.map(str::to_owned),
            query: Query::of(&request.uri),
            context: Context { now, program: source.context.program, flags: source.context.flags.clone() },
        })
    }
}

impl FromRequestParts<Arc<Source>> for ReportName {
    type Rejection = Problem;

    async fn from_request_parts(request: &mut Parts, source: &Arc<Source>) -> Result<Self, Problem> {
        let path = Path::<(String, String)>::from_request_parts(request, source).await;
        path.map(|Path((namespace, name))| Self(namespace, name)).map_err(|_| Problem::no_such_page())
    }
}

fn bearer(headers: &HeaderMap) -> Option<&HeaderValue> {
    let header = headers.get(AUTHORIZATION)?;
    let (scheme, token) = header.to_str().ok()?.split_once(' ')?;
    (scheme.eq_ignore_ascii_case("bearer") && !token.trim().is_empty()).then_some(header)
}

/// The `Set-Cookie` header for a page that showed the namespace.
pub fn remembering(namespace: &str) -> Option<String> {
    let name = valid_name(namespace).ok()?;
    Some(format!("{NAMESPACE_COOKIE}={name}; Path=/; HttpOnly; SameSite=Lax; Max-Age=31536000"))
}

impl Visitor {
    fn cluster<'a>(&'a self, live: &'a Live) -> &'a Cluster {
        self.own.as_ref().unwrap_or(&live.cluster)
    }

    fn problem(&self, error: &Error) -> Problem {
        Problem::of_cluster(error, self.own.is_some(), self.context.program)
    }

    /// What was looked at, if the reports are from files.
    pub fn files(&self) -> Option<&str> {
        if let Kind::Files { looked_at, .. } = &self.source.kind { Some(looked_at) } else { None }
    }

    /// The reports in all namespaces if the visitor may list those, or else in the wanted one, or else in their own.
    pub async fn reports(&self, wanted: &str) -> Result<Scoped, Problem> {
        let live = match &self.source.kind {
            Kind::Cluster(live) => live,
            Kind::Files { reports, unreadable, .. } => {
                let listing = Listing { reports: reports.clone(), left_out: *unreadable };
                return Ok(Scoped { listing, namespace: None });
            }
        };
        let wanted = Some(wanted).filter(|name| !name.is_empty());
        let widest = live.namespace.as_deref().map(|named| wanted.unwrap_or(named));
        let listed = match self.list(live, widest).await {
            Err(Error::Forbidden { .. }) if widest.is_none() => match wanted {
                Some(_) => self.list(live, wanted).await,
                None => return self.at_home(live).await,
            },
            listed => listed,
        };
        listed.map_err(|error| self.problem(&error))
    }

    async fn at_home(&self, live: &Live) -> Result<Scoped, Problem> {
        let account = index::home_of_service_account(self.cluster(live)).await;
        let context = live.cluster.scope.as_ref().filter(|_| !live.takes_tokens);
        for namespace in self.remembered.iter().chain(context).chain(&account) {
            match self.list(live, Some(namespace)).await {
                Err(Error::Forbidden { .. }) => {}
                listed => return listed.map_err(|error| self.problem(&error)),
            }
        }
        Err(Problem::which_namespace())
    }

    async fn list(&self, live: &Live, namespace: Option<&str>) -> Result<Scoped, Error> {
        let listing = live.index.list(self.cluster(live), namespace).await?;
        Ok(Scoped { listing, namespace: namespace.map(str::to_owned) })
    }

    pub async fn report(&self, namespace: &str, name: &str) -> Result<Arc<FailureReport>, Problem> {
        match &self.source.kind {
            Kind::Files { reports, .. } => {
                let namespace = if namespace == links::NO_NAMESPACE { "" } else { namespace };
                let is_it = |report: &&Arc<FailureReport>| {
                    view::namespace(report) == namespace && report.metadata.name.as_deref() == Some(name)
                };
                reports.iter().rfind(is_it).cloned().ok_or_else(Problem::not_in_the_files)
            }
            Kind::Cluster(live) => {
                let report = index::get(self.cluster(live), namespace, name).await;
                let report = report.map_err(|error| self.problem(&error))?;
                report.map(Arc::new).ok_or_else(|| Problem::expired(namespace, name))
            }
        }
    }

    /// What must be read before the report.
    pub async fn notice(&self, report: &FailureReport) -> Option<String> {
        current::newer_run(self.cluster(self.source.live()?), report, self.context.program).await
    }

    /// Whether Coroner watches the namespace, or any if it is empty. Files need no operator.
    pub async fn presence(&self, namespace: &str) -> Option<Presence> {
        let (live, namespace) = (self.source.live()?, Some(namespace).filter(|name| !name.is_empty()));
        Some(presence::of(self.cluster(live), live.lease.as_ref(), namespace).await)
    }
}
