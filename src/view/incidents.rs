//! Which reports are one incident. A report that is another's victim names its root in `status.root`.

use std::collections::HashMap;

use super::{
    page::{Block, Page},
    words,
};
use crate::api::{FailureReport, Root};

const MAX_VICTIMS_SHOWN: usize = 12;

/// A root and its victims. A failure that has neither is an incident by itself.
pub struct Incident<'a> {
    /// What the victims name. Absent where there are none.
    pub root: Option<&'a Root>,
    /// The root's own report. It may have none, or none among those given.
    pub report: Option<&'a FailureReport>,
    pub victims: Vec<&'a FailureReport>,
}

/// The root that a report is a victim of, if it is one.
pub fn root_of(report: &FailureReport) -> Option<&Root> {
    report.status.as_ref()?.root.as_ref()
}

/// Every report once, grouped. An incident stands where the first of its reports did.
pub fn incidents<'a>(reports: impl IntoIterator<Item = &'a FailureReport>) -> Vec<Incident<'a>> {
    let reports: Vec<_> = reports.into_iter().collect();
    let id =
        |report: &'a FailureReport| (words::namespace(report), report.metadata.name.as_deref().unwrap_or_default());
    let roots: HashMap<_, _> = (reports.iter().filter_map(|report| root_of(report)))
        .filter(|root| !root.report.is_empty())
        .map(|root| ((root.namespace.as_str(), root.report.as_str()), root))
        .collect();
    let (mut all, mut places) = (Vec::<Incident>::new(), HashMap::new());
    for report in reports {
        let named = root_of(report);
        let Some(root) = named.or_else(|| roots.get(&id(report)).copied()) else {
            all.push(Incident { root: None, report: Some(report), victims: Vec::new() });
            continue;
        };
        let place = *places.entry(root).or_insert_with(|| {
            all.push(Incident { root: Some(root), report: None, victims: Vec::new() });
            all.len() - 1
        });
        match all.get_mut(place) {
            Some(incident) if named.is_some() => incident.victims.push(report),
            Some(incident) => incident.report = Some(report),
            None => {}
        }
    }
    all
}

/// Those among `reports` whose root is this report's subject.
pub fn victims<'a>(
    report: &FailureReport,
    reports: impl IntoIterator<Item = &'a FailureReport>,
) -> Vec<&'a FailureReport> {
    let subject = &report.spec.subject;
    let is_it = |root: &Root| {
        let is_its_subject = (&root.kind, &root.name) == (&subject.kind, &subject.name) && !words::is_over(report);
        root.namespace == words::namespace(report)
            && (report.metadata.name.as_ref() == Some(&root.report) || is_its_subject)
    };
    reports.into_iter().filter(|other| root_of(other).is_some_and(is_it)).collect()
}

/// Such as `statefulset/postgres in data`.
pub fn root_in_words(root: &Root) -> String {
    let name = format!("{}/{}", root.kind.to_lowercase(), root.name);
    if matches!(root.kind.as_str(), "Node" | "Scheduler") { name } else { format!("{name} in {}", root.namespace) }
}

impl Page {
    /// Lists the victims, after the proof.
    pub fn with_victims(mut self, victims: &[&FailureReport]) -> Self {
        let mut victims = victims.to_vec();
        victims.sort_by_key(|victim| (words::is_over(victim), words::namespace(victim), &victim.spec.subject.name));
        let row = |victim: &&FailureReport| {
            let harm = words::impact(victim).filter(|_| words::state(victim) == "Active");
            let place = format!("{} in {}", words::subject(victim), words::namespace(victim));
            (harm.unwrap_or(words::state(victim)).to_owned(), place)
        };
        let mut rows: Vec<_> = victims.iter().take(MAX_VICTIMS_SHOWN).map(row).collect();
        if victims.len() > rows.len() {
            rows.push((String::new(), format!("and {} more", victims.len() - rows.len())));
        }
        let before = self.sections.len();
        self.add("Failing because of it", vec![Block::rows(rows)]);
        if let Some(after_proof) = self.sections.get_mut(1..).filter(|rest| rest.len() == before) {
            after_proof.rotate_right(1);
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn report(name: &str, root: Option<(&str, &str)>) -> FailureReport {
        let root =
            root.map(|(name, report)| json!({"namespace": "shop", "kind": "Job", "name": name, "report": report}));
        let report = json!({
            "metadata": {"namespace": "shop", "name": format!("{name}-1")},
            "spec": {"subject": {"kind": "Job", "name": name}}, "status": {"root": root},
        });
        serde_json::from_value(report).unwrap()
    }

    #[test]
    fn victims_gather_under_their_root_whether_or_not_it_has_a_report() {
        let (db, cache) = (Some(("db", "db-1")), Some(("cache", "")));
        let reports =
            [report("api", db), report("lone", None), report("web", cache), report("db", None), report("cart", db)];
        let name = |report: &FailureReport| report.spec.subject.name.clone();
        let shown = |it: &Incident| {
            let victims: Vec<_> = it.victims.iter().map(|victim| name(victim)).collect();
            format!("{}:{}", it.report.map(name).unwrap_or_default(), victims.join(","))
        };
        assert_eq!(incidents(&reports).iter().map(shown).collect::<Vec<_>>(), ["db:api,cart", "lone:", ":web"]);
        assert_eq!(victims(&reports[3], &reports).into_iter().map(name).collect::<Vec<_>>(), ["api", "cart"]);
        assert!(victims(&reports[1], &reports).is_empty());
    }
}
