//! Nodes as the API server has them at this moment, since the watch may be behind.

use std::{collections::HashMap, sync::Arc};

use k8s_openapi::api::core::v1 as core;
use kube::{
    Api,
    api::{ListParams, Patch},
};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};

use super::{
    context::Context,
    limits::{DEADLINE, PAGE_SIZE},
};
use crate::{
    config::Config,
    engine::correlate::nodes::{NodeProfile, NodeView},
    k8s::{
        list::{self, Decoded},
        paging,
        server::{Error, FIELD_MANAGER, patch_params},
    },
    model::{self, Whole},
};

/// A Node's JSON, with its `managedFields`.
type LiveNode = Decoded<Whole<Box<RawValue>>>;

fn api(context: &Context) -> Api<LiveNode> {
    list::api::<core::Node, _>(&context.client, None)
}

/// The node, and whether another has set its marked cordon again.
pub async fn read(name: &str, context: &Context) -> Result<Option<(NodeProfile, bool)>, Error> {
    let node = DEADLINE.call_optional(api(context).get(name)).await?;
    node.map(|node| profile(node, &context.config)).transpose()
}

pub async fn patch(name: &str, patch: Value, context: &Context) -> Result<(), Error> {
    DEADLINE.call(api(context).patch(name, &patch_params(), &Patch::Merge(patch))).await?;
    Ok(())
}

/// Every node as it is now, with what the detector knows of it, and those whose marked cordon another has set again.
pub async fn read_all(known: &[NodeView], context: &Context) -> Result<(Vec<NodeView>, Vec<String>), Error> {
    let known: HashMap<&str, &NodeView> = known.iter().map(|node| (node.profile.uid.as_str(), node)).collect();
    let (mut fleet, mut retaken) = (Vec::new(), Vec::new());
    let keep = |node| profile(node, &context.config);
    for (profile, is_retaken) in
        paging::collect(&api(context), ListParams::default(), PAGE_SIZE, DEADLINE, keep).await?
    {
        if is_retaken {
            retaken.push(profile.name.clone());
        }
        let joining = NodeView { is_in_transit: true, ..NodeView::default() };
        let view = known.get(profile.uid.as_str()).map_or(joining, |view| NodeView::clone(view));
        fleet.push(NodeView { profile: Arc::new(profile), ..view });
    }
    Ok((fleet, retaken))
}

/// An uncordon and a new cordon leave Coroner's mark as it was. Only `managedFields` shows whose the cordon is then.
fn profile(node: LiveNode, config: &Config) -> Result<(NodeProfile, bool), Error> {
    #[derive(Deserialize)]
    struct WithMetadata {
        metadata: Value,
    }
    let json = &node.required()?.object;
    let node: model::Node = serde_json::from_str(json.get()).map_err(|_| Error::Undecodable)?;
    let profile = NodeProfile::of(&node, config);
    let is_foreign =
        |entry: &Value| entry["manager"] != FIELD_MANAGER && entry["fieldsV1"]["f:spec"]["f:unschedulable"].is_object();
    let is_retaken = profile.mark.is_some()
        && serde_json::from_str(json.get()).is_ok_and(|WithMetadata { metadata }| {
            metadata["managedFields"].as_array().is_some_and(|all| all.iter().any(is_foreign))
        });
    Ok((profile, is_retaken))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::api::keys;

    #[test]
    fn a_cordon_is_anothers_once_another_manager_holds_the_field() {
        let is_retaken = |manager: &str| {
            let fields =
                json!([{"manager": manager, "fieldsV1": {"f:spec": {"f:unschedulable": {}}}}, {"manager": "kubelet"}]);
            let node = json!({"metadata": {"annotations": {keys::CORDON_ANNOTATION: "mark"}, "managedFields": fields}});
            profile(serde_json::from_str(&node.to_string()).unwrap(), &Config::default()).unwrap().1
        };
        assert!(is_retaken("kubectl") && !is_retaken(FIELD_MANAGER));
    }
}
