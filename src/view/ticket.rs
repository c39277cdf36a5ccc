//! A report's page with the rest of its incident, for a reader who cannot run the next command.

use super::{
    context::Context,
    page::{Block, Page},
    report::Detail,
    words,
};
use crate::api::FailureReport;

const MAX_VICTIMS_QUOTED: usize = 20;

impl Page {
    /// Adds why the root failed, after this report's own proof.
    pub fn with_root(mut self, root: Option<&FailureReport>, context: &Context) -> Self {
        let Some(root) = root else { return self };
        let root = Self::new(root, Detail::Brief, context);
        let later = self.sections.split_off(self.sections.len().min(1));
        self.add(&format!("Its root: {} of {}", root.cause, root.subject), root.in_brief());
        for section in root.sections {
            self.add(&format!("{} (root)", section.title), section.blocks);
        }
        self.sections.extend(later);
        self
    }

    /// Adds how each victim failed, at the end.
    pub fn with_victims_quoted(mut self, victims: &[&FailureReport], context: &Context) -> Self {
        let mut victims = victims.to_vec();
        victims.sort_by_key(|victim| (words::is_over(victim), words::namespace(victim), &victim.spec.subject.name));
        for victim in victims.iter().take(MAX_VICTIMS_QUOTED) {
            let page = Self::new(victim, Detail::Brief, context);
            let (title, mut blocks) = (format!("Victim: {} of {}", page.cause, page.subject), page.in_brief());
            let all = page.sections.into_iter().flat_map(|section| section.blocks);
            blocks.extend(all.filter(|block| matches!(block, Block::Quote { .. })).take(1));
            self.add(&title, blocks);
        }
        if let Some(rest) = victims.get(MAX_VICTIMS_QUOTED..).filter(|rest| !rest.is_empty()) {
            let row = |victim: &&FailureReport| {
                (words::cause(victim).to_owned(), format!("{} in {}", words::subject(victim), words::namespace(victim)))
            };
            self.add("Other victims", vec![Block::rows(rest.iter().map(row).collect())]);
        }
        self
    }

    fn in_brief(&self) -> Vec<Block> {
        vec![Block::Text(self.summary.clone()), Block::Text(self.status_line.clone())]
    }
}
