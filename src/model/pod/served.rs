//! Decodes a Pod that is laid out as the API server writes it, without parsing its `managedFields`.
//!
//! They are half of a Pod, and a search for their end is many times quicker than a parser. A string escapes its quotes,
//! and labels, annotations and managed fields have no key of these names with such a value, so the marks cannot be forged.

use std::sync::LazyLock;

use memchr::memmem::Finder;
use serde::Deserialize;

use super::Pod;
use crate::model::{Meta, first};

const BEFORE_SPEC: &str = r#"},"spec":"#;
const BEFORE_STATUS: &str = r#","status":"#;
static SPEC: LazyLock<Finder> = LazyLock::new(|| Finder::new(r#"},"spec":{"#));
static MANAGED_FIELDS: LazyLock<Finder> = LazyLock::new(|| Finder::new(r#","managedFields":["#));

/// The Pod that the text begins with, where its spec begins, and its length. Any other layout gives none.
pub fn read(text: &str) -> Option<((Pod, Option<usize>), usize)> {
    #[derive(Deserialize)]
    struct Head {
        metadata: Meta,
    }
    let (head, rest) = text.split_at_checked(SPEC.find(text.as_bytes())?)?;
    let head = head.get(..MANAGED_FIELDS.find(head.strip_suffix(']')?.as_bytes())?)?;
    let Head { metadata } = serde_json::from_str(&[head, "}}"].concat()).ok()?;
    // Where the keys are sorted, these come after the managed fields.
    if metadata.name.is_empty() || metadata.uid.is_empty() {
        return None;
    }
    let spec_at = text.len() - rest.len() + "},".len();
    let (spec, rest) = field(rest, BEFORE_SPEC)?;
    let (status, rest) = field(rest, BEFORE_STATUS)?;
    let length = text.len() - rest.strip_prefix('}')?.len();
    Some(((Pod { metadata, spec, status, json: Box::default() }, Some(spec_at)), length))
}

/// The value after `before`, and what follows it.
fn field<'a, T: Deserialize<'a>>(text: &'a str, before: &str) -> Option<(T, &'a str)> {
    let text = text.strip_prefix(before)?;
    let (value, length) = first(text).ok()?;
    Some((value, text.get(length..)?))
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde_json::{Value, json};

    use super::{super::scan::Scan, *};
    use crate::model::first_with;

    fn served(text: &str) -> Value {
        json!({
            "kind": "Pod",
            "metadata": {
                "name": "web", "uid": "u", "labels": {"managedFields": text, "spec": text},
                "ownerReferences": [{"name": text}], "finalizers": [text],
                "managedFields": [{"manager": text, "fieldsV1": {"f:spec": {format!("k:{text}"): {}}}}],
            },
            "spec": {"nodeName": text, "containers": [{"name": "app"}]},
            "status": {"phase": "Running", "message": text, "containerStatuses": [{"name": "app"}]},
        })
    }

    fn shown(((pod, spec_at), length): ((Pod, Option<usize>), usize)) -> String {
        format!("{:?}", (pod.metadata, pod.spec, pod.status, spec_at, length))
    }

    #[test]
    fn leaves_any_other_layout_to_the_parser() {
        let pod = served("x");
        let mut sorted = pod.clone();
        sorted["metadata"].as_object_mut().unwrap().shift_remove("uid");
        sorted.sort_all_objects();
        let mut unmanaged = pod.clone();
        unmanaged["metadata"].as_object_mut().unwrap().shift_remove("managedFields");
        let status_first = json!({"metadata": pod["metadata"], "status": pod["status"], "spec": pod["spec"]});
        let whole = pod.to_string();
        for text in [sorted, unmanaged, status_first].map(|other| format!("{other},{pod}")) {
            assert!(read(&text).is_none(), "{text}");
        }
        assert!(read(&format!("{pod:#}")).is_none());
        assert!((0..whole.len()).all(|end| read(&whole[..end]).is_none()));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

        #[test]
        fn agrees_with_the_parser_whatever_the_strings_hold(text in r#"(\]\},"spec":\{|,"managedFields":\[|\]\},|["\\é\}\]]){0,4}"#) {
            let json = format!("{},{}", served(&text), served("next"));
            prop_assert_eq!(read(&json).map(shown), Some(shown(first_with(Scan(&json), &json).unwrap())));
        }
    }
}
