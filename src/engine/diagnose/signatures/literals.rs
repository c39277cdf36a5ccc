//! Finds words of which every match of a regular expression must contain one.

use regex_syntax::{
    ParserBuilder,
    hir::{Class, Hir, HirKind},
};

type Words = Vec<Vec<u8>>;

/// Shorter words are in nearly every line.
const MIN_LENGTH: usize = 3;
/// Longer words are no rarer, and make the index larger.
const MAX_LENGTH: usize = 18;
/// The most spellings to write out for one stretch of a pattern.
const MAX_SPELLINGS: usize = 24;

/// The words, in lower case, or nothing when a match need not contain any.
pub fn required(pattern: &str) -> Option<Words> {
    let hir = ParserBuilder::new().unicode(false).utf8(false).build().parse(pattern).ok()?;
    let mut words = within(&hir).filter(|words| shortest(words) >= MIN_LENGTH)?;
    for word in &mut words {
        // The end of a phrase tells more than its start, which is often "failed to".
        word.drain(..word.len().saturating_sub(MAX_LENGTH));
    }
    words.sort();
    words.dedup();
    Some(words)
}

fn shortest(words: &Words) -> usize {
    words.iter().map(Vec::len).min().unwrap_or(0)
}

fn within(hir: &Hir) -> Option<Words> {
    spellings(hir).or_else(|| match hir.kind() {
        HirKind::Capture(capture) => within(&capture.sub),
        HirKind::Repetition(repetition) if repetition.min > 0 => within(&repetition.sub),
        HirKind::Alternation(branches) => Some(branches.iter().map(within).collect::<Option<Vec<_>>>()?.concat()),
        HirKind::Concat(parts) => rarest_stretch(parts),
        _ => None,
    })
}

fn rarest_stretch(parts: &[Hir]) -> Option<Words> {
    let mut choices = Vec::new();
    let mut stretch = vec![Vec::new()];
    for part in parts {
        match spellings(part) {
            Some(next) => match join(&stretch, &next) {
                Some(longer) => stretch = longer,
                None => choices.push(std::mem::replace(&mut stretch, next)),
            },
            None => {
                choices.push(std::mem::replace(&mut stretch, vec![Vec::new()]));
                choices.extend(within(part));
            }
        }
    }
    choices.push(stretch);
    choices.into_iter().max_by_key(|words| (shortest(words).min(MAX_LENGTH), std::cmp::Reverse(words.len())))
}

/// Everything that the expression can match, if that is little.
fn spellings(hir: &Hir) -> Option<Words> {
    let mut words = match hir.kind() {
        HirKind::Empty | HirKind::Look(_) => vec![Vec::new()],
        HirKind::Literal(literal) => vec![literal.0.to_ascii_lowercase()],
        HirKind::Class(Class::Bytes(class)) => {
            let bytes = class.iter().flat_map(|range| range.start()..=range.end());
            Some(bytes.take(5).map(|byte| vec![byte.to_ascii_lowercase()]).collect::<Words>())
                .filter(|b| b.len() < 5)?
        }
        HirKind::Capture(capture) => spellings(&capture.sub)?,
        HirKind::Repetition(repetition) if (repetition.min, repetition.max) == (0, Some(1)) => {
            [spellings(&repetition.sub)?, vec![Vec::new()]].concat()
        }
        HirKind::Alternation(branches) => branches.iter().map(spellings).collect::<Option<Vec<_>>>()?.concat(),
        HirKind::Concat(parts) => parts.iter().try_fold(vec![Vec::new()], |all, part| join(&all, &spellings(part)?))?,
        HirKind::Class(Class::Unicode(_)) | HirKind::Repetition(_) => return None,
    };
    words.dedup();
    (words.len() <= MAX_SPELLINGS).then_some(words)
}

fn join(starts: &Words, ends: &Words) -> Option<Words> {
    (starts.len() * ends.len() <= MAX_SPELLINGS)
        .then(|| starts.iter().flat_map(|start| ends.iter().map(move |end| [&start[..], end].concat())).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(pattern: &str) -> Option<Vec<String>> {
        Some(required(pattern)?.into_iter().map(|word| String::from_utf8(word).unwrap()).collect())
    }

    #[test]
    fn picks_the_longest_stretch_that_every_match_contains() {
        assert_eq!(words(r"open \S+: No such file").unwrap(), [": no such file"]);
        assert_eq!(words(r"(?i)bad (flag|option)s?\b.*x").unwrap().len(), 4);
        assert_eq!(words(r"refused|timed? out \d+").unwrap(), ["refused", "time out ", "timed out "]);
    }

    #[test]
    fn finds_nothing_when_a_branch_needs_no_word() {
        assert_eq!(words(r"refused|\d+"), None);
        assert_eq!(words(r"(refused)*\d"), None);
    }
}
