//! Whether the cluster's own DNS is why a name did not resolve.

use super::{
    Attempt, RECENT,
    backends::{count, template},
};
use crate::{
    api::{Dependency, DependencyState},
    engine::enrich::Pending,
    model::{Labels, kinds, lookup::Selection, service::Backend},
};

/// Where its Pods are, and their label: nearly everywhere, and on OpenShift.
const PLACES: [(&str, &str, &str); 2] =
    [("kube-system", "k8s-app", "kube-dns"), ("openshift-dns", "dns.operator.openshift.io/daemonset-dns", "default")];

impl Attempt<'_> {
    pub(super) fn dns_fault(&self) -> Result<Option<Dependency>, Pending> {
        // A Pod on its node's network asks the node's resolver, as a rule.
        if !self.is_unresolved || self.is_on_host_network || !self.is_recent() {
            return Ok(None);
        }
        for (namespace, key, value) in PLACES {
            let selection = Selection::within(namespace).label(key, value);
            let Some(mut pods) = self.lookups.list::<Backend>(&kinds::PODS, selection)? else { return Ok(None) };
            pods.retain(|pod| pod.is_live());
            let failing =
                Dependency { state: DependencyState::DnsFailing, namespace: namespace.into(), ..Dependency::default() };
            if pods.is_empty() {
                let Some((workload, controller)) =
                    template(self.lookups, namespace, &Labels::from([(key.into(), value.into())]))?
                else {
                    continue;
                };
                let is_down = controller.wanted() == 0 || controller.status.ready_replicas == 0;
                return Ok(is_down.then_some(Dependency { workload: Some(workload), ..failing }));
            }
            let found = count(failing, &pods);
            let mut down = pods.iter().filter(|pod| !pod.is_ready() && self.was_down(pod));
            if found.ready == 0 {
                return Ok(down.next().map(|_| found));
            }
            // A Pod that has long been out of service takes no queries, and "no such host" comes from one that works.
            let goes_on = self.earlier.is_some_and(|it| it.state == found.state && !it.is_over);
            let has_just_turned = |pod: &Backend| pod.since().is_some_and(|it| self.at.duration_since(it) <= RECENT);
            if self.is_unanswered && down.any(|pod| goes_on || has_just_turned(pod)) {
                return Ok(Some(found));
            }
            let has_just_come_back = pods.iter().any(|pod| pod.since() >= Some(self.at));
            return Ok(self.as_before().filter(|it| it.state == found.state && has_just_come_back));
        }
        Ok(None)
    }
}
