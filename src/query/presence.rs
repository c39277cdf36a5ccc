//! Whether Coroner runs, and over what, as its Lease shows. Having no reports means nothing without that.

use std::str::FromStr;

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::coordination::v1::Lease;
use kube::{Api, ResourceExt};

use super::cluster::{Action, Cluster, Error, selecting, valid_name};
use crate::{
    api::keys,
    config::{Period, Watch},
    model::kinds,
};

/// The operator's clock wrote the time of renewal, and the reader's judges it.
const CLOCK_SKEW: SignedDuration = SignedDuration::from_secs(30);
const MAX_LEASES: u32 = 200;

#[derive(Clone)]
pub struct LeaseName {
    namespace: String,
    name: String,
}

impl FromStr for LeaseName {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('/').filter(|(one, other)| valid_name(one).and(valid_name(other)).is_ok());
        let (namespace, name) = parts.ok_or("write a namespace and a name, such as coroner/coroner")?;
        Ok(Self { namespace: namespace.into(), name: name.into() })
    }
}

#[derive(Debug, PartialEq)]
pub enum Presence {
    /// It watches these namespaces, or all if none is named, but for those that it passes over.
    Running { namespaces: Vec<String>, excluded: Vec<String>, retention: Option<Period> },
    /// It runs, but does not watch the namespace that was asked about.
    Elsewhere,
    /// Its Lease has lapsed, or there is none.
    Stopped { last_seen: Option<Timestamp> },
    /// Its Lease cannot be read.
    Unknown,
}

/// Without a name, the Lease is found by its label, or else where the chart's instructions put it.
pub async fn of(cluster: &Cluster, lease: Option<&LeaseName>, namespace: Option<&str>) -> Presence {
    let leases = match lease {
        Some(lease) => named(cluster, &lease.namespace, &lease.name).await.ok().map(Vec::from_iter),
        None => match labelled(cluster).await {
            Ok(leases) if !leases.is_empty() => Some(leases),
            listed => {
                let usual = named(cluster, "coroner", "coroner").await.ok().flatten();
                usual.map(|lease| vec![lease]).or(listed.ok())
            }
        },
    };
    leases.map_or(Presence::Unknown, |leases| judge(&leases, namespace, Timestamp::now()))
}

async fn named(cluster: &Cluster, namespace: &str, name: &str) -> Result<Option<Lease>, Error> {
    let api: Api<Lease> = Api::namespaced(cluster.client.clone(), namespace);
    cluster.call(&Action::new("get", &kinds::LEASES, Some(namespace)), api.get_opt(name)).await
}

async fn labelled(cluster: &Cluster) -> Result<Vec<Lease>, Error> {
    let api: Api<Lease> = Api::all(cluster.client.clone());
    let parameters = selecting(keys::LEADER_LABEL).limit(MAX_LEASES).match_any();
    Ok(cluster.call(&Action::new("list", &kinds::LEASES, None), api.list(&parameters)).await?.items)
}

fn judge(leases: &[Lease], namespace: Option<&str>, now: Timestamp) -> Presence {
    let covers = |lease: &&Lease| namespace.is_none_or(|name| watch(lease).covers(name));
    let held: Vec<_> = leases.iter().filter(covers).filter(|lease| is_held(lease, now)).collect();
    if held.is_empty() {
        let last_seen = leases.iter().filter(covers).filter_map(renewed_at).max();
        let is_elsewhere = last_seen.is_none() && leases.iter().any(|lease| is_held(lease, now));
        return if is_elsewhere { Presence::Elsewhere } else { Presence::Stopped { last_seen } };
    }
    let watches: Vec<_> = held.iter().map(|lease| watch(lease)).collect();
    let (namespaces, excluded) = match watches.iter().find(|watch| watch.namespaces.is_empty()) {
        Some(widest) => (Vec::new(), widest.exclude_namespaces.clone()),
        None => {
            let covered = |watch: &Watch| watch.namespaces.iter().filter(|name| watch.covers(name)).cloned().collect();
            (watches.iter().flat_map::<Vec<_>, _>(covered).collect(), Vec::new())
        }
    };
    let retention = |lease: &&Lease| lease.annotations().get(keys::RETENTION_ANNOTATION)?.parse::<Period>().ok();
    Presence::Running { namespaces, excluded, retention: held.iter().map(retention).min().flatten() }
}

fn watch(lease: &Lease) -> Watch {
    let list = |key: &str| {
        let names = lease.annotations().get(key).into_iter().flat_map(|text| text.split_terminator(','));
        names.map(str::to_owned).collect()
    };
    Watch {
        namespaces: list(keys::NAMESPACES_ANNOTATION),
        exclude_namespaces: list(keys::EXCLUDED_ANNOTATION),
        ..Watch::default()
    }
}

fn renewed_at(lease: &Lease) -> Option<Timestamp> {
    Some(lease.spec.as_ref()?.renew_time.as_ref()?.0)
}

fn is_held(lease: &Lease, now: Timestamp) -> bool {
    let Some((spec, renewed)) = lease.spec.as_ref().zip(renewed_at(lease)) else { return false };
    let lasts = SignedDuration::from_secs(spec.lease_duration_seconds.unwrap_or_default().into()) + CLOCK_SKEW;
    spec.holder_identity.as_ref().is_some_and(|holder| !holder.is_empty()) && now.duration_since(renewed) <= lasts
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::engine::testing::at;

    fn lease(holder: &str, renewed: i64, namespaces: &str, excluded: &str) -> Lease {
        let annotations = json!({
            keys::NAMESPACES_ANNOTATION: namespaces, keys::EXCLUDED_ANNOTATION: excluded,
            keys::RETENTION_ANNOTATION: "7d",
        });
        let spec = json!({"holderIdentity": holder, "leaseDurationSeconds": 15, "renewTime": at(renewed)});
        serde_json::from_value(json!({"metadata": {"annotations": annotations}, "spec": spec})).unwrap()
    }

    #[test]
    fn only_a_held_lease_that_covers_the_namespace_counts() {
        let of = |leases: &[Lease], namespace| judge(leases, namespace, at(100));
        let running = |namespaces: &[&str], excluded: &[&str]| Presence::Running {
            namespaces: namespaces.iter().map(|name| name.to_string()).collect(),
            excluded: excluded.iter().map(|name| name.to_string()).collect(),
            retention: "7d".parse().ok(),
        };
        assert_eq!(of(&[], None), Presence::Stopped { last_seen: None });
        assert_eq!(of(&[lease("a", 10, "", "")], None), Presence::Stopped { last_seen: Some(at(10)) });
        assert_eq!(of(&[lease("", 99, "", "")], None), Presence::Stopped { last_seen: Some(at(99)) });
        let wide = lease("a", 95, "", "ci-*");
        assert_eq!(of(std::slice::from_ref(&wide), Some("shop")), running(&[], &["ci-*"]));
        assert_eq!(of(std::slice::from_ref(&wide), Some("ci-1")), Presence::Elsewhere);
        assert_eq!(
            of(&[wide, lease("b", 10, "ci-1", "")], Some("ci-1")),
            Presence::Stopped { last_seen: Some(at(10)) }
        );
        assert_eq!(of(&[lease("a", 95, "a,b", ""), lease("b", 95, "c", "")], None), running(&["a", "b", "c"], &[]));
    }
}
