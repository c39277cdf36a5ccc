//! Whether the cluster's own DNS is why a name did not resolve.

use super::{
    Attempt,
    backends::{count, template},
};
use crate::{
    api::{Dependency, DependencyState},
    engine::enrich::Pending,
    model::{
        kinds,
        lookup::Selection,
        service::{Backend, Labels},
    },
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
            if found.ready < found.pods {
                let was_so_then = pods.iter().any(|pod| !pod.is_ready() && self.was_down(pod));
                return Ok(was_so_then.then_some(found));
            }
            let has_just_come_back = pods.iter().any(|pod| pod.since() >= Some(self.at));
            return Ok(self.as_before().filter(|it| it.state == found.state && has_just_come_back));
        }
        Ok(None)
    }
}
