//! Takes a bad node out of service, and puts it back when it has healed.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use jiff::Timestamp;
use serde_json::json;

use super::{
    context::{Context, refusal},
    drain, nodes, probe,
};
use crate::{
    api::{ReportId, keys},
    engine::{
        correlate::nodes::NodeView,
        remediate::{
            cordon::{
                plan::{self, Memory, Plan, Step, case},
                situation::Situation,
            },
            journal::{Journal, NodeEntry},
            notice::{Case, Notice, may_act},
        },
    },
    k8s::server::Error,
};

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

    pub async fn pass(&mut self, context: &mut Context) -> Vec<(Case, Notice)> {
        let fleet = context.host.nodes();
        self.cordoned = fleet.iter().filter(|node| node.profile.is_cordoned && node.profile.mark.is_some()).count();
        if may_act(context.config.remediation.cordon.mode) && !fleet.is_empty() {
            self.prober.tend(&mut self.memory, context).await;
        }
        if self.refused_at.is_some_and(|at| at.elapsed() < RETRY) {
            return self.notices.clone();
        }
        match self.advance(&fleet, context).await {
            Ok(notices) => (self.notices, self.has_planned) = (notices, true),
            Err(None) => {}
            Err(Some(refusal)) => {
                let troubled = fleet.iter().filter_map(|node| {
                    Some(case(&node.profile.name, &node.profile.uid, &node.problem.as_ref()?.report))
                });
                let held = self.notices.iter().map(|(case, _)| case.clone()).filter(|case| is_marked(&fleet, case));
                let cases: BTreeMap<String, Case> =
                    troubled.chain(held).map(|case| (case.name.clone(), case)).collect();
                self.notices = cases.into_values().map(|case| (case, refusal.clone())).collect();
                self.refused_at = Some(Instant::now());
            }
        }
        self.notices.iter_mut().for_each(|(case, _)| case.namespace.clone_from(&context.namespace));
        self.notices.clone()
    }

    async fn advance(
        &mut self,
        fleet: &[NodeView],
        context: &mut Context,
    ) -> Result<Vec<(Case, Notice)>, Option<Notice>> {
        let is_acting = may_act(context.config.remediation.cordon.mode) && context.config.watch.looks_after_nodes();
        let entries = if is_acting { context.journal.read()?.nodes.clone() } else { BTreeMap::new() };
        let mut plan = self.plan(fleet, &[], &entries, context);
        // The watch may be behind, so whatever would be written is decided again from the API server's own answer.
        if plan.entries != entries || plan.steps.iter().any(Step::patches_node) {
            let (fleet, retaken) = nodes::read_all(fleet, context).await.map_err(refusal)?;
            plan = self.plan(&fleet, &retaken, &entries, context);
            if plan.entries != entries || plan.steps.iter().any(Step::patches_node) {
                let journal = Journal { nodes: plan.entries, ..context.journal.read()?.clone() };
                context.journal.save(journal, &context.client).await?;
            }
        }
        self.memory = plan.memory;
        for step in plan.steps {
            let node = step.node().to_owned();
            let Err(error) = self.take(step, context).await else { continue };
            tracing::warn!(node, %error, "a step of a cordon failed");
            if let Some(refusal) = refusal(error) {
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
        context: &Context,
    ) -> Plan {
        let is_stored =
            |name: &str| context.host.is_stored(&ReportId { namespace: context.namespace.clone(), name: name.into() });
        let situation = Situation {
            config: &context.config,
            fleet,
            retaken,
            can_probe: self.prober.has_image(),
            is_stored: &is_stored,
            now: Timestamp::now(),
        };
        plan::plan(&situation, entries.clone(), self.memory.clone())
    }

    async fn take(&mut self, step: Step, context: &Context) -> Result<(), Error> {
        let (node, annotations, spec) = match step {
            Step::Probe { node, control } => {
                return self.prober.start(&node, control.as_deref(), &mut self.memory, context).await;
            }
            Step::Drain(node) => return drain::run(&node, self.memory.of(&node.name), context).await,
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
        nodes::patch(&node.name, json!({"metadata": metadata, "spec": spec}), context).await
    }
}

fn is_marked(fleet: &[NodeView], case: &Case) -> bool {
    fleet.iter().any(|node| node.profile.name == case.name && node.profile.mark.is_some())
}
