//! What a command waits for, as far as its words tell.

use std::ffi::OsString;

use crate::{api::FailureReport, query::target::Target};

const RELEASE_LABEL: &str = "app.kubernetes.io/instance";

pub struct Awaited {
    words: Vec<String>,
}

impl Awaited {
    /// A word may be a whole script. The value of `-n` is left out, since a release often has its namespace's name.
    pub fn by(command: &[OsString]) -> Self {
        let mut all = command.iter().filter_map(|word| word.to_str()).flat_map(|word| word.split([' ', '\n', ';']));
        let mut words = Vec::new();
        while let Some(word) = all.next() {
            if matches!(word, "-n" | "--namespace") {
                all.next();
            } else if !word.is_empty() {
                words.push(word.to_owned());
            }
        }
        Self { words }
    }

    /// As `KIND/NAME`, the way `kubectl rollout status` and `kubectl wait` do.
    pub(super) fn names(&self, report: &FailureReport) -> bool {
        let mut targets = self.words.iter().filter(|word| word.contains('/') && !word.contains('*'));
        targets.any(|word| Target::new(std::slice::from_ref(word)).names(report))
    }

    /// Helm names only the release.
    pub(super) fn names_release_of(&self, report: &FailureReport) -> bool {
        let release = report.metadata.labels.as_ref().and_then(|labels| labels.get(RELEASE_LABEL));
        release.is_some_and(|release| self.words.contains(release))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_release_is_awaited_if_the_command_names_it_other_than_as_the_namespace() {
        let mut report = crate::view::tests::incident("missing-file");
        report.metadata.labels = Some([(RELEASE_LABEL.into(), "shop".into())].into());
        for (script, expected) in [
            ("helm upgrade shop ./chart -n shop --wait", true),
            ("helm upgrade cart ./shop -n shop --wait", false),
            ("helm upgrade shop-two ./chart", false),
        ] {
            assert_eq!(Awaited::by(&[script.into()]).names_release_of(&report), expected, "{script}");
        }
    }
}
