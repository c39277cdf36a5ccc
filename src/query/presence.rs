//! Whether Coroner runs, and over what, as its Lease shows. Having no reports means nothing without that.

use std::{collections::BTreeSet, str::FromStr};

use jiff::{SignedDuration, Timestamp};
use k8s_openapi::api::coordination::v1::Lease;
use kube::{Api, ResourceExt};

use super::cluster::{Action, Cluster, Error, selecting, valid_name};
use crate::{
    api::keys,
    config::{Period, Watch},
    model::{MetaOnly, kinds},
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
    Running {
        namespaces: Vec<String>,
        excluded: Vec<String>,
        /// The label selectors that narrow what it watches there.
        selectors: Vec<String>,
        retention: Option<Period>,
        /// The lapsed Lease, as `NAMESPACE/NAME`, of another installation whose work none has taken over.
        lapsed: Option<String>,
    },
    /// It would watch the namespace that was asked about, if there were one.
    NoSuchNamespace,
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
    let presence = leases.map_or(Presence::Unknown, |leases| judge(&leases, namespace, Timestamp::now()));
    match (&presence, namespace) {
        (Presence::Running { .. }, Some(name)) if is_missing(cluster, name).await => Presence::NoSuchNamespace,
        _ => presence,
    }
}

/// A refusal says nothing either way.
async fn is_missing(cluster: &Cluster, namespace: &str) -> bool {
    let action = Action::new("get", &kinds::NAMESPACES, None);
    let (Ok(name), Ok(api)) = (valid_name(namespace), cluster.api::<MetaOnly>(&action)) else { return true };
    matches!(cluster.call(&action, api.get_opt(name)).await, Ok(None))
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
    let is_abandoned =
        |lease: &&Lease| namespace.is_none() && !is_held(lease, now) && !is_within(&watch(lease), &watches);
    let name = |lease: &Lease| format!("{}/{}", lease.namespace().unwrap_or_default(), lease.name_any());
    Presence::Running {
        namespaces,
        excluded,
        selectors: selectors(&watches, namespace),
        retention: held.iter().map(retention).min().flatten(),
        lapsed: leases.iter().find(is_abandoned).map(name),
    }
}

/// None counts if one installation watches everything that was asked about.
fn selectors(watches: &[Watch], namespace: Option<&str>) -> Vec<String> {
    let sees_all =
        |watch: &Watch| watch.label_selector.is_empty() && (namespace.is_some() || watch.namespaces.is_empty());
    if watches.iter().any(sees_all) {
        return Vec::new();
    }
    let all = watches.iter().map(|watch| watch.label_selector.clone()).filter(|selector| !selector.is_empty());
    all.collect::<BTreeSet<_>>().into_iter().collect()
}

/// Whether the others watch every namespace that this one does.
fn is_within(own: &Watch, others: &[Watch]) -> bool {
    let is_seen_to = |name: &String| !own.covers(name) || others.iter().any(|other| other.covers(name));
    if !own.namespaces.is_empty() {
        return own.namespaces.iter().all(is_seen_to);
    }
    others.iter().any(|other| other.namespaces.is_empty() && other.exclude_namespaces.iter().all(is_seen_to))
}

fn watch(lease: &Lease) -> Watch {
    let list = |key: &str| {
        let names = lease.annotations().get(key).into_iter().flat_map(|text| text.split_terminator(','));
        names.map(str::to_owned).collect()
    };
    Watch {
        namespaces: list(keys::NAMESPACES_ANNOTATION),
        exclude_namespaces: list(keys::EXCLUDED_ANNOTATION),
        label_selector: lease.annotations().get(keys::SELECTOR_ANNOTATION).cloned().unwrap_or_default(),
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
            selectors: Vec::new(),
            retention: "7d".parse().ok(),
            lapsed: None,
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

    #[test]
    fn a_lapsed_lease_counts_where_no_held_one_does_its_work() {
        let warns = |lapsed: (&str, &str), held: (&str, &str), namespace| {
            let leases = [lease("a", 10, lapsed.0, lapsed.1), lease("b", 95, held.0, held.1)];
            matches!(judge(&leases, namespace, at(100)), Presence::Running { lapsed: Some(_), .. })
        };
        assert!(warns(("", ""), ("shop", ""), None));
        assert!(warns(("", ""), ("", "ci-*"), None));
        assert!(warns(("shop,bank", ""), ("shop", ""), None));
        assert!(!warns(("", ""), ("shop", ""), Some("shop")));
        assert!(!warns(("", "ci-*"), ("", "ci-*"), None));
        assert!(!warns(("shop", ""), ("", ""), None));
    }

    #[test]
    fn a_selector_counts_unless_another_installation_sees_everything() {
        let mut narrow = lease("a", 95, "", "");
        narrow.annotations_mut().insert(keys::SELECTOR_ANNOTATION.into(), "tier=web".into());
        let leases = [narrow, lease("b", 95, "shop", "")];
        let named = |namespace| match judge(&leases, namespace, at(100)) {
            Presence::Running { selectors, .. } => selectors.concat(),
            other => format!("{other:?}"),
        };
        assert_eq!([None, Some("bank"), Some("shop")].map(named), ["tier=web", "tier=web", ""]);
    }
}
