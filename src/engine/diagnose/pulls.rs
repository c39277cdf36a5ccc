//! Pulls that were tried several times: with each set of credentials, anonymously, or through mirrors.

use super::signatures::Signatures;
use crate::{
    api::{Cause, Confidence},
    config::RuleSource,
    text::pattern::Fixed,
};

/// How the kubelet joins the errors of its attempts, and how CRI-O joins those of its own.
static NEXT_ATTEMPT: Fixed = Fixed::new(concat!(
    r", (?:rpc error|failed to (?:pull|resolve)|Error response from daemon|initializing source|reading manifest",
    r"|unable to (?:pull|retrieve)|pinging container registry|copying system image)|; artifact err: |\]\n\[|\]\): ",
));
const ANONYMOUS: &str = "anonymous token";
const MIRRORS: &str = "Mirrors also failed";

/// Among several attempts, the one that says most about why the pull fails.
pub fn telling_attempt<'t>(signatures: &Signatures, message: &'t str) -> Option<(&'t str, Confidence)> {
    let attempts = attempts(message);
    let (&last, earlier) = attempts.split_last().filter(|(_, earlier)| !earlier.is_empty())?;
    let cause = |attempt: &str| signatures.best(RuleSource::ImagePull, attempt).map(|found| found.rule.cause.clone());
    let is_definite = |attempt: &&str| {
        matches!(cause(attempt), Some(Cause::ImageNotFound | Cause::WrongArchitecture | Cause::DiskFull))
    };
    if is_definite(&last) {
        return Some((last, Confidence::High));
    }
    let definite = earlier.iter().copied().rfind(is_definite);
    // The registry itself comes after its mirrors, which may simply lack a copy.
    if message.contains(MIRRORS) {
        let is_out_of_reach = matches!(cause(last), Some(Cause::RegistryUnreachable | Cause::RegistryRateLimited));
        return definite.map(|mirrors| (if is_out_of_reach { last } else { mirrors }, Confidence::Medium));
    }
    // A private registry always refuses the attempt that has no credentials.
    let is_understood = |attempt: &&str| cause(attempt).is_some_and(|cause| cause != Cause::Unknown);
    let with_credentials = || earlier.iter().copied().find(is_understood).filter(|_| last.contains(ANONYMOUS));
    definite.or_else(with_credentials).map(|attempt| (attempt, Confidence::High))
}

fn attempts(mut message: &str) -> Vec<&str> {
    let mut attempts = Vec::new();
    while let Some(joint) = NEXT_ATTEMPT.find(message) {
        let Some((attempt, rest)) = message.split_at_checked(joint.start) else { break };
        attempts.push(attempt);
        message = rest.trim_start_matches([',', ';', ']', ')', ':', '\n', ' ']);
    }
    attempts.push(message);
    attempts
}
