//! What a pattern can cost. Matching takes, at worst, the pattern's size times the length of the text.

use regex_syntax::{
    ParserBuilder,
    hir::{Class, Hir, HirKind},
};

/// Its characters, classes and operators, with `{n}` written out. Zero if it does not parse, which compiling tells.
pub fn size(pattern: &str) -> usize {
    parse(pattern).map_or(0, |hir| states(&hir))
}

pub fn groups(pattern: &str) -> usize {
    parse(pattern).map_or(0, |hir| hir.properties().explicit_captures_len())
}

fn parse(pattern: &str) -> Option<Hir> {
    ParserBuilder::new().unicode(false).utf8(false).build().parse(pattern).ok()
}

fn states(hir: &Hir) -> usize {
    let sum = |parts: &[Hir]| parts.iter().map(states).fold(0, usize::saturating_add);
    match hir.kind() {
        HirKind::Literal(literal) => literal.0.len(),
        HirKind::Class(Class::Unicode(class)) => class.ranges().len() * 4,
        HirKind::Empty | HirKind::Look(_) | HirKind::Class(Class::Bytes(_)) => 1,
        HirKind::Capture(capture) => states(&capture.sub).saturating_add(2),
        HirKind::Concat(parts) => sum(parts),
        HirKind::Alternation(branches) => sum(branches).saturating_add(1),
        HirKind::Repetition(repetition) => {
            let times = repetition.max.unwrap_or(repetition.min).max(1);
            states(&repetition.sub).saturating_mul(times as usize).saturating_add(1)
        }
    }
}

/// The work that a namespace's own patterns may still do on one text. Work is counted and not timed, so that a log
/// always gets the same diagnosis.
pub struct Allowance {
    left: usize,
    pub ran_out: bool,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { left: 4_000_000, ran_out: false }
    }
}

impl Allowance {
    pub fn spend(&mut self, size: usize, text: &str) -> bool {
        let left = self.left.checked_sub(size.saturating_mul(text.len()));
        self.ran_out |= left.is_none();
        self.left = left.unwrap_or(0);
        left.is_some()
    }
}
