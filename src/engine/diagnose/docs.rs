//! `docs/reference/causes.md`, generated from the catalogue.

use serde_json::{Map, Value};

use super::{nodes, signatures};
use crate::config::Rule;

const INTRODUCTION: &str = "\
# Causes

<!-- Generated from src/engine/diagnose by `make generate`. -->

A cause is the most specific thing that the evidence shows. `CrashLoopBackOff`, `Error` and `BackoffLimitExceeded` are
symptoms, never causes. [How evidence is weighed](../internals/diagnosis.md) has its own page. A signature is a built-in
rule that knows one message, and [your own rules](../tasks/rules.md) can add causes or replace the signatures named here.
";

/// The reference page, in Markdown.
pub fn reference() -> String {
    let rules = signatures::built_in().unwrap_or_default();
    let families: Map<String, Value> = serde_saphyr::from_str(include_str!("docs.yaml")).unwrap_or_default();
    let mut page = INTRODUCTION.to_owned();
    for (family, causes) in &families {
        // Unknown closes the page.
        if causes.get("Unknown").is_some() {
            page += "\n## Nodes\n";
            for doc in nodes::DOCS {
                page += &section(doc.cause.as_str(), [doc.meaning, doc.recognised, doc.action], &rules);
            }
        }
        page += &format!("\n## {family}\n");
        for (cause, texts) in causes.as_object().into_iter().flatten() {
            page += &section(cause, [0, 1, 2].map(|at| texts[at].as_str().unwrap_or_default()), &rules);
        }
    }
    page
}

fn section(cause: &str, [meaning, recognised, action]: [&str; 3], rules: &[Rule]) -> String {
    let names = rules.iter().filter(|rule| rule.cause.as_str() == cause).map(|rule| format!("`{}`", rule.name));
    let signatures = match names.collect::<Vec<_>>().join(", ") {
        none if none.is_empty() => none,
        names => format!("- **Signatures:** {names}\n"),
    };
    format!("\n### {cause}\n\n{meaning}\n\n- **Recognised by:** {recognised}\n- **What to do:** {action}\n{signatures}")
}
