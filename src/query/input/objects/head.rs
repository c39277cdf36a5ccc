//! Tells what a document is from its top-level fields alone.

use crate::{
    model::{
        RunKind,
        kinds::{self, Kind},
        lookup,
    },
    query::input::json,
    text::cut_end,
};

/// The kinds of the groups `""`, `apps` and `batch` that are not read. Any other name there is a mistake.
const OTHER_BUILT_IN: &str = "APIGroup APIVersions Binding ComponentStatus Config Endpoints LimitRange \
    PodTemplate ReplicationController ResourceQuota ServiceAccount Status";
/// OpenShift 3 kept these in the core group, and its templates still do.
const OPENSHIFT: &str = "BuildConfig DeploymentConfig ImageStream Project Role RoleBinding Route Template";

#[derive(Default)]
pub struct Head<'a> {
    pub kind: String,
    api_version: Option<String>,
    metadata: Option<&'a str>,
    items: Option<&'a str>,
    /// What a watch event holds.
    object: Option<&'a str>,
    has_type: bool,
    has_status: bool,
    is_listed: bool,
}

pub enum Reading<'a> {
    Wanted {
        kind: &'static str,
        is_namespaced: bool,
    },
    List(&'a str),
    Wrapper(&'a str),
    OtherKind,
    /// It was meant as an object, and cannot be read as one.
    Faulty(String),
    Unrelated,
}

pub fn known_kind(name: &str) -> Option<&'static Kind> {
    kinds::with_reports().chain(lookup::KINDS.iter().copied()).find(|known| known.name.eq_ignore_ascii_case(name))
}

/// Whether a stream of JSON holds an object or a list of them, as opposed to a log's records.
pub fn holds_an_object(stream: &str) -> bool {
    json::documents(stream).any(is_object)
}

fn is_object(document: &str) -> bool {
    let mut holds_one = false;
    if document.starts_with('[') {
        json::for_each(document, &mut |_, element| holds_one = holds_one || is_object(element));
        return holds_one;
    }
    match Head::of(document, None) {
        Head { has_type: true, object: Some(inner), .. } => is_object(inner),
        head => !head.kind.is_empty() && (head.metadata.is_some() || head.items.is_some()),
    }
}

impl<'a> Head<'a> {
    pub fn of(document: &'a str, list: Option<&str>) -> Self {
        let implied = list.and_then(|list| list.strip_suffix("List")).unwrap_or_default();
        let is_listed = list.is_some_and(|list| !list.is_empty()) && document != "null";
        let mut head = Self { is_listed, ..Self::default() };
        let text = |field| serde_json::from_str::<String>(field).ok().map(|text| text.trim().to_owned());
        let mapping = |field: &'a str| field.starts_with('{').then_some(field);
        json::for_each(document, &mut |key, field| match key {
            "kind" => head.kind = text(field).unwrap_or_default(),
            "apiVersion" => head.api_version = text(field),
            "metadata" => head.metadata = mapping(field),
            "items" => head.items = Some(field).filter(|items| *items != "null"),
            "object" => head.object = mapping(field),
            "type" => head.has_type = true,
            "status" => head.has_status = true,
            _ => {}
        });
        if head.kind.is_empty() && document.starts_with('{') {
            head.kind = implied.into();
        }
        head
    }

    pub fn is_of_kubernetes(&self) -> bool {
        !self.kind.is_empty() && (self.api_version.is_some() || self.metadata.is_some() || self.items.is_some())
    }

    pub fn title(&self) -> String {
        let mut name = String::new();
        json::for_each(self.metadata.unwrap_or_default(), &mut |key, field| {
            if key == "name" {
                name = serde_json::from_str(field).unwrap_or_default();
            }
        });
        let kind = if self.kind.is_empty() { "an item" } else { &self.kind };
        format!("{} {}", cut_end(kind, 60), cut_end(&name, 253)).trim_end().to_owned()
    }

    pub fn reading(&self) -> Reading<'a> {
        let is_list = self.kind.is_empty() || self.kind.ends_with("List");
        let looks_like_one = self.metadata.is_some() && (self.api_version.is_some() || self.has_status);
        match (self.object, self.items) {
            (Some(inner), _) if self.kind.is_empty() && self.has_type => Reading::Wrapper(inner),
            (_, Some(items)) if is_list && items.starts_with('[') => Reading::List(items),
            (_, Some(_)) if is_list && self.api_version.is_some() => Reading::Faulty("its items are not a list".into()),
            _ if self.kind.is_empty() && (self.is_listed || looks_like_one) => Reading::Faulty("it has no kind".into()),
            _ if is_list => Reading::Unrelated,
            _ => self.by_kind(),
        }
    }

    fn by_kind(&self) -> Reading<'a> {
        let version = self.api_version.as_deref();
        let group = version.map(|version| version.split_once('/').map_or("", |(group, _)| group));
        let known = known_kind(&self.kind);
        if let Some(known) = known.filter(|known| group.is_none_or(|group| known.is_served_by(group))) {
            return Reading::Wanted { kind: known.name, is_namespaced: known.is_namespaced };
        }
        if let Some(run) = RunKind::find(version.unwrap_or_default(), &self.kind) {
            return Reading::Wanted { kind: run.name, is_namespaced: true };
        }
        let is_other = [OTHER_BUILT_IN, OPENSHIFT].iter().any(|names| names.split(' ').any(|name| name == self.kind));
        let is_built_in = version == Some("v1") || matches!(group, Some("apps" | "batch"));
        let is_name = self.kind.chars().all(|c| c.is_ascii_alphanumeric());
        let version = cut_end(version.unwrap_or_default(), 60);
        match known {
            _ if !self.is_of_kubernetes() && !self.is_listed => Reading::Unrelated,
            // A custom resource's group has a dot.
            Some(_) if group.is_some_and(|group| !group.contains('.')) => {
                Reading::Faulty(format!("that kind is not of apiVersion {version}"))
            }
            None if !is_name || (is_built_in && !is_other) => {
                Reading::Faulty(format!("Kubernetes has no kind {:?}", cut_end(&self.kind, 60)))
            }
            _ => Reading::OtherKind,
        }
    }
}
