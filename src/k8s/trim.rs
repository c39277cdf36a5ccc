//! An object's JSON without `metadata.managedFields`, which is about half of a Pod.
//!
//! What is kept is scanned three times: twice to become a `RawValue`, and once to be decoded. What is left out here is
//! scanned once.

use std::fmt;

use serde::{
    Deserializer,
    de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

/// Room for most Pods, so that the text seldom has to move as it grows.
const USUAL_BYTES: usize = 8 * 1024;

/// Needs a deserializer that reads from memory. An object or its metadata becomes `null` if it is not a JSON object,
/// since an error here would fail the whole page.
pub fn without_managed_fields<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    let mut json = String::with_capacity(USUAL_BYTES);
    Copier { json: &mut json, level: Level::Object }.deserialize(deserializer)?;
    Ok(json)
}

#[derive(Clone, Copy)]
enum Level {
    Object,
    Metadata,
}

struct Copier<'a> {
    json: &'a mut String,
    level: Level,
}

impl<'de> DeserializeSeed<'de> for Copier<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Copier<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("any JSON value")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        self.json.push('{');
        let mut separator = "";
        while let Some(key) = fields.next_key::<&RawValue>()? {
            if let (Level::Metadata, r#""managedFields""#) = (self.level, key.get()) {
                fields.next_value::<IgnoredAny>()?;
                continue;
            }
            self.json.extend([std::mem::replace(&mut separator, ","), key.get(), ":"]);
            if let (Level::Object, r#""metadata""#) = (self.level, key.get()) {
                fields.next_value_seed(Copier { json: self.json, level: Level::Metadata })?;
            } else {
                self.json.push_str(fields.next_value::<&RawValue>()?.get());
            }
        }
        self.json.push('}');
        Ok(())
    }

    fn visit_unit<E: Error>(self) -> Result<(), E> {
        self.json.push_str("null");
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<(), A::Error> {
        IgnoredAny.visit_seq(items)?;
        self.visit_unit()
    }

    fn visit_bool<E: Error>(self, _: bool) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_i64<E: Error>(self, _: i64) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_u64<E: Error>(self, _: u64) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_f64<E: Error>(self, _: f64) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_str<E: Error>(self, _: &str) -> Result<(), E> {
        self.visit_unit()
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};
    use serde_json::{Value, json};

    use super::*;

    fn trimmed(json: &str) -> String {
        without_managed_fields(&mut serde_json::Deserializer::from_str(json)).unwrap()
    }

    fn object_of(values: impl Strategy<Value = Value>) -> impl Strategy<Value = Value> {
        let keys = prop_oneof![Just("metadata".to_owned()), Just("managedFields".to_owned()), "[a-c\"\\\\é\n]{0,3}"];
        prop::collection::vec((keys, values), 0..5).prop_map(Value::from_iter)
    }

    fn any_json() -> impl Strategy<Value = Value> {
        let scalars = prop_oneof![
            Just(Value::Null),
            Just(json!(0.5)),
            any::<bool>().prop_map(Value::from),
            any::<i64>().prop_map(Value::from),
            "[a{},:\"\\\\é]{0,4}".prop_map(Value::from),
        ];
        scalars.prop_recursive(3, 24, 4, |inner| {
            prop_oneof![1 => prop::collection::vec(inner.clone(), 0..3).prop_map(Value::from), 3 => object_of(inner)]
        })
    }

    #[test]
    fn only_the_managed_fields_of_the_object_itself_are_left_out() {
        let spec = r#""spec":{"template":{"metadata":{"managedFields":[1]}},"size":1e999,"text":"\ud800"}"#;
        assert_eq!(
            trimmed(&format!(r#"{{"metadata":{{"managedFields":[{{"f:spec":{{}}}}],"name":"web"}},{spec}}}"#)),
            format!(r#"{{"metadata":{{"name":"web"}},{spec}}}"#),
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

        #[test]
        fn any_json_gives_the_same_as_editing_its_tree(tree in prop_oneof![any_json(), object_of(any_json())]) {
            let mut expected = if tree.is_object() { tree.clone() } else { Value::Null };
            match expected.get_mut("metadata") {
                Some(Value::Object(metadata)) => { metadata.remove("managedFields"); }
                Some(other) => *other = Value::Null,
                None => {}
            }
            for text in [format!("{tree}"), format!("{tree:#}")] {
                prop_assert_eq!(&serde_json::from_str::<Value>(&trimmed(&text)).unwrap(), &expected);
            }
        }
    }
}
