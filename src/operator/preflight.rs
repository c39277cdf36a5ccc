//! Checks at start-up that the cluster is ready for Coroner, and says what to do if it is not.

use std::time::Duration;

use futures::future::try_join_all;
use k8s_openapi::api::authorization::v1::{ResourceAttributes, SelfSubjectAccessReview, SelfSubjectAccessReviewSpec};
use kube::{Api, Client, api::PostParams};
use tokio::time::{Instant, sleep};
use tracing::{error, warn};

use crate::{
    config::Config,
    k8s::server::{self, Deadline, call},
    model::kinds::{self, Kind},
};

/// Time for a CRD or a binding that was applied a moment ago to take effect.
const PATIENCE: Duration = Duration::from_secs(3);
const CONTACT_DEADLINE: Deadline = Deadline(Duration::from_secs(15));

/// A group, a resource and verbs.
type Need = (&'static str, &'static str, &'static [&'static str]);

/// What a watched namespace must allow, apart from what the table of kinds asks for.
const BESIDE_WATCHES: [Need; 4] = [
    ("", "pods/log", &["get"]),
    ("", "namespaces", &["get"]),
    need_of(&kinds::REPORTS),
    (kinds::REPORTS.group, "failurereports/status", &["update"]),
];
const FOR_THE_LEASE: Need = ("coordination.k8s.io", "leases", &["create", "get", "update"]);

const fn need_of(kind: &Kind) -> Need {
    (kind.group, kind.plural, kind.verbs)
}

/// In the order in which a lack is told: by group, with Pods first.
fn needs_in_namespace() -> Vec<Need> {
    let watched = kinds::watched().into_iter().filter(|kind| kind.is_namespaced && !kind.is_optional).map(need_of);
    let mut needs: Vec<Need> = watched.chain(BESIDE_WATCHES).collect();
    needs.sort_by_key(|(group, path, _)| (*group, !path.starts_with(kinds::PODS.plural)));
    needs
}

fn needs_in_cluster() -> Vec<Need> {
    kinds::watched().into_iter().filter(|kind| !kind.is_namespaced && !kind.is_optional).map(need_of).collect()
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no cluster to connect to: {0}. Set KUBECONFIG, or run Coroner in a Pod with a service account.")]
    NoCluster(String),
    #[error("cannot use the API server at {url}: {source}. Check the address, the credentials and any NetworkPolicy.")]
    Unreachable { url: String, source: server::Error },
    #[error(
        "the FailureReport CRD is not installed. Install the chart with crds.enabled=true, or run: kubectl apply --server-side -f crds/"
    )]
    MissingCrd,
    #[error(
        "Coroner lacks permission to {0}. Grant that through RBAC, as the chart does, or narrow `watch` in the configuration."
    )]
    Forbidden(String),
}

/// Outside a Pod, a problem ends the program. In one, Coroner stays up and not ready until it is mended: exiting
/// would bring a crash loop's back-off, and so minutes of blindness just after an outage.
pub async fn connect(config: &Config) -> Result<Client, Error> {
    let connection = kube::Config::infer().await.map_err(|error| Error::NoCluster(error.to_string()))?;
    let url = connection.cluster_url.to_string();
    let client = server::connect(connection).map_err(|error| Error::NoCluster(error.to_string()))?;
    let is_in_pod = std::env::var_os("KUBERNETES_SERVICE_HOST").is_some() && std::env::var_os("KUBECONFIG").is_none();

    let (started, mut last_said) = (Instant::now(), String::new());
    loop {
        let problem = match check(&client, config).await {
            Ok(None) => return Ok(client),
            Ok(Some(problem)) => problem,
            Err(source) => Error::Unreachable { url: url.clone(), source },
        };
        let is_settled = started.elapsed() >= PATIENCE;
        if is_settled && !is_in_pod {
            return Err(problem);
        }
        if is_settled && problem.to_string() != last_said {
            last_said = problem.to_string();
            error!("{problem}");
        }
        sleep(if is_settled { PATIENCE } else { PATIENCE / 4 }).await;
    }
}

async fn check(client: &Client, config: &Config) -> Result<Option<Error>, server::Error> {
    match CONTACT_DEADLINE.call_optional(client.list_api_group_resources("coroner.dev/v1alpha1")).await? {
        Some(group) if group.resources.iter().any(|resource| resource.name == kinds::REPORTS.plural) => {}
        _ => return Ok(Some(Error::MissingCrd)),
    }
    let lease = Some(config.leader_election.lease_name.as_str());
    let mut lacking = lacks(client, &[FOR_THE_LEASE], Some(client.default_namespace()), lease).await?;
    if config.watch.looks_after_nodes() {
        lacking.extend(lacks(client, &needs_in_cluster(), None, None).await?);
    }
    // One namespace that works is enough. Another may have been deleted, along with its Role; its watches will say so.
    let mut refused = Vec::new();
    for namespace in super::watches::namespaces(config) {
        let here = lacks(client, &needs_in_namespace(), namespace.as_deref(), None).await?;
        if here.is_empty() {
            refused.drain(..).for_each(|lacking: Vec<String>| warn!("{}", Error::Forbidden(lacking.join("; "))));
            break;
        }
        refused.push(here);
    }
    lacking.extend(refused.into_iter().next().into_iter().flatten());
    Ok((!lacking.is_empty()).then(|| Error::Forbidden(lacking.join("; "))))
}

/// What is needed and not allowed, as phrases such as `list, watch pods in all namespaces`.
async fn lacks(
    client: &Client,
    needs: &[Need],
    namespace: Option<&str>,
    name: Option<&str>,
) -> Result<Vec<String>, server::Error> {
    let reviews = Api::<SelfSubjectAccessReview>::all(client.clone());
    let place = namespace.map_or("in the cluster".into(), |namespace| format!("in namespace {namespace}"));
    let mut lacking = Vec::new();
    for (group, path, verbs) in needs {
        let (resource, subresource) = path.split_once('/').unwrap_or((path, ""));
        let is_allowed = async |verb: &&str| {
            let attributes = ResourceAttributes {
                group: Some((*group).into()),
                resource: Some(resource.into()),
                subresource: Some(subresource.into()),
                verb: Some((*verb).into()),
                namespace: namespace.map(Into::into),
                name: name.map(Into::into),
                ..ResourceAttributes::default()
            };
            let spec =
                SelfSubjectAccessReviewSpec { resource_attributes: Some(attributes), non_resource_attributes: None };
            let review =
                call(reviews.create(&PostParams::default(), &SelfSubjectAccessReview { spec, ..Default::default() }))
                    .await?;
            Ok::<_, server::Error>(review.status.is_some_and(|status| status.allowed))
        };
        let answers = try_join_all(verbs.iter().map(is_allowed)).await?;
        let denied: Vec<&str> =
            verbs.iter().zip(answers).filter(|(_, allowed)| !allowed).map(|(verb, _)| *verb).collect();
        if !denied.is_empty() {
            lacking.push(format!("{} {path} {place}", denied.join(", ")));
        }
    }
    Ok(lacking)
}
