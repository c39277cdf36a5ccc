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
const MIRRORS: &str = "Mirrors also failed";

/// Among several attempts, one that got far enough to learn what is wrong with the image, whatever the others met.
pub fn definite_answer<'t>(signatures: &Signatures, message: &'t str) -> Option<(&'t str, Confidence)> {
    let attempts = attempts(message);
    let is_definite = |attempt: &&str| {
        signatures.best(RuleSource::ImagePull, attempt).is_some_and(|found| {
            matches!(found.rule.cause, Cause::ImageNotFound | Cause::WrongArchitecture | Cause::DiskFull)
        })
    };
    // The registry itself comes after its mirrors, which may simply lack a copy.
    let position = attempts.iter().rposition(is_definite).filter(|_| attempts.len() > 1)?;
    let is_mirrors = message.contains(MIRRORS) && position + 1 < attempts.len();
    Some((attempts.get(position)?, if is_mirrors { Confidence::Medium } else { Confidence::High }))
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
