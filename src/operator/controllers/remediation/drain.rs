//! Moves Pods off a cordoned node, only through the Eviction API.

use k8s_openapi::api::core::v1::Pod;
use kube::{Api, ResourceExt, api::ListParams};
use serde::de::IgnoredAny;
use serde_json::json;

use super::{
    context::Context,
    limits::{DEADLINE, PAGE_SIZE},
    nodes,
};
use crate::{
    engine::{
        correlate::nodes::NodeProfile,
        remediate::cordon::{drain::movable, plan::NodeMemory},
    },
    k8s::{
        paging,
        server::{Error, post_params},
    },
};

pub(super) async fn run(node: &NodeProfile, memory: &mut NodeMemory, context: &Context) -> Result<(), Error> {
    let Some((live, is_retaken)) = nodes::read(&node.name, context).await? else { return Ok(()) };
    let is_still_ours = live.is_cordoned && live.mark == node.mark && !live.is_opted_out && !is_retaken;
    if !is_still_ours {
        return Ok(());
    }
    let selector = format!("spec.nodeName={},status.phase!=Succeeded,status.phase!=Failed", node.name);
    let everywhere = Api::<Pod>::all(context.client.clone());
    let pods = paging::collect(&everywhere, ListParams::default().fields(&selector), PAGE_SIZE, DEADLINE, Ok).await?;
    let (movable, spared) = movable(&pods, &context.config);
    let progress = &mut memory.drain;
    (progress.spared, progress.refused) = (spared, Vec::new());
    for pod in movable {
        let (namespace, name) = (pod.namespace().unwrap_or_default(), pod.name_any());
        let Err(error) = evict(pod, context).await else {
            tracing::info!(node = node.name, namespace, pod = name, "evicted a Pod");
            progress.evicted += 1;
            continue;
        };
        match error.code() {
            Some(404 | 409) => {}
            Some(429) => progress.refused.push(format!("{namespace}/{name} (disruption budget)")),
            Some(code) => progress.refused.push(format!("{namespace}/{name} (refused with {code})")),
            None => return Err(error),
        }
    }
    Ok(())
}

async fn evict(pod: &Pod, context: &Context) -> Result<IgnoredAny, Error> {
    let (namespace, name) = (pod.namespace().unwrap_or_default(), pod.name_any());
    let eviction = json!({
        "apiVersion": "policy/v1",
        "kind": "Eviction",
        "metadata": {"namespace": namespace, "name": name},
        "deleteOptions": {"preconditions": {"uid": pod.metadata.uid}},
    });
    let pods = Api::<Pod>::namespaced(context.client.clone(), &namespace);
    DEADLINE.call(pods.create_subresource("eviction", &name, &post_params(), &eviction)).await
}
