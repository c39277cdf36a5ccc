//! Gathers one namespace's FailureRules. Their authors are not trusted, so all that they can cost has a bound.

#[cfg(test)]
mod tests;

use jiff::Timestamp;
use k8s_openapi::apimachinery::pkg::apis::meta::v1::{Condition, Time};
use serde_json::Value;

use super::{cost, signatures};
use crate::{
    api::{FailureRuleSpec, FailureRuleStatus, Rule},
    model::FailureRule,
    text::{counted, cut_end, plain},
};

const MAX_RULES: usize = 50;
const MAX_PATTERNS: usize = 100;
const MAX_BYTES: usize = 32 << 10;
const MAX_SIZE: usize = 5000;
const MAX_RULE_BYTES: usize = 4 << 10;
const MAX_PATTERN_SIZE: usize = 500;
/// Each value in a sentence runs the pattern again, at a cost that grows with its groups.
const MAX_VALUES: usize = 16;
const MAX_MESSAGE: usize = 600;

/// Why none of a FailureRule's rules is used. The variant is the `reason` of its condition.
#[derive(Clone, Debug, PartialEq, thiserror::Error, strum::IntoStaticStr)]
pub enum Refusal {
    #[error("{0}")]
    Invalid(String),
    #[error("{0}")]
    OverLimit(String),
}

/// How many rules a FailureRule added, or why it added none.
pub type Admission = Result<usize, Refusal>;

#[derive(Default)]
pub struct NamespaceRules {
    pub(super) rules: Vec<Rule>,
}

impl NamespaceRules {
    /// Takes all of a FailureRule's rules, or none.
    pub fn add(&mut self, spec: &Value) -> Admission {
        if spec.is_null() {
            return Err(Refusal::Invalid("spec.rules is missing".into()));
        }
        let FailureRuleSpec { rules } = serde_path_to_error::deserialize(spec).map_err(|error| {
            let place = if error.path().iter().next().is_some() { "spec." } else { "" };
            Refusal::Invalid(format!("{place}{}", error.to_string().trim_start_matches(".: ")))
        })?;
        self.check_totals(&rules)?;
        for (position, rule) in rules.iter().enumerate() {
            let about = |problem| format!("spec.rules[{position}] ({}): {problem}", rule.name);
            check_limits(rule).map_err(|problem| Refusal::OverLimit(about(problem)))?;
            if self.rules.iter().any(|other| other.name == rule.name) {
                return Err(Refusal::Invalid(about("name: another FailureRule has a rule of this name".into())));
            }
        }
        let size: usize = self.rules.iter().chain(&rules).flat_map(patterns).map(|it| cost::size(it)).sum();
        within(size, MAX_SIZE, "characters of patterns, with repetitions written out")?;
        signatures::validate(&rules).map_err(|error| Refusal::Invalid(format!("spec.{error}")))?;
        let count = rules.len();
        self.rules.extend(rules);
        Ok(count)
    }

    pub fn is_empty(&self) -> bool {
        self.rules.is_empty()
    }

    fn check_totals(&self, more: &[Rule]) -> Result<(), Refusal> {
        let all = || self.rules.iter().chain(more);
        within(all().count(), MAX_RULES, "rules")?;
        within(all().flat_map(patterns).count(), MAX_PATTERNS, "patterns")?;
        within(all().map(bytes).sum(), MAX_BYTES, "bytes of rules")
    }
}

fn within(amount: usize, limit: usize, what: &str) -> Result<(), Refusal> {
    let problem = || format!("the namespace would have {amount} {what}, and may have {limit}");
    if amount <= limit { Ok(()) } else { Err(Refusal::OverLimit(problem())) }
}

fn check_limits(rule: &Rule) -> Result<(), String> {
    if bytes(rule) > MAX_RULE_BYTES {
        return Err(format!("it is longer than {MAX_RULE_BYTES} bytes"));
    }
    for (list, sources) in [("match", &rule.patterns), ("unless", &rule.unless)] {
        for (position, source) in sources.iter().enumerate() {
            if cost::size(source) > MAX_PATTERN_SIZE {
                return Err(format!(
                    "{list}[{position}]: with repetitions written out, it is longer than {MAX_PATTERN_SIZE} characters"
                ));
            }
            if cost::groups(source) > MAX_VALUES {
                return Err(format!("{list}[{position}]: it has more than {MAX_VALUES} groups; write (?:…) for some"));
            }
        }
    }
    let values: usize = rule.suggestions.iter().chain([&rule.summary]).map(|text| text.matches('{').count()).sum();
    if values > MAX_VALUES { Err(format!("its sentences have more than {MAX_VALUES} values")) } else { Ok(()) }
}

fn patterns(rule: &Rule) -> impl Iterator<Item = &String> {
    rule.patterns.iter().chain(&rule.unless)
}

fn bytes(rule: &Rule) -> usize {
    serde_json::to_vec(rule).map_or(0, |json| json.len())
}

/// The status that a FailureRule should have.
pub fn status(object: &FailureRule, admission: &Admission, now: Timestamp) -> FailureRuleStatus {
    let (value, reason, message) = match admission {
        Ok(count) => ("True", "Compiled", format!("{} in use", counted(*count, "rule"))),
        Err(refusal) => ("False", refusal.into(), refusal.to_string()),
    };
    let unchanged = object.status.conditions.iter().find(|old| old.type_ == "Ready" && old.status == value);
    let now = Time(Timestamp::from_second(now.as_second()).unwrap_or(now));
    let observed_generation = Some(object.metadata.generation);
    let ready = Condition {
        type_: "Ready".into(),
        status: value.into(),
        reason: reason.into(),
        message: cut_end(&plain(&message).split_whitespace().collect::<Vec<_>>().join(" "), MAX_MESSAGE),
        observed_generation,
        last_transition_time: unchanged.map_or(now, |old| old.last_transition_time.clone()),
    };
    FailureRuleStatus { conditions: vec![ready], observed_generation }
}
