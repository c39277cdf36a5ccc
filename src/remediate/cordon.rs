//! Takes a bad node out of service, and puts it back when it has healed.

mod drain;
mod guards;
mod plan;
mod probe;
#[cfg(test)]
mod simulation;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
    time::{Duration, Instant},
};

use http::Method;
use jiff::Timestamp;
use kube::api::ListParams;
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};

use self::plan::{Memory, Plan, Situation, Step};
use super::{
    Workbench,
    journal::{Journal, NodeEntry},
    notice::{Case, Notice, may_act},
    requests,
};
use crate::{
    api::{Action, ReportId, keys},
    config::Config,
    engine::correlate::nodes::{NodeProfile, NodeView},
    k8s::server::FIELD_MANAGER,
    model,
};

const NODES: &str = "/api/v1/nodes";
/// The wait after a refusal, since each try lists every node.
const RETRY: Duration = Duration::from_secs(15);

pub(super) struct Runner {
    memory: Memory,
    prober: probe::Prober,
    notices: Vec<(Case, Notice)>,
    refused_at: Option<Instant>,
    pub cordoned: usize,
    pub has_planned: bool,
}

impl Runner {
    pub fn new(own_pod: Option<String>) -> Self {
        Self {
            memory: Memory::default(),
            prober: probe::Prober::new(own_pod),
            notices: Vec::new(),
            refused_at: None,
            cordoned: 0,
            has_planned: false,
        }
    }

    pub async fn pass(&mut self, bench: &mut Workbench) -> Vec<(Case, Notice)> {
        let fleet = bench.host.nodes();
        self.cordoned = fleet.iter().filter(|node| node.profile.is_cordoned && node.profile.mark.is_some()).count();
        if may_act(bench.config.remediation.cordon.mode) && !fleet.is_empty() {
            self.prober.tend(&mut self.memory, bench).await;
        }
        if self.refused_at.is_some_and(|at| at.elapsed() < RETRY) {
            return self.notices.clone();
        }
        match self.advance(&fleet, bench).await {
            Ok(notices) => (self.notices, self.has_planned) = (notices, true),
            Err(None) => {}
            Err(Some(refusal)) => {
                let troubled = fleet.iter().filter_map(|node| {
                    Some(case(&node.profile.name, &node.profile.uid, &node.trouble.as_ref()?.report))
                });
                let held = self.notices.iter().map(|(case, _)| case.clone()).filter(|case| is_marked(&fleet, case));
                let cases: BTreeMap<String, Case> =
                    troubled.chain(held).map(|case| (case.name.clone(), case)).collect();
                self.notices = cases.into_values().map(|case| (case, refusal.clone())).collect();
                self.refused_at = Some(Instant::now());
            }
        }
        self.notices.iter_mut().for_each(|(case, _)| case.namespace.clone_from(&bench.namespace));
        self.notices.clone()
    }

    async fn advance(
        &mut self,
        fleet: &[NodeView],
        bench: &mut Workbench,
    ) -> Result<Vec<(Case, Notice)>, Option<Notice>> {
        let is_acting = may_act(bench.config.remediation.cordon.mode) && bench.config.watch.looks_after_nodes();
        let entries = if is_acting { bench.journal.read()?.nodes.clone() } else { BTreeMap::new() };
        let mut plan = self.plan(fleet, &[], &entries, bench);
        // The watch may be behind, so whatever would be written is decided again from the API server's own answer.
        if plan.entries != entries || plan.steps.iter().any(Step::patches_node) {
            let (fleet, retaken) = read_fleet(fleet, bench).await.map_err(requests::Error::refusal)?;
            plan = self.plan(&fleet, &retaken, &entries, bench);
            if plan.entries != entries || plan.steps.iter().any(Step::patches_node) {
                let journal = Journal { nodes: plan.entries, ..bench.journal.read()?.clone() };
                bench.journal.save(journal, &bench.requests).await?;
            }
        }
        self.memory = plan.memory;
        for step in plan.steps {
            let node = step.node().to_owned();
            let Err(error) = self.take(step, bench).await else { continue };
            tracing::warn!(node, %error, "a step of a cordon failed");
            if let Some(refusal) = error.refusal() {
                plan.notices
                    .iter_mut()
                    .filter(|(case, _)| case.name == node)
                    .for_each(|(_, notice)| *notice = refusal.clone());
                self.refused_at = Some(Instant::now());
            }
        }
        Ok(plan.notices)
    }

    fn plan(
        &self,
        fleet: &[NodeView],
        retaken: &[String],
        entries: &BTreeMap<String, NodeEntry>,
        bench: &Workbench,
    ) -> Plan {
        let is_stored =
            |name: &str| bench.host.is_stored(&ReportId { namespace: bench.namespace.clone(), name: name.into() });
        let situation = Situation {
            config: &bench.config,
            fleet,
            retaken,
            can_probe: self.prober.has_image(),
            is_stored: &is_stored,
            now: Timestamp::now(),
        };
        plan::plan(&situation, entries.clone(), self.memory.clone())
    }

    async fn take(&mut self, step: Step, bench: &Workbench) -> Result<(), requests::Error> {
        let (node, annotations, spec) = match step {
            Step::Probe { node, control } => {
                return self.prober.start(&node, control.as_deref(), &mut self.memory, bench).await;
            }
            Step::Drain(node) => return drain::run(&node, self.memory.of(&node.name), bench).await,
            // An approval is good for one cordon.
            Step::Cordon(node, mark) => (
                node,
                json!({keys::CORDON_ANNOTATION: mark, keys::APPROVE_ANNOTATION: null}),
                json!({"unschedulable": true}),
            ),
            Step::Uncordon(node) => (node, json!({keys::CORDON_ANNOTATION: null}), json!({"unschedulable": null})),
            Step::Unmark(node) => (node, json!({keys::CORDON_ANNOTATION: null}), json!({})),
        };
        let metadata = json!({"uid": node.uid, "resourceVersion": node.resource_version, "annotations": annotations});
        let path = format!("{NODES}/{}", node.name);
        bench.requests.write(Method::PATCH, &path, &json!({"metadata": metadata, "spec": spec})).await.map(drop)
    }
}

fn case(name: &str, uid: &str, report: &str) -> Case {
    Case {
        action: Action::Cordon,
        namespace: String::new(),
        name: name.into(),
        uid: uid.into(),
        reports: vec![report.into()],
    }
}

fn is_marked(fleet: &[NodeView], case: &Case) -> bool {
    fleet.iter().any(|node| node.profile.name == case.name && node.profile.mark.is_some())
}

/// Every node as it is now, with what the detector knows of it, and those whose marked cordon another has set again.
async fn read_fleet(known: &[NodeView], bench: &Workbench) -> Result<(Vec<NodeView>, Vec<String>), requests::Error> {
    let known: HashMap<&str, &NodeView> = known.iter().map(|node| (node.profile.uid.as_str(), node)).collect();
    let (mut fleet, mut retaken) = (Vec::new(), Vec::new());
    for node in
        bench.requests.list(NODES, ListParams::default(), |json: Box<RawValue>| read_node(&json, &bench.config)).await?
    {
        let (profile, is_retaken) = node?;
        retaken.extend(is_retaken.then(|| profile.name.clone()));
        let joining = NodeView { is_in_transit: true, ..NodeView::default() };
        let view = known.get(profile.uid.as_str()).map_or(joining, |view| NodeView::clone(view));
        fleet.push(NodeView { profile: Arc::new(profile), ..view });
    }
    Ok((fleet, retaken))
}

/// An uncordon and a new cordon leave Coroner's mark as it was. Only `managedFields` shows whose the cordon is then.
fn read_node(json: &RawValue, config: &Config) -> Result<(NodeProfile, bool), requests::Error> {
    #[derive(Deserialize)]
    struct WithMetadata {
        metadata: Value,
    }
    let node: model::Node = serde_json::from_str(json.get()).map_err(|_| requests::Error::Malformed)?;
    let profile = NodeProfile::of(&node, config);
    let is_foreign =
        |entry: &Value| entry["manager"] != FIELD_MANAGER && entry["fieldsV1"]["f:spec"]["f:unschedulable"].is_object();
    let is_retaken = profile.mark.is_some()
        && serde_json::from_str(json.get()).is_ok_and(|WithMetadata { metadata }| {
            metadata["managedFields"].as_array().is_some_and(|all| all.iter().any(is_foreign))
        });
    Ok((profile, is_retaken))
}
