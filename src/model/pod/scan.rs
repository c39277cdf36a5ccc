//! Decodes a Pod in one scan, and notes where its spec begins.
//!
//! What comes before the spec is mostly `managedFields`, which is half of a Pod and not worth keeping.

use std::fmt;

use serde::{
    Deserializer,
    de::{DeserializeSeed, IgnoredAny, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::Pod;

/// It holds the text that is being read.
pub struct Scan<'a>(pub &'a str);

impl<'de> DeserializeSeed<'de> for Scan<'de> {
    type Value = (Pod, Option<usize>);

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for Scan<'de> {
    type Value = (Pod, Option<usize>);

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a Pod")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Self::Value, A::Error> {
        let (mut pod, mut spec_at) = (Pod::default(), None);
        while let Some(key) = fields.next_key::<&RawValue>()?.map(RawValue::get) {
            match key {
                r#""metadata""# => pod.metadata = fields.next_value()?,
                r#""status""# => pod.status = fields.next_value()?,
                r#""spec""# => {
                    // The key is borrowed from the text, so its address says where it is.
                    spec_at = key.as_ptr().addr().checked_sub(self.0.as_ptr().addr());
                    pod.spec = fields.next_value()?;
                }
                _ => {
                    fields.next_value::<IgnoredAny>()?;
                }
            }
        }
        Ok((pod, spec_at))
    }
}

#[cfg(test)]
mod tests {
    use crate::model::{Decode, Pod};

    #[test]
    fn the_whole_spec_is_kept_wherever_it_stands_and_the_managed_fields_before_it_are_not() {
        let metadata = r#""metadata":{"name":"web","labels":{"spec":"x"},"managedFields":[{"spec":{}}]}"#;
        let (spec, status) = (r#""spec" : {"containers":[],"hostname":"é"}"#, r#""status":{"phase":"Running"}"#);
        for parts in [[metadata, spec, status], [status, metadata, spec], [spec, status, metadata]] {
            let json = format!(" {{ {} }}", parts.join(" ,\n"));
            let (pod, length) = Pod::decode_first(&format!("{json},{{}}")).unwrap();
            assert_eq!((&*pod.metadata.name, &*pod.status.phase, length), ("web", "Running", json.len()));
            assert_eq!(pod.full_spec().unwrap().hostname.as_deref(), Some("é"));
            assert_eq!(pod.json.contains("managedFields"), parts[0] == spec);
        }
    }
}
