//! Finds the reports that a person means by a name.

use std::{cmp::Reverse, fmt};

use wildmatch::WildMatch;

use super::{
    Notes,
    cluster::{self, Cluster},
};
use crate::{
    api::{Class, FailureReport, Phase, keys, naming::label_value},
    view::{self, Context, shell_word},
};

/// kubectl's short names. Any other kind is matched as it is written, or in the plural.
pub const SHORT_NAMES: [(&str, &str); 12] = [
    ("po", "pod"),
    ("deploy", "deployment"),
    ("sts", "statefulset"),
    ("ds", "daemonset"),
    ("rs", "replicaset"),
    ("rc", "replicationcontroller"),
    ("cj", "cronjob"),
    ("svc", "service"),
    ("no", "node"),
    ("ns", "namespace"),
    ("fr", "failurereport"),
    ("report", "failurereport"),
];

pub enum Error {
    Cluster(cluster::Error),
    /// Why no one set of reports answers to the name, and what to try instead.
    Unmatched(String),
}

impl From<cluster::Error> for Error {
    fn from(error: cluster::Error) -> Self {
        Self::Cluster(error)
    }
}

/// Where to look for a target, and for whom.
pub struct Search<'a> {
    pub cluster: &'a Cluster,
    /// The namespace that the person named, as opposed to their context's.
    pub named_namespace: Option<&'a str>,
    /// Whether a name that is not in the context's namespace is taken from another, if it is in only one.
    pub may_stray: bool,
    pub context: Context,
    pub notes: &'a dyn Notes,
}

#[derive(Debug, PartialEq)]
pub struct Target {
    kind: Option<String>,
    pub name: String,
}

/// How a report answers to a target, the loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// The name looks like that of one of the subject's Pods, but the report does not record it.
    LikelyPod,
    /// A Node's report lists it.
    Affected,
    Named,
    Report,
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kind {
            Some(kind) => write!(formatter, "{kind}/{}", self.name),
            None => formatter.write_str(&self.name),
        }
    }
}

impl Target {
    /// Takes `NAME`, `KIND/NAME` or `KIND NAME`. With no words, it is any report.
    pub fn new(words: &[String]) -> Self {
        let joined = if words.is_empty() { "*".into() } else { words.join("/") };
        let Some((kind, name)) = joined.split_once('/') else { return Self { kind: None, name: joined } };
        let kind = kind.split('.').next().unwrap_or_default().to_lowercase();
        let kind = SHORT_NAMES.iter().find(|(short, _)| *short == kind).map_or(kind.as_str(), |(_, long)| long);
        Self { kind: Some(kind.to_owned()), name: name.to_owned() }
    }

    fn may_be(&self, kind: &str) -> bool {
        let kind = kind.to_lowercase();
        self.kind.as_ref().is_none_or(|own| *own == kind || own.strip_suffix('s') == Some(&kind))
    }

    /// Whether the person named this kind.
    pub fn is_of(&self, kind: &str) -> bool {
        self.kind.is_some() && self.may_be(kind)
    }

    pub fn names(&self, report: &FailureReport) -> bool {
        self.fit(report, None).is_some()
    }

    fn is_node(&self) -> bool {
        self.is_of("Node")
    }

    /// A name that `list` shortened can be pasted as it is.
    fn pattern(&self) -> String {
        self.name.replace('…', "*")
    }

    /// `namespace` is the one that the person is asking about, if only one.
    fn fit(&self, report: &FailureReport, namespace: Option<&str>) -> Option<Fit> {
        let pattern = WildMatch::new(&self.pattern());
        let is = |kind: &str, name: &str| self.may_be(kind) && pattern.matches(name);
        let spec = &report.spec;
        let is_in_scope = |own: &str| namespace.is_none_or(|namespace| namespace == own);
        let mut affected = spec.node.iter().flat_map(|node| &node.affected).filter(|pod| is_in_scope(&pod.namespace));
        let recorded = spec.occurrences.iter().filter_map(|occurrence| Some(&occurrence.pod.as_ref()?.name));
        let mut pods = recorded.chain(spec.ledger.entries.iter().map(|entry| &entry.pod));
        if is("FailureReport", report.metadata.name.as_deref().unwrap_or_default()) {
            Some(Fit::Report)
        } else if is(&spec.subject.kind, &spec.subject.name)
            || spec.owner.as_ref().is_some_and(|owner| is(&owner.kind, &owner.name))
            || pods.any(|pod| is("Pod", pod))
        {
            Some(Fit::Named)
        } else if affected
            .any(|pod| is("Pod", &pod.name) || pod.workload.split_once('/').is_some_and(|(k, n)| is(k, n)))
        {
            Some(Fit::Affected)
        } else {
            (self.may_be("Pod") && is_named_after(&self.name, &spec.subject.kind, &spec.subject.name))
                .then_some(Fit::LikelyPod)
        }
    }

    /// The reports that answer to the target, the most pressing first.
    pub async fn find(&self, search: &Search<'_>) -> Result<Vec<FailureReport>, Error> {
        let Search { cluster, named_namespace, may_stray, notes, .. } = *search;
        let scope = cluster.scope.as_deref();
        let mut found = if self.is_node() {
            match self.on_nodes(cluster, notes).await {
                Err(cluster::Error::Forbidden { .. }) if scope.is_some() => return Err(self.out_of_reach(search)),
                found => found?,
            }
        } else {
            self.within(cluster, scope, notes).await?
        };
        if !self.is_node() && self.name != "*" && found.iter().all(|report| self.fit(report, scope) < Some(Fit::Named))
        {
            found.extend(optional(self.on_nodes(cluster, notes).await)?);
        }
        if found.is_empty() && scope.is_some() && !self.is_node() && self.name != "*" {
            found = optional(self.within(cluster, None, notes).await)?;
            found.retain(|report| self.fit(report, None) >= Some(Fit::Named));
            if let Some(first) = found.first()
                && (!may_stray || named_namespace.is_some())
            {
                return Err(Error::Unmatched(format!(
                    "there is no report on {self} {}, but there is one in namespace {1}. Add: -n {1}",
                    view::place(scope),
                    view::namespace(first)
                )));
            }
        }
        let best = found.iter().filter_map(|report| self.fit(report, scope)).max();
        found.retain(|report| self.fit(report, scope) == best);
        found.sort_by_key(|report| Reverse(urgency(report)));
        found.dedup_by(|next, kept| next.metadata.uid == kept.metadata.uid && next.metadata.name == kept.metadata.name);
        let Some(first) = found.first() else { return Err(self.not_found(scope, &search.context)) };
        let mut namespaces: Vec<_> = found.iter().map(view::namespace).collect();
        namespaces.sort_unstable();
        namespaces.dedup();
        if namespaces.len() > 1 && self.name != "*" && !(self.is_node() && named_namespace.is_some()) {
            let namespaces = namespaces.join(", ");
            return Err(Error::Unmatched(format!(
                "{self} has reports in several namespaces; choose one with -n: {namespaces}"
            )));
        }
        let subject = first.spec.subject.kubectl_name();
        match best {
            Some(Fit::LikelyPod) => {
                notes.note(&format!("No report names {self}; by its name it belongs to {subject}."))
            }
            Some(Fit::Affected) => notes.note(&format!("{self} is listed in the report on {subject}.")),
            _ => {}
        }
        if self.is_node() && found.iter().any(|report| Some(view::namespace(report)) == named_namespace) {
            found.retain(|report| Some(view::namespace(report)) == named_namespace);
        }
        Ok(found)
    }

    async fn within(
        &self,
        cluster: &Cluster,
        scope: Option<&str>,
        notes: &dyn Notes,
    ) -> Result<Vec<FailureReport>, cluster::Error> {
        let keep = |report| self.fit(&report, scope).map(|_| report);
        // A label saves reading every report, but Pods have none, and nor do reports that were applied by hand.
        if !self.may_be("Pod") && !self.may_be("FailureReport") && !self.pattern().contains(['*', '?']) {
            let key = if self.may_be("CronJob") { keys::OWNER_LABEL } else { keys::SUBJECT_LABEL };
            let labelled = cluster.reports(scope, &format!("{key}={}", label_value(&self.name)), notes, keep).await?;
            if !labelled.is_empty() {
                return Ok(labelled);
            }
        }
        cluster.reports(scope, "", notes, keep).await
    }

    /// Reports on Nodes are in the operator's namespace, whichever that is.
    async fn on_nodes(&self, cluster: &Cluster, notes: &dyn Notes) -> Result<Vec<FailureReport>, cluster::Error> {
        let scope = cluster.scope.as_deref();
        let keep = |report: FailureReport| {
            self.fit(&report, scope).filter(|_| report.spec.subject.kind == "Node").map(|_| report)
        };
        match cluster.reports(None, &format!("{}=Node", keys::SUBJECT_KIND_LABEL), notes, keep).await {
            Err(refusal @ cluster::Error::Forbidden { .. }) if self.is_node() && scope.is_some() => {
                cluster.reports(scope, "", notes, keep).await.ok().filter(|found| !found.is_empty()).ok_or(refusal)
            }
            Ok(found) if found.is_empty() && self.is_node() => cluster.reports(scope, "", notes, keep).await,
            result => result,
        }
    }

    fn out_of_reach(&self, Search { cluster, context, .. }: &Search) -> Error {
        let scope = cluster.scope.as_deref();
        let options = scope.map(|name| format!(" -n {}", shell_word(name))).unwrap_or_default() + &context.flags;
        Error::Unmatched(format!(
            "you can see no report on {self} {}. Reports on Nodes are kept in the operator's namespace, which is often called coroner: \
             name it with -n if you may read there, or ask an administrator.\n  What has befallen your own workloads:  {} list{options}",
            view::place(scope),
            context.program
        ))
    }

    fn not_found(&self, scope: Option<&str>, context: &Context) -> Error {
        let scope = scope.filter(|_| !self.is_node());
        let what = if self.name == "*" { "are no reports".into() } else { format!("is no report on {self}") };
        let place = view::place(scope);
        let options = scope.map_or(" -A".into(), |name| format!(" -n {}", shell_word(name))) + &context.flags;
        Error::Unmatched(format!(
            "there {what} {place}.\n  What has been reported:  {0} list{options}\n  What is failing now:     {0} diagnose{options}",
            context.program
        ))
    }
}

/// A wider search is a courtesy, which a person's permissions need not allow.
fn optional(result: Result<Vec<FailureReport>, cluster::Error>) -> Result<Vec<FailureReport>, cluster::Error> {
    match result {
        Err(cluster::Error::Forbidden { .. }) => Ok(Vec::new()),
        result => result,
    }
}

/// Whether a controller of that kind and name would name a Pod so.
fn is_named_after(pod: &str, kind: &str, controller: &str) -> bool {
    // Kubernetes leaves out vowels and look-alikes, so that no word appears by chance.
    let is_generated = |part: &str| part.len() >= 5 && part.chars().all(|c| "bcdfghjklmnpqrstvwxz2456789".contains(c));
    let Some(suffix) = pod.strip_prefix(controller).and_then(|rest| rest.strip_prefix('-')) else { return false };
    match (kind, suffix.split_once('-')) {
        ("Pod" | "Node", _) => false,
        ("StatefulSet", _) => suffix.parse::<u32>().is_ok(),
        ("Job", Some((index, random))) => index.parse::<u32>().is_ok() && is_generated(random),
        _ => suffix.split('-').all(is_generated),
    }
}

/// What is still wrong with a workload comes first; of runs, the latest does.
fn urgency(report: &FailureReport) -> (bool, Option<jiff::Timestamp>) {
    let is_active = report.status.as_ref().and_then(|status| status.phase) != Some(Phase::Resolved);
    (is_active && report.spec.class != Some(Class::Run), view::last_seen(report))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::tests::incident;

    fn fit(words: &str, report: &str) -> Option<Fit> {
        let words: Vec<_> = words.split_whitespace().map(str::to_owned).collect();
        Target::new(&words).fit(&incident(report), None)
    }

    #[test]
    fn a_job_answers_to_each_way_that_kubectl_names_it() {
        for words in ["job/train", "jobs/train", "Job.batch/train", "job train", "train", "job/tr…n"] {
            assert_eq!(fit(words, "missing-file"), Some(Fit::Named), "{words}");
        }
        for words in ["deploy/train", "job/trai", "node/train", "train-eval"] {
            assert_eq!(fit(words, "missing-file"), None, "{words}");
        }
    }

    #[test]
    fn a_pod_is_found_by_record_and_then_by_the_shape_of_its_name() {
        let report = incident("missing-file");
        assert_eq!(fit(&report.spec.ledger.entries[0].pod, "missing-file"), Some(Fit::Named));
        assert_eq!(fit("pod/train-zzzzz", "missing-file"), Some(Fit::LikelyPod));
        let stuck = incident("unresponsive-node").spec.node.unwrap().affected.remove(0);
        assert_eq!(fit(&stuck.name, "unresponsive-node"), Some(Fit::Affected));
        assert!(is_named_after("db-2", "StatefulSet", "db"));
        assert!(!is_named_after("web-admin-7d9c5b6f4-x2x9z", "Deployment", "web"));
    }
}
