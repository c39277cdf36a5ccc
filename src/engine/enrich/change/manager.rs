//! Who manages a workload, and so where a change to it must be undone.

use crate::{
    api::Manager,
    model::{
        revision::Managed,
        writes::{ManagedMeta, latest},
    },
};

/// The field managers of kubectl's commands that change a live object, and not a file.
const BY_HAND: [&str; 4] = ["kubectl-edit", "kubectl-set", "kubectl-patch", "kubectl-replace"];
const TOOLS: [&str; 3] = ["helm", "argocd", "kustomize-controller"];

pub fn of(workload: &Managed) -> Option<Manager> {
    let ManagedMeta { meta, writes } = &workload.metadata;
    let named = |kind: &str, name: &str| Manager { kind: kind.into(), name: name.into(), ..Manager::default() };
    if let Some(owner) = meta.controller() {
        return Some(named(&owner.kind, &owner.name));
    }
    if is_edited_by_hand(workload) {
        return None;
    }
    let flux = ["helm.toolkit.fluxcd.io/name", "kustomize.toolkit.fluxcd.io/name"];
    if let Some(name) = flux.iter().find_map(|key| meta.labels.get(*key)) {
        return Some(named(Manager::FLUX, name));
    }
    let tracked = meta.annotations.get("argocd.argoproj.io/tracking-id").and_then(|id| id.split(':').next());
    // Argo CD 2 marks what it manages only with a label that charts set too.
    let is_written_by_argo = writes.iter().any(|write| write.manager.starts_with("argocd"));
    let instance = || meta.labels.get("app.kubernetes.io/instance").map_or("", String::as_str);
    let labelled = meta.labels.get("argocd.argoproj.io/instance").map(String::as_str);
    if let Some(application) = tracked.or(labelled).or_else(|| is_written_by_argo.then(instance)) {
        return Some(named(Manager::ARGO_CD, application));
    }
    let release = meta.annotations.get("meta.helm.sh/release-name")?;
    let namespace = meta.annotations.get("meta.helm.sh/release-namespace").cloned().unwrap_or_default();
    Some(Manager { namespace, ..named(Manager::HELM, release) })
}

/// Such a change is in no release and no commit, so going back by one of those would undo something else.
fn is_edited_by_hand(workload: &Managed) -> bool {
    let latest =
        |is_it: &dyn Fn(&str) -> bool| latest(&workload.metadata.writes, |it| it.owns_template() && is_it(&it.manager));
    let by_tool = latest(&|manager| TOOLS.iter().any(|tool| manager.starts_with(tool)));
    by_tool.is_some() && latest(&|manager| BY_HAND.contains(&manager)) > by_tool
}
