//! Enriches a report from objects in memory, as every driver does.

use serde_json::{Value, json};

use super::{Lookups, Saved, round};
use crate::{
    api::FailureReport,
    engine::{
        diagnose::Catalogue,
        report::{fit, status::set_diagnosis},
        testing::at,
    },
    text::redact::Redactor,
};

pub fn report(spec: Value) -> FailureReport {
    serde_json::from_value(json!({
        "apiVersion": "coroner.dev/v1alpha1", "kind": "FailureReport",
        "metadata": {"name": "report", "namespace": "shop"}, "spec": spec,
    }))
    .unwrap()
}

/// Also checks that a second turn changes nothing, since each change is a write.
pub fn enriched(mut report: FailureReport, objects: &[Value], second: i64) -> FailureReport {
    let (catalogue, redactor) = (Catalogue::new(&[]).unwrap(), Redactor::new(&Default::default()).unwrap());
    let turn = |report: &mut FailureReport| {
        set_diagnosis(report, &catalogue);
        let attempt = |lookups: &Lookups| {
            let round = round(report, lookups, at(second));
            round.facts.map(|_| round.spec)
        };
        report.spec = Saved::of(objects).settle(&mut Lookups::default(), attempt).unwrap();
        fit::for_storage(&mut report.spec, false, 64 << 10, &redactor, &catalogue);
        set_diagnosis(report, &catalogue);
    };
    turn(&mut report);
    let first = report.clone();
    turn(&mut report);
    assert_eq!(report, first);
    report
}
