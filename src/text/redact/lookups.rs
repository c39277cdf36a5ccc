//! Cleans the facts that are looked up: what changed, and claims.

use super::{
    Redactor, known,
    spec::{NAME_BYTES, bound},
};
use crate::{
    api::{ChangeFacts, ClaimFacts, Difference, Secrets},
    text::plain,
};

const VALUE_BYTES: usize = 240;
/// How much of what two long values share is kept on either side of where they differ.
const CONTEXT_BYTES: usize = 30;

impl Redactor {
    pub(super) fn clean_change(&self, change: &mut ChangeFacts) {
        let mut secrets = Secrets::default();
        for difference in &mut change.differences {
            let is_a_command = difference.is_a_command();
            for value in [&mut difference.from, &mut difference.to] {
                match serde_json::from_str::<Vec<String>>(value).ok().filter(|_| is_a_command) {
                    Some(mut words) => {
                        self.arguments(&mut words, &mut secrets);
                        words.iter_mut().for_each(|word| known::mask(word, &secrets));
                        *value = serde_json::Value::from(words).to_string();
                    }
                    None => *value = self.text_with(value, &mut secrets),
                }
            }
        }
        change.change_cause = self.text_with(&change.change_cause, &mut secrets);
        bound(&mut change.change_cause, VALUE_BYTES);
        for difference in &mut change.differences {
            [&mut difference.from, &mut difference.to].into_iter().for_each(|value| known::mask(value, &secrets));
            shorten(difference);
            [&mut difference.field, &mut difference.manager].into_iter().for_each(clean_name);
        }
        if let Some(manager) = &mut change.managed_by {
            [&mut manager.kind, &mut manager.name, &mut manager.namespace].into_iter().for_each(clean_name);
        }
    }

    pub(super) fn clean_claim(&self, claim: &mut ClaimFacts) {
        self.clean_events(&mut claim.events);
        [&mut claim.volume_name, &mut claim.selected_node]
            .into_iter()
            .chain(&mut claim.storage_class)
            .for_each(clean_name);
    }
}

fn clean_name(name: &mut String) {
    *name = plain(name).into_owned();
    bound(name, NAME_BYTES);
}

/// Keeps the part of two long values in which they differ.
fn shorten(Difference { from, to, .. }: &mut Difference) {
    if from == to {
        // They differ only in what is masked.
        return (*from, *to) = Default::default();
    }
    if from.len().max(to.len()) > VALUE_BYTES {
        let shared = from.bytes().zip(to.bytes()).take_while(|(one, other)| one == other).count();
        let start = from.floor_char_boundary(shared.saturating_sub(CONTEXT_BYTES));
        let shared_end = from.bytes().rev().zip(to.bytes().rev()).take_while(|(one, other)| one == other).count();
        let end = shared_end.min(from.len().min(to.len()) - shared).saturating_sub(CONTEXT_BYTES);
        for value in [from, to] {
            let part = value.get(start..value.ceil_char_boundary(value.len() - end)).unwrap_or_default();
            let mark = |cut: usize| if cut > 0 { "…" } else { "" };
            *value = format!("{}{part}{}", mark(start), mark(end));
            bound(value, VALUE_BYTES);
        }
    }
}
