//! One page of a list, read from pieces that may end anywhere.

use kube::core::ListMeta;
use serde::de::IgnoredAny;

use super::{Error, MAX_OBJECT_BYTES, TakeItem};
use crate::model::first;

/// The object that a batch ends in is scanned again with the next, so a batch holds many.
const BATCH_BYTES: usize = 128 << 10;

#[derive(Default)]
pub struct Page {
    unread: Vec<u8>,
    /// How much the last batch left unread.
    left: usize,
    place: Place,
    metadata: ListMeta,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Before,
    Fields,
    Items,
    After,
}

impl Page {
    /// Takes some of the bytes, and says how many.
    pub fn push(&mut self, bytes: &[u8], take: TakeItem<'_>) -> Result<usize, Error> {
        self.push_with(BATCH_BYTES, bytes, take)
    }

    fn push_with(&mut self, batch_bytes: usize, bytes: &[u8], take: TakeItem<'_>) -> Result<usize, Error> {
        // Doubling keeps the time linear in an object that is larger than a batch.
        let batch_bytes = batch_bytes.max(2 * self.left);
        let taken = bytes.len().min(batch_bytes - self.unread.len());
        self.unread.extend_from_slice(&bytes[..taken]);
        if self.unread.len() == batch_bytes {
            self.read(take)?;
        }
        Ok(taken)
    }

    /// Reads the rest, once there is no more to come.
    pub fn finish(mut self, take: TakeItem<'_>) -> Result<ListMeta, Error> {
        self.read(take)?;
        if self.place == Place::After { Ok(self.metadata) } else { Err(Error::Undecodable) }
    }

    fn read(&mut self, take: TakeItem<'_>) -> Result<(), Error> {
        let mut unread = std::mem::take(&mut self.unread);
        let text = whole_characters(&unread)?;
        let mut rest = text;
        while let Some(after) = self.step(rest.trim_start_matches([',', ' ', '\t', '\r', '\n']), take) {
            rest = after;
        }
        unread.drain(..text.len() - rest.len());
        (self.left, self.unread) = (unread.len(), unread);
        if self.left < MAX_OBJECT_BYTES { Ok(()) } else { Err(Error::Undecodable) }
    }

    /// Reads one bracket, field or item, and gives what follows it. Whatever is not whole is left for a later batch.
    fn step<'a>(&mut self, text: &'a str, take: TakeItem<'_>) -> Option<&'a str> {
        let (place, rest) = match self.place {
            Place::Before => (Place::Fields, text.strip_prefix('{')?),
            Place::Fields if let Some(rest) = text.strip_prefix('}') => (Place::After, rest),
            Place::Fields => self.field(text)?,
            Place::Items if let Some(rest) = text.strip_prefix(']') => (Place::Fields, rest),
            Place::Items if text.starts_with('{') => (Place::Items, text.get(take(text).ok()?..)?),
            Place::Items => (Place::Items, pass_over(text)?),
            Place::After => return None,
        };
        self.place = place;
        Some(rest)
    }

    fn field<'a>(&mut self, text: &'a str) -> Option<(Place, &'a str)> {
        let (key, length) = first::<String>(text).ok()?;
        let value = text.get(length..)?.trim_start().strip_prefix(':')?.trim_start();
        match key.as_str() {
            "items" if let Some(items) = value.strip_prefix('[') => Some((Place::Items, items)),
            "metadata" => {
                let (metadata, length) = first::<Option<ListMeta>>(value).ok()?;
                self.metadata = metadata.unwrap_or_default();
                Some((Place::Fields, value.get(length..)?))
            }
            _ => Some((Place::Fields, pass_over(value)?)),
        }
    }
}

/// What follows a value. A number may go on, so something must.
fn pass_over(text: &str) -> Option<&str> {
    text.get(first::<IgnoredAny>(text).ok()?.1..).filter(|rest| !rest.is_empty())
}

/// A batch may end within a character.
fn whole_characters(bytes: &[u8]) -> Result<&str, Error> {
    let text = match str::from_utf8(bytes) {
        Err(error) if error.error_len().is_none() => str::from_utf8(&bytes[..error.valid_up_to()]),
        whole => whole,
    };
    text.map_err(|_| Error::Undecodable)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde_json::{Value, json};

    use super::*;
    use crate::{k8s::decoded::Decoded, model::Pod};

    /// Each item's name, or none if it is no Pod; and the page's token.
    fn read(text: &str, batch_bytes: usize) -> Result<(Vec<Option<String>>, Option<String>), Error> {
        let mut names = Vec::new();
        let mut take = |text: &str| {
            let (decoded, length) = Decoded::<Pod>::first(text)?;
            names.push(decoded.object.map(|pod| pod.metadata.name.clone()));
            Ok(length)
        };
        let (mut page, mut rest) = (Page::default(), text.as_bytes());
        while !rest.is_empty() {
            rest = &rest[page.push_with(batch_bytes, rest, &mut take)?..];
        }
        let token = page.finish(&mut take)?.continue_;
        Ok((names, token))
    }

    #[test]
    fn a_page_that_is_cut_short_or_is_no_page_fails() {
        let page = r#"{"metadata":{"continue":"next"},"items":[{"metadata":{"name":"a"}}]}"#;
        assert_eq!(read(page, 8).unwrap(), (vec![Some("a".into())], Some("next".into())));
        for end in 0..page.len() {
            assert!(read(&page[..end], 8).is_err(), "{}", &page[..end]);
        }
        assert!(read("<html>Sign in</html>", 8).is_err());
    }

    #[test]
    fn a_page_may_have_no_items() {
        for page in [r#"{"metadata":{},"items":null}"#, r#"{"items":[],"metadata":null}"#, "{}\n"] {
            assert_eq!(read(page, 4).unwrap(), (vec![], None));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

        #[test]
        fn each_item_is_taken_once_wherever_the_batches_end(
            names in prop::collection::vec(prop::option::of("[a\\]{},:\"\\\\é😀]{0,6}"), 0..6),
            batch_bytes in 1..200usize,
            are_items_first: bool,
        ) {
            let item = |name: &Option<String>| match name {
                Some(name) => json!({"metadata": {"name": name}, "size": -12.5e30, "spec": {"nodeName": name}}),
                None => json!({"metadata": {"name": "bad"}, "spec": {"containers": 7}, "status": {"x": [1.25]}}),
            };
            let items: Vec<Value> = names.iter().flat_map(|name| [item(name), json!(1234), Value::Null]).collect();
            let mut fields = [("count", json!(1234)), ("metadata", json!({"continue": "é"})), ("items", items.into())];
            if are_items_first {
                fields.reverse();
            }
            let page = Value::from_iter(fields);
            for text in [format!("{page}"), format!("{page:#}\n")] {
                prop_assert_eq!(read(&text, batch_bytes).unwrap(), (names.clone(), Some("é".into())));
            }
        }
    }
}
