//! Who wrote which part of an object and when, as far as `managedFields` tell. A write that only removes is not there.

use jiff::Timestamp;
use serde::{Deserialize, de::IgnoredAny};
use serde_json::{Map, Value, json};

use super::{Meta, nullable};

/// All the metadata, with its record of writes.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ManagedMeta {
    #[serde(flatten)]
    pub meta: Meta,
    #[serde(alias = "managedFields", deserialize_with = "nullable")]
    pub writes: Vec<Write>,
}

/// An object of which only the writes are read. `kubectl apply` keeps a copy of the contents in an annotation.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Written {
    pub metadata: WrittenMeta,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct WrittenMeta {
    pub creation_timestamp: Option<Timestamp>,
    #[serde(alias = "managedFields", deserialize_with = "nullable")]
    pub writes: Vec<Write>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Write {
    pub manager: String,
    pub time: Option<Timestamp>,
    fields_v1: Fields,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Fields {
    #[serde(rename = "f:data")]
    data: Option<IgnoredAny>,
    #[serde(rename = "f:binaryData")]
    binary_data: Option<IgnoredAny>,
    #[serde(rename = "f:stringData")]
    string_data: Option<IgnoredAny>,
    #[serde(rename = "f:spec")]
    spec: Option<SpecFields>,
    #[serde(rename = "f:status")]
    status: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SpecFields {
    #[serde(rename = "f:template", alias = "f:jobTemplate")]
    template: Option<IgnoredAny>,
}

impl Write {
    pub fn owns_data(&self) -> bool {
        let Fields { data, binary_data, string_data, .. } = &self.fields_v1;
        data.is_some() || binary_data.is_some() || string_data.is_some()
    }

    pub fn owns_spec(&self) -> bool {
        self.fields_v1.spec.is_some()
    }

    pub fn owns_status(&self) -> bool {
        self.fields_v1.status.is_some()
    }

    pub fn owns_template(&self) -> bool {
        self.fields_v1.spec.as_ref().is_some_and(|spec| spec.template.is_some())
    }
}

pub fn latest(writes: &[Write], is_wanted: impl Fn(&Write) -> bool) -> Option<Timestamp> {
    writes.iter().filter(|write| is_wanted(write)).filter_map(|write| write.time).max()
}

/// As much of a saved object's `managedFields` as a [`Write`] reads. An entry that is no such thing is left out.
pub(super) fn outline(managed_fields: &Value) -> Value {
    fn pruned(fields: &Value, depth: u8) -> Value {
        let fields = fields.as_object().filter(|_| depth > 0).into_iter().flatten();
        fields.map(|(name, inner)| (name.clone(), pruned(inner, depth - 1))).collect::<Map<_, _>>().into()
    }
    let entries = managed_fields.as_array().into_iter().flatten();
    let entries =
        entries.map(|it| json!({"manager": it["manager"], "time": it["time"], "fieldsV1": pruned(&it["fieldsV1"], 2)}));
    entries.filter(|entry| Write::deserialize(entry).is_ok()).collect()
}
