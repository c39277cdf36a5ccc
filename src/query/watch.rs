//! Follows stored reports as they change, through lost connections.

use std::time::Duration;

use futures::StreamExt;
use kube::{
    Api,
    core::DeserializeGuard,
    runtime::watcher::{self, Event, watcher},
};

use super::cluster::{Action, Cluster, Error};
use crate::{api::FailureReport, model::kinds};

const RECONNECT_AFTER: Duration = Duration::from_secs(2);

pub enum Update {
    /// A report as it is now. After a new list, it may not have changed.
    Applied(FailureReport),
    Deleted(FailureReport),
    /// Said once for each outage.
    Lost(Error),
    Restored,
}

/// Hands over each update, until `take` fails or the cluster refuses for good.
pub async fn reports<E: From<Error>>(
    cluster: &Cluster,
    labels: Option<String>,
    mut take: impl FnMut(Update) -> Result<(), E>,
) -> Result<(), E> {
    let api: Api<DeserializeGuard<FailureReport>> = match &cluster.scope {
        Some(namespace) => Api::namespaced(cluster.client.clone(), namespace),
        None => Api::all(cluster.client.clone()),
    };
    let config = watcher::Config { label_selector: labels, ..watcher::Config::default() };
    let mut events = std::pin::pin!(watcher(api, config.page_size(100).timeout(60)));
    let action = Action::new("watch", &kinds::REPORTS, cluster.scope.as_deref());
    let (mut is_listing, mut is_lost) = (true, false);
    loop {
        // The watcher gives its watches a deadline, but not its lists.
        let next = if is_listing {
            cluster.call(&action, async { Ok(events.next().await) }).await
        } else {
            Ok(events.next().await)
        };
        let trouble = match next {
            Ok(None) => return Ok(()),
            Ok(Some(Ok(event))) => {
                is_listing = matches!(event, Event::Init | Event::InitApply(_));
                if !is_listing && std::mem::take(&mut is_lost) {
                    take(Update::Restored)?;
                }
                match event {
                    Event::Apply(DeserializeGuard(Ok(report))) | Event::InitApply(DeserializeGuard(Ok(report))) => {
                        take(Update::Applied(report))?;
                    }
                    Event::Delete(DeserializeGuard(Ok(report))) => take(Update::Deleted(report))?,
                    _ => {}
                }
                continue;
            }
            Ok(Some(Err(
                watcher::Error::InitialListFailed(error)
                | watcher::Error::WatchStartFailed(error)
                | watcher::Error::WatchFailed(error),
            ))) => cluster.classify(&action, error.into()),
            Ok(Some(Err(watcher::Error::WatchError(status)))) if status.code != 410 => {
                cluster.classify(&action, (*status).into())
            }
            Ok(Some(Err(_))) => {
                tokio::time::sleep(RECONNECT_AFTER).await;
                continue;
            }
            Err(timeout) => timeout,
        };
        match trouble {
            Error::Forbidden { .. } | Error::Unauthorised { .. } | Error::NotInstalled => {
                return Err(trouble.into());
            }
            _ if std::mem::replace(&mut is_lost, true) => {}
            _ => take(Update::Lost(trouble))?,
        }
        tokio::time::sleep(RECONNECT_AFTER).await;
    }
}
