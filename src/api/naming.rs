//! Report names and label values. Both are stored, so the same input must give the same output in every release.

use ring::digest;

/// Where a report is stored.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ReportId {
    pub namespace: String,
    pub name: String,
}

impl std::fmt::Display for ReportId {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "{}/{}", self.namespace, self.name)
    }
}

/// Ten hexadecimal digits that depend on every part.
pub fn short_hash(parts: &[&str]) -> String {
    let mut hasher = digest::Context::new(&digest::SHA256);
    for part in parts {
        hasher.update(part.as_bytes());
        hasher.update(&[0]);
    }
    hasher.finish().as_ref().iter().take(5).map(|byte| format!("{byte:02x}")).collect()
}

/// The name of the report on a subject for one incident, which `key` tells from the subject's others.
pub fn report_name(kind: &str, name: &str, key: &str) -> String {
    let stem: String =
        name.chars().take(40).map(|c| if c.is_ascii_alphanumeric() { c.to_ascii_lowercase() } else { '-' }).collect();
    let stem = Some(stem.trim_matches('-')).filter(|stem| !stem.is_empty()).unwrap_or("report");
    format!("{stem}-{}", short_hash(&[kind, name, key]))
}

/// The start of `text` that is a valid label value.
pub fn label_value(text: &str) -> String {
    let valid: String =
        text.chars().take(63).map(|c| if c.is_ascii_alphanumeric() || "._".contains(c) { c } else { '-' }).collect();
    valid.trim_matches(|c: char| !c.is_ascii_alphanumeric()).to_owned()
}

/// Whether [`label_value`] would leave it as it is.
pub fn is_label_value(text: &str) -> bool {
    let is_allowed = |byte: &u8| byte.is_ascii_alphanumeric() || b"._-".contains(byte);
    let mut ends = text.as_bytes().first().into_iter().chain(text.as_bytes().last());
    text.len() <= 63 && text.as_bytes().iter().all(is_allowed) && ends.all(u8::is_ascii_alphanumeric)
}

/// The name without the time, hash or random letters that tell one run from the next, if it ends in those.
pub fn run_name_stem(name: &str) -> Option<&str> {
    let (stem, suffix) = name.rsplit_once('-')?;
    let is_generated = suffix.len() == 5 && suffix.chars().all(|c| "bcdfghjklmnpqrstvwxz2456789".contains(c));
    let is_padded_index = suffix.starts_with('0') && suffix.chars().all(|c| c.is_ascii_digit());
    let is_stamp = suffix.len() >= 5
        && !is_padded_index
        && suffix.chars().all(|c| c.is_ascii_hexdigit())
        && suffix.contains(|c: char| c.is_ascii_digit());
    (is_generated || is_stamp).then(|| run_name_stem(stem).unwrap_or(stem))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_never_change() {
        assert_eq!(report_name("Job", "train", "uid-1"), "train-3c30ea27c1");
    }

    #[test]
    fn long_and_odd_names_stay_valid_and_distinct() {
        let long = "a.".repeat(120);
        assert!(report_name("Pod", &long, "1").len() <= 51);
        assert_ne!(report_name("Pod", &format!("{long}x"), "1"), report_name("Pod", &format!("{long}y"), "1"));
        assert!(report_name("Pod", "::", "1").starts_with("report-"));
        assert_eq!(label_value(&long).len(), 63);
        assert_eq!(label_value("-dag one_"), "dag-one");
        for text in ["", "a", "a-b.c_d", "-a", "a.", "a b", "é", &"a".repeat(63), &"a".repeat(64)] {
            assert_eq!(is_label_value(text), label_value(text) == text, "{text}");
        }
    }
}
